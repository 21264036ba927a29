"""Small processes in exact fractions, by plain methods that share nothing with the solver.

A process is {state: {choice: [(target, chance, cost)]}}, and state 0 is its start.
"""

import itertools
import math
from fractions import Fraction

GOAL, LOST = "goal", "lost"


def random_process(random, choices=1, costs=(0, 1, 1, 2, 3), rare=False, first=0, ends=None):
    states = range(first, first + random.randint(1, 6 if choices == 1 else 4))
    targets = [*states, *states, *(ends or [GOAL, *[LOST] * random.randint(0, 1)])]
    process = {}
    for state in states:
        process[state] = {}
        for choice in "abc"[: random.randint(1, choices)]:
            weights = [
                random.randint(1, 9) * (10 ** random.choice([0, 4, 11]) if rare else 1)
                for _ in range(random.randint(1, 3))
            ]
            process[state][choice] = [
                (random.choice(targets), Fraction(weight, sum(weights)), random.choice(costs))
                for weight in weights
            ]
    return process


def random_cycles(random, lost, **options):
    """Five processes, each of which leads to later ones."""
    process, ends = {}, [GOAL]
    for first in (16, 12, 8, 4, 0):
        onward = [*random.choices(ends[-5:], k=3), *[LOST] * lost]
        process |= random_process(random, 3, first=first, ends=onward, **options)
        ends += [state for state in process if state not in ends]
    return process


def as_rules(process):
    rows = [
        [state, choice, target, f"{chance.numerator}/{chance.denominator}", cost]
        for state, options in process.items()
        for choice, moves in options.items()
        for target, chance, cost in moves
    ]
    return [["from", "choice", "to", "chance", "gold"], *rows, ["nowhere", "a", GOAL, 1, 0]]


def plans(process):
    for choices in itertools.product(*process.values()):
        yield {
            state: process[state][choice] for state, choice in zip(process, choices, strict=True)
        }


def reached(plan, start):
    found = [start]
    for state in found:
        found += {target for target, *_ in plan.get(state, ())} - set(found)
    return found


def solved(equations):
    """{state: (constant, {state: factor})} says that each value is its constant plus the rest."""
    states = list(equations)
    rows = [
        [Fraction(state == other) - factors.get(other, 0) for other in states] + [constant]
        for state, (constant, factors) in equations.items()
    ]
    for at in range(len(rows)):
        pivot = next(row for row in rows[at:] if row[at])
        rows.remove(pivot)
        pivot = [cell / pivot[at] for cell in pivot]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows.insert(at, pivot)
    return {state: row[-1] for state, row in zip(states, rows, strict=True)}


def _values(plan, states, is_inner, constant):
    equations = {}
    for state in states:
        factors = dict.fromkeys(states, 0)
        for target, chance, cost in plan[state]:
            if target in factors and is_inner(cost):
                factors[target] += chance
        equations[state] = sum(p * constant(to, cost) for to, p, cost in plan[state]), factors
    return solved(equations)


def chance(plan, start=0):
    states = [state for state in plan if GOAL in reached(plan, state)]
    return _values(plan, states, lambda _: True, lambda to, _: to == GOAL).get(start, 0)


def mean(plan, start=0):
    """None unless the goal is sure."""
    states = [state for state in reached(plan, start) if state != GOAL]
    if not all(GOAL in reached(plan, state) for state in states):
        return None
    return _values(plan, states, lambda _: True, lambda _, cost: cost)[start]


def ladder_mean(ups):
    """From the mean time to rise from each level, where a failure falls one."""
    total = rise = 0
    for up in ups:
        rise = (1 + (1 - up) * rise) / up
        total += rise
    return total


def improved(process, plan, is_chance):
    """The start's best chance or least mean, by policy iteration from a plan that arrives."""
    sign = 1 if is_chance else -1

    def reward(target, cost):
        return target == GOAL if is_chance else -cost

    while True:
        states = [state for state in plan if GOAL in reached(plan, state)]
        values = _values(plan, states, lambda _: True, reward)

        def worth(moves, values=values):
            if not is_chance and any(to != GOAL and to not in values for to, *_ in moves):
                return -math.inf
            return sum(p * (reward(to, cost) + values.get(to, 0)) for to, p, cost in moves)

        better = {s: max([plan[s], *process[s].values()], key=worth) for s in plan}
        if better == plan:
            return sign * values.get(0, 0)
        plan = better


def within(process, most):
    """The best chance for each budget from 0, trying every plan at each."""
    layers = []

    def paid(target, cost):
        if cost > len(layers) or target == LOST:
            return 0
        return 1 if target == GOAL else layers[-cost][target] if cost else 0

    for _ in range(most + 1):
        best = dict.fromkeys(process, 0)
        for plan in plans(process):
            free = {state: [move for move in plan[state] if not move[2]] for state in plan}
            leaving = {s for s in plan if any(cost or to not in plan for to, _, cost in plan[s])}
            states = [state for state in plan if leaving & set(reached(free, state))]
            for state, value in _values(plan, states, lambda cost: not cost, paid).items():
                best[state] = max(best[state], value)
        layers.append(best)
    return [layer[0] for layer in layers]
