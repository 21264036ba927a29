"""The copies that the pulls bring, and the four-stars on the way."""

from collections.abc import Callable, Sequence

from ludosheet.workbooks.books.pity import presets
from ludosheet.workbooks.books.pity.pieces import CHANCE, STATE, PityScope
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

GENSHIN = "genshin-character"
_BARS = 7
_ROOM = 24
_SHOWN = 0.00005  # a smaller chance would be shown as 0.00%
_ANY, _ONE = '"genshin-4star-any"', '"genshin-4star-one"'
_FOUR_STAR_PULLS = (90, 180)
_MAX_FOUR_STAR_PULLS = 1260

_NAMED = presets.copy_name("[count]")
# For a table of counts of copies. The chart's bars stand over the names, if there are any.
NAME = Column("name", when('banner_copies=""', "", "That is"), formula=F(_NAMED))
BAR = Column("bar", "Bar", formula=F(f'IF({_NAMED}="",[count]&"",{_NAMED})'))


def sheet(question: PityScope, with_four_stars: bool) -> Sheet:
    call = question.call("PITY_COPIES", "all_pulls", STATE)
    sentence = say(
        "On average, {all_pulls:# pull brings/pulls bring} {mean_copies:2} copies, if you spend "
        "them all."
    )

    def column(key: str, header: str, format: str, index: int) -> Column:
        formula = F(f"INDEX({call},first_row+[#],{index})")
        mark = F("[count]=copies")
        return Column(key, header, format, formula=formula, mark=mark, lifted=True)

    columns = [
        column("count", "Copies", WHOLE, 1),
        column("exactly", "Exactly", CHANCE, 2),
        column("at_least", "At least", CHANCE, 3),
        NAME,
    ]
    table = Table("held", columns, rows=F("last_row-first_row+1"), room=_ROOM)
    blocks: list[Block] = [Note(sentence, "answer", name="copies_sentence"), chart(), table]
    sections = [_if_counted(question, None, blocks), *[_four_stars(question)] * with_four_stars]
    return Sheet("Copies", "How many copies will you get?", sections)


def chart() -> Chart:
    return Chart(
        "Your chance of at least so many",
        "bars.bar",
        [Series("bars.chance", "bars")],
        x_title="Copies",
        y_title="Chance",
        y_range=(0, 1),
        size_cm=(9, 7),
    )


def workings(question: PityScope) -> Section:
    call = question.call("PITY_COPIES", "all_pulls", STATE)

    def rows_over(chance: float) -> F:
        """Text is more than any number, so the header counts too."""
        return F(f"SUMPRODUCT(--(INDEX({call},0,3)>={chance:.5f}))-1")

    step = F(f"MAX(ROUNDUP((last_row-first_bar)/{_BARS}-0.5,0),1)")
    count = F("first_bar+([#]-1)*bar_step")
    chance = F(f"IF([count]<listed_copies,INDEX({call},{count}+2,3),0)")
    blocks: list[Block] = [
        Figure("Mean copies", _mean(call), DECIMAL, name="mean_copies"),
        Figure("Counts of copies listed", F(f"ROWS({call})-1"), WHOLE, name="listed_copies"),
        Figure("First row of copies shown", rows_over(1 - _SHOWN), WHOLE, name="first_row"),
        Figure("Last row of copies shown", rows_over(_SHOWN), WHOLE, name="last_row"),
        Figure("Copies of the first bar", F("MAX(first_row-1,1)"), WHOLE, name="first_bar"),
        Figure("Copies from bar to bar", step, WHOLE, name="bar_step"),
        Table(
            "bars",
            [
                Column("count", "Copies", WHOLE, formula=count),
                Column("chance", "At least", CHANCE, formula=chance, lifted=True),
                BAR,
            ],
            rows=_BARS,
        ),
    ]
    return _if_counted(question, "The copies' chart", blocks)


def table_or_blank(question: PityScope) -> F:
    why = question.why("PITY_COPIES", "all_pulls", STATE)
    return F(f'IF({why}="",{question.call("PITY_COPIES", "all_pulls", STATE)},"")')


def _four_stars(question: PityScope) -> Section:
    def each_row(formula: Callable[[str], str]) -> list[Content]:
        return [F(formula(each)) for each in pulls]

    def means_of(preset: str) -> list[Content]:
        return each_row(lambda each: _mean(f"PITY_COPIES({preset},{each})"))

    def at_least(preset: str, pulls: int) -> F:
        table = f"PITY_COPIES({preset},{pulls})"
        return F(f'IFERROR(INDEX({table},[#]+2,3),"")')

    pulls = [*map(str, _FOUR_STAR_PULLS), f"MIN(all_pulls,{_MAX_FOUR_STAR_PULLS})"]
    missed = each_row(lambda each: f"INDEX(PITY_COPIES({_ONE},{each}),2,2)")
    means = [
        Column("pulls", "Pulls", WHOLE, values=each_row(str)),
        Column("any", "Any featured", DECIMAL, values=means_of(_ANY)),
        Column("one", "A particular one", DECIMAL, values=means_of(_ONE)),
        Column("none", "Chance to miss that one", CHANCE, values=missed),
    ]
    chances = [
        Column("count", "At least", WHOLE, formula=F("[#]")),
        *(
            Column(
                f"{key}_{pulls}",
                f"{header}, {pulls} pulls",
                CHANCE,
                formula=at_least(preset, pulls),
                lifted=True,
            )
            for key, header, preset in (("any", "Any", _ANY), ("one", "That one", _ONE))
            for pulls in _FOUR_STAR_PULLS
        ),
    ]
    sentence = say(
        "In {INDEX(four_stars.pulls,1,1)} pulls, expect {INDEX(four_stars.any,1,1):1} featured "
        "four-stars, and {INDEX(four_stars.one,1,1):1} copies of a particular one of the three. "
        "No number of pulls makes that one certain."
    )
    note = (
        "These start from no pity, and a five-star takes its pull from a four-star. The third row "
        f"of the first table is for your own pulls, up to {_MAX_FOUR_STAR_PULLS:,}. A blank is a "
        "chance under one in a trillion."
    )
    blocks: list[Block] = [
        Note(sentence),
        Table("four_stars", means),
        Note(say(note), "muted"),  # a formula, so that it goes when the section does
        Table("four_star_chances", chances, rows=18),
    ]
    name = presets.name_in_use(question)
    unless = when(
        f'LEFT({name},{len(GENSHIN)})="{GENSHIN}"',
        "",
        "Four-stars are worked out only for Genshin's character banners.",
    )
    return Section("The four-stars on the way", blocks, unless=unless)


def _mean(copies_table: str) -> F:
    """The chances of at least 1, 2, 3, … add up to the mean."""
    return F(f"SUM(INDEX({copies_table},0,3))-1")


def _if_counted(question: PityScope, title: str | None, blocks: Sequence[Block]) -> Section:
    return Section(title, blocks, unless=question.why("PITY_COPIES", "all_pulls", STATE))
