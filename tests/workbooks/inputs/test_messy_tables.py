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


@pytest.mark.parametrize("read", [dice, loot, moves])
def test_any_table_gives_a_result_or_a_message(tmp_path, read):
    chance, path, results = random.Random(1), tmp_path / "file", 0
    words = ["Total", "face", "count", "die", "roll", "rate", "move", "score", "e4", "red", "2d6"]
    odd = ["", "", "-", "5?", "#N/A", "1/3", "5%", "0", "-2", "2.5", "120", "1s", "a b c", "3 4"]
    for _ in range(800):
        width, rare = chance.randint(1, 4), chance.choice([0, 0.05, 0.3])
        rows = [chance.choices(words, k=width)] * chance.randrange(2)
        for line in range(chance.choice([1, 2, 4, 6, 12])):
            usual = [
                chance.choice([line + 1, f"e{line + 1}"]),
                *chance.choices("1116", k=width - 1),
            ]
            row = [chance.choice(words + odd) if chance.random() < rare else c for c in usual]
            rows += [[]] * (chance.random() < rare) + [
                row + odd[3:4] * (chance.random() < rare / 4)
            ]
        between = chance.choice(",; ")
        path.write_text("\n".join(between.join(map(str, row)) for row in rows))
        try:
            results += bool(read(UserFile(path))[0])
        except LudoError as error:
            assert str(path) in str(error)
    assert results > 2
