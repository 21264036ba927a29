"""What is needed, for someone who would rather not write a test: "2-4 lands, 1 ramp"."""

import re
from collections.abc import Iterable, Iterator

from ludosheet.core.decks.cards import Groups
from ludosheet.core.errors import BadValue

_IS_A_TEST = re.compile(r"[<>=≥≤≠]|\b(?:each|and|or|not)\(", re.IGNORECASE)
_AMOUNT = (
    r"(?:(?P<word>at least|at most|up to|exactly) +)?(?P<first>\d{1,4})"
    r"(?: *(?:-|–|to|\.\.) *(?P<last>\d{1,4})|\+| or more|(?P<fewer> or fewer| or less)|x)?"
    r"|(?P<one>an?|one)|no"
)
_WISH = re.compile(rf"(?:{_AMOUNT}) +(?P<name>.+)", re.IGNORECASE)
_BETWEEN = re.compile(r"([,;\n] *(?:and +)?| and +)", re.IGNORECASE)
_MOST_PIECES = 5  # of one name
_NO_TYPES = (
    " A list does not say which cards are lands or the like. To ask about a kind of card, put "
    "those under a heading such as “Lands:”, or add #land to their lines."
)

Range = tuple[int, int | None]


def as_test(text: str, groups: Groups, option: str) -> str:
    """A test stays as it is."""
    if _IS_A_TEST.search(text):
        return text.strip()
    return test_of(_wishes(text.strip(" ,;.\n"), groups), groups, option)


def _wishes(text: str, groups: Groups) -> Iterator[tuple[str, Range]]:
    """A name may have a comma or an "and" in it, so the longest one that the deck has is taken."""
    pieces = _BETWEEN.split(text)
    while pieces:
        joined = {n: _wish("".join(pieces[:n]), groups) for n in range(2 * _MOST_PIECES - 1, 0, -2)}
        length = next((n for n, (label, _) in joined.items() if _found(label, groups)), 1)
        yield joined[length]
        del pieces[: length + 1]


def test_of(ranges: Iterable[tuple[str, Range]], groups: Groups, option: str) -> str:
    tests = []
    for label, (least, most) in ranges:
        name = groups.written(_slot(label, groups, option))
        if most is not None and most < least:
            raise BadValue(
                f"{option}: {least} to {most} of {label} is no range. Put the least first."
            )
        between = f"={most}" if most == least else f"={{{least}..{most}}}" if least else f"<={most}"
        tests.append(name + (f">={least}" if most is None else between))
    return tests[0] if len(tests) == 1 else f"and({','.join(tests)})"


def _wish(text: str, groups: Groups) -> tuple[str, Range]:
    wish = _WISH.fullmatch(text := text.strip())
    if not wish or groups.find_label(text):
        return text, (1, None)
    first, word = int(wish["first"] or bool(wish["one"])), (wish["word"] or "").lower()
    if wish["last"]:
        return wish["name"], (first, int(wish["last"]))
    if word in ("at most", "up to") or wish["fewer"]:
        return wish["name"], (0, first)
    return wish["name"], (first, first if word == "exactly" or not first else None)


def _found(label: str, groups: Groups) -> list[int]:
    """A list's heading says "Lands" where a player says "1 land", or the other way round."""
    spellings = (label, f"{label}s", label.removesuffix("s"))
    return next(filter(None, map(groups.find_label, spellings)), [])


def _slot(label: str, groups: Groups, option: str) -> int:
    if len(found := _found(label, groups)) == 1:
        return found[0]
    if re.search(r"\b(?:or|than)\b|\d-\d", label):
        more = ' Write amounts like "2-4 lands, at most 1 brick", and a choice like or(a>=1, b>=1).'
    else:
        more = _NO_TYPES * (label.isalpha() and not found and not any(c.tags for c in groups.deck))
    raise BadValue(f"{option}: {groups.advice(label, found)}{more}")
