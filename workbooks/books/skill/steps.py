"""The sheet that shows one pick, step by step."""

from ludosheet.core.skill.textbook import GAP
from ludosheet.workbooks.books.skill.candidates import (
    FINE_SHARE,
    LEVEL_IN_WORDS,
    Candidates,
    move_and_score,
    move_table,
    name_of,
)
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date, unless_number
from ludosheet.workbooks.definition.formats import DECIMAL, Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    ALL_GOOD,
    Beside,
    Block,
    Check,
    Figure,
    Input,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, InputGrid, Table

_EXAMPLE_PUSH = 0.4
_GAPS = Between(0, 1000)


def steps_sheet(moves: Candidates, formulas: Formulas, live: bool) -> Sheet:
    problems = [
        F(f'IF(check="{ALL_GOOD}","",check)'),
        when('gap=""', "Type the blunder gap, such as {usual:3}.", usual=GAP),
        when(f"{cells_outside('pushes')}>0", "A push lies outside the yellow cells. Move it in."),
        unless_number("gap", f"gap>=0,gap<={_GAPS.most}", f"Blunder gap: give {_GAPS.in_words}."),
        *([holds_a_date("pushes", "Push")] if live else []),
        *formulas.push_problems(moves),
    ]
    answer = say("With these pushes, the pick is {move}.", move=name_of(moves, "picked"))
    real = Note(
        "The engine draws each push at random from these ranges, in pawns. A worse move gets a "
        "larger push, which wins back much of what it lacks. Only versions 5 and 6 filter."
    )
    title = say("The engine's own pushes at level {level}", level=LEVEL_IN_WORDS)
    blocks: list[Block] = [
        Note(answer, "answer"),
        Note(
            "The textbook account has three steps. Going down from the best move, the first that "
            "is more than the gap below the one before it is a blunder, and so are the rest. Each "
            "move that is left gets a push. The highest pushed score is played."
            + " Type some pushes to try it."
            * live
        ),
        Input("gap", "Blunder gap", GAP, valid=_GAPS, hint="In pawns."),
        Figure("Row picked", F(formulas.picked(moves)), name="picked"),
        Check(problems, name="push_check"),
        _three_steps(moves, formulas),
        Section(title, [real, _real_pushes(moves, formulas)]),
    ]
    return Sheet("How it picks", "How does it pick a move?", blocks, guard="push_check")


def _real_pushes(moves: Candidates, formulas: Formulas) -> Table:
    columns = [
        *move_and_score(moves),
        Column("least", "Least push", DECIMAL, formula=formulas.least_push, take=4, width=13),
        Column("most", "Most push", DECIMAL, formula=formulas.most_push, width=13),
        Column("chance", "Chance", FINE_SHARE, formula=F("INDEX(chances.chance,[#])")),
    ]
    return move_table(moves, "real", columns, formulas.table(moves))


def _three_steps(moves: Candidates, formulas: Formulas) -> Beside:
    verdict = F(f'IF({formulas.is_blunder(moves)},"blunder","kept")')
    filtered = [
        *move_and_score(moves),
        Column("verdict", "Filter", formula=verdict, lifted=True, mark=F('[verdict]="blunder"')),
    ]
    pushed = F(f'IF(INDEX(filtered.verdict,[#])="kept",{formulas.pushed_score(moves)},"")')
    picked = [
        Column("score", "Pushed score", DECIMAL, formula=pushed, lifted=True, width=16),
        Column("pick", "Pick", formula=F('IF([#]=picked,"picked","")'), mark=F('[pick]="picked"')),
    ]
    return Beside(
        [
            Section("1. Filter", [move_table(moves, "filtered", filtered)]),
            Section("2. Push", [_pushes(moves)]),
            Section("3. Pick", [move_table(moves, "pushed", picked)]),
        ]
    )


def _pushes(moves: Candidates) -> InputGrid:
    """The user's pushes, or else one for the second move, to show what a push does."""
    pushes = moves.pushes()
    if pushes[:1] == [None]:
        pushes = [_EXAMPLE_PUSH if index == 1 else 0.0 for index in range(len(pushes))]
    rows = [[push] for push in pushes]
    return InputGrid("pushes", rows, room=(moves.room, 1), header=["Push"], format=DECIMAL)
