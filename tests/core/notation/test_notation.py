"""Reading notation: its spellings, any text at all, and its limits."""

import itertools
import math
import random
import re

import pytest

from ludosheet import (
    LudoError,
    roll_explain,
    roll_mean,
    roll_prob,
    roll_quantile,
    roll_sd,
    roll_table,
)
from ludosheet.core.notation.language.parser import parse, parse_changes
from ludosheet.core.notation.language.syntax import Name, nodes
from ludosheet.udfs.runner import Fault
from tests.core.notation.programs import Listing, Writer
from tests.support.capped import run_capped


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (" 4 D6 K H\u00a03 ", "4d6dl1"),
        ("d%", "1d100"),
        ("4df", "4d3-8"),
        ("2d20kh", "max(d20;d20)"),
        ("3d6kl1", "min(d6,d6,d6)"),
        ("3d6kh9", "3d6"),
        ("2×d6÷2 − 1", "d6-1"),
        ("10d10≥8", "10d10>=8"),
        ("1d6/3*3", "1d6"),
        ("1d6*.1*10", "1d6"),
        ("--1d6", "+1d6"),
        ("10-2-1d6", "8-1d6"),
        ("1+2*1d6", "(2*1d6)+1"),
        ("1d6!-1", "(1d6!6)-1"),
        ("1d6xo", "1d6xo6"),
        ("2dFro-1", "2d3ro1-4"),
        ("(1+1)d6", "2d6"),
        ("3d6dl5+0d6", "0"),
        ("max(3d6>=4,0)", "3d2-3"),
        ("max(df=1;0)", "d3=3"),
        ("max(dfkh=1;0)", "d3=3"),
        ("if(df=1;1;0)", "d3=3"),
        ("a=d6; if(a=6;1;0)", "d6=6"),
        ("DMG = d6; dc=2; d=1; força_=0; dmg*dc*d+força_", "2*d6"),
        ("if(b=d6; b>4; 1; 0)", "d6>=5"),
        ("if(2d6={7,11},1,0)", "d{1:8,0:28}"),
        ("if(d6≠{1..2},1,0)", "d6>=3"),
        ("if((1d6!)>=7,1,0)", "d6=6"),
        ("2d6 [fire, 2 1] + 1d4[å] kh1 + 3[2]", "2d6+1d4+3"),
        ("d{ -1 .. 0 ; +1 ; 9:0 }", "dF"),
        ("2d{1..6}!", "2d6!"),
        ("7d10={1,9,10}f{2..3}", "7d10>=8f<=2"),
        ("draw(2,{1..2})", "3"),
        ("{d9000,d6}kh1", "max(d9000,d6)"),
        ("{d1,d6,d1}dl1", "d6+1"),
        ("8d6mi2ma5", "8d6min2max5"),
        ("5d6pl1ph2", "5d6dl1dh2"),
        ("3d6e6kh2", "3d6!kh2"),
        ("2d6e5e6", "2d6!>=5"),
        ("4d6sakh3sd+2dFs+(3d6>=5sd)", "4d6kh3+2dF+(3d6>=5)"),
        ("4dFpl1", "4dFdl1"),
        ("3d6!!p", "3d6!p"),
        ("2d4!!pkh1", "max(d4!p,d4!p)"),
        ("mod(d6-7,4)", "d{2,3,0,1,2,3}"),
        ("a=d6; mod(a,-4)+a-a", "d{-3,-2,-1,0,-3,-2}"),
        ("mod(d4/2,1.5)*2", "d{1,2,0,1}"),
        ("mod=3; mod(d6,mod)+mod", "d3+2"),
    ],
)
def test_spellings_of_one_roll_agree(written, plain):
    assert roll_table(written)[1:] == [pytest.approx(row) for row in roll_table(plain)[1:]]


def test_a_value_that_is_off_by_rounding_finds_its_total():
    assert roll_prob("1d6/10", 0.1 * 3, "=") == roll_prob("1d6/3", 1 / 3, "=") == 1 / 6
    assert roll_prob("1d100", 0.29 * 100, "<=") == 0.29
    assert roll_prob("1d6", 3.000001, "=") == 0


STARTS = ["d6", "2d4", "3dF", "d1", "0d6", "2d2", "(d3)d4", "(d2!)d2", "max(d4,2)", "-d4", "2", "0"]
MODIFIERS = [
    "kh",
    "kl2",
    "dh",
    "dl",
    "ro1",
    "rr<=2",
    "!",
    "!!",
    "!p",
    "!!p",
    "xo",
    "!=1",
    "!<=1",
    "min2",
]
MODIFIERS += ["max1", "kh0", "min0", "!!=-1", "!!0", ">=1", "=0f-1"]
JUNK = [*"()+-*/,.d%f<>=0 k²İß\t\0\ud800😀", "floor(", "abs(", "1e9", "9" * 15]


def _text(draw):
    pieces = []
    for _ in range(draw.randint(1, 2)):
        pieces += [draw.choice("+-*/"), draw.choice(STARTS)]
        pieces += draw.choices(MODIFIERS, k=draw.randrange(3) * ("d" in pieces[-1][-2:]))
    for _ in range(draw.choice([0, 0, 1, 3])):
        pieces.insert(draw.randrange(len(pieces) + 1), draw.choice(JUNK))
    return "".join(pieces[1:])


WORDS = [*"{}[];:_apx,()", "..", "a=", "p=2d2;", "if(", "not(", "set(", "draw(", "rounds(", "<>"]


def _damaged_program(draw):
    pieces = re.findall(r"[a-z_]+|.", Writer(draw, Listing()).named_roll(1)[0])
    for _ in range(draw.choice([1, 1, 2])):
        at = draw.randrange(len(pieces) + 1)
        new = draw.choice([pieces, WORDS, JUNK[:-1], MODIFIERS, [""]])
        pieces[at : at + draw.randrange(2)] = [draw.choice(new)]
    return "".join(pieces).strip() or "1"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("write", "seed", "count"),
    [*((_text, seed, 100) for seed in range(6)), (_damaged_program, 0, 3000)],
)
def test_any_text_gives_a_result_or_a_clear_error(write, seed, count):
    draw, answered = random.Random(seed), 0
    for dice in (write(draw) for _ in range(count)):
        try:
            assert roll_explain(dice).endswith(".")
            mean, spread, median = roll_mean(dice), roll_sd(dice), roll_quantile(dice, 0.5)
            assert abs(mean - median) <= spread + 1e-12 * abs(mean), dice
            assert math.isclose(roll_prob(dice, median) + roll_prob(dice, median, "<"), 1), dice
            answered += 1
        except LudoError as error:
            assert not isinstance(error, Fault), dice
            assert str(error).startswith("dice: ") and str(error).endswith("."), dice
    assert count / 10 < answered < count


def _names(count, value):
    """Each is given the value, in which {0} is the name before."""
    names = ["d2", *(first + second for first in "abc" for second in "abcefghijkmpqst")][
        : count + 1
    ]
    given = (f"{name}={value.format(before)};" for before, name in itertools.pairwise(names))
    return "".join(given) + names[-1]


def test_each_limit_just_under_and_just_over():
    limits = [
        ("roll_mean", "1" + "+1" * 498 + "+10", "1" + "+1" * 500),
        ("roll_mean", "(" * 32 + "d6" + ")" * 32, "(" * 33 + "d6" + ")" * 33),
        ("roll_mean", "10000d6", "10001d6"),
        ("roll_mean", "(9998+d2)d2", "(9999+d2)d2"),
        ("roll_mean", "d1000000", "d1000001"),
        ("roll_mean", "d6" + "ro1" * 12, "d6" + "ro1" * 13),
        ("roll_mean", "9" * 15, "1" + "0" * 15),
        ("roll_mean", "d10*100000000000000", "d11*100000000000000"),
        ("roll_mean", "d1000000+d2*1000000", "d1000000+d2*1000000+d2"),
        ("roll_mean", "1000d100", "5000d100"),
        ("roll_mean", "100d100kh50", "400d100kh200"),
        ("roll_table", "d100000", "d100001"),
        ("roll_mean", "repeat(10000,d2)", "repeat(10001,d2)"),
        ("roll_mean", "d{1..4:250000}", "d{0,1..4:250000}"),
        ("roll_mean", *(_names(count, "d2") for count in (40, 41))),
        ("roll_mean", *(_names(count, "1+{0}*{0}*0-d2") for count in (32, 33))),
    ]
    code = f"""
for name, *rolls in {limits!r}:
    print(*(outcome(getattr(ludosheet, name), dice) for dice in rolls))
"""
    assert run_capped(code, megabytes=1000).splitlines() == ["ok #NUM!"] * len(limits)


def test_absurd_rolls_are_refused_before_they_take_memory():
    code = """
for dice in ["999999999d999999999", "(" * 10_000, "10000d1000000", "10000d100kh5000",
             "d100000*d100000", "(d10000)d6", "40d20kh20ro1kh9", "10000d6kh5000ro1",
             "set(10000d1000000)", "run(10000d6)", "p=30d30; wins(p,p kh9)", "rounds(d2-1,10000)",
             "repeat(10000,d1000)", "a=d1000000; a*a-a", "rounds(d6,1000000000)"]:
    print(outcome(ludosheet.roll_mean, dice))
"""
    assert set(run_capped(code, megabytes=250).split()) == {"#NUM!"}


def test_a_name_from_outside_takes_the_slot_of_its_place():
    test = parse("and(p2=3; df>hp)", ["hp", "p2", "df"], test=True)
    assert [node.slot for node in nodes(test) if isinstance(node, Name)] == [1, 2, 0]
    assert parse("s={2,17}", ["s"], test=True).among.numbers == [2, 2, 17, 17]


@pytest.mark.parametrize("test", ["star=3", "star={1..2}", "and(star=1;stars>2;stars<9)", "star>1"])
def test_a_misspelt_name_from_outside_is_not_taken_for_a_new_one(test):
    with pytest.raises(LudoError, match="nearest that is known is stars"):
        parse(test, ["stars"], test=True)


def test_a_change_is_seen_by_the_changes_after_it():
    changes = parse_changes("r=d6; s=s+r; s=s*2; s+r;", ["s"])
    assert [change[:2] for change in changes] == [("r", 1), ("s", 2), ("s", 3), ("", -1)]
    used = [[n.slot for n in nodes(each.value) if isinstance(n, Name)] for each in changes]
    assert used == [[], [0, 1], [2], [3, 1]]
