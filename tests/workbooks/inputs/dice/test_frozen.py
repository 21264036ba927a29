"""A file of dice that release 1.1 read rightly reads the same, and none that it asked about is
misread.

`read_by_1.1.json` has a mark for each seed from 0: ? if that release asked, 0 if it misread the
file, and otherwise a checksum of its whole reading. They come from `marks_of`, run with it.
"""

import json
import random
import zlib
from collections import Counter
from pathlib import Path

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.dice import Choices, read_dice
from ludosheet.workbooks.inputs.formats import UserFile
from tests.workbooks.inputs.generators import awkward_dice, plain

MARKS = Path(__file__).with_name("read_by_1.1.json")


def plain_file(chance):
    text, truth = plain.dice(chance)
    return text, {}, truth


GENERATORS = {"awkward": (awkward_dice.dice, 900), "plain": (plain_file, 300)}


def marks_of(kind, path):
    generate, files = GENERATORS[kind]
    for seed in range(files):
        text, options, truth = generate(random.Random(seed))
        path.write_bytes(text.encode())
        try:
            found, _ = read_dice(UserFile(path), Choices(**options))
        except LudoError:
            yield "?"
            continue
        dice = [(d.name, d.faces, [*d.rolls], [*d.counts], d.sample_size) for d in found.dice]
        seen = [Counter(d.rolls or dict(enumerate(d.counts, d.lowest))) for d in found.dice]
        checksum = zlib.crc32(repr((found.layout, dice)).encode()) % 16**4
        yield f"{checksum:04x}" if seen == truth else "0"


def is_no_worse(old, new):
    return old in (new, "0") or (old == "?" and new != "0")


@pytest.mark.parametrize("kind", GENERATORS)
def test_what_was_read_reads_the_same_and_what_was_asked_is_not_misread(tmp_path, kind):
    before = json.loads(MARKS.read_text())[kind].split()
    assert before.count("?") + before.count("0") < len(before) / 3
    pairs = zip(before, marks_of(kind, tmp_path / "file"), strict=True)
    assert [seed for seed, pair in enumerate(pairs) if not is_no_worse(*pair)] == []
