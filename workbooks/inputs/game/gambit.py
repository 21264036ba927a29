"""Gambit's .nfg files, with a list of payoffs or a list of outcomes.

In both, the first player's strategy changes fastest.
"""

import math
import re
from fractions import Fraction

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.game.grid import described
from ludosheet.workbooks.questions.account import Account, FromFile
from ludosheet.workbooks.questions.game import GameQuestion

_START = re.compile(r'\s*(NFG|EFG)\s+[0-9]+\s+[A-Z]\s+"')
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s,{}"]+', re.DOTALL)
_NUMBER = re.compile(r"[-+]?([0-9]{1,300}/0*[1-9][0-9]{0,300}|[0-9.]{1,400}([eE][-+]?[0-9]{1,3})?)")


def is_gambit(file: UserFile) -> bool:
    return not file.is_spreadsheet and _START.match(file.text()) is not None


def read_gambit(file: UserFile) -> FromFile:
    if file.area or file.columns:
        raise BadValue(
            f"{file.name} is Gambit's, and has no cells. Leave out --range and --columns."
        )
    tokens = _Tokens(file.text(), file.name)
    if tokens.take() == "EFG":
        raise BadValue(
            f"{file.name} is a game tree (.efg), and ludosheet solves games in matrix form. "
            "Have Gambit export its strategic form, as .nfg."
        )
    tokens.take(), tokens.take()  # the format's version, and a letter that is no longer used
    title, players = tokens.text(), tokens.texts()
    if len(players) != 2:
        raise BadValue(
            f"{file.name} is a game of {len(players)} players, and ludosheet solves games of two. "
            "Use Gambit itself for this one."
        )
    tokens.expect("{")
    rows, columns = _strategies(tokens), _strategies(tokens)
    tokens.expect("}")
    if tokens.next.startswith('"'):
        tokens.text()  # a comment
    cells = _cells(tokens, len(rows) * len(columns))
    first, second = (
        [[cell[k] for cell in cells[i :: len(rows)]] for i in range(len(rows))] for k in range(2)
    )
    names = _name(players[0]), _name(players[1])
    game = GameQuestion(first, rows, columns, title or None, second, names)
    return FromFile(
        game, Account(f"Read {file.name} (Gambit) as {described(game)}.", 2 * len(cells))
    )


def _cells(tokens: "_Tokens", count: int) -> list[tuple[float, float]]:
    if tokens.next == "{":
        outcomes = _outcomes(tokens)
        cells = [outcomes[tokens.whole(0, len(outcomes) - 1)] for _ in range(count)]
    else:
        cells = [(tokens.number(), tokens.number()) for _ in range(count)]
    tokens.expect("")
    return cells


def _name(player: str) -> str | None:
    """Gambit's players are often just 1 and 2."""
    return f"Player {player}" if len(player) == 1 else player or None


def _strategies(tokens: "_Tokens") -> list[str | None]:
    if tokens.next != "{":
        return [None] * tokens.whole(1, len(tokens.all))
    if labels := tokens.texts():
        return [label or None for label in labels]
    raise tokens.error("a strategy")


def _outcomes(tokens: "_Tokens") -> list[tuple[float, float]]:
    """Outcome 0 is not listed, and pays nothing."""
    outcomes = [(0.0, 0.0)]
    tokens.expect("{")
    while tokens.next != "}":
        tokens.expect("{")
        tokens.text()
        outcomes.append((tokens.number(), tokens.number()))
        tokens.expect("}")
    tokens.take()
    return outcomes


class _Tokens:
    def __init__(self, text: str, name: str) -> None:
        self.source, self.name, self.at = text, name, 0
        self.all = list(_TOKEN.finditer(text))

    @property
    def next(self) -> str:
        """Empty at the end of the file."""
        return self.all[self.at][0] if self.at < len(self.all) else ""

    def take(self) -> str:
        token, self.at = self.next, self.at + 1
        return token

    def expect(self, token: str) -> None:
        if self.next != token:
            raise self.error(token or "the end of the file")
        self.take()

    def text(self) -> str:
        if len(self.next) < 2 or self.next[0] != '"':
            raise self.error("a name in quotes")
        return " ".join(re.sub(r'\\(["\\])', r"\1", self.take()[1:-1]).split())

    def texts(self) -> list[str]:
        self.expect("{")
        texts = []
        while self.next != "}":
            texts.append(self.text())
        self.take()
        return texts

    def number(self) -> float:
        try:
            number = float(Fraction(self.next)) if _NUMBER.fullmatch(self.next) else math.nan
        except (ValueError, OverflowError):
            number = math.nan
        if math.isnan(number):
            raise self.error("a payoff")
        self.take()
        return number

    def whole(self, least: int, most: int) -> int:
        if not re.fullmatch("[0-9]{1,9}", self.next) or not least <= int(self.next) <= most:
            raise self.error(f"a whole number from {least} to {most:,}")
        return int(self.take())

    def error(self, wanted: str) -> BadValue:
        end = self.all[self.at].start() if self.next else len(self.source.rstrip())
        line = self.source.count("\n", 0, end) + 1
        found = f"{shown(self.next)} stands" if self.next else "the file ends"
        return BadValue(
            f"{self.name}, line {line}: {found} where {wanted} should be. "
            "Fix it, or have Gambit save the game again."
        )
