"""The column charts. Their table gathers the rows of the sheet Totals into fewer columns."""

from collections.abc import Sequence

from ludosheet.workbooks.books.roll.curves import CURVES, POINTS
from ludosheet.workbooks.books.roll.given import label
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

PHONE_CM, PAGE_CM = (8.8, 7), (20, 8)
_LIVE_COLUMNS, _CLUSTERS = 26, 34


def charts(numbers: Sequence[int], size_cm: tuple[float, float], live: bool) -> list[Block]:
    def chart(curve: str, title: str, y_title: str) -> Chart:
        crowded = curve == "at_least" and len(numbers) > 2
        series = [Series(f"drawn.{curve}_{n}", "line" if crowded else "bars") for n in numbers]
        return Chart(
            title,
            "drawn.total",
            series,
            x_title="Total",
            y_title=y_title,
            y_format="0%" if curve == "at_least" else "0.0%",
            y_range=(0, 1 if curve == "at_least" else None),
            key=live,  # a legend would list the rolls that are not filled in
            size_cm=size_cm,
        )

    typed = "&".join(f"given.notation[{n}]" for n in numbers)
    steps = when(
        f'OR(step*gathered<>1,ISNUMBER(FIND("/",{typed})),ISNUMBER(FIND(".",{typed})))',
        "Each column covers its own total and those short of the next, in steps of "
        "{step*gathered:number}.",
    )
    exactly, at_least = (chart(curve, *titles) for curve, titles in CURVES.items())
    return [exactly, Note(steps, "muted"), at_least]


def drawn(numbers: range, live: bool) -> Section:
    """A live chart cannot change its number of columns, so there the totals stand in the middle."""
    most = _LIVE_COLUMNS if live else POINTS if len(numbers) == 1 else _CLUSTERS
    used = "ROUNDUP(shown/gathered,0)"
    spare = f"INT(({most}-{used})/2)"
    before = f"IF(first_step<0,{spare},MIN({spare},INT(first_step/gathered)))" if live else "0"

    def columns(n: int) -> list[Column]:
        def reach(row: str) -> str:
            return f"IF({row}>shown,0,N(INDEX(at_least.roll_{n},MAX({row},1),1)))"

        name = label(n) if live else when(f'{label(n)}=""', f"Roll {n} (left out)", label(n))
        exactly = F(f"[at_least_{n}]-{reach('[row]+gathered')}")
        return [
            Column(f"exactly_{n}", name, "0.0000", formula=exactly),
            Column(f"at_least_{n}", name, "0.0000", formula=F(reach("[row]"))),
        ]

    every = [
        Column("row", "Row of the totals", formula=F("([#]-1-blank_columns)*gathered+1")),
        Column("total", "Total", formula=F("ROUND((first_step+[row]-1)*step,12)")),
        *(column for n in numbers for column in columns(n)),
    ]
    blocks: list[Block] = [
        Figure("Rows gathered in a column", F(f"ROUNDUP(shown/{most},0)"), name="gathered"),
        Figure("Columns before the first total", F(before), name="blank_columns"),
        Table("drawn", every, rows=most if live else F(used)),
    ]
    return Section("The columns of the charts", blocks)
