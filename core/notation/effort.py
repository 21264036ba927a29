"""The running estimate of one roll's work, which is made of many steps of unforeseen sizes."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange

MOST_TOTALS = 2_000_000
SECONDS_A_TOTAL = 1e-7
REFUSAL = (
    "the roll is too much work to calculate exactly. Use fewer dice, smaller dice or fewer "
    "modifiers."
)

_spent: ContextVar[float] = ContextVar("spent", default=0.0)


@contextmanager
def metered() -> Iterator[None]:
    """Hold the steps inside, together, to the limit on one call's work."""
    token = _spent.set(0.0)
    try:
        yield
    finally:
        seconds = _spent.get()
        _spent.reset(token)
        work.spend(seconds, REFUSAL)


def spent() -> float:
    return _spent.get()


def charge(seconds: float) -> None:
    """Declare the next step."""
    foresee(seconds)
    _spent.set(_spent.get() + seconds)


def foresee(seconds: float) -> None:
    """Refuse now what the steps to come would be refused for."""
    if _spent.get() + seconds > work.LIMIT_SECONDS:
        raise OutOfRange(REFUSAL)


def make_room(totals: int) -> None:
    """Declare a new array. It is priced above its time, so that the limit bounds memory too."""
    if totals > MOST_TOTALS:
        raise OutOfRange(
            f"the roll spans over {MOST_TOTALS:,} totals. Use fewer dice or smaller numbers."
        )
    charge(1e-5 + SECONDS_A_TOTAL * totals)
