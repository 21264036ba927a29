"""Ordinary edits of a template, derived from its definition, and judging what Calc then shows.

An edit's answer is right if it is what a fresh copy shows when the same inputs are typed into it.
That a freshly typed copy is right is for each book's own tests.
"""

import math
import random
import re
from pathlib import Path
from typing import NamedTuple

import openpyxl

from ludosheet.workbooks.definition.formats import Between, OneOf
from ludosheet.workbooks.definition.model import Check, Figure, Input, walk
from ludosheet.workbooks.definition.tables import InputGrid
from ludosheet.workbooks.xlsx.addresses import Box

IN_CALC = str(Path(__file__).with_name("calc_edits.py"))
CURES = re.compile(
    r"\b(undo|type|retype|give|clear|choose|pick|move|correct|fill|use|start|leave|write|name|set|"
    r"add|put|remove|lower|raise|list|make|try|run|close|keep|rename|change|say|round|you mean)\b",
    re.IGNORECASE,
)


class Edit(NamedTuple):
    """`seen` is where the user sees each input afterwards, and `meant` overrules what is there.

    With neither, only a failed check will do. One that `must_answer` may not fail, unless it sends
    the user to another sheet.
    """

    what: str
    sheet: str
    steps: list
    seen: dict
    meant: dict = {}  # noqa: RUF012
    protected: bool = False
    must_answer: bool = False
    figures_only: bool = False


class Template:
    """`samples` has, by a grid's name, inputs to type before that grid is edited.

    `asked` names the optional inputs whose example a newcomer is expected to replace.
    """

    def __init__(self, book, path, samples, asked=(), seed=0):
        blocks = [block for sheet in book.sheets for block, _ in walk(sheet.blocks)]
        names = openpyxl.load_workbook(path, read_only=True).defined_names
        self.path, self.draw = path, random.Random(seed)
        self.cells = [block for block in blocks if isinstance(block, Input)]
        self.grids = [block for block in blocks if isinstance(block, InputGrid)]
        self.checks = [block.name for block in blocks if isinstance(block, Check)]
        self.figures = [block.name for block in blocks if isinstance(block, Figure) and block.name]
        self.samples, self.asked = samples, asked
        self.boxes = {each.name: _box(names[each.name]) for each in (*self.cells, *self.grids)}

    def faults(self, calc):
        """In words, and how many edits got an answer."""
        some = self.draw.sample(self.cells, min(len(self.cells), 2 if len(self.grids) > 1 else 4))
        rounds = [({}, self._twice(edit for cell in some for edit in self._of_a_cell(cell)))]
        rounds[0][1].extend(self._of_a_new_copy())
        for grid in (grid for grid in self.grids if self.boxes[grid.name].height > 1):
            edits = self._twice(self._of_a_grid(grid))
            if grid.name in self.samples:
                rounds.append((self.samples[grid.name], edits))
            else:
                rounds[0][1].extend(edits)
        outcomes = [each for start, edits in rounds for each in self._tried(calc, start, edits)]
        faults = [
            f"{edit.what}{', protected' * edit.protected}: {fault}"
            for edit, found, meant in outcomes
            if (fault := self._fault(edit, found, meant))
        ]
        return faults, sum(meant is not None for *_, meant in outcomes)

    def _tried(self, calc, start, edits):
        nothing = Edit("", "", [], self._seen())
        asked = [edit._asdict() for edit in (*edits, nothing)]
        request = str(self.path), start, asked, self.figures, self.checks
        *results, (end, _) = calc.ask("script", IN_CALC, "try_edits", *request)
        assert not end["problems"], f"The start is refused, or was not restored: {end['problems']}"
        return [(edit, *result) for edit, result in zip(edits, results, strict=True)]

    def _twice(self, edits):
        """Each with protection off, and some with it on, when no row can move."""
        edits = list(edits)
        again = self.draw.sample(edits, len(edits) // 5)
        return edits + [x._replace(seen=self._seen(), meant={}, protected=True) for x in again]

    def _of_a_new_copy(self):
        filled = (x.name for x in self.cells if x.optional and x.value is not None)
        unasked = {name: [] for name in filled if name not in self.asked}
        for cell in self.cells:
            for option in cell.valid.options if isinstance(cell.valid, OneOf) else ():
                steps = [_typing(self.boxes[cell.name], [[option]])]
                edit = self._edit(f"choosing {option!r} for {cell.name}", cell, steps)
                yield edit._replace(
                    meant=unasked, protected=True, must_answer=True, figures_only=True
                )
        for grid in self.grids:
            # Any real game or table of rules covers an example of two rows under its headings.
            if (1 if grid.header else 3) < len(grid.rows) < self.boxes[grid.name].height:
                own = [_as_users_own(row) for row in grid.rows[: max(len(grid.rows) // 3, 1)]]
                steps = [_typing(self.boxes[grid.name], own)]
                edit = self._edit(f"typing over the start of {grid.name}", grid, steps)
                yield edit._replace(meant={grid.name: own}, protected=True)

    def _of_a_cell(self, cell):
        box, name = self.boxes[cell.name], cell.name
        retyped = _typing(box, [[self._another_value(cell)]])
        aside = box._replace(left=box.left + 3)
        yield self._edit(f"cutting {name} aside", cell, [["cut", _at(box), _at(aside)], retyped])
        if others := [
            x for x in self.cells if x is not cell and self.boxes[x.name].sheet == box.sheet
        ]:
            other = self.draw.choice(others).name
            steps = [["cut", _at(box), _at(self.boxes[other])], retyped]
            yield self._edit(f"cutting {name} onto {other}", cell, steps)
        column = [[self._another_value(cell)]] * 4
        yield self._edit(f"pasting a column over {name}", cell, [_typing(box, column)])
        yield self._edit(f"deleting the row of {name}", cell, [["delete_row", _at(box)]])._replace(
            seen={}
        )
        far = box._replace(top=box.top + self.draw.randint(1, 25))
        yield self._moving_rows(f"deleting row {far.top}", cell, far, -1)
        yield self._moving_rows(f"inserting a row above {name}", cell, box, 1)

    def _of_a_grid(self, grid):
        box, name = self.boxes[grid.name], grid.name
        rows = [list(row) for row in self.samples.get(name, {}).get(name, grid.rows)]
        assert len(rows) > 1, f"The grid {name} needs SAMPLES in test_edits.py."
        width = max(map(len, rows))
        rows = [row + [None] * (width - len(row)) for row in rows]
        r = self.draw.randrange(1, len(rows))

        def row(index):
            return Box(box.top + index, box.left, 1, width, box.sheet)

        new = _as_users_own(rows[r])
        for index in sorted({0, r, len(rows), box.height}):
            edit = self._moving_rows(f"inserting row {index + 1} of {name}", grid, row(index), 1)
            edit.steps.append(_typing(row(index), [new]))
            yield edit._replace(seen=edit.seen | {name: _at(box._replace(height=box.height + 1))})
        for index in (0, r):
            yield self._moving_rows(f"deleting row {index + 1} of {name}", grid, row(index), -1)
        filled = row(0)._replace(height=len(rows))
        whole_rows = filled._replace(left=1, width=200)
        key = self.draw.randrange(width)
        yield self._edit(f"sorting {name}", grid, [["sort", _at(filled), key]])
        steps = [["sort", _at(whole_rows), box.left - 1 + key]]
        yield self._edit(f"sorting the whole rows of {name}", grid, steps)
        edit = self._edit(f"clearing row {r + 1} of {name}", grid, [["clear", _at(row(r))]])
        yield edit._replace(meant={name: rows[:r] + rows[r + 1 :]}, figures_only=True)
        last = min(len(rows), box.height - 1)
        for index in (0, r):
            steps = [["cut", _at(row(index)), _at(row(last))], _typing(row(index), [new])]
            yield self._edit(f"cutting row {index + 1} of {name} to its end", grid, steps)
        one, other = (Box(box.top + index, box.left + key, sheet=box.sheet) for index in (r, r - 1))
        steps = [["cut", _at(one), _at(other)], _typing(one, [[rows[r - 1][key]]])]
        yield self._edit(f"swapping two cells of {name} by cutting", grid, steps)
        column = box._replace(left=box.left + key, width=1)
        steps = [["cut", _at(column), _at(column._replace(left=box.right + 3))]]
        steps.append(_typing(column, [[each[key]] for each in reversed(rows)]))
        yield self._edit(f"cutting a column of {name} aside, and retyping it", grid, steps)
        steps = [_typing(column, [[each[key]] for each in reversed(rows)])]
        yield self._edit(f"pasting a column into {name}", grid, steps)
        for what, top, many in (
            ("too many rows", box.top, (rows * box.height)[: box.height] + [new] * 2),
            ("a row too high", box.top - 1, [*rows, new]),
        ):
            edit = self._edit(
                f"pasting {what} into {name}", grid, [_typing(box._replace(top=top), many)]
            )
            yield edit._replace(meant={name: many})

    def _edit(self, what, block, steps):
        return Edit(what, self.boxes[block.name].sheet, steps, self._seen())

    def _seen(self):
        return {name: _at(box) for name, box in self.boxes.items()}

    def _moving_rows(self, what, block, at, change):
        seen = {}
        for name, box in self.boxes.items():
            if box.sheet == at.sheet and at.top <= box.bottom:
                above = at.top < box.top + (change > 0)
                box = (
                    box._replace(top=box.top + change)
                    if above
                    else box._replace(height=box.height + change)
                )
            seen[name] = box.height and _at(box)
        step = ["insert_row" if change > 0 else "delete_row", _at(at)]
        return self._edit(what, block, [step])._replace(seen=seen if all(seen.values()) else {})

    def _another_value(self, cell):
        valid, value = cell.valid, cell.value
        if isinstance(valid, OneOf):
            return self.draw.choice(valid.options)
        if not isinstance(valid, Between):
            return "Mine" if value is None else value
        near = (value or max(valid.least, 0)) + 1 if valid.whole else (value or 1) * 0.9
        return min(max(near, valid.least), valid.most)

    def _fault(self, edit, found, meant):
        if problems := found["problems"]:
            return _fault_of_refusal(edit, str(problems[0]), found["sheets"][edit.sheet])
        if meant is None:
            return "the check is OK, though not all of the input can have been read"
        if meant["problems"]:
            return f"the check is OK, but typed afresh it says: {meant['problems'][0]}"
        for name, value in found["names"].items():
            expected = meant["names"][name]
            numbers = isinstance(value, float) and isinstance(expected, float)
            if not _same(value, expected) and (numbers or not edit.figures_only):
                return f"the check is OK, but {name} is {value!r}, not {expected!r}"
        for sheet, values in found["sheets"].items():
            if None in values:
                return f"the check is OK, but the sheet {sheet} shows an error"
            one, other = (sorted(each, key=_order) for each in (values, meant["sheets"][sheet]))
            same = len(one) == len(other) and all(map(_same, one, other))
            if not (same or edit.figures_only):
                return f"the check is OK, but {sheet} differs: {list(set(one) ^ set(other))[:4]}"
        return None


def _fault_of_refusal(edit, problem, shown):
    if not CURES.search(problem):
        return f"the check does not say what to do: {problem}"
    if edit.must_answer and "sheet" not in problem:
        return f"there is no answer: {problem}"
    if problem[:12] not in "".join(each for each in shown if isinstance(each, str)):
        return f"the edited sheet does not show the failed check: {problem}"
    return None


def _same(one, other):
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return one == other


def _order(value):
    return (value, 0) if isinstance(value, str) else ("", value or 0)


def _as_users_own(row):
    """With another name, or if it has none with its numbers in another order."""
    words = [at for at, cell in enumerate(row) if isinstance(cell, str)]
    if not words:
        return list(reversed(row))
    return [f"My {cell}" if at == words[-1] else cell for at, cell in enumerate(row)]


def _typing(box, rows):
    width = max(map(len, rows))
    rows = [[*row, *[None] * (width - len(row))] for row in rows]
    return ["type", _at(box._replace(height=len(rows), width=width)), rows]


def _at(box):
    return f"{box.sheet}!{box}"


def _box(name):
    ((sheet, cells),) = name.destinations
    return Box.at(cells)._replace(sheet=sheet)
