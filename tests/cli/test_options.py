"""Every kind's declared options: alone, as its examples, and in seeded combinations."""

import json
import random
import re
from pathlib import Path

import pytest

from ludosheet.workbooks import options
from ludosheet.workbooks.options.kinds import Choice, Switch
from tests.support.options import arguments_for

COMBINATIONS = 5
ODD_VALUES = ["0", "-1", "1", "2.5", "1e9", "nan", "inf", "100%", "", "ü"]


def good_values(report, option):
    good = [option.example] * bool(option.example) + ["yes"] * isinstance(option.kind, Switch)
    good += [each.typed[option.name] for each in report.examples if option.name in each.typed]
    return good + (list(option.kind.labels) if isinstance(option.kind, Choice) else [])


def combination(report, seed):
    """An example with a few options changed: mostly to good values, so that it gets far."""
    chance = random.Random(seed)
    typed = dict(chance.choice(report.examples).typed)
    offered = [option for option in report.options if option.on_page]
    for option in chance.sample(offered, min(len(offered), chance.randint(1, 3))):
        good = good_values(report, option)
        if good or chance.random() < 0.2:
            is_good = good and chance.random() < 0.8
            typed[option.name] = chance.choice(good if is_good else ODD_VALUES)
            for rival in report.rivals(option.name):
                typed.pop(rival, None)
    return typed, ["--live"] * chance.randint(0, 1)


@pytest.mark.parametrize("seed", range(COMBINATIONS))
@pytest.mark.parametrize("kind", options.REPORTS)
def test_any_combination_gives_a_report_or_a_clear_error(cli, kind, seed):
    typed, flags = combination(options.report(kind), f"{kind} {seed}")
    require_report_or_error(cli, kind, typed, flags)


@pytest.mark.parametrize("kind", options.REPORTS)
def test_each_option_goes_with_a_live_report(cli, kind):
    report = options.report(kind)
    for option in report.options:
        for value in good_values(report, option)[:1]:
            typed = report.examples[0].typed | {option.name: value}
            if typed != report.examples[0].typed:
                typed |= dict.fromkeys(report.rivals(option.name))
                require_report_or_error(cli, kind, typed, ["--live"])


def require_report_or_error(cli, kind, typed, flags):
    Path("report.xlsx").unlink(missing_ok=True)
    outcome = cli(*arguments_for(kind, typed), *flags, "--json", "-o", "report.xlsx")
    assert Path("report.xlsx").exists() == (outcome.status == 0)
    if outcome.status == 0:
        assert json.loads(outcome.out)
    else:
        assert re.fullmatch(r".{20,}[.?]\n", outcome.err)


@pytest.mark.parametrize("kind", options.REPORTS)
def test_a_declaration_names_only_its_own_options(kind):
    report = options.report(kind)
    names = [option.name for option in report.options]
    labels = [option.label for option in report.options]
    assert len(set(names)) == len(set(labels)) == len(names)
    assert report.examples
    for named in [*report.exclusive, *(example.typed for example in report.examples)]:
        assert set(named) <= set(names)


def test_a_default_that_is_typed_counts_as_given(cli):
    def pulls(*more):
        outcome = cli("report", "pity", "--savings", "1600", *more, "--json", "--force")
        return json.loads(outcome.out)["pulls"]

    assert (pulls(), pulls("--pulls", "100"), pulls("--pulls", "1,000")) == (10, 110, 1010)


def test_options_that_exclude_each_other_are_bad_usage(cli):
    outcome = cli("report", "skill", "moves.csv", "--level", "0", "--elo", "1500")
    assert (outcome.status, "not allowed with" in outcome.err) == (2, True)
