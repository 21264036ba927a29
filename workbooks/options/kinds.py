"""What an option can hold. `read` turns what was typed into the value that a report gets."""

import csv
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown


@dataclass(frozen=True)
class Text:
    def read(self, text: str) -> Any:
        return text


class Number(Text):
    """Such as 1/6 or 0.6%. It stays text, for the report to read with `number_in_option`."""


class Whole(Text):
    def read(self, text: str) -> int:
        is_grouped = re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+", text.strip())
        try:
            return int(text.replace(",", "") if is_grouped else text)
        except ValueError:
            raise BadValue(f"{shown(text)} is not a whole number. Give one in digits.") from None


class Decimal(Text):
    def read(self, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            raise BadValue(f"{shown(text)} is not a number. Give one such as 7 or 7.5.") from None


class Switch(Text):
    """Off, unless it is given."""

    def read(self, text: str) -> bool:
        return True


class Names(Text):
    """With commas between them. A name that has a comma goes in double quotes."""

    def read(self, text: str) -> list[str]:
        names = next(csv.reader([" ".join(text.split())[:10_000]], skipinitialspace=True), [])
        return [name.strip() for name in names if name.strip()]


class Lines(Text):
    """Several texts: an argument each on the command line, and a line each on the page."""

    def read(self, text: str) -> list[str]:
        return [line for line in text.splitlines() if line.strip()]


class File(Text):
    """A path. The page also takes a typed or pasted table, which it saves as a file."""

    def read(self, text: str) -> Path:
        return Path(text)


@dataclass(frozen=True)
class Choice(Text):
    """`labels` has each value with its words on the page.

    With `as_flags`, each value is a flag of its own. With `reader`, the values are only
    suggestions, and that function reads whatever is given.
    """

    labels: Mapping[str, str]
    as_flags: bool = False
    reader: Callable[[str], Any] | None = None

    def read(self, text: str) -> Any:
        if self.reader:
            return self.reader(text)
        if text not in self.labels:
            raise BadValue(f"{shown(text)} is not a choice. Give one of: {', '.join(self.labels)}.")
        return text
