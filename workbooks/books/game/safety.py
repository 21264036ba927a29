"""Play without mixing: worst cases, saddle points and dominance."""

from ludosheet.workbooks.books.game import sentences
from ludosheet.workbooks.books.game.formulas import Formulas
from ludosheet.workbooks.books.game.grid import PayoffCells
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

MAX_MARKED, MAX_FOR_DOMINANCE = 5_000, 40_000
DOMINANCE = "Which strategies are always beaten?"
_LISTED_SADDLES = 12


def saddle_points(grid: PayoffCells, formulas: Formulas) -> list[Block]:
    finding = when(
        "saddles=0",
        "There is no saddle point: without mixing, {rows} is sure of only {least}, and {columns} "
        "may give up {most}.",
        "There {are}, so neither player needs to mix.",
        least=sentences.payoff("maximin", grid),
        most=sentences.payoff("minimax", grid),
        are=when("saddles=1", "is one saddle point", "are {saddles} saddle points"),
        **grid.who,
    )
    matrix: Block = Note(
        f"A game of over {MAX_MARKED:,} payoffs is not repeated here. "
        "The sheet Strategies has the minima and maxima.",
        "muted",
    )
    if grid.size <= MAX_MARKED:
        matrix = marked_matrix(grid, "marked", grid.rows.name("count"), grid.columns.name("count"))
    maximin, minimax = formulas.guarantees(grid)
    return [
        Note(finding, "answer", name="saddle_finding"),
        Figure("Maximin", maximin, grid.format, name="maximin", hint="the largest row minimum"),
        Figure("Minimax", minimax, grid.format, name="minimax", hint="the smallest column maximum"),
        Figure(
            "Saddle points",
            F(f'IF(method="saddle",{formulas.saddle_count(grid)},0)'),
            name="saddles",
            hint="least in their row and greatest in their column; marked below",
        ),
        Section("Each strategy's worst case", [matrix]),
        *([_saddle_list(grid)] if formulas.goes_further else []),
    ]


def _saddle_list(grid: PayoffCells) -> Section:
    columns = [
        Column("row", "Row"),
        Column("column", "Column"),
        *(
            Column(f"{each.side}_label", each.title, formula=each.label(f"[{each.side}]"), width=16)
            for each in grid.players
        ),
    ]
    listed = Table(
        "saddle_points",
        columns,
        call=F(f"GAME_SADDLES({grid.payoffs})"),
        call_has_header=False,
        rows=F(f"MIN(saddles,{_LISTED_SADDLES})"),
        room=min(_LISTED_SADDLES, grid.size),
    )
    first = f"The first {_LISTED_SADDLES} saddle points"
    title = when(f"saddles>{_LISTED_SADDLES}", first, "The saddle points")
    return _unless_none("saddles", title, listed)


def _unless_none(count: str, title: str, table: Table) -> Section:
    """The sheet's first sentence has said that there are none, so nothing more shows."""
    # Calc would drop a plain space from the stored reason.
    return Section(
        when(f"{count}=0", "", title), [table], unless=when(f"{count}=0", "\N{NO-BREAK SPACE}")
    )


def marked_matrix(grid: PayoffCells, part: str, height: str, width: str) -> Table:
    """The payoffs with their row minima and column maxima, and the saddle points marked."""

    def column(k: int, most: F) -> Column:
        def cell(row: int) -> F:
            shown = most if row > grid.rows.room else f"{grid.payoffs}[{row},{k}]"
            if not grid.can_shrink:
                return F(shown)
            return F(f'IF({k}>{width},"",IF({row}>{height},{most},{shown}))')

        header = F(f'IF({k}>{width},"",{grid.columns.label(k)})')
        is_saddle = F(f"IF([cell_{k}]=[least],[least]={most},FALSE)")
        return Column(f"cell_{k}", header, grid.format, formula=cell, mark=is_saddle)

    body = [column(k, most) for k, most in enumerate(grid.columns.worst_cases, start=1)]
    minima = [F(f'IF([#]>{height},"",{least})') for least in grid.rows.worst_cases]
    labels = F(f'IF([#]>{height},"Column maximum",{grid.rows.label("[#]")})')
    least = Column("least", "Row minimum", grid.format, values=[*minima, ""], width=14)
    # Past a template's spare columns, the minima would be far from their rows.
    numbers = [least, *body] if grid.has_spare_room else [*body, least]
    columns = [Column("label", "Strategy", formula=labels, width=20), *numbers]
    return Table(f"{grid.name}_{part}", columns, rows=F(f"{height}+1"), room=grid.rows.room + 1)


def dominance_sheet(grid: PayoffCells, payoffs: str = "") -> Sheet:
    blocks = dominance(grid, payoffs or grid.payoffs)
    return Sheet("Dominance", DOMINANCE, blocks)


def dominance(grid: PayoffCells, payoffs: str, prefix: str = "") -> list[Block]:
    """`payoffs` are GAME_DOMINANCE's arguments, and `prefix` starts each block's name."""

    def label(key: str) -> str:
        return f'IF([player]="row",{grid.rows.label(key)},{grid.columns.label(key)})'

    dominated = f"{prefix}dominated"
    call = F(f"GAME_DOMINANCE({payoffs})")
    columns = [
        Column("step", "Step"),
        Column("player", "Player"),
        Column("removed", "Number"),
        Column("label", "Strategy struck out", formula=F(label("[removed]")), width=22),
        Column("better", "Beaten by number"),
        Column(
            "better_label",
            "Beaten by",
            formula=F(f'IF([better]="mix","a mix of the others",{label("[better]")})'),
            width=22,
        ),
    ]
    room = max(grid.rows.room + grid.columns.room - 2, 1)
    steps = Table(f"{prefix}removals", columns, call=call, rows=F(dominated), room=room)
    some = "Strict dominance strikes out {dominated:# strategy/strategies}."
    finding = when(
        f"{dominated}=0", "No strategy is strictly dominated.", some, dominated=dominated
    )
    blocks: list[Block] = [
        Note(finding, "answer", name=f"{prefix}dominance_finding"),
        Note(
            "A strategy is dominated if another, or a mix of others, does strictly better whatever "
            "the opponent plays. Striking one out can leave another dominated."
        ),
        Figure("Struck out", F(f"ROWS({call})-1"), name=dominated),
        _unless_none(dominated, "The steps", steps),
    ]
    unless = F(f'LUDO_WHY("GAME_DOMINANCE",{payoffs})')
    if grid.size > MAX_FOR_DOMINANCE:
        unless = F(f'"A game of over {MAX_FOR_DOMINANCE:,} payoffs is not tested here."')
    return [Section(None, blocks, unless=unless)]
