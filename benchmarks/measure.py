"""Timing and memory, measured the same way for ludosheet and for its peers."""

import itertools
import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

from ludosheet.core import cache


class Result(NamedTuple):
    """`goal` is the least ratio of the peer's figure to ours: 1/3 allows three times the peer's."""

    case: str
    ours: float
    peer_name: str
    peer: float
    goal: float | None
    unit: str = "s"


def compare(case, ours, peer_name, peer, make_input, goal, budget=1.5):
    """Median seconds a call, taking turns. `make_input(n)` gives the n-th call's own argument."""
    numbers = itertools.count()
    timings = {ours: [], peer: []}
    batch = {}
    for function in timings:
        function(make_input(next(numbers)))  # imports are not the subject
        batch[function] = max(1, int(0.02 / _seconds_each(function, [make_input(next(numbers))])))
    deadline = time.perf_counter() + budget
    while len(timings[ours]) < 3 or time.perf_counter() < deadline:
        for function, seconds in timings.items():
            inputs = [make_input(next(numbers)) for _ in range(batch[function])]
            seconds.append(_seconds_each(function, inputs))
    medians = [statistics.median(seconds) for seconds in timings.values()]
    return Result(case, medians[0], peer_name, medians[1], goal)


def _seconds_each(function, inputs):
    cache.clear()
    start = time.perf_counter()
    for argument in inputs:
        function(argument)
    return (time.perf_counter() - start) / len(inputs)


def run_process(*command):
    """Seconds and peak megabytes of a whole process."""
    # A small parent of its own, since a child's peak starts from its parent's memory.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-c", watcher, *map(os.fspath, command)])
    seconds, peak = map(float, printed.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory(case, code, limit_mb):
    """Peak memory of a new Python that runs `code`, beside its limit."""
    return Result(case, run_process(sys.executable, "-c", code)[1], "limit", limit_mb, 1, "MB")
