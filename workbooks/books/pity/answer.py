"""The first sheet: the chance, the curve, the pulls and money, and how lucky a result was."""

from ludosheet.udfs.functions.pity_kinds import CUSTOM, MOST_COPIES
from ludosheet.udfs.functions.pity_settings import preset_names
from ludosheet.workbooks.books.pity.question import CHANCE, GOAL, IS_CUSTOM, Question, pulls_column
from ludosheet.workbooks.checks import out_of_range
from ludosheet.workbooks.model import (
    DECIMAL,
    WHOLE,
    Between,
    Block,
    Chart,
    Check,
    Column,
    F,
    Figure,
    Input,
    Note,
    OneOf,
    Section,
    Series,
    Sheet,
    Table,
)
from ludosheet.workbooks.wording import counted, percent

LEVELS = (0.5, 0.9, 0.99)
_POINTS = 121
_MOST_PULLS = 1_000_000
_POSSIBLE = '"The pulls that it took are possible."'
_COPIES = counted("copies", "copy", "copies")


def sheet(question: Question) -> Sheet:
    inputs = _inputs(question)
    blocks: list[Block] = [
        Note(_sentence(), "answer", name="answer", lines=3),
        *inputs.values(),
        Check(_problems(question, inputs)),
        _chart(),
        Section("The pulls to be sure", [_needs(question)]),
        Section("How lucky were you?", [_luck(question)]),
    ]
    return Sheet("Answer", "Will your pulls be enough?", blocks)


def workings(question: Question) -> list[Block]:
    worst = F(
        f'IF({question.why("PITY_PULLS", 1, GOAL)}="",{question.call("PITY_PULLS", 1, GOAL)},'
        '"no limit")'
    )
    reach = F(f"MAX(pulls,{question.call('PITY_PULLS', 0.999, GOAL)})")
    return [
        Figure("Your chance", question.call("PITY_PROB", "pulls", GOAL), CHANCE, name="chance"),
        Figure("Mean pulls", question.call("PITY_MEAN", GOAL), DECIMAL, name="mean_pulls"),
        Figure("Worst case", worst, WHOLE, name="worst_case"),
        Figure("Last pull of your curve", reach, WHOLE, name="reach"),
        *(_luck_workings(question) if question.asks_luck else []),
        Table(
            "you",
            [
                Column("at", "Pulls", WHOLE, formula=F("pulls")),
                Column("chance", "Your pulls", CHANCE, formula=F("chance")),
            ],
            rows=1,
        ),
    ]


def curve(question: Question) -> Table:
    chance = Column("chance", "Chance", CHANCE, formula=question.call("PITY_PROB", "[at]", GOAL))
    return Table("curve", [pulls_column("reach", _POINTS), chance], rows=_POINTS)


def need(row: int, column: str = "pulls") -> F:
    """A figure of the table of pulls: the levels, then the worst case, then the mean."""
    return F(f"INDEX(needs.{column},{row},1)")


def _inputs(question: Question) -> dict[str, Input]:
    def whole(name: str, label: str, least: int, most: int, hint: str) -> Input:
        valid = Between(least, most, whole=True)
        return Input(name, label, getattr(question, name), format=WHOLE, valid=valid, hint=hint)

    inputs = [
        Input(
            "banner",
            "Banner",
            question.banner,
            valid=OneOf([*preset_names(), CUSTOM]),
            hint="custom is your own, on the sheet Banner" if question.live else "",
        ),
        whole("pulls", "Pulls", 0, _MOST_PULLS, "that you have"),
        whole("copies", "Copies", 1, MOST_COPIES, "that you want"),
        whole("pity", "Pity", 0, _MOST_PULLS, "pulls since your last hit of the top rarity"),
        Input(
            "guaranteed",
            "Guaranteed",
            "yes" if question.guaranteed else "no",
            valid=OneOf(["no", "yes"]),
            hint="is your next hit certain to be featured?",
        ),
        whole(
            "counter", "Counter", 0, _MOST_PULLS, "fate points, radiance (new: 1) or spark pulls"
        ),
        Input(
            "price",
            "Price of a pull",
            question.price,
            format="#,##0.00##",
            valid=Between(0, 1e9),
            hint="in any currency; optional",
        ),
        whole("took", "Pulls it took", 1, _MOST_PULLS, "if you have pulled already; optional"),
    ]
    return {each.name: each for each in inputs if question.live or each.value is not None}


def _problems(question: Question, inputs: dict[str, Input]) -> list[F]:
    numbers = [each for each in inputs.values() if isinstance(each.valid, Between)]
    problems = [
        F('IF(TRIM(banner)="","Banner: choose one from the list.","")'),
        *(
            F(f'IF({each.name}="","",{out_of_range(each)})')
            if each.name in ("price", "took")
            else out_of_range(each)
            for each in numbers
        ),
        F('IF(OR(guaranteed="yes",guaranteed="no"),"","Guaranteed: choose yes or no.")'),
    ]
    if question.live:
        overflow = "Your own banner has more rows than fit. Keep it within the yellow cells."
        problems += [
            F(f'IF({IS_CUSTOM},"",LUDO_WHY("PITY_RATE",banner))'),
            F(f'IF(AND({IS_CUSTOM},COUNTA(own.below)>0),"{overflow}","")'),
        ]
    return [
        *problems,
        question.why("PITY_PROB", "pulls", GOAL),
        question.why("PITY_PULLS", 0.999, GOAL),
        question.why("PITY_MEAN", GOAL),
    ]


def _sentence() -> F:
    where = f'IF({IS_CUSTOM},"your own banner",TRIM(banner))'
    certain = "IF(ISNUMBER(worst_case),pulls>=worst_case,FALSE)"
    odds = f'IF({certain},"100%",IF(chance=0,"0%",{percent("chance")}))'
    worst = (
        'IF(ISNUMBER(worst_case),"and nobody needs more than "&FIXED(worst_case,0),'
        '"and no number is certain")'
    )
    return F(
        f'"With "&{counted("pulls", "pull", "pulls")}&" on "&{where}&", your chance of "&{_COPIES}'
        f'&" is "&{odds}&". Half of players get there by pull "&FIXED({need(1)},0)'
        f'&", nine in ten by pull "&FIXED({need(2)},0)&", "&{worst}&"."'
    )


def _chart() -> Chart:
    return Chart(
        "Your chance of having the copies, pull by pull",
        "curve.at",
        [Series("curve.chance"), Series("you.chance", "markers", x="you.at", colour=3)],
        x_title="Pulls from now",
        y_title="Chance",
        x_format=WHOLE,
        y_format="0%",
        x_range=(0, None),
        y_range=(0, 1),
        numeric_x=True,
        size_cm=(18, 7),
    )


def _needs(question: Question) -> Table:
    labels = [*(f"{level:.0%} sure" for level in LEVELS), "Worst case", "On average"]
    pulls = [question.call("PITY_PULLS", level, GOAL) for level in LEVELS]
    short = F('IF(ISNUMBER([pulls]),MAX([pulls]-pulls,0),"")')
    columns = [
        Column("level", "To be", values=labels),
        Column("pulls", "Pulls", WHOLE, values=[*pulls, F("worst_case"), F("mean_pulls")]),
        Column("short", "More than you have", WHOLE, formula=short),
    ]
    if question.live or question.price is not None:
        columns += [
            Column("cost", "Cost of all", DECIMAL, formula=_cost("[pulls]")),
            Column("extra", "Cost of the extra", DECIMAL, formula=_cost("[short]")),
        ]
    return Table("needs", columns)


def _cost(pulls: str) -> F:
    return F(f'IF(AND(ISNUMBER({pulls}),ISNUMBER(price)),{pulls}*price,"")')


def _luck(question: Question) -> Note:
    if not question.asks_luck:
        return Note("Give --took with the pulls that it took.", "muted")
    faster = question.call("PITY_PROB", "took-1", GOAL)
    verdict = f'IF(luck>0.5,"lucky",IF({faster}>0.5,"unlucky","the middle result"))'
    sentence = (
        f'{_COPIES}&" in "&{counted("took", "pull", "pulls")}&" is "&{verdict}&": "'
        f'&IF(took=worst_case,"no",{percent("luck")}&" of")&" players need more from that start."'
    )
    return Note(F(f"IF(luck_check={_POSSIBLE},{sentence},luck_check)"), name="luck_sentence")


def _luck_workings(question: Question) -> list[Block]:
    too_many = (
        '"It cannot take "&FIXED(took,0)&" pulls: the worst case is "&FIXED(worst_case,0)'
        '&". Give the pity, guarantee and counter from before those pulls."'
    )
    too_few = f'{_COPIES}&" cannot come in "&{counted("took", "pull", "pulls")}&"."'
    refusal = question.why("PITY_LUCK", "took", GOAL)
    reason = F(
        'IF(took="","Type the pulls that it took, above.",'
        f"IF(IF(ISNUMBER(worst_case),took>worst_case,FALSE),{too_many},"
        f'IF({refusal}<>"",{refusal},'
        f"IF({question.call('PITY_PROB', 'took', GOAL)}=0,{too_few},{_POSSIBLE}))))"
    )
    luck = F(f'IF(luck_check={_POSSIBLE},{question.call("PITY_LUCK", "took", GOAL)},"")')
    return [
        Figure("Players who need more than it took", luck, CHANCE, name="luck"),
        Note(reason, "muted", name="luck_check"),
    ]
