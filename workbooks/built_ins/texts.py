"""Joining, trimming and searching text."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ludosheet.workbooks.built_ins import wildcards
from ludosheet.workbooks.built_ins.values import MAX_TEXT_LENGTH, cells_in, error, text_of


def _joined(separator: str, skip_empty: float, *parts: Any) -> str:
    texts = [text_of(cell) for part in parts for cell in cells_in(part)]
    if sum(map(len, texts)) + len(separator) * (sum(map(bool, texts)) - 1) > MAX_TEXT_LENGTH:
        raise error("#VALUE!")
    return separator.join(filter(None, texts) if skip_empty else texts)


def _concatenate(*texts: str) -> str:
    if sum(map(len, texts)) > MAX_TEXT_LENGTH:
        raise error("#VALUE!")
    return "".join(texts)


def _character(code: float) -> str:
    """As on Windows, whose code page leaves five codes as they are."""
    if not 1 <= code < 256:
        raise error("#VALUE!")
    return bytes([int(code)]).decode("cp1252", "ignore") or chr(int(code))


def _search(wanted: str, text: str, start: float = 1) -> int:
    found = (
        wildcards.start_of(wanted, text, int(start) - 1) if 1 <= start <= len(text) + 1 else None
    )
    if found is None:
        raise error("#VALUE!")
    return found + 1


def _replace(text: str, start: float, count: float, new: str) -> str:
    if start < 1 or count < 0:
        raise error("#VALUE!")
    return text[: int(start) - 1] + new + text[int(start) - 1 + int(count) :]


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "CHAR": _character,
    "CONCAT": partial(_joined, "", True),
    "CONCATENATE": _concatenate,
    "LOWER": lambda text: text.lower(),
    "REPLACE": _replace,
    "SEARCH": _search,
    "TEXTJOIN": _joined,
    "TRIM": lambda text: re.sub(" +", " ", text).strip(" "),
    "UPPER": lambda text: text.upper(),
}
