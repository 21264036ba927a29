"""What the page's worker gets from Python. tests/browser/ has the page itself."""

import json
import re

import pytest

from ludosheet.workbooks.page import catalog
from ludosheet.workbooks.page.requests import respond
from ludosheet.workbooks.page.wording import link_in
from tests.support.paths import ROOT

KINDS = catalog.kinds(ROOT)
GAME = b",L,R\nU,3,-1\nD,-2,4"


def ask(kind, typed, files=(), sheet=""):
    names = [[option, name] for option, name, _ in files]
    request = {"task": "answer", "kind": kind, "typed": typed, "files": names, "sheet": sheet}
    return json.loads(respond(json.dumps(request), *(content for _, _, content in files)))


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind["name"])
def test_every_example_opens_with_its_answer_and_names_no_flag(kind):
    for example in kind["examples"]:
        first = ask(kind["name"], example["typed"])
        assert "answer" in [block.get("style") for block in first["lead"]]
        for sheet in first["sheets"]:
            answer = ask(kind["name"], example["typed"], sheet=sheet)
            assert not re.findall(r".{0,40}(?:\s--[a-z]+|ludosheet report)", json.dumps(answer))


@pytest.mark.parametrize(
    ("kind", "typed", "field"),
    [
        ("odds", {"rate": "often"}, "rate"),
        ("odds", {"rate": "150%"}, "rate"),
        ("odds", {"rate": "1%", "target": "120%"}, "target"),
        ("odds", {"rate": "1%", "copies": "1.5"}, "copies"),
        ("odds", {"rate": "1%", "rolls": "-1"}, "rolls"),
        ("odds", {}, "rate"),
        ("pity", {"pity": "500"}, "pity"),
        ("pity", {"pulls": "-5"}, "pulls"),
        ("pity", {"copies": "0"}, "copies"),
        ("pity", {"price": "-1"}, "price"),
        ("pity", {"banner": "fgo", "file": "rate,1%"}, "banner"),
        ("roll", {"rolls": "3d"}, "rolls"),
        ("roll", {"rolls": "d6", "target": "x"}, "target"),
        ("game", {}, "file"),
        ("game", {"file": "a,b\n1,x\n2,3"}, "file"),
        ("skill", {"file": "a,0.1\nb,0.2", "level": "99"}, "level"),
        ("venture", {"others": "-1"}, "others"),
        ("venture", {"provinces": "99"}, "provinces"),
    ],
)
def test_a_problem_belongs_to_its_field_and_names_no_flag(kind, typed, field):
    problem = ask(kind, typed)["problem"]
    assert (problem["field"], "--" in problem["text"]) == (field, False), problem["text"]


@pytest.mark.parametrize("name", ["-", "..", "a/b.csv", "é" * 300, "日本語" * 50, "nul\0.csv"])
def test_a_file_is_read_whatever_its_name(name):
    assert "lead" in ask("game", {}, [("file", name, GAME)])


def test_advice_for_a_terminal_is_left_out():
    assert ask("roll", {"rolls": "d6\n" * 7})["problem"]["text"].endswith("Give fewer.")


def test_a_plan_says_which_fields_it_does_not_use():
    plan = "banner,copies,pulls gained\nfgo,1,100"
    (guess,) = ask("pity", {"plan": plan, "pulls": "20"})["account"]["guesses"]
    assert guess["text"].endswith("does not use “Pulls”.")


def test_a_guess_names_a_choice_by_its_label():
    guesses = ask("history", {"file": "76, 12, 81"})["account"]["guesses"]
    assert "Genshin: character" in " ".join(guess["text"] for guess in guesses)


def test_two_files_of_one_name_stay_apart():
    banner, plan = b"rate,1%\nhard pity,70", b"banner,copies,pulls gained\ncustom,1,50"
    assert "lead" in ask("pity", {}, [("file", "a.csv", banner), ("plan", "a.csv", plan)])


def test_an_option_that_needs_a_program_is_absent():
    (skill,) = (kind for kind in KINDS if kind["name"] == "skill")
    assert {"fen", "engine"}.isdisjoint(field["name"] for field in skill["fields"])
    assert ask("skill", {"fen": "startpos"})["problem"]["field"] == "file"


def test_a_suggested_command_becomes_a_link():
    link = link_in("Next: ludosheet report pity --banner fgo --guaranteed --pity 3")
    assert link["typed"] == {"banner": "fgo", "guaranteed": "yes", "pity": "3"}
    assert link_in("Run ludosheet report pity --pity 3 and read it.") is None
