"""How every workbook looks."""

from dataclasses import dataclass, replace

from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Protection, Side

# The UK Analysis Function's chart palette, which stays apart in grey and for the colour-blind.
PALETTE = ("12436D", "28A197", "801650", "F46A25", "3D3D3D", "A285D1", "BFBFBF")
INK, MUTED, RULE = "1A1A1A", "595959", "D9D9D9"
INPUT_FILL, MARK_FILL, HEAT_FILL = "FFF8DC", "FDE0CF", "7CC7C1"
FONT = "Calibri"

ROW_POINTS = 15
ROW_CM = ROW_POINTS / 72 * 2.54
WIDTH_UNIT_CM = 7 / 96 * 2.54  # a column's width counts digits of 7 pixels
PAGE_WIDTH = 100
PHONE_WIDTH = 47  # 375 pixels, less the numbers of the rows


@dataclass(frozen=True)
class Style:
    """Text with `letters` runs on over the cells to its right, that many letters to a line."""

    size: int = 11
    bold: bool = False
    colour: str = INK
    fill: str | None = None
    align: str | None = None
    wrap: bool = False
    letters: int = 0
    boxed: bool = False
    indent: int = 0
    locked: bool = True

    @property
    def shows_empty(self) -> bool:
        return self.fill is not None

    def named(self, name: str) -> NamedStyle:
        rule = Side("thin", color=RULE) if self.boxed else Side()
        return NamedStyle(
            f"ludosheet {name}",
            font=Font(FONT, self.size, bold=self.bold, color=self.colour),
            fill=PatternFill("solid", self.fill) if self.fill else PatternFill(),
            border=Border(rule, rule, rule, rule),
            alignment=Alignment(self.align, "center", wrap_text=self.wrap, indent=self.indent),
            protection=Protection(locked=self.locked),
        )


_HEADER = Style(bold=True, colour="FFFFFF", fill=PALETTE[0], align="right", wrap=True)
_CELL = Style(align="right")  # Calc draws an indent on the right unevenly
_INPUT = Style(colour="0000CC", fill=INPUT_FILL, align="right", boxed=True, locked=False)
_WORDS = Style(align="left", wrap=True, indent=1)

STYLES = {
    "title": Style(18, bold=True, colour=PALETTE[0], letters=62),
    "phone title": Style(15, bold=True, colour=PALETTE[0], letters=76),
    "key figure": Style(26, bold=True, colour=PALETTE[0], align="left", letters=43),
    "key label": Style(bold=True, colour=MUTED, letters=102),
    "small": Style(9, colour=MUTED, letters=128),
    "heading": Style(13, bold=True, colour=PALETTE[0], letters=86),
    "answer": Style(12, bold=True, letters=94),
    "plain": Style(letters=106),
    "muted": Style(colour=MUTED, letters=106),
    "hint": Style(colour=MUTED, letters=106, align="left", indent=1),
    "label": Style(align="left", wrap=True),
    "figure": replace(_CELL, bold=True),
    "input": _INPUT,
    "words input": replace(_INPUT, align="left", indent=1),
    "header": _HEADER,
    "words header": replace(_HEADER, align="left", indent=1),
    "cell": _CELL,
    "words": _WORDS,
    **{f"key {n}": Style(bold=True, colour=each, letters=100) for n, each in enumerate(PALETTE)},
    "marked cell": replace(_CELL, bold=True, fill=MARK_FILL),
    "marked words": replace(_WORDS, bold=True, fill=MARK_FILL),
}
