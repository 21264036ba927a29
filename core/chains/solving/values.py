"""The best chance or mean from every state of a process."""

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


class StateValues(NamedTuple):
    """For each state. The action is -1 at an end and where no plan arrives; a mean is NaN there."""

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
    for home in dict.fromkeys(states[[0, -1, len(states) // 2]].tolist()):
        network = Network.of(process, group, everything, process.targets != home)
        planner = Planner(network, np.arange(len(states)))
        gains = (sums_by(process.actions, process.chances * x, len(everything)) for x in counted)
        try:
            at = states.searchsorted(home)
            return [float(planner.values(each[network.kept])[at]) for each in gains]
        except OverflowError:
            continue
    raise OverflowError
