"""Any banner as a Markov chain, followed one pull at a time."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.cache import cached
from ludosheet.core.errors import OutOfRange
from ludosheet.core.numerics import sparse
from ludosheet.core.numerics.sparse import Matrix
from ludosheet.core.pity import featured, timing
from ludosheet.core.pity.banner import Banner, Promise, State, has_promise
from ludosheet.core.pity.timing import Floats

# Chances are held times this, so that those too small to matter can be cleared before they become
# subnormal, where arithmetic is slow and rounding keeps them from ever reaching 0.
SCALE = 2.0**200
_TOO_SMALL = 1e-280
MAX_STATES = 100_000


class PityMoves(NamedTuple):
    """The pulls that miss, those that hit, and a pull that has to hit."""

    miss: Matrix
    hit: Matrix
    forced: Matrix
    start: int


@dataclass(frozen=True)
class Chain:
    """`moves[n]` are the pulls that bring n copies, with nothing promised. `landing` is where those
    that bring any end."""

    start: int
    moves: tuple[Matrix, ...]
    landing: NDArray[np.intp]
    _stacked: dict[Promise, Matrix]

    @property
    def size(self) -> int:
        return int(self.moves[0].shape[0])

    @property
    def nbytes(self) -> int:
        return int(32 * sum(each.nnz for each in self._stacked.values()))

    @property
    def solving_seconds(self) -> float:
        """For its equations, which every question solves once."""
        return 2.5e-10 * self.size**2

    def seconds(self, columns: int) -> float:
        """For one pull."""
        products = self._stacked[Promise.NOTHING].nnz + 2 * self.size
        return float(2e-5 + (columns + 2) * products * 4e-10)

    def pulled(self, players: Floats, pull: int, promise: Promise = Promise.NOTHING) -> Floats:
        """`players[state, copies, …]` after one more pull. Those past the last column are lost."""
        size, shape = len(players), players.shape[1:]
        moved: Floats = (self._stacked[promise] @ players.reshape(size, -1)).reshape(-1, *shape)
        after = moved[:size]
        for copies, lucky in enumerate(moved[size:].reshape(-1, len(self.landing), *shape), 1):
            after[self.landing, copies:] += lucky[:, :-copies]
        if pull % 32 == 0:
            after[after < _TOO_SMALL] = 0
        return after


@cached
def chain_of(banner: Banner, state: State, with_spark: bool = False) -> Chain:
    """Without the spark, unless asked: for one goal it follows from the number of pulls."""
    pity, draws = pity_moves(banner, state.pity), featured.draws(banner, state)
    spark = (banner.spark if with_spark else None) or 0
    size = pity.miss.shape[0] * len(draws.other) * (spark or 1)
    if size > MAX_STATES:
        raise OutOfRange(
            f"banner: a player can be in {size:,} states on it, and the limit is {MAX_STATES:,}. "
            "Give a shorter pity or spark, or fewer fate points."
        )
    promises = list(Promise) if has_promise(banner, state) else [Promise.NOTHING]
    moves = {promise: _moves(pity, draws, promise, spark) for promise in promises}
    gains = (move.sum(axis=0) for each in moves.values() for move in each[1:])
    landing = np.flatnonzero(sum(gains))
    stacked = {
        promise: sparse.vstack([stay.T, *(move[:, landing].T for move in lucky)])
        for promise, (stay, *lucky) in moves.items()
    }
    start = pity.start * len(draws.other)
    start = start * spark + state.counter % spark if spark else start
    return Chain(start, moves[Promise.NOTHING], landing, stacked)


def _moves(
    pity: PityMoves, draws: featured.Draws, promise: Promise, spark: int
) -> tuple[Matrix, ...]:
    """The pulls that bring no copy, one, and with a spark two."""
    other, wanted, promised = draws
    may_miss = np.eye(len(other))
    if promise is not Promise.NOTHING:
        unpromised = np.diag(1 - promised.sum(axis=1))
        other, wanted = unpromised @ other, unpromised @ wanted
        may_miss = unpromised if promise is Promise.WANTED else may_miss

    def both(timed: Matrix, drawn: Floats) -> Matrix:
        return sparse.kron(timed, sparse.from_dense(drawn))

    stay, gain = both(pity.miss, may_miss) + both(pity.hit, other), both(pity.hit, wanted)
    if promise is not Promise.NOTHING:
        gain += both(pity.forced if promise is Promise.WANTED else pity.hit, promised)
    if not spark:
        return stay, gain
    made, ones, shape = np.arange(spark), np.ones(spark), (spark, spark)
    count = sparse.from_entries(ones[1:], made[:-1], made[1:], shape)
    due = sparse.from_entries(ones[:1], made[-1:], made[:1], shape)
    kron = sparse.kron
    return kron(stay, count), kron(gain, count) + kron(stay, due), kron(gain, due)


def pity_moves(banner: Banner, pity: int = 0) -> PityMoves:
    """A state is this banner's pity count and that of the banner it yields to."""
    own, higher = timing.both_chances(banner)
    size = len(own) * len(higher)
    count, higher_count = np.divmod(np.arange(size), len(higher))
    next_count = np.minimum(count + 1, len(own) - 1) * len(higher)
    next_higher = np.minimum(higher_count + 1, len(higher) - 1)

    def moves(chances: Floats, targets: NDArray[np.intp]) -> Matrix:
        possible = np.flatnonzero(chances)
        return sparse.from_entries(chances[possible], possible, targets[possible], (size, size))

    taken = higher[higher_count]
    hit = np.minimum(own[count], 1 - taken)
    miss = moves(taken, next_count) + moves(1 - taken - hit, next_count + next_higher)
    start = min(pity, len(own) - 1) * len(higher)
    return PityMoves(miss, moves(hit, next_higher), moves(np.ones(size), next_higher), start)
