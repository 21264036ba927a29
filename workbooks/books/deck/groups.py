"""A template's inputs: five groups of cards, each with the least and the most that are needed."""

from collections.abc import Callable

from ludosheet.core.decks.cards import MAX_CARDS
from ludosheet.workbooks.books.deck import answer
from ludosheet.workbooks.books.deck.answer import working
from ludosheet.workbooks.definition.checks import cells_outside
from ludosheet.workbooks.definition.formats import Between
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Input, Note, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.deck import GAMES

ROWS = range(1, 6)
_COUNT = Between(0, MAX_CARDS, whole=True)
_LETTERS = "abcef"  # the groups' names in a test, where d would be a die


def asking(with_tests: bool) -> answer.Asking:
    """`with_tests` writes the groups out for DECK_PROB."""
    game = GAMES["magic"]
    areas = {
        "name": Area(columns=slice(0, 1), format="@", width=15),
        "numbers": Area(columns=slice(1, 4), valid=_COUNT, width=10),
    }
    header = ["Group", "In deck", "At least", "At most"]
    above: list[Block] = [
        Input("size", "Cards in the deck", 60, valid=Between(1, MAX_CARDS, whole=True)),
        answer.hand_input(game),
        *answer.when_inputs(3, second=False),
        InputGrid(
            "groups", [("Lands", 24, 3, None)], room=(len(ROWS), 4), header=header, areas=areas
        ),
        Note("No card may be in two groups.", "muted"),
    ]
    mulligan: list[Block] = [
        Input("keep_group", "Group that decides", None, format="@", optional=True),
        Input("keep_least", "Keep a hand with at least", None, valid=_COUNT, optional=True),
        Input("keep_most", "and at most", None, valid=_COUNT, optional=True),
        answer.mulligans_input(1),
        Note(answer.PUT_BACK, "muted"),
    ]
    vary = Input(
        "vary",
        "Group to vary",
        None,
        format="@",
        optional=True,
        hint="For the sheet Copies. If blank, the first.",
    )
    kept_words = _amount(
        _or_zero("keep_least"), _most("keep_most"), '"of the "&INDEX(wishes.name,keep_row)'
    )
    workings: list[Block] = [
        _wishes(),
        _row_of("keep_group", "keep_row", "1"),
        Figure("Hands to keep", when('OR(keep_group="",mulligans=0)', "", kept_words), name="rule"),
    ]
    unknown = _unknown("vary", "Group to vary")
    varied = "INDEX(wishes.name,vary_row)", '"the cards in no group"'
    return answer.Asking(
        above=above,
        below=[
            Section("Mulligans", mulligan),
            Section("Cards drawn", answer.draw_inputs(game)),
            *[vary] * with_tests,
        ],
        problems=[*_problems(), *[unknown] * with_tests],
        need=F(f"wishes.so_far[{ROWS[-1]}]"),
        certain=_every("AND({least}<=MAX(0,seen-size+{copies}),{most}>=MIN(seen,{copies}))"),
        varied=varied if with_tests else None,
        workings=workings + _tests() * with_tests,
    )


def _or_zero(cell: str) -> str:
    return f"IF(ISNUMBER({cell}),{cell},0)"


def _most(cell: str) -> str:
    return f'IF({cell}="",{MAX_CARDS},{cell})'


def _every(test: str) -> str:
    keys = ("copies", "least", "most")
    return f"AND({','.join(test.format(**{k: f'wishes.{k}[{r}]' for k in keys}) for r in ROWS)})"


def _amount(least: str, most: str, name: str) -> F:
    pieces = {"least": least, "most": most, "name": name}
    span = when(f"{least}=0", "at most {most} {name}", "{least} to {most} {name}", **pieces)
    same = when(f"{most}=0", "none {name}", "exactly {most} {name}", **pieces)
    bounded = when(f"{least}={most}", same, span)
    return when(f"{most}={MAX_CARDS}", say("at least {least} {name}", **pieces), bounded)


def _wishes() -> Table:
    """The user's rows with their blanks filled in, and what they ask for, in words."""

    def so_far(r: int) -> F:
        before = f"wishes.so_far[{r - 1}]" if r > 1 else '""'
        words = _amount("[least]", "[most]", '"of the "&[copies]&" "&[name]')
        return F(f'IFERROR({before}&IF([is_asked]=1,IF({before}="",""," and ")&{words},""),"")')

    def each_row(formula: str) -> Callable[[int], F]:
        return lambda r: F(formula.replace("#", str(r)))

    columns = [
        Column(
            "name",
            "Group",
            formula=each_row('IF(TRIM(groups[#,1])="","in group #",TRIM(groups[#,1]))'),
        ),
        Column("copies", "In deck", formula=each_row(_or_zero("groups[#,2]"))),
        Column("least", "At least", formula=each_row(_or_zero("groups[#,3]"))),
        Column("most", "At most", formula=each_row(_most("groups[#,4]"))),
        Column("is_asked", "Asked for", formula=each_row('IF(groups[#,3]&groups[#,4]="",0,1)')),
        Column("so_far", "In words", formula=so_far),
    ]
    return Table("wishes", columns, rows=len(ROWS), always=True)


def _row_of(given: str, name: str, if_blank: str) -> Figure:
    """0 if no group has the name, or several do. MATCH would take * and ? for wildcards."""
    same = [f"(LOWER(wishes.name[{r}])=LOWER(TRIM({given})))" for r in ROWS]
    row = "+".join(f"{r}*{test}" for r, test in zip(ROWS, same, strict=True))
    formula = f'IF({given}="",{if_blank},IF({"+".join(same)}=1,{row},0))'
    return working(f"Row of {given}", name, formula)


def _unknown(given: str, label: str) -> F:
    row = given.removesuffix("_group") + "_row"
    return when(f"{row}=0", f"{label}: type the name of one group, as the table has it.")


def _problems() -> list[F]:
    def of_row(r: int) -> list[F]:
        name, *numbers = (f"groups[{r},{c}]" for c in range(1, 5))
        copies, least, most = numbers
        counts = (
            f'IF(ISNUMBER({x}),AND({x}>=0,{x}<={MAX_CARDS},{x}=INT({x})),{x}="")' for x in numbers
        )
        return [
            when(
                f"AND({','.join(counts)})",
                "",
                f"Group {r}: give {_COUNT.in_words} in each cell, or leave it blank.",
            ),
            when(
                f'AND({copies}="",{name}&{least}&{most}<>"")',
                f"Group {r}: say how many are in the deck.",
            ),
            when(
                f"wishes.least[{r}]>wishes.most[{r}]",
                f"Group {r}: At least is over At most. Change one.",
            ),
        ]

    bounds = 'keep_least&keep_most=""'
    return [
        when(
            f"{cells_outside('groups')}>0",
            "There is room for five groups. Clear the cells round them.",
        ),
        *(problem for r in ROWS for problem in of_row(r)),
        when(
            "SUM(wishes.is_asked)=0", "Say what you need: fill in At least or At most for a group."
        ),
        when(
            "SUM(wishes.copies)>size",
            "The groups have {SUM(wishes.copies)} cards, and the deck only {size}. Change one.",
        ),
        _unknown("keep_group", "Mulligans"),
        when(
            f'(keep_group="")<>({bounds})',
            "Mulligans: give both a group and its least or most, or clear them all.",
        ),
        when(
            f"{_or_zero('keep_least')}>{_most('keep_most')}",
            "Mulligans: the least is over the most. Change one.",
        ),
    ]


def _tests() -> list[Block]:
    def test(name: str, least: str, most: str) -> str:
        return f'{name}&"={{"&{least}&".."&{most}&"}}"'

    def letter(row: str) -> str:
        return f'MID("{_LETTERS}",{row},1)'

    needs = (test(f'"{_LETTERS[r - 1]}"', f"wishes.least[{r}]", f"wishes.most[{r}]") for r in ROWS)
    keep = test(letter("MAX(keep_row,1)"), _or_zero("keep_least"), _most("keep_most"))
    kept = f'IF(AND([#]<=mulligans,keep_group<>""),{keep},"")'
    copies = [
        *(F(f"wishes.copies[{r}]") for r in ROWS),
        F(_or_zero("size") + "-SUM(wishes.copies)"),
    ]
    rows = [
        Column("name", "Name in the test", values=[*_LETTERS, "rest"]),
        Column("copies", "Copies", values=copies),
    ]
    return [
        Table("deck", rows, always=True),
        working("The test", "need", '"and("&' + '&","&'.join(needs) + '&")"'),
        working("The condition", "given", '""'),
        _row_of("vary", "vary_row", "IFERROR(MATCH(1,wishes.is_asked,0),1)"),
        working("Card to vary", "card", letter("MAX(vary_row,1)")),
        Figure("Its copies", F("INDEX(wishes.copies,vary_row)"), name="copies_now"),
        working("In place of", "other", '"rest"'),
        answer.keeps(kept),
    ]
