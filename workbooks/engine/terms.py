"""The translated pieces of a formula."""

import enum
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ludosheet.workbooks.built_ins.values import SKIPPED, beyond_the_engine

# Stands in a translation for the number that tells `on_error` which cell called.
CALLER = "\0"
# A range with fixed rows, which the formulas filled down beside it share.
FIXED_ROWS = r"'(?:[^']|'')*'!\$?[A-Z]+\$[0-9]+:\$?[A-Z]+\$[0-9]+"
_TIGHT = 4


class Size(enum.IntEnum):
    ONE = 0
    UNKNOWN = 1
    MANY = 2


class Term(NamedTuple):
    """A translated piece of a formula. With `areas`, it is several ranges, separated by commas.

    `may_be_text` says that it may hold a number as text that the engine cannot read, and
    `cells_cut` how many blank cells of a whole column or row were left off.
    """

    text: str
    size: Size = Size.ONE
    is_reference: bool = False
    is_text: bool = False
    precedence: int = _TIGHT
    areas: bool = False
    may_be_text: bool = False
    cells_cut: int = 0

    def bound(self, precedence: int = _TIGHT) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


def in_python(name: str, terms: Sequence[Term]) -> Term:
    text, is_text = f"LUDO.BUILTIN({arguments_text(name, terms)})", name == "CONCATENATE"
    return Term(text, largest(terms), is_text=is_text, may_be_text=is_text)


def converted(kind: str, term: Term) -> Term:
    return Term(f"LUDO.AS({arguments_text(kind, [term])})", term.size)


def held(term: Term) -> Term:
    """For a range that only Python will read."""
    return Term(f"LUDO.HELD({term.text})") if re.fullmatch(FIXED_ROWS, term.text) else term


def arguments_text(name: str, terms: Sequence[Term]) -> str:
    return ",".join([CALLER, f'"{name}"', *(term.text or f'"{SKIPPED}"' for term in terms)])


def largest(terms: Iterable[Term]) -> Size:
    return max((term.size for term in terms), default=Size.ONE)


def one_cell_of(term: Term) -> Term:
    """A range's cell in the formula's own row or column, or an array's first."""
    if term.size is Size.ONE:
        return term
    # Straight before an address, the engine's @ would read a blank as 0.
    is_address = term.is_reference and term.size is Size.MANY
    text = f"INDEX({term.text},0,0)" if is_address else term.bound()
    return term._replace(text=f"@{text}", size=Size.ONE, precedence=0, cells_cut=0)


def single_area(term: Term) -> Term:
    if term.areas:
        raise beyond_the_engine("several ranges or sheets as one argument")
    return term
