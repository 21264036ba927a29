"""States that exploration will probably come to.

A wave costs much the same for one state as for hundreds, and a long ladder has one state a wave.
So when waves are thin, the box of states ahead of them is calculated too, and those that turn out
to be reached are kept. A guess never changes a result.
"""

import math

import numpy as np

from ludosheet.core.chains.arrays import Integers

_THIN = 150
_FIRST_WAIT = 4
_LEAST_ROOM, _MOST_ROOM = 256, 8192
# A wave saved pays for about this many states guessed in vain.
_STATES_A_WAVE = 150


class Guesser:
    def __init__(self, start: Integers) -> None:
        self._start = self._low = self._high = start
        self._stride = np.zeros_like(start)
        self._recent: list[Integers] = []
        self._wait = self._patience = _FIRST_WAIT
        self._room = _LEAST_ROOM

    def around(self, wave: Integers) -> Integers:
        """Perhaps no states."""
        self._recent.append(wave)
        self._wait -= 1
        if self._wait > 0 or len(wave) > _THIN:
            return wave[:0]
        recent, self._recent = np.concatenate(self._recent), []
        falls, rises = recent.min(axis=0) < self._low, recent.max(axis=0) > self._high
        self._low = np.minimum(self._low, recent.min(axis=0))
        self._high = np.maximum(self._high, recent.max(axis=0))
        self._stride = np.gcd(self._stride, np.gcd.reduce(recent - self._start))
        stride, (least, most) = np.maximum(self._stride, 1), (wave.min(axis=0), wave.max(axis=0))
        for reach in (self._room >> halvings for halvings in range(self._room.bit_length() - 2)):
            # A name that has stopped spreading stays within what was seen of it.
            low, high = least - reach * stride, most + reach * stride
            low = np.where(falls, low, np.maximum(low, self._low))
            high = np.where(rises, high, np.minimum(high, self._high))
            sides = ((high - low) // stride + 1).tolist()
            if math.prod(sides) <= self._room and len(sides) < 20:
                box: Integers = np.indices(sides, np.int64).reshape(len(sides), -1).T * stride + low
                return box
        self.learn(0, 0, 1)
        return wave[:0]

    def learn(self, guessed: int, reached: int, wave: int) -> None:
        if reached and reached / wave * _STATES_A_WAVE >= guessed:
            self._room, self._patience = min(2 * self._room, _MOST_ROOM), _FIRST_WAIT
        else:
            self._room = max(self._room // 4, _LEAST_ROOM)
            self._wait = self._patience = 2 * self._patience
