"""Each roll's mean, spread and quantiles, and the sentences made from them."""

from collections.abc import Callable

from ludosheet.workbooks.books.roll.formulas import OUT_OF_REACH, Formulas
from ludosheet.workbooks.books.roll.given import if_used, label, notation, problem
from ludosheet.workbooks.definition.formats import DECIMAL
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import ALL_GOOD, KeyFigure
from ludosheet.workbooks.definition.sentences import percent, percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table

CHANCE = "0.00%"
QUANTILES = {
    "low": (0.05, "5th percentile"),
    "lower": (0.25, "25th percentile"),
    "median": (0.5, "Median"),
    "upper": (0.75, "75th percentile"),
    "high": (0.95, "95th percentile"),
}
_ALL_REACHES_KNOWN = "COUNT(figures.reach)=COUNT(figures.mean)"


def of_roll(n: int, column: str) -> F:
    """One roll's cell in the table. It is empty text for a roll that is not used."""
    return F(f"figures.{column}[{n}]")


def each_roll(formula: Callable[[int], str]) -> Callable[[int], F]:
    return lambda n: if_used(n, formula(n))


def quantiles(formulas: Formulas, numbers: range) -> Table:
    """Row 0 and the last row are the ends of the charts."""
    shares: list[Content] = [F("rarest"), *(each for each, _ in QUANTILES.values()), F("1-rarest")]

    def column(n: int) -> Column:
        formula = if_used(n, formulas.quantile(n, "[share]"))
        return Column(f"roll_{n}", label(n), formula=formula, lifted=True)

    first = Column("share", "Chance of this total or less", CHANCE, values=shares)
    return Table("quantiles", [first, *map(column, numbers)], first_row=0)


def quantile(n: int, row: int) -> F:
    return F(f"quantiles.roll_{n}[{row}]")


def table(formulas: Formulas, numbers: range, targeted: bool) -> Table:
    def percentile(place: int, key: str) -> Column:
        return Column(key, QUANTILES[key][1], formula=lambda n: quantile(n, place))

    def reach(n: int) -> str:
        return f'IF(ISNUMBER(target),IFERROR({formulas.at_least(n, "target")},{OUT_OF_REACH}),"")'

    columns = [
        Column("roll", "Roll", formula=label),
        Column("mean", "Mean", DECIMAL, formula=each_roll(formulas.mean)),
        Column("sd", "Standard deviation", DECIMAL, formula=each_roll(formulas.sd)),
        *(percentile(place, key) for place, key in enumerate(QUANTILES, start=1)),
    ]
    if targeted:
        header = when("ISNUMBER(target)", "{target} or more")
        columns.insert(2, Column("reach", header, CHANCE, formula=each_roll(reach)))
    return Table("figures", columns, rows=len(numbers))


def key_figure(targeted: bool, live: bool) -> KeyFigure:
    """The chance of the total if one is given, or else the mean. Of several rolls, the best."""
    alone = "COUNT(figures.mean)=1"
    words = when(alone, "Average", "Highest average")
    figure = say("{MAX(figures.mean):2}")
    if targeted:
        best = "MAX(figures.reach)"
        side = _of_holder("ends.side", "reach", best)
        chance = when(alone, "Chance of {target} or more", "Best chance of {target} or more")
        words = when(_ALL_REACHES_KNOWN, chance, words)
        shown = percent_or_one_in(best, f"{side}>0", "MAX(ends.side)<0")
        figure = when(_ALL_REACHES_KNOWN, shown, figure)
    if live:  # its check also fails for one wrong roll among others
        words, figure = (when(f'check="{ALL_GOOD}"', each) for each in (words, figure))
    return KeyFigure(words, figure)


def answer(targeted: bool) -> F:
    highest, lowest = "MAX(figures.mean)", "MIN(figures.mean)"
    alone = say(
        "{roll} averages {MAX(figures.mean):2}. At least 9 rolls in 10 give from {low} to {high}.",
        roll=_of_holder("figures.roll", "mean", highest),
        low=_total("MAX(figures.low)"),
        high=_total("MAX(figures.high)"),
    )
    several = when(
        _same(highest, lowest),
        "All have the same mean, {MAX(figures.mean):2}.",
        "{first} has the highest mean, {MAX(figures.mean):2}, and {last} the lowest, "
        "{MIN(figures.mean):2}.",
        first=_leader("mean", "LARGE"),
        last=_leader("mean", "SMALL"),
    )
    means = when("COUNT(figures.mean)=1", alone, several)
    return F(f"{means}&{_best_reach()}") if targeted else means


def reading(formulas: Formulas, n: int) -> F:
    """A roll in words, or what is wrong with it."""
    words = say("{name}: {words}", name=_in_full(n), words=formulas.reading(n))
    return when(f'{label(n)}=""', problem(n), words)


def line(formulas: Formulas, n: int, targeted: bool) -> F:
    """One roll in the report's printed summary."""
    mean, sd, median, reach = (of_roll(n, key) for key in ("mean", "sd", "median", "reach"))
    shown = percent(reach, f"ends.side[{n}]>0", f"ends.side[{n}]<0")
    chance = when(f"ISNUMBER({reach})", ", chance of {target} or more {p}", p=shown)
    figures = say(
        "mean {mean:2}, standard deviation {sd:2}, median {m}", mean=mean, sd=sd, m=_total(median)
    )
    text = "{name}: {figures}" + "{chance}" * targeted + ". {words}"
    pieces = {"name": _in_full(n), "figures": figures, "chance": chance}
    return if_used(n, say(text, words=formulas.reading(n), **pieces))


def side_of_target(formulas: Formulas) -> Column:
    """A chance of 1 or 0 may be rounding, so this asks the roll's ends."""

    def side(n: int) -> str:
        least, most = (formulas.quantile(n, end) for end in (0, 1))
        sure = f"IF(IFERROR({least}>=target,FALSE),1,-IFERROR({most}<target,FALSE))"
        return f"IF(ISNUMBER(target),0+{sure},0)"

    return Column("side", "Reaches the total: 1 always, −1 never", formula=each_roll(side))


def _in_full(n: int) -> F:
    pieces = {"label": label(n), "roll": notation(n)}
    return when(f"{label(n)}={notation(n)}", "{roll}", "{label}, {roll}", **pieces)


def _best_reach() -> F:
    best = "MAX(figures.reach)"
    side = _of_holder("ends.side", "reach", best)
    chance, leader = percent(best, f"{side}>0", f"{side}<0"), _leader("reach", "LARGE")
    among = say(" {leader} is likeliest to reach {target}, at {p}.", leader=leader, p=chance)
    several = when("MAX(ends.side)<0", " None reaches {target}.", among)
    alone = say(" The chance of {target} or more is {p}.", p=chance)
    known = when("COUNT(figures.reach)=1", alone, several)
    return when(_ALL_REACHES_KNOWN, known)


def _of_holder(wanted: str, column: str, value: str) -> str:
    return f"INDEX({wanted},MATCH({value},figures.{column},0),1)"


def _leader(column: str, ranking: str) -> str:
    first, second = (f"{ranking}(figures.{column},{rank})" for rank in (1, 2))
    return f'{_of_holder("figures.roll", column, first)}&IF({_same(first, second)}," (tied)","")'


def _same(one: str, other: str) -> str:
    return f"ABS({one}-{other})<=1E-12*ABS({one})"


def _total(formula: str) -> str:
    return f"FIXED({formula},IF({formula}=INT({formula}),0,2))"
