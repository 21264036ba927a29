"""A deck's rows, and the names and tags that stand for them."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from ludosheet.core.errors import BadValue

MAX_CARDS = 1000
MAX_MULLIGANS = 10

_GAP = re.compile(r"[\W_]+")
_INNER_GAP = re.compile(r"(?<=[^\W_])[\W_]+(?=[^\W_])")
_LOOKALIKES = str.maketrans("’‘–−×", "''--*", " \t\n\xa0")


class Card(NamedTuple):
    """One row of a deck."""

    name: str
    copies: int
    tags: tuple[str, ...] = ()


class NamedCards(NamedTuple):
    """The rows that one name or tag stands for."""

    label: str
    rows: list[int]


class Groups:
    """A test's name has the slot of its place in `all`."""

    def __init__(self, deck: Sequence[Card]) -> None:
        self.deck = deck
        # Signs at the ends tell cards apart, as in +1 and -1, or Strike and Strike+.
        groups: dict[str, NamedCards] = {}
        for row, card in enumerate(deck):
            for label in (card.name, *card.tags):
                key = _INNER_GAP.sub("_", _lower(label))
                groups.setdefault(key, NamedCards(label, [])).rows.append(row)
        self.all = list(groups.values())
        self.spellings = [_GAP.sub("_", key) for key in groups]

    def size(self, slot: int) -> int:
        return sum(self.deck[row].copies for row in set(self.all[slot].rows))

    def find_word(self, word: str) -> list[int]:
        """Underscores and accents may be left out, where that leaves no doubt."""
        if word in self.spellings:
            return [slot for slot, each in enumerate(self.spellings) if each == word]
        plain = _plain(word)
        return [slot for slot, each in enumerate(self.spellings) if plain and _plain(each) == plain]

    def find_label(self, label: str) -> list[int]:
        wanted = compact(label)
        exact = [slot for slot, group in enumerate(self.all) if compact(group.label) == wanted]
        return exact or self.find_word(_GAP.sub("_", _lower(label)))

    def written(self, slot: int) -> str:
        """How a test names the group."""
        word = self.spellings[slot]
        is_clear = not word.isdigit() and self.spellings.count(word) == 1
        return word if is_clear else f"[{self.all[slot].label}]"

    def advice(self, name: str, found: Sequence[int]) -> str:
        """For a name that stands for no group, or for several."""
        if found:
            labels = " or ".join(f"[{self.all[slot].label}]" for slot in found[:4])
            return f'"{name[:40]}" could be several cards. Write {labels}.'
        return (
            f'the deck has no card or tag "{name[:40]}". The nearest that it has is '
            f"{self.written(self.nearest(name))}."
        )

    def nearest(self, name: str) -> int:
        """One that has the name in it, if any does."""
        plain = [_plain(each) for each in self.spellings]
        wanted = _plain(name)[:60]
        holding = [each for each in plain if len(wanted) > 2 and wanted in each]
        (near,) = difflib.get_close_matches(wanted, holding or plain, n=1, cutoff=0)
        return plain.index(near)

    def rows_named(self, label: str, argument: str) -> list[int]:
        """The rows of one card. Rows of that name come before rows with that tag."""
        if len(found := self.find_label(label.strip("[]") or label)) != 1:
            raise BadValue(f"{argument}: {self.advice(label, found)}")
        group = self.all[found[0]]
        rows = sorted(set(group.rows))
        word = self.spellings[found[0]]
        return [row for row in rows if _GAP.sub("_", _lower(self.deck[row].name)) == word] or rows


def compact(label: str) -> str:
    """As the notation's cursor holds it."""
    return _lower(label).translate(_LOOKALIKES)


def _lower(label: str) -> str:
    return unicodedata.normalize("NFC", label.strip().lower())


def _plain(word: str) -> str:
    return _GAP.sub("", unicodedata.normalize("NFKD", word.casefold()))
