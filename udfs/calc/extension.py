"""Building ludosheet.oxt from the registry."""

import io
import json
import sys
import zipfile
from importlib import resources
from typing import Any

from ludosheet.udfs.registry import FORMULAS
from ludosheet.udfs.version import VERSION

FILE_NAME = "ludosheet.oxt"
IDENTIFIER = "org.ludosheet.addin"
_PACKAGE = "pythonpath/ludosheet_calc"
SETTINGS = f"{_PACKAGE}/settings.json"
_SOURCES = ("binding.py", "component.py", "errors.py", "link.py")


def settings(python: str = sys.executable) -> dict[str, Any]:
    """All that the extension knows of this installation."""
    return {
        "version": VERSION,
        # -E, since Calc exports its own PYTHONPATH; -P keeps the working folder off the path.
        "command": [python, "-E", "-P", "-m", "ludosheet.udfs.calc.worker"],
        "formulas": {
            name: {
                "summary": formula.summary,
                "arguments": [[each.name, each.kind.help] for each in formula.parameters],
            }
            for name, formula in FORMULAS.items()
        },
    }


def build(python: str = sys.executable) -> bytes:
    """The extension, which will start its worker with `python`."""
    here = resources.files(__package__)
    parts = {
        "META-INF/manifest.xml": (here / "manifest.xml").read_text("utf-8"),
        "description.xml": (here / "description.xml")
        .read_text("utf-8")
        .format(identifier=IDENTIFIER, version=VERSION),
        "jobs.xcu": (here / "jobs.xml").read_text("utf-8"),
        "components.xml": (here / "components.xml").read_text("utf-8"),
        "formulas.idl": _interface(),
        "addin.py": "from ludosheet_calc.component import g_ImplementationHelper\n",
        f"{_PACKAGE}/__init__.py": "",
        **{f"{_PACKAGE}/{name}": (here / name).read_text("utf-8") for name in _SOURCES},
        SETTINGS: json.dumps(settings(python)),
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def _interface() -> str:
    """Arguments go by number, since their own names may be words of the language."""
    methods = [
        f"  sequence< sequence<any> > {name}("
        + ", ".join(f"[in] any a{position}" for position in range(len(formula.parameters)))
        + ");\n"
        for name, formula in FORMULAS.items()
    ]
    return (
        "module com { module sun { module star { module uno {\n"
        "  published interface XInterface {};\n}; }; }; };\n"
        f"module org {{ module ludosheet {{ interface XFormulas {{\n{''.join(methods)}}}; }}; }};\n"
    )
