"""A report's declared options, as arguments of the command line."""

from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.workbooks.options.kinds import Choice, File, Lines, Switch
from ludosheet.workbooks.options.model import Option, Report


class _Keep(Action):
    """Puts a value in `given`, so that what the user typed can be told from a default."""

    def __call__(self, parser: Any, namespace: Namespace, values: Any, flag: Any = None) -> None:
        if values is not None:
            value = self.const if self.nargs == 0 else values
            namespace.given = namespace.given | {self.dest: value}


def add_options(parser: ArgumentParser, report: Report) -> None:
    parser.set_defaults(given={})
    required = {option.name for option in report.options if option.required}
    groups: dict[str, Any] = {}
    for names in report.exclusive:
        group = parser.add_mutually_exclusive_group(required=not required.isdisjoint(names))
        groups |= dict.fromkeys(names, group)
    for option in report.options:
        add = partial(groups.get(option.name, parser).add_argument, action=_Keep)
        kind, words = option.kind, _help(option)
        if isinstance(kind, Switch):
            add(option.flag, nargs=0, const=True, help=words)
        elif isinstance(kind, Choice) and kind.as_flags:
            for value, label in kind.labels.items():
                add(f"--{value}", dest=option.name, nargs=0, const=value, help=f"{words}: {label}")
        else:
            name = option.name if option.positional else option.flag
            is_required = option.required and option.name not in groups
            add(name, help=words, **_settings(option, is_required))


def _settings(option: Option, is_required: bool) -> dict[str, Any]:
    kind = option.kind
    settings: dict[str, Any] = {"default": option.default, "metavar": option.metavar}
    if isinstance(kind, Choice) and not kind.reader:
        settings["choices"] = list(kind.labels)
    elif not isinstance(kind, Lines):
        settings["type"] = partial(_read, option)
    if isinstance(kind, Lines):
        settings["nargs"] = "+"
    elif option.positional and not is_required:
        settings["nargs"] = "?"
    return settings if option.positional else settings | {"required": is_required}


def _read(option: Option, text: str) -> Any:
    try:
        return option.kind.read(text)
    except LudoError as error:
        raise ArgumentTypeError(str(error).rstrip(".")) from None


def _help(option: Option) -> str:
    kind, words = option.kind, option.help
    if isinstance(kind, File):
        words += "; - for standard input"
    elif isinstance(kind, Lines):
        words += "; quote any that has spaces, brackets, braces, ;, *, !, < or >"
    elif isinstance(kind, Choice) and kind.reader:
        words += f": a file, or one of {', '.join(kind.labels)}"
    if option.if_blank or not (option.default in (None, (), "") or isinstance(kind, Switch)):
        words += f" ({option.if_blank or option.default})"
    return words.replace("%", "%%")
