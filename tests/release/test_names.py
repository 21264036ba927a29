import collections
import re

from tests.support.paths import ROOT

FOLDERS = ("core", "udfs", "workbooks", "ludosheet/cli")


def test_no_two_classes_share_a_name():
    sources = (path.read_text("utf-8") for each in FOLDERS for path in (ROOT / each).rglob("*.py"))
    names = [name for source in sources for name in re.findall(r"(?m)^class (\w+)", source)]
    assert len(names) > 100
    shared = {name for name, count in collections.Counter(names).items() if count > 1}
    # Each book has its own Formulas, and an option's kinds are named after a formula's.
    assert shared <= {"Formulas", "Choice", "Number", "Text"}


def test_only_one_folder_imports_scipy():
    importing = re.compile(r"(?m)^ *(from|import) scipy\b")
    paths = (path for each in FOLDERS for path in (ROOT / each).rglob("*.py"))
    folders = {path.parent for path in paths if importing.search(path.read_text("utf-8"))}
    assert folders == {ROOT / "core" / "numerics"}
