"""However a known table is kept, the result is the right one or a question, never another."""

import random
import re
from collections import Counter

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.dice import Choices, read_dice
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.odds import read_drops
from ludosheet.workbooks.inputs.skill.moves import read_moves
from tests.workbooks.inputs.generators.messy import FileGenerator


def dice(file):
    found, account = read_dice(file, Choices())
    return [Counter(d.rolls) or +Counter(dict(enumerate(d.counts, 1))) for d in found.dice], account


def loot(file):
    drops, _, account = read_drops(file)
    return [(drop.name, pytest.approx(drop.rate, rel=1e-12)) for drop in drops], account


def moves(file):
    found, account = read_moves(file, None)
    return [(move.name, move.score) for move in found], account


@pytest.mark.parametrize(("read", "files"), [(dice, 500), (loot, 200), (moves, 200)])
def test_a_messy_table_is_read_rightly_or_asked_about(tmp_path, read, files):
    path, questions = tmp_path / "file", 0
    for seed in range(files):
        messy = getattr(FileGenerator(random.Random(seed)), read.__name__)()
        path.write_bytes(messy.content)
        try:
            found, account = read(UserFile(path))
        except LudoError as error:
            assert re.search("--[a-z]+", str(error)), (seed, error)
            questions += 1
            continue
        assert found == messy.truth, seed
        left_out = sum(each.cells for each in account.left_out)
        assert account.cells + left_out == messy.filled_cells, seed
    assert questions <= files / 10


def random_rows(chance):
    words = ["Total", "face", "count", "die", "roll", "rate", "move", "score", "e4", "red", "2d6"]
    odd = ["", "", "-", "5?", "#N/A", "1/3", "5%", "0", "-2", "2.5", "120", "1s", "a b c", "3 4"]
    width, rare = chance.randint(1, 4), chance.choice([0, 0.05, 0.3])
    rows = [chance.choices(words, k=width)] * chance.randrange(2)
    for line in range(1, 1 + chance.choice([1, 2, 4, 6, 12])):
        usual = [chance.choice([f"{line}", f"e{line}"]), *chance.choices("1116", k=width - 1)]
        row = [chance.choice(words + odd) if chance.random() < rare else cell for cell in usual]
        rows += [[]] * (chance.random() < rare) + [row + ["5?"] * (chance.random() < rare / 4)]
    return rows


@pytest.mark.parametrize(("read", "least"), [(dice, 250), (loot, 20), (moves, 20)])
def test_any_table_is_accounted_for_or_gets_a_message(tmp_path, read, least):
    chance, path, results = random.Random(1), tmp_path / "file", 0
    for _ in range(800):
        rows, between = random_rows(chance), chance.choice(",; ")
        path.write_text(text := "\n".join(between.join(row) for row in rows))
        try:
            found, account = read(UserFile(path))
        except LudoError as error:
            assert str(path) in str(error)
            continue
        results += 1
        assert found and account.cells > 0, text
        if between != " " and "by spaces" not in account.read:  # or else words may be joined
            left_out = sum(each.cells for each in account.left_out)
            assert account.cells + left_out == sum(bool(c) for row in rows for c in row), text
    assert results >= least
