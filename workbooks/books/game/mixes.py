"""Each player's optimal mix: in full, in a chart, and beside the other optimal mixes."""

from ludosheet.core.games.zero_sum.solver import ALWAYS_EXACT
from ludosheet.workbooks.books.game.formulas import Formulas
from ludosheet.workbooks.books.game.grid import CHANCE, PayoffCells, Player
from ludosheet.workbooks.books.game.solution import MAX_FOR_FRACTIONS, MAX_FRACTION_LENGTH, solved
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import SHARE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

# With more strategies, the bars of a mix could be too short for an axis up to 100%.
_FULL_AXIS_UP_TO = 12
_MAX_SHOWN_ROWS, _MAX_SHOWN_COLUMNS = 30, 10


def every_strategy(grid: PayoffCells, formulas: Formulas) -> list[Block]:
    reading = (
        f"“Against the best mix” is what {grid.rows.who} wins when that strategy meets the "
        "opponent's best mix. Its cost is how far that is from the value."
    )
    blocks: list[Block] = [Note(reading)]
    for player in grid.players:
        others = [_uniqueness(player)] if formulas.goes_further else []
        blocks.append(Section(player.subject, [*others, _strategies(grid, player, formulas)]))
    return blocks


def value_as_fraction(grid: PayoffCells, formulas: Formulas) -> list[Block]:
    formula = when('short_fractions="yes"', solved('"Value"', "in_fractions"), "too long")
    return [Figure("As a fraction", formula)] if _has_fractions(grid, formulas) else []


def played(player: Player) -> Table:
    best = player.name("best")
    place = f"SMALL({best}.number,[#])"
    columns = [
        Column("label", player.title, formula=player.label(place), width=20),
        Column("chance", "Chance", CHANCE, formula=F(f"INDEX({best}.chance,{place},1)")),
    ]
    count = F(player.name("played_count"))
    return Table(player.name("played"), columns, rows=count, room=player.room)


def chart(player: Player, width_cm: float, title: str = "", source: str = "played") -> Chart:
    table, few = player.name(source), player.room <= _FULL_AXIS_UP_TO
    return Chart(
        title or f"{player.subject}'s mix",
        f"{table}.label",
        [Series(f"{table}.chance", "bars", colour=int(player.side == "column"))],
        x_title="Strategy",
        y_title="Chance",
        y_range=(0, 1 if few else None),
        size_cm=(width_cm, 5.8 if few else 7.5),
    )


def centred_chart(player: Player) -> Chart:
    """A template's chart has a slot for each strategy that there is room for."""
    return chart(player, 18, source="slots")


def centred_slots(player: Player) -> Section:
    table, count = player.name("played"), player.name("played_count")
    place = f"[#]-INT(({player.room}-{count})/2)"
    columns = [
        Column("place", "Place", formula=F(f"IF(AND({place}>=1,{place}<={count}),{place},0)")),
        Column("label", "Strategy", formula=F(f'IF([place]=0,"",INDEX({table}.label,[place]))')),
        Column(
            "chance", "Chance", SHARE, formula=F(f"IF([place]=0,0,INDEX({table}.chance,[place]))")
        ),
    ]
    slots = Table(player.name("slots"), columns, rows=player.room)
    return Section(f"{player.subject}'s chart", [played(player), slots])


def fits_a_page(grid: PayoffCells) -> bool:
    return grid.rows.room <= _MAX_SHOWN_ROWS and grid.columns.room <= _MAX_SHOWN_COLUMNS


def payoff_matrix(grid: PayoffCells, title: str = "") -> list[Block]:
    if not fits_a_page(grid):
        return [
            Note("The payoffs are too many for this page. The sheet Payoffs has them.", "muted")
        ]
    rows, columns = (f"{player.name('best')}.chance" for player in grid.players)
    cells = [
        Column(
            f"payoff_{k}",
            grid.columns.label(k),
            grid.format,
            formula=F(grid.rows.payoff("[#]", k)),
            mark=F(f"N(INDEX({rows},[#],1))*N({columns}[{k}])>0"),
        )
        for k in grid.columns.numbers
    ]
    labels = Column("label", grid.rows.title, formula=grid.rows.label("[#]"), width=20)
    table = Table("shown_payoffs", [labels, *cells], rows=grid.rows.room)
    note = Note("The marked cells are those that best play can reach.", "muted")
    return [Section(title or f"What {grid.rows.who} wins", [table, note])]


def _has_fractions(grid: PayoffCells, formulas: Formulas) -> bool:
    return grid.size <= MAX_FOR_FRACTIONS and formulas.goes_further


def _strategies(grid: PayoffCells, player: Player, formulas: Formulas) -> Table:
    best, searched = player.name("best"), f'{player.name("searched")}="yes"'

    def bound(key: str, header: str) -> Column:
        formula = F(f'IF({searched},INDEX({player.name("range")}.{key},[#],1),"")')
        return Column(key, header, CHANCE, formula=formula)

    chance, pays = (F(f"INDEX({best}.{key},[#],1)") for key in ("chance", "pays"))
    worst = player.either("Row minimum", "Column maximum")
    columns = [
        Column("label", "Strategy", formula=player.label("[#]"), width=20),
        Column("chance", "Chance", CHANCE, formula=chance, mark=F("[chance]>0")),
        *([_fractions(grid, player)] if _has_fractions(grid, formulas) else []),
        Column("pays", "Against the best mix", grid.format, formula=pays),
        Column("cost", "Cost", grid.format, formula=F("ABS([pays]-solved_value)")),
        Column("worst", worst, grid.format, values=player.worst_cases),
    ]
    if formulas.goes_further:
        columns += [bound("least", "Least in any best mix"), bound("most", "Most in any best mix")]
    return Table(player.name("mix"), columns, rows=F(player.name("count")), room=player.room)


def _fractions(grid: PayoffCells, player: Player) -> Column:
    text, payoffs = solved(player.line, "in_fractions"), grid.payoffs
    # The fractions could be another optimal mix's, unless this chance is the same in all of them
    # or both come from exact pivoting on the same numbers.
    same_way = (
        f"AND(COUNT({payoffs})<={ALWAYS_EXACT},SUMPRODUCT(--(ROUND({payoffs},4)<>{payoffs}))=0)"
    )
    same = f'IF({player.name("searched")}="yes",IF([most]-[least]<1E-12,TRUE,{same_way}),FALSE)'
    shown = when(f"AND(LEN({text})<={MAX_FRACTION_LENGTH},{same})", text, "–")
    formula = when('short_fractions="yes"', shown, "–")
    return Column("fraction", "As a fraction", formula=formula, width=14)


def _uniqueness(player: Player) -> Note:
    searched, least = player.name("searched"), f"{player.name('range')}.least"
    many = "This is one of many optimal mixes, all equally safe."
    found = when(f"SUM({least})>1-1E-12", "This is the only optimal mix.", many)
    unknown = "This mix is optimal. The game is too large to look for others."
    return Note(when(f'{searched}="no"', unknown, found))
