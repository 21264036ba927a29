"""Each roll's mean, spread and quantiles, and the sentences made from them."""

from ludosheet.workbooks.model import DECIMAL, Column, F, Table
from ludosheet.workbooks.wording import percent

CHANCE = "0.00%"
QUANTILES = {
    "low": (0.05, "5th percentile"),
    "lower": (0.25, "25th percentile"),
    "median": (0.5, "Median"),
    "upper": (0.75, "75th percentile"),
    "high": (0.95, "95th percentile"),
}
# Stands for a chance so far out that following the explosions to it is too much work.
OUT_OF_REACH = '"n/a"'
ROLL_OF_ROW = F("INDEX(figures.roll,[#],1)")


def of_roll(number: int, column: str = "roll") -> F:
    """One roll's cell in the table. It is empty text for a roll that is not used."""
    return F(f"INDEX(figures.{column},{number},1)")


def if_used(formula: str) -> F:
    return F(f'IF([roll]="","",{formula})')


def table(count: int, targeted: bool) -> Table:
    columns = [
        Column("roll", "Roll", formula=F("TRIM(INDEX(rolls,[#],1))")),
        Column("mean", "Mean", DECIMAL, formula=if_used("ROLL_MEAN([roll])")),
        Column("sd", "Standard deviation", DECIMAL, formula=if_used("ROLL_SD([roll])")),
        *(
            Column(key, header, formula=if_used(f"ROLL_QUANTILE([roll],{share})"))
            for key, (share, header) in QUANTILES.items()
        ),
    ]
    if targeted:
        header = F('IF(ISNUMBER(target),"Chance of "&target&" or more","")')
        chance = f'IF(ISNUMBER(target),IFERROR(ROLL_PROB([roll],target),{OUT_OF_REACH}),"")'
        columns.append(Column("reach", header, CHANCE, formula=if_used(chance)))
    return Table("figures", columns, rows=count)


def answer(targeted: bool) -> F:
    highest, lowest = "MAX(figures.mean)", "MIN(figures.mean)"
    alone = (
        f'{_holder("mean", highest)}&" averages "&FIXED({highest},2)'
        f'&". At least 9 rolls in 10 give from "&{_total("MAX(figures.low)")}'
        f'&" to "&{_total("MAX(figures.high)")}&"."'
    )
    level = f'"All have the same mean, "&FIXED({highest},2)&"."'
    apart = (
        f'{_leader("mean", "LARGE")}&" has the highest mean, "&FIXED({highest},2)&", and "&'
        f'{_leader("mean", "SMALL")}&" the lowest, "&FIXED({lowest},2)&"."'
    )
    means = f"IF(COUNT(figures.mean)=1,{alone},IF({_same(highest, lowest)},{level},{apart}))"
    return F(f"{means}&{_best_reach()}" if targeted else means)


def line(number: int, targeted: bool) -> F:
    """One roll in the report's printed summary."""
    text = (
        f'{of_roll(number)}&": mean "&FIXED({of_roll(number, "mean")},2)'
        f'&", standard deviation "&FIXED({of_roll(number, "sd")},2)'
        f'&", median "&{_total(of_roll(number, "median"))}'
    )
    if targeted:
        reach = of_roll(number, "reach")
        chance = percent(reach, one_is_certain=True)
        text += f'&IF(ISNUMBER({reach}),", chance of "&target&" or more "&{chance},"")'
    return F(f'{text}&". "&ROLL_EXPLAIN({of_roll(number)})')


def _best_reach() -> str:
    best = "MAX(figures.reach)"
    alone = f'" The chance of "&target&" or more is "&{percent(best, one_is_certain=True)}&"."'
    among = (
        f'" "&{_leader("reach", "LARGE")}&" is likeliest to reach "&target&", at "&'
        f'{percent(best, one_is_certain=True)}&"."'
    )
    several = f'IF({best}=0," None reaches "&target&".",{among})'
    return (
        'IF(COUNT(figures.reach)<COUNT(figures.mean),"",'
        f"IF(COUNT(figures.reach)=1,{alone},{several}))"
    )


def _holder(column: str, value: str) -> str:
    return f"INDEX(figures.roll,MATCH({value},figures.{column},0),1)"


def _leader(column: str, ranking: str) -> str:
    first, second = (f"{ranking}(figures.{column},{rank})" for rank in (1, 2))
    return f'{_holder(column, first)}&IF({_same(first, second)}," (tied)","")'


def _same(one: str, other: str) -> str:
    return f"ABS({one}-{other})<=1E-12*ABS({one})"


def _total(formula: str) -> str:
    return f"FIXED({formula},IF({formula}=INT({formula}),0,2))"
