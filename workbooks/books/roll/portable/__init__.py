"""The roll workbook in built-in formulas: two rolls of plain dice, with a keep and a bonus."""

from ludosheet.workbooks.books.roll import sheets
from ludosheet.workbooks.books.roll.figures import CHANCE, of_roll
from ludosheet.workbooks.books.roll.formulas import Formulas
from ludosheet.workbooks.books.roll.portable import counting, inputs
from ludosheet.workbooks.books.roll.portable.inputs import MAX_DICE, MAX_SIDES, NUMBERS
from ludosheet.workbooks.definition.model import Book, Figure, Section
from ludosheet.workbooks.definition.sentences import say, when

_METHOD = [
    "Every chance is a count of throws, out of all the throws that the dice have. Nothing is "
    "simulated, and the counts are whole numbers that a cell holds exactly.",
    "The throws are sorted by the face of the lowest kept die, and by how many dice show more. "
    "Those dice are like smaller dice, whose sums are counted by inclusion and exclusion. Keeping "
    "the lowest is keeping the highest, with every face turned over.",
    "The check line confirms that each roll's counts add up to all of its throws.",
]
_LIMITS = [
    f"It compares two rolls, each of up to {MAX_DICE} dice with up to {MAX_SIDES} sides. All dice "
    "are taken to be fair and independent.",
    sheets.CHART_LIMIT,
]
_LACKS = (
    "The add-in's template compares six rolls in dice notation: more and larger dice, "
    "rerolls, explosions, counts of successes, critical hits, mixed pools and cards."
)


def _reading(n: int) -> str:
    end = f"LOWER({inputs.name('keep_end', n)})"
    keep = when(f"kept_{n}<dice_{n}", ", keep the {end} {kept}", end=end, kept=f"kept_{n}")
    dice = say(f"Roll {{dice_{n}:# die/dice}} with {{faces_{n}:# side}}")
    more, less = (say(f" Then {verb} {{ABS(bonus_{n})}}.") for verb in ("add", "subtract"))
    bonus = when(f"bonus_{n}>0", more, when(f"bonus_{n}<0", less))
    return f'{dice}&{keep}&IF(kept_{n}>1,", then add them up.",".")&{bonus}'


def _weighted(n: int, values: str) -> str:
    """The mean of a column that has a value for each of a roll's totals."""
    return f"SUMPRODUCT({values}*totals_{n}.ways)/throws_{n}"


def _quantile(n: int, share: object) -> str:
    # A count is whole, so a hundredth less is safe from the product's rounding.
    needed = f"MAX({share}*throws_{n}-0.01,1)"
    return f"(bonus_{n}+SUMPRODUCT(--(totals_{n}.at_most<{needed})))"


PORTABLE = Formulas(
    notation=inputs.notation,
    title=lambda n: f"TRIM({inputs.name('title', n)})",
    problem=inputs.problem,
    reading=_reading,
    mean=lambda n: _weighted(n, f"totals_{n}.total"),
    sd=lambda n: f"SQRT({_weighted(n, f'(totals_{n}.total-[mean])^2')})",
    quantile=_quantile,
    at_least=lambda n, total: _weighted(n, f"(totals_{n}.total>={total})"),
    win=lambda n, other: f"{_weighted(n, f'totals_{n}.win')}/throws_{other}",
    tie=lambda n, other: f"{_weighted(n, f'totals_{n}.tie')}/throws_{other}",
    certificates=[counting.certificate(n) for n in NUMBERS],
)


def template() -> Book:
    *first, title = inputs.cells(1)
    parts = sheets.Parts(
        NUMBERS,
        [*first, sheets.target_input(15)],
        more=[Section("A second roll to compare, if you like", [*inputs.cells(2), title])],
    )
    *shown, workings = sheets.sheets(PORTABLE, parts)
    chance = Figure(
        "Chance that roll 1 reaches the total", of_roll(1, "reach"), CHANCE, name="chance"
    )
    workings.blocks = [*workings.blocks, chance]
    return Book(
        "roll",
        [*shown, workings, *(sheet for n in NUMBERS for sheet in counting.sheets(n))],
        method=_METHOD,
        limits=_LIMITS,
        format_version=2,
        portable=True,
        lacks=_LACKS,
    )
