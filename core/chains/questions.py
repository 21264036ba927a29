"""What can be asked of a process."""

import bisect
import contextlib
import math
import sys
from collections.abc import Iterator
from typing import Literal

import numpy as np

from ludosheet.core import decimals, targets, work
from ludosheet.core.cache import cached
from ludosheet.core.chains.arrays import Flags, Floats
from ludosheet.core.chains.exploration import ChainSpec, Process, explored
from ludosheet.core.chains.rules.moves import StateFormula
from ludosheet.core.chains.rules.states import Labels, key_of, quoted, suggestion, without_dice
from ludosheet.core.chains.rules.table import blaming
from ludosheet.core.chains.solving import doubling, graphs, values
from ludosheet.core.chains.solving.budgets import Costs, Measure, Sweep
from ludosheet.core.chains.solving.values import StateValues
from ludosheet.core.errors import BadValue, NoAnswer, OutOfRange
from ludosheet.core.garbage import many_objects

Aim = Literal["least", "most"]

CHANCE = "chance"
MAX_COMPARED = 12
_TOO_TANGLED = (
    "rules: the process is too much work to solve exactly, since so many of its states lead back "
    "to each other. Use fewer states, or smaller dice."
)
_TOO_LARGE = (
    "{}: the budget is too much work to follow one unit at a time. Count the tally in larger, "
    "rounder units, such as thousands, or use fewer states."
)
_IF_THEY_CANCEL = "If the tally follows a name up and down, ask for that name's mean instead."
# Up to here, layers are quicker than squaring.
_SHORT_SWEEP = 2048
_QUICK_SECONDS = 0.05
_SETTLED = 1e-13


@contextlib.contextmanager
def _solving(chain: ChainSpec, refusal: str = _TOO_TANGLED, spent: float = 0) -> Iterator[Process]:
    """`spent` is the call's work so far, if it has done more than explore."""
    process = explored(chain)
    left = work.LIMIT_SECONDS - max(spent, process.seconds)
    with work.Budget(refusal, left), np.errstate(all="ignore"), many_objects():
        yield process


def chance(chain: ChainSpec) -> float:
    return _flushed(_solved(chain, CHANCE, "most", "").values[0])


def mean(chain: ChainSpec, of: str, aim: Aim) -> float:
    if key_of(of) == CHANCE:
        raise BadValue('of: "chance" has no mean. Ask CHAIN_PROB for it, or name a tally.')
    return _flushed(_answered(chain, of, aim).values[0])


def plan(chain: ChainSpec, of: str, aim: Aim) -> list[tuple[str, str, float | str]]:
    """Each state that is not an end, with its choice and value. Those are blank if it has none."""
    process, (means, actions) = explored(chain), _answered(chain, of, aim)
    order = np.lexsort(process.states.T[::-1])
    order = np.append(0, order[(order > 0) & ~process.is_end[order]])
    work.spend_at_once(4e-6 * len(order), _TOO_TANGLED)
    choices = [*(group.choice for group in process.rules.groups), ""]
    groups, shown = np.append(process.groups, -1)[actions[order]], process.rules.states.shown
    rows = zip(process.states[order].tolist(), groups.tolist(), means[order].tolist(), strict=True)
    return [
        (shown(state), choices[group] if math.isfinite(value) else "", _or_blank(value))
        for state, group, value in rows
    ]


def comparison(chain: ChainSpec, of: str, aim: Aim) -> list[tuple[str, float | str]]:
    """The start's value if one choice is taken wherever it is offered; blank if it has none."""
    process = explored(chain)
    with work.Budget() as spent:
        _answered(chain, of, aim)
    choices = process.rules.choices if process.has_choices else []
    if len(choices) > MAX_COMPARED:
        raise OutOfRange(
            f"rules: there are {len(choices):,} choices. Compare {MAX_COMPARED} at most."
        )
    work.spend_at_once(
        process.seconds + len(choices) * (spent.nested_seconds - process.seconds), _TOO_TANGLED
    )
    return [(choice, _or_blank(_solved(chain, of, aim, choice).values[0])) for choice in choices]


@cached
def tallies(chain: ChainSpec, of: str, aim: Aim) -> list[tuple[str, float | str]]:
    """The mean of each tally in use, if the plan for `of` is followed to whatever end."""
    with work.Budget() as before:
        actions = _answered(chain, of, aim).actions
    with _solving(chain, spent=before.nested_seconds) as process:
        taken = actions[process.owners]
        rows: list[tuple[str, float | str]] = []
        allowed = (taken < 0) | (taken == np.arange(len(taken)))
        for name, tally in zip(process.rules.tallies, process.tallies.T, strict=True):
            if tally.any() or not rows:
                nothing = np.zeros(len(actions))
                means = values.best_means(process, process.is_end, allowed, -tally, nothing).values
                rows.append((name, _or_blank(-means[0])))
        return rows


def _answered(chain: ChainSpec, of: str, aim: Aim) -> StateValues:
    """A solution in which the start has a value."""
    of, aim = (CHANCE, "most") if key_of(of) == CHANCE else (of, aim)
    solution = _solved(chain, of, aim, "")
    value = solution.values[0]
    if math.isnan(value) and solution.actions[0] < 0:
        raise NoAnswer(_why_unsure(chain))
    if math.isnan(value):
        raise OutOfRange(
            f"of: so many gains and losses of {quoted(of)} cancel that their mean is lost in "
            f"rounding. {_IF_THEY_CANCEL}"
        )
    if math.isinf(value):
        if not explored(chain).has_choices or (value > 0) != (aim == "most"):
            raise OverflowError
        message = (
            f"aim: the mean has no {'greatest' if aim == 'most' else 'least'} value, since the "
            "player can go round a loop as often as they like. Limit the loop, or change the aim."
        )
        tally = _tally(explored(chain), of)
        if tally is not None and tally.min() < 0 < tally.max():
            message += f" Rounding can also make a fair loop seem to gain. {_IF_THEY_CANCEL}"
        raise OutOfRange(message)
    return solution


def _why_unsure(chain: ChainSpec) -> str:
    process = explored(chain)
    with _solving(chain):
        ends = process.is_end if chain.goal is None else process.is_goal
        stuck = values.backwards(process).ranks(ends, np.ones(len(process.owners), bool)) < 0
    dead_ends = stuck & process.is_end
    state = process.shown(int((dead_ends if dead_ends.any() else stuck).argmax()))[:150]
    if chain.goal is None:
        return (
            f"goal: the process may never end, as from {state}, so there is no mean. Give a goal."
        )
    if stuck[0]:
        return "goal: it is never reached, so there is no mean. Check the goal and the rules."
    if dead_ends.any():
        return (
            f"goal: it is not sure to be reached, so there is no mean: the process can stop at "
            f"{state}. Add a row for that state, or leave out the goal for the mean until any end."
        )
    return (
        f"goal: it is not sure to be reached, so there is no mean: there is no way to it from "
        f"{state}. Add a way out, or ask CHAIN_PROB for the chance."
    )


@cached
def _solved(chain: ChainSpec, of: str, aim: Aim, always: str) -> StateValues:
    with _solving(chain) as process:
        allowed = _allowed(process, always)
        if key_of(of) == CHANCE:
            if chain.goal is None:
                raise BadValue(
                    'goal: it is missing, and "chance" is the chance of a goal. Give one.'
                )
            return values.best_chances(process, allowed)
        ends = process.is_end if chain.goal is None else process.is_goal
        rewards, last = _tally(process, of), np.zeros(len(ends))
        if rewards is None:
            rewards = np.zeros(len(process.targets))
            last[ends] = _of_last_state(process, of).floats(process.states[ends])
        sign = 1 if aim == "most" else -1
        means, actions = values.best_means(process, ends, allowed, sign * rewards, sign * last)
        return StateValues(sign * means, actions)


def _allowed(process: Process, always: str) -> Flags:
    is_it = np.array([group.choice == always for group in process.rules.groups])[process.groups]
    is_offered = np.zeros(len(process.states), bool)
    is_offered[process.owners[is_it]] = True
    return is_it | ~is_offered[process.owners]  # type: ignore[no-any-return]


def _tally(process: Process, of: str) -> Floats | None:
    keys = [key_of(tally) for tally in process.rules.tallies]
    return process.tallies[:, keys.index(key_of(of))] if key_of(of) in keys else None


def _no_tally(process: Process, of: str, others: tuple[str, ...] = ()) -> BadValue:
    advice = suggestion(of, [*process.rules.tallies, *others])
    return BadValue(f"of: the table has no tally {quoted(of)}. {advice}")


def _of_last_state(process: Process, of: str) -> StateFormula:
    states = process.rules.states
    if isinstance(states, Labels):
        raise _no_tally(process, of)
    if of.replace(" ", "").isidentifier() and key_of(of).replace(" ", "") not in states.names:
        raise _no_tally(process, of, states.spelled)
    with blaming("of"):
        return StateFormula(without_dice(states.expression(of)), states, "of")


@cached
def _costs(chain: ChainSpec, of: str) -> Costs | None:
    """None if the start is the goal, or cannot lead to it."""
    with _solving(chain) as process:
        if (tally := _tally(process, of)) is None:
            raise _no_tally(process, of)
        if (wrong := (tally < 0) | (tally % 1 != 0)).any():
            action = process.actions[wrong.argmax()]
            rows = process.rules.groups[process.groups[action]].rows
            raise OutOfRange(
                f"of: a budget needs whole amounts of 0 or more, and {quoted(of)} is "
                f"{tally[wrong][0]:.6g} in the state {process.shown(process.owners[action])[:150]} "
                f"(from row {rows[0].number}). Count it in smaller units, and keep gains in "
                "another column."
            )
        allowed = np.ones(len(process.owners), bool)
        ranks = values.backwards(process).ranks(process.is_goal, allowed)
        unknown = (ranks >= 0) & ~process.is_goal
        return Costs.of(process, tally, unknown, ranks) if unknown[0] else None


@cached
def _sweep(chain: ChainSpec, of: str, measure: Measure) -> Sweep:
    costs = _costs(chain, of)
    assert costs
    with work.Budget(_TOO_LARGE.format("budget"), work.LIMIT_SECONDS - costs.seconds):
        # Finding the chance with no budget, which comes first, can take twice as long as exploring.
        left = max(work.LIMIT_SECONDS - 3 * costs.seconds, work.LIMIT_SECONDS / 10)
        return Sweep(costs, measure, 0.8 * left)


@cached
def _powers(chain: ChainSpec, of: str, doublings: int) -> doubling.Powers:
    with _solving(chain, _TOO_LARGE.format("budget")):
        costs = _costs(chain, of)
        assert costs
        return doubling.Powers.of(costs, doublings)


def _lengths(sweep: Sweep, last: float) -> Iterator[int]:
    """Ever later layers, up to the last one or to the work limit."""
    layer = 15
    while sweep.reaches(layer := int(min(layer, last, sweep.most - 1))) and layer >= 0:
        yield layer
        if layer in (last, sweep.most - 1):
            return
        layer += layer // 4


def chance_within(chain: ChainSpec, budget: int, of: str) -> float:
    if not (costs := _costs(chain, of)):
        return chance(chain)
    layer = decimals.ratio(float(budget))[0] // costs.unit  # 2E+23 as typed, like the costs
    if layer > _SHORT_SWEEP and doubling.suits(costs):
        doublings = 16 * (layer.bit_length() // 16 + 1)
        return _flushed(min(_powers(chain, of, doublings).chance(layer), 1))
    sweep = _sweep(chain, of, "chance")
    if layer * sweep.seconds_a_layer < _QUICK_SECONDS and sweep.reaches(layer):
        return _flushed(min(sweep[layer], 1))
    limit = chance(chain)
    for reached in _lengths(sweep, layer):
        if sweep[reached] >= limit * (1 - _SETTLED):
            return limit
        if reached == layer:
            return _flushed(sweep[layer])
    raise OutOfRange(_TOO_LARGE.format("budget"))


def quantile(chain: ChainSpec, target: float, of: str) -> float:
    costs, limit = _costs(chain, of), chance(chain)
    if limit < target * (1 - targets.TOLERANCE):
        raise NoAnswer(
            f"target: no budget has that chance, since even with no limit it is {limit:.6g}. "
            "Give a lower target."
        )
    if not costs or not target:
        return 0

    def is_enough(chance: float, miss: float) -> bool:
        return miss == 0 if target == 1 else targets.reached(target, chance, miss)

    sweep = _sweep(chain, of, "sure" if target == 1 else "miss" if target > 0.5 else "chance")
    can_double = target < 1 and doubling.suits(costs)

    def is_met(layer: int) -> bool:
        return is_enough(sweep[layer], -sweep[layer])

    for layer in _lengths(sweep, _SHORT_SWEEP if can_double else math.inf):
        if is_met(layer):
            return _as_cell(bisect.bisect_left(range(layer), True, key=is_met) * costs.unit)
        if target == 1 and sweep.is_never_sure:
            raise NoAnswer("target: no budget makes the goal certain. Give a target below 1.")
    for doublings in (32, 128, 1000) if can_double else ():
        if (least := _powers(chain, of, doublings).least(is_enough)) is not None:
            return _as_cell(least * costs.unit)
    raise OutOfRange(_TOO_LARGE.format("target"))


@cached
def share(chain: ChainSpec, test: str) -> float:
    with _solving(chain) as process:
        states = process.rules.states
        with blaming("test"):
            roll = states.test(test)
        group = _closed_group(process)
        passes = np.zeros(len(group))
        passes[group] = StateFormula(roll, states, "test").floats(process.states[group])
        steps = process.tallies[:, 0]
        if steps.min() < 0:
            raise OutOfRange("rules: a row has steps below 0, which have no share. Give 0 or more.")
        counted = [steps * passes[process.owners[process.actions]], steps]
        passing, every = values.between_visits(process, group, counted)
    if not every:
        raise NoAnswer("rules: in the long run every row has 0 steps. Give one of them a step.")
    return _flushed(min(passing / every, 1))


def _closed_group(process: Process) -> Flags:
    """The states among which the process settles."""
    if process.is_end.any():
        raise NoAnswer(
            f"rules: the process can end, at {process.shown(int(process.is_end.argmax()))[:150]}, "
            "so it has no long run. Add a row that leads on from there."
        )
    if process.has_choices:
        raise NoAnswer("rules: with choices, the long run depends on the player. Keep one choice.")
    sources, count = process.owners[process.actions], len(process.states)
    group = np.zeros(count, bool)
    group[next(graphs.components(sources, process.targets, count))] = True
    apart = values.backwards(process).ranks(group, np.ones(count, bool)) < 0
    if apart.any():
        one, other = (process.shown(int(each.argmax()))[:150] for each in (group, apart))
        raise NoAnswer(
            f"rules: the process can settle in more than one way: {one} and {other} never lead to "
            "each other. Start from one of them."
        )
    return group


def _as_cell(whole: int) -> float:
    return float(whole) if whole > 2**53 else whole


def _or_blank(number: float) -> float | str:
    return _flushed(number) if math.isfinite(number) else ""


def _flushed(number: float) -> float:
    """A cell cannot hold less than the smallest normal double."""
    return float(number) if abs(number) >= sys.float_info.min else 0.0
