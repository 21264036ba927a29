"""Native charts. Most settings here undo a default of openpyxl's that Excel shows badly."""

from collections.abc import Callable
from typing import Any

from openpyxl.chart import BarChart, LineChart, ScatterChart
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumFmt,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import Series as NativeSeries
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText, Text
from openpyxl.chart.title import Title
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.text import (
    CharacterProperties,
    Font,
    Paragraph,
    ParagraphProperties,
    RegularTextRun,
)

from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formulas import storable
from ludosheet.workbooks.xlsx.addresses import Box
from ludosheet.workbooks.xlsx.styles import FONT, INK, MUTED, PALETTE, RULE

_POINT = 12700
_LETTER_CM, _AXIS_CM = 0.19, 2.5
Values = Callable[[Box], list[Any]]


def native_chart(chart: Chart, box_of: Callable[[str], Box], values_in: Values) -> Any:
    bars: Any = BarChart(gapWidth=60)
    lines: Any = ScatterChart(scatterStyle="lineMarker") if chart.numeric_x else LineChart()
    if chart.stacked:
        bars.grouping, bars.overlap = "stacked", 100
    for index, series in enumerate(chart.series):
        x, y = box_of(series.x or chart.x), box_of(series.values)
        native = _series(series, chart.numeric_x, x, y, values_in)
        _paint(native, series, PALETTE[chart.colour_of(index)])
        (bars if series.style == "bars" else lines).series.append(native)
    bars.varyColors = lines.varyColors = False
    base = bars if bars.series else lines
    base.title = _title(chart.title, 1200, INK)
    base.roundedCorners = False
    base.graphical_properties = GraphicalProperties("auto", solidFill="FFFFFF", ln=_rule())
    _axis(base.x_axis, chart.x_title, chart.x_format, chart.x_range, "b")
    _axis(base.y_axis, chart.y_title, chart.y_format, chart.y_range, "l")
    base.x_axis.majorGridlines = None
    if not chart.numeric_x:
        _thin_out(base.x_axis, values_in(box_of(chart.x)), chart.size_cm[0])
    base.y_axis.majorGridlines.spPr = GraphicalProperties(ln=_rule())
    base.y_axis.crossBetween = "midCat" if chart.numeric_x else "between"
    if len(chart.series) > 1 and chart.legend and not chart.key:
        base.legend.position, base.legend.overlay, base.legend.txPr = "b", False, _lettering()
    else:
        base.legend = None
    if bars.series and lines.series:
        base += lines
    return base


def _thin_out(axis: Any, categories: list[Any], width_cm: float) -> None:
    """Numbers that would run together. Calc leaves enough of them out only once they slant."""
    numbers = [each for each in categories if isinstance(each, int | float)]
    letters = max((len(f"{number:,.6g}") for number in numbers), default=0)
    crowding = len(categories) * (letters + 1) * _LETTER_CM / (width_cm - _AXIS_CM)
    if numbers and crowding > 1:
        skip = next((step for step in (2, 5, 10, 20, 50) if step >= crowding), int(crowding) + 1)
        axis.tickLblSkip = axis.tickMarkSkip = skip
        axis.txPr.bodyPr.rot = -45 * 60_000


def _series(series: Series, numeric_x: bool, x: Box, y: Box, values_in: Values) -> Any:
    header = y._replace(top=y.top - 1, height=1)
    label = (
        SeriesLabel(v=storable(series.name))
        if series.name
        else SeriesLabel(strRef=_words(header, values_in))
    )
    numbers = NumDataSource(numRef=_numbers(y, values_in))
    if numeric_x:
        return XYSeries(tx=label, xVal=AxDataSource(numRef=_numbers(x, values_in)), yVal=numbers)
    if any(isinstance(value, str) and value for value in values_in(x)):
        return NativeSeries(tx=label, cat=AxDataSource(strRef=_words(x, values_in)), val=numbers)
    return NativeSeries(tx=label, cat=AxDataSource(numRef=_numbers(x, values_in)), val=numbers)


# The values are stored in the chart too, for previews that do not read the cells.
def _numbers(box: Box, values_in: Values) -> NumRef:
    values = values_in(box)
    points = [NumVal(idx=i, v=v) for i, v in enumerate(values) if isinstance(v, int | float)]
    return NumRef(f=box.address, numCache=NumData(ptCount=len(values), pt=points))


def _words(box: Box, values_in: Values) -> StrRef:
    texts = [
        f"{v:.15g}" if isinstance(v, float) else storable(str(v or "")) for v in values_in(box)
    ]
    points = [StrVal(idx=index, v=text) for index, text in enumerate(texts)]
    return StrRef(f=box.address, strCache=StrData(ptCount=len(points), pt=points))


def _paint(native: Any, series: Series, colour: str) -> None:
    if series.style == "bars":
        native.spPr, native.invertIfNegative = GraphicalProperties(solidFill=colour), False
        return
    native.smooth = False
    if series.style in ("markers", "dashes"):
        fill = GraphicalProperties(solidFill=colour, ln=LineProperties(solidFill=colour))
        round_ = series.style == "markers"
        native.marker = Marker("circle" if round_ else "dash", 6 if round_ else 10, fill)
        native.spPr = GraphicalProperties(ln=LineProperties(noFill=True))
        return
    width = {"line": 2.25, "dashed": 1.5, "thin": 0.75}[series.style]
    line = LineProperties(w=int(width * _POINT), solidFill=colour)
    line.prstDash = "dash" if series.style == "dashed" else "solid"
    native.marker, native.spPr = Marker("none"), GraphicalProperties(ln=line)


def _axis(
    axis: Any, title: str, format: str, bounds: tuple[float | None, float | None], side: str
) -> None:
    axis.delete, axis.axPos, axis.tickLblPos = False, side, "low"
    axis.title, axis.txPr = _title(title, 1000, MUTED) if title else None, _lettering()
    axis.numFmt = NumFmt(formatCode=format, sourceLinked=False)
    axis.scaling.min, axis.scaling.max = bounds
    axis.spPr = GraphicalProperties(ln=_rule())


def _rule() -> LineProperties:
    return LineProperties(w=_POINT * 3 // 4, solidFill=RULE)


def _letters(size: int, colour: str) -> CharacterProperties:
    return CharacterProperties(sz=size, b=size > 1000, solidFill=colour, latin=Font(typeface=FONT))


def _lettering() -> RichText:
    return RichText(p=[Paragraph(pPr=ParagraphProperties(defRPr=_letters(1000, MUTED)), r=[])])


def _title(text: str, size: int, colour: str) -> Title:
    run = RegularTextRun(rPr=_letters(size, colour), t=storable(text))
    return Title(tx=Text(rich=RichText(p=[Paragraph(r=[run])])), overlay=False)
