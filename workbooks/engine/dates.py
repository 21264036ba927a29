"""Text that stands for a date or a time, as the engine reads it."""

import functools

from ludosheet.workbooks.built_ins.typed import DateReader
from ludosheet.workbooks.built_ins.values import is_number
from ludosheet.workbooks.engine.workspace import Workspace


@functools.cache
def date_reader(dates_from_1904: bool = False) -> DateReader:
    workspace = functools.cache(lambda: Workspace(dates_from_1904=dates_from_1904))

    def read(text: str) -> float | None:
        moment = workspace().value_of(f'"{text}"+0')
        return float(moment) if is_number(moment) else None

    return read
