"""Makes the edits of edits.py in Calc, each undone before the next. calc_driver.py runs it."""

import contextlib

import uno
from com.sun.star.sheet.CellFlags import FORMULA
from com.sun.star.table import TableSortField
from com.sun.star.uno import RuntimeException

driver = globals()["driver"]


def try_edits(path, start, edits, names, checks):
    """For each edit: what the workbook shows, and what it shows with the inputs typed afresh."""
    document = driver.load(path)
    try:
        editor = Editor(document, names, checks)
        for name, rows in start.items():
            driver.change(driver.find(document, name), rows)
        document.calculateAll()
        return [editor.outcome(edit) for edit in edits]
    finally:
        document.close(True)


class Editor:
    def __init__(self, document, names, checks):
        self.document, self.names, self.checks = document, names, checks
        self.shown = [sheet for sheet in document.Sheets if sheet.IsVisible]
        self.protected = [sheet for sheet in self.shown if sheet.isProtected()]

    def outcome(self, edit):
        self.protect(edit["protected"])
        with self.undone(place for action, place, *_ in edit["steps"] if action == "type"):
            for action, place, *more in edit["steps"]:
                with contextlib.suppress(RuntimeException):  # protection refuses it
                    getattr(self, action)(self.find(place), *more)
            found, meant = self.look(edit["sheet"]), None
            seen = {} if found["problems"] else edit["seen"]
            inputs = {name: self.find(at).DataArray for name, at in seen.items()}
        if inputs:
            with self.undone(inputs):
                if all(self.retype(*each) for each in (inputs | edit["meant"]).items()):
                    meant = self.look(edit["sheet"])
        return found, meant

    def find(self, place):
        return driver.find(self.document, place)

    def protect(self, wanted):
        for sheet in self.protected:
            sheet.protect("") if wanted else sheet.unprotect("")

    @contextlib.contextmanager
    def undone(self, typed_in):
        """Undoing `setDataArray` leaves what went into blank cells, so those are cleared."""
        blanks = [self.find(place).queryEmptyCells() for place in typed_in]
        blanks = [(each.Sheet, driver.corners(each)) for x in blanks for each in x.RangeAddresses]
        history = self.document.UndoManager
        history.clear()
        yield
        while history.isUndoPossible():
            history.undo()
        for sheet, corners in blanks:
            self.clear(self.document.Sheets[sheet].getCellRangeByPosition(*corners))

    def look(self, edited):
        """The names' values, and those of each sheet's formulas. An error among those is None."""
        problems = [found for found in map(self.value, self.checks) if found != "OK"]
        sheets = {}
        for sheet in self.shown:
            if sheet.Name == edited or not problems:
                parts = sheet.queryVisibleCells().queryContentCells(FORMULA)
                values = (value for part in parts for row in part.DataArray for value in row)
                sheets[sheet.Name] = [value for value in values if value != ""]
        names = {name: self.value(name) for name in self.names if not problems}
        return {"problems": problems, "names": names, "sheets": sheets}

    def value(self, name):
        if (cells := self.find(name)) is None:
            return "#REF!"
        cell = cells.getCellByPosition(0, 0)
        return cell.String if cell.Error else cell.DataArray[0][0]

    def retype(self, name, rows):
        """Whether there was room for them."""
        cells = self.find(name)
        before = [list(row) for row in cells.DataArray]
        blank = [""] * len(before[0])
        rows = [[*map(driver.as_data, row), *blank[len(row) :]] for row in rows]
        rows, beyond = (rows + [blank] * len(before))[: len(before)], rows[len(before) :]
        if rows != before:
            self.type(cells, rows)
        return all(row == blank for row in beyond)

    def type(self, cells, rows):
        cells.setDataArray([[*map(driver.as_data, row)] for row in rows])

    def clear(self, cells):
        cells.clearContents(driver.CONTENTS)

    def insert_row(self, cells):
        cells.Rows.insertByIndex(0, 1)

    def delete_row(self, cells):
        cells.Rows.removeByIndex(0, 1)

    def sort(self, cells, column):
        fields = uno.Any("[]com.sun.star.table.TableSortField", (TableSortField(Field=column),))
        uno.invoke(cells, "sort", (driver.properties(SortFields=fields, ContainsHeader=False),))

    def cut(self, cells, to):
        """By the menu's commands, since `moveRange` cannot be undone in full."""
        create = driver.services.createInstance
        create("com.sun.star.sheet.GlobalSheetSettings").ReplaceCellsWarning = False
        view, dispatcher = (
            self.document.CurrentController,
            create("com.sun.star.frame.DispatchHelper"),
        )
        for place, command in ((cells, "Cut"), (self.find(to), "Paste")):
            view.select(place)
            dispatcher.executeDispatch(view.Frame, f".uno:{command}", "", 0, ())
