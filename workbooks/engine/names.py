"""The names of functions, as files spell them."""

import functools
import re

from ludosheet.udfs import registry
from ludosheet.workbooks.engine.workspace import Workspace

_NEWER = re.compile(r"^(_XLFN\.|_XLWS\.)+")
_ADD_IN = re.compile(r"^(.*!)?(_XLUDF\.|_XLDUDF_|_XLL\.|ORG\.LUDOSHEET\.ADDIN\.)?")


def our_name(spelling: str) -> str | None:
    """Ours for `[1]!NAME`, `_xludf.NAME`, `_xldudf_NAME` and the like, else None."""
    name = _ADD_IN.sub("", spelling.upper())
    return name if name in registry.FORMULAS else None


def plain_name(spelling: str) -> str:
    return our_name(spelling) or _NEWER.sub("", spelling.upper())


@functools.lru_cache(1000)
def engine_has(name: str) -> bool:
    if not re.fullmatch(r"[A-Z][A-Z0-9.]*", name) or name.startswith("LUDO."):
        return False
    probe = Workspace().value_of(f"{name}()")
    return not (type(probe) is dict and probe["kind"] == "Name")
