"""The LAMBDA workbook: the commonest formulas for Excel 365 and 2024, with no add-in."""

from ludosheet.udfs.declaration import Example
from ludosheet.workbooks.books.lambdas import library
from ludosheet.workbooks.books.lambdas.facts import refused_presets
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import (
    Block,
    Book,
    Figure,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

_NO_LAMBDA = (
    "This program has no LAMBDA, so these functions do not work here. They need Excel 365 or 2024. "
    "Use ludosheet's portable templates instead, which have only plain formulas."
)
_HOW = [
    "Add a sheet of your own, and type them there as you would SUM.",
    "To use them in another workbook, open both. Right-click the tab of the sheet “Copy me”, "
    "choose Move or Copy, pick the other workbook and tick Create a copy. The functions go along "
    "with the sheet, whose numbers show that they have arrived.",
    "To move to the ludosheet add-in later, delete these names in Formulas > Name Manager. Your "
    "formulas stay as they are.",
]
_METHOD = [
    "Each function is a named LAMBDA with the name, arguments and defaults of the ludosheet "
    "add-in's formula. The names that start with LUDO. are their parts. There is no macro.",
    "Each gives the add-in's result to 9 digits, or an error. The sheet Limits says when.",
]
_LIMITS = [
    "The functions were tested in IronCalc, an engine that reads Excel's files. This workbook has "
    "not been opened in Excel, which is why its first sheet checks them.",
    "Google Sheets, LibreOffice Calc and Excel 2021 or older cannot calculate them.",
]


def template() -> Book:
    return Book(
        "lambda",
        [
            Sheet("Functions", "Functions with no add-in", _functions(), guard=None),
            Sheet("Arguments", "What each function takes", _arguments(), guard=None),
            Sheet("Limits", "What a LAMBDA cannot do", _limits(), guard=None),
            Sheet("Copy me", "Copy this sheet to take the functions along", [_calls()], guard=None),
        ],
        subtitle="For Excel 365 and 2024. Nothing to install.",
        method=_METHOD,
        limits=_LIMITS,
        format_version=2,
        lambdas=library.lambdas(),
    )


def _functions() -> list[Block]:
    formulas = library.formulas()
    examples = [formula.examples[0] for formula in formulas]
    # Calc cannot even read a call of a LAMBDA, and only another cell can catch that error.
    # Asking `running` first makes it look again, where it would trust the stored result.
    found = F("ROUND(INDEX(calls.result,[#]),6)")
    result = when('running="yes"', F(f'IFERROR({found},"error")'), found)
    columns = [
        Column("name", "Function", values=[formula.name for formula in formulas], width=20),
        Column("result", "Result here", formula=result, width=12),
        Column("right", "Right?", values=[*map(_is_right, examples)], mark=F('[right]="no"')),
        Column("example", "Example", values=[each.formula for each in examples], width=52),
    ]
    wrong = 'COUNTIF(examples.right,"no")'
    outcome = when(
        f"{wrong}=0",
        "All {n} functions work in this program.",
        "{wrong} of the {n} functions fail in this program, and are marked below. Use the portable "
        "templates instead.",
        n=len(formulas),
        wrong=wrong,
    )
    # The file must store no pass, and a program must calculate this on opening it: hence the clock.
    outcome = when("COUNT(examples.result)=0", _NO_LAMBDA, outcome)
    waiting = "Not checked yet. Enable editing, and this line says whether they all work here."
    working = say("{right} of {n}", right='COUNTIF(examples.right,"yes")', n=len(formulas))
    running = F('IF(AND(ROW()>1,NOW()>0),"yes","no")')
    return [
        KeyFigure("Functions that work here", when('running="yes"', working, "Not checked yet")),
        Note(when('running="yes"', outcome, waiting), "answer", name="verdict", lines=5),
        Table("examples", columns),
        Section("How to use them", [*map(Note, _HOW)]),
        Figure("Calculated here", running, name="running"),
    ]


def _calls() -> Table:
    """It refers to no other sheet, so its copy has no link to this workbook."""
    formulas = library.formulas()
    calls = [F(formula.examples[0].formula.removeprefix("=")) for formula in formulas]
    columns = [
        Column("name", "Function", values=[formula.name for formula in formulas], width=20),
        Column("result", "Its example", values=calls, width=14),
    ]
    return Table("calls", columns)


def _is_right(example: Example) -> F:
    near = f"ABS([result]-({example.expected!r}))<={example.tolerance:.3G}"
    if isinstance(example.expected, str):
        near = f"[result]={quoted(example.expected)}"
    return when('running="yes"', when(f"IFERROR({near},FALSE)", "yes", "no"), "not run")


def _arguments() -> list[Block]:
    blocks: list[Block] = [Note("Arguments in [brackets] may be left out.", "muted")]
    for formula in library.formulas():
        names = Column("name", "Argument", values=[each.name for each in formula.parameters])
        helps = [each.kind.help for each in formula.parameters]
        table = Table(
            f"of_{formula.name.lower()}", [names, Column("help", "Meaning", values=helps, width=84)]
        )
        blocks.append(Section(formula.usage, [Note(formula.summary), table]))
    return blocks


def _limits() -> list[Block]:
    formulas = library.formulas()
    columns = [
        Column("name", "Function", values=[formula.name for formula in formulas], width=20),
        Column("limit", "Its limits", values=[*map(library.limits, formulas)], width=80),
    ]
    return [
        Note("Past a limit you get an error, never another number.", "answer"),
        Note(
            "For all functions: text where a number belongs is #VALUE!, even “50%” or “1/6”, and "
            "so is a hole in a range of payoffs or scores. #NUM! is a number out of range, or past "
            "a limit below. The add-in goes further."
        ),
        Table("limits", columns),
        Note(f"These banners give #N/A, and need the add-in: {', '.join(refused_presets())}."),
    ]
