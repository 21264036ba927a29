"""Figures that were worked out from others. Arithmetic finds them, in any language."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from statistics import median

from ludosheet.workbooks.inputs.cells import Entry, only_numbers
from ludosheet.workbooks.inputs.headings import Vocabulary, meanings_of

Numbers = Sequence[float]


def _mean(numbers: Numbers) -> float:
    return sum(numbers) / len(numbers)


def _modes(numbers: Numbers) -> Numbers:
    seen = Counter(numbers)
    most = max(seen.values())
    return [number for number, count in seen.items() if count == most > 1]


def _variances(numbers: Numbers) -> Numbers:
    """Of a population, and of a sample."""
    mean = _mean(numbers)
    squares = sum((number - mean) * (number - mean) for number in numbers)
    return [squares / len(numbers), squares / max(len(numbers) - 1, 1)]


# Each gives the values that a spreadsheet might.
STATISTICS: dict[str, Callable[[Numbers], Numbers]] = {
    "total": lambda numbers: [sum(numbers)],
    "minimum": lambda numbers: [min(numbers)],
    "maximum": lambda numbers: [max(numbers)],
    "mean": lambda numbers: [_mean(numbers)],
    "count": lambda numbers: [len(numbers)],
    "median": lambda numbers: [median(numbers)],
    "mode": _modes,
    "range": lambda numbers: [max(numbers) - min(numbers)],
    "variance": _variances,
    "standard deviation": lambda numbers: [math.sqrt(each) for each in _variances(numbers)],
}
_NAMES: Vocabulary = {
    "total": "total totals subtotal grand sum totais soma",
    "minimum": "min mins minimum minima lowest worst maximin security minimo menor pior",
    "maximum": "max maximum maxima highest best minimax maximo maior melhor",
    "mean": "mean average avg overall media geral",
    "count": "count contagem",
    "median": "median mediana",
    "mode": "mode moda",
    "range": "range amplitude",
    "variance": "variance var variancia",
    "standard deviation": "sd std stdev stddev standard deviation desvio padrao",
}
# In other languages, only the commonest two. They support arithmetic, and raise no doubt alone.
_FOREIGN_NAMES: Vocabulary = {
    "total": "σ summe gesamt insgesamt somme suma somma totale totaal totalt som summa yhteensa "
    "razem celkem soucet osszesen toplam jumlah tong итого всего сумма 合計 合计 總計 总计 总和",
    "mean": "mittel mittelwert durchschnitt schnitt moyenne promedio gemiddelde snitt medel "
    "gennemsnit keskiarvo srednia prumer atlag ortalama rata среднее 平均",
}


def statistic_of(
    figures: Sequence[Entry],
    groups: Iterable[Iterable[Entry]],
    among: Iterable[str] = STATISTICS,
    least_slack: float = 0.0,
) -> str | None:
    """What each figure is of its own group, such as "mean", to the decimals that they show.

    A blank figure is passed over. Few figures can agree by chance, which the caller must weigh.
    """
    shown, pairs = only_numbers(figures), zip(figures, groups, strict=True)
    numbers = [only_numbers(group) for figure, group in pairs if figure is not None]
    if not 0 < len(shown) == len(numbers) or not all(numbers):
        return None
    slack = rounding_of(shown) or least_slack

    def fits(name: str) -> bool:
        values = zip(shown, map(STATISTICS[name], numbers), strict=True)
        return all(any(agrees(figure, each, slack) for each in some) for figure, some in values)

    return next(filter(fits, among), None)


def statistics_named(heading: str) -> list[str]:
    """Those that a heading speaks of. It can support arithmetic, but never replaces it."""
    return meanings_of(heading, _NAMES)


def summary_named(label: str) -> list[str]:
    """The same for a label that says nothing else: "Grand total", but not "Max potion"."""
    return meanings_of(label, _NAMES, strict=True)


def named_abroad(label: str, strict: bool = False) -> list[str]:
    return meanings_of(label, _FOREIGN_NAMES, strict)


def rounding_of(figures: Numbers) -> float:
    """How far rounding may have moved them. Whole numbers are taken to be exact."""
    for decimals in range(10):
        if all(math.isclose(round(each, decimals), each, rel_tol=1e-13) for each in figures):
            return 0.5 / 10.0**decimals if decimals else 0.0
    return 0.0


def agrees(figure: float, value: float, slack: float) -> bool:
    return abs(figure - value) <= slack + 1e-9 * max(abs(value), 1e-3)


def counts_up(numbers: Sequence[Entry]) -> bool:
    """Whether they are 1, 2, 3… or 0, 1, 2…"""
    return (
        len(numbers) > 1
        and numbers[0] in (0, 1)
        and all(type(a) is float and b == a + 1 for a, b in pairwise(numbers))
    )
