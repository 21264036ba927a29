import pytest

import ludosheet
from ludosheet.core import targets


@pytest.mark.parametrize(
    ("rate", "target", "rolls"),
    [(0.5, 0.75, 2), (0.5, 0.75 + 1e-12, 3), (0.25, 0.4375, 2), (0.25, 0.4375 + 2e-12, 3)],
)
def test_only_rounding_may_fall_short_of_a_target(rate, target, rolls):
    assert ludosheet.cumprob_rolls(rate, target) == rolls
    assert ludosheet.pity_pulls([("rate", rate)], target) == rolls


@pytest.mark.parametrize(
    ("short", "counts"), [(0, True), (0.9e-12, True), (1.1e-12, False), (1e-9, False)]
)
def test_a_chance_may_fall_short_by_one_part_in_a_trillion(short, counts):
    assert targets.reached(0.25, 0.25 * (1 - short), 0.75) is counts
    assert targets.reached(0.75, 0.75, 0.25 * (1 + short)) is counts


@pytest.mark.parametrize("answer", [3, 4, 2**40, 10**15])
def test_the_first_that_is_enough(answer):
    assert targets.first(lambda number: number >= answer, 3, 10**15) == answer
