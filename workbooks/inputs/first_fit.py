"""For a subject whose only preference is the order of its layouts, the most particular first."""

from collections.abc import Callable, Iterable

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.layouts import Layout, Reading, Source


def first_fit(
    source: Source, layouts: Iterable[Layout[Source, Reading]], question: Callable[[], BadValue]
) -> Layout[Source, Reading]:
    """If none fits, this asks the `question`."""
    for layout in layouts:
        if layout.lacks(source) is None:
            return layout
    raise question()
