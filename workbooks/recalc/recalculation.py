"""Calculating a workbook, with guards against differing from a spreadsheet program in silence."""

import functools
import math
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ludosheet.core.errors import LudoError
from ludosheet.udfs import registry
from ludosheet.workbooks.built_ins.typed import only_we_read, stands_for_a_value
from ludosheet.workbooks.built_ins.values import Circular, Unsupported
from ludosheet.workbooks.engine.dates import date_reader
from ludosheet.workbooks.recalc.calculation import WorkbookPass
from ludosheet.workbooks.recalc.dependence import UNKNOWN, Dependence
from ludosheet.workbooks.recalc.failures import place
from ludosheet.workbooks.recalc.storing import stored_code
from ludosheet.workbooks.recalc.workbook import Workbook

VOLATILE = frozenset({"CELL", "INFO", "NOW", "RAND", "RANDARRAY", "RANDBETWEEN", "TODAY"})
_FINDING_CELLS = frozenset({"INDIRECT", "OFFSET"})


class Difference(NamedTuple):
    formula: int
    cell: str
    stored: Any
    calculated: Any


class Recalculation:
    """`kept` has the formulas whose stored results stand, and `failed` those that got none."""

    def __init__(self, book: Workbook, only_ours: bool = False) -> None:
        self._book = book
        rows = (row for sheet in book.with_linked_sheets for row in sheet.rows.values())
        self._texts = _texts_among(value for row in rows for value in row.values.values())
        self._circled: set[int] = set()
        if only_ours:
            self._calculate_ours()
        else:
            self._calculate(kept=set())
        self.failed = self._spread_failures() if self.calculation.failed else set()

    @functools.cached_property
    def dependence(self) -> Dependence:
        return Dependence(self._book, self.calculation.outputs, self.calculation.places.found)

    def differences(self) -> Iterator[Difference]:
        """Every cell that was calculated, and does not hold what the file stored."""
        for number, (sheet, _, _) in enumerate(self._book.formulas):
            if sheet.stored and number not in self.kept:
                values = self.calculation.results[sheet.name].values
                for cell in sorted(self.calculation.outputs[number]):
                    if cell in sheet.stored and not _agree(sheet.stored[cell], values[cell]):
                        at = place(sheet, *cell)
                        yield Difference(number, at, sheet.stored[cell], values[cell])

    def surprises(self) -> list[Difference]:
        """The differences that nothing of ours, nothing volatile and no failure explains."""
        found = [each for each in self.differences() if each.formula not in self.failed]
        changing = self._changing() if found else set()
        return [each for each in found if each.formula not in changing]

    def could_be_kept(self) -> bool:
        """Whether `only_ours` would save a formula that failed."""
        formulas = self._book.formulas
        stored = {n for n in self.failed if formulas[n].position in formulas[n].sheet.stored}
        return bool(stored and not self.kept and stored - self._changing())

    def _calculate(self, kept: set[int]) -> None:
        self.kept = kept
        while True:
            self.calculation = WorkbookPass(self._book, kept, self._texts, self._circled)
            vars(self).pop("dependence", None)
            if not (self._found_circles() or self._found_texts()):
                return

    def _found_circles(self) -> bool:
        """A new one may be only a lookup in its own table, which the next run narrows."""
        circled = {n for n, why in self.calculation.failed.items() if isinstance(why, Circular)}
        new = circled - self._circled
        self._circled |= new
        return bool(new)

    def _found_texts(self) -> bool:
        """Reading numbers in text is slow, so a run does it only if there is such text."""
        if self._texts:
            return False
        for results in self.calculation.results.values():
            self._texts |= _texts_among([*results.values.values(), *results.contents.values()])
        return bool(self._texts)

    def _calculate_ours(self) -> None:
        """Where INDIRECT and OFFSET point, and how far a spill grows, only a run can tell."""
        formulas = self._book.formulas
        stored = {number for number, each in enumerate(formulas) if each[1] in each.sheet.stored}
        before = Dependence(self._book, [each.sheet.cells_of(each[1]) for each in formulas], {})
        finding = before.calling(_FINDING_CELLS.__contains__)
        self._calculate(stored - set(before.fed_by([*before.calling(_changes), *finding])))
        lost = self.dependence.fed_by(self.calculation.failed).keys() & finding
        kept = stored - self._changing() - set(self.dependence.fed_by(lost))
        while kept != self.kept:
            self._calculate(kept)
            kept = kept - self._changing()

    def _changing(self) -> set[int]:
        return set(self.dependence.fed_by(self.dependence.calling(_changes)))

    def _spread_failures(self) -> set[int]:
        failed = self.calculation.failed
        feeders = self.dependence.fed_by(failed, stopping_at=self.kept)
        origins: dict[int, int] = {}
        for number, feeder in feeders.items():
            origin = origins[number] = origins.get(feeder, number)
            sheet, position, _ = self._book.formulas[origin]
            how = "reads" if feeder == origin else "depends on"
            reason = f"It {how} {place(sheet, *position)}, which could not be calculated."
            self.calculation.fail(
                number, failed.get(number) or Unsupported(failed[origin].code, reason)
            )
        return set(feeders)


def _changes(function: str) -> bool:
    return function in registry.FORMULAS or function in VOLATILE or function == UNKNOWN


def _texts_among(values: Iterable[Any]) -> frozenset[str]:
    texts = frozenset(filter(only_we_read, {value for value in values if type(value) is str}))
    return texts if any(stands_for_a_value(text, date_reader()) for text in texts) else frozenset()


def _agree(stored: Any, calculated: Any) -> bool:
    """Numbers agree to 9 digits, or as what rounding leaves of a 0. Calc stores TRUE as 1."""
    if isinstance(stored, LudoError) and isinstance(calculated, LudoError):
        return stored_code(stored) == stored_code(calculated)
    if isinstance(stored, float) and isinstance(calculated, float):
        dust = 0 if stored and calculated else 1e-14
        return math.isclose(stored, calculated, rel_tol=1e-9, abs_tol=dust)
    return bool(stored == calculated)
