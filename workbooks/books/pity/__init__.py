"""The pity workbook: how many pulls does a gacha banner take?

pieces     the question as every sheet sees it, and the pieces of formula that they share
presets    each preset's words, source and price
formulas   where the first sheet gets its figures
inputs     the cells that a player types in, and their checks
answer     the first sheet
copies     the copies that the pulls bring, and the four-stars
plan       a savings plan
rules      the banner's rules, and a banner of one's own
shortcuts  the popular estimates beside the truth
portable   the same first sheet, with no add-in
"""

from dataclasses import replace
from typing import Any

from ludosheet.workbooks.books import luck
from ludosheet.workbooks.books.pity import answer, copies, plan, presets, rules, shortcuts
from ludosheet.workbooks.books.pity.formulas import ADD_IN
from ludosheet.workbooks.books.pity.pieces import LEVELS, PityScope
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Book, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.questions.pity import USUAL_BANNER, PityQuestion

# It holds nothing that a player could leave behind by changing only the banner and the pulls.
EXAMPLE = PityQuestion(banner=USUAL_BANNER, pulls=120, counter_is_assumed=True)
WORDS = [
    "“Five-star” stands here for your game's top rarity. Guaranteed means that your next one is "
    "certain to be featured, as after a lost 50/50. Names such as C0 count from no copies.",
    luck.BANDS,
]
_METHOD = [
    "A banner is a small set of states: the pulls since the last five-star, whether the next is "
    "guaranteed, and the banner's own counter. The chance of every state is carried from each "
    "pull to the next, so the results are exact, down to the rarest luck.",
    *WORDS,
    "Only the simulated players on the sheet Shortcuts are random. They pull one pull at a time, "
    "from fixed seeds, so they are the same each time.",
    "In a plan, you pull until a goal is met and keep the rest. A banner that comes again starts "
    "as its last goal left it.",
]
LIMITS = [
    "The results are only as good as the rules. Games publish their base rates, hard pity and "
    "featured rules; most soft pity figures are estimates from players' records. The sheet Banner "
    "says which are which.",
    "Pulls are made one at a time. Refunds, such as pulls bought with the currency that "
    "duplicates bring, are not counted.",
    "Four-stars are worked out only for Genshin's character banners. A report has a sheet for a "
    "savings plan only when it is given one.",
]


def template() -> Book:
    return book(replace(EXAMPLE, plan=[[USUAL_BANNER, 1, 120]]), live=True)


def book(asked: PityQuestion, live: bool) -> Book:
    question = PityScope(**vars(asked), live=live)
    has_four_stars, has_plan = question.banner.startswith(copies.GENSHIN), live or question.plan
    workings: list[Block] = [
        *answer.workings(question, ADD_IN),
        *([rules.chosen(question)] if live else []),
        *([plan.workings(question)] if has_plan else []),
        copies.workings(question),
    ]
    compared = [shortcuts.workings(question)]
    sheets = [
        answer.sheet(question, ADD_IN),
        copies.sheet(question, with_four_stars=live or has_four_stars),
        rules.sheet(question),
        shortcuts.sheet(question),
        Sheet("Workings", "The figures behind the charts", workings, workings=True),
        Sheet("Compared", "The figures behind the shortcuts", compared, workings=True),
        *([presets.sheet()] if live else []),
    ]
    if has_plan:  # whoever gives a report a plan asks about that first
        sheets.insert(2 if live else 0, plan.sheet(question))
    return Book(
        "pity",
        sheets,
        method=_METHOD,
        limits=LIMITS,
        summary=_summary(question),
        findings=_findings(question, has_four_stars),
        format_version=3,
    )


def _summary(question: PityScope) -> list[F]:
    names = ["savings_sentence"] if answer.savings_note(question) else []
    names += ["plan_sentence", "budget_sentence"] if question.plan else []
    if not question.only_plan:
        names += ["answer", "assumption", "usual", "copies_sentence"]
        names += [] if question.took is None else ["luck_sentence"]
    budget = when('budget_sentence=""', plan.NO_BUDGET, F("budget_sentence"))
    return [budget if name == "budget_sentence" else F(name) for name in names]


def _findings(question: PityScope, has_four_stars: bool) -> dict[str, Any]:
    """Empty text stands for a figure that does not exist or is past a limit."""

    def by_level(column: str) -> dict[str, F]:
        keys = [*(f"{100 * level:.0f}" for level in LEVELS), "worst_case", "mean"]
        figures = {key: answer.need(row, column) for row, key in enumerate(keys, start=1)}
        return {key: F(f'IF(ISNUMBER({each}),{each},"")') for key, each in figures.items()}

    findings: dict[str, Any] = {
        "banner": question.banner,
        "pulls": F("all_pulls"),
        **{name: F(name) for name in ("copies", "pity", "counter", "chance")},
        "guaranteed": question.guaranteed,
        "pulls_needed": by_level("pulls"),
        "by_copies": copies.table_or_blank(question),
        "mean_copies": F("mean_copies"),
        "long_run_rate": F("long_run_rate"),
        "assumption": F("assumption"),
    }
    if question.price is not None:
        findings["cost"] = by_level("cost")
    if question.took is not None:
        findings["luck"] = F("luck")
    if has_four_stars:
        keys = {"pulls": "pulls", "any_featured": "any", "particular": "one"}
        findings["four_stars"] = [
            {key: F(f"INDEX(four_stars.{column},{row},1)") for key, column in keys.items()}
            for row in (1, 2)
        ]
    if question.plan:
        rows = range(1, len(question.plan) + 1)
        findings["plan"] = [F(f"INDEX(goals.chance,{row},1)") for row in rows]
        findings["plan_pulls"] = _by_sureness("pulls")
        if question.price is not None:
            findings["plan_cost"] = _by_sureness("extra")
        if question.cost_on(question.plan_banner):
            findings["plan_currency"] = {"name": F("plan_currency"), **_by_sureness("currency")}
    return findings


def _by_sureness(column: str) -> dict[str, F]:
    return {
        f"{100 * level:.0f}": F(f'IFERROR(INDEX(budget.{column},{row},1),"")')
        for row, level in enumerate(LEVELS, start=1)
    }
