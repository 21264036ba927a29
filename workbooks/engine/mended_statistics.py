"""Matrix functions, which the engine lacks, and distributions whose small tails it loses."""

import math
from collections.abc import Callable
from typing import Any

from ludosheet.workbooks.engine.values import MOST_CELLS, cells_in, error, is_number, rows_in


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
    if left.shape[1] != right.shape[0] or left.shape[0] * right.shape[1] > MOST_CELLS:
        raise error("#VALUE!")
    with np.errstate(all="ignore"):
        return (left @ right).tolist()


def _binomial(wins: float, trials: float, rate: float, cumulative: float) -> Any:
    """Only for a certain or impossible success, where the engine takes the logarithm of 0."""
    if rate not in (0, 1) or not 0 <= int(wins) <= int(trials):
        return NotImplemented
    certain = int(trials) * rate
    return float(int(wins) >= certain if cumulative else int(wins) == certain)


def _chi_tail(statistic: float, freedom: float) -> float:
    from scipy import special

    return (
        float(special.chdtrc(int(freedom), statistic))
        if statistic >= 0 < int(freedom)
        else math.nan
    )


def _chi_critical(tail: float, freedom: float) -> float:
    from scipy import special

    return float(special.chdtri(int(freedom), tail)) if freedom >= 1 else math.nan


def _chi_test(seen: Any, expected: Any) -> float:
    if len(cells_in(seen)) != len(cells_in(expected)):
        raise error("#N/A")
    pairs = zip(cells_in(seen), cells_in(expected), strict=True)
    statistic = math.fsum((a - b) ** 2 / b for a, b in pairs if is_number(a) and is_number(b))
    height, width = len(rows_in(seen)), len(rows_in(seen)[0])
    return _chi_tail(statistic, (height - 1) * (width - 1) or height * width - 1)


def _t_tail(statistic: float, freedom: float) -> float:
    from scipy import special

    return float(special.stdtr(int(freedom), -statistic)) if freedom >= 1 else math.nan


def _t_tails(statistic: float, freedom: float, tails: float = 2) -> float:
    fits = statistic >= 0 and int(tails) in (1, 2)
    return int(tails) * _t_tail(statistic, freedom) if fits else math.nan


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "BINOM.DIST": _binomial,
    "BINOMDIST": _binomial,
    "CHIDIST": _chi_tail,
    "CHIINV": _chi_critical,
    "CHISQ.DIST.RT": _chi_tail,
    "CHISQ.INV.RT": _chi_critical,
    "CHISQ.TEST": _chi_test,
    "CHITEST": _chi_test,
    "MDETERM": _determinant,
    "MINVERSE": _inverse,
    "MMULT": _product,
    "T.DIST.2T": _t_tails,
    "T.DIST.RT": _t_tail,
    "TDIST": _t_tails,
}
