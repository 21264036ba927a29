"""Decklists as games and sites export them, and as people type them. The cards are made up."""

import openpyxl
import pytest

from ludosheet import LudoError
from ludosheet.core.decks.cards import Card, Groups
from ludosheet.workbooks.inputs.deck import needs, read_deck
from ludosheet.workbooks.inputs.formats import UserFile


@pytest.fixture
def read(tmp_path):
    def reading(text, *options, **file):
        (tmp_path / "deck.txt").write_bytes(text.encode())
        return read_deck(UserFile(tmp_path / "deck.txt", **file), *options)

    return reading


def listed(decklist):
    return "; ".join(" #".join([f"{c.copies} {c.name}", *c.tags]) for c in decklist.cards)


PLAIN = "4 Zoë, the 2nd; 20 Bog"
TAGGED = "4 Zoë, the 2nd #Ramp; 20 Bog #Lands"


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("4 Zoë, the 2nd\r\n20 Bog\r\n", PLAIN),
        ("\ufeff4x Zoë, the 2nd (M10) 146 *F*\n12 x Bog [M21]\n8X Bog (plst) EMA-78", PLAIN),
        ('"4 Zoë, the 2nd",,\n20 Bog,,\n', PLAIN),
        ("- Zoë, the 2nd x4\n- Bog (x20)", PLAIN),
        ("4\tZoë, the 2nd\n20\tBog", PLAIN),
        ("4 [M10:146] Zoë, the 2nd\n20 [ZEN:1] Bog\nSB: 2 [ZEN:2] Owl", PLAIN),
        ("Commander\n1 Owl (MKM) 2\n\nDeck\n4 Zoë, the 2nd\n20 Bog\n\nSideboard\n3 Elk", PLAIN),
        ("Commander: Owl, the Wise\n4 Zoë, the 2nd\n20 Bog\n1x Elk *CMDR*", PLAIN),
        ("Companion\n1 Owl\n\n4 Zoë, the 2nd\n20 Bog", PLAIN),
        ("[metadata]\nName=Bogs\n[main]\n4 Zoë, the 2nd\n20 Bog\n[sideboard]\n1 Owl", PLAIN),
        ("My deck\n\nRamp (4)\n4 Zoë, the 2nd\n\n// Lands\n20 Bog\nTotal: 24", TAGGED),
        ("Ramp:\n4 Zoë, the 2nd\nLands\n20 Bog\nSideboard\nRamp:\n1 Owl\nLands\n1 Fen", TAGGED),
        ("4 Zoë, the 2nd (CMR) 215 #!Ramp\n20 Bog #Lands", TAGGED),
        (
            "4x Zoë, the 2nd (c21) 263 [Ramp] ^Have,#37d67a^\n20x Bog (znr) 266 [Lands]\n"
            "1x Owl (eld) 3 [Commander{top}]\n1x Elk [Cuts{noDeck}{noPrice},Ramp]",
            TAGGED,
        ),
        (
            "3 LANDS\n1 Bog\n2 Fen\n4 CREATURES\n4 Owl",
            "1 Bog #LANDS; 2 Fen #LANDS; 4 Owl #CREATURES",
        ),
        ("24 Lands\n12 Creatures\n12 Spells", "24 Lands; 12 Creatures; 12 Spells"),
        ("Bog\nBog\nOwl #bird\n!side\nElk", "2 Bog; 1 Owl #bird"),
        (
            "Pokémon: 1\n4 Owl ex OBF 125\n\nTrainer: 3\n3 Gear 3.0 BLK 84\n\nTotal Cards: 7",
            "4 Owl ex #Pokémon; 3 Gear 3.0 #Trainer",
        ),
        (
            "### Owls\n# Class: Elf\n#\n# 2x (1) SI:9 Owl\n# 1x (4) Band\n#   1x (0) Elk\n# \nAAEB",
            "2 SI:9 Owl #cost 1; 1 Band #cost 4",
        ),
        ('Name,Copies,Tags\n"Zoë, the 2nd",4,Ramp\nBog,20,Lands\nTotal,24,', TAGGED),
        ('"Name","Copies"\n"Zoë, the 2nd","4.0"\n"Bog","20"', PLAIN),
        ("Zoë, the 2nd;4;Ramp\nBog;20;Lands", TAGGED),
        (
            "My deck\n\nQty\tCard\tPrice\tType\n4x\tZoë, the 2nd\t0.5\tRamp\n20x\tBog\t1\tLands",
            TAGGED,
        ),
        ("Card;Qty;Ramp;Lands\nZoë, the 2nd;4;x;\nBog;20;;yes", TAGGED),
        ("Count;Tradelist Count;Name;Board\n4;0;Zoë, the 2nd;main\n20;0;Bog;\n2;0;Owl;side", PLAIN),
        ("Card;Copies\nRamp:\nZoë, the 2nd;4\nLands\nBog;20\nSideboard\nOwl;2", TAGGED),
        ("7 Grey Owls x3\nBog x20", "3 7 Grey Owls; 20 Bog"),
        ("4 Basic {W} Energy Energy 29\n2 Owl PR-SV 47", "4 Basic {W} Energy; 2 Owl"),
        (
            '<Deck>\n<Cards CatID="1" Quantity="4" Sideboard="false" Name="Owl &amp; Elk" />\n'
            '<Cards CatID="2" Quantity="2" Sideboard="true" Name="Bog" />\n</Deck>',
            "4 Owl & Elk",
        ),
        ("4 Zoë, the 2nd, 20 Bog\n", PLAIN),
        (
            "Name,Copies,Tags\nOwl,4.0E+00,bird\nBog,2.0E+01,land\nElk,1E+00,\nFen,1E+00,",
            "4 Owl #bird; 20 Bog #land; 1 Elk; 1 Fen",
        ),
        ("4 - Zoë, the 2nd\n20 - Bog", PLAIN),
        ("Ramp\n----\n4 Zoë, the 2nd\n\nLands\n=====\n20 Bog", TAGGED),
        ("4 Owl #tokens\n\nTokens\n2 Elk", "4 Owl #tokens"),
        ("Combo:\n4 Owl\nSideboard\nCombo:\n1 Elk\n\n1 Fen", "4 Owl #Combo"),
        ('Card Name,Quantity,Sideboarded\n"Zoë, the 2nd",4,No\nBog,20,No\nOwl,2,Yes', PLAIN),
        *(
            (f"4 Zoë, the 2nd\n20 Bog\n{heading}\n2 Owl", PLAIN)
            for heading in ("2 SIDEBOARD", "2 Sideboard Cards", "Sideboard 2", "Réserve")
        ),
        ("Lands: 24\nCard draw: 8\nOther: 28", "24 Lands; 8 Card draw; 28 Other"),
    ],
)
def test_what_is_read(read, text, deck):
    assert listed(read(text)) == deck


def test_a_list_in_one_column_of_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for line in ["Ramp", "4 Zoë, the 2nd", None, "Lands", "20 Bog", "Sideboard", "1 Owl"]:
        book.active.append([None, line])
    book.save(tmp_path / "deck.xlsx")
    assert listed(read_deck(UserFile(tmp_path / "deck.xlsx"))) == TAGGED


@pytest.mark.parametrize(
    ("blocks", "size", "kept"),
    [
        ([60, 15], None, 60),
        ([24, 36, 15], None, 60),
        ([99, 1], None, 99),
        ([45, 15], None, 60),
        ([90, 10], None, 100),
        ([60, 15], 75, 75),
        ([30, 6], 30, 30),
    ],
)
def test_a_sideboard_after_an_empty_line_is_left_out_and_said(read, blocks, size, kept):
    text = "\n".join(f"{n - 1} Bog\n1 Owl\n0 Elk\n" if n > 1 else "1 Fen\n" for n in blocks)
    decklist = read(text, size)
    assert sum(card.copies for card in decklist.cards) == kept
    assert ("taken as the sideboard" in decklist.account.lines()[0]) == (kept < sum(blocks))


@pytest.mark.parametrize(
    ("text", "options", "cures"),
    [
        ("4 Owl\n56 Bog", [], []),
        ("4 Owl\n56 Bog\n\nSidebord\n15 Elk", [], ["--size 75"]),
        ("4 Owl\n56 Bog\n15 Elk", [75], []),
        ("Sol Stone\n4 Owl\n55 Bog", [], ["--size 59"]),
        ("8 Owls\n\n4 Owl\n56 Bog", [None, "pokemon"], ["--size 68"]),
        ("3 Owl\n37 Elk", [], ["--game yugioh"]),
        ("3 Owl\n39 Elk", [None, "yugioh"], []),
        ("2 Owl\n28 Elk", [], ["--game hearthstone", "--size 30"]),
        ("7 Copper\n3 Estate", [None, "dominion"], []),
    ],
)
def test_a_size_that_casts_doubt_on_the_reading_is_said(read, text, options, cures):
    doubts = read(text, *options).account.alternatives()
    assert [answer.typed for doubt in doubts for answer in doubt.answers] == cures


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Owl\nSol Stone\n20 Bog", "line 2: “Sol Stone” could be a card or a heading"),
        ("4 Owl\n20 Bog\nTotal: 60", "it says 60 cards, and the list has 24. Add the missing"),
        ("Lands (24)\n20 Bog\n3 Fen", "“Lands” should have 24 cards, and the list has 23"),
        ("Lands: 24\n4 Owl\n4 Elk", "should have 24 cards"),
        ("Sideboard\n4 Owl", "has 0 cards"),
        ("Card,Copies\nOwl,2.5\nBog,4", "line 2, column 2: 2.5 is no count"),
        ("Card,Copies,Tags\nOwl,,bird\nBog,4,", "line 2, column 2: the cell is empty"),
        ("Owl,4,2\nBog,20,0", "Give --columns 1,2 if they are in column 2, or --columns 1,3"),
        ("Group,Copies,At least\nLand,24,2", "Give the size of the whole deck"),
        (" \n", "is empty"),
        ("2024 Owls\n4 Owl", "2,024 of them on line 1"),
        ("AAECAf0EBMekBq==", "export the deck as text"),
        ("Name,Copies,Tags", "is no decklist"),
    ],
)
def test_what_is_refused(read, text, message):
    with pytest.raises(LudoError) as raised:
        read(text)
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("text", "test"),
    [
        ("2-4 land, 1 ramp", "and(lands={2..4},ramp>=1)"),
        ("at most 2 Lands and exactly 1 Zoë, the 2nd", "and(lands<=2,zoë_the_2nd=1)"),
        ("Zoë, the 2nd", "zoë_the_2nd>=1"),
        ("3+ lands; no ramp", "and(lands>=3,ramp=0)"),
        ("Zoë, the 2nd, a bog, 3 or fewer lands", "and(zoë_the_2nd>=1,bog>=1,lands<=3)"),
        ("1,000 Owls and Elks and ramp", "and(1_000_owls_and_elks>=1,ramp>=1)"),
        ("each(ramp,lands)", "each(ramp,lands)"),
        ("lands >= 2", "lands >= 2"),
        ("0+ ramp, at least 0 bog, 0 lands", "and(ramp>=0,bog>=0,lands=0)"),
        ("Two lands & at least one ramp", "and(lands>=2,ramp>=1)"),
        (">=2 lands, <4 lands", "and(lands>=2,lands<=3)"),
        ("more than 2 lands + no more than 1 ramp", "and(lands>=3,ramp<=1)"),
        ("2 copies of Zoë, 1 bog", "and(zoë_the_2nd>=2,bog>=1)"),
    ],
)
def test_a_need_in_plain_words(text, test):
    deck = [Card("Zoë, the 2nd", 4, ("Ramp",)), Card("Bog", 20, ("Lands",))]
    assert needs.as_test(text, Groups([*deck, Card("1,000 Owls and Elks", 1)]), "--need") == test


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("2 lands", ["Bog"], "add #land to their lines"),
        ("bog, bog", ["Bog"], "bog is asked for twice"),
        ("2 or 3 bogs", ["Bog"], "Write amounts like"),
        ("owl", ["Owe", "Great Grey Owl"], "is “Great Grey Owl”.$"),
        ("owl", ["Owl, the Wise", "Owl - Hunter"], "could be several cards"),
        ("owl", ["14558127"], "export the deck as text"),
    ],
)
def test_a_need_that_is_refused(text, names, message):
    with pytest.raises(LudoError, match=message):
        needs.as_test(text, Groups([Card(name, 4) for name in names]), "--need")


@pytest.mark.parametrize(("size", "game"), [(60, "magic"), (99, "commander")])
def test_a_commander_deck_is_known_by_its_size(read, size, game):
    assert read(f"1 Owl\n{size - 1} Bog").game == game
