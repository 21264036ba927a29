"""Finding the header of a table of dice, which may be numbers: "die, 1, 2, 3"."""

import re
from dataclasses import replace

from ludosheet.workbooks.inputs.cells import Entry, Row, holds_data, is_date, is_prose, only_numbers
from ludosheet.workbooks.inputs.columns import is_word, numbers_in
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.roles import Role, meaning_in, role_of
from ludosheet.workbooks.inputs.table import UserTable, line_text

_SAMPLED_ROWS, _MAX_FACE_LABELS = 50, 202
_FACE_LABEL = re.compile(r"([0-9]{1,3})['’]?s|(?:face|side|lado) ?([0-9]{1,3}):?", re.IGNORECASE)
_FACE_NAMES = {
    name: float(face)
    for names in (("ones", "twos", "threes", "fours", "fives", "sixes"), "⚀⚁⚂⚃⚄⚅")
    for face, name in enumerate(names, start=1)
}


def with_one_header(table: UserTable) -> UserTable:
    """A title that a comma has cut looks like a header, but does not fit the rows under it."""
    if len(table.rows) < 3 or holds_data(table.rows[0]):
        return table
    first, second, *below = table.rows[:_SAMPLED_ROWS]
    if _is_a_sentence(first, [second, below[0]]) or _is_over_a_header(first, second, below):
        return replace(table, rows=table.rows[1:], title_rows=[*table.title_rows, first])
    return table


def _are_a_dies_faces(listed: list[float], may_skip: bool) -> bool:
    """A lone tally may skip those that never came up."""
    skips = may_skip and len(listed) == len(set(listed)) >= max(listed, default=0) / 2
    return len(listed) >= 4 and (skips or counts_up(listed))


def with_faces_numbered(table: UserTable) -> UserTable | None:
    """A tally may call its faces 1s to 6s, or Face 1 to Face 6, across or down."""
    rows = table.rows
    if max(len(rows), table.width) > _MAX_FACE_LABELS:
        return None
    for edge in ([(0, j) for j in range(table.width)], [(i, 0) for i in range(len(rows))]):
        found = {at: _face_called(table.text(rows[at[0]], at[1])) for at in edge}
        faces = {at: face for at, face in found.items() if face is not None}
        if _are_a_dies_faces(sorted(faces.values()), may_skip=table.width == 2):
            numbered = [
                row._replace(cells=[faces.get((i, j), cell) for j, cell in enumerate(row.cells)])
                for i, row in enumerate(rows)
            ]
            return replace(table, rows=numbered)
    return None


def header_of(table: UserTable, names_faces: bool, numbers_may_head: bool) -> Row | None:
    first, *below = table.rows[: _SAMPLED_ROWS + 1]
    has_faces = names_faces and counts_up(only_numbers(first.cells)[:4])
    if not (has_faces or _is_header(first, below, numbers_may_head)):
        return None
    return first.shifted() if _lacks_its_corner(first, below) else first


def _is_a_sentence(row: Row, below: list[Row]) -> bool:
    texts = [str(cell or "") for cell in row.cells]
    is_narrow = all(len(row.cells) < len(each.cells) for each in below)
    reads_on = is_prose(line_text(row)) and any(" " in text for text in texts)
    return is_narrow and reads_on and not all(meaning_in(text).stem_role for text in texts)


def _is_over_a_header(first: Row, second: Row, below: list[Row]) -> bool:
    are_headings = all(
        is_word(cell) and not is_date(cell) and all(row.at(j) != cell for row in below)
        for j, cell in enumerate(second.cells)
        if cell is not None
    )
    are_wide = min(first.filled, second.filled) > 1 and first.cells != second.cells
    return are_headings and are_wide and holds_data(below[0])


def _face_called(label: str) -> float | None:
    if match := _FACE_LABEL.fullmatch(label):
        return float(match[1] or match[2])
    return _FACE_NAMES.get(label.casefold())


def _lacks_its_corner(header: Row, below: list[Row]) -> bool:
    """R writes no heading over the rows' numbers, and spaces cannot show an empty corner."""
    if {len(row.cells) for row in below} != {len(header.cells) + 1}:
        return False
    left = [row.cells[0] for row in below]
    if type(header.cells[0]) is float:
        return all(map(is_word, left))
    are_names = all(is_word(cell) and role_of(cell) is None for cell in header.cells)
    return are_names and len(left) >= 8 and counts_up(left) and type(below[0].cells[-1]) is float


def _is_header(first: Row, below: list[Row], numbers_may_head: bool) -> bool:
    if not below:
        return not any(map(numbers_in, first.cells))
    words = {j: str(cell) for j, cell in enumerate(first.cells) if is_word(cell)}
    numbers = [cell for cell in first.cells if numbers_in(cell)]
    if not numbers:  # unless it is a dated row whose roll is missing
        return bool(words) and not (is_date(words.get(0)) and is_date(below[0].cells[0]))
    return _heads_despite_numbers(first, words, numbers, below) or (
        numbers_may_head and counts_up(numbers) and _are_too_many_for_chance(first, numbers, below)
    )


def _heads_despite_numbers(
    first: Row, words: dict[int, str], numbers: list[Entry], below: list[Row]
) -> bool:
    """As "sample, 1, 2, 3" and "Face, 6, 5, 4" do."""
    has_a_heading = any(
        role_of(word) and all(row.at(j) != word for row in below) for j, word in words.items()
    )
    if counts_up(numbers):
        return has_a_heading or first.cells[0] is None
    return has_a_heading and role_of(words[min(words)]) is Role.FACE


def _are_too_many_for_chance(first: Row, numbers: list[Entry], below: list[Row]) -> bool:
    """A line of rolls can read 1, 2, 3, 4."""
    has_corner = all(is_word(row.cells[0]) for row in (first, *below))
    are_larger = any(type(c) is float and c > len(numbers) + 2 for row in below for c in row.cells)
    least = 4 if len(below) == 1 or (has_corner and are_larger) else 6
    return len(numbers) >= least and all(row.cells != first.cells for row in below)
