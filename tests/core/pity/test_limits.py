import pytest

import ludosheet
from ludosheet.core import work
from ludosheet.core.pity.chain import Chain
from tests.support.capped import run_capped

RAMP = "[('rate', 0), ('soft pity', 1), ('soft pity step', {})]"
YIELDING = "[('rate', 0.01), ('hard pity', {}), ('yields to', 'genshin-standard')]"
# A call, and the values just within its limit and just past it
LIMITS = [
    ("pity_prob, 'genshin-standard', 60_000, {}", 1000, 1001),
    ("pity_prob, [('rate', 0.001), ('hard pity', {})], 9", 2000, 2001),
    (f"pity_prob, {RAMP}, 9", 1 / 2000, 1 / 2001),
    ("pity_prob, [('rate', 0.1), ('spark', {})], 9", 100_000, 100_001),
    ("pity_prob, [('based on', 'genshin-weapon'), ('fate points', {})], 9", 10, 11),
    ("pity_mean, [('rate', 0.1), ('featured items', {})]", 1000, 1001),
    ("pity_mean, [('rate', {})]", 1e-9, 9e-10),
    ("pity_mean, [('rate', 0.1), ('featured chance', {})]", 1e-4, 9e-5),
    (f"pity_mean, {YIELDING}", 1111, 1112),
    ("pity_prob, [('rate', 1e-6)], {}", 240_000, 251_000),
    ("pity_plan, [['genshin-standard', 1, 9]] * {}", 50, 51),
]


def test_each_limit_holds_from_both_sides():
    calls = [call.format(value) for call, *values in LIMITS for value in values]
    printed = run_capped("\n".join(f"print(outcome(ludosheet.{call}))" for call in calls))
    expected = dict(zip(calls, ["ok", "#NUM!"] * len(LIMITS), strict=True))
    assert dict(zip(calls, printed.split(), strict=True)) == expected


def test_the_costliest_presets_reach_100_copies():
    code = """
for name in "genshin-4star-one", "arknights-limited":
    _, *rows = ludosheet.pity_table(name, 100)
    print(min(row[1] for row in rows) > 0, abs(sum(row[1] for row in rows) - 1) < 2e-12)
"""
    assert run_capped(code).split() == ["True"] * 4


def test_a_million_players_fit_in_500_mb():
    code = """
print(ludosheet.pity_simulate("genshin-character-classic", 90, 10**6, 1))
print(outcome(ludosheet.pity_simulate, "genshin-character-classic", 1260, 1_300_000, 1, 7))
"""
    share, too_many = run_capped(code, megabytes=500).split()
    assert float(share) == pytest.approx(0.59394, abs=0.002)
    assert too_many == "#NUM!"


def test_huge_questions_are_refused_before_memory_runs_out():
    code = """
two_sparks = [["arknights-limited", 2, 900], ["custom", 2, 900]] * 3
print(outcome(ludosheet.pity_plan, two_sparks, [("based on", "arknights-limited")]))
print(outcome(ludosheet.pity_copies, "genshin-character", 1e15))
print(outcome(ludosheet.pity_table, [("rate", 1e-9)]))
print(outcome(ludosheet.pity_table, [("rate", 0.001), ("hard pity", 2000)], 1000))
print(outcome(ludosheet.pity_simulate, [("rate", 1e-9)], 1e15, 1, 1))
print(outcome(ludosheet.pity_plan, [["custom", 1, 1e15]] * 2, [("rate", 1e-9)]))
"""
    assert run_capped(code).split() == ["#NUM!"] * 6


@pytest.mark.parametrize(
    "ask",
    [
        lambda: ludosheet.pity_plan([["fgo", 1000, 130_000], ["bluearchive", 1000, 130_000]]),
        lambda: ludosheet.pity_plan([["fgo", 1000, 130_000]] * 2),
        lambda: ludosheet.pity_plan_pulls([["fgo", 1000, 0], ["nikke", 1000, 0]], 0.95),
    ],
)
def test_a_plan_of_too_much_work_is_refused_before_any_pull_is_followed(ask, monkeypatch):
    monkeypatch.delattr(Chain, "pulled")
    with pytest.raises(ludosheet.LudoError, match="too much work"):
        ask()


def test_a_plan_of_one_goal_follows_one_curve():
    with work.Budget() as spent:
        pulls = ludosheet.pity_plan_pulls([["fgo", 50, 1000]], 0.95)
    assert ludosheet.pity_prob("fgo", 999 + pulls, 50) < 0.95
    assert ludosheet.pity_prob("fgo", 1000 + pulls, 50) >= 0.95
    assert sum(each.seconds > 0.01 for each in spent.nested) == 1
