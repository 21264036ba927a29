"""What commands print."""

import json
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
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
    with ExitStack() as shown:
        timer = threading.Timer(1, lambda: shown.enter_context(_bar(doing)))
        if sys.stderr.isatty():
            timer.start()
        try:
            yield
        finally:
            timer.cancel()
            if timer.is_alive():
                timer.join()


def _bar(doing: str) -> AbstractContextManager[object]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}…", markup=False), BarColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task(doing, total=None)
    return bar
