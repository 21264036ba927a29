"""What is needed, for someone who would rather not write a test: "2-4 lands, 1 ramp"."""

import re
from collections.abc import Iterable

from ludosheet.core.decks.cards import Groups
from ludosheet.core.errors import BadValue

_IS_A_TEST = re.compile(r"[<>=≥≤≠]|\b(?:each|and|or|not)\(", re.IGNORECASE)
_AMOUNT = (
    r"(?:(?P<word>at least|at most|up to|exactly) +)?(?P<first>\d{1,4})"
    r"(?: *(?:-|–|to|\.\.) *(?P<last>\d{1,4})|\+| or more|x)?|(?P<none>no)"
)
_WISH = re.compile(rf"(?:{_AMOUNT}) +(?P<name>.+)", re.IGNORECASE)
# A name may have a comma or an "and" in it, so only an amount starts the next group.
_BETWEEN = re.compile(
    r"(?:[,;\n] *(?:and +)?| and +)(?=\d|no |at least |at most |up to |exactly )", re.IGNORECASE
)

Range = tuple[int, int | None]


def as_test(text: str, groups: Groups, option: str) -> str:
    """A test stays as it is."""
    if _IS_A_TEST.search(text):
        return text.strip()
    wishes = (_wish(part.strip(" ,;."), groups, option) for part in _BETWEEN.split(text))
    return test_of(wishes, groups, option)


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


def _wish(text: str, groups: Groups, option: str) -> tuple[str, Range]:
    wish = _WISH.fullmatch(text)
    if not wish or groups.find_label(text):
        return text, (1, None)
    first, word = int(wish["first"] or 0), (wish["word"] or "").lower()
    if wish["last"]:
        return wish["name"], (first, int(wish["last"]))
    if word in ("at most", "up to"):
        return wish["name"], (0, first)
    return wish["name"], (first, first if word == "exactly" or not first else None)


def _slot(label: str, groups: Groups, option: str) -> int:
    """A list's heading says "Lands" where a player says "1 land", or the other way round."""
    spellings = (label, f"{label}s", label.removesuffix("s"))
    found = next(filter(None, map(groups.find_label, spellings)), [])
    if len(found) != 1:
        more = " For a choice, write or(a>=1, b>=1)." * (" or " in label)
        raise BadValue(f"{option}: {groups.advice(label, found)}{more}")
    return found[0]
