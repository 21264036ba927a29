"""Will I draw the cards that I need?"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ludosheet.core.decks.cards import MAX_CARDS, MAX_MULLIGANS, Card, Groups
from ludosheet.core.decks.parser import parse_test
from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.core.notation.language.syntax import Name, nodes
from ludosheet.workbooks.inputs.deck import needs, read_deck
from ludosheet.workbooks.options.file_options import file_options, main_file, user_file
from ludosheet.workbooks.options.kinds import Choice, Text, Whole
from ludosheet.workbooks.options.model import ExampleQuestion, Given, Option, Report
from ludosheet.workbooks.questions.account import FromFile
from ludosheet.workbooks.questions.deck import GAMES, MAX_TURN, DeckQuestion

_FLAGS = ("--need", "--keep", "--only-with")
_RANGES = {
    "turn": (0, MAX_TURN),
    "mulligans": (0, MAX_MULLIGANS),
    "hand": (1, MAX_CARDS),
    "size": (1, MAX_CARDS),
}

OPTIONS = [
    main_file("Decklist", "a line for each card, such as 4 Lightning Bolt #removal, or a table"),
    Option(
        "need",
        "What you need",
        Text(),
        "cards, tags or sections, as in 2-4 lands, 1 ramp; or a test, such as each(red,blue)",
        example="2-4 lands, 1 ramp",
        basic=True,
    ),
    Option(
        "turn",
        "By turn",
        Whole(),
        "the turn to have it by",
        if_blank="the opening hand",
        example="3",
        basic=True,
    ),
    Option(
        "game",
        "Game",
        Choice({name: game.label for name, game in GAMES.items()}),
        "it sets the opening hand and the draws",
        if_blank="as the list suggests, or Magic",
        basic=True,
    ),
    Option(
        "going",
        "Going",
        Choice({"first": "First", "second": "Second"}),
        "whether you start",
        default="first",
        basic=True,
    ),
    Option(
        "keep",
        "Keep a hand with",
        Text(),
        "any other hand is drawn again; cards put back after a mulligan are not taken out",
        example="2-5 lands",
    ),
    Option("mulligans", "Mulligans", Whole(), "the most that you take", default=1),
    Option(
        "only_with",
        "Count only games with",
        Text(),
        "a condition on the same cards",
        example="3 lands",
    ),
    Option(
        "card",
        "Card to vary",
        Text(),
        "the card or tag whose copies the chart changes",
        if_blank="the first that you need",
    ),
    Option("hand", "Opening hand", Whole(), "its cards", if_blank="the game's"),
    Option("size", "Deck size", Whole(), "the cards that the deck should have, as a check"),
    *file_options("the columns of the name, the copies and any tags"),
]


def question(options: Given) -> FromFile:
    for name, (least, most) in _RANGES.items():
        if name in options and not least <= getattr(options, name) <= most:
            raise OutOfRange(f"--{name}: it is out of range. Give {least} to {most:,}.")
    deck, ranges, game_name, account = read_deck(user_file(options), options.size, options.game)
    groups, game = Groups(deck), GAMES[game_name]
    need, keep, given = (
        needs.as_test(text, groups, flag) if text else None
        for text, flag in zip((options.need, options.keep, options.only_with), _FLAGS, strict=True)
    )
    if not (need or ranges):
        tags = [tag for card in deck for tag in card.tags]
        example = tags[0] if tags else deck[0].name
        raise BadValue(f"--need: it is missing. Say what you need, such as “2 {example}”.")
    if "mulligans" in options and options.mulligans and not keep:
        raise BadValue("--mulligans: say which hands you keep, with --keep.")
    if keep and not game.redraws:
        raise BadValue(
            f"--keep: a mulligan in {game.label} swaps single cards, and here it redraws the whole "
            "hand. Leave it out."
        )
    asked = DeckQuestion(
        deck=deck,
        need=need or needs.test_of(ranges.items(), groups, str(options.file)),
        game=game._replace(hand=options.hand or game.hand),
        turn=options.turn or 0,
        second=options.going == "second",
        keep=keep,
        mulligans=options.mulligans,
        given=given,
    )
    slots = _slots_named(asked, groups)
    # A heading that took in too many cards, or a tag that was missed, shows here.
    sizes = ", ".join(f"{groups.size(slot)} {groups.all[slot].label}" for slot in slots[:12])
    account = replace(account, read=account.read + f" It has {sizes}." * bool(slots))
    return FromFile(_with_chart(asked, groups, slots, options.card), account)


def _slots_named(asked: DeckQuestion, groups: Groups) -> list[int]:
    tests = zip(_FLAGS, (asked.need, asked.keep, asked.given), strict=True)
    trees = [parse_test(text, groups, option) for option, text in tests if text]
    slots = [node.slot for tree in trees for node in nodes(tree) if isinstance(node, Name)]
    return [slot for slot in dict.fromkeys(slots) if slot < len(groups.all)]


def _with_chart(
    asked: DeckQuestion, groups: Groups, slots: list[int], card: str | None
) -> DeckQuestion:
    """The card takes its places from those that no test names, which get a tag for that."""
    named = [groups.all[slot] for slot in slots]
    kinds = [tuple(row in group.rows for group in named) for row in range(len(asked.deck))]

    def is_one_kind(label: str) -> bool:
        return len({kinds[row] for row in groups.rows_named(label, "--card")}) == 1

    if card and not is_one_kind(card):
        raise BadValue(f"--card: the tests tell some {card} from others. Name one card.")
    labels = [each for group in named for each in (group.label, asked.deck[group.rows[0]].name)]
    if not (card := card or next(filter(is_one_kind, labels), None)):
        return asked
    ours = groups.rows_named(card, "--card")
    others = [row for row in range(len(kinds)) if row not in ours]
    if unnamed := [row for row in others if not any(kinds[row])]:
        other, deck = _named(unnamed, groups)
        return replace(asked, deck=deck, card=card, other=other)
    largest = max((asked.deck[row] for row in others), key=lambda each: each.copies, default=None)
    return replace(asked, card=card, other=largest.name) if largest else asked


def _named(rows: Sequence[int], groups: Groups) -> tuple[str, Sequence[Card]]:
    deck = groups.deck
    if len(rows) == 1:
        return deck[rows[0]].name, deck
    tag = "other cards"
    while groups.find_label(tag):
        tag = f"all {tag}"
    tagged = (c._replace(tags=(*c.tags, tag)) if r in rows else c for r, c in enumerate(deck))
    return tag, list(tagged)


REPORT = Report(
    title="Card decks",
    asks="Will I draw the cards that I need?",
    options=OPTIONS,
    examples=[
        ExampleQuestion(
            "Lands and ramp",
            {
                "file": "24 Lands\n8 Ramp\n28 Other cards",
                "need": "3 lands, 1 ramp",
                "turn": "3",
                "keep": "2-5 lands",
            },
        ),
        ExampleQuestion(
            "A starter and an extender",
            {
                "file": Path("examples/combo-deck.txt"),
                "need": "each(starter, extender)",
                "turn": "1",
            },
        ),
    ],
    question=question,
    rank=35,
)
