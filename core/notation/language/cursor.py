"""Reading notation a piece at a time, and errors that point at a place in it."""

import re

from ludosheet.core.errors import BadValue, LudoError, OutOfRange

MAX_CHARACTERS = 1000
MAX_DIGITS = 15

_LOOKALIKES = {"×": "*", "÷": "/", "−": "-", "–": "-", "≥": ">=", "≤": "<="}
_LOOKALIKES |= {"≠": "<>", "…": ".."}
_UNUSUAL = re.compile(r"[^!-~]|\[")
_LABEL = re.compile(r"\[[^][]*\]")
# What a label may follow, and what would take a number in square brackets for its own.
_LABELLED = re.compile(r"[\w)}%!]\Z")
_TAKES_A_NUMBER = re.compile(r"(?:[kd][hl]|!!?p?|xo|(?<![a-z])d)\Z", re.IGNORECASE)
_SPLIT_NUMBER = re.compile(r"(?:[0-9]|(?<!\.)\.)\s+(?=[0-9]|\.(?!\.))")
_QUOTED_LETTERS = 20


class Cursor:
    """`text` is in lower case and has no spaces or labels; `at` is the position reached in it."""

    def __init__(self, written: str) -> None:
        if len(written) > MAX_CHARACTERS:
            raise OutOfRange(
                f"it has {len(written):,} characters. Write it in {MAX_CHARACTERS:,} or fewer."
            )
        self.at = 0
        self._written = written
        self._places: range | list[int] = range(len(written))
        if not _UNUSUAL.search(written):
            self.text = written.lower()
            return
        unlabelled = self._unlabelled()
        self.text = self._tidied(unlabelled)
        if split := _SPLIT_NUMBER.search(_LABEL.sub(lambda label: "_" * len(label[0]), unlabelled)):
            self.at = self._places.index(split.end())
            raise self.error("a space splits a number. Remove it, or put + or another sign there.")

    def _unlabelled(self) -> str:
        """With spaces for labels. Square brackets that are no label stay, and are refused."""
        text = self._written
        for label in _LABEL.finditer(text):
            before = text[: label.start()].rstrip()
            numeric = not any(map(str.isalpha, label[0]))
            if _LABELLED.search(before) and not (numeric and _TAKES_A_NUMBER.search(before)):
                text = text[: label.start()] + " " * len(label[0]) + text[label.end() :]
        return text

    def _tidied(self, written: str) -> str:
        letters = [
            (place, letter)
            for place, typed in enumerate(written)
            if not typed.isspace()
            for letter in _LOOKALIKES.get(typed, typed.lower())
        ]
        self._places = [place for place, _ in letters]
        return "".join(letter for _, letter in letters)

    @property
    def rest(self) -> str:
        return self.text[self.at :]

    def since(self, start: int) -> str:
        return self.text[start : self.at]

    def follows_space(self, at: int) -> bool:
        return self._written[: self._places[at]][-1:].isspace()

    def peek(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.at)
        return match[0] if match else ""

    def take(self, pattern: re.Pattern[str]) -> str:
        """Move past what the pattern matches here, and return it; empty if it does not match."""
        match = pattern.match(self.text, self.at)
        if match is None:
            return ""
        self.at = match.end()
        return match[0]

    def take_sign(self, signs: str) -> str:
        """Move past one character, if it is among `signs`."""
        sign = self.text[self.at : self.at + 1]
        if not sign or sign not in signs:
            return ""
        self.at += 1
        return sign

    def take_digits(self, pattern: re.Pattern[str]) -> str:
        start, digits = self.at, self.take(pattern)
        if len(digits) > MAX_DIGITS:
            raise self.error(
                f"the number is too long. Use {MAX_DIGITS} digits or fewer.", start, OutOfRange
            )
        return digits

    def error(
        self, message: str, at: int | None = None, kind: type[LudoError] = BadValue
    ) -> LudoError:
        at = self.at if at is None else at
        if at >= len(self.text):
            return kind(f"at the end of {_quoted(self._written, len(self._written))}, {message}")
        place = self._places[at]
        return kind(f"at character {place + 1} of {_quoted(self._written, place)}, {message}")


def named(error: LudoError, argument: str) -> LudoError:
    """An error about a roll, with the name of the argument that holds the roll in front."""
    return type(error)(f"{argument}: {error}")


def _quoted(written: str, place: int) -> str:
    """The part of the notation around a place."""
    start, stop = max(place - _QUOTED_LETTERS, 0), place + _QUOTED_LETTERS
    part = "".join(letter if letter.isprintable() else " " for letter in written[start:stop])
    return f'"{"…" * (start > 0)}{part}{"…" * (stop < len(written))}"'
