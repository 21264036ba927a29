"""The embedded formula engine: formualizer, with our formulas beside its built-ins."""

from collections.abc import Callable
from typing import Any

import formualizer

from ludosheet.core.errors import LudoError
from ludosheet.udfs import registry, runner
from ludosheet.udfs.cells import OMITTED, CellError
from ludosheet.udfs.declaration import Formula

ERROR_KINDS = {
    "#NULL!": "Null",
    "#DIV/0!": "Div",
    "#VALUE!": "Value",
    "#REF!": "Ref",
    "#NAME?": "Name",
    "#NUM!": "Num",
    "#N/A": "Na",
    "#SPILL!": "Spill",
    "#CALC!": "Calc",
}
_ERROR_CODES = {kind: code for code, kind in ERROR_KINDS.items()}
_PLAIN_REASONS = {
    "#DIV/0!": "The formula divides by zero. Check its divisors.",
    "#REF!": "The formula asks for a row or column that is not there. Check its positions.",
    "#NUM!": "A number in the formula is out of range. Check the built-in functions' arguments.",
    "#N/A": "A value in the formula is not available. Check what it looks up.",
    "#NAME?": "The formula has a name that means nothing here. Put text in double quotes.",
}
_OTHER_REASON = "A value in the formula is of the wrong kind. Check the functions' arguments."

# The engine hands over a skipped argument as 0, so this text is written in its place.
_SKIPPED = "\ue000skipped"
_LONGEST_FORMULA = 1_000_000


class Engine:
    """Evaluates formulas one at a time, on an empty sheet."""

    def __init__(self) -> None:
        self._book = formualizer.Workbook()
        self._book.add_sheet("Sheet1")
        self._book.set_changelog_enabled(False)
        self._taken: list[Any] = []
        self._failures: list[LudoError] = []
        add_formulas(self._book, self._failures.append)
        # Taking the result as an argument gives a whole array, with no cells to spill into.
        self._book.register_function("LUDO.TAKE", self._taken.append)

    def define(self, name: str, function: Callable[..., Any]) -> None:
        """Add a function of plain values."""
        self._book.register_function(name, function)

    def evaluate(self, formula: str) -> Any:
        """A value, a LudoError that says why, or a list of rows of either."""
        text = "=" + formula.strip().removeprefix("=")
        if problem := _syntax_problem(text):
            return CellError("#NAME?", problem)
        self._taken.clear()
        self._failures.clear()
        self._book.set_formula("Sheet1", 1, 16384, f"=LUDO.TAKE({with_skips_marked(text)[1:]})")
        outcome = self._book.evaluate_cell("Sheet1", 1, 16384)
        result = from_engine(self._taken[-1] if self._taken else outcome)
        return self._explained(result, text) if isinstance(result, LudoError) else result

    def _explained(self, error: LudoError, formula: str) -> LudoError:
        if error.code == "#NAME?" and (unknown := self._unknown_function(formula)):
            return CellError(
                error.code, f"There is no function {unknown}. {registry.suggestion(unknown)}"
            )
        for failure in self._failures:
            # INDEX of an error is #REF! in this engine, and that error in Excel and Calc.
            if error.code in (failure.code, "#REF!"):
                return failure
        return error

    def _unknown_function(self, formula: str) -> str | None:
        for name in functions_in(formula):
            self._book.set_formula("Sheet1", 1, 16384, f"={name}()")
            probe = from_engine(self._book.evaluate_cell("Sheet1", 1, 16384))
            if isinstance(probe, LudoError) and probe.code == "#NAME?":
                return name
        return None


def add_formulas(book: formualizer.Workbook, on_error: Callable[[LudoError], None]) -> None:
    """Teach a workbook every formula. Its cells' formulas need `with_skips_marked`."""

    def callback(formula: Formula) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            given = [OMITTED if each == _SKIPPED else from_engine(each) for each in arguments]
            result = runner.evaluate(formula, given)
            if isinstance(result, LudoError):
                on_error(result)
            return to_engine(result)

        return call

    for name, formula in registry.FORMULAS.items():
        book.register_function(name, callback(formula))


def from_engine(value: Any) -> Any:
    if type(value) is list:
        return [
            [from_engine(cell) for cell in row] if dict in map(type, row) else row for row in value
        ]
    if type(value) is dict:
        code = _ERROR_CODES.get(value.get("kind", ""), "#VALUE!")
        return CellError(code, value.get("message") or _PLAIN_REASONS.get(code, _OTHER_REASON))
    return value


def to_engine(value: Any) -> Any:
    if isinstance(value, list):
        return [to_engine(part) for part in value]
    if isinstance(value, LudoError):
        return {"type": "Error", "kind": ERROR_KINDS[value.code], "message": str(value)}
    return float(value) if type(value) is int else value


def functions_in(formula: str) -> list[str]:
    """The names of the functions that a formula calls, in upper case."""
    tokens = formualizer.tokenize(formula).tokens()
    return [token.value[:-1].upper() for token in tokens if _opens_call(token)]


def with_skips_marked(formula: str) -> str:
    """`F(1,,3)` with a mark in the gap, where F is one of ours."""
    if not any(gap in "".join(formula.split()) for gap in (",,", "(,", ",)")):
        return formula
    pieces, ours, previous = ["="], [False], ""
    for token in formualizer.tokenize(formula).tokens():
        text = token.value
        if ours[-1] and previous + text in ("(,", ",,", ",)"):
            pieces.append(f'"{_SKIPPED}"')
        if str(token.subtype) == "Open":
            ours.append(text[:-1].upper() in registry.FORMULAS)
        elif str(token.subtype) == "Close":
            ours.pop()
        previous = text.strip()[-1:] or previous
        pieces.append(text)
    return "".join(pieces)


def _opens_call(token: formualizer.Token) -> bool:
    return str(token.token_type) == "Func" and str(token.subtype) == "Open"


def _syntax_problem(formula: str) -> str:
    if formula == "=":
        return "The formula is empty. Write one, such as =CUMPROB_ROLLS(1/6, 0.9)."
    if len(formula) > _LONGEST_FORMULA:
        return f"The formula has over {_LONGEST_FORMULA:,} characters. Put the data in a file."
    try:
        formualizer.parse(formula)
    except (formualizer.ParserError, formualizer.TokenizerError, UnicodeError):
        return (
            "The formula cannot be read. Check its brackets and quotes, "
            "and put commas between arguments and points in decimals."
        )
    return ""
