"""What the add-in and the portable workbook work out in different ways."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ludosheet.workbooks.books.skill.candidates import CHOSEN, At, Candidates, call
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Sheet
from ludosheet.workbooks.definition.tables import Column


@dataclass(frozen=True, kw_only=True)
class Formulas:
    """`rank` and those after it are for the columns of a table of moves.

    With a `table`, that call gives the rank, the chance and the least and most push.
    """

    has_multipv: bool
    problems: Callable[[Candidates], list[F]]
    certificates: Sequence[F] = ()
    level_of_elo: Callable[[object, object], str]
    least_elo: Callable[[str, str, float], Column]
    chance_of_rank: Callable[[Candidates, int, At], str]
    loss: Callable[[Candidates, At], str]
    push_problems: Callable[[Candidates], list[F]]
    picked: Callable[[Candidates], str]
    table: Callable[[Candidates], F | None]
    rank: F | None = None
    chance: F | None = None
    least_push: F | None = None
    most_push: F | None = None
    is_blunder: Callable[[Candidates], str]
    pushed_score: Callable[[Candidates], str]
    workings: Callable[[Candidates], list[Sheet]] = lambda _: []


def _problems(moves: Candidates) -> list[F]:
    scores = moves.scores(CHOSEN.level)
    return [
        F('IF(multipv="","Type the MultiPV setting: 4 unless you have raised it.","")'),
        F('IF(elo="","",LUDO_WHY("SKILL_LEVEL",elo,version))'),
        F(f'LUDO_WHY("SKILL_PROBS",{scores},level_used,version,multipv)'),
    ]


def _pick(moves: Candidates, result: str) -> str:
    """SKILL_PICK's arguments."""
    return f'{moves.scores(CHOSEN.level)},pushes,"{result}",gap'


ADD_IN = Formulas(
    has_multipv=True,
    problems=_problems,
    level_of_elo=lambda elo, version: f"SKILL_LEVEL({elo},{version})",
    least_elo=lambda key, header, version: Column(
        key, header, formula=F(f"SKILL_ELO([level],{version})"), lifted=True
    ),
    chance_of_rank=lambda moves, rank, at: (
        f"INDEX({call('PROBS', moves, at)},MATCH({rank},chances.rank,0),1)"
    ),
    loss=lambda moves, at: call("LOSS", moves, at),
    push_problems=lambda moves: [F(f'LUDO_WHY("SKILL_PICK",{_pick(moves, "move")})')],
    picked=lambda moves: f"SKILL_PICK({_pick(moves, 'move')})",
    table=lambda moves: F(call("TABLE", moves)),
    is_blunder=lambda moves: f"INDEX(SKILL_PICK({_pick(moves, 'steps')}),[#]+1,3)",
    pushed_score=lambda moves: f"INDEX(SKILL_PICK({_pick(moves, 'steps')}),[#]+1,5)",
)
