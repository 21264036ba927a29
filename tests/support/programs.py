"""Programs that some tests need. Without one they are skipped, but never in CI."""

import os
import shutil

import pytest


def require(program):
    """The program's path."""
    found = shutil.which(program) or shutil.which(program, path="/usr/games")
    if found is None:
        missing(f"{program} is not installed")
    return found


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
