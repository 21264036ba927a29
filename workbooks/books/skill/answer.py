"""The first sheet: the answer, the inputs and each move's chance."""

from ludosheet.core.skill.choice import MAX_CANDIDATES, MIN_CANDIDATES
from ludosheet.core.skill.draw import FULL_STRENGTH
from ludosheet.core.skill.versions import VERSIONS
from ludosheet.workbooks.books.skill import typed
from ludosheet.workbooks.books.skill.candidates import (
    FINE_SHARE,
    LEVEL_IN_WORDS,
    Candidates,
    Listed,
    Searched,
    move_and_score,
    move_table,
    name_of,
)
from ludosheet.workbooks.books.skill.charted import stacked_chances
from ludosheet.workbooks.books.skill.formulas import Formulas
from ludosheet.workbooks.definition.checks import unless_number
from ludosheet.workbooks.definition.formats import Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
    Check,
    Figure,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import percent, say, when
from ludosheet.workbooks.definition.tables import Column

_SENTENCE = say(
    "At {elo}level {level}, Stockfish {version} plays its best move, {best_move}, {often}{loss}.",
    elo=when('elo=""', "", "Elo {elo}, which is "),
    level=LEVEL_IN_WORDS,
    often=when("best_chance=1", "every time", "{best_chance:percent} of the time"),
    loss=when(
        "AND(best_chance<1,ISNUMBER(loss))",
        ", and gives away {FIXED(loss,IF(loss<0.1,3,2))} pawns on average",
    ),
)
_BLANK_SETTINGS = [
    when('AND(level="",elo="")', "Type a skill level from 0 to 20, or an Elo setting."),
    F('IF(version="","Type the version of Stockfish, such as 18.","")'),
]
_SPLIT_LEVEL = when(
    "AND(version<15,N(level_used)<>INT(N(level_used)))",
    "This version plays only whole levels, each at its own depth. Give a whole level, and no Elo "
    "setting.",
    unless_number("level_used", "level_used>=0,level_used<=20", "Type a skill level from 0 to 20."),
)


def answer_sheet(moves: Candidates, formulas: Formulas) -> Sheet:
    if isinstance(moves, Listed):
        problems, rest = typed.problems(moves), _typed_inputs(moves, formulas)
        said = [Note(_in_short(moves, formulas), lines=4)] if moves.live else []
    else:
        problems, rest = [_SPLIT_LEVEL], _engine_facts(moves)
        said = [Note(_position(moves), name="position")]
    check = Check(
        [*_BLANK_SETTINGS, *problems, *formulas.problems(moves)], certificates=formulas.certificates
    )
    columns = [
        *move_and_score(moves),
        Column("chance", "Chance", FINE_SHARE, formula=formulas.chance, take=6),
        Column("rank", "Rank", formula=formulas.rank, take=3),
    ]
    chances = Section(
        "Each move's chance", [move_table(moves, "chances", columns, formulas.table(moves))]
    )
    chart = stacked_chances(
        moves, formulas, "by_level.level", "Each move's chance, by level", "Skill level"
    )
    found: list[Block] = [
        KeyFigure(say("It plays {best_move}"), _exactly("best_chance")),
        Note(_SENTENCE, "answer", name="answer"),
        *said,
        check,
    ]
    if isinstance(moves, Listed) and moves.live:
        blocks, across = [*_strength_inputs(moves), *found, *rest, chances, chart], 2
    else:
        given = Section("What was given", [*_strength_inputs(moves), *rest])
        blocks, across = [*found, chances, chart, given], 3
    return Sheet("Which move", "What will Stockfish play?", blocks, phone_columns=across)


def _exactly(chance: str) -> F:
    """A chance here is an exact count, so 0 and 1 are no rounding."""
    return percent(chance, f"{chance}=1", f"{chance}=0")


def _in_short(moves: Listed, formulas: Formulas) -> F:
    """The best moves, each with its score as it was read and its chance."""

    def move(rank: int) -> F:
        row = f"MATCH({rank},chances.rank,0)"
        score = f"INDEX(chances.score,{row})"
        words = say(
            ", " * (rank > 1) + "{name} ({score}) {chance}",
            name=name_of(moves, row),
            score=f"IF(ISNUMBER({score}),FIXED({score},2),{score})",
            chance=_exactly(f"INDEX(chances.chance,{row})"),
        )
        return when(f"move_count>={rank}", words)

    return say(
        "With scores in pawns: {moves}{more}.{cautions}",
        moves="&".join(move(rank + 1) for rank in range(MIN_CANDIDATES)),
        more=when(
            f"move_count>{MIN_CANDIDATES}",
            ", and {n} more" + ", at MultiPV {multipv}" * formulas.has_multipv,
            n=f"(move_count-{MIN_CANDIDATES})",
        ),
        cautions=typed.cautions(),
    )


def _strength_inputs(moves: Candidates) -> list[Block]:
    level, elo = moves.strength.level, moves.strength.elo
    return [
        Input(
            "level", "Skill level, 0 to 20", None if elo else level, valid=Between(0, FULL_STRENGTH)
        ),
        Input(
            "elo", "Elo, to use instead", elo, valid=Between(1320, 3190, whole=True), optional=True
        ),
    ]


def _typed_inputs(moves: Listed, formulas: Formulas) -> list[Block]:
    strength, known = moves.strength, Between(min(VERSIONS), max(VERSIONS))
    multipv = Input(
        "multipv",
        "MultiPV",
        strength.multipv,
        valid=Between(1, MAX_CANDIDATES, whole=True),
        hint="It weighs this many moves, and at least 4.",
    )
    return [
        typed.grid(moves),
        Note("A mate in 3 is #3, and being mated in 2 is #-2.", "muted"),
        typed.unit_input(moves),
        Input("version", "Stockfish version", strength.version, valid=known),
        *([multipv] if formulas.has_multipv else []),
    ]


def _engine_facts(moves: Searched) -> list[Block]:
    version, multipv = F(f"{moves.strength.version:g}"), F(moves.strength.multipv)
    hint = "Each level picks by the scores at its own depth."
    return [
        Figure("Stockfish version", version, name="version", always=True),
        Figure("MultiPV", multipv, name="multipv", always=True),
        Figure("Depth", F(moves.depth("level_used")), name="depth", hint=hint),
    ]


def _position(moves: Searched) -> str:
    text = f"{moves.side} to move in {moves.fen}"
    version = moves.strength.version
    if not moves.is_known_release:
        return f"{moves.engine} is assumed to follow the rule of version {version:g}. {text}"
    return text
