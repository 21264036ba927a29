"""A search of every formula's arguments for a call that passes the limits on work and memory.

`python -m benchmarks.limits SEED [PREFIX]` searches with another seed, and prints each slow call.
"""

import multiprocessing
import resource
import sys
import time

from benchmarks.measure import Result
from ludosheet.core import cache, work
from tests.support.large_calls import large_calls, result_of

CALLS_A_FORMULA = 12
SHAPES = [(2, 3000), (3000, 2), (9, 9), (12, 12), (16, 16), (40, 40), (300, 300), (200_000, 1)]
MEGABYTES = 500
GIVE_UP_SECONDS = 20


def _measure(call, pipe):
    resource.setrlimit(resource.RLIMIT_CPU, (GIVE_UP_SECONDS, GIVE_UP_SECONDS))
    cache.clear()
    start, before = time.process_time(), _peak_megabytes()
    result_of(*call)
    pipe.send((time.process_time() - start, _peak_megabytes() - before))


def _peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def searched(seed, prefix=""):
    """Each call with its processor time and the memory that it adds, in a process of its own."""
    calls = list(large_calls(CALLS_A_FORMULA, seed, SHAPES))
    forking = multiprocessing.get_context("fork")  # so that the libraries are loaded
    for call in (call for call in calls if call[0].startswith(prefix)):
        ours, theirs = forking.Pipe()
        process = forking.Process(target=_measure, args=(call, theirs))
        process.start()
        process.join()
        yield call, *(ours.recv() if ours.poll() else (GIVE_UP_SECONDS, 0))


def cases():
    found = list(searched(seed=0))
    for call, seconds, megabytes in found:
        _print_if_large(call, seconds, megabytes, sys.stderr)
    limits = (1, "slowest", work.LIMIT_SECONDS, "s"), (2, "largest", MEGABYTES, "MB")
    for place, what, limit, unit in limits:
        worst = max(found, key=lambda each: each[place])
        case = f"The {what} of {len(found):,} large calls: `{worst[0][0]}`"
        yield Result(case, worst[place], "limit", limit, 1, unit)


def _print_if_large(call, seconds, megabytes, file=sys.stdout):
    if seconds > work.LIMIT_SECONDS / 2 or megabytes > MEGABYTES * 0.8:
        print(f"{seconds:.1f} s, {megabytes:.0f} MB: {call!r:.400}", file=file, flush=True)


if __name__ == "__main__":
    for each in searched(*sys.argv[1:]):
        _print_if_large(*each)
