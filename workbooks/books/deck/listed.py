"""A report's inputs: a decklist, and tests of it."""

from ludosheet.core.decks.cards import MAX_CARDS
from ludosheet.workbooks.books.deck import answer
from ludosheet.workbooks.books.deck.formulas import GIVEN, arguments
from ludosheet.workbooks.definition.checks import cells_outside
from ludosheet.workbooks.definition.formats import WHOLE, Between
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, Input, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, InputGrid
from ludosheet.workbooks.questions.deck import DeckQuestion

_SPARE_ROWS = 20


def asking(question: DeckQuestion, live: bool) -> answer.Asking:
    game, has_mulligans = question.game, live or bool(question.keep)
    texts = {
        "keep": ("Keep a hand with", question.keep),
        "given": (GIVEN, question.given),
        "card": ("Card to vary", question.card),
        "other": ("In place of", question.other),
    }
    shown = {name: _text(name, *each) for name, each in texts.items() if live or each[1]}
    fixed = [answer.working(texts[name][0], name, '""') for name in texts if name not in shown]
    extra = Input("extra", "In hand, going second", game.extra, valid=Between(0, 99, whole=True))
    draws = [answer.hand_input(game), *[extra] * bool(game.extra), *answer.draw_inputs(game)]
    below: list[Block] = [
        *shown.values(),
        *[answer.mulligans_input(question.mulligans)] * has_mulligans,
    ]
    notes = [Note(F('ROLL_EXPLAIN(need,"notes",deck)'), name="need_notes")]
    notes += [Note(when('rule=""', "", answer.PUT_BACK), "muted")] * has_mulligans
    kept = 'IF([#]<=mulligans,keep&"","")' if has_mulligans else '""'
    rule = f'IF(keeps[1,1]="","",{_in_words("keep")})'
    # DECK_TABLE varies the rows of that name, and those with that tag only if there are none.
    tagged = 'IFERROR(ROUND(size*DECK_PROB(deck,"["&card&"]=1",1),0),0)'
    named = "--(deck.name=TRIM(card))"
    copies = f"IF(SUMPRODUCT({named})>0,SUMPRODUCT({named},deck.copies),{tagged})"
    need: Block = _text("need", "What you need", question.need)
    if not live:  # a long test would be cut off in an input's cell
        need = Note(f"The test: {question.need}")
        fixed.append(answer.working("The test", "need", quoted(question.need)))
    outside = when(f"{cells_outside('deck')}>0", "Deck: keep the cards inside the yellow cells.")
    return answer.Asking(
        above=[need, *answer.when_inputs(question.turn, question.second)],
        below=[*below, Section("Cards drawn", draws)],
        problems=[outside] * live,
        need=_in_words("need"),
        certain=f'DECK_PROB(deck,"not("&need&")",{arguments()})=0',
        condition=when(
            'given=""', "", say(" Only games with {words} count.", words=_in_words("given"))
        ),
        notes=notes,
        has_mulligans=has_mulligans,
        varied=("card", "other") if question.card else None,
        sheets=[_deck_sheet(question)],
        workings=[
            Figure("Hands to keep", F(rule), name="rule"),
            *fixed,
            Figure("Copies of the card", F(copies), name="copies_now"),
            answer.keeps(kept),
        ],
        findings={"need": F("need"), "deck": [card._asdict() for card in question.deck]},
    )


def _text(name: str, label: str, value: str | None) -> Input:
    return Input(name, label, value, format="@", optional=name != "need")


def _in_words(test: str) -> F:
    return F(f'ROLL_EXPLAIN({test},"reading",deck)')


def _deck_sheet(question: DeckQuestion) -> Sheet:
    rows = [(card.name, card.copies, ", ".join(card.tags) or None) for card in question.deck]
    areas = {
        "name": Area(columns=slice(0, 1), format="@", width=32),
        "copies": Area(columns=slice(1, 2), valid=Between(0, MAX_CARDS, whole=True), width=8),
        "tags": Area(columns=slice(2, 3), format="@", width=60),
    }
    blocks: list[Block] = [
        Figure("Cards in the deck", F("SUM(deck.copies)"), WHOLE, name="size", always=True),
        InputGrid(
            "deck",
            rows,
            room=(len(rows) + _SPARE_ROWS, 3),
            header=["Card", "Copies", "Tags"],
            areas=areas,
        ),
    ]
    return Sheet("Deck", "The deck", blocks)
