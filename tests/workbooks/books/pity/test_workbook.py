import json
from pathlib import Path

import pytest

import ludosheet
from tests.support.calc import recalculated
from tests.support.paths import ROOT
from tests.support.workbooks import stored_values, template_fixture

EXAMPLES = ROOT / "examples"
OWN = [("rate", 0.01), ("hard pity", 70), ("soft pity", 56), ("soft pity step", 0.05)]
OWN += [("featured chance", 0.5), ("guarantee", True)]


def findings(cli, *arguments):
    outcome = cli("report", "pity", "--json", "--force", *arguments)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_report_gives_the_published_figures(cli, live):
    found = findings(
        cli,
        "--banner",
        "Genshin-Character-Classic",
        "--pulls",
        120,
        "--price",
        1.5,
        "--took",
        80,
        *live,
    )
    assert found["chance"] == pytest.approx(0.7049892989044207)  # GGanalysis
    assert found["luck"] == pytest.approx(1 - 0.5102576639138188)
    assert found["pulls_needed"] == {
        "50": 80,
        "90": 155,
        "99": 161,
        "worst_case": 180,
        "mean": pytest.approx(93.4459980594464),
    }
    assert found["cost"]["worst_case"] == 270
    assert found["by_copies"][2][2] == pytest.approx(found["chance"])
    assert [row["pulls"] for row in found["four_stars"]] == [90, 180]
    for row in found["four_stars"]:
        assert row["any_featured"] == pytest.approx(3 * row["particular"])


def test_report_reads_a_banner_and_a_plan(cli):
    Path("plan.csv").write_text(
        "Pulls gained;Banner;Copies;Notes\n100;custom;1;May\n50;genshin-weapon;1\n"
    )
    found = findings(cli, "--banner", EXAMPLES / "my-banner.csv", "--plan", "plan.csv")
    plan = ludosheet.pity_plan([["custom", 1, 100], ["genshin-weapon", 1, 50]], OWN)
    assert found["chance"] == pytest.approx(ludosheet.pity_prob(OWN, 100))
    assert found["plan"] == pytest.approx([row[0] for row in plan])


def test_a_plan_alone_gets_its_budget_and_no_other_answer(cli):
    options = ["--plan", EXAMPLES / "savings-plan.csv", "--price", "$2"]
    found, printed = findings(cli, *options), cli("report", "pity", "--force", *options).out
    plan = [["genshin-character", 1, 120, 30, False, 1], ["genshin-weapon", 1, 60, 0, False, 0]]
    plan.append(["genshin-character", 1, 110, 0, False, 0])
    more = ludosheet.pity_plan_pulls(plan, 0.9)
    assert [found[f"plan_{key}"]["90"] for key in ("pulls", "cost")] == [more, 2 * more]
    assert (found["pulls"], found["plan_currency"]["90"]) == (100, 160 * more)
    assert f"start with 0, {more} or" in printed
    assert "With 100 pulls" not in printed
    assert "With 100 pulls" in cli("report", "pity", "--force", *options, "--pulls", 100).out
    assert findings(cli, *options, "--savings", 160 * more)["plan_pulls"]["90"] == 0


@pytest.mark.parametrize(
    ("options", "pulls"),
    [
        (["--savings", "16000"], 100),
        (["--savings", "16,159", "--pulls", 5], 105),
        (["--savings", "16.000"], 100),
        (["--savings", 900, "--banner", "fgo"], 330),
        (["--savings", 1000, "based.csv"], 6),
        (["--savings", 1000, "priced.csv"], 40),
    ],
)
@pytest.mark.parametrize("live", [[], ["--live"]])
def test_savings_become_pulls(cli, options, pulls, live):
    Path("based.csv").write_text("based on,zenless-agent")
    Path("priced.csv").write_text("based on,zenless-agent\npull cost,25\ncurrency,gems")
    assert findings(cli, *options, *live)["pulls"] == pulls


def test_a_report_takes_and_speaks_the_players_words(cli):
    options = ["--banner", "Fate/Grand Order", "--copies", 2, "--pulls", 5, "--counter", 7]
    assert findings(cli, *options)["banner"] == "fgo"
    assert (
        "With 5 pulls on Fate/Grand Order, your chance of 2 copies (NP2) is 1 in 1,588. "
        "Pulls on this banner: 7."
    ) in cli("report", "pity", "--force", *options).out


@pytest.mark.parametrize(
    ("took", "words"),
    [
        (1, "is very lucky: only 1 in 333 players is as quick."),
        (75, "is lucky: 72.5% of players need more."),
        (80, "is about average: 49.0% of players need more."),
        (120, "is unlucky: 29.5% of players need more."),
        (170, "is very unlucky: only 1 in "),
        (180, "is very unlucky: nobody needs more."),
    ],
)
def test_luck_has_bands(cli, took, words):
    assert words in cli("report", "pity", "--took", took).out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--banner", "bluearchive", "--pity", 120], "Points”: then your chance is 100%."),
        (["--banner", "fgo", "--pity", 120], "banner”: then your chance is 55.2%."),
        (["--banner", "nikke", "--pity", 250], "its counter, “Gold Mileage Tickets”."),
        (["--banner", "arknights-single", "--pity", 20], "No pulls on this banner were counted"),
        (["--copies", 3, "--pulls", 300], "A new account's is 1: then"),
        (["--copies", 3, "--counter", 0], None),
        (["--banner", "zenless-agent", "--pity", 20], None),
    ],
)
def test_an_assumption_about_the_counter_is_said(cli, options, words):
    said = findings(cli, *options)["assumption"]
    assert words in said if words else said is None


def test_a_plan_says_its_assumptions(cli):
    Path("plan.csv").write_text("bluearchive,1,90,120\ngenshin-character,1,90")
    pity, radiance = findings(cli, "--plan", "plan.csv")["account"]["assumed"]
    assert "the pity of 120 changes nothing" in pity
    assert "was taken as 0" in radiance


@pytest.mark.parametrize(
    ("text", "options", "left_out"),
    [
        ('rate,1 in 100\nhard pity,"1,000"\nfeatured chance,75/25\n\nguarantee,yes', [], 0),
        ("Meu banner\nConfiguração;Valor;Observações\ntaxa;1%;oficial\nhard pity;1000\n"
         "featured chance;75/25\ngarantia;sim\n\n* Copiado da wiki em maio", [], 4),
        ("x,,\n7,rate,1%\n8,hard pity,1000\n9,featured chance,0.75\n,guarantee,yes",
         ["--range", "B2:C5"], 4),
    ],
    ids=range(3),
)  # fmt: skip
def test_every_cell_of_a_banner_file_is_accounted_for(cli, text, options, left_out):
    Path("in.csv").write_text(text, "utf-8")
    found = findings(cli, "in.csv", *options)
    banner = [("rate", 0.01), ("hard pity", 1000), ("featured chance", 0.75), ("guarantee", True)]
    assert found["pulls_needed"]["worst_case"] == 2000
    assert found["chance"] == pytest.approx(ludosheet.pity_prob(banner, 100))
    assert found["account"]["cells_left_out"] == left_out


def test_a_plan_may_be_in_portuguese(cli):
    text = "Banner;Cópias;Tiros ganhos;Garantido\nzenless-agent;1;80;sim\n\nFeito em maio, no papel"
    Path("plan.csv").write_text(text, "utf-8")
    chance = ludosheet.pity_prob("zenless-agent", 80, 1, 0, True)
    assert findings(cli, "--plan", "plan.csv")["plan"] == [pytest.approx(chance)]


def test_a_costly_curve_is_not_refused_as_one_call(cli):
    Path("rare.csv").write_text("rate,1 in 100000\nspark,70000")
    assert findings(cli, "rare.csv")["pulls_needed"]["worst_case"] == 70_000


def test_report_does_not_call_the_impossible_lucky(cli):
    assert (
        "7 copies cannot come in 5 pulls." in cli("report", "pity", "--copies", 7, "--took", 5).out
    )


def test_report_says_when_there_is_no_worst_case(cli):
    outcome = cli("report", "pity", "--banner", "genshin-4star-one", "--pulls", 400)
    assert "is over 99.9%" in outcome.out
    assert "no number is certain" in outcome.out
    assert "The four-stars on the way" not in stored_values("pity-report.xlsx").values()


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", ["--banner", "genshin-charcter"], 'Did you mean "genshin-character"?'),
        ("", ["--pity", 90], "pity: 90 cannot happen"),
        ("", ["--price", -1], "Price of a pull: give a number"),
        ("rate,1%\nhard pitty,50", ["in.csv"], 'line 2: "hard pitty" is not a setting. Did you'),
        ("rate,1%\nhard pity 50", ["in.csv"], 'line 2: "hard pity 50" is not a setting and a'),
        ("hard pity=50\nrate,1%", ["in.csv"], '"hard pity=50" is not a setting and a value'),
        ("rate,1%\n\nhard pitty 50", ["in.csv"], '"hard pitty 50" is not a setting and a'),
        ("rate,1%\n\ngarantee,yes", ["in.csv"], '"garantee" is not a setting'),
        ("rate,1%", ["in.csv", "--savings", 100], "does not say what a pull costs"),
        ("rate,1%\npull cost,free", ["in.csv"], 'line 2, pull cost: "free" is not a number'),
        ("", ["--savings", -5], "--savings: -5 is out of range"),
        ("nikke,1,9\n\nfgo", ["--plan", "in.csv"], "line 3, copies: it is blank"),
        ("rate,6", ["in.csv"], "in.csv, line 1, rate: 6 is out of range"),
        ("rate,1%", ["--banner", "in.csv", "-o", "in.csv", "--force"], "in.csv"),
        ("bluearchive,1,9\nwuwa,1,9", ["--plan", "in.csv"], 'line 2, banner: "wuwa" is not a'),
        ("banner,copies,cash\nbluearchive,1,9", ["--plan", "in.csv"], '"cash" is not a heading'),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(cli, text, options, message):
    Path("in.csv").write_text(text)
    outcome = cli("report", "pity", *options)
    assert outcome.status == 1
    assert message in outcome.err
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("in.csv", text)]


template = template_fixture("pity")


def test_template_follows_another_preset(template):
    changes = {"banner": "genshin-weapon", "pulls": 600, "copies": 7, "pity": 40, "counter": 0}
    plan = [["genshin-character-classic", 7, 1100], ["genshin-weapon", 5, 0]]
    calc = recalculated(template, changes | {"guaranteed": "yes", "took": None, "plan": plan})
    assert not calc.errors
    assert calc.named("chance") == pytest.approx(0.6196784216243288)  # GGanalysis
    assert "Your chance of meeting both goals is 53.8%" in calc.text
    assert "only for Genshin's character banners" in calc.text
    assert "Piecewise (as base here)" in calc.text


def test_template_buys_pulls_with_savings(template):
    calc = recalculated(template, {"banner": "Star Rail: light cone", "pulls": 5, "savings": 8100})
    assert calc.named("chance") == pytest.approx(ludosheet.pity_prob("starrail-cone", 55))
    assert "With 55 pulls (50 from 8,100 Stellar Jade) on Star Rail: light cone" in calc.text
    assert "1 copy (S1)" in calc.text


def test_template_follows_a_banner_of_ones_own(template):
    own = [["rate", "1/50"], ["spark", 40]]
    changes = {"banner": "custom", "own": own, "pulls": 30, "took": 48}
    calc = recalculated(template, changes | {"plan": None})
    assert not calc.errors
    assert calc.named("chance") == pytest.approx(1 - 0.98**30)
    assert calc.named("mean_copies") == pytest.approx(30 / 50)
    assert "It cannot take 48 pulls: the worst case is 40." in calc.text


@pytest.mark.parametrize(
    ("changes", "check", "message"),
    [
        ({"banner": None}, "check", "Banner: choose one"),
        ({"banner": "genshin-wepon"}, "check", "“genshin-wepon” is not in the list"),
        ({"pulls": None}, "check", "Pulls: type the pulls"),
        ({"pulls": 45_000}, "check", "looks like a date"),
        ({"pity": 95}, "check", "pull 90 is certain"),
        ({"guaranteed": "maybe"}, "check", "choose yes or no"),
        ({"banner": "My own banner"}, "check", "Type them on the sheet Banner"),
        ({"banner": "custom", "own": [["hard pity", 50]]}, "check", "it has no rate"),
        (
            {"banner": "custom", "own": [["rate", 0.1]], "Banner!A200": "spark"},
            "check",
            "just outside your own banner",
        ),
        ({"plan": [["genshin-weapon", "two", 5]]}, "plan_check", '"two" is not a number'),
        ({"plan": [["Blue Archive"], ["Blue Archive", 1, 9]]}, "plan_check", "copies: it is blank"),
    ],
)
def test_template_names_a_wrong_input(template, changes, check, message):
    calc = recalculated(template, changes)
    assert message in calc.named(check)
    assert not calc.errors
