"""The portable template, refilled in a Calc with no add-in, against our formulas."""

import random

import ludosheet
from ludosheet.udfs.functions.pity_settings import preset, preset_labels, preset_names
from ludosheet.workbooks.books.pity.portable.sizes import MAX_PULLS
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import template_fixture

template = template_fixture("pity", portable=True)

TOP_RARITY = [name for name in preset_names() if not preset(name).banner.yields_to]
NAMES = ["chance", "mean_pulls", "worst_case", "luck", "Answer!A1:H90", "Copies!A1:C40"]


def own_settings(pick):
    hard = pick([None, 1, 5, 40, 90, 100, 200])
    settings = {
        "rate": pick([0.006, 0.02, 0.3, 1.0] + [0.0] * bool(hard)),
        "hard pity": hard,
        "featured chance": pick([None, 0.25, 0.5, 0.75]),
        "featured items": pick([None, None, 2, 3]),
        "guarantee": pick(["yes", "no"]),
    }
    if hard and hard > 5 and pick([True, False]):
        settings |= {"soft pity": 20, "soft pity step": pick([0.01, 0.06])}
        settings |= pick([{}, {"soft pity 2": 30, "soft pity step 2": pick([0.0, 0.1])}])
    counters = [{}, {"spark": pick([7, 200])}, {"first copy": pick([1, 30, 330])}]
    counters += [{"first copy": 120, "spark": 50}]
    if settings["rate"]:
        counters += [{"featured after": pick([3, 150])}, {"featured after": 40, "first copy": 70}]
    if hard:
        counters += [{"fate points": 1 if hard > 100 else pick([1, 2])}] * 2
        counters += [{"radiance": pick([0.0, 0.2]), "guarantee": "yes", "featured items": None}]
    return settings | pick(counters)


def refill(seed):
    """Each preset with 7 copies, and again with fewer, and then banners of one's own."""
    pick = random.Random(seed).choice
    if seed < 2 * len(TOP_RARITY):
        banner = TOP_RARITY[seed // 2]
        case = {"banner": banner}
    else:
        banner = [[key, value] for key, value in own_settings(pick).items()]
        case = {"banner": "custom", "own": banner}
    rules = dict(ludosheet.pity_banner(banner))
    most = 3 if "radiance" in rules else rules.get("fate points", rules.get("spark", 1) - 1)
    most = pick([35, 400]) if rules.keys() & {"first copy", "featured after"} else most
    last = rules.get("hard pity", 51) - 1
    case |= {
        "copies": pick([1, 1, 2, 3, 5]) if seed % 2 else 7,
        "pity": pick([0, last // 2, last]),
        "guaranteed": pick(["yes", "no"]) if rules.get("guarantee") else "no",
        "counter": pick([0, min(1, most), most // 2, most]),
    }
    goal = case["copies"], case["pity"], case["guaranteed"] == "yes", case["counter"]
    usual = min(ludosheet.pity_pulls(banner, pick([0.05, 0.5, 0.95]), *goal), MAX_PULLS)
    return case | {"pulls": pick([usual] * 5 + [0, 1, MAX_PULLS]), "took": usual}, banner, goal


def beside(rows, label):
    return next(row[1] for row in rows if row[0] == label)


def test_it_agrees_with_the_formulas(template):
    refills = [refill(seed) for seed in range(120)]
    results = refilled(template, [case for case, _, _ in refills], NAMES)
    for (case, banner, goal), found in zip(refills, results, strict=True):
        assert found["check"] == "OK", case
        chance = ludosheet.pity_prob(banner, case["pulls"], *goal)
        assert found["chance"] == ten_digits(chance), case
        if ludosheet.pity_prob(banner, case["took"], *goal):
            luck = ludosheet.pity_luck(banner, case["took"], *goal)
            assert found["luck"] == ten_digits(luck, 1e-12), case
        if found["mean_pulls"] == "not known":
            assert case["banner"] == "custom"
            assert ludosheet.pity_luck(banner, MAX_PULLS, *goal) > 1e-14, case
        else:
            assert found["mean_pulls"] == ten_digits(ludosheet.pity_mean(banner, *goal)), case
        has_worst = not ludosheet.ludo_why("PITY_PULLS", banner, 1, *goal)
        worst = ludosheet.pity_pulls(banner, 1, *goal) if has_worst else "no limit"
        assert found["worst_case"] == worst, case
        for level in (0.5, 0.9, 0.99):
            pulls = ludosheet.pity_pulls(banner, level, *goal)
            expected = pulls if pulls <= MAX_PULLS else f"over {MAX_PULLS:,}"
            assert beside(found["Answer!A1:H90"], f"{level:.0%} sure") == expected, case
        for copies in range(1, 8):
            chance = ludosheet.pity_prob(banner, case["pulls"], copies, *goal[1:])
            assert beside(found["Copies!A1:C40"], copies) == ten_digits(chance), (case, copies)


def test_a_banner_with_pulls_and_pity_is_enough(template):
    labels = [preset_labels()[name] for name in TOP_RARITY]
    cases = [{"banner": label, "pulls": 80, "pity": 20} for label in labels]
    for label, found in zip(labels, refilled(template, cases, ["chance"]), strict=True):
        assert found == {"check": "OK", "chance": ten_digits(ludosheet.pity_prob(label, 80, 1, 20))}


def own(*settings, **more):
    return {"banner": "custom", "own": [*map(list, settings)], "pity": 0, "counter": 0} | more


def test_it_reads_settings_as_people_write_them(template):
    banners = [
        [
            (" RATE: ", "1/50"),
            ("Hard_Pity", "60"),
            ("featured chance", "75/25"),
            ("guarantee", True),
        ],
        [("based on", "Wuwa-Character"), ("soft pity 2", "None"), ("source", "a wiki")],
        [("based on", "genshin-character"), ("radiance", "none"), ("featured chance", "1/4")],
        [("based on", "Reverse: 1999"), ("hard pity", 65)],
    ]
    results = refilled(template, [own(*banner) for banner in banners], ["chance"])
    assert [found["chance"] for found in results] == [
        ten_digits(ludosheet.pity_prob(banner, 120)) for banner in banners
    ]


def test_it_shows_no_answer_to_what_is_wrong_or_does_not_fit(template):
    rate, genshin = ("rate", 0.01), ("based on", "genshin-character")
    refusals = [
        ({"banner": "genshin-4star-one"}, "one rate-up 4-star yields to a higher rarity"),
        ({"banner": "genshin-wepon"}, "“genshin-wepon” is not in the list"),
        ({"copies": 8}, "Copies: give a whole number from 1 to 7"),
        ({"pulls": 45_000}, "looks like a date"),
        ({"pity": 90}, "pull 90 is certain"),
        ({"counter": 4}, "Give 0 to 3"),
        ({"banner": "zenless-agent", "counter": 1}, "has no counter. Clear"),
        ({"banner": "Azur Lane", "savings": 900}, "what a pull costs on this banner is not known"),
        ({"banner": "arknights-limited", "guaranteed": "yes"}, "has no guarantee"),
        ({"banner": "fgo", "copies": 7, "pulls": 2500}, "follows 2,400 pulls"),
        (own(("hard pity", 50)), "has no rate"),
        (own(("rate", 6)), "rate: give"),
        (own(("rate", "often")), "rate: give"),
        (own(("rate", 0)), "the top rarity never comes"),
        (own(rate, rate), "gives rate twice"),
        (own(rate, ("hard pitty", 50)), "“hard pitty” is not a setting"),
        (own(rate, (None, 50)), "is not a setting"),
        (own(rate, ("hard pity", 9.5)), "hard pity: give a whole number"),
        (own(rate, ("hard pity", 201)), "not certain by pull 200"),
        (own(rate, ("hard pity", 101), ("featured chance", 0.5), ("fate points", 2)), "pull 100"),
        (own(rate, ("soft pity", 5)), "Give both soft pity and soft pity step"),
        (own(rate, ("guarantee", "maybe")), "give yes or no"),
        (own(rate, ("featured chance", 0)), "needs a guarantee"),
        (own(rate, ("hard pity", 9), ("fate points", 3)), "Over 2 fate points"),
        (own(genshin, ("spark", 100)), "share one counter"),
        (own(genshin, ("hard pity", 50)), "comes after hard pity"),
        (own(genshin, ("featured items", 2)), "Radiance with no guarantee, or several items"),
    ]
    results = refilled(template, [case for case, _ in refusals], ["Answer!A1:A30"])
    for (case, message), found in zip(refusals, results, strict=True):
        assert message in found["check"], case
        assert "your chance" not in str(found["Answer!A1:A30"])
