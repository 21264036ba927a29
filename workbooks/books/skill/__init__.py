"""The skill workbook: which move does a weakened Stockfish play?

candidates.py   where the moves come from: a list, or an engine's search
formulas.py     the add-in's formulas, which portable/ replaces with built-in ones
typed.py        a list's grid, unit and checks
charted.py      the moves that get a colour of their own
answer.py       the first sheet
levels.py       the chances at every level
steps.py        one pick, step by step
versions.py     the chances in every version
elo.py          what an Elo setting means
evidence.py     what a real engine said and did
about.py        the method and the limits
"""

from dataclasses import replace
from typing import Any

from ludosheet.core.skill.versions import DEFAULT_VERSION
from ludosheet.workbooks.books.skill import about, typed
from ludosheet.workbooks.books.skill.answer import answer_sheet
from ludosheet.workbooks.books.skill.candidates import (
    LEVELS,
    At,
    Candidates,
    Listed,
    Searched,
    call,
    name_of,
)
from ludosheet.workbooks.books.skill.elo import elo_sheet
from ludosheet.workbooks.books.skill.evidence import played_moves, plays_sheet, search_sheet
from ludosheet.workbooks.books.skill.formulas import ADD_IN, Formulas
from ludosheet.workbooks.books.skill.levels import levels_sheet
from ludosheet.workbooks.books.skill.steps import steps_sheet
from ludosheet.workbooks.books.skill.versions import versions_sheet
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Book
from ludosheet.workbooks.definition.sentences import percent, say
from ludosheet.workbooks.questions.skill import ListedMoves, Move, SkillQuestion, Strength

_FORMAT_VERSION = 3
_MAX_PRINTED = 10
EXAMPLE = ListedMoves(
    [Move("BxQ", 0.0), Move("PxQ", -0.34), Move("Kh8", -9.99)], Strength(10, DEFAULT_VERSION)
)


def template(formulas: Formulas = ADD_IN) -> Book:
    return _book(Listed(**vars(EXAMPLE), live=True, is_example=True), formulas, live=True)


def book(question: SkillQuestion, live: bool) -> Book:
    listed = isinstance(question, ListedMoves)
    moves = Listed(**vars(question), live=live) if listed else Searched(**vars(question))
    summary, findings = _summary(moves), _findings(moves)
    if isinstance(moves, Searched):
        findings |= {"engine": moves.engine, "fen": moves.fen, "depth": F("depth")}
        summary.insert(0, F("position"))
        if moves.played:
            summary.append(F("plays_answer"))
            findings["verify"] = _plays(moves)
    return replace(_book(moves, ADD_IN, live), summary=summary, findings=findings)


def _book(moves: Candidates, formulas: Formulas, live: bool) -> Book:
    sheets = [
        answer_sheet(moves, formulas),
        *([plays_sheet(moves)] if isinstance(moves, Searched) and moves.played else []),
        levels_sheet(moves, formulas),
        steps_sheet(moves, formulas, live),
        versions_sheet(moves, formulas),
        elo_sheet(formulas),
        search_sheet(moves) if isinstance(moves, Searched) else typed.workings(moves),
        *formulas.workings(moves),
    ]
    return Book(
        "skill", sheets, method=about.METHOD, limits=about.LIMITS, format_version=_FORMAT_VERSION
    )


def _summary(moves: Candidates) -> list[F]:
    count = len(moves.names_at(moves.strength.level))
    rows = [f"MATCH({rank},chances.rank,0)" for rank in range(1, min(count, _MAX_PRINTED) + 1)]
    lines = []
    for row in rows:
        chance = f"INDEX(chances.chance,{row})"  # an exact count, so 0 and 1 are no rounding
        shown = percent(chance, f"{chance}=1", f"{chance}=0", decimals=2)
        lines.append(say("  {move}: {p}", move=f"INDEX(filtered.move,{row})", p=shown))
    more = [say(f"  and {count - len(rows)} more")] if count > len(rows) else []
    return [F("answer"), *lines, *more]


def _findings(moves: Candidates) -> dict[str, Any]:
    each_move = [
        {"move": name, "score": F(f"INDEX(filtered.score,{row})")}
        | _cells("chances", row, rank="rank", chance="chance")
        for row, name in enumerate(moves.names_at(moves.strength.level), start=1)
    ]
    levels = [
        _cells(
            "by_level", level + 1, level="level", best_move_chance="best_chance", mean_loss="loss"
        )
        | {"chances": _chances(moves, level)}
        for level in LEVELS
    ]
    return {
        "version": F("version"),
        "level": F("level_used"),
        "multipv": F("multipv"),
        "best_move": F("best_move"),
        "best_move_chance": F("best_chance"),
        "mean_loss": F("loss"),
        "moves": each_move,
        "textbook_pick": name_of(moves, "picked"),
        "levels": levels,
    }


def _chances(moves: Candidates, level: int) -> dict[str, F]:
    chances = call("PROBS", moves, At(str(level)))
    names = enumerate(moves.names_at(level), start=1)
    return {name: F(f"INDEX({chances},{position})") for position, name in names}


def _plays(moves: Searched) -> dict[str, Any]:
    rows = range(1, len(played_moves(moves)) + 1)
    return {
        "plays": F("plays"),
        "agrees": F('COUNTIF(tried.within,"no")=0'),
        "moves": [
            _cells("tried", row, move="move", played="count", seen="seen", predicted="predicted")
            for row in rows
        ],
    }


def _cells(table: str, row: int, **columns: str) -> dict[str, F]:
    return {key: F(f"INDEX({table}.{column},{row})") for key, column in columns.items()}
