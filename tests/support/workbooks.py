"""Comparing what workbooks hold."""

import math

import openpyxl


def stored_values(path):
    """{(sheet, "B3"): value}, without blanks and empty text."""
    return {
        (sheet.title, cell.coordinate): cell.value
        for sheet in openpyxl.load_workbook(path, data_only=True, read_only=True)
        for row in sheet
        for cell in row
        if cell.value not in (None, "")
    }


def differences(expected, found):
    """The cells that differ by more than rounding. A blank equals empty text."""

    def same(one, other):
        if isinstance(one, str) or isinstance(other, str):
            return one == other
        return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-14)

    pairs = {at: (expected.get(at, ""), found.get(at, "")) for at in expected | found}
    return {at: pair for at, pair in sorted(pairs.items()) if not same(*pair)}
