"""All extreme equilibria of a two-player game, each number correctly rounded.

Each player's mixes, scaled, form a polytope. An extreme equilibrium is a vertex of each such that
every strategy is either unplayed or a best reply (Avis, Rosenberg, Savani and von Stengel, 2010).
"""

import functools
import math
import operator
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ludosheet.core import work
from ludosheet.core.games.equilibria import vertices
from ludosheet.core.games.rationals import simple_ratio, whole_game
from ludosheet.core.games.solution import Payoffs, shared_shape
from ludosheet.core.games.tableau import positive

MAX_STRATEGIES = 18
# With fewer strategies in all, plain Python is as quick, and spares the loading of numpy.
_CUTS_FROM = 13


def equilibria(row_payoffs: Payoffs, column_payoffs: Payoffs) -> list[list[float]]:
    """Each as the two payoffs, the row mix and the column mix, sorted by those, descending."""
    m, n = shared_shape(row_payoffs, column_payoffs)
    refusal = (
        f"row_payoffs: this {m}×{n} game is too large to list all its equilibria. Leave out "
        "strategies or, if one player wins what the other loses, use GAME_SOLVE."
    )
    with work.Budget(refusal):
        if min(m, n) > MAX_STRATEGIES:
            work.require(math.inf)
        if m <= n:
            found = _equilibria(row_payoffs, _turned(column_payoffs))
        else:
            swapped = _equilibria(_turned(column_payoffs), row_payoffs)
            found = [(second, first) for first, second in swapped]
        lines = [[rows.gets, columns.gets, *rows.mix, *columns.mix] for rows, columns in found]
    return sorted(lines, reverse=True)


class _Play(NamedTuple):
    gets: float
    mix: list[float]


def _turned(payoffs: Payoffs) -> Payoffs:
    return list(zip(*payoffs, strict=True))


def _equilibria(own: Payoffs, opposing: Payoffs) -> list[tuple[_Play, _Play]]:
    """Each player's payoffs have a line for each own strategy. The first player has no more."""
    m, all_replies = len(own), len(opposing)
    xs = _Mixes(opposing)
    # Only a best reply to some mix is ever played. In a long, thin game, few strategies are.
    never_best = functools.reduce(operator.and_, xs.bases) >> m
    replies = [j for j in range(all_replies) if not never_best >> j & 1]
    n = len(replies)
    ys = _Mixes([[line[j] for j in replies] for line in own])
    # Number the variables alike for both: the first player's m strategies, then the n replies.
    kept = [*range(m), *(m + j for j in replies)]
    x_of = dict(zip(_packed(xs.bases, kept), xs.bases, strict=True))
    y_of = {y >> n | (y & ((1 << n) - 1)) << m: y for y in ys.bases}
    pairs = []
    for x, y in _disjoint_pairs(x_of, y_of, m, n):
        work.spend(4e-6 * (m + all_replies))
        pairs.append((x_of[x], y_of[y]))
    found = []
    for x, y in pairs:
        (opponent_gets, mix), (gets, chances) = xs.at(x), ys.at(y)
        reply = [0.0] * all_replies
        for j, chance in zip(replies, chances, strict=True):
            reply[j] = chance
        found.append((_Play(gets, mix), _Play(opponent_gets, reply)))
    return found


def _packed(sets: Collection[int], kept: list[int]) -> list[int]:
    """Each set with only the kept variables, numbered from 0. Neighbours move together."""
    masks: dict[int, int] = {}
    for place, name in enumerate(kept):
        masks[name - place] = masks.get(name - place, 0) | 1 << place
    work.spend(2e-7 * len(sets) * len(masks))
    packed = [0] * len(sets)
    for shift, mask in masks.items():
        packed = [done | each >> shift & mask for done, each in zip(packed, sets, strict=True)]
    return packed


class _Mixes:
    """The extreme mixes of the columns, where `payoffs` are those of whoever picks a row."""

    def __init__(self, payoffs: Payoffs) -> None:
        numerators, self.denominator = whole_game(payoffs, simple_ratio)
        self.matrix, self.shift = positive(numerators)
        self.bases = _vertices(self.matrix)
        width = len(payoffs[0])
        del self.bases[vertices.bits(range(width, width + len(payoffs)))]  # the origin is no mix
        self._solved: dict[int, tuple[float, list[float]]] = {}

    def at(self, vertex: int) -> tuple[float, list[float]]:
        """What a best reply to the mix pays, and the mix."""
        if vertex not in self._solved:
            weights, determinant = vertices.coordinates(self.matrix, self.bases[vertex])
            total = sum(weights)
            payoff = (determinant - self.shift * total) / (total * self.denominator)
            self._solved[vertex] = payoff, [weight / total for weight in weights]
        return self._solved[vertex]


def _vertices(matrix: vertices.Matrix) -> vertices.Vertices:
    variables = len(matrix) + len(matrix[0])
    if variables >= _CUTS_FROM:
        import ludosheet.core.games.equilibria.cuts as cuts

        if variables <= cuts.MAX_VARIABLES:
            return cuts.by_cutting(matrix)
    return vertices.one_by_one(matrix)


def _disjoint_pairs(
    xs: Collection[int], ys: Collection[int], m: int, n: int
) -> Iterator[tuple[int, int]]:
    """The vertices at which no strategy is both played and short of a best reply.

    Without ties an x has n variables above zero and a y has m, so each is the other's complement.
    """
    everything = (1 << (m + n)) - 1
    tied_xs, tied_ys = {x for x in xs if x.bit_count() < n}, [y for y in ys if y.bit_count() < m]
    yield from ((x, x ^ everything) for x in xs if x ^ everything in ys)
    yield from _disjoint(tied_xs, list(ys), m + n)
    yield from ((x, y) for y, x in _disjoint(tied_ys, list(xs), m + n) if x not in tied_xs)


def _disjoint(few: Collection[int], many: list[int], variables: int) -> Iterator[tuple[int, int]]:
    """Sets of places in `many` are kept as bits."""
    if not few or not many:
        return
    work.spend(variables * (2e-8 * len(many) + len(few) * (1e-7 + 2e-11 * len(many))))
    digits = "".join([f"{each:0{variables}b}" for each in reversed(many)])
    everyone = (1 << len(many)) - 1
    without = [everyone ^ int(digits[k::variables], 2) for k in reversed(range(variables))]
    for one in few:
        fitting = everyone
        for name in vertices.members(one):
            fitting &= without[name]
        yield from ((one, many[k]) for k in vertices.members(fitting))
