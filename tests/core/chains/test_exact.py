"""The solver against exact fractions, against every plan, and against our other formulas."""

import itertools
import math
import random
from fractions import Fraction

import mpmath
import pytest

import ludosheet
from ludosheet import LudoError, chain_mean, chain_plan, chain_prob, chain_quantile, chain_share
from ludosheet.core import cache
from ludosheet.core.chains import exploration, guessing
from ludosheet.core.chains.solving import elimination
from tests.core.chains import oracles
from tests.core.chains.oracles import GOAL

HEAD = ["from", "to", "chance"]


def close(exact):
    return pytest.approx(float(exact), rel=1e-12, abs=0)


def or_code(function, *arguments):
    try:
        return function(*arguments)
    except LudoError as error:
        return error.code


def processes(count, **options):
    for seed in range(count):
        process = oracles.random_process(random.Random(seed), **options)
        yield process, (oracles.as_rules(process), 0, GOAL)


@pytest.mark.parametrize("rare", [False, True])
@pytest.mark.parametrize("choices", [1, 3])
def test_chances_and_means_are_the_best_of_every_plan(choices, rare):
    for process, chain in processes(150, choices=choices, rare=rare):
        plans = list(oracles.plans(process))
        assert chain_prob(*chain) == close(max(map(oracles.chance, plans))), process
        means = [mean for mean in map(oracles.mean, plans) if mean is not None]
        assert or_code(chain_mean, *chain, "gold") == (close(min(means)) if means else "#N/A")


@pytest.mark.parametrize("of", ["chance", "gold"])
def test_following_the_plan_gives_its_values(of):
    for process, chain in processes(150, choices=3, costs=(0, 0, 1, 2)):
        if (table := or_code(chain_plan, *chain, of)) == "#N/A":
            continue
        chosen = {int(state): choice or "a" for state, choice, _ in table[1:]}
        plan = {state: process[state][choice] for state, choice in chosen.items()}
        for state, _, value in table[1:]:
            exact = (oracles.chance if of == "chance" else oracles.mean)(plan, int(state))
            assert value == ("" if exact is None else close(exact)), process


@pytest.mark.parametrize("rare", [False, True])
@pytest.mark.parametrize("of", ["chance", "gold"])
def test_no_plan_is_better_where_cycles_follow_each_other(of, rare):
    tested = 0
    for seed in range(50):
        options = {"costs": (0, 0, 1, 2), "rare": rare}
        process = oracles.random_cycles(random.Random(seed), of == "chance", **options)
        if (table := or_code(chain_plan, oracles.as_rules(process), 0, GOAL, of)) != "#N/A":
            plan = {int(s): process[int(s)][to or "a"] for s, to, value in table[1:] if value != ""}
            assert table[1][2] == close(oracles.improved(process, plan, of == "chance")), seed
            tested += table[1][2] > 0
    assert tested > 15


def test_the_greatest_mean_is_that_of_a_plan_or_has_no_bound():
    outcomes = set()
    for process, chain in processes(200, choices=2, costs=(-2, -1, -1, 0, 1)):
        means = [mean for mean in map(oracles.mean, oracles.plans(process)) if mean is not None]
        result = or_code(chain_mean, *chain, "gold", "most")
        outcomes.add(result if isinstance(result, str) else "a number")
        if result == "#NUM!":  # some plan has a loop that it never leaves
            assert means and any(
                GOAL not in oracles.reached(plan, state)
                for plan in oracles.plans(process)
                for state in plan
            )
        else:
            assert result == (pytest.approx(float(max(means)), abs=1e-12) if means else "#N/A")
    assert outcomes == {"a number", "#N/A", "#NUM!"}


@pytest.mark.parametrize("costs", [(0, 0, 1, 2), (2, 3, 5), (2, 4)])
@pytest.mark.parametrize("choices", [1, 2])
def test_budgets_and_quantiles(choices, costs):
    for process, chain in processes(40, choices=choices, costs=costs):
        curve = oracles.within(process, 9)
        assert chain_prob(*chain, list(range(10)), "gold") == [list(map(close, curve))], process
        for target in (0.05, 0.3, 0.75, 0.99, 1):
            least = next((at for at, x in enumerate(curve) if x >= Fraction(str(target))), None)
            result = or_code(chain_quantile, *chain, target, "gold")
            assert result == least or (least is None and (result == "#N/A" or result > 9)), process


def test_squaring_agrees_with_going_a_unit_at_a_time(monkeypatch):
    def answers():
        return [
            [chain_prob(*chain, 40, "gold"), or_code(chain_quantile, *chain, 0.97, "gold")]
            for _, chain in processes(100, costs=(0, 1, 2, 7))
        ]

    stepped = answers()
    monkeypatch.setattr("ludosheet.core.chains.questions._SHORT_SWEEP", 0)
    assert answers() == [[close(chance), least] for chance, least in stepped]


def test_budgets_far_past_what_could_be_stepped():
    rules = [HEAD, [0, 1, 1e-12], [0, None, None]]
    assert chain_prob(rules, "s=0", 1, 10**12) == close(-math.expm1(1e12 * math.log1p(-1e-12)))
    assert chain_quantile(rules, "s=0", 1, 0.5) == pytest.approx(1e12 * math.log(2), abs=2)
    ladder = [HEAD, [None, "s+1", 0.05], [None, "max(s-1,0)", None]], "s=0", 26
    assert chain_quantile(*ladder, 0.5) == pytest.approx(chain_mean(*ladder) * math.log(2), 1e-11)


def test_long_run_shares():
    tested = 0
    for process, (rules, *_) in processes(300, costs=(0, 1, 2)):
        (plan,) = oracles.plans(process)
        states = oracles.reached(plan, 0)
        if not all(0 in oracles.reached(plan, state) for state in states):
            continue
        equations = {state: (0, dict.fromkeys(states, 0)) for state in states}
        for state in states:
            for target, chance, _ in plan[state]:
                equations[target][1][state] += chance
        visits = oracles.solved(equations | {0: (1, {})})
        steps = {s: visits[s] * sum(p * cost for _, p, cost in plan[s]) for s in states}
        if any(steps.values()):
            rules[0][-1], tested = "steps", tested + 1
            assert chain_share(rules, 0, states[-1]) == close(
                steps[states[-1]] / sum(steps.values())
            )
    assert tested > 30


def test_a_gain_that_doubles_cannot_see_is_still_taken():
    rules = [["choice", *HEAD]]
    for choice, test, chance in (("plain", None, 0.05), ("lucky", "s<4", 0.1)):
        rules += [[choice, test, "s+1", chance], [choice, test, "max(s-1,0)", None]]
    plain, lucky = Fraction(1, 20), Fraction(1, 10)
    assert chain_mean(rules, "s=0", 26) == close(oracles.ladder_mean([lucky] * 4 + [plain] * 22))
    assert chain_mean(rules, "s=0", 26, "steps", "most") == close(oracles.ladder_mean([plain] * 26))
    # Tossing a coin now, or a very long climb to a better one
    rules = [["choice", *HEAD], ["toss", 0, 100, 0.5], ["toss", 0, -1, None], ["climb", 0, 1, 1]]
    rules += [[None, 30, 100, 0.9], [None, 30, -1, None]]
    rules += [[None, "s>0", "s+1", 0.05], [None, "s>0", "s-1", None]]
    assert chain_prob(rules, "s=0", 100) == close(0.9)


def test_chances_that_pass_through_underflow():
    inward = "if(s>0, 0.1, if(s<0, 0.9, 0.5))"
    rules = [HEAD, ["abs(s)<400", "s+1", inward], ["abs(s)<400", "s-1", None]]
    assert chain_prob(rules, "s=0", 400) == close(0.5)
    assert or_code(chain_mean, rules, "s=0") == "#NUM!"


@mpmath.workdps(40)
def test_a_tangle_is_solved_in_blocks_to_the_same_digits(monkeypatch):
    inside = "and(x>0, y>0, y<25)"
    steps = {"x=x+1": 0.02, "x=x-1": 0.38, "y=y+1": 0.3, "y=y-1": 0.3}
    chain = [HEAD, *([inside, *step] for step in steps.items())], "x=1; y=12", "x=25"
    # The sines across the strip are independent of each other.
    exact = 0
    for mode in range(1, 25, 2):
        angle = mpmath.pi * mode / 25
        middle = 1 - mpmath.mpf("0.6") * mpmath.cos(angle)
        root = mpmath.sqrt(middle**2 - mpmath.mpf("0.0304"))
        high, low = 25 * (middle + root), 25 * (middle - root)
        weight = 2 * mpmath.cot(angle / 2) / 25 * mpmath.sin(12 * angle)
        exact += weight * (high - low) / (high**25 - low**25)
    for allowance in (0, math.inf):
        monkeypatch.setattr(elimination, "_PRODUCTS_A_STATE", allowance)
        cache.clear()
        assert chain_prob(*chain) == close(exact) and exact < 1e-30


def test_guessing_ahead_changes_nothing(monkeypatch):
    rules = [
        HEAD,
        [None, "s=s+3; run=min(run+1,3)", "0.9-s/1000"],  # over 1 or under 0 just outside
        [None, "s=max(0,s-3*(2-run)); run=0", None],
    ]
    guessed = chain_plan(rules, "s=0; run=0", "s>=600")
    monkeypatch.setattr(guessing, "_THIN", 0)
    cache.clear()
    assert guessed[1:] == [
        [*row[:2], close(row[2])] for row in chain_plan(rules, "s=0; run=0", "s>=600")[1:]
    ]


@pytest.mark.parametrize(
    "roll",
    [
        "if(d20+n>=12, 2d6+n, d4)",
        "floor((n)d6/3)+mod(d8-n, 3)",
        "a=d6; b=d6; if(a=b, n, max(a,b)*n)",
        "p=(n+1)d6; count(p,>=5)+10*set(p)+100*(p kh1)",
        "a=(n)d6; b=2d6; c=a kh2; wins(c,b)+10*wins(b,a)",
        "(x=d4; x*x+n)-abs(d3-n)",
        "if(n=1, 0, ceil(d6/(n-1)))",
        "{d6,d4+n}kh1+repeat(n, d2)+rounds(d3, n+2)",
        "if(or(d6={1,6}, not(d4>n)), min(d6!, 9), -d2)",
        "floor(0.1*n*30)+draw(n, {0:3,1:3})",
    ],
)
def test_dice_in_a_rule_roll_as_in_the_notation(roll):
    *names, last = roll.split("; ") if roll[0] != "(" else [roll]
    change = "; ".join([*names, f"s={last}", "n=0"])
    rules = [["from", "to"], ["n<0", "n=d3"], ["n>0", change]]
    for total, chance, *_ in ludosheet.roll_table(f"n=d3; {roll}")[1:][:12]:
        assert chain_prob(rules, "n=-1; s=0", f"and(n=0, s={total:g})") == close(chance)


def test_dice_in_a_tally():
    rules = [["from", "to", "gold"], ["s<3", "s+1", "(s+1)d6"]]
    assert chain_mean(rules, "s=0", 3, "gold") == close(21)
    assert chain_prob(rules, "s=0", 3, 15, "gold") == close(ludosheet.roll_prob("6d6", 15, "<="))


def test_a_banner_written_as_rules():
    hit = "min(1, 0.006+0.06*max(0, pity-72))"
    rules = [
        HEAD,
        [None, "pity=0; won=if(sure=1,1,d2-1); copies=copies+won; sure=1-won", hit],
        [None, "pity=pity+1", None],
    ]
    for copies, pulls in itertools.product((1, 3), (1, 80, 200, 400)):
        ours = chain_prob(rules, "pity=0; sure=0; copies=0", f"copies={copies}", pulls)
        theirs = ludosheet.pity_prob("genshin-character-classic", pulls, copies)
        assert ours == pytest.approx(theirs, rel=1e-11, abs=0)


def test_a_large_process_is_explored_once_and_makes_way_for_the_next(monkeypatch):
    """The cache is scaled down: the process fits its usual limit, and the answers do not."""
    explore, explorations = exploration._Explorer.explore, []
    monkeypatch.setattr(exploration._Explorer, "explore", lambda x: explorations.append(explore(x)))
    monkeypatch.setattr(exploration, "_MANY_CELLS", 5000)
    monkeypatch.setattr(cache, "LIMIT_BYTES", 400_000)
    cache.clear()
    rules = [HEAD, ["me>0", "foe=max(0,foe-d4)", 0.9], ["me>0", "me=max(0,me-d4)", None]]
    chain = rules, "me=40; foe=40", "foe=0"
    for _ in range(2):
        chain_quantile(*chain, [0.5, 0.9])
        chain_plan(*chain, "chance")
        ludosheet.chain_explain(*chain, "notes")
    assert len(explorations) == 1
    held = cache._held
    ludosheet.chain_explain(rules, "me=41; foe=40", "foe=0")
    assert cache._held < held
    cache.clear()


@pytest.mark.parametrize("power", [0, 15, 16, 18, 23, 300])
def test_a_budget_counts_the_same_in_any_unit(power):
    one, two, three, five = (float(f"{times}e{power}") for times in (1, 2, 3, 5))
    chain = [[*HEAD, "gold"], [None, "s+1", 0.5, one], [None, None, None, three]], "s=0", 2
    assert chain_prob(*chain, [one, two, five], "gold") == [[0, 0.25, 0.5]]
    assert chain_quantile(*chain, 0.5, "gold") == five


def test_a_share_where_the_ends_and_the_middle_are_all_but_never_visited():
    rules = [HEAD, [None, "min(s+1,4000)", "max(0.1,0.9-s/2500)"], [None, "max(s-1,0)", None]]
    ups = [max(Fraction(1, 10), Fraction(9, 10) - Fraction(s, 2500)) for s in range(4001)]
    with mpmath.workdps(30):  # each step is taken as often up as down
        odds = (up / (1 - above) for up, above in itertools.pairwise(ups))
        visits = [mpmath.mpf(1)]
        for each in odds:
            visits.append(visits[-1] * each.numerator / each.denominator)
        assert chain_share(rules, "s=0", "s>=1020") == close(sum(visits[1020:]) / sum(visits))


def test_a_mean_that_is_lost_in_rounding_is_not_given():
    """The tally follows s, so its mean is the goal."""
    rules = [[*HEAD, "net"], [None, "s+1", 0.05, 1], [None, "max(s-1,0)", None, "-min(s,1)"]]
    assert chain_mean(rules, "s=0", 5, "net") == pytest.approx(5, rel=1e-9)
    with pytest.raises(LudoError, match="lost in rounding"):
        chain_mean(rules, "s=0", 26, "net")
    assert list(ludosheet.chain_tallies(rules, "s=0", 26)[-1]) == ["net", ""]
    assert chain_mean(rules, "s=0", 26, "s") == close(26)


SLOW = [[s, to, chance] for s in range(3) for to, chance in ((s + 1, 1e-308), (s, None))]
FREE_LOOP = [[*HEAD, "steps"], [0, 1, 1e-295, 1], [0, 3, None, 0], [3, 0, 1, 0], [1, 2, 1, 1]]
CHOSEN = [["choice", *HEAD], *([choice, *row] for choice in "ab" for row in SLOW)]
SCRAMBLE = [["from", "to"], ["t<3", "s=mod(s*1103515245+12345,2147483648); t=t+1"]]
WRONG_NAME = [HEAD, ["tries<9", "level+1", 0.5], ["tries<9", "tries=tries+1", None]]


@pytest.mark.parametrize(
    ("function", "arguments", "words"),
    [
        (chain_share, ([HEAD, *SLOW, [3, 0, 1]], "s=0", 2), "too large or too small"),
        (chain_mean, (CHOSEN, "s=0", 3), "too large or too small"),
        (chain_prob, (FREE_LOOP, "s=0", 2, 10**6), "too large or too small"),
        (chain_mean, (SCRAMBLE, "s=1; t=0", None, "s"), "mod needs every digit"),
        (chain_prob, (WRONG_NAME, "level=0; tries=0", "level=3"), "goal: no rule changes level"),
    ],
)
def test_what_would_be_wrong_is_refused_with_its_cause(function, arguments, words):
    with pytest.raises(LudoError, match=words):
        function(*arguments)
