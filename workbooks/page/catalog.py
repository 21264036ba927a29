"""What the page offers, as JSON. It is written once, when the site is built."""

import csv
import re
from pathlib import Path
from typing import Any

from ludosheet.udfs.registry import FORMULAS
from ludosheet.workbooks import options
from ludosheet.workbooks.options.kinds import Choice
from ludosheet.workbooks.options.model import ExampleQuestion, Option, Report
from ludosheet.workbooks.page.blocks import charts_in
from ludosheet.workbooks.page.wording import sentence

_LONGEST_PLACEHOLDER = 12


def kinds(root: Path) -> list[dict[str, Any]]:
    """`root` is the folder that the examples' paths start from."""
    reports = {kind: options.report(kind) for kind in options.REPORTS}
    return [
        {
            "name": kind,
            "title": report.title,
            "asks": report.asks,
            "fields": [_field(option, report) for option in report.options if option.on_page],
            "examples": [_example(example, root) for example in report.examples],
        }
        for kind, report in sorted(reports.items(), key=lambda each: each[1].rank)
    ]


def preview(sheets: list[dict[str, Any]]) -> dict[str, Any]:
    """For a card on the front page: an answer up to its key figure, and its chart's outline."""
    answer = next(block["text"] for block in sheets[0]["lead"] if block["type"] == "note")
    keys = [block["text"] for block in sheets[0]["lead"] if block["type"] == "key"]
    sentences = re.split(r"(?<=\.) (?=[A-Z0-9])", answer)
    last = next((i for i, each in enumerate(sentences) if keys and keys[0] in each), 0)
    teaser = " ".join(sentences[: last + 1])
    for series in (chart["series"][0] for sheet in sheets for chart in charts_in(sheet["blocks"])):
        values = [value for value in series["values"] if isinstance(value, int | float)]
        if len(values) > 2 and 0 <= min(values) < max(values):
            heights = [round(x / max(values), 2) for x in values[:: len(values) // 60 + 1]]
            return {
                "teaser": teaser,
                "sketch": {"bars": series["style"] == "bars", "heights": heights},
            }
    return {"teaser": teaser, "sketch": None}


def reference() -> list[dict[str, Any]]:
    return [
        {
            "name": formula.name,
            "family": formula.family,
            "usage": formula.usage,
            "summary": formula.summary,
            "details": formula.details,
            "arguments": [
                [each.name, f"{each.kind.help} Takes {each.kind.describe()}."]
                for each in formula.parameters
            ],
            "examples": [example.formula for example in formula.examples],
        }
        for formula in FORMULAS.values()
    ]


def _field(option: Option, report: Report) -> dict[str, Any]:
    choices = option.kind.labels if isinstance(option.kind, Choice) else {}
    default = f"{option.default:g}" if type(option.default) in (int, float) else option.default
    if_blank, help = option.if_blank or default or "", sentence(option.help)
    if choices:
        if_blank = f"{choices[if_blank]} (default)" if if_blank in choices else sentence(if_blank)
    elif len(if_blank) > _LONGEST_PLACEHOLDER:
        if_blank, help = "", f"{help}. If blank: {if_blank}"
    return {
        "name": option.name,
        "label": option.label,
        "type": type(option.kind).__name__.lower(),
        "help": help,
        "ifBlank": if_blank,
        "basic": option.basic,
        "choices": list(choices.items()),
        "rivals": report.rivals(option.name),
    }


def _example(example: ExampleQuestion, root: Path) -> dict[str, Any]:
    typed = {
        name: _table(root / text) if isinstance(text, Path) else text
        for name, text in example.typed.items()
    }
    return {"title": example.title, "typed": typed}


def _table(path: Path) -> str:
    """With tabs, as a spreadsheet would paste it, so that the page shows it as cells."""
    lines = path.read_text("utf-8").splitlines()
    return "\n".join(map("\t".join, csv.reader(lines)) if path.suffix == ".csv" else lines)
