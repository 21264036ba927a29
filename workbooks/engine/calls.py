"""The functions that a translated formula calls back into Python."""

import functools
from collections.abc import Callable
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs import registry, runner
from ludosheet.udfs.cells import OMITTED
from ludosheet.workbooks.built_ins.criteria import Criterion
from ludosheet.workbooks.built_ins.typed import number_in, read_as
from ludosheet.workbooks.built_ins.values import (
    SKIPPED,
    Unsupported,
    beyond_the_engine,
    from_engine,
    repeated,
    rows_in,
    text_of,
    to_engine,
)
from ludosheet.workbooks.engine.compat.held import HeldRanges
from ludosheet.workbooks.engine.compat.places import Places
from ludosheet.workbooks.engine.compat.repaired import RepairedBuiltIns
from ludosheet.workbooks.engine.dates import date_reader
from ludosheet.workbooks.engine.workspace import Workspace


def add_calls(
    workspace: Workspace,
    on_error: Callable[[int, LudoError], None],
    places: Places,
    dates_from_1904: bool = False,
) -> None:
    """The engine keeps no messages, so `on_error` hears each of ours, with its caller's number."""
    ranges = HeldRanges()
    built_ins, dates = RepairedBuiltIns(dates_from_1904), date_reader(dates_from_1904)

    def define(name: str, function: Callable[..., Any]) -> None:
        def call(caller: float, *arguments: Any) -> Any:
            try:
                return function(int(caller), *arguments)
            except LudoError as failure:
                if isinstance(failure, Unsupported):
                    on_error(int(caller), failure)
                return to_engine(failure)

        workspace.define(name, call)

    def ours(caller: int, name: str, *arguments: Any) -> Any:
        given = [OMITTED if each == SKIPPED else from_engine(each) for each in arguments]
        result = runner.evaluate(registry.FORMULAS[name], given)
        if type(result) is float:
            return result
        for row in rows_in(result):
            for cell in row:
                if isinstance(cell, LudoError):
                    on_error(caller, cell)
        return to_engine(result)

    def indirect(caller: int, text: Any, style: Any, whole: float) -> str:
        if list in (type(text), type(style)):
            raise beyond_the_engine("INDIRECT of an array")
        in_a1_style = read_as("flag", style, dates)
        return places.indirect(caller, text_of(text), in_a1_style, bool(whole))

    @functools.cache
    def numbers_in_text() -> set[float | None]:
        return {number_in(text, dates) for text in places.texts}

    def criterion(given: Any, counting: float) -> Any:
        read = Criterion.read(given, dates)
        return read.for_the_engine(bool(counting), numbers_in_text())

    define("LUDO.OURS", ours)
    define("LUDO.BUILTIN", lambda _, *given: built_ins.call(*map(ranges.resolved, given)))
    define("LUDO.AS", lambda _, kind, value: built_ins.converted(kind, value))
    define("LUDO.WATCHED", _watched)
    define("LUDO.INDIRECT", indirect)
    define("LUDO.OFFSET", places.offset)
    define("LUDO.COUNTED", places.counted)
    workspace.define("LUDO.CRITERION", criterion)
    workspace.define("LUDO.HELD", ranges.hold)
    workspace.define("LUDO.SUMPRODUCT", ranges.sumproduct)
    workspace.define("LUDO.FITTED", _fitted)


def _watched(_: int, name: str, result: Any) -> Any:
    """The engine says that it lacks a form of argument with an error, which IFERROR would catch."""
    if any(
        type(cell) is dict and cell["kind"] == "NImpl" for row in rows_in(result) for cell in row
    ):
        raise beyond_the_engine(f"{name} with these arguments")
    return result


def _fitted(value: Any, height: float, width: float) -> Any:
    rows = repeated(rows_in(value), int(height), int(width))
    return [[0.0 if cell is None else cell for cell in row] for row in rows]
