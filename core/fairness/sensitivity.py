"""What Pearson's test can catch, by the noncentral χ², when one face is loaded."""

import math

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.cache import cached
from ludosheet.core.decimals import complement, ratio
from ludosheet.core.errors import NoAnswer, OutOfRange
from ludosheet.core.fairness.goodness import MIN_EXPECTED
from ludosheet.core.numerics import special
from ludosheet.core.targets import first, reached

_MAX_ROLLS = 10**15


def power_of(faces: int, rolls: int, chance: float, confidence: float) -> float:
    return _catch_and_miss(faces, rolls * _effect(faces, chance), confidence)[0]


@cached
def rolls_needed(faces: int, chance: float, power: float, confidence: float) -> int:
    if abs(chance * faces - 1) < 1e-14:
        raise OutOfRange(
            f"chance: 1/{faces} is the fair chance, so there is no bias to catch. Give another."
        )
    effect = _effect(faces, chance)

    def enough(rolls: int) -> bool:
        return reached(power, *_catch_and_miss(faces, rolls * effect, confidence))

    if not enough(_MAX_ROLLS):
        raise OutOfRange("chance: so small a bias takes over 1E+15 rolls. Give a larger bias.")
    return first(enough, MIN_EXPECTED * faces, _MAX_ROLLS)


def detectable(faces: int, rolls: int, power: float, confidence: float) -> float:
    if reached(power, complement(confidence), confidence):
        raise OutOfRange(
            "power: false alarms alone come that often. Give more than 1 − confidence."
        )
    excess = math.sqrt(_noncentrality(faces, power, confidence) * (faces - 1) / rolls)
    if excess > faces - 1:
        raise NoAnswer("rolls: so few would not catch even a die with one face only. Give more.")
    return (1 + excess) / faces


def _effect(faces: int, chance: float) -> float:
    """The noncentrality that each roll adds."""
    numerator, denominator = ratio(chance)
    return (numerator * faces - denominator) ** 2 / (denominator**2 * (faces - 1))


@cached
def _noncentrality(faces: int, power: float, confidence: float) -> float:
    """The one that gives this power, by bisection."""
    low, high = 0.0, 4096.0  # enough for 1,000 faces at the highest power and confidence
    while low < (middle := (low + high) / 2) < high:
        catch, miss = _catch_and_miss(faces, middle, confidence)
        enough = catch >= power if power <= 0.5 else miss <= complement(power)
        low, high = (low, middle) if enough else (middle, high)
    return high


def _catch_and_miss(faces: int, noncentrality: float, confidence: float) -> tuple[float, float]:
    """Both tails of the noncentral χ² at the critical value, as a Poisson mixture."""
    rejected, accepted, log_factorials = _central_tails(faces, confidence)
    mean, terms = noncentrality / 2, np.arange(len(rejected))
    weights = np.exp(terms * math.log(mean or math.ulp(0)) - mean - log_factorials)
    catch, miss = weights @ rejected + special.gammainc(len(terms), mean), weights @ accepted
    return (float(catch), 1 - float(catch)) if catch < miss else (1 - float(miss), float(miss))


@cached
def _central_tails(faces: int, confidence: float) -> NDArray[np.float64]:
    """Upper and lower tails at the critical value, for 0, 2, 4… more degrees of freedom, and the
    log of each term's factorial."""
    shape = (faces - 1) / 2
    if confidence < 0.5:
        critical = special.gammaincinv(shape, confidence)
    else:
        critical = special.gammainccinv(shape, complement(confidence))
    terms = np.arange(100 + 25 * math.sqrt(critical))
    tails = [tail(shape + terms, critical) for tail in (special.gammaincc, special.gammainc)]
    return np.array([*tails, special.gammaln(terms + 1)])
