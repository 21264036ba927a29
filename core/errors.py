"""The one error class, and the cell errors that it stands for."""


class LudoError(ValueError):
    """Bad input. The message names the cause and the cure; `code` is the error a cell shows."""

    code = "#VALUE!"


class BadValue(LudoError):
    """The wrong type or shape."""


class OutOfRange(LudoError):
    """Outside the domain, or past a limit."""

    code = "#NUM!"


class NoAnswer(LudoError):
    """A fair question that has no answer."""

    code = "#N/A"
