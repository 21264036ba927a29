"""Writes docs/functions.md from the registry."""

from itertools import groupby
from pathlib import Path

from ludosheet.udfs.registry import FORMULAS

PATH = Path(__file__).parents[1] / "docs" / "functions.md"

_INTRODUCTION = """\
# Function reference

`[x=1]` is an optional argument with its default. In Python each function has the same name in
lower case. [How arguments are read](arguments.md) is the same for all of them.

<!-- Generated from the declarations by `make generated`. -->
"""


def page():
    families = [
        (family, list(formulas))
        for family, formulas in groupby(FORMULAS.values(), key=lambda formula: formula.family)
    ]
    parts = [_INTRODUCTION, "| Family | Functions |\n|---|---|"]
    for family, formulas in families:
        links = ", ".join(f"[{each.name}](#{each.name.lower()})" for each in formulas)
        parts.append(f"| {family} | {links} |")
    for family, formulas in families:
        parts += [f"\n## {family}", *map(_entry, formulas)]
    return "\n".join(parts) + "\n"


def _entry(formula):
    arguments = [
        f"| `{each.name}` | {each.kind.help} | {each.kind.describe()} |"
        for each in formula.parameters
        if each.name in formula.usage or each.name == "argument1"
    ]
    table = ["| Argument | Meaning | Takes |", "|---|---|---|", *arguments] if arguments else []
    examples = [f"{example.formula} → {example.result}" for example in formula.examples]
    parts = [
        f"\n### {formula.name}",
        f"`{formula.usage}`",
        formula.summary,
        *formula.details,
        "\n".join(table),
        "\n".join(["```formula", *examples, "```"]),
    ]
    return "\n\n".join(filter(None, parts))


if __name__ == "__main__":
    PATH.write_text(page(), "utf-8")
