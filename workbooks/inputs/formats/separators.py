"""What separates a text file's columns. `csv.Sniffer` would pick the comma in 1;0,5."""

import re

from ludosheet.workbooks.inputs.cells import is_prose
from ludosheet.workbooks.inputs.formats.figures import is_figure
from ludosheet.workbooks.inputs.formats.spaces import MAX_NOTES, is_sentence

NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas", " ": "spaces"}
ONE_COLUMN = "\x1f"
_NUMBER = re.compile(r"(?<![^\W\d] )(?<![0-9])[0-9]")  # but not that of a name, such as "Bid 2"
_SAMPLED_LINES, _SAMPLED_LETTERS = 300, 2000


def separator_of(text: str) -> str:
    """The first separator that cuts most lines so that a number stands alone."""
    lines = _sampled_lines(text)
    if _is_one_column(lines):
        return ONE_COLUMN
    if by_header := _shared_with_header(lines):
        return by_header
    scores = {separator: sum(_parts(line, separator) for line in lines) for separator in NAMES}
    best = max(scores.values())
    if best == 0:
        last = "".join(lines[-1:])
        return next((separator for separator in "\t;," if separator in last), ONE_COLUMN)
    chosen = next(separator for separator, score in scores.items() if 2 * score >= best)
    return _instead_of_commas(lines, scores[" "] >= scores[","]) if chosen == "," else chosen


def _instead_of_commas(lines: list[str], spaces_would_do: bool) -> str:
    """They separate nothing if they are decimal marks."""
    if _one_column_of_decimals(lines):
        return ONE_COLUMN
    return " " if spaces_would_do and any(map(_has_spaced_decimals, lines)) else ","


def _sampled_lines(text: str) -> list[str]:
    """The first ones, less a few titles and footnotes."""
    sampled = text.lstrip().split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
    lines = [_shortened(line).strip(" ") for line in sampled if line.strip()]
    plain = [line for line in lines if not is_sentence(line)]
    has_numbers = any(re.search("[0-9]", line) for line in plain)
    return plain if has_numbers and len(lines) - len(plain) <= MAX_NOTES else lines


def _shortened(line: str) -> str:
    """Its end stays, since the first cell may be very long."""
    half = _SAMPLED_LETTERS // 2
    return line if len(line) <= _SAMPLED_LETTERS else line[:half] + line[-half:]


def _is_one_column(lines: list[str]) -> bool:
    """Whether whole numbers stand alone, whatever is in the words above and below them."""
    plain = [index for index, line in enumerate(lines) if line.isdigit()]
    if len(plain) < 5 or plain[-1] - plain[0] >= len(plain):
        return False
    above, below = lines[: plain[0]], lines[plain[-1] + 1 :]
    cells = [
        cell for line in above + below for cell in (*re.split("[,;\t]", line), line.split()[0])
    ]
    are_notes = all(is_prose(line) or not re.search("[0-9]", line) for line in below)
    return are_notes and not any(map(is_figure, cells))


def _shared_with_header(lines: list[str]) -> str | None:
    """A separator that a line of words has as often as every line below it."""
    header = next((index for index, line in enumerate(lines) if _NUMBER.search(line)), 0) - 1
    for separator in "\t;," if header >= 0 else ():
        counts = {line.count(separator) for line in lines[header:]}
        if len(counts) == 1 and counts != {0} and not _one_column_of_decimals(lines):
            return separator
    return None


def _parts(line: str, separator: str) -> bool:
    unquoted = re.sub(r'"([^"]*)"', lambda match: match[1].replace(separator, ""), line)
    if separator != " " and re.search(rf"[^\W\d]{separator}[0-9]", unquoted):
        return True
    return separator in unquoted and any(map(is_figure, unquoted.split(separator)))


def _one_column_of_decimals(lines: list[str]) -> bool:
    """0,05 and −0,3 are decimals, since no one writes 05 or −0. 1,5 could be two numbers."""
    numeric = [line for line in lines if not re.search(r"[^\W\d]", line)]
    proof = re.compile(r"[-−]0,[0-9]|[-−]?[0-9]+,0[0-9]")
    return all(map(is_figure, numeric)) and any(map(proof.match, numeric))


def _has_spaced_decimals(line: str) -> bool:
    spaced = re.search(r"[0-9],[0-9]+%? +[-−]?[0-9]| ([-−]?0|[-−][0-9]+),[0-9]", line)
    return bool(spaced) and all(is_figure(part) for part in line.split() if "," in part)
