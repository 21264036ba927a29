"""What headings mean. Case, accents and underscores make no difference."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise

from ludosheet.core.errors import BadValue
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.xlsx.addresses import column_number

# For each meaning, the words that show it, separated by spaces. Two in a row are joined by _.
Vocabulary = Mapping[str, str]

# Thai, Korean, Japanese and Chinese words run together, so they are looked for inside a heading.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]")
_FILLERS = frozenset({"of", "the", "how", "de", "do", "da"})


def folded(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text.casefold().replace("_", " "))
    return " ".join("".join(c for c in plain if not unicodedata.combining(c)).split())


def words_of(heading: str) -> list[str]:
    plain = re.sub(r"(?<=\d)(st|nd|rd|th|o|a)\b", "", folded(heading))  # 1st and 1º
    return [word for word in re.findall(r"[^\W\d_]+|[#%]", plain) if word not in _FILLERS]


def meanings_of(heading: str, vocabulary: Vocabulary, strict: bool = False) -> list[str]:
    """In the vocabulary's order. If `strict`, a heading with an unknown word has none."""
    listed = words_of(heading)
    words = {*listed} if strict else {*listed, *map("_".join, pairwise(listed))}
    if unspaced := "".join(filter(_UNSPACED.search, listed)):
        known = filter(_UNSPACED.search, " ".join(vocabulary.values()).split())
        inside = {word for word in known if "".join(words_of(word)) in unspaced}
        words = {word for word in words if not (inside and _UNSPACED.search(word))} | inside
    if strict and not words <= set(" ".join(vocabulary.values()).split()):
        return []
    return [meaning for meaning, known in vocabulary.items() if words.intersection(known.split())]


def columns_named(table: UserTable, names: Sequence[str], option: str = "--columns") -> list[int]:
    """The columns that an option lists, in its order: by heading, letter, number or span (B:D)."""
    if not names:
        return []
    header = table.rows[0]
    headings = [folded(cell) if type(cell) is str else None for cell in header.cells]

    def matching(name: str) -> list[int]:
        found = [column for column, heading in enumerate(headings) if heading == folded(name)]
        if not found and re.fullmatch("[0-9]{1,7}|[A-Za-z]{1,3}", name := name.strip()):
            number = int(name) if name.isdigit() else column_number(name)
            found = [number - table.column_number(0)]
        return [column for column in found if 0 <= column < table.width]

    def columns(name: str) -> Sequence[int]:
        if found := matching(name):
            return found
        first, _, last = name.partition(":" if ":" in name else "-")
        if (start := matching(first)) and (end := matching(last)) and start[0] <= end[-1]:
            return range(start[0], end[-1] + 1)
        known = [quoted(cell) for cell in header.cells[:12] if type(cell) is str]
        by_heading = f"a heading ({', '.join(known)}), " if known else ""
        raise BadValue(
            f"{option}: {table.name} has no column {quoted(name)}. Give {by_heading}a letter or "
            f"a number from {table.column_number(0)} to {table.column_number(table.width - 1)}."
        )

    return list(dict.fromkeys(column for name in names for column in columns(name)))
