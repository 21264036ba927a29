"""Every hand that the tests tell apart, with its weight.

Cards that add the same to every counter are one kind. The kinds are visited in turn, and each time
we decide how many are in the opening hand and how many come later. The state is a matrix with a
column for each distinct hand so far. Its rows are the counters, then for each test whether a check
has settled it, and last the cards placed in the opening hand and after it.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ludosheet.core import work
from ludosheet.core.cache import cached
from ludosheet.core.decks.counters import Counters, HandRule, Test
from ludosheet.core.notation.distributions.weights import Integers, Weights
from ludosheet.core.notation.pools.sweep import merged

# What one card adds to each counter.
Kind: TypeAlias = tuple[int, ...]

_MAX_PAIRS = 12_000_000
_MAX_BYTES = 100_000_000
_FEW_HANDS = 300  # fewer than this are quicker to carry along than to merge


class Deal(NamedTuple):
    """The cards in the opening hand and after it, and the size of the deck."""

    opening: int
    later: int
    size: int

    def moves(self, copies: int) -> Integers:
        """The ways to have some of so many cards in the opening hand and after it: two rows."""
        shape = min(copies, self.opening) + 1, min(copies, self.later) + 1
        work.spend(1e-5 + 3e-8 * math.prod(shape))
        return np.array(np.divmod(np.arange(math.prod(shape), dtype=np.int64), shape[1]))

    def weights(self, copies: int, moves: Integers) -> Weights:
        """The chances of moves if each card went its own way. Among hands of the right size these
        are in the true proportions, and unlike counts of ways they cannot overflow."""
        work.spend(2e-5 + 1e-7 * moves.shape[1])
        opening, later = moves
        weights = self._binomial(np.int64(copies), opening, self.opening, self.size)
        if self.later:
            left = np.maximum(copies - opening, 0)
            weights *= self._binomial(left, later, self.later, self.size - self.opening)
        return weights

    def _binomial(self, count: Any, hits: Integers, places: int, among: int) -> Weights:
        """Of `count` cards, the chance that so many land in some `places` among more."""
        chances: Weights = _pascal(1 << self.size.bit_length())[count, np.minimum(hits, count + 1)]
        chances *= (places / among) ** hits
        chances *= ((among - places) / among) ** np.maximum(count - hits, 0)
        return chances


class Hands:
    def __init__(self, counters: Counters, tests: Sequence[Test], deal: Deal) -> None:
        self._deal, self._tests, self._counted = deal, tests, len(counters.caps)
        self._opening = [count.opening for count in counters.caps]
        cards = deal.opening + deal.later
        reach = [cards * max(map(abs, count.weights)) for count in counters.caps]
        self._capped = {row for row, cap in enumerate(counters.caps.values()) if cap <= reach[row]}
        caps = [
            *map(min, counters.caps.values(), reach),
            *[1] * len(tests),
            deal.opening,
            deal.later,
        ]
        self._caps = np.array(caps, np.int64)[:, None]
        self._waiting = [(at, check) for at, test in enumerate(tests) for check in test.checks]
        # An `each` may need 255 counters, so they take as few bytes as will do.
        self._state: Integers = np.zeros(
            (len(caps), 1), np.min_scalar_type(-2 * max(cards, *reach) - 1)
        )
        self.weights = np.ones(1)
        self._unplaced = deal.size

    def deal(self, kinds: Sequence[tuple[Kind, int]], after: Sequence[Kind]) -> None:
        """Place each kind, with its copies. `after` are the kinds that are still to come then."""
        last_use = {
            row: at
            for at, kind in enumerate([*(kind for kind, _ in kinds), *after])
            for row, weight in enumerate(kind)
            if weight
        }
        for at, (kind, copies) in enumerate(kinds):
            moves = self._deal.moves(copies)
            taken = self.branch(kind, moves, copies)
            self.weights *= self._deal.weights(copies, moves)[taken]
            if len(self.weights) > _FEW_HANDS:
                self._settle({row for row, last in last_use.items() if last > at})
                self._fill_up_settled()
                self._merge()

    def branch(self, kind: Kind, moves: Integers, placed: int) -> Integers:
        """Each hand becomes one for each move that fits. Returns which move each has made.
        At least `placed` cards of the deck are used up."""
        deal, state = self._deal, self._state
        self._unplaced -= placed
        pairs = state.shape[1] * moves.shape[1]
        work.spend(5e-5 + 1.5e-8 * pairs if pairs <= _MAX_PAIRS else math.inf)
        room = self._caps[-2:] - state[-2:]
        fits = (moves[0] <= room[0, :, None]) & (moves[1] <= room[1, :, None])
        if self._unplaced < deal.opening + deal.later:
            fits &= moves.sum(axis=0) >= room.sum(axis=0)[:, None] - self._unplaced
        size = int(np.count_nonzero(fits)) * (len(state) * state.itemsize + 40)
        work.spend(4e-9 * size if size <= _MAX_BYTES else math.inf)
        hands, taken = fits.nonzero()
        self._state, self.weights = state.take(hands, axis=1), self.weights[hands]
        self._add(kind, moves.take(taken, axis=1))
        return np.asarray(taken, np.int64)

    def fill(self, kind: Kind) -> Integers:
        """The last kind takes the places that are left. Returns the move that each hand makes."""
        moves = self._caps[-2:] - self._state[-2:]
        self._add(kind, moves)
        return moves

    def outcomes(self) -> Iterator[Any]:
        """For each test, which of the filled hands pass it."""
        self._settle(set())
        for at, test in enumerate(self._tests):
            yield self._state[self._counted + at] != test.usual

    def _add(self, kind: Kind, moves: Integers) -> None:
        state = self._state
        state[-2:] += moves
        both = moves[0] + moves[1]
        for row, weight in enumerate(kind):
            if weight:
                state[row] += weight * (moves[0] if self._opening[row] else both)
                np.minimum(state[row], self._caps[row], out=state[row])

    def _settle(self, counting: set[int]) -> None:
        """Make the checks that need none of the counters still counting, and forget the counters
        that no other check needs, so that more hands are the same."""
        waiting: list[tuple[int, HandRule]] = []
        work.spend(len(self._waiting) * (5e-6 + 5e-9 * len(self.weights)))
        for at, check in self._waiting:
            if check.counters & counting:
                waiting.append((at, check))
            else:
                self._state[self._counted + at] |= check.of(self._state) != self._tests[at].usual
        needed = counting.union(*(check.counters for _, check in waiting))
        self._state[[row for row in range(self._counted) if row not in needed]] = 0
        self._waiting = waiting

    def _fill_up_settled(self) -> None:
        """Where a test is settled, the counters that it alone needs go to their caps and stay."""
        needs: list[set[int]] = [set() for _ in self._tests]
        for at, check in self._waiting:
            needs[at] |= check.counters
        for at, own in enumerate(needs):
            (settled,) = self._state[self._counted + at].nonzero()
            rows = list(own.difference(*needs[:at], *needs[at + 1 :]) & self._capped)
            self._state[np.ix_(rows, settled)] = self._caps[rows]

    def _merge(self) -> None:
        work.spend(
            1e-4
            + 1e-5 * len(self._state)
            + (5e-9 + 1e-9 * self._state.itemsize) * self._state.size
            + 2e-7 * len(self.weights)
        )
        self._state, self.weights = merged(self._state, self.weights)


@cached
def _pascal(rows: int) -> Weights:
    """At [n, k]: the ways to choose k of n."""
    ways = np.zeros((rows, rows + 1))
    ways[:, 0] = 1
    for n in range(1, rows):
        ways[n, 1:] = ways[n - 1, 1:] + ways[n - 1, :-1]
    return ways
