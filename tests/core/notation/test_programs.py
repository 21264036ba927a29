"""Names, tests, repeats and pools, against every throw, icepool and closed forms."""

import math
import random
import re
from fractions import Fraction

import icepool
import pytest

from ludosheet import LudoError, roll_explain, roll_mean, roll_prob, roll_quantile, roll_sd
from ludosheet.core.notation.evaluation import evaluated
from ludosheet.core.notation.language.parser import parse
from tests.core.notation.oracles import assert_table, chances_of, close
from tests.core.notation.programs import Icepool, Listing, Writer

d = icepool.d
ATTACK = "a=2d20kh1; if(a=20,4d6+4,if(a+7>=15,2d6+4,0))"


@pytest.mark.parametrize(
    ("world", "seeds", "depths"),
    [
        *((Listing, range(start, start + 500), 2) for start in range(0, 2000, 500)),
        *((Icepool, range(start, start + 250), 1) for start in range(2000, 3000, 250)),
    ],
)
def test_random_programs(world, seeds, depths):
    for seed in seeds:
        dice, chances = Writer(random.Random(seed), world()).program(1 + seed % depths)
        assert_table(dice, chances)
        assert roll_explain(dice).endswith("."), dice


def _attack():
    return d(20).highest(2, 1).map(lambda a: 4 @ d(6) + 4 if a == 20 else (a >= 8) @ (2 @ d(6) + 4))


def _pool(*sides):
    return icepool.Pool([d(n) for n in sides])


def _cards():
    return icepool.Deck(range(1, 14), times=4)


@pytest.mark.parametrize(
    ("dice", "build"),
    [
        (f"repeat(12,{ATTACK})", lambda: 12 @ _attack()),
        ("set(40d6)", lambda: d(6).pool(40).largest_count()),
        ("run(20d20)", lambda: d(20).pool(20).largest_straight()),
        (
            "run(12d12ro<=3kh7)",
            lambda: d(12).reroll([1, 2, 3], depth=1).pool(12)[5:].largest_straight(),
        ),
        ("set(draw(13,{1..13:4}))", lambda: _cards().deal(13).largest_count()),
        ("draw(9,{1..13:4})kh4", lambda: _cards().deal(9).highest(4).sum()),
        ("wins(9d8,7d10)", lambda: d(8).pool(9).highest(7).sort_pair(">", d(10).pool(7)).size()),
        (
            "{" + "d4,d6,d8,d10,d12," * 3 + "d20}kh5",
            lambda: _pool(*[4, 6, 8, 10, 12] * 3, 20).highest(5).sum(),
        ),
        ("{d4,d6,d6,d8,d20}kl2", lambda: _pool(4, 6, 6, 8, 20).lowest(2).sum()),
        ("{d4,d6,d6,d8,d20}dh1dl1", lambda: _pool(4, 6, 6, 8, 20)[1:-1].sum()),
        (
            "{d4,d6,d8,d8+1}>=4f1",
            lambda: sum(x.map(lambda n: (n >= 4) - (n == 1)) for x in (d(4), d(6), d(8), d(8) + 1)),
        ),
        (
            "{d4/2,d6/3,2}dl1",
            lambda: icepool.Pool([d(4) * Fraction(1, 2), d(6) * Fraction(1, 3), 2])[1:].sum(),
        ),
        ("120d6kh7", lambda: d(6).highest(120, 7)),
        ("60d8dl20kl9", lambda: d(8).pool(60)[20:29].sum()),
        ("3d{0:7,1000,9000000}", lambda: 3 @ icepool.Die({0: 7, 1000: 1, 9_000_000: 1})),
        ("repeat(d4,d6/4)", lambda: (d(4) @ d(6)) * Fraction(1, 4)),
        (
            "4d{1..3:2,7}xo{1,7}",
            lambda: 4 @ icepool.Die([1, 1, 2, 2, 3, 3, 7]).explode([1, 7], depth=1),
        ),
    ],
)
def test_larger_rolls_match_icepool_at_every_total(dice, build):
    assert_table(dice, chances_of(build()))


def _exploding(sides, depth=60):
    return d(sides).explode(depth=depth)


@pytest.mark.parametrize(
    ("dice", "build", "values"),
    [
        (
            "a=d6!; if(a>=4,2*a,-a)",
            lambda: _exploding(6, 200).map(lambda a: 2 * a if a >= 4 else -a),
            [-2, 9, 2000],
        ),
        ("if(1d6!6>=900,1,0)", lambda: _exploding(6, 200).map(lambda a: int(a >= 900)), [1]),
        (
            "a=d6!; if(a>=900,a-899,0)",
            lambda: _exploding(6, 200).map(lambda a: max(a - 899, 0)),
            [1, 50],
        ),
        ("a=d2!*d2!; if(a=1201,7,0)", lambda: icepool.Die({7: 1, 0: 2**601 - 1}), [7]),
        (
            "{d8!,d6!,d4!}kh2",
            lambda: icepool.highest(*(_exploding(n, 240 // n) for n in (8, 6, 4)), keep=2),
            [3, 20, 100],
        ),
        ("{d8!,d6!}kl1", lambda: icepool.lowest(_exploding(8), _exploding(6)), [2, 200]),
        (
            "p={d4!,d4!}; if(set(p)=2,p,0)",
            lambda: icepool.map(lambda a, b: (a + b) * (a == b), *[_exploding(4)] * 2),
            [2, 300],
        ),
        ("repeat(3,if(d2=1,d4!,0))", lambda: 3 @ ((d(2) - 1) @ _exploding(4, 120)), [1, 350]),
        (
            "2d{1,3:2,4}!{3,4}",
            lambda: 2 @ icepool.Die([1, 3, 3, 4]).explode([3, 4], depth=170),
            [3, 40],
        ),
    ],
)
def test_explosions_are_followed_into_the_far_tail(dice, build, values):
    die = build()
    for value in values:
        assert roll_prob(dice, value) == close(die.probability(">=", value))
        assert roll_prob(dice, value, "<") == close(die.probability("<", value))
    assert roll_mean(dice) == close(die.mean())


def test_a_rolled_number_of_dice_may_explode():
    # One die is rolled with the chance 1/2, three with 1/4, five with 1/8, and so on.
    true = sum(Fraction(2, 2**n) / 2 ** (n // 2 + 1) for n in range(101, 601, 2))
    assert roll_prob("n=d2!; p=(n)d2; if(set(p)=n,n,0)", 101) == close(true)
    assert roll_prob("set((d2!)d1)", 201) == close(Fraction(1, 2**100))


@pytest.mark.parametrize(("sides", "hits"), [(2, 1), (2, 300), (20, 7), (5000, 2)])
def test_rounds_of_a_roll_that_can_be_0_are_negative_binomial(sides, hits):
    dice, hit = f"rounds(if(d{sides}=1,3,0), {3 * hits - 1})", Fraction(1, sides)
    assert roll_mean(dice) == close(hits * sides)
    assert roll_sd(dice) == close(math.sqrt(hits * (1 - hit)) * sides)
    for n in (hits, hits * sides, (hits + 150) * min(sides, 200) * 3):
        true = math.comb(n - 1, hits - 1) * hit**hits * (1 - hit) ** (n - hits)
        assert roll_prob(dice, n, "=") == close(true)


@pytest.mark.parametrize(
    ("each", "build"),
    [(ATTACK, _attack), ("max(d6!-3,0)", lambda: (_exploding(6, 10) - 3).clip(0))],
)
def test_rounds_are_over_by_n_when_n_rolls_reach_the_total(each, build):
    die, total = build().clip(0, 59), icepool.Die([0])
    for n in range(1, 91):
        total = (total + die).clip(0, 59)
        if n in (1, 3, 10, 40, 90):
            assert roll_prob(f"rounds({each},59)", n, "<=") == close(total.probability(59))
            assert roll_prob(f"rounds({each},59)", n, ">") == close(1 - total.probability(59))


@pytest.mark.parametrize(
    ("dice", "least", "most"),
    [
        ("rounds(d6,3000)", 500, 3000),
        ("rounds(d6-1,20)", 4, None),
        ("rounds(d6!,20)", 1, 20),
        ("rounds(d6-1,d4-2)", 0, None),
        ("a=d6!; if(a>10,10,a)", 1, 10),
        ("a=d6!; if(a>=4,a-4,0)", 0, None),
        ("{d6!,d8!,3}kl2", 2, None),
        ("{d6!,4,3}kl2", 4, 7),
        ("set(1200d2)", 600, 1200),
        ("if(1000d6=1000,9,0)", 0, 9),
        ("2d{-3,-1,2}!!=-1", None, 4),
    ],
)
def test_the_ends(dice, least, most):
    for target, true in enumerate([least, most]):
        if true is None:
            with pytest.raises(LudoError, match="total can be given"):
                roll_quantile(dice, target)
        else:
            assert roll_quantile(dice, target) == true


@pytest.mark.parametrize(
    ("dice", "mean"),
    [
        ("a=d6-1; if(a=0,0,60/a)", Fraction(137, 6)),
        ("a=d6; repeat(3,a)*a", Fraction(91, 2)),
        ("a=d2!; b=d4; if(a>b,(a-b)d1,0)-max(a-b,0)+a", 3),
        ("rounds(a=d4!; b=d4; if(a>b,a-b,0), 1)", Fraction(16, 7)),
        ("p=3d6; q=p kh2; q+p kl1-p", 0),
        ("a=3d6; b=2d6; wins(a,b)+wins(b,a)*0", Fraction(8391, 7776)),
        ("wins(n=d2; (n)d1, n=d2; (n)d{0})", Fraction(5, 4)),
        # These would be too much work if each name went round the whole roll.
        ("a=d100; b=d100; c=d100; e=d100; a*a+b*b+c*c+e*e+500d6", 4 * 3383.5 + 1750),
    ],
)
def test_names(dice, mean):
    assert roll_mean(dice) == close(mean)


def test_bounds_hold_what_deeper_explosions_find():
    """Whether to follow explosions further is decided from the bounds."""
    cut_short = 0
    for seed in range(400):
        text, _ = Writer(random.Random(seed), Listing()).named_roll(1)
        text = re.sub(r"d[24](?=[-+*,;)}])", r"\g<0>!", text)
        try:
            shallow, deep = (evaluated(parse(text), cutoff) for cutoff in (1e-3, 1e-6))
        except LudoError as error:
            assert "explodes" in str(error), text
            continue
        cut_short += shallow.bounds is not None
        assert shallow.span.least <= deep.seen.least <= deep.seen.most <= shallow.span.most, text
    assert cut_short > 20
