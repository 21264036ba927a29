"""The dice formulas against whole-number counts and mpmath."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import accumulate, pairwise

import mpmath
from scipy import stats

import ludosheet
from accuracy.measure import COMPUTED, Trial, even, logarithmic, real, typed


def exact_tail(faces, rolls):
    """P(Σ count² ≥ s) for each s, from every way to split the rolls into a sorted tally."""
    ways, example = Counter(), {}

    def split(counts, left, arrangements):
        slots = faces - len(counts)
        if left == 0:
            tally = [*counts, *[0] * slots]
            orders = math.factorial(faces) // math.prod(
                map(math.factorial, Counter(tally).values())
            )
            squares = sum(count * count for count in counts)
            ways[squares] += arrangements * orders
            example[squares] = tally
            return
        for count in range(-(-left // slots), min([left, *counts[-1:]]) + 1):
            split([*counts, count], left - count, arrangements * math.comb(left, count))

    split([], rolls, 1)
    order = sorted(ways, reverse=True)
    tails = accumulate(ways[squares] for squares in order)
    return [
        (example[s], Fraction(tail, faces**rolls)) for s, tail in zip(order, tails, strict=True)
    ]


def sum_ways(faces, rolls):
    """The ways to roll each sum, from the least up."""
    ways = [1]
    for _ in range(rolls):
        running = [0] * faces + list(accumulate(ways + [0] * (faces - 1)))
        ways = [high - low for high, low in zip(running[faces:], running, strict=False)]
    return ways


def tally_with_sum(faces, rolls, pips):
    """A tally whose sum is `pips` above the least."""
    face, higher = divmod(pips, rolls)
    return [rolls - higher if f == face else higher * (f == face + 1) for f in range(faces)]


def _paired(counts):
    return list(enumerate(counts, start=1))


def _spread(items, count):
    return [items[index] for index in sorted({round(x) for x in even(0, len(items) - 1, count)})]


def _tallies():
    """From nearly even to lopsided, and from few rolls to very many."""
    draw = random.Random(1)
    for faces in (2, 6, 20, 100):
        for each in (5, 200, 10**5, 10**9):
            for size in logarithmic(0.1, 36 / math.sqrt(faces), 6):
                yield [each + round(draw.random() * 2 * size * each**0.5) for _ in range(faces)]


def _upper_chi_squared(freedom, statistic):
    return mpmath.gammainc(mpmath.mpf(freedom) / 2, real(statistic) / 2, regularized=True)


def _pearson(counts):
    expected = Fraction(sum(counts), len(counts))
    return sum((count - expected) ** 2 / expected for count in counts)


def _likelihood_ratio(counts):
    expected = mpmath.mpf(sum(counts)) / len(counts)
    return 2 * sum(count * mpmath.log(count / expected) for count in counts if count)


def _goodness(function, statistic):
    for counts in _tallies():
        true = statistic(counts)
        yield counts, function(_paired(counts), result="statistic"), true
        yield counts, function(_paired(counts)), _upper_chi_squared(len(counts) - 1, true)


def _exact():
    for faces, rolls in ((2, 1000), (3, 300), (4, 120), (5, 70), (6, 60), (20, 30), (100, 24)):
        for tally, true in _spread(exact_tail(faces, rolls), 14):
            yield tally, ludosheet.dice_exact(_paired(tally)), true


def _mean():
    for faces, rolls in ((2, 2000), (6, 30), (6, 700), (20, 350), (100, 220)):
        below = list(accumulate(sum_ways(faces, rolls)))
        middle = (len(below) - 1) // 2
        for gap in {*map(round, even(0, middle, 15) + logarithmic(1, middle, 15))}:
            tally = tally_with_sum(faces, rolls, middle - gap)
            true = min(Fraction(2 * below[middle - gap], faces**rolls), 1)
            yield (faces, rolls, gap), ludosheet.dice_meantest(_paired(tally)), true


def _anderson_darling():
    draw = random.Random(2)
    for count in (20, 40, 200):
        for skew in even(0.01, 3, 8):
            sums = sorted(math.exp(skew * draw.gauss(0, 1)) for _ in range(count))
            mean = mpmath.fsum(sums) / count
            deviation = mpmath.sqrt(mpmath.fsum((x - mean) ** 2 for x in sums) / (count - 1))
            scores = [(x - mean) / deviation for x in sums]
            logs = mpmath.fsum(
                (2 * i + 1) * mpmath.log(mpmath.ncdf(low) * mpmath.ncdf(-high))
                for i, (low, high) in enumerate(zip(scores, reversed(scores), strict=True))
            )
            yield (count, skew), ludosheet.dice_ad(sums, "statistic"), -count - logs / count


def _serial():
    draw = random.Random(3)
    for faces, length in ((2, 100), (6, 1000), (10, 5000)):
        for stickiness in even(0, 0.15, 6):
            rolls = [1]
            for _ in range(length):
                rolls.append(rolls[-1] if draw.random() < stickiness else draw.randint(1, faces))
            pairs = Counter(pairwise(rolls))
            firsts, seconds = Counter(rolls[:-1]), Counter(rolls[1:])
            ratios = sum(Fraction(n * n, firsts[a] * seconds[b]) for (a, b), n in pairs.items())
            true = _upper_chi_squared((faces - 1) ** 2, length * (ratios - 1))
            yield (faces, stickiness), ludosheet.dice_serial(rolls, faces), true


def _chance_for_tail(count, rolls, tail, guess):
    """The chance at which `count` or more has this tail, by Newton's method."""
    chance = real(guess)
    for _ in range(2):
        term = first = (
            mpmath.binomial(rolls, count) * chance**count * (1 - chance) ** (rolls - count)
        )
        total, k = 0, count
        while term > total * 1e-30:
            total, term, k = (
                total + term,
                term * (rolls - k) / (k + 1) * chance / (1 - chance),
                k + 1,
            )
        chance -= (total - tail) / (first * count / chance)
    return chance


def _bounds():
    for rolls in (3, 30, 1200, 10**5):
        for count in {max(1, min(round(x), rolls - 1)) for x in logarithmic(1, rolls, 6)}:
            for confidence in (0.5, 0.95, 0.999999):
                tail = real(1 - typed(confidence)) / 6
                *_, low, high = ludosheet.dice_faces([count, rolls - count, 0], None, confidence)[1]
                at = count, rolls, confidence
                yield at, low, _chance_for_tail(count, rolls, tail, low)
                yield at, high, 1 - _chance_for_tail(rolls - count, rolls, tail, 1 - real(high))


class _Power:
    """The noncentral χ²'s upper tail at the critical value, as a function of the noncentrality."""

    def __init__(self, faces, confidence):
        freedom, alarm = faces - 1, real(1 - typed(confidence))
        guess = stats.chi2.isf(float(alarm), freedom)
        critical = mpmath.findroot(lambda x: _upper_chi_squared(freedom, x) / alarm - 1, guess)
        self.faces = faces
        self.misses = [1 - _upper_chi_squared(freedom + 2 * j, critical) for j in range(300)]

    def __call__(self, rolls, chance):
        mean = rolls * (chance * self.faces - 1) ** 2 / (self.faces - 1) / 2
        weight, miss = mpmath.exp(-mean), 0
        for j, central in enumerate(self.misses, start=1):
            miss, weight = miss + weight * central, weight * mean / j
        return 1 - miss


def _sensitivity():
    powers, needed, detectable = [], [], []
    for faces, confidence in ((2, 0.5), (6, 0.95), (20, 0.999999), (100, 0.99)):
        true_power = _Power(faces, confidence)
        for rolls in (300, 10**4, 10**9):
            for chance in logarithmic(0.001, 1, 8):
                at = faces, rolls, chance, confidence
                powers.append(
                    (at, ludosheet.dice_power(*at), true_power(rolls, real(typed(chance))))
                )
            for power in (0.6, 0.8, 0.999999):
                at = faces, rolls, power, confidence
                ours = ludosheet.dice_detectable(*at)
                true = mpmath.findroot(
                    lambda chance, f=true_power, at=at: f(at[1], chance) - real(typed(at[2])),
                    (ours, ours * (1 + 1e-12)),
                )
                detectable.append((at, ours, true))
        for bias in logarithmic(1e-4, 0.1, 6):
            chance = round(1 / faces + bias, 6)
            ours = ludosheet.dice_rolls(faces, chance, 0.8, confidence)
            near = range(max(ours - 2, 5 * faces), ours + 3)
            enough = (n for n in near if true_power(n, real(typed(chance))) >= real(typed(0.8)))
            needed.append(((faces, chance), ours, next(enough, 0)))
    yield Trial("DICE_POWER", "mpmath", COMPUTED, powers)
    yield Trial("DICE_ROLLS", "mpmath", COMPUTED, needed)
    yield Trial("DICE_DETECTABLE", "mpmath", COMPUTED, detectable)


def trials():
    yield Trial("CHISQ_DICE", "mpmath", COMPUTED, _goodness(ludosheet.chisq_dice, _pearson))
    yield Trial(
        "DICE_GTEST", "mpmath", COMPUTED, _goodness(ludosheet.dice_gtest, _likelihood_ratio)
    )
    yield Trial("DICE_EXACT", "exact fractions", COMPUTED, _exact())
    yield Trial("DICE_MEANTEST", "exact fractions", COMPUTED, _mean())
    yield Trial("DICE_AD", "mpmath", COMPUTED, _anderson_darling())
    yield Trial("DICE_SERIAL", "mpmath", COMPUTED, _serial())
    yield Trial("DICE_FACES", "mpmath", COMPUTED, _bounds())
    yield from _sensitivity()
