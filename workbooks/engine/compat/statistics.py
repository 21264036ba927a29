"""Matrix functions, which the engine lacks, and statistics that it gets wrong at the edges."""

import bisect
import math
from collections import Counter
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.built_ins.values import MAX_CELLS, cells_in, error, is_number, rows_in


def _matrix(value: Any, square: bool = False) -> Any:
    import numpy as np

    rows = rows_in(value)
    if not all(map(is_number, cells_in(value))) or (square and len(rows) != len(rows[0])):
        raise error("#VALUE!")
    return np.array(rows, dtype=float)


def _determinant(value: Any) -> float:
    import numpy as np

    with np.errstate(all="ignore"):
        return float(f"{np.linalg.det(_matrix(value, square=True)):.15g}")


def _inverse(value: Any) -> Any:
    import numpy as np

    return np.linalg.inv(_matrix(value, square=True)).tolist()


def _product(first: Any, second: Any) -> Any:
    import numpy as np

    left, right = _matrix(first), _matrix(second)
    if left.shape[1] != right.shape[0] or left.shape[0] * right.shape[1] > MAX_CELLS:
        raise error("#VALUE!")
    with np.errstate(all="ignore"):
        return (left @ right).tolist()


def _numbers(*parts: Any) -> list[float]:
    return [cell for part in parts for cell in cells_in(part) if is_number(cell)]


def _frequency(values: Any, bins: Any) -> Any:
    """The bins may come in any order, and the counts follow it."""
    bounds = [*(_numbers(bins) or [0]), math.inf]
    ordered = sorted(bounds)
    counts = Counter(ordered[bisect.bisect_left(ordered, value)] for value in _numbers(values))
    return [[counts.pop(bound, 0)] for bound in bounds]


def _mode(*parts: Any) -> Any:
    commonest = Counter(_numbers(*parts)).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] > 1 else error("#N/A")


def _gamma(x: float, shape: float, scale: float, cumulative: float) -> Any:
    from ludosheet.core.numerics import special

    if not cumulative or x < 0 or min(shape, scale) <= 0:
        return NotImplemented
    return float(special.gammainc(shape, x / scale))


def _exponential(x: float, rate: float, cumulative: float) -> Any:
    return -math.expm1(-rate * x) if cumulative and x >= 0 < rate else NotImplemented


def _poisson(count: float, mean: float, cumulative: float) -> Any:
    from ludosheet.core.numerics import special

    if min(count, mean) < 0:
        raise error("#NUM!")
    if cumulative or mean == 0:
        return float(special.gammaincc(count // 1 + 1, mean)) if cumulative else float(count < 1)
    return NotImplemented


def _binomial(wins: float, trials: float, rate: float, cumulative: float) -> Any:
    """Only for a certain or impossible success, where the engine takes the logarithm of 0."""
    if rate not in (0, 1) or not 0 <= int(wins) <= int(trials):
        return NotImplemented
    certain = int(trials) * rate
    return float(int(wins) >= certain if cumulative else int(wins) == certain)


def _chi_tail(statistic: float, freedom: float) -> float:
    from ludosheet.core.numerics import special

    return (
        float(special.chdtrc(int(freedom), statistic))
        if statistic >= 0 < int(freedom)
        else math.nan
    )


def _chi_critical(tail: float, freedom: float) -> float:
    from ludosheet.core.numerics import special

    return float(special.chdtri(int(freedom), tail)) if freedom >= 1 else math.nan


def _chi_test(seen: Any, expected: Any) -> float:
    if len(cells_in(seen)) != len(cells_in(expected)):
        raise error("#N/A")
    pairs = zip(cells_in(seen), cells_in(expected), strict=True)
    statistic = math.fsum((a - b) ** 2 / b for a, b in pairs if is_number(a) and is_number(b))
    height, width = len(rows_in(seen)), len(rows_in(seen)[0])
    return _chi_tail(statistic, (height - 1) * (width - 1) or height * width - 1)


def _t_tail(statistic: float, freedom: float) -> float:
    from ludosheet.core.numerics import special

    if freedom < 1:
        return math.nan
    freedom, square = int(freedom), statistic * statistic
    if square < freedom:
        both = float(special.betaincc(0.5, freedom / 2, square / (freedom + square)))
    else:
        both = float(special.betainc(freedom / 2, 0.5, freedom / (freedom + square)))
    return both / 2 if statistic > 0 else 1 - both / 2


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "BINOM.DIST": _binomial,
    "BINOMDIST": _binomial,
    "CHIDIST": _chi_tail,
    "CHIINV": _chi_critical,
    "CHISQ.DIST": lambda x, freedom, cumulative: _gamma(x, freedom / 2, 2, cumulative),
    "CHISQ.DIST.RT": _chi_tail,
    "CHISQ.INV.RT": _chi_critical,
    "CHISQ.TEST": _chi_test,
    "CHITEST": _chi_test,
    "EXPON.DIST": _exponential,
    "EXPONDIST": _exponential,
    "FREQUENCY": _frequency,
    "GAMMA.DIST": _gamma,
    "MDETERM": _determinant,
    "MINVERSE": _inverse,
    "MMULT": _product,
    "MODE": _mode,
    "MODE.SNGL": _mode,
    "POISSON": _poisson,
    "POISSON.DIST": _poisson,
    "T.DIST": lambda x, freedom, cumulative: _t_tail(-x, freedom) if cumulative else NotImplemented,
    "T.DIST.2T": lambda x, freedom: 2 * _t_tail(x, freedom) if x >= 0 else math.nan,
    "T.DIST.RT": _t_tail,
}
