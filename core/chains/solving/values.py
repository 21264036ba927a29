"""The best chance or mean from every state of a process."""

import contextlib
from typing import NamedTuple

import numpy as np

from ludosheet.core import work
from ludosheet.core.chains.arrays import Flags, Floats, Integers, sums_by
from ludosheet.core.chains.exploration import Process
from ludosheet.core.chains.solving.graphs import Backwards
from ludosheet.core.chains.solving.network import Network
from ludosheet.core.chains.solving.planning import Planner

# What is left when gains and losses cancel is rounding error.
_CANCELLED = 2e-15
# A mean is given up if rounding may be this share of it, and of the largest reward.
_BLURRED = 1e-6
# Where among a group's states to count visits, in the order in which to try them.
_HOMES = np.array([0, 8, 4, 2, 6, 1, 3, 5, 7]) / 8


class StateValues(NamedTuple):
    """For each state. The action is -1 at an end and where no plan arrives. A mean is NaN where
    no plan arrives, and where it is lost in the rounding of gains and losses."""

    values: Floats
    actions: Integers


def backwards(process: Process) -> Backwards:
    return Backwards(len(process.states), process.owners, process.actions, process.targets)


def best_chances(process: Process, allowed: Flags) -> StateValues:
    graph, goals = backwards(process), process.is_goal
    actions = np.full(len(goals), -1)
    if process.has_choices:
        # Where the goal is sure, every safe action ties, and nothing needs calculating.
        ranks, safe = graph.sure(goals, allowed)
        network, plan = _start(process, ranks, goals, safe)
        actions[network.states], goals = network.kept[plan], ranks >= 0
    network, plan = _start(process, graph.ranks(goals, allowed), goals, allowed)
    values = _best(process, network, plan, goals.astype(float), np.zeros(len(allowed)), actions)
    return StateValues(np.minimum(values, 1), actions)


def best_means(
    process: Process, ends: Flags, allowed: Flags, rewards: Floats, last_values: Floats
) -> StateValues:
    """The greatest mean of each move's reward and of the last state's value."""
    ranks, safe = backwards(process).sure(ends, allowed)
    network, plan = _start(process, ranks, ends, safe)
    actions, shares = np.full(len(ends), -1), process.chances * rewards
    gains, sizes = (sums_by(process.actions, x, len(allowed)) for x in (shares, np.abs(shares)))
    gains[np.abs(gains) <= _CANCELLED * sizes] = 0
    values = _best(process, network, plan, last_values, gains, actions)
    taken = actions[process.owners] == np.arange(len(allowed))
    if (gains[taken] > 0).any() and (gains[taken] < 0).any() and np.isfinite(values).all():
        network, plan = _start(process, ranks, ends, taken)
        turnover = _best(process, network, plan, np.zeros(len(ends)), sizes * (gains != 0), actions)
        scale = np.maximum(np.abs(values), np.abs(rewards).max())
        values[_CANCELLED * turnover > _BLURRED * scale] = np.nan
    return StateValues(np.where(ranks >= 0, values, np.nan), actions)


def _start(
    process: Process, ranks: Integers, ends: Flags, allowed: Flags
) -> tuple[Network, Integers]:
    """The states that can come to the ends, and a plan that tries to."""
    unknown = (ranks >= 0) & ~ends
    network = Network.of(process, unknown, allowed, unknown[process.targets])
    arriving = sums_by(process.actions, process.chances * ends[process.targets], len(allowed))
    return network, network.plan_towards(ranks[unknown], arriving[network.kept])


def _best(
    process: Process,
    network: Network,
    plan: Integers,
    known: Floats,
    gains: Floats,
    actions: Integers,
) -> Floats:
    """`known` is 0 within the network. Its best actions are written into `actions`."""
    work.spend(3e-8 * len(process.targets))
    gains = gains + sums_by(process.actions, process.chances * known[process.targets], len(gains))
    planner, values = Planner(network, plan), known.copy()
    values[network.states] = planner.values(gains[network.kept])
    actions[network.states] = network.kept[planner.plan]
    return values


def between_visits(process: Process, group: Flags, counted: list[Floats]) -> list[float]:
    """The mean of each of some rewards between two visits to one state of a closed group."""
    (states,) = group.nonzero()
    everything = np.ones(len(process.owners), bool)
    # A state that is all but never visited makes the means overflow, so there are others to try.
    for home in dict.fromkeys(states[(_HOMES * (len(states) - 1)).astype(int)].tolist()):
        network = Network.of(process, group, everything, process.targets != home)
        planner = Planner(network, np.arange(len(states)))
        gains = (sums_by(process.actions, process.chances * x, len(everything)) for x in counted)
        with contextlib.suppress(OverflowError):
            at = states.searchsorted(home)
            means = [float(planner.values(each[network.kept])[at]) for each in gains]
            if np.isfinite(means).all():
                return means
    raise OverflowError
