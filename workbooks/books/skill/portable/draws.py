"""The engine's rule, with a row for each level and version that the workbook shows."""

from collections.abc import Callable, Sequence

from ludosheet.core.skill.choice import MIN_CANDIDATES
from ludosheet.core.skill.draw import FULL_STRENGTH
from ludosheet.core.skill.versions import VERSIONS
from ludosheet.workbooks.books.skill.candidates import (
    CHOSEN,
    EACH_LEVEL,
    EACH_VERSION,
    FINE_SHARE,
    LEVELS,
    At,
)
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

RANKS = range(1, MIN_CANDIDATES + 1)
_MAX_SIDES = 120
_TABLES = {CHOSEN: "chosen", EACH_LEVEL: "at_level", EACH_VERSION: "at_version"}
_FEATURES = {
    "drops_blunders": "Filters",
    "tie_goes_to_worse": "Worse move wins ties",
    "has_elo": "Has Elo",
    "keeps_fraction": "Keeps a fraction",
}
_SUMS = ",".join(f"{table}.total" for table in _TABLES.values())
CERTIFICATE = when(
    f"MAX(MAX({_SUMS})-1,1-MIN({_SUMS}))>1E-12",
    "The chances do not add up to 1, so no answer is shown. Use a fresh copy of this file.",
)


def rule(key: str, version: str = "version") -> str:
    value = f"INDEX(rules.{key},MATCH({version},rules.version,0))"
    return f"({value}=1)" if key in _FEATURES else value


def chance(rank: int, at: At) -> str:
    if at != CHOSEN:
        return f"INDEX({_TABLES[at]}.chance_{rank},[#])"
    lower, upper = (f"chosen.chance_{rank}[{row}]" for row in (1, 2))
    return f"({lower}+upper_share*({upper}-{lower}))"


def rules_sheet() -> Sheet:
    versions = VERSIONS.values()
    columns = [
        Column("version", "Version", values=list(VERSIONS)),
        Column("pawn", "Its pawn", values=[each.pawn for each in versions]),
        Column("scale", "Units in 1.00", values=[float(each.scale) for each in versions]),
        *(
            Column(key, header, values=[int(getattr(each, key)) for each in versions])
            for key, header in _FEATURES.items()
        ),
    ]
    blocks: list[Block] = [
        Note("Each version's constants, with 1 for yes."),
        Table("rules", columns, always=True),
    ]
    return Sheet("Rules", "The versions' rules", blocks, workings=True)


def draws_sheet() -> Sheet:
    share = f"IF({rule('keeps_fraction')},0,level_used-INT(level_used))"
    chosen = [
        F("IF(upper_share>0,INT(level_used),level_used)"),
        F("IF(upper_share>0,INT(level_used)+1,level_used)"),
    ]
    blocks: list[Block] = [
        Note(
            "The moves are numbered from the best down, and their scores are in the engine's own "
            "units. A move's start is 128 × its score, plus the weakness × what it lacks against "
            "the best. It rolls a whole number from 0 to under the sides, and its pushed score is "
            "(start + spread × roll) ÷ 128, rounded down. Its chance is its share of all the "
            "combinations of rolls, which the sheet Wins counts."
        ),
        Figure(
            "Upper share",
            F(share),
            DECIMAL,
            name="upper_share",
            hint="Versions 11 to 14.1 round a level up this often, and else down.",
        ),
        Section("At the chosen level", [_draws(CHOSEN, chosen, [F("version")] * 2)]),
        Section("At every level", [_draws(EACH_LEVEL, LEVELS, [F("version")] * len(LEVELS))]),
        Section(
            "In every version",
            [_draws(EACH_VERSION, [F(EACH_VERSION.level)] * len(VERSIONS), list(VERSIONS))],
        ),
    ]
    return Sheet("Draws", "The rule at each level and version", blocks, workings=True)


def wins_sheet() -> Sheet:
    note = Note(
        "One table for each row of the sheet Draws. If a move makes this roll, in how many "
        "combinations of the three other moves' rolls does it win? That is the product of how many "
        "rolls of each it beats."
    )
    rows = {CHOSEN: 2, EACH_LEVEL: len(LEVELS), EACH_VERSION: len(VERSIONS)}
    tables = [_wins(at, row + 1) for at, count in rows.items() for row in range(count)]
    return Sheet("Wins", "The rolls that each move wins", [note, *tables], workings=True)


def _draws(at: At, levels: Sequence[Content], versions: Sequence[Content]) -> Table:
    def column(key: str, header: str, formula: str) -> Column:
        return Column(key, header, formula=F(formula))

    def each(key: str, formula: Callable[[int], str]) -> list[Column]:
        return [Column(f"{key}_{n}", f"{key.title()} {n}", formula=F(formula(n))) for n in RANKS]

    def chance_column(rank: int) -> Column:
        def share(row: int) -> F:
            return F(f"SUM({_wins_name(at, row)}.move_{rank})/[sides]^{len(RANKS)}")

        return Column(f"chance_{rank}", f"Chance {rank}", FINE_SHARE, formula=share)

    pawn, full = rule("pawn", "[version]"), f"[level]={FULL_STRENGTH}"
    before_gap = str(len(RANKS))
    for n in reversed(RANKS[:-1]):
        before_gap = f"IF([units_{n}]-[units_{n + 1}]>2*{pawn},{n},{before_gap})"
    kept = f"IF({rule('drops_blunders', '[version]')},{before_gap},{len(RANKS)})"
    columns = [
        Column("level", "Level", DECIMAL, values=levels),
        Column("version", "Version", values=versions),
        *each("units", _units),
        column("kept", "Moves kept", f"IF({full},1,MIN(scores_given,{kept}))"),
        column("spread", "Spread", f"IF({full},0,MIN([units_1]-[units_{RANKS[-1]}],{pawn}))"),
        Column("weakness", "Weakness", DECIMAL, formula=F(f"{_MAX_SIDES}-2*[level]")),
        column("sides", "Sides", "INT([weakness])"),
        column("tie", "Worse move wins ties", f"IF({rule('tie_goes_to_worse', '[version]')},1,0)"),
        *each("start", _start),
        *map(chance_column, RANKS),
        Column("total", "Sum", FINE_SHARE, formula=F("+".join(f"[chance_{n}]" for n in RANKS))),
    ]
    return Table(_TABLES[at], columns)


# The inner ROUNDs undo binary rounding, since the rule is exact for the decimals typed.
def _units(rank: int) -> str:
    score, scale = f"ranked.score[{rank}]", rule("scale", "[version]")
    return f"IF(ISNUMBER({score}),ROUND(ROUND({score}*{scale},9),0),ranked.size[{rank}])"


def _start(rank: int) -> str:
    refund = f"INT(ROUND([weakness]*([units_1]-[units_{rank}]),7))"
    return f'IF({rank}>[kept],"",128*[units_{rank}]+{refund})'


def _wins(at: At, row: int) -> Section:
    def own(key: str) -> str:
        return f"{_TABLES[at]}.{key}[{row}]"

    kept, sides, spread, tie = map(own, ("kept", "sides", "spread", "tie"))

    def beaten(rank: int, other: int) -> str:
        """How many of the other move's rolls leave it behind; all, if it is not kept."""
        pushed = f"INT(({own(f'start_{rank}')}+{spread}*[roll])/128)"
        wins_ties = tie if other < rank else f"1-{tie}"
        count = f"ROUNDUP((128*({pushed}+{wins_ties})-{own(f'start_{other}')})/MAX({spread},1),0)"
        return f"IF({other}>{kept},{sides},MAX(0,MIN({sides},{count})))"

    def wins(rank: int) -> Column:
        ways = "*".join(beaten(rank, other) for other in RANKS if other != rank)
        formula = F(f"IF(OR({rank}>{kept},[roll]>={sides}),0,{ways})")
        return Column(f"move_{rank}", f"Move {rank}", WHOLE, formula=formula)

    # The higher a level, the fewer its sides.
    rolls = range(_MAX_SIDES - 2 * LEVELS[row - 1] if at == EACH_LEVEL else _MAX_SIDES)
    table = Table(_wins_name(at, row), [Column("roll", "Roll", values=rolls), *map(wins, RANKS)])
    title = say("Level {l:number} in version {v}", l=own("level"), v=own("version"))
    return Section(title, [table])


def _wins_name(at: At, row: int) -> str:
    return f"wins_{_TABLES[at]}_{row}"
