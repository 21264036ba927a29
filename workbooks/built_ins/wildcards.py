"""Text with * and ?, where ~ makes the next character stand for itself."""

import functools
import re


def start_of(wildcards: str, text: str, position: int) -> int | None:
    return _start(_pieces(wildcards, whole=False), text, position)


def matches(wildcards: str, text: str) -> bool:
    return _start(_pieces(wildcards, whole=True), text, 0) is not None


@functools.lru_cache(1000)
def _pieces(wildcards: str, whole: bool) -> list[re.Pattern[str]]:
    """What must stand between the stars. One expression for all would backtrack without end."""
    pieces = [r"\A" * whole]
    for part in re.findall(r"~?.", wildcards, re.DOTALL):
        if part == "*":
            pieces.append("")
        elif part != "~":
            pieces[-1] += "." if part == "?" else re.escape(part[-1])
    pieces[-1] += r"\Z" * whole
    return [re.compile(piece, re.IGNORECASE | re.DOTALL) for piece in pieces]


def _start(pieces: list[re.Pattern[str]], text: str, position: int) -> int | None:
    starts = []
    for piece in pieces:
        if (found := piece.search(text, position)) is None:
            return None
        starts.append(found.start())
        position = found.end()
    return starts[0]
