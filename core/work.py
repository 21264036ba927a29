"""The limit on one call's work.

Solvers declare an estimate before they start. It comes from the input's size and never from a
clock, so a workbook gives the same results on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ludosheet.core.errors import OutOfRange

LIMIT_SECONDS = 5.0

# Estimates by an identity of their own, so that work shared through the cache counts once.
Ledger = dict[object, float]
_ledger: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


def spend(seconds: float, refusal: str) -> None:
    """Declare about `seconds` of work on an ordinary machine; past the limit, refuse it.

    `refusal` names what is too large and what to do instead.
    """
    if not seconds <= LIMIT_SECONDS:
        raise OutOfRange(refusal)
    record({object(): seconds})


def record(entries: Ledger) -> None:
    """Add to the ledger that is open, if one is."""
    ledger = _ledger.get()
    if ledger is not None:
        ledger.update(entries)


@contextmanager
def ledger() -> Iterator[Ledger]:
    """Collect the estimates declared inside the block."""
    entries: Ledger = {}
    token = _ledger.set(entries)
    try:
        yield entries
    finally:
        _ledger.reset(token)
        record(entries)
