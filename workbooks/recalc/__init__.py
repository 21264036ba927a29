"""Calculating a user's own workbook, with no spreadsheet program.

package        the file as a zip of parts
workbook       its sheets, names and tables
sheets         one sheet's cells
links          values kept for other workbooks
scope          what a formula's references stand for
scratch        the bare workbook that the engine loads
places         INDIRECT, OFFSET and hidden rows
calculation    one run of the engine
dependence     which formulas feed which
recalculation  the runs, and the guards on their results
failures       the cells that ended in an error
checks         the check lines of our templates
storing        writes the results into the file
spelling       writes our functions' names bare
"""

import contextlib
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.workbooks.built_ins.values import text_of
from ludosheet.workbooks.engine import unchecked_warning
from ludosheet.workbooks.recalc.checks import failed_checks
from ludosheet.workbooks.recalc.failures import Failure, failures, place
from ludosheet.workbooks.recalc.package import Package
from ludosheet.workbooks.recalc.recalculation import Difference, Recalculation
from ludosheet.workbooks.recalc.sheets import MAX_CELLS, TooManyCells
from ludosheet.workbooks.recalc.spelling import with_bare_names, without_link_to_add_in
from ludosheet.workbooks.recalc.storing import with_results
from ludosheet.workbooks.recalc.workbook import Workbook

_MAX_SHOWN = 5


class Recalculated(NamedTuple):
    """`formulas` were calculated, and `kept` others not. `failed_checks` are a template's."""

    content: bytes
    formulas: int
    failures: list[Failure]
    warnings: list[str]
    kept: int
    failed_checks: list[str]


def recalculate(path: Path, only_ours: bool = False) -> Recalculated:
    with _damage_explained(path):
        package = Package(path)
        book = Workbook(package)
    done = Recalculation(book, only_ours)
    results = done.calculation.results
    parts = {each.sheet.part: with_results(each) for each in results.values()}
    with _damage_explained(path):
        others = [book.part, *(table.part for table in book.tables.values())]
        parts |= {part: package.xml(part) for part in others}
        parts = {part: with_bare_names(xml, book) for part, xml in parts.items()}
        changed = {part: xml for part, xml in parts.items() if xml != package.xml(part)}
        content = package.copy(changed | without_link_to_add_in(book, parts))
    return Recalculated(
        content,
        len(book.formulas) - len(done.kept),
        list(failures(list(results.values()))),
        list(_warnings(book, done)),
        len(done.kept),
        failed_checks(book, results),
    )


def _warnings(book: Workbook, done: Recalculation) -> Iterator[str]:
    def first_use(number: int) -> str:
        sheet, position, _ = book.formulas[number]
        return f"first used in {place(sheet, *position)}"

    for name, number in sorted(done.calculation.unchecked.items()):
        yield unchecked_warning(f"{name}, {first_use(number)},")
    for file, number in sorted(done.calculation.linked.items()):
        yield (
            f"Note: the workbook {file}, {first_use(number)}, was not opened. Its cells have the "
            "values that this file keeps for them, which may be old."
        )
    if not book.full_precision:
        yield (
            "Warning: the workbook asks for precision as displayed, but all digits were used. "
            "Write ROUND where the rounding matters."
        )
    if done.could_be_kept():
        yield (
            "Note: the file stores results for some cells that could not be calculated. "
            "To keep them, add --only-ours."
        )
    if surprises := done.surprises():
        yield _differences_warning(surprises)


def _differences_warning(found: list[Difference]) -> str:
    count = "1 cell" if len(found) == 1 else f"{len(found):,} cells"
    lines = [f"Warning: {count} that no ludosheet formula feeds came out unlike the stored result:"]
    lines += [
        f"  {each.cell}: stored {_shown(each.stored)}, calculated {_shown(each.calculated)}"
        for each in found[:_MAX_SHOWN]
    ]
    lines += [f"  and {len(found) - _MAX_SHOWN:,} more"] * (len(found) > _MAX_SHOWN)
    cure = (
        "Either the stored results were out of date, or the embedded engine differs from your "
        "spreadsheet program. To keep the stored results of such cells, add --only-ours."
    )
    return "\n".join([*lines, cure])


def _shown(value: Any) -> str:
    if isinstance(value, str):
        return f"“{textwrap.shorten(value, 200) if len(value) > 200 else value}”"
    return value.code if isinstance(value, LudoError) else text_of(value) or "nothing"


@contextlib.contextmanager
def _damage_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (LudoError, MemoryError):
        raise
    except TooManyCells:
        raise OutOfRange(
            f"{path} has over {MAX_CELLS:,} cells. Split it, or use a spreadsheet program."
        ) from None
    except Exception as error:  # a damaged file can fail anywhere in the zip and XML parsers
        raise BadValue(
            f"{path} is damaged, or is no workbook. Open it in a spreadsheet program and save it "
            "as .xlsx."
        ) from error
