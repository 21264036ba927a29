"""What a roll's author is told: errors, the reading in words, and notes."""

import pytest

from ludosheet import LudoError, roll_explain, roll_mean, roll_versus


@pytest.mark.parametrize(
    ("dice", "code", "place", "cure"),
    [
        ("4d6k3", "#VALUE!", "character 4", "kh3"),
        ("4 d6 r2", "#VALUE!", "character 6", "ro2 to reroll once, or rr2"),
        ("5d10>7", "#VALUE!", "character 5", ">= or <="),
        ("1d6!>4", "#VALUE!", "character 5", ">= or <="),
        ("2d6ro<3", "#VALUE!", "character 6", "as Avrae does, write ro<=2; to take it in, ro<=3"),
        ("4d6d1", "#VALUE!", "character 4", "dl1"),
        ("3d6x10", "#VALUE!", "character 4", "Write *"),
        ("5d10cs>=8", "#VALUE!", "character 5", "10d10>=8"),
        ("d20adv", "#VALUE!", "character 4", "2d20kh1"),
        ("8d6mi", "#VALUE!", "character 4", "min1"),
        ("3d6 e6", "#VALUE!", "character 5", "!6 to explode as often as it happens, as Avrae"),
        ("3d6e", "#VALUE!", "character 4", "or xo for once"),
        ("3d6e>4", "#VALUE!", "character 4", "or xo for once"),
        ("3d6ie6", "#VALUE!", "character 4", "3d6!"),
        ("3d6ra6", "#VALUE!", "character 4", "xo6"),
        ("4d6p1", "#VALUE!", "character 4", "dl1"),
        ("4d6pl1pl1", "#VALUE!", "character 7", "Write one"),
        ("4d6sd1", "#VALUE!", "character 4", "not part of the notation"),
        ("deck({1:3})", "#VALUE!", "character 1", "k=deck({1:24,0:36}); draw(7, k)"),
        ("k=deck({1:3})+1; 2", "#VALUE!", "character 14", "given a name"),
        ("k=deck({1:3}); k+1", "#VALUE!", "character 16", "draw(7, k)"),
        ("k=d6; draw(2,k)", "#VALUE!", "character 7", "a number and a deck"),
        ("k=deck({1:3}); repeat(2,draw(1,k))", "#VALUE!", "character 16", "inside the brackets"),
        ("k=deck({1:3}); rounds(draw(1,k),2)", "#VALUE!", "character 16", "inside the brackets"),
        ("k=deck({1:3}); a=draw(2,k); draw(2,k)", "#NUM!", "runs out", "1 are left"),
        ("mod(d6,d2-1)", "#NUM!", "zero", "max("),
        ("a=d2-1; mod(a,a)", "#NUM!", "zero", "max("),
        ("4d6-L", "#VALUE!", "character 5", "4d6dl1"),
        ("3W6", "#VALUE!", "character 2", "3d6"),
        ("flor(d6/2)", "#VALUE!", "character 1", "floor("),
        ("round(d6/2)", "#VALUE!", "character 1", "ceil("),
        ("2(1d6)", "#VALUE!", "character 2", "Write *"),
        ("(4d6)kh3", "#VALUE!", "character 6", "right after its dice"),
        ("1d6 2", "#VALUE!", "character 5", "splits a number"),
        ("1d6*1,5", "#VALUE!", "character 6", "with a point"),
        ("1+(2d6", "#VALUE!", "character 3", "never closed"),
        ("2d6)", "#VALUE!", "character 4", "closes nothing"),
        ("2d6\u200b", "#VALUE!", "character 4", "U+200B"),
        ("2d", "#VALUE!", "the end", "2d6"),
        ("2d6+", "#VALUE!", "the end", "missing"),
        ("2d6ro", "#VALUE!", "the end", "ro1"),
        ("max(2d6)", "#VALUE!", "character 1", "2d6kh1"),
        ("2d6>=7", "#VALUE!", "character 4", "ROLL_PROB"),
        ("3d6<=10", "#VALUE!", "character 4", "ROLL_PROB"),
        ("2d6!>=7", "#VALUE!", "character 4", "ROLL_PROB"),
        ("1d20+5>=15", "#VALUE!", "character 7", "ROLL_PROB"),
        ("(1d20+5)>=15", "#VALUE!", "character 9", "ROLL_PROB"),
        ("5+1d20>=15", "#VALUE!", "character 3", "ROLL_PROB"),
        ("10d10>=8+1", "#VALUE!", "character 1", "(10d10>=8)"),
        ("5d10>=8kh3", "#VALUE!", "character 8", "counted last. Write 5d10kh3>=8."),
        ("12d10>=8!", "#VALUE!", "character 9", "Write 12d10!10>=8."),
        ("6d6>=5f1xo", "#VALUE!", "character 9", "Write 6d6xo6>=5f1."),
        ("8d6r2r4r6", "#VALUE!", "character 4", "rr{2,4,6}"),
        ("(1d20+7>=15)*(2d6+4)", "#VALUE!", "character 8", "if(1d20+7>=15, 2d6+4, 0)"),
        ("d20+7>=15 ? 2d6 : 0", "#VALUE!", "character 6", "if("),
        ("if(1d6!>=5,1,0)", "#VALUE!", "character 8", "(1d6!)>=5"),
        ("if(1d6xo>5,1,0)", "#VALUE!", "character 9", "(1d6xo)>5"),
        ("if(5d10>=8>=2,1,0)", "#VALUE!", "character 11", "(5d10>=8)>=2"),
        ("if(d6,1,0)", "#VALUE!", "character 6", "a test compares"),
        ("if(d6==6,1,0)", "#VALUE!", "character 7", "= <> <"),
        ("if(d6=6,1)", "#VALUE!", "character 1", "a test and two rolls"),
        ("if(x=6,1,0)", "#VALUE!", "character 4", '"x" is not a name'),
        ("if(a=d6; a>3, a, 0)", "#VALUE!", "character 15", '"a" is not a name'),
        ("a=d6; if(a>1 and a<4,1,0)", "#VALUE!", "character 14", "and(a>=3"),
        ("a=d6; if(a!=4,1,0)", "#VALUE!", "character 11", "<>"),
        ("and(d6>1,d6>1)", "#VALUE!", "character 1", "if(and("),
        ("a=d6; max(a=d8; a, 1)", "#VALUE!", "character 11", "given once"),
        ("run=d6; run", "#VALUE!", "character 1", "own words"),
        ("a1=d6; a1", "#VALUE!", "character 1", "only letters"),
        ("a=d6", "#VALUE!", "the end", "semicolon"),
        ("n=d4; nd6", "#VALUE!", "character 7", "(n)d6"),
        ("dmg=d4; 2dmg", "#VALUE!", "character 10", "Write *"),
        ("p=5d10; p>=8", "#VALUE!", "character 10", "count(p, >=8)"),
        ("a=d6+1; a kh1", "#VALUE!", "character 9", "one number"),
        ("p=5d6; p ro1", "#VALUE!", "character 8", "only keeps and drops"),
        ("t=8; count(5d10,>=t)", "#VALUE!", "character 19", "a written number"),
        ("set(5d6+1)", "#VALUE!", "character 5", "one number"),
        ("p=5d6!; set(p)", "#VALUE!", "character 13", "explodes"),
        ("set(5d6,0)", "#VALUE!", "character 1", "set(5d6, 2)"),
        ("count(5d6)", "#VALUE!", "character 1", "count(5d10, >=8)"),
        ("{3d6+3d4}kh4", "#VALUE!", "character 1", "{d6,d6,d4}kh2"),
        ("{d6,d8}!", "#VALUE!", "character 8", "{d8!,d6!}"),
        ("{d6,d8,d10}kh2>=11", "#VALUE!", "character 15", "ROLL_PROB"),
        ("2d6={7,11}", "#VALUE!", "character 4", "if("),
        ("draw(2,{1..6})ro1", "#VALUE!", "character 15", "not rolled again"),
        ("d{}", "#VALUE!", "character 3", "{0:4,1,2}"),
        ("d{0.5,1}", "#VALUE!", "character 4", "whole numbers"),
        ("d{6..1}", "#VALUE!", "character 3", "1..6"),
        ("d[1,2,3]", "#VALUE!", "character 1", "d{0,0,1,2}"),
        ("2d6+[[1d4]]+3", "#VALUE!", "character 5", "2d6[fire]"),
        ("4d6kh[3]", "#VALUE!", "character 6", "2d6[fire]"),
        ("1d6[fire]2", "#VALUE!", "character 10", "splits a number"),
        ("d{1,3}rr{1,3}", "#NUM!", "character 7", "never ends"),
        ("draw(7,{1..6})", "#NUM!", "character 1", "up to 6"),
        ("draw(d8,{1..6})", "#NUM!", "cards in draw(d8", "over 6"),
        ("repeat(d4-2,d6)", "#NUM!", "repeat(d4-2,d6)", "negative"),
        ("rounds(d6-2,9)", "#NUM!", "can be negative", "max"),
        ("rounds(0*d6,9)", "#NUM!", "always 0", "above 0"),
        ("run({d6/2,d6})", "#NUM!", "straight", "floor"),
        ("a=d6-1; a/a", "#NUM!", "zero", "max("),
        ("d6+max(d4,9000d100)+d8", "#NUM!", ": 9000d100 is too large", "fewer dice"),
        ("if(set(900d900)>3,d6,0)", "#NUM!", ": set(900d900) is too large", "fewer faces"),
        ("d6+3d1000000kh3", "#NUM!", "3d1000000kh3", "fewer dice"),
        ("d1!", "#NUM!", "character 3", "never ends"),
        ("1d6rr<=6", "#NUM!", "character 4", "never ends"),
        ("1d0", "#NUM!", "character 3", "Give 1 to"),
        ("1.5d6", "#NUM!", "character 1", "whole number"),
        ("(1d4/2)d6", "#NUM!", "(1d4/2)d6", "floor"),
        ("(1d4-2)d6", "#NUM!", "(1d4-2)d6", "negative"),
        ("1d6/dF", "#NUM!", "zero", "max("),
        ("1/(1d6!-5000)", "#NUM!", "zero", "max("),
        ("1/(1000d6-1000)", "#NUM!", "zero", "max("),
    ],
)
def test_an_error_names_the_place_and_the_cure(dice, code, place, cure):
    with pytest.raises(LudoError) as raised:
        roll_mean(dice)
    message = str(raised.value)
    assert raised.value.code == code
    assert message.startswith("dice: ")
    assert place in message
    assert cure in message


def test_an_error_in_the_opposing_roll_names_it():
    with pytest.raises(LudoError, match=r"^other: at character 4"):
        roll_versus("2d6", "4d6k3")


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("d20", "Roll one die with 20 sides."),
        ("2d20kl1", "Roll 2 dice with 20 sides, then keep the lowest."),
        (
            "6d10ro<=2>=6f1",
            "Roll 6 dice with 10 sides, reroll each 2 or less once, then count the dice that show "
            "6 or more, less those that show 1.",
        ),
        (
            "floor(2dF/2)-1",
            "Take ((2dF divided by 2) rounded down) minus 1. "
            "For 2dF, roll 2 Fate dice (−1, 0 or +1), then add them up.",
        ),
        (
            "(d4)d6max5",
            "Roll as many dice with 6 sides as d4 gives, count any die over 5 as 5, then add them "
            "up. For d4, roll one die with 4 sides.",
        ),
        (
            "6d{0:4,1..2}rr{0,2}",
            "Roll 6 dice with 6 sides (4 showing 0 and 1 showing each of 1 to 2), reroll each 0 or "
            "2 until none is left, then add them up.",
        ),
        (
            "p=5d6; if(and(set(p,2)=2,2d4>=7),p,0)",
            "Let p be one result of 5d6. Take p if ((the size of the 2nd largest group of equal "
            "faces in p) is 2) and (the total of 2d4 is at least 7), and otherwise 0. For 5d6, "
            "roll 5 dice with 6 sides. For 2d4, roll 2 dice with 4 sides, then add them up.",
        ),
        (
            "k=deck({1:2,0}); mod(draw(2,k),2)+d4!!p",
            "Let k be one shuffled deck of 3 (2 showing 1 and 1 showing 0). Take (the remainder of "
            "draw(2,k) divided by 2) plus d4!!p. For draw(2,k), draw 2 cards that no other draw "
            "from that deck has, then add them up. For d4!!p, roll one die with 4 sides, then on "
            "each 4, roll again and add one less to that die (as often as that happens).",
        ),
        (
            "{d6,3}kh1",
            "Take one value from each of d6 and 3, then keep the highest. For d6, roll one die "
            "with 6 sides.",
        ),
    ],
)
def test_the_reading_in_words(dice, words):
    assert roll_explain(dice) == words


@pytest.mark.parametrize(
    ("dice", "meant"),
    [
        ("d66", "10*d6+d6"),
        ("1+d666", "100*d6+10*d6+d6"),
        ("2d6>=6", 'if(2d6>=6, 1, 0), or ask ROLL_PROB("2d6", 6)'),
        ("3d6<=4", 'ROLL_PROB("3d6", 4, "<=")'),
        ("4d6kh3>=6", 'ROLL_PROB("4d6kh3", 6)'),
        ("12d10!>=8", "write 12d10!10>=8."),
        ("(d4)d6!!>=5", "write (d4)d6!!6>=5."),
        ("3d6e6", "xo>=6"),
        ("draw(2,{1:4,2..3})+draw(1,{1:4,2..3})", "k=deck({1:4,2..3});"),
        *((dice, None) for dice in ["1d6!>=5", "12d10!>=9>=8", "k=deck({1:4}); 2*draw(1,k)"]),
        ("4d6kh1kl1", "p=4d6; p kh1 + p kl1"),
        ("4d6dl1kl1", None),
        ("2d6rr1rr2", "rr{1,2}"),
        ("2d10ro<=4ro10", "ro{1..4,10}"),
        *((dice, None) for dice in ["d{1..66}", "2d6>=5", "2d6=6", "4d6>=6", "1d6<=2", "2d6>=6f1"]),
        *((dice, None) for dice in ["if(2d6>=6,1,0)", "2d6rr1rr<=2", "2d6ro1ro1", "2d6ro1rr2"]),
    ],
)
def test_a_note_says_what_is_usually_meant(dice, meant):
    reading, _, note = roll_explain(dice).partition(" Note: ")
    assert meant in note if meant else not note
    assert roll_explain(dice, "notes") == (f"Note: {note}" if meant else "")
    assert roll_explain(dice, "reading") == reading
