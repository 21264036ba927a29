"""ludosheet functions"""

import textwrap
from argparse import ArgumentParser, Namespace
from itertools import groupby

from ludosheet.udfs import registry
from ludosheet.udfs.declaration import Formula

_WIDTH = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="the function to explain")


def run(options: Namespace) -> int:
    print(_explanation(registry.find(options.name)) if options.name else _listing())
    return 0


def _listing() -> str:
    families = groupby(registry.FORMULAS.values(), key=lambda formula: formula.family)
    return "\n\n".join(
        "\n".join([family, *(_entry(each.name, each.summary) for each in formulas)])
        for family, formulas in families
    )


def _explanation(formula: Formula) -> str:
    arguments = [
        _entry(each.name, f"{each.kind.help} Takes {each.kind.describe()}.")
        for each in formula.parameters
    ]
    parts = [
        formula.usage,
        *(textwrap.fill(paragraph, _WIDTH) for paragraph in (formula.summary, *formula.details)),
        "\n".join(arguments),
        "\n".join(f"  {example.formula} → {example.result}" for example in formula.examples),
    ]
    return "\n\n".join(filter(None, parts))


def _entry(term: str, meaning: str) -> str:
    return textwrap.fill(
        meaning, _WIDTH, initial_indent=f"  {term:<19}", subsequent_indent=" " * 21
    )
