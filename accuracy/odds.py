"""The Cumulative probability formulas, against mpmath."""

import itertools
import math
from collections import Counter

import mpmath

import ludosheet
from accuracy.measure import CLOSED_FORM, COMPUTED, Trial, even, logarithmic, real, typed

RATES = [*logarithmic(1e-15, 0.01, 9), *even(0.05, 0.95, 5), 0.999, 0.99999999]
TARGETS = [*logarithmic(1e-100, 1e-3, 4), 1e-9, *even(0.1, 0.9, 5), 0.999, 0.999999999999]
COPIES = [2, 7, 50, 51, 200]
SETS = [
    [0.5, 0.5],
    [0.999999, 0.000001],
    [0.1, 0.2, 0.3],
    [1e-12, 3e-12, 0.4],
    [1e-40, 2e-40],
    [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1],
    [0.01] * 100,
    [1e-6] * 30,
    [0.002] * 12 + [0.05] * 12,
]


def _exact(number):
    return real(typed(number))


def _tail(rate, rolls, copies):
    """At real `rolls` too: one less the first terms of the negative binomial series."""
    with mpmath.workdps(420):
        rate, spare = mpmath.mpf(rate), mpmath.mpf(rolls) - copies + 1
        term, miss = mpmath.exp(spare * mpmath.log1p(-rate)), 0
        for k in range(copies):
            miss, term = miss + term, term * rate * (spare + k) / (k + 1)
        return 1 - miss


def _poisson_tail(mean, copies):
    return mpmath.gammainc(copies, 0, mean, regularized=True)


def _whole_set(rates, rolls):
    """Inclusion-exclusion, with enough digits to spare for its cancelling."""
    groups = Counter(rates)
    with mpmath.workdps(200):
        exact = [_exact(rate) for rate in groups]
        return mpmath.fsum(
            (-1) ** sum(missed)
            * math.prod(map(math.comb, groups.values(), missed))
            * (1 - mpmath.fdot(exact, missed)) ** rolls
            for missed in itertools.product(*(range(count + 1) for count in groups.values()))
        )


def _root(function, target, near):
    """One step of Newton's method, from a start that is already right to many digits."""
    near, nudge = mpmath.mpf(near), mpmath.mpf(near) * 1e-30
    value = function(near)
    return near - (value - _exact(target)) * nudge / (value - function(near - nudge))


def _least_whole(function, target, ours):
    """`ours`, if it is the least that reaches the target, within the stated tolerance."""
    goal = _exact(target)
    slack = min(goal, 1 - goal) * 2e-12
    right = function(ours) >= goal - slack and function(ours - 1) < goal
    return ours if right else ours + 1


def _chances(all_copies):
    for rate, copies, share in itertools.product(
        RATES, all_copies, [1e-6, 0.01, 0.5, 0.9, 1, 1.2, 3, 30]
    ):
        rolls = copies + math.floor(share * copies / rate)
        for method, given in ("exact", rolls), ("fractional", rolls - 0.5), ("continuous", rolls):
            at = rate, given, copies, method
            if method == "continuous":
                true = _poisson_tail(_exact(rate) * given, copies)
            else:
                true = _tail(_exact(rate), given, copies)
            if true > 1e-300:  # scipy gives 0 for what is under the smallest normal double
                yield at, ludosheet.cumprob(*at), true


def _rolls(all_copies):
    for rate, target, copies in itertools.product(RATES, TARGETS, all_copies):

        def tail(rolls, rate=rate, copies=copies):
            return _tail(_exact(rate), rolls, copies) if rolls > copies - 1 else 0

        def thumb(rolls, rate=rate, copies=copies):
            return _poisson_tail(_exact(rate) * rolls, copies)

        for method, true, law in (
            ("exact", _least_whole, tail),
            ("fractional", _root, tail),
            ("continuous", _root, thumb),
        ):
            ours = ludosheet.cumprob_rolls(rate, target, copies, method)
            yield (rate, target, copies, method), ours, true(law, target, ours)


def _rates(all_copies):
    for spare, target, copies in itertools.product(
        [0, 1, 10, 10**3, 10**6, 10**12], TARGETS, all_copies
    ):
        at = copies + spare, target, copies
        ours = ludosheet.cumprob_rate(*at)
        yield at, ours, _root(lambda rate, at=at: _tail(rate, at[0], at[2]), target, ours)


def _table():
    for rate in RATES:
        rows = ludosheet.cumprob_table(rate, 1000)
        for roll in 1, 2, 3, 10, 30, 100, 1000:
            if (waiting := (1 - _exact(rate)) ** (roll - 1)) > 1e-100:
                yield (rate, roll), rows[roll][1], waiting * _exact(rate)
            yield (rate, roll), rows[roll][2], 1 - (1 - _exact(rate)) ** roll


def _sets():
    for rates in SETS:
        scaled = [int(share / min(rates)) for share in logarithmic(1e-3, 50, 25)]
        for rolls in (len(rates) + spare for spare in [0, 1, 2, 5, 20, 90, *scaled]):
            yield (rates, rolls), ludosheet.cumprob_set(rates, rolls), _whole_set(rates, rolls)


def _set_rolls():
    for rates, target in itertools.product(SETS, [1e-30, 1e-9, *TARGETS[-7:]]):
        ours = ludosheet.cumprob_set_rolls(rates, target)
        if ours < 2**53:
            true = _least_whole(lambda rolls, rates=rates: _whole_set(rates, rolls), target, ours)
            yield (rates, target), ours, true


def trials():
    for name, points in ("CUMPROB", _chances), ("CUMPROB_ROLLS", _rolls), ("CUMPROB_RATE", _rates):
        yield Trial(name, "mpmath, one copy", CLOSED_FORM, points([1]))
        yield Trial(name, "mpmath, up to 200 copies", COMPUTED, points(COPIES))
    yield Trial("CUMPROB_TABLE", "mpmath, down to 1E-100", CLOSED_FORM, _table())
    yield Trial("CUMPROB_SET", "inclusion-exclusion in mpmath", COMPUTED, _sets())
    yield Trial("CUMPROB_SET_ROLLS", "inclusion-exclusion in mpmath", COMPUTED, _set_rolls())
