"""A calculated sheet as JSON: its blocks, with their values and formats. See site/data.ts."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.definition.charts import Chart
from ludosheet.workbooks.definition.formats import GENERAL, for_value
from ludosheet.workbooks.definition.formulas import Reference
from ludosheet.workbooks.definition.model import (
    Beside,
    Block,
    Figure,
    Heading,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.tables import InputGrid, Table
from ludosheet.workbooks.page.wording import link_in

MAX_CELLS = 50_000  # of one table; the workbook has the rest

Json: TypeAlias = dict[str, Any]


class Renderer:
    def __init__(self, calculation: Calculation, reworded: Callable[[str], str]) -> None:
        self._calculation, self._reworded = calculation, reworded

    def first_sheet(self, sheet: Sheet) -> tuple[list[Json], list[Json]]:
        """The answer in words, and the rest. The form beside it already shows its inputs."""
        blocks = self._blocks(sheet.blocks, with_inputs=False)
        words = next((i for i, b in enumerate(blocks) if b["type"] not in ("key", "note")), None)
        return blocks[:words], _charts_first([] if words is None else blocks[words:])

    def sheet(self, sheet: Sheet) -> list[Json]:
        return self._blocks(sheet.blocks, with_inputs=True)

    def _blocks(self, blocks: Sequence[Block], with_inputs: bool) -> list[Json]:
        drawn = (each for block in blocks for each in self._block(block, with_inputs))
        joined: list[Json] = []
        for are_figures, run in groupby(drawn, lambda each: each["type"] == "figures"):
            if are_figures:
                joined.append(
                    {"type": "figures", "rows": [x for each in run for x in each["rows"]]}
                )
            else:
                joined += run
        return joined

    def _block(self, block: Block, with_inputs: bool) -> Iterator[Json]:
        match block:
            case Section():
                yield from self._section(block, with_inputs)
            case Beside():
                yield from self._blocks(block.blocks, with_inputs)
            case Heading():
                yield {"type": "section", "title": self._text(block.text), "blocks": []}
            case Note() if text := str(self._calculation.result(block)).strip():
                note = {"type": "note", "style": block.style, "text": self._reworded(text)}
                yield link_in(text) or note
            case KeyFigure():
                text = str(self._calculation.result(block))
                text = text.capitalize() if re.fullmatch("[a-z ]+", text) else text
                yield {"type": "key", "label": self._text(block.label), "text": text}
            case Figure():
                yield from self._figure(block, self._calculation.result(block))
            case Input() if with_inputs:
                yield from self._figure(block, block.value)
            case InputGrid() if with_inputs and block.rows:
                yield self._grid(block)
            case Table() if self._calculation.cells(block).count:
                yield self._table(block)
            case Chart():
                yield from self._chart(block)

    def _section(self, section: Section, with_inputs: bool) -> Iterator[Json]:
        if reason := self._calculation.problem(section):
            note = {"type": "note", "style": "muted", "text": self._reworded(reason)}
            blocks: list[Json] = [note] if reason.strip() else []
        else:
            blocks = self._blocks(section.blocks, with_inputs)
            has_inputs = any(isinstance(each, Input | InputGrid) for each in section.blocks)
            if has_inputs and all(each.get("style") == "muted" for each in blocks):
                return  # only the small print of inputs that are not shown
        if blocks and (title := self._text(section.title)):
            blocks = [{"type": "section", "title": title, "blocks": blocks}]
        yield from blocks

    def _figure(self, block: Figure | Input, value: Any) -> Iterator[Json]:
        if value not in ("", None):
            hint = self._text(block.hint) if isinstance(block, Figure) else ""
            row: Json = {"label": self._text(block.label), "hint": hint, "value": value}
            yield {"type": "figures", "rows": [row | {"format": _format(block.format, value)}]}

    def _grid(self, grid: InputGrid) -> Json:
        rows = self._calculation.grid(grid)
        width = len(rows[0])
        headers = [*map(self._text, grid.header), *[""] * width]
        formats = [grid.format] * width
        for area in grid.areas.values():
            for c in range(width)[area.columns] if area.format != GENERAL else ():
                formats[c] = area.format
        shown = rows[: MAX_CELLS // width]
        columns = [column(headers[c], formats[c], [row[c] for row in shown]) for c in range(width)]
        return {"type": "table", "columns": columns, "height": len(rows)}

    def _table(self, table: Table) -> Json:
        cells = self._calculation.cells(table)
        rows = cells.rows(slice(min(cells.count, MAX_CELLS // len(table.columns))))
        used = [r for r, row in enumerate(rows) if any(cell not in ("", None) for cell in row)]
        heat = range(len(table.columns))[table.span(table.heat)[0]] if table.heat else ()
        columns = []
        for c, each in enumerate(table.columns):
            drawn = column(self._text(each.header), each.format, [rows[r][c] for r in used])
            marks = [table.in_row(each.mark, r, cells.height) for r in used] if each.mark else []
            drawn["marked"] = [i for i, mark in enumerate(marks) if self._calculation.value(mark)]
            if drawn["header"] or any(value not in ("", None) for value in drawn["values"]):
                columns.append(drawn | {"heat": c in heat})
        return {"type": "table", "columns": columns, "height": cells.count - len(rows) + len(used)}

    def _chart(self, chart: Chart) -> Iterator[Json]:
        series: list[Json] = [
            self._column(each.values)
            | ({"header": each.name} if each.name else {})
            | {
                "style": each.style,
                "colour": chart.colour_of(index),
                "x": self._column(each.x or chart.x),
            }
            for index, each in enumerate(chart.series)
        ]
        series = [
            each for each in series if any(isinstance(y, int | float) for y in each["values"])
        ]
        if series:
            yield {
                "type": "chart",
                "title": self._text(chart.title),
                "series": series,
                "x": self._axis(chart.x_title, chart.x_format, chart.x_range),
                "y": self._axis(chart.y_title, chart.y_format, chart.y_range),
                "numericX": chart.numeric_x,
                "stacked": chart.stacked,
                "legend": chart.legend and len(series) > 1,
            }

    def _axis(self, title: str, format: str, bounds: tuple[float | None, float | None]) -> Json:
        return {"title": self._text(title), "format": format, "min": bounds[0], "max": bounds[1]}

    def _column(self, name: str) -> Json:
        reference = Reference.read(name)
        block, values = self._calculation.blocks[reference.name], self._calculation.named(name)
        header, format = "", GENERAL
        if isinstance(block, Table):
            source = block.columns[block.span(reference.part)[0].start]
            header, format = self._text(source.header), source.format
        return column(header, format, [row[0] for row in values])

    def _text(self, content: Any) -> str:
        value = self._calculation.value(content)
        return f"{value:.15g}" if isinstance(value, float) else str("" if value is None else value)


def column(header: str, format: str, values: Sequence[Any]) -> Json:
    return {"header": header, "values": values, "formats": [_format(format, x) for x in values]}


def _format(format: str, value: Any) -> str:
    return for_value(format, value) if isinstance(value, int | float) else ""


def _charts_first(blocks: list[Json]) -> list[Json]:
    """The first chart comes before any table, and keeps the small print under it."""
    start = next((i for i, block in enumerate(blocks) if any(charts_in([block]))), 0)
    end = start + 1
    while end < len(blocks) and blocks[end].get("style") == "muted":
        end += 1
    return [*blocks[start:end], *blocks[:start], *blocks[end:]]


def charts_in(blocks: Sequence[Json]) -> Iterator[Json]:
    for block in blocks:
        yield from [block] if block["type"] == "chart" else charts_in(block.get("blocks", ()))
