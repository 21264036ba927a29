"""A kind of report as data: its question, its options and its examples."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.workbooks.options.kinds import Text


@dataclass(frozen=True)
class Option:
    """`label` stands over its field on the page. `help` reads well there and after --help.

    Messages name an option by its flag. The page puts one that starts "--name: " beside that
    field, and shows the label in place of any flag.
    """

    name: str
    label: str
    kind: Text
    help: str
    _: KW_ONLY
    default: Any = None
    if_blank: str = ""  # what happens without it, where `default` does not say
    example: str = ""  # a good value, as it is typed
    basic: bool = False  # a newcomer needs it; the page folds the others away
    positional: bool = False
    required: bool = False  # it, or an option that excludes it
    metavar: str | None = None
    on_page: bool = True  # False where it needs another program

    @property
    def flag(self) -> str:
        return f"--{self.name.replace('_', '-')}"


@dataclass(frozen=True)
class ExampleQuestion:
    """`typed` has options' names, with their text; a Switch has "yes".

    A File has the table's text, or a Path to it: one in the package, or from the repository's root.
    """

    title: str
    typed: Mapping[str, str | Path]


class Given:
    """Each option's value as an attribute. `"pulls" in given` says whether the user gave it."""

    def __init__(self, options: Sequence[Option], values: Mapping[str, Any]) -> None:
        vars(self).update({option.name: option.default for option in options}, **values)
        self._names = set(values)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"No option is named {name}.")

    def __contains__(self, name: str) -> bool:
        return name in self._names


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str  # two or three words, for a menu
    asks: str  # the question in a player's words
    options: Sequence[Option]
    examples: Sequence[ExampleQuestion]  # the page opens with the first
    question: Callable[[Given], Any]  # what the kind's book takes, or that in a FromFile
    exclusive: Sequence[Sequence[str]] = ()  # groups of options, of which only one may be given
    rank: int = 50  # the page lists the lowest first

    def rivals(self, name: str) -> list[str]:
        """The options that cannot be given with this one."""
        return [each for group in self.exclusive if name in group for each in group if each != name]

    def read(self, typed: Mapping[str, str]) -> Given:
        """From a form's texts, as argparse does from arguments. A blank one is not given."""
        options = {option.name: option for option in self.options}
        filled = {name for name in options if typed.get(name, "").strip()}
        values = {}
        for name, option in options.items():
            rivals = [options[rival].flag for rival in self.rivals(name) if rival in filled]
            if name in filled and rivals:
                raise BadValue(f"{option.flag}: it does not go with {rivals[0]}. Clear one.")
            if name in filled:
                try:
                    values[name] = option.kind.read(typed[name])
                except LudoError as error:
                    raise BadValue(f"{option.flag}: {error}") from None
            elif option.required and not rivals:
                raise BadValue(f"{option.flag}: it is blank. Fill it in, or choose an example.")
        return Given(self.options, values)
