"""What was read from a user's file, what was assumed, and what was left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

_MAX_LISTED = 8


class Answer(NamedTuple):
    """One way to settle a doubt: Answer("they are counts", "--layout", "tally").

    The `label` is a clause that can follow "if", or stand on a button. With no `value`, the user
    has to supply one, or the option is a flag.
    """

    label: str
    option: str
    value: str | None = None

    @property
    def typed(self) -> str:
        value = self.value or ""
        return f'{self.option} "{value}"' if " " in value else f"{self.option} {value}".strip()


class Assumption(str):
    """A sentence that says what was assumed. Its `answers` give the other readings."""

    answers: Sequence[Answer]

    def __new__(cls, sentence: str, answers: Sequence[Answer] = ()) -> "Assumption":
        assumption = super().__new__(cls, sentence)
        assumption.answers = answers
        return assumption


class LeftOut(NamedTuple):
    """As in "the column “Sum”", "each row's total". A sheet that is not opened has no `cells`."""

    what: str
    why: str
    cells: int | None

    def __str__(self) -> str:
        size = "" if self.cells is None else f"; {counted(self.cells, 'cell')}"
        return f"{self.what} ({self.why}{size})"


@dataclass(frozen=True)
class Account:
    """`read` and each of `assumed` are sentences. `cells` counts those read, with their labels."""

    read: str
    cells: int
    left_out: Sequence[LeftOut] = ()
    assumed: Sequence[str] = ()

    def lines(self) -> list[str]:
        listed = [str(each) for each in self.left_out[:_MAX_LISTED]]
        if rest := self.left_out[_MAX_LISTED:]:
            listed.append(f"and {counted(sum(each.cells or 0 for each in rest), 'more cell')}")
        left_out = [f"Left out: {', '.join(listed)}."] if listed else []
        return [*map(str, self.assumed), self.read, *left_out]

    def alternatives(self) -> list[Assumption]:
        """What was assumed and can be changed with an option."""
        return [each for each in self.assumed if isinstance(each, Assumption) and each.answers]

    def findings(self) -> dict[str, Any]:
        return {
            "read": " ".join(self.lines()),
            "account": {
                "assumed": list(map(str, self.assumed)),
                "cells_read": self.cells,
                "cells_left_out": sum(each.cells or 0 for each in self.left_out),
                "left_out": [each._asdict() for each in self.left_out],
            },
        }


class FromFile(NamedTuple):
    """A question, with the account of the file that it came from."""

    question: Any
    account: Account


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def together(accounts: Sequence[Account]) -> Account:
    """For a question that comes from several files or sheets."""
    left_out: dict[tuple[str, str], int | None] = {}
    for what, why, cells in (each for account in accounts for each in account.left_out):
        left_out[what, why] = cells and cells + (left_out.get((what, why)) or 0)
    return Account(
        " ".join(account.read for account in accounts if account.read),
        sum(account.cells for account in accounts),
        [LeftOut(*reason, cells) for reason, cells in left_out.items()],
        list(dict.fromkeys(each for account in accounts for each in account.assumed)),
    )
