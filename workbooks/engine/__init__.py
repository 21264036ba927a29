"""The engine of users' own formulas: formualizer, with our formulas beside its built-ins.

names        the names of functions, as files spell them
translation  rewrites a formula so that the engine calculates what a spreadsheet would
terms        the translated pieces
compat/      the repairs that a translation uses
calls        the functions that a translated formula calls back
dates        text that stands for a date
workspace    a formualizer workbook that can call Python safely
"""

import functools
import re
from typing import Any

from ludosheet.core.errors import LudoError, OutOfRange
from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.values import (
    MAX_CELLS,
    Unsupported,
    as_result,
    beyond_the_engine,
    error,
)
from ludosheet.workbooks.engine.calls import add_calls
from ludosheet.workbooks.engine.compat.constants import LONG_ARRAY, with_long_arrays_set_aside
from ludosheet.workbooks.engine.compat.places import Places
from ludosheet.workbooks.engine.terms import CALLER, Size, Term
from ludosheet.workbooks.engine.translation import Translation
from ludosheet.workbooks.engine.workspace import BLANK_SHEET, EngineFailure, Workspace

_MAX_FORMULA_LENGTH = 1_000_000
_AREA = re.compile(r"[A-Z]{1,3}[0-9]+(:[A-Z]{1,3}[0-9]+)?|[A-Z]{1,3}:[A-Z]{1,3}|[0-9]+:[0-9]+")


class Engine:
    """Evaluates formulas one at a time, on an empty sheet.

    `unchecked` collects the built-ins that they used and that are not checked against Excel.
    """

    def __init__(self) -> None:
        self.unchecked: set[str] = set()
        self._failures: dict[str, LudoError] = {}
        self._translated = functools.lru_cache(1000)(self._translate)
        self._arrays: list[Any] = []
        self._start()

    def evaluate(self, formula: str) -> Any:
        """A value, a LudoError that says why, or a list of rows of either."""
        self._failures.clear()
        self._unsupported: list[Unsupported] = []
        try:
            text, self._arrays = with_long_arrays_set_aside(_checked(formula))
            translated = self._translated(text)
            with self._workspace.interruptible():
                result = self._workspace.value_of(translated)
        except CellError as refusal:
            return refusal
        except EngineFailure as failure:
            self._start()
            return failure
        if self._unsupported:  # even if IFERROR has caught it
            return self._unsupported[0]
        if type(result) is not list:
            return self._explained(result)
        if len(result) * len(result[0]) > MAX_CELLS:
            return OutOfRange(f"The result has over {MAX_CELLS:,} cells. Ask for fewer.")
        return [[self._explained(cell) for cell in row] for row in result]

    def _start(self) -> None:
        self._workspace = Workspace()
        add_calls(self._workspace, self._note_failure, _EmptySheet())
        self._workspace.define(LONG_ARRAY, lambda index: self._arrays[int(index)])

    def _note_failure(self, _: int, failure: LudoError) -> None:
        if isinstance(failure, Unsupported):
            self._unsupported.append(failure)
        self._failures.setdefault(failure.code, failure)

    def _translate(self, formula: str) -> str:
        translation = Translation(formula, _EmptySheet(), as_array=True)
        self.unchecked |= translation.unchecked
        return translation.text.replace(CALLER, "0")

    def _explained(self, value: Any) -> Any:
        result = as_result(value)
        return self._failures.get(result.code, result) if type(value) is dict else result


def _checked(formula: str) -> str:
    formula = formula.strip().removeprefix("=")
    if not formula:
        raise CellError(
            "#NAME?", "The formula is empty. Write one, such as =CUMPROB_ROLLS(1/6, 0.9)."
        )
    if len(formula) > _MAX_FORMULA_LENGTH:
        raise CellError(
            "#NAME?",
            f"The formula has over {_MAX_FORMULA_LENGTH:,} characters. Put the data in a file.",
        )
    return formula


class _EmptySheet(Places):
    has_numbers_in_text = False

    def reference(self, text: str, whole: bool) -> Term:
        area = text.upper().replace("$", "")
        if not _AREA.fullmatch(area):
            raise error("#REF!" if "!" in text else "#NAME?")
        if not whole and re.fullmatch("[A-Z:]+|[0-9:]+", area):
            area = "A1"
        return Term(f"{BLANK_SHEET}!{area}", Size.MANY if ":" in area else Size.ONE, True)

    def is_own_function(self, spelling: str) -> bool:
        return False

    def indirect(self, caller: int, text: str, in_a1_style: bool, whole: bool) -> str:
        if not in_a1_style:
            raise beyond_the_engine("INDIRECT in the R1C1 style outside a workbook")
        if not _AREA.fullmatch(text.upper().replace("$", "")):
            raise error("#REF!")
        return self.reference(text, whole).text


def unchecked_warning(function: str) -> str:
    return (
        f"Warning: {function} is not among the built-ins that are checked against Excel, and the "
        "embedded engine may get it wrong. Compare the result with a spreadsheet program's."
    )
