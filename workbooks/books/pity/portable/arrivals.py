"""What has happened by each pull. Every column is an earlier one, put off by a wait."""

from collections.abc import Callable

from ludosheet.workbooks.books.pity.portable.settings import has, value
from ludosheet.workbooks.books.pity.portable.sizes import (
    MAX_COPIES,
    MAX_PULLS,
    MAX_WAIT,
    NEVER,
    SMALL,
)
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.tables import Column, Grid, Table

# Columns of the grid: the present try's first hit and its end, and then a pair for each copy
YOUR_HIT, YOUR_TRY = -1, 0
_PULLS = range(1 - MAX_WAIT, MAX_PULLS + 1)
_PADDING = f"Pull 1 comes after {MAX_WAIT} rows of zeros, so that all pulls have the same formula."
_ARRIVALS = (
    "For each copy: how many tries for it have had their first hit, on average, and the chance "
    "that it has come. With radiance, these are hits 1 and 2, 3 and 4, and so on. Cells that your "
    f"question does not need are 0. {_PADDING}"
)
_BY_PULL = (
    f"The first copy again, now with the banner's promise, and all of them, with sparks. {_PADDING}"
)


def sheets() -> list[Sheet]:
    depth = F(f"MIN(IF([copy]<=copies,MAX(all_pulls,worst),all_pulls),{MAX_PULLS})")
    depths = [
        Column("copy", "Copy", WHOLE, values=range(1, MAX_COPIES + 1)),
        Column("pulls", "Pulls needed of its columns", WHOLE, formula=depth),
    ]
    first_copy, featured_after = value("first copy"), value("featured after")
    is_ahead = f"counter<{first_copy}"
    forced = F(f"IF(AND({has('first copy')},{is_ahead}),{first_copy}-counter,{NEVER})")
    due = F(f"IF(AND({has('featured after')},{is_ahead}),MAX({featured_after}-counter,0),{NEVER})")
    by_pull: list[Block] = [
        Note(_BY_PULL, "muted"),
        Figure("The first copy is given on pull", forced, WHOLE, name="forced"),
        Figure("Any hit is the first copy after pull", due, WHOLE, name="due"),
        Table("depth", depths),
        _by_pull(),
    ]
    columns = range(YOUR_HIT, 2 * MAX_COPIES + 1)
    came = Grid("came", _PULLS, columns, _came, corner="Pull", header=_header, format=SMALL)
    return [
        Sheet(
            "Arrivals",
            "What has come by each pull?",
            [Note(_ARRIVALS, "muted"), came],
            workings=True,
        ),
        Sheet("By pull", "Your chance by each pull", by_pull, workings=True),
    ]


def hits_by(weights: str, row: Callable[[int, int], str]) -> str:
    """With radiance: the chance that the hits needed have come. `row` gives a row's columns."""
    first_hit = f"{weights.format('1')}*{row(YOUR_HIT, YOUR_HIT)}"
    return (
        f"{first_hit}+SUMPRODUCT({weights.format(f'2:{2 * MAX_COPIES}')},{row(2, 2 * MAX_COPIES)})"
    )


def copies_by(copies: str, pull: str, first: str, row: str) -> str:
    """Without radiance. Sparks take copies off those that hits must bring."""
    spark = value("spark")
    left = f"({copies}-INT((MOD(counter,{spark})+{pull})/{spark}))"
    return f"IF({left}<1,1,IF({left}=1,{first},INDEX({row},1,2*{left})))"


def _header(column: int) -> str:
    if column < 1:
        return "Your next hit" if column == YOUR_HIT else "Your try has ended"
    return f"Tries for copy {(column + 1) // 2}" if column % 2 else f"Copy {column // 2}"


def _came(pull: int, column: int) -> Content:
    if pull < 1:
        return 0
    above = f"{pull - MAX_WAIT}:{pull - 1}"

    def after(wait: str, source: int) -> str:
        return f"SUMPRODUCT(came[{above},{source}],back.{wait})"

    def new(source: int) -> str:
        """Less what carries over, which this column carries over for itself."""
        return f"(came[{pull},{source}]-carry*came[{pull - 1},{source}])"

    def try_ends(start: int, kind: str, rest: str) -> str:
        one_hit = f"hits.{kind}[1]"
        return f"{one_hit}*{new(start)}+IF({one_hit}=1,0,{after(rest, start)})"

    copy = max((column + 1) // 2, 1)
    if column == YOUR_HIT:
        adds = f"INDEX(wait.your_by,MIN([row],{MAX_WAIT}),1)"
    elif column == YOUR_TRY:
        adds = try_ends(YOUR_HIT, "yours", "your_rest")
    elif column % 2 == 0:
        present = f"{new(YOUR_TRY)}+" if copy == 1 else ""
        adds = f"success*({present}{try_ends(column - 1, 'later', 'rest')})"
    else:
        adds = f"IF(failures=0,0,failures*{after('wait', column + 1)})"
        if copy == 2:
            adds += f"+SUMPRODUCT(so_far.first[{above}],back.wait)"
        elif copy > 2:
            adds += f"+{after('wait', column - 1)}"
    return F(f"IF([row]>depth.pulls[{copy}],0,carry*came[{pull - 1},{column}]+{adds})")


def _by_pull() -> Table:
    def from_pull_1(formula: Callable[[int], str]) -> Callable[[int], Content]:
        return lambda pull: F(formula(pull)) if pull >= 1 else 0

    def lost(pull: int) -> str:
        def on(column: int) -> str:
            return f"(came[{pull},{column}]-came[{pull - 1},{column}])"

        goes_on = f"(1-hits.yours[1])*{on(YOUR_HIT)}+(1-hits.later[1])*{on(1)}"
        return (
            f"IF(OR([pull]>MIN(due,depth.pulls[1]),due>{MAX_PULLS}),0,{goes_on}+failures*{on(2)})"
        )

    def first(pull: int) -> str:
        no_hit = f"INDEX(wait.your_still,MIN([pull],{MAX_WAIT}),1)"
        none_since = f"SUMPRODUCT(so_far.lost[{pull - MAX_WAIT}:{pull - 1}],back.still)"
        waiting = f"IF(has_pity,{no_hit}+{none_since},carry*(1-[first-1]))"
        promised = f"IF([pull]>=forced,1,IF([pull]>due,1-{waiting},came[{pull},2]))"
        return f"IF([pull]>depth.pulls[1],[first-1],{promised})"

    def every(pull: int) -> str:
        radiant = hits_by("yours[1,{}]", lambda start, end: f"came[{pull},{start}:{end}]")
        plain = copies_by("copies", "[pull]", "[first]", f"came[{pull},1:{2 * MAX_COPIES}]")
        return f"IF([pull]>=worst,1,MIN(IF(has_radiance,{radiant},{plain}),1))"

    columns = [
        Column("pull", "Pull", WHOLE, values=_PULLS),
        Column("lost", "Another item comes on it", SMALL, formula=from_pull_1(lost)),
        Column("first", "The first copy has come", SMALL, formula=from_pull_1(first)),
        Column("every", "All copies have come", SMALL, formula=from_pull_1(every)),
    ]
    return Table("so_far", columns, first_row=_PULLS[0])
