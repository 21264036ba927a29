"""The cells that a player types in, under their own banner's words, and what can be wrong there."""

from dataclasses import replace

from ludosheet.workbooks.books.pity import presets
from ludosheet.workbooks.books.pity.formulas import Formulas
from ludosheet.workbooks.books.pity.pieces import IS_CUSTOM, PityScope
from ludosheet.workbooks.definition.checks import cells_outside, holds_a_date, out_of_range
from ludosheet.workbooks.definition.formats import WHOLE, Between, OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Input
from ludosheet.workbooks.definition.sentences import say, when

_MAX_PULLS, _MAX_SAVINGS = 1_000_000, 10**12
# What messages call the inputs whose labels follow the banner
_PLAIN_LABELS = {"savings": "Savings", "counter": "Counter", "copies": "Copies"}


def inputs(question: PityScope, formulas: Formulas) -> dict[str, Input]:
    """A report has only those that were given."""

    def count(name: str, label: str | F, value: float | None, most: int = _MAX_PULLS) -> Input:
        valid = Between(0, most, whole=True)
        return Input(name, label, value, format=WHOLE, valid=valid, optional=True)

    savings, bought = question.typed_savings or (None, 0)
    saved = when('currency=""', "(no known currency)", "{currency} saved")
    counter = when('banner_counter=""', "(no counter here)", F("banner_counter"))
    is_blank = question.live and question.counter_is_assumed
    copies = when('copy_name=""', "Copies", "Copies ({copies:0} is {copy_name})")
    every = [
        Input(
            "banner",
            "Banner",
            presets.label(question.banner),
            valid=presets.choices(formulas.presets),
        ),
        count("pulls", "Pulls", question.pulls - bought),
        replace(count("savings", saved, savings), valid=Between(0, _MAX_SAVINGS)),
        replace(
            count("pity", "Pity", question.pity), hint=say("pulls since your last {banner_rarity}")
        ),
        Input(
            "guaranteed",
            "Guaranteed",
            "yes" if question.guaranteed else "no",
            valid=OneOf(["no", "yes"]),
        ),
        count("counter", counter, None if is_blank else question.counter),
        Input("copies", copies, question.copies, valid=Between(1, formulas.max_copies, whole=True)),
        Input(
            "price",
            "Price of a pull",
            question.price,
            format="#,##0.00##",
            valid=Between(0, 1e9),
            hint="in your own money, to see the cost",
            optional=True,
        ),
        replace(count("took", "Pulls it took", question.took), valid=Between(1, _MAX_PULLS, True)),
    ]
    return {each.name: each for each in every if question.live or each.value is not None}


def all_pulls(question: PityScope) -> F:
    if not question.live:
        return F("pulls")
    bought = "IF(COUNT(savings,pull_cost)=2,INT(ROUND(savings/pull_cost,9)),0)"
    return F(f"IF(ISNUMBER(pulls),pulls,0)+{bought}")


def problems(question: PityScope, given: dict[str, Input]) -> list[F]:
    numbers = [
        replace(each, label=_PLAIN_LABELS.get(name, each.label))
        for name, each in given.items()
        if isinstance(each.valid, Between)
    ]
    found = [
        when('TRIM(banner)=""', "Banner: choose one from the list."),
        *map(out_of_range, numbers),
        when('OR(guaranteed="yes",guaranteed="no")', "", "Guaranteed: choose yes or no."),
    ]
    if not question.live:
        return found
    counts = [each for each in numbers if each.name in ("pulls", "pity", "counter", "took")]
    return [
        *found,
        when("COUNT(pulls,savings)=0", "Pulls: type the pulls that you have."),
        when(
            f"AND(preset_row=0,NOT({IS_CUSTOM}))",
            "Banner: “{TRIM(banner)}” is not in the list. Choose one from it.",
        ),
        when(
            'AND(SUM(counter)>0,banner_counter="")',
            "This banner has no counter. Clear the cell under Guaranteed.",
        ),
        *(holds_a_date(each.name, each.label) for each in counts),
        when(
            f"AND({IS_CUSTOM},COUNTA(own.values)=0)",
            "Your own banner has no rules yet. Type them on the sheet Banner.",
        ),
        when(
            f"AND({IS_CUSTOM},{cells_outside('own')}>0)",
            "Something stands just outside your own banner. Keep it within the yellow cells.",
        ),
        when(IS_CUSTOM, holds_a_date("own.values", "Your own banner")),
        when(
            'AND(SUM(savings)>0,pull_cost="")',
            "Savings: what a pull costs on this banner is not known. Clear them, and type pulls.",
        ),
    ]
