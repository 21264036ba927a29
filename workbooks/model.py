"""A workbook as data: sheets of blocks, stacked from the top.

Formulas are `F("...")`; any other string is text, whatever it starts with. They name what they
use, in lower case, and never an address:

    faces               an Input, a named Figure or Note, or a Check
    tally               the body of a Table or an InputGrid
    tally.count         one column of a Table, or an area of an InputGrid
    tally.face:count    adjacent columns of a Table
    [count], [#]        inside a Column: this row's cell, and this row's number from 1
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from ludosheet.udfs.cells import Value


class F(str):
    """A formula, without its "=". Built-ins and our functions are in upper case."""


Content: TypeAlias = Value | F | None

GENERAL, WHOLE, DECIMAL, PERCENT = "General", "#,##0", "#,##0.00", "0.0%"
# Typing 1/6 makes a date under General, and text under a percent format. Here it is a sixth.
TYPED_RATE = "#/#######"
ALL_GOOD = "OK"


@dataclass(frozen=True)
class Between:
    least: float
    most: float
    whole: bool = False

    @property
    def in_words(self) -> str:
        noun = "a whole number" if self.whole else "a number"
        return f"{noun} from {self.least:,.15g} to {self.most:,.15g}"


@dataclass(frozen=True)
class OneOf:
    options: Sequence[str]


Valid: TypeAlias = Between | OneOf | None


@dataclass(eq=False)
class Heading:
    text: str | F


@dataclass(eq=False)
class Note:
    """Sentences, broken into lines as wide as the page.

    A live formula gets one line more than its present text needs, or `lines` if that is more.
    """

    text: str | F
    style: Literal["plain", "answer", "muted"] = "plain"
    _: KW_ONLY
    name: str | None = None
    lines: int = 0


@dataclass(eq=False)
class Input:
    name: str
    label: str
    value: Value | None
    _: KW_ONLY
    format: str = GENERAL
    valid: Valid = None
    hint: str = ""


@dataclass(eq=False)
class Figure:
    """One labelled result. With `always`, no Check or Section blanks it, so they may use it."""

    label: str | F
    formula: F
    format: str = GENERAL
    _: KW_ONLY
    name: str | None = None
    hint: str = ""
    always: bool = False


@dataclass(frozen=True)
class Area:
    """Rows and columns of an InputGrid, as slices from 0, and how its cells are set up."""

    rows: slice = field(default_factory=lambda: slice(None))
    columns: slice = field(default_factory=lambda: slice(None))
    _: KW_ONLY
    format: str = GENERAL
    valid: Valid = None
    width: float = 0


@dataclass(eq=False)
class InputGrid:
    """The user's table. A live workbook pads it with blanks to `room` rows and columns.

    `name.below` and `name.right` are the cells just past it, for a Check to count; they hold
    whatever block comes next, so use them only on a grid that ends its sheet.
    """

    name: str
    rows: Sequence[Sequence[Value | None]]
    _: KW_ONLY
    room: tuple[int, int] = (1, 1)
    header: Sequence[Content] = ()
    areas: Mapping[str, Area] = field(default_factory=dict)
    format: str = GENERAL
    valid: Valid = None


@dataclass(eq=False)
class Column:
    """Its cells come from `formula`, row by row; or `values`; or else the table's call: column
    `take` of it, by default the one after the last taken. `mark` highlights where it is TRUE."""

    key: str
    header: Content
    format: str = GENERAL
    _: KW_ONLY
    formula: F | None = None
    values: Sequence[Content] | None = None
    take: int | None = None
    mark: F | None = None
    width: float = 0


@dataclass(eq=False)
class Table:
    """As long as `rows`, or else its call's result, or else its columns' values.

    With `room`, a live table has that many rows, follows its input, and shows unused rows as
    empty text. Give it a cheap `rows` then, since each live cell repeats the call.
    `heat` names adjacent columns to shade by value, as "first:last".
    """

    name: str
    columns: Sequence[Column]
    _: KW_ONLY
    call: F | None = None
    call_has_header: bool = True
    rows: int | F | None = None
    room: int = 0
    heat: str = ""
    always: bool = False


@dataclass(eq=False)
class Series:
    """`values` and `x` name columns. The legend shows `name`, or else the column's header."""

    values: str
    style: Literal["bars", "line", "dashed", "thin", "markers", "dashes"] = "line"
    _: KW_ONLY
    name: str | None = None
    x: str | None = None
    colour: int | None = None


@dataclass(eq=False)
class Chart:
    """Over categories, or with `numeric_x` a scatter chart, which can have no bars."""

    title: str
    x: str
    series: Sequence[Series]
    _: KW_ONLY
    x_title: str
    y_title: str
    x_format: str = GENERAL
    y_format: str = GENERAL
    x_range: tuple[float | None, float | None] = (None, None)
    y_range: tuple[float | None, float | None] = (None, None)
    numeric_x: bool = False
    stacked: bool = False
    legend: bool = True
    size_cm: tuple[float, float] = (18, 8.5)


@dataclass(eq=False)
class Check:
    """The check cell: the first of `problems` that is not empty text, or OK.

    Until it is OK, the formulas of the sheets that it guards are blank, and a report is refused.
    So its own formulas can use only inputs and what is marked `always`.
    """

    problems: Sequence[F]
    name: str = "check"


@dataclass(eq=False)
class Section:
    """Blocks under a heading. Where `unless` gives a reason, that stands in their place."""

    title: str | F | None
    blocks: Sequence["Block"]
    _: KW_ONLY
    unless: F | None = None


@dataclass(eq=False)
class Beside:
    """Blocks from left to right. Charts come last; an untitled Section stacks several blocks."""

    blocks: Sequence["Block"]


Block: TypeAlias = (
    Heading | Note | Input | Figure | InputGrid | Table | Chart | Check | Section | Beside
)


@dataclass(eq=False)
class Sheet:
    name: str
    title: str
    blocks: Sequence[Block]
    _: KW_ONLY
    guard: str | None = "check"


@dataclass(eq=False)
class Book:
    """`summary` is the lines that a report prints. `findings` is what `--json` prints: lists and
    dictionaries of values and formulas. `method` and `limits` are the About sheet's paragraphs."""

    kind: str
    sheets: Sequence[Sheet]
    _: KW_ONLY
    method: Sequence[str]
    limits: Sequence[str]
    summary: Sequence[str | F] = ()
    findings: Mapping[str, Any] = field(default_factory=dict)
    subtitle: str = ""
    format_version: int = 1
