"""What stands in for each of the add-in's formulas."""

from ludosheet.core.skill.draw import FULL_STRENGTH
from ludosheet.core.skill.elo import (
    CUBIC,
    CUBIC_FROM,
    NEWER_RANGE,
    OLDER_RANGE,
    POWER_CURVE,
    least_elo,
)
from ludosheet.workbooks.books.skill.candidates import CHOSEN, REACHABLE_LEVELS, At
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.books.skill.portable import draws, textbook
from ludosheet.workbooks.books.skill.portable.draws import RANKS, rule
from ludosheet.workbooks.books.skill.portable.moves import PROBLEMS, scores_sheet
from ludosheet.workbooks.definition.checks import unless_number
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column


def _loss(at: At) -> str:
    # A mate's score is text, so it fails the sum wherever it counts.
    best = "INDEX(ranked.score,1)"
    played = [(draws.chance(rank, at), f"INDEX(ranked.score,{rank})") for rank in RANKS[1:]]
    terms = [f"IF({chance}>0,{chance}*({best}-{score}),0)" for chance, score in played]
    return f"0*{best}+{'+'.join(terms)}"


def _level_of_elo(elo: object, version: object) -> str:
    least, most = NEWER_RANGE
    cubic = CUBIC[0]
    for coefficient in CUBIC[1:]:
        cubic = f"({cubic}*({elo}-{least})/{most - least}+({coefficient}))"
    start, step, power = POWER_CURVE
    return f"IF({version}>={CUBIC_FROM},MAX({cubic},0),(({elo}-{start})/{step})^(1/{power}))"


def _setting_problems() -> list[F]:
    def within(least: int, most: int) -> F:
        cure = f"Elo setting: in this version, give a number from {least} to {most}."
        return unless_number("elo", f"elo>={least},elo<={most}", cure)

    elo = when(
        rule("has_elo"),
        when(f"version>={CUBIC_FROM}", within(*NEWER_RANGE), within(*OLDER_RANGE)),
        "Stockfish {version} has no Elo setting. Clear it, or give a version from 11 on.",
    )
    level = f"Skill level: give a number from 0 to {FULL_STRENGTH}."
    split = when(
        f"AND(level_used<>INT(level_used),NOT({rule('has_elo')}))",
        "Stockfish {version} has only whole levels. Give one, or a version from 11 on.",
    )
    return [
        when(
            "ISNUMBER(MATCH(version,rules.version,0))",
            "",
            "The rule of Stockfish {version} is not known. Give a version such as 15.1 or 18.",
        ),
        when('elo=""', unless_number("level", f"level>=0,level<={FULL_STRENGTH}", level), elo),
        split,
    ]


_BY_RANK = ",".join(draws.chance(rank, CHOSEN) for rank in RANKS)
PORTABLE = Formulas(
    has_multipv=False,
    problems=lambda _: [*_setting_problems(), *PROBLEMS],
    certificates=[draws.CERTIFICATE],
    level_of_elo=_level_of_elo,
    # These depend on no input, so they are plain values.
    least_elo=lambda key, header, version: Column(
        key, header, values=[least_elo(level, version) for level in REACHABLE_LEVELS]
    ),
    chance_of_rank=lambda _, rank, at: draws.chance(rank, at),
    loss=lambda _, at: _loss(at),
    push_problems=lambda _: textbook.PROBLEMS,
    picked=lambda _: "INDEX(by_rank.row,MATCH(MAX(by_rank.pushed),by_rank.pushed,0))",
    table=lambda _: None,
    rank=F("INDEX(scored.rank,[#])"),
    chance=F(f"IF([rank]>{len(RANKS)},0,CHOOSE([rank],{_BY_RANK}))"),
    least_push=textbook.push("MIN", "0"),
    most_push=textbook.push("MAX", "({sides}-1)"),
    is_blunder=lambda _: "INDEX(by_rank.gaps,INDEX(chances.rank,[#]))>0",
    pushed_score=lambda _: "INDEX(by_rank.pushed,INDEX(chances.rank,[#]))",
    workings=lambda moves: [
        scores_sheet(moves),
        draws.draws_sheet(),
        draws.wins_sheet(),
        draws.rules_sheet(),
        textbook.filter_sheet(moves),
    ],
)
