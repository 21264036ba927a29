"""What commands print."""

import json
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ludosheet.core.errors import LudoError


def as_text(value: Any) -> str:
    """As a cell shows it: 15 digits, and a table in aligned columns."""
    if isinstance(value, list):
        return aligned([[as_text(cell) for cell in row] for row in value])
    if isinstance(value, LudoError):
        return value.code
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str("" if value is None else value)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_json(value: Any) -> str:
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: Any) -> Any:
    if isinstance(value, LudoError):
        return {"error": value.code, "why": str(value)}
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_plain(part) for part in value]
    whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return int(value) if whole else value


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, show what is being done, and for how long, once it takes over a second."""
    done, start = threading.Event(), time.monotonic()

    def show() -> None:
        line = ""
        while not done.wait(1):
            line = f"{doing}… {time.monotonic() - start:.0f} s"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)

    if not sys.stderr.isatty():
        yield
        return
    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
