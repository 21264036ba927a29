"""Numbers as people write them. A column, or else the whole file, decides between 0.5 and 0,5."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_in_text, number_of, shown
from ludosheet.workbooks.inputs.cells import (
    Entry,
    Lines,
    Percent,
    Row,
    Unreadable,
    error_cell,
    filled_rows,
)

# An error as a spreadsheet exports it, in any language: #N/A, #VALOR!, Err:502.
_ERROR = re.compile(r"#[¡¿]?[A-ZÀ-Ü/0]{3,}[!?]|#N/[AD]|#NV|Err:[0-9]{3}")
_WIDE_FORMS = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | {0x2044: ord("/")}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_GROUPED = {
    ".": re.compile(r"[+−-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?\s*%?"),
    ",": re.compile(r"[+−-]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?\s*%?"),
}
# An ordinary space groups digits only in a fraction or a price: 3 100 may be two rolls.
_TYPESET_GROUP = re.compile("(?<=[0-9])[\u2009\u202f\xa0'’](?=[0-9]{3}(?![0-9]))")
_SPACED_GROUPS = re.compile(r"[1-9][0-9]{0,2}( [0-9]{3})+([.,][0-9]+)?")
_FRACTION = re.compile(r"([^/]+?)(?: ?/ ?| (?:in|out of|em|a cada|em cada) )([^/]+)", re.IGNORECASE)
_CURRENCY = r"(?:(?:R|US|A|C|NZ|HK)?\$|[€£¥₩₹₽])"
_MONEY = re.compile(rf"([+−-]?) ?(?:{_CURRENCY} ?(.+)|(.+?) ?{_CURRENCY})")
# As wikis mark rates: 1/400[1], **2%**, 3%* and ~5%. A bare 5* may be a rarity, or in doubt.
_FOOTNOTE = re.compile(r"(?<=[0-9%*'])(?: ?(?:\[(?:[a-z]+ )?(?:[0-9]{1,2}|[a-z])\]|[†‡]))+$")
_BOLD = re.compile(r"(\*{1,3}|__?|'''?)(.+?)\1")
_MARKED_CHANCE = re.compile(r"[~≈]? ?(.*(?:%|(?:/| in ).*[0-9])) ?\**")
_DIGITS = re.compile("[0-9]{1,15}")
_MAY_BE_A_NUMBER = re.compile(r"[^0-9]{0,6}[0-9][^:]{0,400}")


class _Readings(NamedTuple):
    """What a text is worth if the decimal mark is a point, and if it is a comma."""

    point: float | None
    comma: float | None

    @property
    def differ(self) -> bool:
        return None not in self and self.point != self.comma


def looks_numeric(text: str) -> bool:
    return _readings(tidy(text)) != (None, None)


def entry_of(text: str, commas_are_decimal: bool = False) -> Entry:
    """One text by itself: a number, or the text, which is `Unreadable` if it has two readings."""
    text = tidy(text)
    readings = _readings(text)
    if readings.differ:
        return _decided(text, readings, set(), commas_are_decimal)
    return _undisputed(text, readings)


def number_in_option(text: str, option: str) -> float:
    entry = entry_of(text)
    if isinstance(entry, Unreadable):
        raise BadValue(f"{option}: {entry.problem}")
    return number_of(text if entry is None else entry, option)


def parsed(lines: Lines, commas_are_decimal: bool = False) -> tuple[list[Row], dict[int, str]]:
    """The filled rows, with their text read as numbers where it is one, and the guesses made.

    `commas_are_decimal` is a hint from the file's form: it makes 1.234 doubtful.
    """
    known: dict[Entry, Entry] = {}
    marked: dict[Entry, _Readings] = {}  # those with a point or a comma
    for cell in {cell for _, cells in lines for cell in cells}:
        if type(cell) is not str:
            known[cell] = float(cell) if isinstance(cell, Percent) else cell
        elif _DIGITS.fullmatch(cell):
            known[cell] = float(cell)
        else:
            readings = _readings(text := tidy(cell))
            known[cell] = _undisputed(text, readings)
            if readings.point != readings.comma:
                marked[cell] = readings
    rows = filled_rows((line, [known[cell] for cell in cells], cells) for line, cells in lines)
    return rows, _settle(rows, marked, commas_are_decimal)


def tidy(text: str) -> str:
    """One spelling for texts that look the same."""
    if not text.isascii() or "'" in text:
        text = _TYPESET_GROUP.sub("", text.translate(_WIDE_FORMS).translate(_INVISIBLE))
        text = unicodedata.normalize("NFC", text)
    return " ".join(text.split())


def _settle(rows: list[Row], marked: dict[Entry, _Readings], hinted: bool) -> dict[int, str]:
    """Read each number that has two readings, and say where only other columns showed how."""
    if not (disputed := {cell for cell, readings in marked.items() if readings.differ}):
        return {}
    proven = defaultdict(set)  # by column, each decimal mark that alone makes sense of a cell
    for row, column in _places(rows, marked.keys() - disputed):
        proven[column].add("." if marked[row.written[column]].comma is None else ",")
    in_file, guesses = set[str]().union(*proven.values()), dict[int, str]()
    for row, column in _places(rows, disputed):
        cell, own = row.written[column], proven[column]
        entry = row.cells[column] = _decided(tidy(str(cell)), marked[cell], own or in_file, hinted)
        if not own and in_file == {","} and not hinted and isinstance(entry, float):
            guesses.setdefault(
                column,
                f"{shown(tidy(str(cell)))} in line {row.line} was read as {shown(entry)}, since "
                "other columns have decimal commas. If that is wrong, leave them out of --range.",
            )
    return guesses


def _places(rows: list[Row], cells: set[Entry]) -> Iterator[tuple[Row, int]]:
    return ((row, j) for row in rows for j, cell in enumerate(row.written) if cell in cells)


def _undisputed(text: str, readings: _Readings) -> Entry:
    if _ERROR.fullmatch(text):
        return error_cell(text)
    return next((number for number in readings if number is not None), text or None)


def _decided(text: str, readings: _Readings, proven: set[str], hinted: bool) -> Entry:
    by_mark = {".": readings.point, ",": readings.comma}
    likely = "" if hinted or "," in text else "."
    if _FRACTION.fullmatch(text) or _MONEY.fullmatch(text):  # these seldom have three decimals
        grouping = "." if "," in text else ","
        if re.search("[.,]000", text):
            return by_mark[grouping] if proven <= {grouping} else _in_doubt(text, by_mark.values())
        likely = likely or (grouping if hinted == (grouping == ",") else "")
    if len(proven) == 1:
        return by_mark[min(proven)]
    return by_mark[likely] if likely and not proven else _in_doubt(text, by_mark.values())


def _in_doubt(text: str, readings: Iterable[float | None]) -> Unreadable:
    low, high = sorted((number or 0.0 for number in readings), key=abs)
    problem = (
        f"{shown(text)} could be {low:g} or {high:g}. "
        "Write it with no thousands separator, or with a fourth decimal."
    )
    return Unreadable(text, problem, (low, high))


def _readings(text: str) -> _Readings:
    if not _MAY_BE_A_NUMBER.fullmatch(text):
        return _Readings(None, None)
    text = _FOOTNOTE.sub("", text)
    for marks in (_BOLD, _MARKED_CHANCE):
        text = marked.groups()[-1] if (marked := marks.fullmatch(text)) else text
    text = re.sub(r"^[–‐](?=[0-9])", "-", text)  # a word processor's minus sign
    point = _number(text, ".")
    return _Readings(point, _number(text, ",") if "." in text or "," in text else point)


def _number(text: str, mark: str) -> float | None:
    if money := _MONEY.fullmatch(text):
        text = money[1] + _unspaced(money[2] or money[3])
    if "%" not in text and (fraction := _FRACTION.fullmatch(text)):
        top, bottom = (_plain(_unspaced(part), mark) for part in fraction.groups())
        number = top / bottom if top is not None and bottom and bottom > 0 else None
    else:
        number = _plain(text, mark)
    return number if number is not None and math.isfinite(number) else None


def _unspaced(text: str) -> str:
    return text.replace(" ", "") if _SPACED_GROUPS.fullmatch(text) else text


def _plain(text: str, mark: str) -> float | None:
    other = "," if mark == "." else "."
    if other in text:
        if not _GROUPED[mark].fullmatch(text):
            return None
        text = text.replace(other, "")
    return number_in_text(text.replace(mark, "."))
