"""The moves that get a colour of their own, in tables and charts by level or by version."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from ludosheet.core.skill import choice
from ludosheet.core.skill.choice import MIN_CANDIDATES, Setting
from ludosheet.workbooks.books.skill.candidates import LEVELS, At, Candidates, Listed, Searched
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.definition.charts import COLOURS, Chart, Series
from ludosheet.workbooks.definition.formats import SHARE
from ludosheet.workbooks.definition.formulas import Content, F, quoted
from ludosheet.workbooks.definition.tables import Column
from ludosheet.workbooks.questions.skill import depth_of

_OTHERS = "Other moves"
_RANKS = ("Best move", "Second best", "Third best", "Fourth best", "Fifth best", "Sixth best")


class _Charted(NamedTuple):
    """With no `chance`, it stands for all the other moves."""

    name: Content
    chance: Callable[[At], str] | None = None


def chance_columns(moves: Candidates, formulas: Formulas, at: At) -> list[Column]:
    columns: list[Column] = []
    for index, (name, chance) in enumerate(_charted(moves, formulas), start=1):
        others = "".join(f"-[{column.key}]" for column in columns)
        formula = chance(at) if chance else f"ROUND(1{others},14)"
        if isinstance(moves, Listed):
            formula = f'IF(move_count<{index},"",{formula})'
        columns.append(Column(f"move_{index}", name, SHARE, formula=F(formula), width=13))
    return columns


def stacked_chances(
    moves: Candidates, formulas: Formulas, x: str, title: str, x_title: str
) -> Chart:
    """A legend cannot drop a move that is not there, so a live one names the moves by rank."""
    table, by_rank = x.partition(".")[0], isinstance(moves, Listed) and moves.live
    series = [
        Series(f"{table}.move_{index + 1}", "bars", name=_rank(index, each) if by_rank else None)
        for index, each in enumerate(_charted(moves, formulas))
    ]
    return Chart(
        title,
        x,
        series,
        x_title=x_title,
        y_title="Chance of being played",
        y_range=(0, 1),
        stacked=True,
        size_cm=(17, 8.5),
    )


def _rank(index: int, move: _Charted) -> str:
    return _RANKS[index] if move.chance else "The rest"


def _charted(moves: Candidates, formulas: Formulas) -> list[_Charted]:
    return _by_rank(moves, formulas) if isinstance(moves, Listed) else _most_played(moves)


def _by_rank(moves: Listed, formulas: Formulas) -> list[_Charted]:
    """So that a live workbook follows its input."""

    def ranked(rank: int) -> _Charted:
        name = f'IF(move_count<{rank},"",INDEX(moves.move,MATCH({rank},chances.rank,0))&"")'
        return _Charted(F(name), lambda at: formulas.chance_of_rank(moves, rank, at))

    count = min(len(moves.moves), max(moves.strength.multipv, MIN_CANDIDATES))
    if not formulas.has_multipv:
        return [ranked(rank + 1) for rank in range(MIN_CANDIDATES)]
    if not moves.live and count <= COLOURS:
        return [ranked(rank + 1) for rank in range(count)]
    last = min(max(count, MIN_CANDIDATES), COLOURS)
    alone = f"OR(move_count<={last},multipv<={last})"
    rest = _Charted(F(f'IF({alone},{ranked(last).name},"{_OTHERS}")'))
    return [*map(ranked, range(1, last)), rest]


def _most_played(moves: Searched) -> list[_Charted]:
    """Over all levels."""

    def named(name: str) -> _Charted:
        return _Charted(name, lambda at: moves.chance(quoted(name), at))

    totals: dict[str, float] = defaultdict(float)
    for level in LEVELS:
        names, scores = zip(*moves.by_depth[depth_of(level) - 1], strict=True)
        setting = Setting(level, moves.strength.version, moves.strength.multipv)
        for name, chance in zip(names, choice.chances(scores, setting), strict=True):
            totals[name] += chance
    every = [*map(named, sorted(totals, key=totals.__getitem__, reverse=True))]
    return every if len(every) <= COLOURS else [*every[: COLOURS - 1], _Charted(_OTHERS)]
