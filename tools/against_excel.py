"""How far `recalc` is from the results that Excel stored in a folder of workbooks.

python -m tools.against_excel FOLDER [--all]

It lists the cells that differ with no error and no warning; with --all, every cell that differs
though it uses only checked built-ins. The calculation never sees the stored results.
"""

import argparse
import collections
import sys
import zipfile
from pathlib import Path
from xml.parsers.expat import ExpatError

from ludosheet.core.errors import LudoError
from ludosheet.workbooks.built_ins.signatures import CHECKED
from ludosheet.workbooks.recalc.dependence import mentions
from ludosheet.workbooks.recalc.package import Package
from ludosheet.workbooks.recalc.recalculation import VOLATILE, Recalculation
from ludosheet.workbooks.recalc.workbook import Workbook
from ludosheet.workbooks.xlsx.addresses import formula_at

MAX_SILENT = 25
SAME, FAILURE, WARNED = "The same", "Listed as beyond the engine", "Differ, with a warning"
ERROR, SILENT = "Differ, and are listed as an error", "Differ in silence"


def saved_by_excel(path):
    """By the mark that Excel leaves, since other writers also give Excel as their name."""
    try:
        with zipfile.ZipFile(path) as archive:
            return b'appName="xl"' in archive.read("xl/workbook.xml")
    except (zipfile.BadZipFile, KeyError):  # it has a password, or is damaged on purpose
        return False


def compared(path, counts, calls):
    """Counts each cell with a stored result. Yields those that differ with no warning."""
    try:
        book = Workbook(Package(path))
    except (LudoError, LookupError, SyntaxError, ValueError, ExpatError) as refusal:
        print(f"{path.stem} is refused: {refusal!r}")
        return
    stored = [sheet.stored for sheet in book.sheets]
    for sheet in book.sheets:
        sheet.stored = {}
    done = Recalculation(book)
    for sheet, results in zip(book.sheets, stored, strict=True):
        sheet.stored = results
    graph = done.dependence
    volatile = graph.fed_by(graph.calling(VOLATILE.__contains__))
    warned = graph.fed_by(graph.calling(done.calculation.unchecked.__contains__))
    differing = collections.defaultdict(list)
    for difference in done.differences():
        differing[difference.formula].append(difference)
    for number, mentioned in enumerate(mentions(book)):
        sheet, position, formula = book.formulas[number]
        cells = sum(cell in sheet.stored for cell in sheet.cells_of(position))
        if number in volatile:
            continue
        if number in done.failed:
            counts[FAILURE] += cells
            if number in done.calculation.failed and mentioned.calls <= CHECKED:
                reason = done.calculation.failed[number]
                for difference in differing[number][:1]:
                    text = formula_at(formula.pattern, *position)
                    yield FAILURE, difference._replace(calculated=str(reason)), text
            continue
        counts[SAME] += cells - len(differing[number])
        calls.update(mentioned.calls if cells and not differing[number] else ())
        for difference in differing[number]:
            is_error = isinstance(difference.calculated, LudoError)
            kind = WARNED if number in warned else ERROR if is_error else SILENT
            counts[kind] += 1
            if kind != WARNED:
                yield kind, difference, formula_at(formula.pattern, *position)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()
    paths = [path for path in sorted(options.folder.rglob("*.xlsx")) if saved_by_excel(path)]
    counts = collections.Counter(dict.fromkeys([SAME, FAILURE, WARNED, ERROR, SILENT], 0))
    calls = collections.Counter()
    for path in paths:
        for kind, found, formula in compared(path, counts, calls):
            if options.all or kind == SILENT:
                excel, ours = (getattr(v, "code", v) for v in (found.stored, found.calculated))
                print(f"{path.stem} {found.cell} ={formula}: Excel {excel!r}, ours {ours!r}")
    print(f"\n| Cells of {len(paths)} workbooks | {counts.total():,} |\n|---|---|")
    for kind, count in counts.items():
        print(f"| {kind} | {count:,} |")
    print("\nChecked built-ins that no cell compared:", *sorted(CHECKED - set(calls)))
    return int(counts[SILENT] > MAX_SILENT or not paths)


if __name__ == "__main__":
    sys.exit(main())
