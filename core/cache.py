"""One cache for all costly results, with a bound on its memory."""

import functools
import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from ludosheet.core import work

LIMIT_BYTES, WIDER_LIMIT_BYTES = 64 * 2**20, 256 * 2**20
_SMALL = frozenset({float, bool, type(None)})

P = ParamSpec("P")
R = TypeVar("R")


class _Entry(NamedTuple):
    result: Any
    size: int
    spent: work.Budget


_entries: OrderedDict[Hashable, _Entry] = OrderedDict()
_held, _limit = 0, LIMIT_BYTES
_lock = threading.Lock()


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Cache a pure function of hashable values, lists and arrays. Never change its result."""

    @functools.wraps(function)
    def wrapper(*arguments: P.args, **keywords: P.kwargs) -> R:
        key: Hashable = (function, arguments, *keywords.items())
        try:
            hash(key)
        except TypeError:
            key = _frozen(key)
        with _lock:
            entry = _entries.get(key)
            if entry is not None:
                _entries.move_to_end(key)
        if entry is None:
            with work.Budget() as spent:
                result = function(*arguments, **keywords)
            _keep(key, _Entry(result, _size(key) + _size(result), spent))
            return result
        # A hit still counts as work, so that no refusal depends on what was asked before.
        work.include(entry.spent)
        return entry.result  # type: ignore[no-any-return]

    return wrapper


def clear() -> None:
    global _held, _limit
    with _lock:
        _entries.clear()
        _held, _limit = 0, LIMIT_BYTES


def make_room() -> None:
    """For one large result and those made from it, which would push each other out. What is over
    the usual limit goes first, so that it does not add to the memory of the work to come."""
    global _limit
    with _lock:
        _forget_down_to(LIMIT_BYTES)
        _limit = WIDER_LIMIT_BYTES


def _keep(key: Hashable, entry: _Entry) -> None:
    global _held
    with _lock:
        if entry.size > _limit or key in _entries:
            return
        _entries[key] = entry
        _held += entry.size
        _forget_down_to(_limit)


def _forget_down_to(size: int) -> None:
    global _held
    while _held > size:
        _held -= _entries.popitem(last=False)[1].size


def _frozen(value: Any) -> Hashable:
    if isinstance(value, list | tuple):
        items = tuple(value)
        try:
            hash(items)
        except TypeError:
            return tuple(map(_frozen, items))
        return items
    if hasattr(value, "tobytes"):
        return value.shape, value.dtype.str, value.tobytes()
    return value  # type: ignore[no-any-return]


def _size(value: Any) -> int:
    """Bytes held, roughly. Long sequences are judged by a sample."""
    if type(value) in _SMALL or callable(value):
        return 32
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, (list, tuple)):
        sample = value[:: len(value) // 16 + 1]
        return 56 + len(value) * (8 + sum(map(_size, sample)) // max(len(sample), 1))
    if hasattr(value, "nbytes"):
        return 112 + int(value.nbytes)
    if hasattr(value, "__dataclass_fields__"):
        return 56 + sum(_size(getattr(value, field)) for field in value.__dataclass_fields__)
    return sys.getsizeof(value)
