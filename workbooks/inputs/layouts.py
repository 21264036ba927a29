"""A subject is a list of layouts, and a list of preferences for when several fit.

A `Source` is whatever the subject's layouts look at, such as a table with typed columns.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.ledger import Ledger

Source = TypeVar("Source")
Reading = TypeVar("Reading")


@dataclass(frozen=True)
class Need(Generic[Source]):
    """`what` completes "it needs": "a column of faces"."""

    what: str
    is_met: Callable[[Source], object]


@dataclass(frozen=True, eq=False)
class Layout(Generic[Source, Reading]):
    """One shape of file. It knows nothing of the others.

    `name` completes "Read FILE as". Its `needs` are tried in order, so each may rely on those
    before it, and they change nothing. `answer` is how the user asks for this layout.
    """

    name: str
    needs: Sequence[Need[Source]]
    read: Callable[[Source], Reading]
    answer: Answer | None = None

    def lacks(self, source: Source) -> str | None:
        return next((need.what for need in self.needs if not need.is_met(source)), None)


@dataclass(frozen=True)
class Prefer(Generic[Source]):
    """If one of `these` fits and `when` holds, those in `over` are out.

    `because` is the reason, as a sentence. If it `is_a_guess`, the report says it first, with the
    option that gives the other reading.
    """

    these: Sequence[Layout[Source, Any]]
    over: Sequence[Layout[Source, Any]]
    when: Callable[[Source], object]
    because: str
    is_a_guess: bool = False

    def losers(self, source: Source, fits: Sequence[Layout[Source, Any]]) -> list[Layout[Any, Any]]:
        others = [layout for layout in fits if layout not in self.these]
        losers = [layout for layout in others if layout in self.over]
        return losers if losers and len(others) < len(fits) and self.when(source) else []


def always(_: object) -> bool:
    """The `when` of a preference that needs no evidence."""
    return True


def first_fit(
    source: Source, layouts: Iterable[Layout[Source, Reading]], question: Callable[[], BadValue]
) -> Layout[Source, Reading]:
    """For layouts that need no preference but their order. If none fits, it asks the `question`."""
    for layout in layouts:
        if layout.lacks(source) is None:
            return layout
    raise question()


def choose(
    source: Source,
    layouts: Sequence[Layout[Source, Reading]],
    preferences: Sequence[Prefer[Source]],
    ledger: Ledger,
    doubt: Callable[[Sequence[Layout[Source, Reading]]], str] | None = None,
) -> Layout[Source, Reading]:
    """The one layout that fits, or that the preferences leave.

    If several are left this asks, and `doubt` may say what is unclear better than their names do.
    """
    fits, where = [layout for layout in layouts if layout.lacks(source) is None], ledger.table.name
    if not fits:
        needs = "; ".join(f"{layout.name} needs {layout.lacks(source)}" for layout in layouts)
        raise BadValue(f"{where} cannot be read: {needs}.")
    for prefer in preferences:
        if losers := prefer.losers(source, fits):
            fits = [layout for layout in fits if layout not in losers]
            if prefer.is_a_guess:
                ledger.assume(prefer.because, *_answers(losers))
    if len(fits) > 1:
        named = f"it could be {', or '.join(layout.name for layout in fits)}"
        raise Unclear(where, doubt(fits) if doubt else named, _answers(fits))
    return fits[0]


def _answers(layouts: Sequence[Layout[Any, Any]]) -> list[Answer]:
    return list(dict.fromkeys(layout.answer for layout in layouts if layout.answer))
