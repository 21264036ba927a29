"""The kinds of argument that are a deck, and its mulligan rules."""

import re
from typing import Any

from ludosheet.core.decks.cards import MAX_CARDS, MAX_MULLIGANS, Card
from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.udfs import cells
from ludosheet.udfs.kinds import Count, RangeKind

_COPIES = Count("", most=MAX_CARDS)
_MAX_LABELS = 10_000
_TOTAL = re.compile(r"(?:grand |deck )?(?:total|sum|size)(?: cards)?:?", re.IGNORECASE)


class DeckList(RangeKind):
    """Rows of a name, its copies and any tags, perhaps under a heading."""

    def read(self, value: cells.Rows, name: str) -> tuple[Card, ...]:
        rows = [
            (at, row)
            for at, row in enumerate(self.filled(value, name))
            if not all(map(cells.is_blank, row))
        ]
        if len(rows[0][1]) < 2:
            raise BadValue(
                f"{name}: it has one column. Give each card's name, and then its copies."
            )
        if len(rows) > 1 and _is_heading(rows[0][1]):
            del rows[0]
        deck = tuple(_card(row, name, at) for at, row in rows[:_MAX_LABELS])
        size = sum(card.copies for card in deck)
        if _TOTAL.fullmatch(deck[-1].name) and 2 * deck[-1].copies == size:
            raise BadValue(f"{name}, row {rows[-1][0] + 1}: it is the total. Leave it out.")
        if size > MAX_CARDS:
            raise OutOfRange(f"{name}: it has {size:,} cards. Give {MAX_CARDS:,} at most.")
        if len(rows) + sum(len(card.tags) for card in deck) > _MAX_LABELS:
            raise OutOfRange(
                f"{name}: it has too many rows and tags. Give {_MAX_LABELS:,} at most."
            )
        return deck

    def describe(self) -> str:
        return "a range of names, copies and tags"


class Tests(RangeKind):
    """One test for each mulligan, in a row or a column."""

    def read(self, value: cells.Rows, name: str) -> tuple[str, ...]:
        given = [cell for row in self.filled(value, name) for cell in row]
        tests = tuple(cell for cell in given if not cells.is_blank(cell))
        for test in tests:
            if not isinstance(test, str):
                raise BadValue(f'{name}: {cells.shown(test)} is no test. Write it like "land>=2".')
        if len(tests) > MAX_MULLIGANS:
            raise OutOfRange(f"{name}: it has {len(tests):,} tests. Give {MAX_MULLIGANS} at most.")
        return tests

    def describe(self) -> str:
        return "a test, or a range of tests"


def _is_heading(row: Any) -> bool:
    return isinstance(row[1], str) and bool(row[1].strip()) and not re.search(r"\d", row[1])


def _card(row: Any, name: str, at: int) -> Card:
    title, copies, *tags = row
    for column, cell in enumerate(row):
        if isinstance(cell, LudoError) or (column < 2 and cells.is_blank(cell)):
            raise BadValue(
                f"{cells.place(name, at, column)}: the cell is blank. Give each card's name, and "
                "then its copies."
            )
    if isinstance(copies, str) and not isinstance(title, str):
        cells.number_of(copies, f"{cells.place(name, at, 1)} (the copies come after the name)")
    parts = (part for cell in tags if cell is not None for part in re.split("[,;]", _text(cell)))
    return Card(
        _text(title),
        _COPIES.read(copies, cells.place(name, at, 1)),
        tuple(tag for part in parts if (tag := part.strip().lstrip("#"))),
    )


def _text(cell: Any) -> str:
    return cell.strip() if isinstance(cell, str) else cells.shown(cell)
