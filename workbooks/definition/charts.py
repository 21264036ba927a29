"""Charts, which draw the columns of tables."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, Literal

from ludosheet.workbooks.definition.formats import GENERAL, WHOLE

COLOURS = 7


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
    """Over categories, or with `numeric_x` a scatter chart, which can have no bars.

    A legend cannot drop a series that is not in use. With `key`, lines under the chart stand in its
    place, and a series whose column has an empty header has none.
    """

    title: str
    x: str
    series: Sequence[Series]
    _: KW_ONLY
    x_title: str
    y_title: str
    x_format: str = GENERAL
    y_format: str = "0%"
    x_range: tuple[float | None, float | None] = (None, None)
    y_range: tuple[float | None, float | None] = (0, None)
    numeric_x: bool = False
    stacked: bool = False
    legend: bool = True
    key: bool = False
    size_cm: tuple[float, float] = (18, 8.5)

    def colour_of(self, index: int) -> int:
        """A series' place in the palette."""
        colour = self.series[index].colour
        return (index if colour is None else colour) % COLOURS


def chance_curves(
    title: str, x: str, series: Sequence[Series], tries: str, chance: str, **more: Any
) -> Chart:
    """Chances that rise from 0 to 100% over a number of `tries`. Both name their axes."""
    chart = Chart(title, x, series, x_title=tries, y_title=chance, x_format=WHOLE, numeric_x=True)
    return replace(chart, x_range=(0, None), y_range=(0, 1), **more)
