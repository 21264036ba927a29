"""From a form's texts to the command line."""

from pathlib import Path

from ludosheet.workbooks import options
from ludosheet.workbooks.options.kinds import Choice, File, Lines, Switch
from tests.support.paths import ROOT


def arguments_for(kind, typed):
    """The command that asks what a form with these texts does."""
    arguments = ["report", kind]
    for option in options.report(kind).options:
        if (text := typed.get(option.name)) is None:
            continue
        if isinstance(text, Path):
            text = ROOT / text
        elif isinstance(option.kind, File):
            text, table = Path(f"{option.name}.txt"), text
            text.write_text(table, "utf-8")
        if option.positional:
            arguments += text.splitlines() if isinstance(option.kind, Lines) else [text]
        elif isinstance(option.kind, Switch):
            arguments.append(option.flag)
        elif isinstance(option.kind, Choice) and option.kind.as_flags:
            arguments.append(f"--{text}")
        else:
            arguments.append(f"{option.flag}={text}")
    return arguments
