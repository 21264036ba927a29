"""Every state that a process can reach, and its moves. Each rule is applied to a wave at a time."""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ludosheet.core import cache, work
from ludosheet.core.chains.arrays import Flags, Floats, Integers, firsts_of, starts_of
from ludosheet.core.chains.guessing import Guesser
from ludosheet.core.chains.rules.moves import Mover, Moves, StateFormula
from ludosheet.core.chains.rules.rolling import TooMany, slots_in
from ludosheet.core.chains.rules.states import NamedStates, Start, States
from ludosheet.core.chains.rules.table import Cells, Rules, blaming, read_rules
from ludosheet.core.errors import BadValue, LudoError, OutOfRange
from ludosheet.core.notation.language.syntax import Roll

MAX_STATES = 200_000
# Numbers in a process's moves. With its answers, it must fit in the cache, widened if it is large.
_MANY_CELLS, _MAX_CELLS = 500_000, 7_000_000
_LARGEST_WAVE = 4096
_FEW_MOVES, _LARGEST_BOX = 300, 1_000_000
_SECONDS = 3.0  # the rest of a call's limit is for its question
_REFUSAL = "rules: the table is too much work to read. Use fewer rows, or shorter ones."


class ChainSpec(NamedTuple):
    """What a process is made from."""

    rules: Cells
    start: Start
    goal: str | None


@dataclass(frozen=True)
class Process:
    """State 0 is the start. An *action* is a group of rows in one state, and has moves. Actions
    are in the order of their states, and moves in the order of their actions."""

    rules: Rules
    states: Integers
    is_goal: Flags
    is_end: Flags
    # Of each action
    owners: Integers
    groups: Integers
    # Of each move
    actions: Integers
    targets: Integers
    chances: Floats
    tallies: Floats

    used_rows: Flags
    seconds: float

    @property
    def has_choices(self) -> bool:
        return len(self.owners) > int(np.count_nonzero(~self.is_end))

    def shown(self, state: int) -> str:
        return self.rules.states.shown(self.states[state].tolist())


@cache.cached
def explored(chain: ChainSpec) -> Process:
    with work.Budget(_REFUSAL, _SECONDS) as budget, np.errstate(all="ignore"):
        explorer = _Explorer(chain)
        try:
            explorer.explore()
        except OutOfRange as error:
            if str(error) != _REFUSAL:
                raise
            raise explorer.too_large("the process is too much work to follow") from None
        return explorer.process(budget.seconds)


class _Explorer:
    """A state's key is the bytes of its row."""

    def __init__(self, chain: ChainSpec) -> None:
        self._rules = read_rules(chain.rules, chain.start)
        states = self._rules.states
        with blaming("goal"):
            test = None if chain.goal is None else _goal_test(chain.goal, states)
        self._goal = test and StateFormula(test, states, "goal")
        self._mover = Mover(self._rules)
        start = np.array([states.start], np.int64)
        self._guesser = Guesser(start[0])
        self._numbers = {_keys(start)[0]: 0}
        self._goals: list[Integers] = []
        self._moves: list[tuple[Integers, Floats, Floats]] = []
        self._used = np.zeros(len(chain.rules) + 1, bool)
        self._cells = 0

    def explore(self) -> None:
        numbers, waiting, width = self._numbers, list(self._numbers), _LARGEST_WAVE
        while waiting:
            wave = waiting[:width]
            try:
                keys, is_goal, moves = self._guessed(wave) or (wave, *self._step(wave))
            except TooMany:
                if len(wave) == 1:
                    raise
                width = len(wave) // 4 + 1
                continue
            del waiting[:width]
            work.spend(6e-5 + 6e-7 * len(keys) + 2e-7 * len(moves.targets))
            sources = np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int64)
            known = len(numbers)
            distinct, places = _distinct(moves.targets)
            targets = [numbers.setdefault(key, len(numbers)) for key in _keys(distinct)]
            waiting += list(itertools.islice(reversed(numbers), len(numbers) - known))[::-1]
            if len(numbers) > MAX_STATES:
                raise self.too_large(f"the process has over {MAX_STATES:,} states")
            self._goals.append(sources[is_goal])
            self._keep(sources[moves.sources], np.array(targets, np.int64)[places], moves)

    def _states(self, keys: list[bytes]) -> Integers:
        return np.frombuffer(b"".join(keys), np.int64).reshape(len(keys), -1)

    def _step(self, keys: list[bytes]) -> tuple[Flags, Moves]:
        states = self._states(keys)
        is_goal = self._goal.floats(states) != 0 if self._goal else np.zeros(len(keys), bool)
        return is_goal, self._mover.moves(states, is_goal)

    def _guessed(self, wave: list[bytes]) -> tuple[list[bytes], Flags, Moves] | None:
        """The wave, and the guesses that it leads to."""
        guesses = _keys(self._guesser.around(self._states(wave)))
        if not guesses:
            return None
        keys = wave + [key for key in guesses if key not in self._numbers]
        try:
            is_goal, moves = self._step(keys)
        except LudoError:  # the rules need not make sense in a state that is never reached
            self._guesser.learn(len(keys), 0, len(wave))
            return None
        work.spend(2e-4 + 5e-7 * len(keys) + 2e-7 * len(moves.targets))
        reached = _reached(keys, len(wave), moves)
        self._guesser.learn(len(keys), int(reached.sum()) - len(wave), len(wave))
        moves = moves.at(reached[moves.sources])
        moves = moves._replace(sources=(reached.cumsum() - 1)[moves.sources])
        return list(itertools.compress(keys, reached.tolist())), is_goal[reached], moves

    def _keep(self, sources: Integers, targets: Integers, moves: Moves) -> None:
        self._used[moves.rows] = True
        keys = (sources * len(self._rules.groups) + moves.groups) * MAX_STATES + targets
        kept = keys, moves.chances, moves.tallies
        self._moves.append(_merged(*kept) if len(keys) > _LARGEST_WAVE else kept)
        self._cells += len(self._moves[-1][0]) * (2 + len(self._rules.tallies))
        if self._cells > _MAX_CELLS:
            raise self.too_large("the process has too many moves between its states")
        if self._cells > _MANY_CELLS:
            cache.make_room()

    def too_large(self, cause: str) -> OutOfRange:
        states, values = self._rules.states, self._states(list(self._numbers)[:MAX_STATES])
        if not isinstance(states, NamedStates) or len(values) == 1:
            return OutOfRange(f"rules: {cause}. Use fewer rows, or smaller dice.")
        at = int(np.argmax([len(np.unique(column)) for column in values.T]))
        name, column = states.spelled[states.slots[at]][:40], values[:, at]
        low, high, first = int(column.min()), int(column.max()), int(column[0])
        way, limit = ("growing", "min") if high - first >= first - low else ("falling", "max")
        return OutOfRange(
            f"rules: {cause}, and {name} keeps {way}: it has run from {low:,} to {high:,}. End the "
            f"process with a test in from or a goal that no move can jump over, or hold {name} "
            f"with {limit}(…). To only add something up, make it a column instead of a name."
        )

    def process(self, seconds: float) -> Process:
        pieces, self._moves = self._moves, []
        keys, chances, tallies = _merged(*map(np.concatenate, zip(*pieces, strict=True)))
        if not np.isfinite(tallies).all():
            raise OutOfRange("rules: a tally is over 1E+308. Count it in larger units.")
        actions, targets = np.divmod(keys, MAX_STATES)
        is_first = firsts_of(actions)
        owners, groups = np.divmod(actions[is_first], len(self._rules.groups))
        is_goal, is_end = np.zeros(len(self._numbers), bool), np.ones(len(self._numbers), bool)
        is_goal[np.concatenate(self._goals)], is_end[owners] = True, False
        return Process(
            self._rules,
            self._states(list(self._numbers)),
            is_goal,
            is_end,
            owners.astype(np.int32),
            groups.astype(np.int32),
            is_first.cumsum(dtype=np.int32) - 1,
            targets.astype(np.int32),
            chances,
            tallies,
            self._used,
            seconds + 1e-7 * len(keys),
        )


def _goal_test(goal: str, states: States) -> Roll:
    """A goal about constants alone is the sign of a rule that changes the wrong name."""
    test = states.test(goal)
    named = slots_in(test)
    if isinstance(states, NamedStates) and named.isdisjoint(states.slots):
        for slot, name in enumerate(states.spelled):
            if slot in named:
                raise BadValue(
                    f"no rule changes {name[:40]}. In the column to, say which name is meant, as "
                    f"in {name[:40]}={name[:40]}+1."
                )
    return test


def _keys(states: Integers) -> list[bytes]:
    rows = np.ascontiguousarray(states).view(f"V{8 * states.shape[1]}")
    return rows.ravel().tolist()  # type: ignore[no-any-return]


def _distinct(states: Integers) -> tuple[Integers, Integers | slice]:
    """Fewer states to look up, where they lie close together; and each one's place among those."""
    if len(states) > _FEW_MOVES:
        columns = [column - column.min() for column in states.T]
        sides = [int(column.max()) + 1 for column in columns]
        if math.prod(sides) < _LARGEST_BOX and len(sides) < 20:
            cells, box = np.ravel_multi_index(columns, sides), np.empty(math.prod(sides), np.intp)
            box[cells] = np.arange(len(states))  # one of the states in each cell stays
            is_kept = box[cells] == np.arange(len(states))
            return states[is_kept], (is_kept.cumsum() - 1)[box[cells]]
    return states, slice(None)


def _reached(keys: list[bytes], known: int, moves: Moves) -> Flags:
    """Which of the keys the first `known` lead to."""
    places = {key: at for at, key in enumerate(keys)}
    order = np.argsort(moves.sources, kind="stable")
    targets = [places.get(key, 0) for key in _keys(moves.targets[order])]
    starts = starts_of(moves.sources, len(keys)).tolist()
    queue, reached = list(range(known)), [True] * known + [False] * (len(keys) - known)
    for state in queue:
        for target in targets[starts[state] : starts[state + 1]]:
            if not reached[target]:
                reached[target] = True
                queue.append(target)
    return np.array(reached)


def _merged(keys: Integers, chances: Floats, tallies: Floats) -> tuple[Integers, Floats, Floats]:
    """In order, with moves that differ in nothing as one."""
    order = np.argsort(keys, kind="stable")
    keys, tallies = keys[order], tallies[order]
    (starts,) = firsts_of(keys, *tallies.T).nonzero()
    return keys[starts], np.add.reduceat(chances[order], starts), tallies[starts]
