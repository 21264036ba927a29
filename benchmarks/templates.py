"""The templates in a real Calc: an edit with the add-in, beside calculating the portable copy."""

import statistics

from benchmarks.measure import Result
from ludosheet.workbooks import books
from tests.support import calc

# What a user changes first: a name, a row and a column in it from 0, and a value for each edit.
# The values differ, so that no cache answers.
EDITS = {
    "game": ("game", 1, 1, [0.5 + n / 100 for n in range(6)]),
    "odds": ("typed_rate", 0, 0, [f"1 in {7 + n}" for n in range(6)]),
    "pity": ("pulls", 0, 0, [130 + n for n in range(6)]),
    "dice": ("rolls", 0, 0, [1, 2, 3, 4, 5, 6]),
    "venture": ("coppers", 0, 0, [1, 2, 3, 4, 5, 6]),
    "skill": ("level", 0, 0, [1, 2, 3, 4, 5, 6]),
    "roll": ("typed", 0, 0, [f"4d6kh3+{n}" for n in range(6)]),
    "deck": ("size", 0, 0, [61 + n for n in range(6)]),
    "chain": ("goal", 0, 0, [f"square>={31 + n}" for n in range(6)]),
}


def cases():
    for kind in books.KINDS:
        *place, values = EDITS[kind]
        template, portable = (str(books.prebuilt(kind, each)) for each in (False, True))
        calls = calc.calls_made(template, place, values[:2])
        edits = calc.shared().ask("edits", template, place, values)
        whole = [calc.without_add_in().ask("seconds", portable) for _ in range(3)]
        case = f"An edit of the {kind} template in Calc, with {calls} calls"
        peer = "calculating all of its portable copy"
        yield Result(case, statistics.median(edits), peer, statistics.median(whole), goal=None)
