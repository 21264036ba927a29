"""Players pulling one pull at a time. It reads the rules by itself, to check the exact chain."""

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.pity.banner import Banner, State

BATCH = 2**17
_SURE = 2**31  # random numbers and chances are whole numbers out of this

Numbers = NDArray[np.int64]
Chances = NDArray[np.uint32]
Flags = NDArray[np.bool_]


def finishers(
    banner: Banner, state: State, copies: int, players: int, seed: int, pulls: int
) -> Numbers:
    """How many players get their last copy on pull 0, 1, … `pulls`.

    Each batch has a random stream of its own, so more pulls never change the earlier ones.
    """
    finished = np.zeros(pulls + 1, dtype=np.int64)
    for first in range(0, players, BATCH):
        bits = np.random.PCG64([first // BATCH, int(seed < 0), abs(seed)])
        batch = _Batch(banner, state, copies, min(BATCH, players - first), bits)
        for pull in range(1, pulls + 1):
            finished[pull] += batch.pull(pull)
            if not batch.waiting:
                break
    return finished


class _Batch:
    def __init__(
        self, banner: Banner, state: State, copies: int, size: int, bits: np.random.PCG64
    ) -> None:
        self.waiting = size
        self._banner, self._state, self._bits = banner, state, bits
        self._chances = _chance_by_pity(banner)
        self._higher_chances = _chance_by_pity(banner.yields_to or banner)
        self._pity = np.full(size, min(state.pity, len(self._chances)), dtype=np.intp)
        self._higher_pity = np.zeros(size, dtype=np.intp)
        self._guaranteed = np.full(size, state.guaranteed)
        self._counter = np.full(size, state.counter * banner.counts_hits, dtype=np.int64)
        self._has_none = np.full(size, state.counter < (banner.first_copy or np.inf))
        self._wanted = np.full(size, copies, dtype=np.int64)

    def pull(self, number: int) -> int:
        """Everyone pulls once. Returns how many finish on it."""
        banner, made = self._banner, self._state.counter + number
        is_forced = made == banner.first_copy
        is_promised = is_forced or made > (banner.featured_after or np.inf)
        hit = self._hit(is_forced)
        lucky = hit[self._is_wanted(hit, is_promised)] if len(hit) else hit
        self._has_none[lucky] = False
        if banner.spark and made % banner.spark == 0:
            finished = self._give_copy(lucky) + self._give_copy(np.arange(len(self._wanted)))
        else:
            finished = self._give_copy(lucky)
        self.waiting -= finished
        if self.waiting < 0.9 * len(self._wanted):
            self._drop_finished()
        return finished

    def _hit(self, is_forced: bool) -> NDArray[np.intp]:
        luck = self._random(len(self._pity))
        chance = self._chances.take(self._pity, mode="clip")
        if self._banner.yields_to is None:
            hits = luck < chance
        else:
            higher = self._higher_chances.take(self._higher_pity, mode="clip")
            higher_hit = luck < higher
            if is_forced:
                higher_hit &= ~self._has_none
            hits = ~higher_hit & (luck - higher < chance)
            self._higher_pity += 1
            self._higher_pity[higher_hit] = 0
        hit = np.flatnonzero(hits | self._has_none if is_forced else hits)
        self._pity += 1
        self._pity[hit] = 0
        return hit

    def _is_wanted(self, hit: NDArray[np.intp], is_promised: bool) -> Flags:
        banner, size = self._banner, len(hit)
        guaranteed, counter = self._guaranteed[hit], self._counter[hit]
        featured = guaranteed | self._happens(banner.featured_chance, size)
        if banner.radiance is not None:
            featured |= (counter == 3) | ((counter == 2) & self._happens(banner.radiance, size))
            moved = np.where(featured, counter >= 2, counter + 1)
            self._counter[hit] = np.where(guaranteed, counter, moved)
        wanted: Flags = featured & self._happens(1 / banner.featured_items, size)
        if is_promised:
            wanted |= self._has_none[hit]
        if banner.fate_points is not None:
            wanted |= counter == banner.fate_points
            self._counter[hit] = np.where(wanted, 0, counter + 1)
        self._guaranteed[hit] = ~(featured | wanted) & banner.guarantee
        return wanted

    def _give_copy(self, players: NDArray[np.intp]) -> int:
        self._wanted[players] -= 1
        return int(np.count_nonzero(self._wanted[players] == 0))

    def _drop_finished(self) -> None:
        kept = np.flatnonzero(self._wanted > 0)
        self._pity, self._higher_pity = self._pity[kept], self._higher_pity[kept]
        self._guaranteed, self._counter = self._guaranteed[kept], self._counter[kept]
        self._wanted, self._has_none = self._wanted[kept], self._has_none[kept]

    def _happens(self, chance: float, size: int) -> Flags:
        return self._random(size) < round(chance * _SURE)

    def _random(self, size: int) -> Chances:
        halves = self._bits.random_raw((size + 1) // 2).astype("<u8", copy=False).view("<u4")
        halves >>= 1
        return halves[:size]


def _chance_by_pity(banner: Banner) -> Chances:
    """Up to where it stops changing."""
    steps, step, chance = dict(banner.ramps), 0.0, banner.rate
    chances: list[int] = []
    while True:
        pull = len(chances) + 1
        step = steps.pop(pull, step)
        chance = 1 if pull == banner.hard_pity else chance + step
        chances.append(round(min(chance, 1) * _SURE))
        if chance >= 1 or not (step or steps or banner.hard_pity):
            return np.array(chances, dtype=np.uint32)
