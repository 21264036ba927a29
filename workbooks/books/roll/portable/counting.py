"""Counting the throws that give each total.

With k dice kept, let the lowest of them show t, and let a dice show more. Those are like a dice
with m = sides − t faces, so as a series in z the sum is z^(kt) (z (1 − z^m) / (1 − z))^a. The
binomial theorem gives the top of that fraction, and each division by 1 − z is a running sum.
"""

import math

from ludosheet.workbooks.books.roll.given import label
from ludosheet.workbooks.books.roll.portable.inputs import MAX_DICE, MAX_SIDES, name, problems
from ludosheet.workbooks.books.roll.sheets import GUARD
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import Content, F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

_WIDTH = 20  # for a count of 10 dice with 20 sides
_MAX_SUM = MAX_DICE * MAX_SIDES
_FACES, _OTHERS, _SUMS = range(1, MAX_SIDES + 1), range(MAX_DICE), range(_MAX_SUM + 1)
# How many dice are above the lowest kept, and how many of those pass the top face.
_TERMS = [(above, over) for above in _OTHERS for over in range(above + 1)]


def sheets(n: int) -> list[Sheet]:
    counting = [problems(n), _in_use(n), *_cases(n), *_terms(n), _sums(n)]
    return [
        Sheet(
            f"Totals {n}",
            f"Roll {n}: its throws, total by total",
            [_totals(n)],
            guard=GUARD,
            workings=True,
        ),
        Sheet(
            f"Counting {n}", f"Roll {n}: counting the throws", counting, guard=GUARD, workings=True
        ),
    ]


def certificate(n: int) -> F:
    ways = f"totals_{n}.ways"
    wrong = (
        f"The counts of roll {n} do not add up to its throws. Start from a new copy of this file."
    )
    return when(f"AND(SUM({ways})=throws_{n},MIN({ways})>=0)", "", wrong)


def _in_use(n: int) -> Section:
    def figure(words: str, key: str, formula: str) -> Figure:
        return Figure(words, F(f'IF({label(n)}="",1,{formula})'), WHOLE, name=f"{key}_{n}")

    count, keep = name("dice_count", n), name("keep", n)
    return Section(
        "The roll, or 1s if it is left out",
        [
            figure("Dice", "dice", count),
            figure("Sides", "faces", name("sides", n)),
            figure("Dice kept", "kept", f'IF({keep}="",{count},MIN({keep},{count}))'),
            figure("Plus", "bonus", f"SUM({name('plus', n)})"),
            Figure("Throws in all", F(f"faces_{n}^dice_{n}"), WHOLE, name=f"throws_{n}"),
        ],
    )


def _cases(n: int) -> list[Block]:
    def lower(face: int, below: int) -> Content:
        return F(f"lower_{n}[{face},{below - 1}]*([row]-1)") if below else 1

    def choices(above: int, below: int) -> F:
        ways = f"ROUND(COMBIN(dice_{n},[row])*COMBIN(dice_{n}-[row],{below}),0)"
        return F(f"IF(AND([row]<kept_{n},{below}<=dice_{n}-kept_{n}),{ways},0)")

    def cases(face: int, above: int) -> F:
        return F(f"IF([row]>faces_{n},0,SUMPRODUCT(choices_{n}[{above},:],lower_{n}[{face},:]))")

    return [
        _explained(
            "The ways for so many dice to show less than a face.",
            Grid(
                f"lower_{n}", _FACES, _OTHERS, lower, corner="Face", header="{} less", format=WHOLE
            ),
        ),
        _explained(
            "The ways to choose which dice show more than the lowest kept die, and which less.",
            Grid(
                f"choices_{n}",
                _OTHERS,
                _OTHERS,
                choices,
                corner="Show more",
                header="{} less",
                format=WHOLE,
            ),
        ),
        _explained(
            "Both together: the cases with each face of the lowest kept die, and so many above it.",
            Grid(
                f"cases_{n}",
                _FACES,
                _OTHERS,
                cases,
                corner="Lowest kept",
                header="{} more",
                format=WHOLE,
            ),
        ),
    ]


def _terms(n: int) -> list[Block]:
    def start(over: int, face: int) -> F:
        return F(f"kept_{n}*{face}+[row]*(faces_{n}-{face})")

    def term(row: int, face: int) -> F:
        above, over = _TERMS[row]
        return F(f"{(-1) ** over * math.comb(above, over)}*cases_{n}[{face},{above}]")

    def words(row: int) -> str:
        return "{} more, {} past the top".format(*_TERMS[row])

    rows, header = range(len(_TERMS)), "Lowest {}"
    return [
        _explained(
            "The dice above the lowest kept are first counted as if they had no top face. Throws "
            "in which some pass it are then taken back, by Pascal's triangle with changing signs.",
            Grid(
                f"terms_{n}",
                rows,
                _FACES,
                term,
                corner="Dice",
                header=header,
                label=words,
                format=WHOLE,
            ),
        ),
        _explained(
            "Where each of those terms starts: the sum if the dice that pass the top face stopped "
            "on it, and the other kept dice showed the lowest.",
            Grid(f"start_{n}", _OTHERS, _FACES, start, corner="Past the top", header=header),
        ),
    ]


def _sums(n: int) -> Section:
    def ways(total: int, above: int) -> Content:
        if not total:
            return 0
        terms = f"terms_{n}[{_TERMS.index((above, 0))}:{_TERMS.index((above, above))},:]"
        parts = [f"SUMIF(start_{n}[0:{above},:],[row]-{above},{terms})"]
        parts += [f"ways_{n}[{total},{above + 1}]"] * (above < _OTHERS[-1])
        parts += [f"ways_{n}[{total - 1},{above}]"] * (above > 0)
        return F(f"IF(OR({above}>=kept_{n},[row]>kept_{n}*faces_{n}),0,{'+'.join(parts)})")

    return _explained(
        "Read from the right. Each column takes in the terms with that many dice above the lowest "
        "kept, adds the column on its right, and runs a sum down, which gives one die its faces. "
        "The first column runs no sum: it is the throws whose highest dice give each sum.",
        Grid(f"ways_{n}", _SUMS, _OTHERS, ways, corner="Sum", header="{} more", format=WHOLE),
    )


def _totals(n: int) -> Section:
    other = 3 - n
    mirror = f"kept_{n}*(faces_{n}+1)-[sum]"
    turned = f"IF(AND({mirror}>=0,{mirror}<={_MAX_SUM}),INDEX(ways_{n}[:,0],{mirror}+1),0)"
    theirs = f"[total]-bonus_{other}"
    beaten = f"IF({theirs}<1,0,INDEX(totals_{other}.at_most,MIN({theirs},{_MAX_SUM + 1})))"
    level = f"IF(AND({theirs}>=0,{theirs}<={_MAX_SUM}),INDEX(totals_{other}.ways,{theirs}+1),0)"

    def ways(total: int) -> F:
        return F(f'IF({name("keep_end", n)}="lowest",{turned},ways_{n}[{total},0])')

    columns = [
        Column("sum", "Sum of the kept dice", values=list(_SUMS)),
        Column("total", "Total", formula=F(f"[sum]+bonus_{n}")),
        Column("ways", "Throws", WHOLE, formula=ways),
        Column("at_most", "Throws of at most it", WHOLE, formula=F("[at_most-1]+[ways]")),
        Column("win", f"Throws of roll {other} that it beats", WHOLE, formula=F(beaten)),
        Column("tie", f"Throws of roll {other} that it ties", WHOLE, formula=F(level)),
    ]
    return _explained(
        f"The throws come from the sheet Counting {n}. To keep the lowest, it is read backwards.",
        Table(f"totals_{n}", columns, first_row=0),
    )


def _explained(words: str, table: Table) -> Section:
    for column in table.columns[1:]:
        column.width = _WIDTH
    return Section(None, [Note(words, "muted"), table])
