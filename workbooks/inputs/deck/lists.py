"""A list with a card on each line, such as "4 Lightning Bolt (M10) 146 #removal"."""

import html
import re
from dataclasses import replace

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.deck.sections import MAX_LINES, DeckLine, heading, is_known_heading
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import UserTable

_BOARD = r"(?:(?P<board>SB|CMDR|Commander|Companion): *)?"
_COPIES_LAST = re.compile(
    r"(?P<name>[^#/].*?)\s+\(?[x×] ?(?P<copies>\d{1,4})\)?(?P<more> +#.*)?", re.I
)
_COUNTED = [
    # Hearthstone: "# 2x (3) Name", where an indented card lies inside the one above.
    re.compile(r"# (?P<inside> +)?(?P<copies>\d+)x \((?P<cost>\d+)\) (?P<name>.+)"),
    re.compile(
        _BOARD + r"(?P<copies>\d{1,4})(?: ?[x×]\s+|[x×](?=[A-Z])|\s+)(?:[-–] )?"
        r"(?P<name>[^\s,;|].*)",
        re.I,
    ),
    _COPIES_LAST,
    re.compile(r"(?P<board>CMDR|Commander|Companion): *(?P<name>\D.*)", re.I),
]
_BULLET = re.compile(r"^[-*•] +|^\d+[.)] +")
_CELLS = re.compile(r'\t.*\t|[,;|\t] *"?\d[\d.e+]*"? *(?:[,;|\t]|$)|^"?\d+"? *[,;|]', re.I)
_ENDS_IN_COPIES = re.compile(r".*\s\d{1,3}")
# A set and a number as Magic's sites write them, or Pokémon's, and marks for foils and labels.
_PRINTING = re.compile(
    r" +\((?:[A-Z0-9_]{2,6}|[a-z0-9]{2,6})\)(?: +\S*\d\S*)?$"
    r"| +[A-Z][A-Z0-9-]{1,6} [A-Z]{0,4}\d{1,3}(?: PH)?$|(?<=Energy) Energy \d+$"
)
_MARKS = re.compile(r"\s*(?:\*[A-Za-z]{1,6}\*|\^[^^]*\^|<[^<>]*>)")
_BRACKETS = re.compile(r"\s*\[([^][]*)\]")
_SET_CODE = re.compile(r"[A-Z0-9_]{2,5}(?:[:#]\w+)?|")
_HASH = re.compile(r"\s+#!?(?=[^\d\s])")
_NEXT_CARD = re.compile(r"[,;] +(?=\d{1,3}x? \w)")  # as in "24 lands, 36 spells"
_JUNK = re.compile(r"\x1b\[[0-9;]*m|[\x00\x1a\ufeff]")
_MAX_LETTERS = 500
_FEWEST_SINGLES = 5


def read(file: UserFile) -> tuple[Ledger, list[DeckLine]] | None:
    """None for a file that is a table."""
    table = _as_lines(file)
    if table is None:
        return None
    texts = _tidied(table)
    counted = sum(
        not _CELLS.search(_MARKS.sub("", text)) and bool(_card(row, text)) for row, text in texts
    )
    if not _is_a_list([text for _, text in texts], counted):
        return None
    ledger = Ledger(table)
    ledger.use([0])
    if counted:
        lines = [_card(row, text) or heading(row, text) for row, text in texts]
    else:
        ledger.assume("No line has a count, so each is taken as one card.")
        lines = [_single(row, text) for row, text in texts]
    return ledger, lines


def _tidied(table: UserTable) -> list[tuple[Row, str]]:
    texts = [(row, _BULLET.sub("", table.text(row, 0))[:_MAX_LETTERS]) for row in table.rows]
    # Where most lines end in their copies, "7 Colored Fish x3" is three cards.
    if 2 * sum(bool(_COPIES_LAST.fullmatch(text)) for _, text in texts) > len(texts):
        return [(row, _copies_first(text)) for row, text in texts]
    return texts


def _is_a_list(texts: list[str], counted: int) -> bool:
    """`counted` of the lines are a card with its copies."""
    in_cells = sum(bool(_CELLS.search(text)) for text in texts)
    named_first = sum(bool(_ENDS_IN_COPIES.fullmatch(text)) for text in texts)
    are_singles = len(texts) >= max(_FEWEST_SINGLES, 2 * named_first + 1)
    return in_cells <= counted and (counted > 0 or are_singles)


def _as_lines(file: UserFile) -> UserTable | None:
    if file.columns:
        return None
    if file.is_spreadsheet or file.area:
        table = file.whole()
        rows = [*table.title_rows, *table.rows, *table.note_rows]
        table = replace(table, rows=rows, title_rows=(), note_rows=())
        return table if table.width == 1 else None
    whole = _from_dek(_JUNK.sub("", file.text()))
    if len(whole.strip().splitlines()) == 1:
        whole = _NEXT_CARD.sub("\n", whole)
    lines = enumerate(re.split(r"\r*\n|\r", whole, maxsplit=MAX_LINES), 1)
    tidied = ((number, _unquoted(line.strip(" \xa0\t,;`"))) for number, line in lines)
    # A line of dashes counts as an empty one.
    rows = [Row(number, [text], [text]) for number, text in tidied if text.strip("-=_*~")]
    if not rows:
        raise BadValue(f"{file.name} is empty. Give a file that holds the decklist.")
    return UserTable(file.name, "text, a card a line", rows, separator="\n")


def _unquoted(line: str) -> str:
    """A spreadsheet saves a line that has a comma in quotes."""
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"').strip() if quoted else line


def _copies_first(text: str) -> str:
    found = _COPIES_LAST.fullmatch(text)
    return found.expand(r"\g<copies>x \g<name>\g<more>") if found else text


def _from_dek(text: str) -> str:
    """MTGO's own file is XML, with a card on each line."""

    def card(line: str) -> str:
        found = dict(re.findall(r'(\w{1,20})="([^"]*)"', line))
        if not found.keys() >= {"Quantity", "Name"}:
            return ""
        board = "SB: " * (found.get("Sideboard") == "true")
        return f"{board}{found['Quantity']}x {html.unescape(found['Name'])}"

    return "\n".join(map(card, text.splitlines())) if "<Cards CatID=" in text else text


def _card(row: Row, text: str) -> DeckLine | None:
    match = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    if not match:
        return None
    found = match.groupdict()
    name, tags = _name_and_tags(found["name"] + (found.get("more") or ""))
    tags += [found["board"]] if found.get("board") else []
    tags += [f"cost {found['cost']}"] if found.get("cost") else []
    tags += ["sideboard"] if found.get("inside") else []
    return DeckLine(row, name, int(found.get("copies") or 1), tuple(tags))


def _single(row: Row, text: str) -> DeckLine:
    """In a list with no counts, each line is one card."""
    if (title := heading(row, text)).is_marked or is_known_heading(title.name):
        return title
    name, tags = _name_and_tags(text)
    return DeckLine(row, name, 1, tuple(tags))


def _name_and_tags(text: str) -> tuple[str, list[str]]:
    is_commander = "*cmdr*" in text.lower()
    name, *tags = _HASH.split(_MARKS.sub("", text))
    if plain := _BRACKETS.sub("", name).strip():
        for listed in _BRACKETS.findall(name):
            categories = [] if _SET_CODE.fullmatch(listed) else listed.split(",")
            # Archidekt marks a category whose cards are not in the deck, and goes by the first.
            tags += ["maybeboard"] * any("{noDeck}" in each for each in categories[:1])
            tags += [re.sub(r"\{.*", "", each) for each in categories if "{noDeck}" not in each]
        name = plain
    tags = [tag for each in tags for part in each.split(",") if (tag := part.strip())]
    return " ".join(_PRINTING.sub("", name).split()) or text, tags + ["commander"] * is_commander
