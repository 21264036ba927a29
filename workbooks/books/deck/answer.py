"""The sheets that a report and both templates share: the answer, by turn, and by copies."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ludosheet.core.decks.cards import MAX_CARDS, MAX_MULLIGANS
from ludosheet.workbooks.books.deck.formulas import Formulas, arguments
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.checks import out_of_range
from ludosheet.workbooks.definition.formats import PERCENT, WHOLE, Between, OneOf
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import (
    Block,
    Book,
    Check,
    Figure,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
    walk,
)
from ludosheet.workbooks.definition.sentences import percent, percent_or_one_in, say, when
from ludosheet.workbooks.definition.tables import Column, Table
from ludosheet.workbooks.questions.deck import MAX_TURN, CardGame

PUT_BACK = (
    "A mulligan shuffles the whole hand back and draws as many again. Cards put back after it, as "
    "in Magic, are not taken out, so a chance with mulligans can be too high."
)
_METHOD = [
    "Every hand that the deck can give is counted, so the chances are exact. Nothing is simulated.",
    "Groups are not independent: each land that you draw leaves one place less for ramp. "
    "Multiplying one HYPGEOM.DIST by another misses that.",
    "With mulligans, the hand after the last one is kept, whatever it holds.",
]
_LIMITS = [
    "The cards seen are the opening hand and each turn's draws. Cards that draw, search or scry "
    "are not counted, and the deck is never shuffled again: a turn past its end sees all of it.",
    PUT_BACK,
]
_LAST_TURN, _COPIES_SHOWN = 10, 13


@dataclass(frozen=True, kw_only=True)
class Asking:
    """How a workbook asks its question. Its blocks name `size`, `turn`, `going`, the game's rules,
    and `rule`, which has the hands to keep in words, or empty text. For the add-in they also name
    DECK_PROB's `deck`, `need`, `keeps` and `given`, and DECK_TABLE's `card` and `other`, and
    `copies_now`."""

    above: Sequence[Block]
    below: Sequence[Block]
    problems: Sequence[F]
    need: F  # in words
    certain: str
    condition: str = '""'  # a sentence about `given`
    notes: Sequence[Note] = ()
    has_mulligans: bool = True
    varied: tuple[str, str] | None = None  # `card` and `other` in words
    sheets: Sequence[Sheet] = ()
    workings: Sequence[Block] = ()
    findings: dict[str, Any] = field(default_factory=dict)


def when_inputs(turn: int, second: bool) -> list[Input]:
    return [
        Input("turn", "By turn (0: opening hand)", turn, valid=Between(0, MAX_TURN, whole=True)),
        Input("going", "Going", "second" if second else "first", valid=OneOf(["first", "second"])),
    ]


def hand_input(game: CardGame) -> Input:
    return Input("hand", "Opening hand", game.hand, valid=Between(1, MAX_CARDS, whole=True))


def draw_inputs(game: CardGame) -> list[Input]:
    valid = Between(0, MAX_CARDS, whole=True)
    return [
        Input("first_draws", "On turn 1, going first", game.first_draws, valid=valid),
        Input("second_draws", "On turn 1, going second", game.second_draws, valid=valid),
        Input("draws", "On each later turn", game.draws, valid=valid),
    ]


def mulligans_input(count: int) -> Input:
    return Input("mulligans", "Most mulligans", count, valid=Between(0, MAX_MULLIGANS, whole=True))


def keeps(test: str) -> Table:
    """DECK_PROB's `keep`. `test` is that of the mulligan numbered [#], or empty text."""
    column = Column("test", "Each mulligan's test", formula=F(test))
    return Table("keeps", [column], rows=MAX_MULLIGANS, always=True)


def working(label: str, name: str, formula: str) -> Figure:
    """A figure that is calculated even while the check fails, since the check needs it."""
    return Figure(label, F(formula), name=name, always=True)


def _seen_by(turn: str, side: str, hand: str) -> str:
    return f"MIN(size,{hand}+IF({turn}>0,{side}_draws+({turn}-1)*draws,0))"


def book(asking: Asking, formulas: Formulas, live: bool) -> Book:
    inputs = [each for each, _ in walk([*asking.above, *asking.below]) if isinstance(each, Input)]
    second_hand = "(hand+extra)" if any(each.name == "extra" for each in inputs) else "hand"
    hands = {"first": "hand", "second": second_hand}
    problems = [
        *(out_of_range(each) for each in inputs if isinstance(each.valid, Between)),
        when('OR(going="first",going="second")', "", "Going: choose first or second."),
        *asking.problems,
        when(
            "held>size", "The opening hand has {held} cards, and the deck only {size}. Change one."
        ),
        *formulas.limits,
    ]
    shown = percent_or_one_in("chance", "is_certain", "is_impossible")
    key = KeyFigure("Your chance", shown, name="key_figure")
    sentence = Note(_sentence(asking, shown), "answer", name="answer", lines=7)
    rule = Note(when('rule=""', "", "You keep a hand that has {rule}."), name="keeping", lines=2)
    notes = [*[rule] * asking.has_mulligans, *asking.notes]
    results = [
        Figure("Chance", formulas.chance("seen", "held", True), "0.000%", name="chance"),
        Figure("Cards seen by then", F("seen"), WHOLE),
    ]
    sides = Note(_sides(asking), name="sides")
    chart, turns = _by_turn(asking, formulas, hands, (15, 8) if live else (9, 9))
    blocks: list[Block]
    if live:
        blocks = [*asking.above, key, sentence, Check(problems), *notes, *asking.below, *results]
    else:
        asked = Section("The question", [*asking.above, *asking.below, *results, Check(problems)])
        blocks = [key, sentence, *notes, sides, chart, asked]
    sheets = [
        Sheet("Hand", "Will I draw it?", blocks),
        Sheet("Turns", "Turn by turn", [sides, chart, turns] if live else [turns]),
    ]
    sheets += [_by_copies(*asking.varied, live)] if asking.varied else []
    seen = (_seen_by("turn", side, hand) for side, hand in hands.items())
    fewest = F(f"MAX(0,copies_now-{_COPIES_SHOWN // 2})")
    workings = [
        working("Opening hand", "held", f'IFERROR(IF(going="second",{second_hand},hand),"")'),
        working("Cards seen", "seen", 'IFERROR(IF(going="first",{},{}),"")'.format(*seen)),
        Figure("It is certain", F(asking.certain), name="is_certain"),
        Figure("It is impossible", F("chance=0"), name="is_impossible"),
        *asking.workings,
        *[Figure("Fewest copies shown", fewest, name="fewest")] * bool(asking.varied),
    ]
    sheets += [*asking.sheets, Sheet("Workings", "Workings", workings, workings=True)]
    return Book(
        "deck",
        [*sheets, *formulas.workings()],
        method=_METHOD,
        limits=_LIMITS,
        summary=[F("answer"), *(note.text for note in notes), F("sides")],
        findings=_findings(asking),
        portable=bool(formulas.lacks),
        lacks=formulas.lacks,
    )


def _sentence(asking: Asking, chance: F) -> F:
    mulligans = when('rule=""', "", ", with up to {mulligans:# mulligan}")
    return say(
        "{time}, going {going}{mulligans}, you see {seen} of {size} cards. The chance of {need} is "
        "{chance}.{condition}",
        time=when("turn=0", "In the opening hand", "By turn {turn}"),
        need=asking.need,
        chance=chance,
        mulligans=mulligans if asking.has_mulligans else '""',
        condition=asking.condition,
    )


def _by_turn(
    asking: Asking, formulas: Formulas, hands: dict[str, str], size_cm: tuple[float, float]
) -> tuple[Chart, Table]:
    """A chance is blank where `given` cannot happen yet, or where it is too much work."""

    def chances(side: str, mulligans: bool) -> Column:
        chance = f'IFERROR({formulas.chance(f"[{side}_seen]", hands[side], mulligans)},"")'
        return Column(
            side + "_mulligans" * mulligans,
            side.title() + ", with mulligans" * mulligans,
            PERCENT,
            formula=F(chance),
            lifted=not formulas.lacks,
            mark=F(f'AND([turn]=turn,going="{side}",(rule<>"")={str(mulligans).upper()})'),
            width=10,
        )

    ways = [(side, m) for m in (False, True)[: 1 + asking.has_mulligans] for side in hands]
    columns = [
        Column("turn", "Turn", formula=lambda turn: turn, width=6),
        *(chances(*way) for way in ways),
        *(
            Column(
                f"{side}_seen",
                f"Cards seen, going {side}",
                formula=F(_seen_by("[#]", side, hand)),
                width=13,
            )
            for side, hand in hands.items()
        ),
    ]
    lines = [
        Series(f"turns.{column.key}", "dashed" if mulligans else "line", colour=side == "second")
        for column, (side, mulligans) in zip(columns[1:], ways, strict=False)
    ]
    chart = Chart(
        "The chance by turn",
        "turns.turn",
        lines,
        x_title="Turn (0 is the opening hand)",
        y_title="Chance",
        y_range=(0, 1),
        size_cm=size_cm,
    )
    return chart, Table("turns", columns, rows=_LAST_TURN + 1, first_row=0)


def _sides(asking: Asking) -> F:
    """The row of the turn that was asked about, in words."""

    def chance(way: str) -> F:
        return percent(f"(INDEX(turns.{way},turn+1)+0)")

    def both(words: str, ending: str) -> F:
        first, second = chance(f"first{ending}"), chance(f"second{ending}")
        return say(words + " {a} going first and {b} going second.", a=first, b=second, time=time)

    time = when("turn=0", "In the opening hand", "On turn {turn}")
    plain = both("{time} with no mulligan, it is", "")
    more = when('rule=""', "", both(" With mulligans, it is", "_mulligans"))
    shown = f"{plain}&{more}" if asking.has_mulligans else plain
    return F(f'IFERROR({shown},"")')


def _by_copies(card: str, other: str, live: bool) -> Sheet:
    call = f"DECK_TABLE(deck,need,card,other,{arguments()})"
    chance = F(f'IFERROR(INDEX({call},[#]+fewest+1,2),"")')
    columns = [
        Column("copies", "Copies", formula=F("fewest+[#]-1")),
        Column(
            "chance", "Chance", PERCENT, formula=chance, lifted=True, mark=F("[copies]=copies_now")
        ),
    ]
    rows = _COPIES_SHOWN if live else F(f"MIN({_COPIES_SHOWN},ROWS({call})-1-fewest)")
    more = "INDEX(by_copies.chance,MATCH(copies_now,by_copies.copies,0)+1)"
    gain = F(f'IFERROR({say(" With one more, the chance is {p}.", p=percent(f"({more}+0)"))},"")')
    sentence = say(
        "The deck has {copies_now} of {card}.{gain} The deck keeps its size: the places come from "
        "{other}, or go to them.",
        card=card,
        other=other,
        gain=gain,
    )
    blocks: list[Block] = [
        Note(sentence, "answer"),
        Chart(
            "The chance by copies",
            "by_copies.copies",
            [Series("by_copies.chance", "bars")],
            x_title="Copies in the deck",
            y_title="Chance",
            legend=False,
            size_cm=(15, 8),
        ),
        Table("by_copies", columns, rows=rows),
    ]
    problem = F(f'LUDO_WHY("DECK_TABLE",deck,need,card,other,{arguments()})')
    return Sheet("Copies", "More copies, or fewer", [Section(None, blocks, unless=problem)])


def _findings(asking: Asking) -> dict[str, Any]:
    ways = ["first", "second", *["first_mulligans", "second_mulligans"] * asking.has_mulligans]
    by_turn = [
        {"turn": turn, **{way: F(f"turns.{way}[{turn}]") for way in ways}}
        for turn in range(_LAST_TURN + 1)
    ]
    names = {"chance": "chance", "size": "size", "turn": "turn", "going": "going", "cards": "seen"}
    return {
        **{key: F(name) for key, name in names.items()},
        **asking.findings,
        "need_in_words": asking.need,
        "by_turn": by_turn,
        **({"card": F("card"), "by_copies": F("by_copies")} if asking.varied else {}),
    }
