"""A workbook as data: sheets of blocks, stacked from the top."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from ludosheet.udfs.cells import Value
from ludosheet.workbooks.definition.charts import Chart
from ludosheet.workbooks.definition.formats import GENERAL, Valid
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.tables import InputGrid, Table

ALL_GOOD = "OK"


@dataclass(eq=False)
class Heading:
    text: str | F


@dataclass(eq=False)
class Note:
    """Sentences, broken into lines as wide as the page.

    A live formula gets one line more than its present text needs, or `lines` if that is more.
    With `lines=1`, text that fits one line gets no more.
    """

    text: str | F
    style: Literal["plain", "answer", "muted"] = "plain"
    _: KW_ONLY
    name: str | None = None
    lines: int = 0


@dataclass(eq=False)
class Input:
    """No Check blanks a label or a hint that is a formula, so they may use only other inputs and
    what is marked `always`."""

    name: str
    label: str | F
    value: Value | None
    _: KW_ONLY
    format: str = GENERAL
    valid: Valid = None
    hint: str | F = ""
    optional: bool = False


@dataclass(eq=False)
class Figure:
    """One labelled result. With `always`, no Check or Section blanks it, so they may use it.

    One that `was_input` in a release stays unlocked, for programs that write to its name.
    """

    label: str | F
    formula: F
    format: str = GENERAL
    _: KW_ONLY
    name: str | None = None
    hint: str | F = ""
    always: bool = False
    was_input: bool = False


@dataclass(eq=False)
class KeyFigure(Figure):
    """The answer in large type, under its label. Its formula gives text of up to 20 letters.

    A sheet that has one is laid out for a phone: sentences break at the screen's width, hints stand
    under their inputs, and a failed check speaks in place of the first Note of style "answer".
    """


@dataclass(eq=False)
class Check:
    """The check cell: the first of `problems` that is not empty text, or OK.

    Until it is OK, the formulas of the sheets that it guards are blank, and a report is refused.
    So its own formulas can use only inputs and what is marked `always`.
    `certificates` are further problems, asked after those, which may use working sheets too.
    In a live workbook it first asks whether rows or inputs have been moved.
    """

    problems: Sequence[F]
    name: str = "check"
    _: KW_ONLY
    certificates: Sequence[F] = ()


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


def walk(
    blocks: Sequence[Block], sections: tuple[Section, ...] = ()
) -> Iterator[tuple[Block, tuple[Section, ...]]]:
    """Each block, with the sections round it that can be left out."""
    for block in blocks:
        yield block, sections
        if isinstance(block, Section | Beside):
            gated = isinstance(block, Section) and block.unless is not None
            inner = (*sections, block) if isinstance(block, Section) and gated else sections
            yield from walk(block.blocks, inner)


@dataclass(eq=False)
class Sheet:
    """Sheets of `workings` come last, and say that they can be ignored.

    They are hidden, and so is a sheet marked `hidden`, unless it has inputs to type in. In a live
    workbook only the inputs of a `protected` sheet can be changed. `printed_pages` is a limit.
    """

    name: str
    title: str
    blocks: Sequence[Block]
    _: KW_ONLY
    guard: str | None = "check"
    workings: bool = False
    hidden: bool = False
    protected: bool = True
    printed_pages: int = 0
    phone_columns: int = 0  # how many must fit a phone, if a grid below the KeyFigure has more

    def holds(self, *kinds: type) -> bool:
        return any(isinstance(block, kinds) for block, _ in walk(self.blocks))

    def is_shown(self, live: bool) -> bool:
        return not (self.hidden or self.workings) or (live and self.holds(Input, InputGrid))


@dataclass(frozen=True)
class NamedLambda:
    """A function that the workbook carries under a name. `stored` is as the file spells it."""

    name: str
    stored: str
    comment: str


@dataclass(eq=False)
class Book:
    """`summary` is the lines that a report prints. `findings` is what `--json` prints: lists and
    dictionaries of values and formulas. `method` and `limits` are the About sheet's paragraphs.

    A `portable` one has only built-in formulas, and `lacks` says what the add-in template adds.
    """

    kind: str
    sheets: Sequence[Sheet]
    _: KW_ONLY
    method: Sequence[str]
    limits: Sequence[str]
    summary: Sequence[str | F] = ()
    findings: Mapping[str, Any] = field(default_factory=dict)
    subtitle: str = ""
    format_version: int = 1
    lambdas: Sequence[NamedLambda] = ()
    portable: bool = False
    lacks: str = ""

    @property
    def needs_add_in(self) -> bool:
        return not (self.portable or self.lambdas)
