"""The table of rules, how it was read, and how to write one."""

from ludosheet.workbooks.books.chain.pieces import CHAIN
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Note, Section, Sheet
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.chain import ChainQuestion

_ROOM, _SPARE_COLUMNS = 25, 2
_HELP = [
    "Each row is one thing that can happen. States are labels, such as deuce, or names with whole "
    "values, such as att=10; def=10. Give the first state as the start.",
    "from: a state, or a test such as and(att>0, def>0). If blank, any state.",
    "to: a state, or changes such as level+1, or r=d6; hp=hp-r. If blank, no change.",
    "chance: such as 60%, 1/6 or 0.9-0.15*level. If blank, what the other rows leave.",
    "choice: the name of an option that you have there. The best one is found for you.",
    "Any other heading but notes is a tally, such as gold. Each row is 1 of the tally steps.",
    "Rows with the same from and choice belong together, and their chances add up to 100%. The "
    "first rows that fit a state decide.",
]
_EXAMPLE = {
    "from": ["", "", "level>0", "level>0"],
    "to": ["level+1", "max(level-1,0)", "level+1", ""],
    "chance": ["0.9-0.15*level", "", "0.9-0.15*level", ""],
    "choice": ["plain", "plain", "protect", "protect"],
    "gold": ["10", "10", "25", "25"],
}


def sheets(question: ChainQuestion, live: bool) -> list[Sheet]:
    given = question.rules
    height = max(len(given) + 10, _ROOM) if live else len(given)
    widths = [max(len(str(cell or "")) for cell in column) for column in zip(*given, strict=True)]
    widths += [0] * _SPARE_COLUMNS * live
    areas = {
        f"column_{at}": Area(
            columns=slice(at, at + 1),
            format="@",
            width=min(max(width + 3, (16, 30, 16, 10)[min(at, 3)] if live else 8), 80),
        )
        for at, width in enumerate(widths)
    }
    grid = InputGrid("rules", given, room=(height, len(widths)), areas=areas)
    # Messages speak of these numbers, which are not the sheet's.
    table = Beside([_numbers("numbers", height), grid])
    columns = [
        Column("row", "Row", width=7),
        Column("rule", "Rule", width=90),
        Column("used", "Used", mark=F('[used]="never"'), width=8),
    ]
    readings = Table("readings", columns, call=F(f"CHAIN_EXPLAIN({CHAIN})"), room=height - 1)
    how = Note("Row 1 has the headings, which you may change. Help is below the table.", "muted")
    return [
        Sheet("Rules", "The rules", [how, table, *_help()] if live else [table], hidden=not live),
        Sheet("In words", "How the rules were read", [readings]),
    ]


def _numbers(name: str, height: int) -> Table:
    column = Column("number", "Row 1", formula=lambda row: row, width=7)
    return Table(name, [column], rows=height - 1, first_row=2, always=True)


def _help() -> list[Block]:
    columns = [Column(f"its_{key}", key, values=cells) for key, cells in _EXAMPLE.items()]
    example: list[Block] = [
        Note(
            "Type these over the rules. Start from level=0, with the goal level=5, and count gold."
        ),
        Beside([_numbers("example_rows", 5), Table("example", columns, always=True)]),
    ]
    return [
        Section("How to write rules", list(map(Note, _HELP))),
        Section("An example: an upgrade with a protection item", example),
    ]


def notes(room: int) -> Table:
    call = F(f'CHAIN_EXPLAIN({CHAIN},"notes")')
    return Table("notes", [Column("note", "What may be a mistake")], call=call, room=room)
