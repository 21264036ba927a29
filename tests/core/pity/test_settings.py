import pytest

import ludosheet
from ludosheet import LudoError
from ludosheet.udfs.cells import CellError
from ludosheet.udfs.functions.pity_settings import find_preset, preset, preset_labels

GENSHIN = ("based on", "genshin-character")


def refusal(function, *arguments):
    with pytest.raises(LudoError) as caught:
        function(*arguments)
    return f"{caught.value.code} {caught.value}"


@pytest.mark.parametrize(
    ("banner", "message"),
    [
        ("starrail-charater", 'is not a preset. Did you mean "starrail-character"?'),
        ([("rate", 0.1), ("hard pitty", 9)], 'row 2: "hard pitty" is not a setting. Did you mean'),
        ([("rate", 0.1), (None, 9)], "a value has no setting"),
        ([("rate", 0.1), ("Rate", 0.2)], "rate is given twice"),
        ([("rate", 0.1), ("hard pity", "value")], '"value" is not a number'),
        ([("rate", 0.1), ("hard pity", 9.5)], "9.5 is not a whole number"),
        ([("hard pity", 9)], "it has no rate"),
        ([("rate", 0.1, "official")], "the range is 1×3"),
        ([["genshin-weapon"], ["bluearchive"]], "the range is 2×1"),
        ([("rate", 6)], "#NUM! banner, row 1, rate: 6 is out of range"),
        ([("rate", 0)], "the top rarity never comes"),
        ([("rate", 0.1), ("featured chance", 0)], "the wanted item never comes"),
        ([("rate", 0.1), ("soft pity", 5)], "soft pity is given without soft pity step"),
        ([("rate", 0.1), ("soft pity step 2", 0.1)], "soft pity step 2 is given without soft pity"),
        ([("rate", 0.1), ("soft pity", 5), ("soft pity step", 1e-6)], "still rising"),
        ([GENSHIN, ("hard pity", 50)], "soft pity at pull 74 comes after hard pity at 50"),
        ([GENSHIN, ("soft pity 2", 70), ("soft pity step 2", 0.1)], "in rising order"),
        ([GENSHIN, ("spark", 100)], "radiance and spark both need"),
        ([GENSHIN, ("first copy", 100)], "radiance and first copy both need"),
        ([GENSHIN, ("yields to", "genshin-4star-any")], "itself yields"),
        ([GENSHIN, ("source", CellError("#REF!"))], "#REF! banner, row 2, column 2"),
    ],
)  # fmt: skip
def test_a_wrong_banner_is_named(banner, message):
    assert message in refusal(ludosheet.pity_prob, banner, 10)


@pytest.mark.parametrize(
    ("banner", "state", "message"),
    [
        ("genshin-weapon", (80, False, 0), "pity: 80 cannot happen"),
        ("arknights-limited", (0, True, 0), "guaranteed: this banner has no guarantee"),
        ("genshin-weapon", (0, False, 2), "counter: 2 cannot happen, since it is the fate points"),
        ("genshin-character", (0, False, 4), "counter: 4 cannot happen"),
        ("bluearchive", (0, False, 200), "counter: 200 cannot happen"),
        ("zenless-agent", (0, False, 1), "counter: 1 cannot happen, since this banner has no"),
    ],
)
def test_an_impossible_state_is_named(banner, state, message):
    assert f"#NUM! {message}" in refusal(ludosheet.pity_mean, banner, 1, *state)
    assert f"plan, row 1, {message}" in refusal(ludosheet.pity_plan, [[banner, 1, 9, *state]])


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ([["custom", 1, 9]], "none is given"),
        ([["bluearchive", None, 9]], "copies: it is blank"),
        ([["bluearchive", 1]], "it has 2 columns"),
        ([["bluearchive", 1, -9]], "pulls gained: -9 is out of range"),
        ([["bluearchive", 1, 9], [None] * 3, ["bluearchive", 1, 9]], "row 2: it is blank"),
        ([["zenless-agent", 1, 9, 0], ["zenless-agent", 1, 9, 5]], "its earlier goal"),
    ],
)
def test_a_wrong_plan_is_named(plan, message):
    assert message in refusal(ludosheet.pity_plan, plan)


def test_settings_are_read_as_people_write_them():
    written = [
        ["Setting", "Value", None],
        [" RATE: ", "0.6%", None],
        [None, None, None],
        ["Hard_Pity", "90", None],
        ["soft pity", None, None],
        ["featured chance", "1/2", None],
        ["guarantee", "Yes", None],
        ["source", "a wiki", None],
    ]
    assert ludosheet.pity_banner(written) == ludosheet.pity_banner("genshin-character-published")


@pytest.mark.parametrize(
    ("written", "chance"),
    [("50/50", 0.5), ("75 / 25", 0.75), ("56.25:43.75", 0.5625), ("1/4", 0.25)],
)
def test_a_featured_chance_may_be_a_split(written, chance):
    assert ludosheet.pity_banner([("rate", 1), ("featured chance", written)])[1][1] == chance


def test_a_price_is_a_note():
    banner = [("rate", 0.1), ("pull cost", 160), ("currency", "gems")]
    assert ludosheet.pity_banner(banner) == [["rate", 0.1]]


def test_none_switches_off_soft_pity_with_its_steps():
    plain = [("soft pity", "None"), ("based on", "wuwa-weapon")]
    assert ludosheet.pity_banner(plain) == [["rate", 0.008], ["hard pity", 80]]


def test_piecewise_needs_a_guarantee_of_one_item():
    assert refusal(ludosheet.pity_approx, "genshin-weapon", 9, "piecewise").startswith("#N/A")


def test_every_preset_has_its_source():
    header, *presets = ludosheet.pity_banner()
    assert header[:4] == ["Preset", "Source", "Date", "Official"]
    assert presets[0][0] == "arknights-limited"
    assert all(0 < len(cell) <= 255 for row in presets for cell in row)  # older Excel's limit


@pytest.mark.parametrize(("name", "label"), preset_labels().items())
def test_a_preset_answers_to_its_label(name, label):
    for typed in (label, f" {label.upper()} ", label.replace(":", "")):
        assert find_preset(typed) == name
    assert ludosheet.pity_banner(label) == ludosheet.pity_banner(name)
    has_counter = not ludosheet.ludo_why("PITY_PROB", name, 1, 1, 0, False, 1)
    assert bool(preset(name).words.counter) == has_counter


def test_labels_work_in_settings_and_plans():
    own = [("based on", "Star Rail: light cone")]
    plan = [["My own banner", 1, 80], ["Fate/Grand Order", 1, 200]]
    assert ludosheet.pity_plan(plan, own) == ludosheet.pity_plan(
        [["starrail-cone", 1, 80], ["fgo", 1, 200]]
    )
    assert 'mean "Star Rail: light cone"?' in ludosheet.ludo_why("PITY_MEAN", "Star Rail: lightcon")
