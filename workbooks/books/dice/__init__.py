"""The dice workbook: is each die fair?"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.model import (
    DECIMAL,
    PERCENT,
    WHOLE,
    Area,
    Beside,
    Between,
    Block,
    Book,
    Chart,
    Check,
    Column,
    F,
    Figure,
    Input,
    InputGrid,
    Note,
    Section,
    Series,
    Sheet,
    Table,
)
from ludosheet.workbooks.readers import read_table
from ludosheet.workbooks.references import quoted


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the rolls; - for standard input")
    parser.add_argument("--faces", type=int, default=6, help="faces of the dice (6)")
    parser.add_argument("--sheet", help="the sheet to read, if there are several")


def report(options: Namespace) -> Book:
    table = read_table(options.file, options.sheet)
    header = table.rows[0] if isinstance(table.rows[0].cells[-1], str) else None
    titles = [str(cell).lower() for cell in header.cells] if header else []
    dice: dict[str, list[float]] = {}
    for row in table.rows[header is not None :]:
        rolls = dice.setdefault(table.text(row, 0) if "die" in titles[:1] else "die", [])
        for column in range(sum(title in ("die", "sample") for title in titles), len(row.cells)):
            rolls.append(table.number(row, column))
            if rolls[-1] not in range(1, options.faces + 1):
                raise BadValue(
                    f"{table.place(row, column)}: {rolls[-1]:g} is not a face of a "
                    f"{options.faces}-sided die. If this is another die, give --faces."
                )
    return _book(dice, options.faces)


def template() -> Book:
    return _book({"My die": [float(roll) for roll in "266543664364153266445463543245"]}, 6)


def _book(dice: dict[str, list[float]], faces: int) -> Book:
    names = list(dice)
    longest = max(map(len, dice.values()), default=0)
    rows = [[each[i] if i < len(each) else None for each in dice.values()] for i in range(longest)]
    areas = {f"die_{i}": Area(columns=slice(i, i + 1)) for i in range(len(dice))}
    problems = [
        F(f'LUDO_WHY("CHISQ_DICE",DICE_TALLY(rolls.{key},faces),faces,"statistic")')
        for key in areas
    ]
    answers = [Note(_answer(name, i), "answer", name=f"answer_{i}") for i, name in enumerate(names)]
    faces_input = Input("faces", "Faces", faces, valid=Between(2, 100, whole=True))
    grid = InputGrid("rolls", rows, room=(2000, 1), header=names, areas=areas)
    return Book(
        "dice",
        [
            Sheet("Verdict", "Are these dice fair?", [*answers, faces_input, Check(problems)]),
            *(_die_sheet(name, i, faces) for i, name in enumerate(names)),
            Sheet("Rolls", "The rolls", [grid]),
        ],
        method=["Pearson's χ² test compares each face's count with what a fair die would give."],
        limits=["No test can prove a die fair: a small bias takes many rolls to show."],
        summary=[F(f"answer_{i}") for i in range(len(dice))],
        findings={
            "dice": [{"name": name, "chi_squared": F(f"chi_{i}")} for i, name in enumerate(names)]
        },
    )


def _answer(name: str, i: int) -> F:
    verdict = (
        f'IF(p_{i}<=0.05,"evidence of bias","no evidence of bias")&" (p = "&FIXED(p_{i},3)&")."'
    )
    return F(
        f'{quoted(name)}&": χ² = "&FIXED(chi_{i},2)&", "&IF(p_{i}="","too few rolls.",{verdict})'
    )


def _die_sheet(name: str, i: int, faces: int) -> Sheet:
    tally = f"tally_{i}.face:count"
    columns = [
        Column("face", "Face"),
        Column("count", "Rolled", WHOLE),
        Column("ideal", "Ideal", DECIMAL, formula=F(f"COUNT(rolls.die_{i})/faces")),
    ]
    call = F(f"DICE_TALLY(rolls.die_{i},faces)")
    table = Table(
        f"tally_{i}", columns, call=call, call_has_header=False, rows=F("faces"), room=faces
    )
    series = [Series(f"tally_{i}.count", "bars"), Series(f"tally_{i}.ideal", "dashed", colour=3)]
    chart = Chart(
        "How often each face came up",
        f"tally_{i}.face",
        series,
        x_title="Face",
        y_title="Rolls",
        y_range=(0, None),
        size_cm=(12, 7),
    )
    levels = [
        Column("level", "Confidence", PERCENT),
        Column("critical", "Critical value", DECIMAL),
        Column("first", "By critical value", mark=F('[first]="rejected"')),
        Column("second", "By p-value"),
    ]
    test: list[Block] = [
        Figure("p-value", F(f"CHISQ_DICE({tally})"), "0.000", name=f"p_{i}"),
        Table(f"levels_{i}", levels, call=F(f'CHISQ_DICE({tally},faces,"table")'), rows=5),
    ]
    blocks: list[Block] = [
        Figure("χ²", F(f'CHISQ_DICE({tally},faces,"statistic")'), DECIMAL, name=f"chi_{i}"),
        Section("Pearson's test", test, unless=F(f'LUDO_WHY("CHISQ_DICE",{tally})')),
        Section("The faces", [Beside([table, chart])]),
    ]
    return Sheet(name, name, blocks)
