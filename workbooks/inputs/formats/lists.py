"""Whole numbers typed as lists: [2, 5, 1], or "1. 4, 7, 19", or "red: 3, 5, 1"."""

import re

from ludosheet.workbooks.inputs.cells import Lines, could_be_data, is_prose

_LIST = re.compile(
    r"(?:(?P<number>[0-9]{1,7})(?P<mark>[.:]\s|\)|\s[-–=]\s)"
    r"|(?P<label>[^\W\d][^,;\t:=\[\]]{0,200})(?:=|(?<![0-9]):|:(?![0-9])))?"
    r"\s*+(?P<open>(?:c?\(|[\[{])*+)"
    r"(?P<items>(?:\s*+-?[0-9]{1,4}+(?![.-]?[0-9])\??\s*+[,;]?)*+)"
    r"(?P<close>[\])}]*+)[,;.]?"
)
_NUMBERED_DIE = re.compile("(?i)(die|dado) [0-9]+")
_SAMPLED_LINES = 300


def listed_lines(text: str) -> Lines | None:
    """None unless the text is such lists, and lines of words. A line's number keeps a full stop,
    which tells it from the items."""
    if not (found := _first_lists(text)):
        return None
    labelled = any(match["items"] and (match["number"] or match["label"]) for match in found)
    lines: Lines = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        match = _LIST.fullmatch(line)
        if match and (any(match.group("items", "open", "close")) or not line):
            lines.append((number, _cells(match, labelled)))
        elif _is_table_row(line):
            return None
        else:
            lines.append((number, [line]))
    return lines


def _first_lists(text: str) -> list[re.Match[str]]:
    """Those among the first lines, unless a separator would serve as well."""
    head = text.split("\n", _SAMPLED_LINES)[:_SAMPLED_LINES]
    if not any(re.search(r"[\[({:=)]|[0-9](\.| [-–])\s", line[:300]) for line in head):
        return []
    found = [match for line in head if (match := _LIST.fullmatch(line.strip()))]
    return found if any(map(_is_no_table_row, found)) and not _is_under_a_pair(found) else []


def _cells(match: re.Match[str], labelled: bool) -> list[str]:
    items = re.findall(r"[^\s,;]+", match["items"])
    label = f"{match['number']}." if match["number"] else match["label"]
    return [label, *items] if label or labelled else items


def _is_no_table_row(match: re.Match[str]) -> bool:
    """Whether a separator would cut it wrongly. "Sword: 0,5" may hold a decimal."""
    items = match["items"].strip()
    several = items.count(",") > 1 or ", " in items or ";" in items
    several |= " " in items and _NUMBERED_DIE.fullmatch(match["label"] or "") is not None
    if match["number"]:
        return bool(items) and (match["mark"][0] != "." or several)
    return bool(match["open"] or (match["label"] and several))


def _is_under_a_pair(lines: list[re.Match[str]]) -> bool:
    """Over lines with no brackets, (4,0) may be a heading."""
    first, *rest = lines
    is_pair = re.fullmatch(r"\([^,]+,[^,]+\)", first[0]) is not None
    return is_pair and bool(rest) and not any(match["open"] for match in rest)


def _is_table_row(line: str) -> bool:
    cells = re.split("[,;\t]", line)
    is_header = len(cells) > 1 and not is_prose(cells[0])
    return is_header or any(map(could_be_data, cells))
