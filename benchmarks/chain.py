"""Chains, from the rules to the answer, against icepool and the model checker Storm.

Storm's time includes parsing and building its model. It has its default settings, which promise
six digits where we give eleven. Both sides forget what they have calculated.
"""

import tempfile
from pathlib import Path

import icepool
import stormpy

import ludosheet
from benchmarks.measure import compare, memory
from ludosheet.core import cache

RISK = [
    ["from", "to"],
    [
        "and(att>0,def>0)",
        "w=wins((min(att,3))d6,(min(def,2))d6); att=att-min(att,def,2)+w; def=def-w",
    ],
]
DUEL = [
    ["from", "to", "chance"],
    ["me>0", "foe=max(0,foe-d4)", "0.4+0.001*mod(me,100)"],
    ["me>0", "me=max(0,me-d4)", None],
]
LADDER = [["from", "to", "chance"], [None, "s+1", 0.55], [None, "max(s-1,0)", None]]
PIG = [
    ["from", "choice", "to", "turns"],
    [None, "roll", "r=d6; pot=if(r=1,0,pot+r)", "if(pot=0,1,0)"],
    ["pot>0", "hold", "score=score+pot; pot=0", 0],
]
FIELD = [
    ["from", "to", "chance"],
    *(["and(x>0,y>0,y<n)", step, 0.25] for step in ("x=x+1", "x=x-1", "y=y+1", "y=y-1")),
]


def _steps(chance, name, changes):
    return " + ".join(f"{chance}:({name}'={change})" for change in changes)


def _duel(n):
    hit, blows = "(0.4+0.001*mod(me,100))", range(1, 5)
    model = f"""dtmc module duel me:[0..{n}] init {n}; foe:[0..{n}] init {n};
        [] me>0 & foe>0 -> {_steps(f"{hit}/4", "foe", [f"max(0,foe-{d})" for d in blows])}
            + {_steps(f"(1-{hit})/4", "me", [f"max(0,me-{d})" for d in blows])}; endmodule"""
    return ("chain_prob", DUEL, f"me={n}; foe={n}", "foe=0"), model, "P=? [F foe=0]"


def _ladder(n):
    model = f"""dtmc module ladder s:[0..{n}] init 0;
        [] s<{n} -> 0.55:(s'=s+1) + 0.45:(s'=max(s-1,0)); endmodule
        rewards true: 1; endrewards"""
    return ("chain_mean", LADDER, "s=0", n), model, f"R=? [F s={n}]"


def _pig(n):
    model = f"""mdp module pig score:[0..{n}] init 0; pot:[0..{n + 6}] init 0;
        [roll] score+pot<{n} -> {_steps("1/6", "pot", [0, *(f"pot+{r}" for r in range(2, 7))])};
        [hold] score+pot<{n} & pot>0 -> (score'=score+pot) & (pot'=0); endmodule
        rewards [roll] pot=0: 1; endrewards"""
    call = "chain_mean", PIG, "score=0; pot=0", f"score+pot>={n}", "turns"
    return call, model, f"Rmin=? [F score+pot>={n}]"


def _field(n):
    model = f"""dtmc module field x:[0..{n}] init {n // 3}; y:[0..{n}] init {n // 2};
        [] x>0 & x<{n} & y>0 & y<{n} -> {_steps(0.25, "x", ["x+1", "x-1"])}
            + {_steps(0.25, "y", ["y+1", "y-1"])}; endmodule"""
    return ("chain_prob", FIELD, f"x={n // 3}; y={n // 2}; n={n}", "x=n"), model, f"P=? [F x={n}]"


def _ours(problem):
    (function, *arguments), _, _ = problem
    cache.clear()
    return getattr(ludosheet, function)(*arguments)


def _storm(problem):
    _, text, question = problem
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "model.prism")).write_text(text)
        program = stormpy.parse_prism_program(str(path))
    properties = stormpy.parse_properties(question, program)
    model = stormpy.build_model(program, properties)
    result = stormpy.model_checking(model, properties[0], only_initial_states=True)
    return result.get_value(model.initial_states[0])


def _against_storm(name, make, size, goal):
    problem = make(size)
    assert abs(_ours(problem) / _storm(problem) - 1) < 1e-5, name
    states = ludosheet.chain_explain(*problem[0][1:4], "facts")[3][1]
    case = f"`{problem[0][0].upper()}` of {name}, {states:,} states"
    return compare(case, _ours, "Storm", _storm, lambda n: make(size + n % 3), goal)


def _risk(armies):
    cache.clear()
    return ludosheet.chain_prob(RISK, "att={}; def={}".format(*armies), "def=0")


def _risk_in_icepool(armies):
    """Each of the six kinds of throw is calculated once."""
    die, wins = icepool.Die(range(1, 7)), {}

    def battle(att, defence):
        if not att or not defence:
            return att, defence
        dice = min(att, 3), min(defence, 2)
        if dice not in wins:
            ours, theirs = (die.pool(count).highest(min(dice)) for count in dice)
            wins[dice] = ours.sort_pair(">", theirs).size()
        return wins[dice].map(lambda won: (att - min(dice) + won, defence - won))

    end = icepool.Die([armies]).map(battle, star=True, repeat="inf")
    return end.marginals[1].probability(0)


def _growth(name, make, small, large):
    """Ten times the states may take twenty times as long."""
    case = f"`{make(small)[0][0].upper()}` of {name}, 200,000 states"
    sizes = lambda _: _ours(make(large)), lambda _: _ours(make(small))
    yield compare(case, sizes[0], "itself, on 20,000 states", sizes[1], int, 1 / 20)
    for states, size in (("20,000", small), ("200,000", large)):
        function, *arguments = make(size)[0]
        code = f"import ludosheet; ludosheet.{function}(*{arguments!r})"
        yield memory(f"`{function.upper()}` of {name}, {states} states, peak memory", code, 500)


def cases():
    assert abs(_risk((20, 20)) / _risk_in_icepool((20, 20)) - 1) < 1e-12
    case, peer = "`CHAIN_PROB` of Risk, 20 a side", "icepool (exact fractions; ours are doubles)"
    yield compare(case, _risk, peer, _risk_in_icepool, lambda n: (20 + n % 2, 20 - n % 2), 20)
    yield _against_storm("a duel", _duel, 140, 1 / 4)
    yield _against_storm("a ladder", _ladder, 10_000, 1 / 4)
    yield _against_storm("Pig, played best", _pig, 140, 1 / 4)
    yield _against_storm("a walk in a square, which is one large cycle", _field, 100, 1 / 4)
    yield from _growth("a duel", _duel, 140, 446)
    yield from _growth("a ladder", _ladder, 19_999, 199_999)
