"""Argument parsing whose mistakes are one line."""

from argparse import ArgumentParser
from typing import Any, NoReturn


class UsageError(Exception):
    """The command line itself is wrong."""


class Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        super().__init__(allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {message}. See “{self.prog} --help”.")
