"""A file that release 1.0 read rightly still reads, with no new option."""

import json
import random
from pathlib import Path

import pytest

from ludosheet.workbooks.inputs.formats import UserFile
from tests.workbooks.inputs.generators import plain
from tests.workbooks.inputs.test_messy_tables import dice, loot, moves

# For each seed from 0, a 1 if that release's reader gave the file's true content.
READ = json.loads(Path(__file__).with_name("read_by_1.0.json").read_text())


@pytest.mark.parametrize("read", [dice, loot, moves])
def test_what_was_read_still_reads(tmp_path, read):
    seeds = [seed for seed, mark in enumerate(READ[read.__name__]) if mark == "1"]
    assert len(seeds) > 200
    for seed in seeds:
        text, truth = getattr(plain, read.__name__)(random.Random(seed))
        (tmp_path / "file").write_text(text)
        assert read(UserFile(tmp_path / "file"))[0] == truth, text
