"""The report and its reader, and both templates in real Calc."""

import json
import random
from pathlib import Path

import openpyxl
import pytest

from ludosheet import chain_mean, chain_prob, chain_quantile
from ludosheet.workbooks.options.chain import REPORT
from tests.support.calc import recalculated
from tests.support.paths import ROOT
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import stored_values, template_fixture

template = template_fixture("chain")
portable = template_fixture("chain", portable=True)

LADDER = 'from,to,chance,gold\n,s+1,0.6,10\n,"max(s-1,0)",,10\n'
TENNIS = (
    "from,to,chance\ndeuce,ad in,60%\ndeuce,ad out\nad in,won,60%\nad in,deuce\n"
    "ad out,deuce,60%\nad out,lost\n"
)


@pytest.fixture
def report(cli):
    def run(text, *options, start="s=0", goal="3"):
        Path("rules.csv").write_text(text, "utf-8")
        given = ["--start", start, *["--goal", goal] * bool(goal)]
        return cli("report", "chain", "rules.csv", "--force", *given, *options)

    return run


@pytest.mark.parametrize(
    ("example", "key", "expected"),
    [
        (0, "mean", 671.083676268861),
        (1, "chance", 0.56759287213513),
        (2, "mean", 39.225122308235),
        (3, "chance", 0.595125),
        (4, "chance", 1),
        (5, "mean", 12.5452323519554),
    ],
)
def test_the_examples(cli, example, key, expected):
    typed = dict(REPORT.examples[example].typed)
    file, options = ROOT / typed.pop("file"), (f"--{name}={text}" for name, text in typed.items())
    found = json.loads(cli("report", "chain", file, *options, "--json").out)
    assert found[key] == ten_digits(expected)
    assert {used for *_, used in found["rules"]} == {"yes"}


@pytest.mark.parametrize("live", [[], ["--live"]])
def test_the_plan_and_what_it_saves(report, live):
    text = (ROOT / "examples/chains/upgrade.csv").read_text()
    asked = ["--of", "gold", "--budget", 500, *live]
    printed = report(text, *asked, start="level=0", goal="5").out
    assert "At the start, choose “plain”. At level=4, choose “protect”." in printed
    assert "The plan saves 185.58 gold over always choosing “protect”." in printed
    found = json.loads(report(text, *asked, "--json", start="level=0", goal="5").out)
    assert found["chance_within"] == ten_digits(0.493755412109216)
    assert found["budgets"][1] == [0.9, 1090]
    assert found["plan"][3] == ["level=3", "plain", ten_digits(557.503429355281)]
    plain = [row.split(",") for row in ("from,to,chance,gold", ",s+1,0.9-0.15*s,10+10*s")]
    plain += [["", 0, "0.05*s", "10+10*s"], ["", "max(s-1,0)", "", "10+10*s"]]
    assert found["always"][0][:2] == ["plain", ten_digits(chain_mean(plain, "s=0", 5, "gold"))]


def test_budgets_that_cannot_be_given_are_explained(report):
    printed = report("from,to,chance,gold\n,s+1,0.05,125300\n,0,,125301\n", "--of", "gold").out
    assert "There is no chance by budget" in printed and "such as thousands" in printed


@pytest.mark.parametrize("more", [[], ["--live"], ["--budget", 9]])
def test_a_goal_that_no_state_meets_is_warned_of_and_gets_no_plan(report, more):
    text = (ROOT / "examples/chains/upgrade.csv").read_text()
    printed = report(text, *more, start="level=0", goal="-1").out
    assert "no state that meets this goal. Check the goal" in printed
    assert "choos" not in printed and "best choices" not in printed
    cells = " ".join(map(str, stored_values("rules-report.xlsx").values()))
    assert "Check the goal: it is never met" in cells and "no tally has a mean" in cells
    assert "Check the goal" not in report("from,to\ns<3,s+1\n", goal="").out


def test_a_goal_that_lets_the_process_run_away_is_named(report):
    assert "Also check the goal, -1:" in report("from,to\n,s+d6\n", goal="-1").err


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("from,to,chance,gold\n,s+1,50%,10\n,s,50%\n", "“gold” is blank on line 3"),
        ("from,to,chance,gold\n,s+1,50%\n,s,25%,9\n,0,,9\n", "“gold” is blank on line 2"),
        ("from,to,Chance %\n,s+1,0.9\n,s\n", "in percent: 0.5 is 0.5%"),
        ("from,to,chance,Fail %\n,s+1,50%,50%\n,s,,50%\n", "2 rules, adding up “Fail %”."),
        ("from,to,chance,hours\n,s+1,,0.5\n", "takes 3 steps"),
    ],
)
def test_what_may_be_meant_otherwise_is_said(report, text, said):
    assert said in report(text).out


def test_a_label_may_start_with_a_hash(report):
    done = report("from,to,chance\n# ranks\n#2,#1,25%\n#2,#2\n", "--json", start="#2", goal="#1")
    assert json.loads(done.out)["mean"] == ten_digits(4)


def test_a_misspelt_label_is_pointed_out(report):
    printed = report(TENNIS.replace("deuce,ad in", "deuce,ad ni"), start="deuce", goal="won").out
    assert "the chance of reaching won is 0%" in printed
    assert "Rows 4 and 5 are never used." in printed
    assert 'No row starts from "ad ni". Is "ad in" meant?' in printed


@pytest.mark.parametrize(
    "text",
    [
        LADDER.replace('"', ""),
        "from;to;chance;gold\n;s+1;0,6;10\n;max(s-1;0);;10\n",
        "from\tto\tchance\tgold\n\ts+1\t3/5\t10\n\tmax(s-1, 0)\t\t10\n",
        "My ladder\n\nGold,Chance (%),To,From\n10,60,s+1\n\n10,,max(s-1,0)\nAs on the wiki\n",
        "| from | to | chance | gold |\n|--|--|--|--|\n||s+1|60%|10|\n| | max(s-1,0) | | 10 |",
        "| from | to | chance | gold |\n|--|--|--|--|\n||`s+1`|`0.6`|10|\n||`max(s-1,0)`|-|10|",
        "From level;To level;Chance %;gold\n;s+1;3 in 5;10\n;max(s-1;0);the rest;10\n",
        "State,Next state,Probability,gold,Comment\n,s+1,60%,$10,it works\n,max(s-1,0),,$10,1-2\n",
    ],
)
def test_a_table_as_people_type_it(report, text):
    rules = [["from", "to", "chance"], ["", "s+1", 0.6], ["", "max(s-1,0)", ""]]
    found = json.loads(report(text, "--of", "gold", "--json").out)
    assert found["mean"] == ten_digits(10 * chain_mean(rules, "s=0", 3))


def test_a_spreadsheet_with_a_margin(cli):
    book = openpyxl.Workbook()
    for row in [["Tennis"], [], *([None, *line.split(",")] for line in TENNIS.splitlines())]:
        book.active.append(row)
    book.save("rules.xlsx")
    done = cli("report", "chain", "rules.xlsx", "--start", "Deuce", "--goal", "won", "--json")
    assert json.loads(done.out)["chance"] == ten_digits(9 / 13)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a,b\n1,2\n", "", "no line has the headings “from” and “to”"),
        (
            f"Title\n\n{LADDER}".replace(",,", ",0.3,"),
            "",
            "rules.csv, rows 4 and 5, in the state s=0",
        ),
        ("from;to\n;r=d6; s=s+r\n", "", "line 2, column 3: the line has more cells"),
        ("from,to\ns<3,s=s+1, t=0, u=0\n", "", "line 2, column 3: the line has more cells"),
        ("from,to,Success\n0,1,100%\n1,3,50%\n", "", "“Success” looks like chances"),
        ("from,to,Odds\n,s+1,1/6\n", "", "“Odds” looks like chances"),
        ("from,to,Chanse\n,s+1,0.9-0.1*s\n", "", "“Chanse” looks like chances"),
        ("from,to,Win %\n,s+1,90\n", "", "head it “chance %”"),
        ("from,to,gold\n,s+1,10-20\n", "", "row 2, gold: 10-20 subtracts"),
        ("from;to;gold\n;s+1;max(1,5;s)\n", "", "Write 1,5 as 1.5"),
        ("from,to,gold\n,s+1,1.5k\n", "", "is no number. Write it in full"),
        ("from,to,gold,notes\n,s+1,1,500\n", "", "line 2, column 3: the comma cuts 1,500"),
        ("from,to,gold,gems\n,s+1,20,000\n", "", "write 20000"),
        (LADDER, "--goal s>2;s<5", "For both, write and(s>2, s<5)."),
        (LADDER, "--of glod", '--of: the table has no tally "glod". Did you mean "gold"?'),
        (LADDER, "--goal t=3", "--goal: at character 1"),
        (LADDER.replace("10", "0.5"), "--of gold --budget 3", "--of: a budget needs whole amounts"),
    ],
)
def test_a_mistake_is_told_by_its_line_or_its_option(report, text, options, message):
    done = report(text, *options.split())
    assert (done.status, message in done.err) == (1, True), done.err


def test_the_template_follows_other_rules(template):
    rules = [line.split(",") for line in TENNIS.splitlines()]
    rules = [row + [""] * (8 - len(row)) for row in rules]
    found = recalculated(template, {"rules": rules, "start": "deuce", "goal": "won", "budget": 4})
    assert found.named("check") == "OK"
    assert found.named("chance_within") == ten_digits(0.36 * 1.48)
    assert (found.named("key_figure"), found.named("planned")) == ("53.3%", "chance")
    wrong = recalculated(template, {"counted": "silver"})
    assert wrong.named("check").startswith('What to count: the table has no tally "silver"')


def _ladder(random):
    lowest, count = random.choice([0, 0, 12]), random.choice([1, 2, 5, 12, 30])
    restart, rows = lowest + random.randrange(count), []
    for level in range(lowest, lowest + count):
        fall = random.randint(0, 30) * (level > lowest)
        broken = random.randint(0, 3) * (level >= restart)
        rise = random.randint(5, 100 - fall - broken)
        stay = (100 - rise - fall - broken) / 100 if random.random() < 0.5 else ""
        rows.append([level, random.randint(0, 500), rise / 100, stay, fall / 100, broken / 100])
    start = lowest + random.randrange(count)
    goal = random.choice([lowest + count, random.randint(start + 1, lowest + count)])
    tries = random.choice([0, 7, 200, 5001, 100_000])
    asked = {"start": start, "goal": goal, "tries": tries, "restart": restart, "break_cost": 77}
    rows += [[""] * 6] * (30 - count)
    random.shuffle(rows)
    return {**asked, "ladder": rows}


def test_the_portable_ladder_equals_the_formulas(portable):
    cases = [_ladder(random.Random(seed)) for seed in range(8)]
    names = ["mean_tries", "mean_cost", "mean_breaks", "chance", "key_figure"]
    for case, found in zip(cases, refilled(portable, cases, names), strict=True):
        rules = [["from", "to", "chance", "cost", "breaks"]]
        for level, cost, rise, _, fall, broken in (row for row in case["ladder"] if row[0] != ""):
            rules += [[level, level + 1, rise, cost, 0], [level, level - 1, fall, cost, 0]]
            rules += [[level, case["restart"], broken, cost + 77, 1], [level, level, "", cost, 0]]
        chain = rules, f"s={case['start']}", case["goal"]
        assert found["check"] == "OK", case
        for name, of in (("mean_tries", "steps"), ("mean_cost", "cost"), ("mean_breaks", "breaks")):
            assert found[name] == ten_digits(chain_mean(*chain, of)), case
        assert found["chance"] == ten_digits(chain_prob(*chain, case["tries"])), case


def test_the_portable_ladder_s_tries_for_each_chance(portable):
    sheet = openpyxl.load_workbook(portable, data_only=True)["Chances"]
    shown = {row[0]: row[1] for row in sheet.iter_rows(values_only=True)}
    rules = [["from", "to", "chance"]]
    chances = [(90, 0, 0), (75, 20, 5), (60, 20, 5), (45, 30, 10), (30, 30, 10)]
    for level, (rise, fall, broken) in enumerate(chances):
        ends = {"s+1": rise / 100, "s-1": fall / 100, 0: broken / 100, "s": ""}
        rules += [[level, *end] for end in ends.items()]
    for target in (0.5, 0.9, 0.99):
        assert shown[target] == chain_quantile(rules, "s=0", 5, target)
    assert shown[48] == ten_digits(chain_prob(rules, "s=0", 5, 48))


def test_the_portable_ladder_says_what_is_wrong(portable):
    def with_rows(*rows, **more):
        filled = [[*row, *[""] * (6 - len(row))] for row in (*rows, *[()] * (30 - len(rows)))]
        return {"ladder": filled, "goal": 2, **more}

    first = 0, 5, 0.5
    cases = {
        "No row has level 1.": with_rows(first),
        "Level 1: a chance is over 100%.": with_rows(first, (1, 5, 60)),
        "Level 1: the chances add up to 90%.": with_rows(first, (1, 5, 0.5, 0.4)),
        "Level 0: it has two rows.": with_rows(first, first),
        "Level 1: give its chance to rise.": with_rows(first, (1, 5)),
        "Level 0: it can fall": with_rows((0, 5, 0.5, "", 0.1), (1, 5, 1)),
        "Level after a break: give one from 0 to 1": with_rows(
            first, (1, 5, 0.5, "", "", 0.1), restart=3
        ),
        "Level wanted: give one above": with_rows(first, goal=0),
    }
    for message, found in zip(cases, refilled(portable, cases.values(), []), strict=True):
        assert found["check"].startswith(message)
