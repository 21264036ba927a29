"""How many pulls does a banner take?"""

import math
import re
from dataclasses import replace
from pathlib import Path

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import number_of
from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.udfs.functions.pity_settings import find_preset, preset_labels, preset_name
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.numbers import entry_of, number_in_option
from ludosheet.workbooks.inputs.pity import read_banner, read_plan
from ludosheet.workbooks.options.file_options import (
    file_options,
    main_file,
    require_no_file_options,
    user_file,
)
from ludosheet.workbooks.options.kinds import Choice, File, Number, Switch, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import Account, FromFile, together
from ludosheet.workbooks.questions.pity import USUAL_BANNER, PityQuestion, Rows, Savings


def _preset_or_file(given: str) -> str | Path:
    """A name with no dot or slash is taken for a preset, so that a misspelt one gets its hint."""
    if find_preset(given):
        return given
    is_file = given == "-" or any(mark in given for mark in "./\\") or Path(given[:200]).is_file()
    return Path(given) if is_file else given


BANNERS = Choice(preset_labels(), reader=_preset_or_file)

OPTIONS = [
    Option(
        "banner", "Banner", BANNERS, "the game and its banner", if_blank=USUAL_BANNER, basic=True
    ),
    Option(
        "pulls", "Pulls", Whole(), "the pulls that you have", default=100, example="120", basic=True
    ),
    Option(
        "copies",
        "Copies",
        Whole(),
        "the copies that you want: 1 for C0, 7 for C6",
        default=1,
        example="2",
        basic=True,
    ),
    Option(
        "pity",
        "Pity",
        Whole(),
        "pulls since your last five-star, or whatever the top rarity is",
        default=0,
        example="30",
        basic=True,
    ),
    Option(
        "savings",
        "Savings",
        Number(),
        "the game's currency that you have; it adds to the pulls",
        example="16000",
        basic=True,
        metavar="AMOUNT",
    ),
    Option(
        "guaranteed",
        "Guaranteed",
        Switch(),
        "your next five-star is certain to be featured, as after a lost 50/50",
        default=False,
        basic=True,
    ),
    Option(
        "counter",
        "Counter",
        Whole(),
        "fate points, the radiance counter (1 on a new account) or pulls toward a spark or "
        "a promised copy",
        default=0,
        example="1",
    ),
    Option(
        "price", "Price of a pull", Number(), "what one pull costs, in any currency", example="2"
    ),
    Option(
        "took",
        "Pulls it took",
        Whole(),
        "the pulls that it took, to see how lucky that was",
        example="48",
        metavar="PULLS",
    ),
    Option(
        "plan",
        "Savings plan",
        File(),
        "a row for each goal, in order: its banner, copies, and the pulls gained before it",
        metavar="FILE",
    ),
    main_file(
        "Your own banner", "a row for each setting and its value", required=False, basic=False
    ),
    *file_options("the banner's setting and value"),
    Option(
        "plan_sheet",
        "Plan's sheet",
        Text(),
        "the sheet of the plan's file, if there are several",
        metavar="SHEET",
    ),
    Option(
        "plan_range",
        "Plan's cells",
        Text(),
        "the cells of the plan, such as B3:E9",
        metavar="CELLS",
    ),
]


def question(options: Given) -> PityQuestion | FromFile:
    given = options.file or options.banner
    own = read_banner(user_file(options, given)) if isinstance(given, Path) else None
    settings, accounts = (own.settings, [own.account]) if own else ((), [])
    plan: Rows = ()
    if options.plan:
        plan, account = read_plan(_plan_file(options, has_banner_file=bool(own)), settings)
        accounts.append(account)
    elif options.plan_sheet or options.plan_range:
        raise BadValue("--plan-sheet and --plan-range are about a plan. Give its file with --plan.")
    elif not own:
        require_no_file_options(options)

    first = plan[0][0] if plan else USUAL_BANNER
    banner = CUSTOM if own else preset_name(first if given is None else given, "--banner")
    state = [f"--{x}" for x in ("pulls", "copies", "pity", "counter", "guaranteed") if x in options]
    if plan and state:
        unused = f"The plan goes by its own columns, and does not use {' or '.join(state)}."
        accounts.append(Account("", 0, assumed=[unused]))
    asked = PityQuestion(
        banner=banner,
        pulls=options.pulls,
        copies=options.copies,
        pity=options.pity,
        guaranteed=options.guaranteed,
        counter=options.counter,
        price=None if options.price is None else number_in_option(options.price, "--price"),
        took=options.took,
        own=settings,
        plan=plan,
        own_cost=own.cost if own else None,
        only_plan=bool(plan) and not (state or options.took or isinstance(given, str)),
        counter_is_assumed="counter" not in options,
    )
    if options.savings is not None:
        asked = _with_savings(asked, options)
    return FromFile(asked, together(accounts)) if accounts else asked


def _plan_file(options: Given, has_banner_file: bool) -> UserFile:
    """Where the plan is the only file, --sheet, --range and --columns can only mean it."""
    if has_banner_file:
        return UserFile(options.plan, options.plan_sheet, options.plan_range)
    sheet, cells = options.plan_sheet or options.sheet, options.plan_range or options.range
    return UserFile(options.plan, sheet, cells, options.columns)


def _with_savings(asked: PityQuestion, options: Given) -> PityQuestion:
    entry = entry_of(options.savings)
    readings = getattr(entry, "readings", ())  # savings are whole, so 16,000 is not 16
    savings = max(readings) if readings else number_in_option(options.savings, "--savings")
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", options.savings.strip()):
        savings = round(1000 * savings)
    if not 0 <= savings <= 1e12:
        raise BadValue(f"--savings: {options.savings} is out of range. Give 0 or more, to 1E+12.")
    cost = asked.cost_on(asked.plan_banner)
    if cost is None:
        raise BadValue(
            "--savings: this banner does not say what a pull costs. Give --pulls, or a banner "
            "file with a line such as pull cost,160."
        )
    bought = math.floor(savings / cost.amount * (1 + 1e-14))
    asked = replace(asked, savings=Savings(savings, bought))
    if asked.plan:
        (banner, copies, gained, *state), *later = asked.plan
        first = [banner, copies, number_of(gained or 0, "pulls gained") + bought, *state]
        return replace(asked, plan=[first, *later])
    held = asked.pulls if "pulls" in options else 0
    return replace(asked, pulls=held + bought)


REPORT = Report(
    title="Gacha pulls",
    asks="Will my pulls be enough?",
    options=OPTIONS,
    exclusive=[("file", "banner")],
    examples=[
        ExampleQuestion(
            "One character", {"banner": "genshin-character", "pulls": "120", "copies": "1"}
        ),
        ExampleQuestion("A savings plan", {"plan": Path("examples/savings-plan.csv")}),
        ExampleQuestion(
            "Your own banner", {"file": Path("examples/my-banner.csv"), "pulls": "100"}
        ),
    ],
    question=question,
    rank=10,
)
