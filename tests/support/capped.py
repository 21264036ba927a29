"""Running code with its memory capped, to show that a limit holds before memory runs out."""

import os
import subprocess
import sys

import pytest


def run_capped(code, megabytes=2000):
    """What a new Python prints for `code`. It has `ludosheet`, and `outcome(f, *arguments)`,
    which gives "ok" or the error's code."""
    if sys.platform != "linux":
        pytest.skip("only Linux can cap a process's memory")
    preamble = f"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, ({megabytes} * 2**20,) * 2)
import ludosheet

def outcome(function, *arguments):
    try:
        function(*arguments)
    except ludosheet.LudoError as error:
        if isinstance(error, ludosheet.udfs.runner.Fault):
            raise
        return error.code
    return "ok"
"""
    # Each BLAS thread reserves memory that it never uses.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", preamble + code], capture_output=True, text=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
