"""What stands in for each of the add-in's formulas."""

from ludosheet.workbooks.books.dice.formulas import Formulas
from ludosheet.workbooks.books.dice.inputs import on_sheet
from ludosheet.workbooks.books.dice.portable import counting, shape, verdict
from ludosheet.workbooks.books.dice.typed import TALLY
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import when

MAX_COUNTED_ROLLS = 100_000
_TOO_MANY = when(
    f"SUM(counts.count)>{MAX_COUNTED_ROLLS}",
    f"This file takes up to {MAX_COUNTED_ROLLS:,} rolls. The add-in's template and “ludosheet "
    "report dice” take a tally of any size.",
)


def _decision(rejected: str) -> F:
    return when(rejected, "rejected", "not rejected")


PORTABLE = Formulas(
    verdict=verdict.SENTENCE,
    is_biased=verdict.IS_BIASED,
    is_untested=counting.IS_SPARSE,
    chi_squared="(faces*SUMSQ(tally.count)-rolled^2)/rolled",
    fewest="CRITBINOM(rolled,1/faces,face_alarm)",
    most="rolled-CRITBINOM(rolled,1-1/faces,face_alarm)",
    face_bounds={
        "face": F("[#]"),
        "count": F("INDEX(tally.count,[#])"),
        "low": F("IF([count]=0,0,BETAINV(face_alarm,[count],rolled-[count]+1))"),
        "high": F("IF([count]=rolled,1,1-BETAINV(face_alarm,rolled-[count],[count]+1))"),
    },
    pearson_p="CHIDIST(chi_squared,faces-1)",
    pearson_levels={
        "value": F("CHIINV(1-[confidence],faces-1)"),
        "critical": _decision("chi_squared>=[value]"),
        "p": _decision("pearson_p<=1-[confidence]"),
    },
    instead_of_pearson="The add-in and the report have an exact test.",
    anytime_p=counting.ANYTIME_P,
    a_squared="-samples-SUM(ranked.term)/samples",
    bell_p=shape.p_value(),
    bell_levels={"value": shape.CRITICAL_VALUE, "critical": _decision("a_squared>=[value]")},
    why_no_bell=shape.WHY_NOT,
    has_further_tests=False,
    problems=[on_sheet(TALLY, _TOO_MANY)],
    workings=[
        counting.limits_sheet(),
        counting.anytime_sheet(),
        shape.samples_sheet(),
        shape.order_sheet(),
    ],
)
