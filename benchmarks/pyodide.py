"""A call and a report of each kind in Pyodide under Node, beside the same natively."""

from benchmarks.measure import Result
from ludosheet.workbooks import options
from tests.pyodide import jobs
from tests.support.pyodide import in_pyodide

CALLS = [
    "GAME_VALUE({3,-1,2,0;-2,4,0,1;1,0,-3,5;0,2,4,-1})",
    "CUMPROB_ROLLS(0.006,0.9,7)",
    'PITY_PROB("genshin-character",600,7)',
    "DICE_VERDICT({18,19,20,31,22,20})",
    "VENTURE_MEAN(4,3)",
    "SKILL_PROBS({30;0;-50;-200},5)",
    'ROLL_MEAN("20d10kh10")',
    'DECK_PROB({"land",24;"spell",36},"land>=4",10,"land={2..5}")',
    'CHAIN_MEAN({"from","to";"s<100","s+d6"},"s=0")',
]
TURNS = 5


def cases():
    kinds = list(options.REPORTS)
    names = [f"`{call.partition('(')[0]}`" for call in CALLS] + [f"`report {x}`" for x in kinds]
    there, native = in_pyodide(jobs.seconds, CALLS, kinds, TURNS), jobs.seconds(CALLS, kinds, TURNS)
    for name, ours, peer in zip(names, there, native, strict=True):
        yield Result(f"{name} in Pyodide", ours, "natively", peer, goal=None)
