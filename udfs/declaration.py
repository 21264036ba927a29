"""What is known about one formula, read from its Python function."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, NamedTuple, get_args

from ludosheet.udfs.cells import OMITTED
from ludosheet.udfs.kinds import Kind

REQUIRED: Final = inspect.Parameter.empty
# Hosts need a fixed list of arguments, so `*arguments` stands for this many optional ones.
MAX_ARGUMENTS = 12


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    kind: Kind
    default: Any

    @property
    def optional(self) -> bool:
        return self.default is not REQUIRED

    @property
    def default_text(self) -> str:
        """The default as one would type it in a formula; empty if there is none to type."""
        if self.default in (REQUIRED, OMITTED, None):
            return ""
        return f'"{self.default}"' if isinstance(self.default, str) else str(self.default).upper()


class Example(NamedTuple):
    """A docstring's line `=FORMULA → result`. The result is one cell: text in quotes, an error,
    or a number that is right to the digits shown."""

    formula: str
    result: str

    @property
    def expected(self) -> float | str:
        return self.result.strip('"') if self.result[0] in '"#' else float(self.result)

    @property
    def tolerance(self) -> float:
        if isinstance(self.expected, str):
            return 0.0
        digits, _, exponent = self.result.upper().partition("E")
        decimals = len(digits.partition(".")[2])
        return 0.51 * 10.0 ** (int(exponent or 0) - decimals) if decimals else 1e-9


@dataclass(frozen=True)
class Formula:
    name: str
    family: str
    parameters: tuple[Parameter, ...]
    body: Callable[..., Any]

    @cached_property
    def _paragraphs(self) -> list[str]:
        prose = re.sub(r"(?m)^=.*$", "", inspect.getdoc(self.body) or "")
        return [" ".join(part.split()) for part in prose.split("\n\n") if part.strip()]

    @property
    def summary(self) -> str:
        return self._paragraphs[0]

    @property
    def details(self) -> list[str]:
        return self._paragraphs[1:]

    @property
    def examples(self) -> list[Example]:
        lines = re.findall(r"(?m)^(=.*?)\s+→ (.*)$", inspect.getdoc(self.body) or "")
        return [Example(*line) for line in lines]

    @property
    def usage(self) -> str:
        def spelled(parameter: Parameter) -> str:
            default = parameter.default_text and f"={parameter.default_text}"
            return f"[{parameter.name}{default}]" if parameter.optional else parameter.name

        named = [spelled(each) for each in self.parameters if each.default is not OMITTED]
        more = ["arguments..."] if len(named) < len(self.parameters) else []
        return f"{self.name}({', '.join(named + more)})"

    def describe(self, function: Any, all_optional: bool = False) -> None:
        """Gives a host's function this one's name, help and arguments.

        It gets no type hints, which xlwings would take for converters.
        """
        function.__name__, function.__doc__, function.__annotations__ = self.name, self.summary, {}
        function.__signature__ = inspect.Signature(
            [
                inspect.Parameter(
                    each.name,
                    inspect.Parameter.POSITIONAL_OR_KEYWORD,
                    default=OMITTED if each.optional or all_optional else REQUIRED,
                )
                for each in self.parameters
            ]
        )


def parameters_of(body: Callable[..., Any]) -> Iterator[Parameter]:
    for parameter in inspect.signature(body).parameters.values():
        annotation, kind = get_args(parameter.annotation)
        kind.learn(annotation)
        if parameter.kind is parameter.VAR_POSITIONAL:
            for position in range(1, MAX_ARGUMENTS + 1):
                yield Parameter(f"argument{position}", kind, OMITTED)
        else:
            yield Parameter(parameter.name, kind, parameter.default)
