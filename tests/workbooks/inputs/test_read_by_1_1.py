"""A game, list or history that release 1.1 read rightly still reads, with no new option.

`read_by_1.1.json` has a mark for each seed from 0: 1 if that release gave the file's true content,
? if it asked, and 0 if it misread it. They come from `marks_of`, run with that release.
"""

import json
import random
from pathlib import Path

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.game import read_game
from ludosheet.workbooks.inputs.history import PullOptions, read_history
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.inputs.pity import read_banner, read_plan
from ludosheet.workbooks.inputs.skill.moves import read_moves
from tests.workbooks.inputs.generators import games, histories, lists

MARKS = Path(__file__).with_name("read_by_1.1.json")


def game(file, options):
    found = read_game(file, options.get("labels"), options.get("payoffs")).question
    return found.payoffs, found.column_payoffs


def history(file, _):
    banners = read_history(file, PullOptions())[0].banners
    return sorted(([hit.pulls for hit in each.hits or ()], each.pulls_since) for each in banners)


SUBJECTS = {
    "matrix": (games.matrix, game, 400),
    "brackets": (games.brackets, game, 30),
    "pairs": (games.pairs, game, 200),
    "chart": (games.chart, game, 250),
    "cases": (games.cases, game, 150),
    "loot": (lists.loot, lambda file, _: read_drops(file)[0], 250),
    "moves": (lists.moves, lambda file, options: read_moves(file, options.get("unit"))[0], 200),
    "banner": (lists.banner, lambda file, _: read_banner(file).settings, 80),
    "plan": (lists.plan, lambda file, _: [goal[:3] for goal in read_plan(file, ())[0]], 80),
    "table of pulls": (histories.table, history, 100),
    "export": (histories.export, history, 30),
}


def rounded(value):
    if isinstance(value, list | tuple):
        return [rounded(each) for each in value]
    return float(f"{value:.10g}") + 0 if isinstance(value, int | float) else value


def marks_of(subject, path):
    generate, read, files = SUBJECTS[subject]
    for seed in range(files):
        content, truth, options = generate(random.Random(seed))
        options = options or {}
        path.write_bytes(content)
        try:
            found = read(UserFile(path, columns=options.get("columns", ())), options)
            yield str(int(rounded(found) == rounded(truth)))
        except LudoError:
            yield "?"


@pytest.mark.parametrize("subject", SUBJECTS)
def test_what_was_read_still_reads_and_what_was_asked_is_not_misread(tmp_path, subject):
    before = json.loads(MARKS.read_text())[subject]
    assert before.count("1") > len(before) / 2
    changes = enumerate(zip(before, marks_of(subject, tmp_path / "file"), strict=True))
    assert [seed for seed, (old, new) in changes if old + new in ("10", "1?", "?0")] == []
