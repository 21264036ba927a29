"""The user's file of moves and scores."""

import re

from ludosheet.core.errors import BadValue
from ludosheet.core.skill.scores import TOO_MANY_PAWNS, exact, mate_in_text
from ludosheet.udfs.cells import shown
from ludosheet.udfs.functions.skill import score_of
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row, could_be_data
from ludosheet.workbooks.inputs.columns import TypedColumn
from ludosheet.workbooks.inputs.derived import STATISTICS, counts_up, named_abroad, summary_named
from ludosheet.workbooks.inputs.finder import only_table
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.layouts import Layout, Need, first_fit
from ludosheet.workbooks.inputs.listing import CHOSEN, Fields, Listing
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.inputs.trim.lists import without_summaries
from ludosheet.workbooks.questions.account import Account, counted
from ludosheet.workbooks.questions.skill import Move

MAX_MOVES = 218  # no position has more
_UNITS = {"centipawns": "cp centipawn centipawns centipeoes", "pawns": "pawn pawns peao peoes"}
_HEADINGS = {
    "push": "push pushes empurrao",
    "score": "score scores eval evaluation evaluations avaliacao pontuacao "
    + " ".join(_UNITS.values()),
    "move": "move moves candidate candidates san uci lance lances jogada jogadas movimento",
}
_NO_SCORES = {"chance": "% percent percentage", "loss": "loss losses cpl perda perdas"}
_ORDER = ("move", "score", "push")
_LIKE_A_MOVE = re.compile(
    r"([A-Z]?[a-h1-8x-]*[a-h][1-8](=?[A-Za-z])?|\wx\w|[O0](-[O0]){1,2})[+#!?]*"
)
# Whole scores that reach this are far more often centipawns than pawns.
_DOUBTFUL = 10


def read_moves(file: UserFile, unit: str | None) -> tuple[list[Move], Account]:
    tables = file.tables()
    is_one = file.columns or any(table.width == 1 for table in tables)
    table = file.whole() if is_one else only_table(tables)
    if lone := next(filter(_LIKE_A_MOVE.fullmatch, [*table.title, *table.notes]), None):
        raise BadValue(f"{table.name}: the move {lone} has no score. Put one beside it.")
    listing = _listing(table, file)
    rows = _without_summaries(listing)
    if not 1 <= len(rows) <= MAX_MOVES:
        raise BadValue(
            f"{table.name} has {len(rows):,} moves. Give 1 to {MAX_MOVES}, of one position."
        )
    _require_scores(listing, rows)
    unit, moves = _unit(listing, rows, unit), dict[str, Move]()
    for row in rows:
        move = _move(listing, row, 100 if unit == "centipawns" else 1)
        if moves.setdefault(move.name, move) is not move:
            first = Answer("a position ends before it", "--range", f"1:{row.line - 1}")
            raise Unclear(listing.place(row, "move"), f"{shown(move.name)} is there twice", [first])
    scores = f"scores in {unit} from {listing.columns[listing.fields['score']].name}"
    return list(moves.values()), listing.ledger.close(
        f"{counted(len(moves), 'move')}, with {scores}"
    )


def _listing(table: UserTable, file: UserFile) -> Listing:
    """The layouts try the first row as headings. The fields that they find show whether it is."""
    trial = Listing(table, has_header=True, names=file.columns)
    cure = "Give one move a line, as in Nf3,0.25, or list those two columns with --columns."
    unclear = trial.which_columns("columns hold the move and its score", cure)
    fields = first_fit(trial, LAYOUTS, lambda: unclear).read(trial)
    listing = Listing(table, _has_header(table, fields), file.columns)

    def why_not(column: TypedColumn) -> str:
        """Numbers with no heading, after the score, may be half of one."""
        is_known = column.heading or column.index < min(fields.values())
        return "numbering" if counts_up(column.numbers) else "not a score" * bool(is_known)

    listing.take(fields, why_not)
    return listing


def _headed(trial: Listing) -> Fields:
    def field_of(column: TypedColumn) -> str | None:
        field = next(iter(meanings_of(column.heading, _HEADINGS)), None)
        return None if field == "move" and counts_up(column.cells) else field

    return trial.headed(field_of)


def _chosen(trial: Listing) -> Fields:
    chosen, fields = [each.index for each in trial.chosen], trial.in_order(_headed(trial), _ORDER)
    if len(chosen) not in (2, 3):
        raise BadValue("--columns: give the move's and the score's, and at most the push's too.")
    return fields if {"move", "score"} <= fields.keys() else dict(zip(_ORDER, chosen, strict=False))


def _first_two(trial: Listing) -> Fields:
    numbering = [cell for row in trial.table.rows if type(cell := row.cells[0]) is float]
    start = int(counts_up(numbering) and trial.table.width > 2)
    return {"move": start, "score": start + 1}


def _has_only_two(trial: Listing) -> bool:
    fields = _first_two(trial)
    is_possible = trial.table.width > 1 and _headed(trial).items() <= fields.items()
    return is_possible and not any(
        type(row.at(fields["move"])) is float
        or any(map(could_be_data, row.cells[fields["score"] + 1 :]))
        for row in trial.table.rows[_has_header(trial.table, fields) :]
    )


_BOTH_HEADINGS = Need[Listing]("both headings", lambda s: {"move", "score"} <= _headed(s).keys())
LAYOUTS = [
    Layout("chosen columns", [CHOSEN], _chosen),
    Layout("headed columns", [_BOTH_HEADINGS], _headed),
    Layout("a move and a score", [Need("no more", _has_only_two)], _first_two),
]


def _has_header(table: UserTable, fields: Fields) -> bool:
    first, *rest = table.rows
    move, score = (table.text(first, fields[key]) for key in ("move", "score"))
    if meanings_of(score, _HEADINGS) and not re.match("[-+]?[0-9]", score):
        return True
    is_cut_title = " " in move and len(first.cells) > max((len(r.cells) for r in rest), default=99)
    return is_cut_title or not (_LIKE_A_MOVE.fullmatch(move) or re.search("[0-9]", score))


def _without_summaries(listing: Listing) -> list[Row]:
    rows = listing.filled_rows()
    moves = [row for row in rows if _LIKE_A_MOVE.fullmatch(listing.text(row, "move"))]
    are_moves = len(moves) > 1 and rows[: len(moves)] == moves

    def is_fine(row: Row) -> bool:
        return type(score := row.at(listing.fields["score"])) is float and score != round(score, 2)

    def is_move(row: Row) -> bool | None:
        """An unknown label may be a move's nickname, unless its score has more decimals."""
        if summary_named(name := listing.text(row, "move")) or named_abroad(name, True):
            return False
        if row in moves or not (moves or is_fine(row)):
            return True
        return False if are_moves and is_fine(row) and not any(map(is_fine, moves)) else None

    return without_summaries(listing, rows, "move", "score", is_move, list(STATISTICS))


def _require_scores(listing: Listing, rows: list[Row]) -> None:
    """Analysis also gives chances of winning and losses, which look like scores."""
    table, column = listing.table, listing.fields["score"]
    heading, place = listing.columns[column].heading, listing.place(rows[0], "score")
    meanings = meanings_of(heading, _NO_SCORES)
    if "chance" in meanings or any(table.written(row, column).endswith("%") for row in rows):
        raise BadValue(
            f"{place}: these are percentages, and Stockfish chooses by score. Give each move's "
            "score, in pawns or centipawns."
        )
    if meanings and any(type(loss := row.at(column)) is float and loss > 0 for row in rows):
        raise BadValue(
            f"{place}: these are losses, so the largest would pass for the best move. Give each "
            "move's score, or put a minus sign before each loss."
        )
    if heading and not meanings_of(heading, _HEADINGS) and not listing.chosen:
        listing.ledger.assume(
            f"{listing.columns[column].name} was taken for the scores, the highest being the best.",
            Answer("they are elsewhere", "--columns"),
        )


def _unit(listing: Listing, rows: list[Row], given: str | None) -> str:
    table, column = listing.table, listing.fields["score"]
    scores = {cell: row for row in rows if type(cell := row.at(column)) is float}
    are_whole, largest = all(map(float.is_integer, scores)), max(scores, key=abs, default=0.0)
    unit = given or next(iter(meanings_of(listing.columns[column].heading, _UNITS)), None)
    if unit == "centipawns" or (not unit and are_whole and _speaks_of_centipawns(table)):
        return "centipawns"
    may_be_pawns = abs(largest) < TOO_MANY_PAWNS
    if may_be_pawns and (unit or abs(largest) < _DOUBTFUL or not are_whole):
        return "pawns"
    units = ["centipawns", "pawns"][: 1 + may_be_pawns]
    answers = [Answer(f"the scores are in {each}", f"--{each}") for each in units]
    place = table.place(scores[largest], column)
    raise Unclear(place, f"{shown(largest)} looks like centipawns", answers)


def _speaks_of_centipawns(table: UserTable) -> bool:
    """A title or a footnote that says "pawn" may mean the piece."""
    return meanings_of(" ".join([*table.title, *table.notes]), _UNITS) == ["centipawns"]


def _move(listing: Listing, row: Row, per_pawn: int) -> Move:
    table, fields, where = listing.table, listing.fields, listing.place(row, "score")
    name, text = listing.text(row, "move"), listing.text(row, "score")
    if not name:
        raise BadValue(f"{listing.place(row, 'move')}: the move has no name. Give it one.")
    if not text or mate_in_text(text):
        score = score_of(text, where)
    else:
        score = float(exact(table.number(row, fields["score"])) / per_pawn)
        if abs(score) >= TOO_MANY_PAWNS:
            raise BadValue(f"{where}: {text} is too large for a score. Write a mate like #3.")
    if "push" not in fields:
        return Move(name, score)
    push = table.number(row, fields["push"]) if listing.text(row, "push") else 0.0
    return Move(name, score, float(exact(push) / per_pawn))
