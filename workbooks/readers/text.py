"""Text files: their encoding and what parts their columns."""

import codecs
import csv
import io
import re
from collections import Counter

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.readers.numbers import entries, looks_numeric
from ludosheet.workbooks.readers.table import UserTable, user_table

_SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", " ": "spaces"}
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLED_LINES = 500


def read_text(content: bytes, name: str) -> UserTable:
    text = re.sub(r"\r\n?", "\n", _decoded(content, name)).rstrip("\x1a")
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):  # Excel's own hint
        separator, text = declared[1], "\n" + text[declared.end() :]
    else:
        separator = _separator(text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES])
    rows = entries(_fields(text, separator, name), name, commas_are_decimal=separator == ";")
    return user_table(name, f"text, parted by {_SEPARATORS.get(separator, separator)}", rows)


def _decoded(content: bytes, name: str) -> str:
    encodings = [encoding for mark, encoding in _MARKS.items() if content.startswith(mark)][:1]
    if not encodings and b"\0" in content[:200]:
        encodings = ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            text = content.decode(encoding)
        except UnicodeError:
            continue
        if not re.search("[\x00-\x08\x0e-\x19]", text):
            return text
    raise BadValue(f"{name} is not a table that ludosheet can read. Save it as CSV or .xlsx.")


def _separator(lines: list[str]) -> str:
    """The first separator that parts most lines so that a number stands alone."""

    def score(separator: str) -> int:
        split = [_split(line, separator) for line in lines if line.strip()]
        widths = Counter(len(fields) for fields in split if any(map(looks_numeric, fields)))
        return sum(count for width, count in widths.items() if width > 1)

    scores = {separator: score(separator) for separator in _SEPARATORS}
    best = max(scores.values())
    if best == 0:
        return next((each for each in "\t;" if any(each in line for line in lines)), ",")
    chosen = next(separator for separator, found in scores.items() if 2 * found >= best)
    if chosen == "," and scores[" "] >= scores[","] and any(map(_spaced_decimal_commas, lines)):
        return " "
    return chosen


def _spaced_decimal_commas(line: str) -> bool:
    return bool(re.search(r"[0-9],[0-9]+ +[-−]?[0-9]", line)) and ", " not in line


def _split(line: str, separator: str) -> list[str]:
    return (
        re.sub(r'"[^"]*"', lambda match: match[0][1:-1].replace(separator, ""), line)
        .strip(" ")
        .split(separator)
    )


def _fields(text: str, separator: str, name: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for fields in reader:
            rows.append((line, fields))
            line = reader.line_num + 1
    except csv.Error:
        raise BadValue(
            f"{name}, line {line}: a quotation mark is out of place. Close it or remove it."
        ) from None
    return rows
