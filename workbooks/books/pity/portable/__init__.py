"""The pity workbook in a spreadsheet's own formulas. A hit is a pull of the top rarity.

sizes     how much it holds
settings  the banner in use, and its checks
waits     when a hit comes
tries     what hits bring
arrivals  those two joined, pull by pull
results   the names that the first sheet uses
"""

from ludosheet.udfs.functions.pity_settings import preset, preset_labels
from ludosheet.workbooks.books import pity
from ludosheet.workbooks.books.pity import answer, copies, presets, rules
from ludosheet.workbooks.books.pity.formulas import Formulas
from ludosheet.workbooks.books.pity.pieces import PityScope
from ludosheet.workbooks.books.pity.portable import arrivals, results, settings, tries, waits
from ludosheet.workbooks.books.pity.portable.sizes import MAX_COPIES, MAX_PULLS, MAX_WAIT
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Book, Note, Sheet

PORTABLE = Formulas(
    presets=[name for name in preset_labels() if not preset(name).banner.yields_to],
    max_copies=MAX_COPIES,
    problems=settings.problems,
    certificates=results.certificates(),
    workings=lambda _: results.workings(),
    curve=lambda _: results.curve(),
    chance_instead=lambda *_: F('""'),  # it follows one state at a time
)
_METHOD = [
    *pity.WORDS,
    "When a five-star comes does not depend on what it turns out to be. The sheet Waits has the "
    "first of these, and the sheet Tries the second. They call a five-star a hit.",
    "The sheet Arrivals joins them. Something has happened by a pull if the thing before it had "
    "happened by an earlier pull, and the wait fits in between: a sum of products over the waits. "
    "Nothing is simulated, and the results are good to about 12 decimals.",
    "The check line makes sure that the chances add up to 100%, and that the curve "
    "gives the same mean as the rules do.",
]
_LIMITS = [
    *pity.LIMITS[:2],
    f"It follows {MAX_COPIES} copies for {MAX_PULLS:,} pulls. Pity must make a five-star certain "
    f"by pull {MAX_WAIT}, or by pull {MAX_WAIT // 2} with two fate points. Radiance "
    "needs pity, a guarantee and one featured item. Past these it shows no answer, and says why.",
]
_LACKS = (
    "It has no savings plan, no four-stars and no comparison with popular shortcuts. It takes "
    f"{MAX_COPIES} copies and two fate points, where its sibling takes 1,000 and ten."
)


def template() -> Book:
    question = PityScope(**vars(pity.EXAMPLE), live=True)
    banner: list[Block] = [
        presets.about(question),
        settings.in_force(),
        rules.own_section(question),
    ]
    held: list[Block] = [
        Note(results.copies_sentence(), "answer", name="copies_sentence"),
        copies.chart(),
        results.at_least(),
    ]
    figures = [*answer.workings(question, PORTABLE), results.bars()]
    sheets = [
        answer.sheet(question, PORTABLE),
        Sheet("Copies", "How many copies will you get?", held),
        Sheet("Banner", "The banner's rules", banner),
        settings.sheet(question),
        waits.sheet(),
        tries.sheet(),
        *arrivals.sheets(),
        Sheet("Workings", "The figures behind the answer", figures, workings=True),
        presets.sheet(settings.preset_columns()),
    ]
    return Book(
        "pity",
        sheets,
        method=_METHOD,
        limits=_LIMITS,
        format_version=2,
        portable=True,
        lacks=_LACKS,
    )
