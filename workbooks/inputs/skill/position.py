"""A position from its FEN, checked: Stockfish crashes on illegal ones, or answers nonsense."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

Board: TypeAlias = dict[str, str]  # from a square such as "e1" to a piece such as "K"

_FILES, _RANKS = "abcdefgh", "12345678"
_SIDES = {"w": "White", "b": "Black"}
_OTHER = {"w": "b", "b": "w"}
_AT_START = {"q": 1, "r": 2, "b": 2, "n": 2}
_CASTLING = {"K": ("e1", "h1"), "Q": ("e1", "a1"), "k": ("e8", "h8"), "q": ("e8", "a8")}
_FIELDS = re.compile(
    r"(\S+) ([wb]) (-|(?=\S)K?Q?k?q?) (-|[a-h][36])(?: ([0-9]{1,4})(?: ([0-9]{1,4}))?)?"
)


@dataclass(frozen=True)
class Position:
    fen: str
    board: Board
    side: str

    def spelled(self, move: str) -> str:
        """The engine's "e7f6" as people read it: Be7xf6."""
        start, end, promotion = move[:2], move[2:4], move[4:].upper()
        piece, files = self.board[start].upper(), ord(end[0]) - ord(start[0])
        if piece == "K" and abs(files) == 2:
            return "O-O" if files > 0 else "O-O-O"
        link = "x" if end in self.board or (piece == "P" and files) else "-"
        return f"{piece.strip('P')}{start}{link}{end}{promotion and '=' + promotion}"


def read_position(text: str) -> Position:
    fen = " ".join(text.split())
    fields = _FIELDS.fullmatch(START if fen.lower() == "startpos" else fen)
    if fields is None:
        raise BadValue(
            f"--fen: {shown(fen)} is not a FEN of standard chess. It needs the pieces, w or b, "
            f'the castling rights and the en passant square, in quotes, as in "{START}".'
        )
    pieces, turn, castling, passed, clock, number = fields.groups("0")
    board = _board(pieces)
    if fault := next(_faults(board, turn, castling, passed), None):
        raise BadValue(f"--fen: the position is illegal: {fault}. Fix the FEN.")
    if int(clock) >= 150:
        raise finished("drawn by the 75-move rule")
    if "".join(board.values()).lower().replace("k", "") in ("", "b", "n"):
        raise finished("drawn, as neither side has the pieces to mate")
    fen = f"{pieces} {turn} {castling} {passed} {int(clock)} {max(int(number), 1)}"
    return Position(fen, board, _SIDES[turn])


def finished(how: str) -> BadValue:
    return BadValue(f"--fen: the game is over: it is {how}. Give a position that is still in play.")


def _board(pieces: str) -> Board:
    rows = pieces.split("/")
    if len(rows) != 8:
        raise BadValue(f"--fen: the board needs 8 ranks, not {len(rows)}. Fix the FEN.")
    board: Board = {}
    for rank, row in zip(reversed(_RANKS), rows, strict=True):
        squares = re.sub("[1-8]", lambda empty: " " * int(empty[0]), row)
        if not re.fullmatch("[KQRBNPkqrbnp ]{8}", squares):
            raise BadValue(
                f"--fen: rank {rank}, {shown(row)}, is not 8 squares. "
                "Write pieces as K, Q, R, B, N and P, and runs of empty squares as digits."
            )
        board |= {file + rank: on for file, on in zip(_FILES, squares, strict=True) if on != " "}
    return board


def _faults(board: Board, turn: str, castling: str, passed: str) -> Iterator[str]:
    """Each test may rely on those before it."""
    counts = Counter(board.values())
    for side, name in _SIDES.items():
        if counts[_own("k", side)] != 1:
            yield f"{name} has {counts[_own('k', side)]} kings"
        promoted = sum(max(counts[_own(kind, side)] - n, 0) for kind, n in _AT_START.items())
        if counts[_own("p", side)] + promoted > 8:
            yield f"{name} has over 8 pawns and promoted pieces"
    for square, piece in board.items():
        if piece in "Pp" and square[1] in "18":
            yield f"a pawn stands on {square}"
    if _checks(board, _OTHER[turn]):
        yield f"{_SIDES[_OTHER[turn]]} is in check, but it is {_SIDES[turn]}'s move"
    if _checks(board, turn) > 2:
        yield f"{_SIDES[turn]} is in check from over two pieces"
    yield from _faults_of_rights(board, turn, castling, passed)


def _faults_of_rights(board: Board, turn: str, castling: str, passed: str) -> Iterator[str]:
    for right in castling.strip("-"):
        king, rook = _CASTLING[right]
        if (board.get(king), board.get(rook)) != (("K", "R") if right.isupper() else ("k", "r")):
            yield f"the castling right {right} needs the king on {king} and a rook on {rook}"
    if passed != "-":
        left, over, reached = (passed[0] + rank for rank in ("765" if turn == "w" else "234"))
        has_pawn = board.get(reached) == _own("p", _OTHER[turn])
        if passed != over or left in board or over in board or not has_pawn:
            yield f"no pawn has just passed {passed}, the en passant square"


def _own(kind: str, side: str) -> str:
    return kind.upper() if side == "w" else kind


def _checks(board: Board, side: str) -> int:
    king = next(square for square, piece in board.items() if piece == _own("k", side))
    enemies = [square for square, piece in board.items() if piece.isupper() != (side == "w")]
    return sum(_attacks(board, square, king) for square in enemies)


def _attacks(board: Board, start: str, end: str) -> bool:
    piece = board[start]
    files, ranks = ord(end[0]) - ord(start[0]), ord(end[1]) - ord(start[1])
    near, far = sorted((abs(files), abs(ranks)))
    straight, diagonal = near == 0, near == far
    reaches = {
        "k": far == 1,
        "q": straight or diagonal,
        "r": straight,
        "b": diagonal,
        "n": (near, far) == (1, 2),
        "p": abs(files) == 1 and ranks == (1 if piece == "P" else -1),
    }[piece.lower()]
    between = (
        chr(ord(start[0]) + files * step // far) + chr(ord(start[1]) + ranks * step // far)
        for step in range(1, far)
    )
    return reaches and (piece in "Nn" or not any(square in board for square in between))
