"""A file's tables as games need them: pairs and scores kept whole, and bare matrices told apart."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ludosheet.workbooks.inputs.cells import Entry, Row, could_be_data, holds_data
from ludosheet.workbooks.inputs.finder import columns_of, framed, runs_of_columns
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.game import brackets
from ludosheet.workbooks.inputs.table import UserTable

_BRACKETED = r'(?<!")\( *[-+−–$€£.\d][^()"\n]{0,60}[,;][^()"\n]{0,60}[\d%] *\)(?!")'
_BETWEEN_TABS = r"(?:(?<=[\t|])|(?<=[\t|] )|^)[-−]?[\d.]+, [-−]?[\d.]+(?= ?(?:[\t|]|\r?$))"
_PAIR = re.compile(f"{_BRACKETED}|{_BETWEEN_TABS}", re.MULTILINE)
_RECORD = r"[\d.]+(?:[-–][\d.]+){1,2}(?: ?\([\d.]+ ?%\))?|[\d.]+ ?% ?\([-–\dn= ]+\)"
_SCORE = re.compile(rf"(?<=[,;\t| ])(?:{_RECORD}|[-–—])(?=[,;\t| \r]|$)", re.MULTILINE)


def game_tables(file: UserFile) -> list[UserTable]:
    if file.area:
        return _with_whole_figures(file)
    if not file.is_spreadsheet and (text := brackets.as_tables(file.text())):
        tables = _with_whole_figures(file.with_text(text))
        tables = [replace(table, how_read="text, in brackets") for table in tables]
    else:
        tables = _with_whole_figures(file)
    stacked = [part for table in tables for part in _stacked(table)]
    return stacked if file.columns else [side for part in stacked for side in _side_by_side(part)]


def _with_whole_figures(file: UserFile) -> list[UserTable]:
    """Without quotes, (3, 2) would be cut in two, and 6-4 would not show where cells end."""
    text = "" if file.is_spreadsheet else file.text()
    # One pair a line, or pairs in a list, are rows of a matrix. One line of scores is labels.
    if re.search(r"\(|, ", text) and not re.search(r"[(\[]\s*\(", text) and _lines_of(_PAIR, text):
        file = file.keeping_whole(_PAIR)
    elif re.search(r"[0-9]([-–][0-9]|% ?\()", text) and _lines_of(_SCORE, text) > 1:
        file = file.keeping_whole(_SCORE)
    return file.tables()


def _lines_of(cell: re.Pattern[str], text: str) -> int:
    return sum(len(cell.findall(line)) > 1 for line in text.splitlines())


def _stacked(table: UserTable) -> list[UserTable]:
    """Blocks of several lines are one game only if their rows all have different names."""
    starts = [part[0] for part in table.parts() if sum(map(holds_data, part)) > 1][1:]
    if not starts or _are_names([row.cells[0] for row in table.rows if holds_data(row)]):
        return [table]
    edges = pairwise([0, *map(table.rows.index, starts), len(table.rows)])
    return _framed(table, [replace(table, rows=table.rows[a:b]) for a, b in edges])


def _side_by_side(table: UserTable) -> list[UserTable]:
    runs = runs_of_columns(table) if any(None in row.cells for row in table.rows) else []
    wide = [run for run in runs if sum(map(could_be_data, map(table.rows[-1].at, run))) > 1]
    if len(wide) < 2 or _are_names([cell for cell in table.rows[0].cells if cell is not None]):
        return [table]
    edges = pairwise([0, *(run[0] for run in wide[1:]), table.width])
    return _framed(table, [columns_of(table, start, end) for start, end in edges])


def _framed(table: UserTable, parts: list[UserTable]) -> list[UserTable]:
    first, *others = map(framed, parts)
    titles: list[Row] = [*table.title_rows, *first.title_rows]
    notes: list[Row] = [*first.note_rows, *table.note_rows]
    return [replace(first, title_rows=titles, note_rows=notes), *others]


def _are_names(cells: Sequence[Entry]) -> bool:
    worded = all(isinstance(cell, str) and not could_be_data(cell) for cell in cells)
    return worded and len(set(cells)) == len(cells)
