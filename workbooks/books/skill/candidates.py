"""Where the candidates come from: a list for all levels, or an engine's list for each depth.

Both offer the same pieces of formula, so the sheets need not know which they have. A `level` here
is itself a piece of formula.
"""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ludosheet.core.skill.draw import FULL_STRENGTH
from ludosheet.workbooks.definition.formats import DECIMAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.skill import DEEPEST, ListedMoves, SearchedMoves, depth_of

LEVELS = range(FULL_STRENGTH + 1)
REACHABLE_LEVELS = range(19)  # by an Elo setting
ROOM = 16
FINE_SHARE = "[=0]0%;[=1]0%;0.00%"
LEVEL_IN_WORDS = "FIXED(level_used,IF(level_used=INT(level_used),0,2))"


class At(NamedTuple):
    """A level and a version, as pieces of formula."""

    level: str = "level_used"
    version: str = "version"


CHOSEN, EACH_LEVEL, EACH_VERSION = At(), At("[level]"), At("INT(level_used)", "[version]")


@dataclass(frozen=True)
class Listed(ListedMoves):
    live: bool
    is_example: bool = False

    @property
    def room(self) -> int:
        return max(ROOM, len(self.moves))

    def count(self) -> str:
        return "COUNTA(moves.score)"

    def names(self, level: str) -> str:
        return "moves.move"

    def scores(self, level: str) -> str:
        return "in_pawns.score"

    def names_at(self, level: float) -> list[str]:
        return [move.name for move in self.moves]

    def pushes(self) -> list[float | None]:
        return [] if self.is_example else [move.push for move in self.moves]


class Searched(SearchedMoves):
    @property
    def room(self) -> int:
        return len(self.by_depth[0])

    def count(self) -> str:
        return f"COUNTA({self.scores(CHOSEN.level)})"

    def depth(self, level: str) -> str:
        return f"MIN(1+INT({level}),{DEEPEST})"

    def names(self, level: str) -> str:
        return f"INDEX(search.moves,{self.depth(level)},0)"

    def scores(self, level: str) -> str:
        return f"INDEX(search.scores,{self.depth(level)},0)"

    def names_at(self, level: float) -> list[str]:
        return [candidate.move for candidate in self.by_depth[depth_of(level) - 1]]

    def pushes(self) -> list[float | None]:
        return [None] * self.room

    def chance(self, name: str, at: At) -> str:
        return f"SUMPRODUCT(({self.names(at.level)}={name})*{call('PROBS', self, at)})"


Candidates: TypeAlias = Listed | Searched


def call(function: str, moves: Candidates, at: At = CHOSEN) -> str:
    return f"SKILL_{function}({moves.scores(at.level)},{at.level},{at.version},multipv)"


def name_of(moves: Candidates, position: str = "[#]", level: str = "level_used") -> F:
    return F(f'INDEX({moves.names(level)},{position})&""')


def move_table(moves: Candidates, name: str, columns: list[Column], call: F | None = None) -> Table:
    """A table with a row for each move."""
    return Table(name, columns, call=call, rows=F("move_count"), room=moves.room)


def move_and_score(moves: Candidates) -> list[Column]:
    score = F(f"INDEX({moves.scores('level_used')},[#])")
    move = Column("move", "Move", formula=name_of(moves))
    return [move, Column("score", "Score in pawns", DECIMAL, formula=score)]
