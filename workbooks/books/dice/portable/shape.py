"""The Anderson-Darling test: the rolls are numbered, cut into samples, and the sums sorted."""

from ludosheet.core.fairness.normality import CRITICAL, P_CURVES, TURNING_POINT
from ludosheet.workbooks.books.dice import sections
from ludosheet.workbooks.books.dice.inputs import ROLLS_A_ROW, TYPED_ROWS
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Grid, Table

MAX_SAMPLES = 250
_CORRECTION = "(1+0.75/samples+2.25/samples^2)"
CRITICAL_VALUE = F(f"CHOOSE([#],{','.join(map(str, CRITICAL))})/{_CORRECTION}")
WHY_NOT = when(
    f"sample_count>{MAX_SAMPLES}",
    f"Left out: there is room for {MAX_SAMPLES} samples. Make them larger, or use the add-in.",
    when(
        "DEVSQ(sums.total)/(sample_count-1)<sample_count*(1-1E-12)",
        "Left out: the sums vary so little that this test would reject them just for being whole "
        "numbers. Make the samples larger.",
    ),
)


def samples_sheet() -> Sheet:
    so_far = F('SUMIF(order,"<="&[#]*sample_rolls,rolls)')
    sums = [
        Column("sample", "Sample", formula=F("[#]")),
        Column("so_far", "Sum so far", WHOLE, formula=so_far),
        Column("total", "Its sum", WHOLE, formula=F("[so_far]-[so_far-1]")),
    ]
    score = "([total]-AVERAGE(sums.total))/STDEV(sums.total)"
    term = "(2*[#]-1)*LN(NORMSDIST([z]))+(2*(samples-[#])+1)*LN(NORMSDIST(-[z]))"
    ranked = [
        Column("total", "Sums in order", WHOLE, formula=F("SMALL(sums.total,[#])")),
        Column("z", "Standard score", "0.000", formula=F(score)),
        Column("term", "Term of A²", "0.000", formula=F(term)),
    ]
    tables = [
        Table("sums", sums, rows=F(f"MIN(sample_count,{MAX_SAMPLES})"), room=MAX_SAMPLES),
        Table("ranked", ranked, rows=F("N(samples)"), room=MAX_SAMPLES),
    ]
    size = F(sections.sample_size().replace("@", ""))
    blocks: list[Block] = [
        Note("With n samples, A² is −n minus the mean of the terms."),
        Figure("Rolls a sample", size, WHOLE, name="sample_rolls"),
        Figure("Samples", F("INT(rolls_in_order/sample_rolls)"), WHOLE, name="sample_count"),
        Beside(tables),
    ]
    return Sheet("Samples", "The samples' sums", blocks, workings=True)


def order_sheet() -> Sheet:
    def so_far(row: int, column: int) -> F:
        before = f"order[{row},{column - 1}]" if column > 1 else f"order[{row - 1},{ROLLS_A_ROW}]"
        before = "0" if row == column == 1 else before
        # By INDEX, which stays right when a roll is cut and pasted elsewhere.
        filled = f"IF(ISNUMBER(INDEX(rolls,{row},{column})),1,0)"
        return F(f"{before}+IF({before}<rolls_in_order,{filled},0)")

    rows, columns = range(1, TYPED_ROWS + 1), range(1, ROLLS_A_ROW + 1)
    blocks: list[Block] = [
        Note("For each yellow cell of the rolls: how many rolls there are up to it."),
        Figure("Rolls", F("COUNT(rolls)"), WHOLE, name="rolls_in_order"),
        Grid("order", rows, columns, so_far, corner="Row", header="Roll {}"),
    ]
    return Sheet("Order", "The rolls, numbered", blocks, workings=True)


def p_value() -> str:
    z = f"MIN(a_squared*{_CORRECTION},{TURNING_POINT})"
    formula = ""
    for curve in reversed(P_CURVES):
        a, b, c = curve.coefficients
        p = f"{'1-' * curve.is_complement}EXP({a}{b:+}*{z}{c:+}*{z}^2)"
        formula = f"IF({z}<{curve.below},{p},{formula})" if formula else p
    return formula
