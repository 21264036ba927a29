"""Formulas about the formulas."""

from typing import Annotated, Any

from ludosheet.core.errors import LudoError
from ludosheet.udfs import registry, runner
from ludosheet.udfs.cells import OMITTED, Table
from ludosheet.udfs.kinds import Anything, Text
from ludosheet.udfs.version import VERSION

__all__ = ["ludo_help", "ludo_version", "ludo_why"]

formula = registry.Family("Help")


@formula
def ludo_why(
    name: Annotated[str, Text("The function's name, in quotes.")],
    *arguments: Annotated[Any, Anything("That function's arguments, in order.")],
) -> str:
    """The message behind a call's error, or empty text if it has none.

    =LEFT(LUDO_WHY("CUMPROB_ROLLS", 6, 0.9), 24) → "rate: 6 is out of range."
    """
    given = list(arguments)
    while given and given[-1] is OMITTED:
        given.pop()
    try:
        runner.call(registry.find(name), given)
    except LudoError as error:
        return str(error)
    return ""


@formula
def ludo_help(
    name: Annotated[str | None, Text("A function's name; all functions if left out.")] = None,
) -> Table:
    """A table of all functions, or of one function's arguments.

    =INDEX(LUDO_HELP("CUMPROB_ROLLS"), 2, 1) → "rate"
    """
    if name is None:
        formulas = registry.FORMULAS.values()
        return [
            ("Function", "Family", "Usage", "Description"),
            *((each.name, each.family, each.usage, each.summary) for each in formulas),
        ]
    return [
        ("Argument", "Needed", "Default", "Takes", "Description"),
        *(
            (p.name, "no" if p.optional else "yes", p.default_text, p.kind.describe(), p.kind.help)
            for p in registry.find(name).parameters
        ),
    ]


@formula
def ludo_version() -> str:
    """The version of ludosheet that calculates this workbook.

    =COUNT(FIND(".", LUDO_VERSION())) → 1
    """
    return VERSION
