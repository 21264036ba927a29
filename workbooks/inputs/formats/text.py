"""Text files: their encoding, and their lines cut into fields."""

import csv
import io
import math
import re

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.cells import MAX_CELLS, MAX_LINES, Lines
from ludosheet.workbooks.inputs.formats.lists import listed_lines
from ludosheet.workbooks.inputs.formats.separators import NAMES, separator_of
from ludosheet.workbooks.inputs.formats.spaces import with_words_joined

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Many Windows-1252 files are valid GB18030 too, so that needs two Chinese characters in a row.
_CHINESE = re.compile(rb"[\xb0-\xf7][\xa1-\xfe][\xb0-\xf7][\xa1-\xfe]")
# What copying from a chat, a terminal or an old export leaves behind.
_JUNK = re.compile(r"^```\w*$|\x1b\[[0-9;]*m|[\x00\x1a\ufeff]", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^((?=.*\|)(?=.*--)[ :|-]+)$", re.MULTILINE)
# Single dashes may be empty cells, so they are a rule only right under the first line with a bar.
_SHORT_RULE = re.compile(r"\A[^|]*\|.*\n((?=.*\|)(?=.*-)[ :|-]+)$", re.MULTILINE)


def text_lines(text: str, name: str, wanted: slice, known: str = "") -> tuple[Lines, str]:
    """The lines and their separator, which the `wanted` ones show if it is not `known`."""
    lines = max(map(text.count, "\r\n"))
    if lines > MAX_LINES or lines + max(map(text.count, NAMES)) > MAX_CELLS:
        raise BadValue(
            f"{name} has over {MAX_LINES:,} lines or {MAX_CELLS:,} values. "
            "Split it into smaller files."
        )
    text = _JUNK.sub("", re.sub("\r+\n|[\r\u2028\x85]", "\n", text))
    if declared := re.match(r'"?sep=([^"\n])"?\n', text, re.IGNORECASE):  # Excel's own hint
        separator, text = declared[1], "\n" + text[declared.end() :]
    elif "|" in text and (rule := _SHORT_RULE.match(text) or _MARKDOWN_RULE.search(text)):
        text = re.sub(r"(?m)^ *\||\| *$", "", text[: rule.start(1)] + text[rule.end(1) :])
        separator, text = "\t", text.replace("|", "\t")
    elif known:
        separator = known
    elif listed := listed_lines(text):
        return listed, " "
    else:
        sample = text if wanted == slice(None) else "\n".join(text.split("\n")[wanted])
        separator = separator_of(sample)
    if separator != " ":
        return _fields(text, separator, name), separator
    text = text.replace("\t", " ").replace("\xa0", " ")
    return with_words_joined(_fields(text, separator, name), text), separator


def decoded(content: bytes, name: str) -> str:
    """The library ranks readings as prose, which a table is not: it takes the £ of UTF-8 for two
    letters. So of those that it finds, the one with the most ASCII characters wins."""
    from charset_normalizer import from_bytes

    encodings = _ENCODINGS + ["utf_16_le", "utf_16_be"] * (0 in content[:400])
    encodings += ["gb18030"] * bool(_CHINESE.search(content))
    found = from_bytes(content, cp_isolation=encodings, threshold=math.inf)
    best = max(found, key=lambda m: (_share_of_ascii(str(m)), m.encoding == "utf_8"), default=None)
    if best is None or re.search("[\x01-\x08\x0e-\x19]", str(best)):
        raise BadValue(f"{name} is not a table that ludosheet can read. Save it as CSV or .xlsx.")
    return str(best)


def _share_of_ascii(text: str) -> float:
    return len(text.encode("ascii", "ignore").replace(b"\0", b"")) / (len(text) or 1)


def _fields(text: str, separator: str, name: str) -> Lines:
    # The csv module refuses spaces after a closing quote, and would take a last one for a field.
    text = re.sub(r"(?m)(?<! ) +$", "", text) if " \n" in f"{text}\n" else text
    if separator != " ":
        text = re.sub(rf'" +(?={re.escape(separator)})', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: Lines = []
    line = 1
    try:
        for fields in reader:
            rows.append((line, tuple(fields)))
            line = reader.line_num + 1
    except csv.Error as error:
        if re.match(r'\s*[\[{]\s*[{"]', text):
            raise BadValue(f"{name} looks like JSON. Save its table as CSV or .xlsx.") from None
        cause = "a value is very long" if "limit" in str(error) else "a quotation mark is misplaced"
        raise BadValue(
            f"{name}, line {line}: {cause}. Check the line's separators and quotes."
        ) from None
    return rows
