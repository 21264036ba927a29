"""Messages are written for the command line. Here flags become labels, and answers buttons."""

import re
import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from ludosheet.core.errors import LudoError
from ludosheet.workbooks import options
from ludosheet.workbooks.inputs.asking import Unclear
from ludosheet.workbooks.options.kinds import Choice, Switch
from ludosheet.workbooks.options.model import Option, Report
from ludosheet.workbooks.questions.account import Account, Answer, Assumption

_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
_FOR_A_TERMINAL = re.compile(r" In a terminal, .*|; “ludosheet report [^.]*")
_COMMAND = re.compile(r"ludosheet report ([a-z]+)( --.*)")


def sentence(text: str) -> str:
    """With a capital, unless it starts with a name such as paimon.moe or d6."""
    return text[0].upper() + text[1:] if re.match(r"[a-z]+[ ,]", text) else text


class Wording:
    """`files` has the name that each file option's content was read under."""

    def __init__(self, report: Report, files: Mapping[str, str]) -> None:
        self._files = files
        self._choices: dict[str, str] = {}
        # Each flag's option, and the text that the flag alone stands for.
        self._flags: dict[str, tuple[Option, str | None]] = {}
        for option in filter(lambda each: each.on_page, report.options):
            kind = option.kind
            self._flags[option.flag] = option, "yes" if isinstance(kind, Switch) else None
            self._choices |= kind.labels if isinstance(kind, Choice) else {}
            if isinstance(kind, Choice) and kind.as_flags:
                self._flags |= {f"--{value}": (option, value) for value in kind.labels}

    def __call__(self, text: str) -> str:
        text = _FOR_A_TERMINAL.sub("", text)
        return _FLAG.sub(lambda flag: self._label(flag[0]), text)

    def problem(self, error: LudoError) -> dict[str, Any]:
        """With the `field` that it is about, where that is known."""
        text, buttons = str(error), []
        if isinstance(error, Unclear) and (buttons := self._buttons(error.answers)):
            text = f"{error.where}: {error.what}. {error.cure}".strip()
        start, _, rest = text.partition(": ")
        for flag, (option, _) in self._flags.items():
            if start.lower() in (flag, option.name, option.label.lower()):
                return {"field": option.name, "text": sentence(self(rest)), "buttons": buttons}
        suspects = [name for name, file in self._files.items() if text.startswith(file)]
        suspects += [option.name for option, _ in self._flags.values() if option.required]
        suspects += [self._flags[x][0].name for x in _FLAG.findall(text) if x in self._flags]
        return {
            "field": next(iter(suspects), None),
            "text": sentence(self(text)),
            "buttons": buttons,
        }

    def account(self, account: Account) -> dict[str, Any]:
        guesses = []
        for assumed in account.assumed:
            answers = assumed.answers if isinstance(assumed, Assumption) else ()
            text = re.sub(r" If [^.]*, give --.*", "", assumed) if answers else assumed
            text = re.sub(r"\w+(-\w+)+", lambda name: self._choices.get(name[0], name[0]), text)
            guesses.append({"text": self(text), "buttons": self._buttons(answers)})
        read = self(" ".join(account.lines()[len(guesses) :]))
        return {"guesses": guesses, "read": read.replace(" (text, separated by tabs)", "")}

    def _label(self, flag: str) -> str:
        if flag not in self._flags:
            return f"“{flag[2:].replace('-', ' ').capitalize()}”"  # another report's
        option, value = self._flags[flag]
        return f"“{option.label}”" + (f" as {value}" if value and flag != option.flag else "")

    def _buttons(self, answers: Sequence[Answer]) -> list[dict[str, Any]]:
        """One with no `value` leads to its field, for the visitor to fill in."""
        return [
            {"label": sentence(answer.label), "field": option.name, "value": answer.value or value}
            for answer in answers
            if answer.option in self._flags
            for option, value in [self._flags[answer.option]]
        ]


def link_in(text: str) -> dict[str, Any] | None:
    """A sentence that ends in the command for another report leads to that question instead."""
    command = _COMMAND.search(text)
    if not command or command[1] not in options.REPORTS:
        return None
    by_flag = {option.flag: option for option in options.report(command[1]).options}
    try:
        words = iter(shlex.split(command[2]))
        typed = {
            option.name: "yes" if isinstance(option.kind, Switch) else next(words, "")
            for option in map(by_flag.__getitem__, words)
        }
    except (KeyError, ValueError):  # more words follow the command
        return None
    return {"type": "link", "text": text[: command.start()], "kind": command[1], "typed": typed}
