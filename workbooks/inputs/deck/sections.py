"""From a list's cards and headings to its deck: headings become tags, and sideboards stay out."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludosheet.core.decks.cards import MAX_CARDS, Card
from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.questions.account import counted

MAX_LINES = 3000
FILLER = "Other cards"

_SIDEBOARD = r"(side ?(board(ed)?|deck)?|sb|reserv[ae]|banquillo)( cards)?( \d+)?"
_COMMANDER = r"commanders?|cmdr|leader|comandante"
_OUTSIDE = {
    "the sideboard": _SIDEBOARD,
    "the commander, which is not drawn": _COMMANDER,
    "the extra deck": r"extra( deck)?|fusions?|synchros?|xyz|links?",
    "not in the deck": r"maybe ?(board)?|considering|companion|tokens?|stickers|attractions",
}
# As a card's tag, this is a card that makes tokens.
_ONLY_AS_HEADING = re.compile(r"tokens?")
_MAIN = re.compile(r"(main ?)?(deck|board)( ?list)?|main|library")
_TOTAL = re.compile(r"(grand |deck )?(total|sum)( cards)?|cards( total)?|(deck )?size")
_TYPES = re.compile(
    r"((other )?spell|land|creature|instant|sorcery|sorcerie|artifact|enchantment|planeswalker"
    r"|battle|monster|trap|pokemon|trainer|energy|instants and sorc\.?)s?( cards)?"
)
_DECORATION = " \t#/*=-_:![]"
_STATED = re.compile(r"(.*?)\s*(?:[(\[](\d+)(?: cards?)?[)\]]|[-:–] *(\d+)(?: cards?)?)", re.I)
# A sideboard that only an empty line sets apart is known by the sizes on both sides of that line.
_USUAL_SIZES, _MAX_SIDEBOARD = (40, 60, 80, 98, 99), 17
_MAX_TITLES = 2


class DeckLine(NamedTuple):
    """A card, or with no `copies` a heading, which may state its number of cards. A heading
    `is_marked` by that number or by signs such as // or a colon."""

    row: Row
    name: str
    copies: int | None
    tags: tuple[str, ...] = ()
    wanted: tuple[int, int | None] | None = None
    stated: int | None = None
    is_marked: bool = False


_Section = tuple[DeckLine | None, list[DeckLine]]


def heading(row: Row, text: str) -> DeckLine:
    stated = _STATED.fullmatch(text.strip(" #/*=:"))
    name = (stated[1] if stated else text).strip(_DECORATION)
    count = int(stated[2] or stated[3]) if stated else None
    return DeckLine(row, name, None, stated=count, is_marked=name != text)


def is_known_heading(name: str) -> bool:
    words = folded(name)
    return bool(_outside(name) or any(each.fullmatch(words) for each in (_MAIN, _TOTAL, _TYPES)))


def deck_of(lines: list[DeckLine], ledger: Ledger, size: int | None, may_fill: bool) -> list[Card]:
    """With `may_fill`, the lines are some groups of the deck, and `size` says how large it is."""
    file = ledger.table.name
    if len(lines) >= MAX_LINES:
        raise BadValue(f"{file} has over {MAX_LINES:,} lines. Give one deck.")
    lines, totals = _without_totals(lines, ledger)
    cards = _without_bare_sideboard(list(_in_the_deck(lines, ledger)), lines, ledger, size)
    found = _size(cards)
    _check_totals(totals, lines, found, file)
    if may_fill:
        cards += _filler(cards, lines, ledger, size)
    if size and size != _size(cards):
        raise _wrong_size("--size: it is", size, found)
    if not found:
        raise OutOfRange(
            f"{file} has 0 cards in its deck. Start each card's line with its copies, as in "
            "4 Lightning Bolt."
        )
    if found > MAX_CARDS:
        most = max(cards, key=lambda line: line.copies or 0)
        raise OutOfRange(
            f"{file} has {found:,} cards in its deck, {most.copies:,} of them on line "
            f"{most.row.line}. Give {MAX_CARDS:,} at most. Start a title with //."
        )
    return _merged(cards)


def _without_totals(lines: list[DeckLine], ledger: Ledger) -> tuple[list[DeckLine], list[DeckLine]]:
    """Also each line that states the deck's size, which a heading such as "Deck (60)" does."""
    totals = [line for line in lines if _TOTAL.fullmatch(folded(line.name))]
    for line in totals:
        ledger.leave_out_row(line.row, "the total")
    lines = _with_counted_headings([line for line in lines if line not in totals])
    totals += [line for line in lines if line.stated and _MAIN.fullmatch(folded(line.name))]
    return lines, totals


def _check_totals(totals: list[DeckLine], lines: list[DeckLine], found: int, file: str) -> None:
    """A total may count the commanders too, or the whole list."""
    for line in totals:
        stated = line.copies or line.stated
        if stated and stated not in (found, _size(lines), found + _size_of_commanders(lines)):
            raise _wrong_size(f"{file}, line {line.row.line}: it says", stated, found)


def _filler(
    groups: list[DeckLine], lines: list[DeckLine], ledger: Ledger, size: int | None
) -> list[DeckLine]:
    """A line for the cards that are in no group, if there are any."""
    if not size and all(line.wanted for line in groups):
        raise BadValue(
            f"--size: {ledger.table.name} has only the groups that you need. Give the size of the "
            "whole deck."
        )
    if not size or (others := size - _size(groups)) <= 0:
        return []
    ledger.assume(f"The other {counted(others, 'card')} of the deck are in no group.")
    return [DeckLine(lines[-1].row, FILLER, others)]


def _merged(cards: Sequence[DeckLine]) -> list[Card]:
    copies: Counter[tuple[str, tuple[str, ...]]] = Counter()
    for line in cards:
        copies[line.name, tuple(dict.fromkeys(line.tags))] += line.copies or 0
    return [Card(name, count, tags) for (name, tags), count in copies.items()]


def _sections(lines: Sequence[DeckLine]) -> Iterator[_Section]:
    starts = [at for at, line in enumerate(lines) if line.copies is None]
    for start, end in itertools.pairwise([-1, *starts, len(lines)]):
        yield (lines[start] if start >= 0 else None), list(lines[start + 1 : end])


def _with_counted_headings(lines: list[DeckLine]) -> list[DeckLine]:
    """ "24 Lands" is a heading if every such line is the sum of the cards under it, and
    "15 Sideboard" always is."""
    lines = [_as_heading(x) if re.fullmatch(_SIDEBOARD, folded(x.name)) else x for x in lines]
    read = [
        _as_heading(line)
        if line.copies and is_known_heading(line.name) and not line.wanted
        else line
        for line in lines
    ]
    changed = [(title, cards) for title, cards in _sections(read) if title and title not in lines]
    return read if len(changed) > 1 and all(t.stated == _size(c) for t, c in changed) else lines


def _as_heading(line: DeckLine) -> DeckLine:
    return line._replace(copies=None, stated=line.copies, is_marked=True)


def _in_the_deck(lines: Sequence[DeckLine], ledger: Ledger) -> Iterator[DeckLine]:
    outside, seen = None, set()
    for title, cards in _clear_sections(lines, ledger.table.name):
        words, tags = folded(title.name) if title else "", []
        if title:
            # A sideboard may repeat the deck's headings.
            outside = _outside(words) or (outside if words in seen else None)
            seen.add(words)
            tags = [] if outside else _tags_of_heading(title, cards, ledger)
        gap = _first_gap(cards) if re.fullmatch(f"{_COMMANDER}|companion", words) else len(cards)
        yield from _tagged(cards[:gap], tags, outside, ledger)
        if cards[gap:]:
            outside = None
            yield from _tagged(cards[gap:], tags, outside, ledger)


def _clear_sections(lines: Sequence[DeckLine], file: str) -> Iterator[_Section]:
    """The sections, up to a heading that could be a card with no copies."""
    cardless, above = 0, None
    for title, cards in _sections(lines):
        if title:
            is_plain = not (title.is_marked or is_known_heading(title.name))
            cardless = cardless + 1 if is_plain and not cards else 0
            if is_plain and (above == title.row.line - 1 or cardless > _MAX_TITLES):
                raise BadValue(
                    f"{file}, line {title.row.line}: {quoted(title.name)} could be a card or a "
                    "heading. Give a card its copies, or end a heading with a colon."
                )
        above = cards[-1].row.line if cards else None
        yield title, cards


def _tags_of_heading(title: DeckLine, cards: Sequence[DeckLine], ledger: Ledger) -> list[str]:
    words = folded(title.name)
    if _MAIN.fullmatch(words):
        return []
    _check_stated(title, cards, ledger)
    if not cards:
        ledger.leave_out_row(title.row, "a title or a note")
    return [title.name] if words else []


def _first_gap(cards: Sequence[DeckLine]) -> int:
    """How many lines come before an empty one."""
    pairs = enumerate(itertools.pairwise(card.row.line for card in cards), start=1)
    return next((at for at, (before, line) in pairs if line > before + 1), len(cards))


def _tagged(
    cards: Sequence[DeckLine], tags: Sequence[str], outside: str | None, ledger: Ledger
) -> Iterator[DeckLine]:
    """Less those that their heading or a tag of their own puts outside the deck."""
    for line in cards:
        places = (_outside(tag) for tag in line.tags if not _ONLY_AS_HEADING.fullmatch(folded(tag)))
        if why := outside or next(filter(None, places), None):
            ledger.leave_out_row(line.row, why)
        else:
            own = [tag for tag in line.tags if not _MAIN.fullmatch(folded(tag))]
            yield line._replace(tags=(*tags, *own))


def _check_stated(title: DeckLine, cards: Sequence[DeckLine], ledger: Ledger) -> None:
    """Pokémon's own client counts the lines, and not the cards."""
    if title.stated not in (None, _size(cards), len(cards)) and (
        cards or is_known_heading(title.name)
    ):
        where = f"{ledger.table.name}, line {title.row.line}: {quoted(title.name)} should have"
        raise _wrong_size(where, title.stated or 0, _size(cards))


def _without_bare_sideboard(
    cards: list[DeckLine], lines: Sequence[DeckLine], ledger: Ledger, size: int | None
) -> list[DeckLine]:
    total = _size(cards)
    if at := _start_of_sideboard(cards, _gaps(cards, lines), size):
        for line in cards[at:]:
            ledger.leave_out_row(line.row, "after an empty line")
        ledger.assume(
            f"From line {cards[at].row.line} on, the list is taken as the sideboard or the "
            "commander.",
            Answer("those cards are in the deck", "--size", str(total)),
        )
        return cards[:at]
    if total == 100 and not size and not _size_of_commanders(lines):
        ledger.assume("All 100 cards are shuffled. To leave out a commander, add #commander to it.")
    return cards


def _gaps(cards: Sequence[DeckLine], lines: Sequence[DeckLine]) -> list[int]:
    """Where only empty lines part a card from the one before, unless the list is double spaced."""
    follows = {line.row.line: before.row.line for before, line in itertools.pairwise(lines)}
    gaps = [
        at
        for at, (before, line) in enumerate(itertools.pairwise(cards), start=1)
        if follows[line.row.line] == before.row.line < line.row.line - 1
    ]
    return gaps if 2 * len(gaps) < len(cards) - 1 else []


def _start_of_sideboard(cards: Sequence[DeckLine], gaps: list[int], size: int | None) -> int | None:
    total = _size(cards)
    for at in gaps:
        main = _size(cards[:at])
        is_usual = main in _USUAL_SIZES or (at == gaps[0] and main > 60 and total != 100)
        is_likely = is_usual and total not in _USUAL_SIZES and total - main <= _MAX_SIDEBOARD
        if main == size if size else is_likely:
            return at
    return None


def _outside(name: str) -> str | None:
    words = folded(name)
    return next((why for why, names in _OUTSIDE.items() if re.fullmatch(names, words)), None)


def _size(lines: Sequence[DeckLine]) -> int:
    return sum(line.copies or 0 for line in lines)


def _size_of_commanders(lines: Sequence[DeckLine]) -> int:
    labels = [label for line in lines for label in (line.tags if line.copies else [line.name])]
    return sum(folded(label).startswith(("commander", "cmdr")) for label in labels)


def _wrong_size(where: str, stated: int, found: int) -> BadValue:
    cure = (
        f"Add the missing ones, as in “{stated - found} {FILLER}”"
        if found < stated
        else ("Take the extra ones out, or put them under the heading Sideboard")
    )
    return BadValue(
        f"{where} {counted(stated, 'card')}, and the list has {found:,}. {cure}, or correct the "
        "number."
    )
