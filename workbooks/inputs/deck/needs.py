"""What is needed, for someone who would rather not write a test: "2-4 lands, 1 ramp"."""

import re
from collections.abc import Callable, Iterable, Iterator

from ludosheet.core.decks.cards import Groups, compact
from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.table import quoted

Range = tuple[int, int | None]

# A sign that follows a name makes a test. One that starts an amount, as in ">=2 lands", does not.
_IS_A_TEST = re.compile(r"[^,;\s<>=] *[<>=≥≤≠]|\b(?:each|and|or|not)\(", re.IGNORECASE)
_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
_NUMBER = rf"(\d{{1,4}}|(?a:{'|'.join(_NUMBERS)}))"
# Each way to give an amount, with N for a number, and its least and most.
_AMOUNTS: dict[str, Callable[..., Range]] = {
    r"N *(?:-|–|to|\.\.) *N": lambda least, most: (least, most),
    r"(?:at least|>=|≥) *N|N(?:\+| or more)": lambda n: (n, None),
    r"(?:at most|up to|no more than|<=|≤) *N|N or (?:fewer|less)": lambda n: (0, n),
    r"(?:more than|>) *N": lambda n: (n + 1, None),
    r"(?:fewer than|less than|<) *N": lambda n: (0, n - 1),
    r"(?:exactly|=) *N": lambda n: (n, n),
    r"Nx?": lambda n: (n, None) if n else (0, 0),
    r"an?": lambda: (1, None),
}
_BETWEEN = re.compile(r"([,;\n] *(?:and +)?| (?:and|&|\+) +)", re.IGNORECASE)
_MOST_PIECES = 5  # of one name
_AFTER_SHORT_NAME = re.compile(r"(?:,| //| &| -) .*| \(.*")
_HOW = 'Write amounts like "2-4 lands, at most 1 brick", and a choice like or(a>=1, b>=1).'
_NO_TYPES = (
    "A list does not say which cards are lands or the like. To ask about a kind of card, put "
    "those under a heading such as “Lands:”, or add #land to their lines."
)
_NO_NAMES = "The list has numbers and no names. Give a card's number, or export the deck as text."


def as_test(text: str, groups: Groups, option: str) -> str:
    """A test stays as it is."""
    if _IS_A_TEST.search(text):
        return text.strip()
    return test_of(_wishes(text.strip(" ,;.\n"), groups), groups, option)


def test_of(ranges: Iterable[tuple[str, Range]], groups: Groups, option: str) -> str:
    tests, wanted = [], set()
    for label, (least, most) in ranges:
        name = groups.written(_slot(label, groups, option))
        if most is not None and most < least:
            raise BadValue(
                f"{option}: {least} to {most} of {label} is no range. Put the least first."
            )
        if least and name in wanted:  # one card would count for both
            raise BadValue(f"{option}: {label} is asked for twice. Give it once, with its total.")
        if least:
            wanted.add(name)
        between = f"={most}" if most == least else f"={{{least}..{most}}}" if least else f"<={most}"
        tests.append(name + (f">={least}" if most is None else between))
    return tests[0] if len(tests) == 1 else f"and({','.join(tests)})"


def _wishes(text: str, groups: Groups) -> Iterator[tuple[str, Range]]:
    """A name may have a comma or an "and" in it, so the longest one that the deck has is taken."""
    pieces = _BETWEEN.split(text)
    while pieces:
        joined = {n: _wish("".join(pieces[:n]), groups) for n in range(2 * _MOST_PIECES - 1, 0, -2)}
        length = next((n for n, (label, _) in joined.items() if _found(label, groups)), 1)
        yield joined[length]
        del pieces[: length + 1]


def _wish(text: str, groups: Groups) -> tuple[str, Range]:
    text = text.strip()
    for amount, bounds in () if groups.find_label(text) else _AMOUNTS.items():
        pattern = f"(?:{amount.replace('N', _NUMBER)}) +(?:cop(?:y|ies) of )?(.+)"
        if wish := re.fullmatch(pattern, text, re.IGNORECASE):
            *numbers, name = filter(None, wish.groups())
            return name, bounds(*map(_number, numbers))
    return text, (1, None)


def _number(text: str) -> int:
    return int(text) if text.isdigit() else _NUMBERS.index(text.lower())


def _found(label: str, groups: Groups) -> list[int]:
    """A heading says "Lands" where a player says "1 land", and a list has "Zoë, the Wise" where a
    player says "Zoë"."""
    plurals = (f"{label}s", re.sub("y$", "ies", label))
    spellings = (label, *plurals, label.removesuffix("s"), re.sub("ies$", "y", label))
    if found := next(filter(None, map(groups.find_label, spellings)), None):
        return found
    short_names = (_AFTER_SHORT_NAME.sub("", group.label) for group in groups.all)
    return [slot for slot, short in enumerate(short_names) if compact(short) == compact(label)]


def _slot(label: str, groups: Groups, option: str) -> int:
    if len(found := _found(label, groups)) == 1:
        return found[0]
    if found:
        raise BadValue(f"{option}: {groups.advice(label, found)}")
    nearest = groups.all[groups.nearest(label)].label
    advice = f"The nearest that it has is “{nearest}”."
    if all(card.name.isdigit() for card in groups.deck):
        advice = _NO_NAMES
    elif re.search(r"\bor\b|\d", label):
        advice += f" {_HOW}"
    elif label.lower() not in nearest.lower() and not any(card.tags for card in groups.deck):
        advice += f" {_NO_TYPES}" * label.isalpha()
    raise BadValue(f"{option}: the deck has no card or tag {quoted(label)}. {advice}")
