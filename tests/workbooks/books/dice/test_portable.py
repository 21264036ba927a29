"""The portable template, refilled in a Calc with no add-in, against our formulas."""

import random

import pytest

import ludosheet
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import place_of, template_fixture

template = template_fixture("dice", portable=True)

FIGURES = ["rolled", "chi_squared", "pearson_p", "anytime_p", "fewest", "most", "fixed_finding"]
SHAPE = ["size_used", "a_squared", "bell_p"]


def in_rows(cells):
    return [cells[start : start + 10] for start in range(0, len(cells), 10)]


def words_of(lines):
    return " ".join(" ".join(str(line) for (line,) in lines).split())


def tally(*counts, **settings):
    listed = [[face, count] for face, count in enumerate(counts, start=1) if count]
    return {"faces": len(counts), "rolls": None, "counts": listed[::-1], **settings}


def seeded(seed):
    draw = random.Random(seed)
    faces = draw.choice([2, 3, 4, 6, 6, 8, 12, 20, 20, 37, 100])
    bias = draw.choice([0, 0, 0.1, 0.4, 1])
    weights = [1 + draw.uniform(-bias, bias) for _ in range(faces)]
    rolls = draw.choices(range(1, faces + 1), weights, k=round(4500 ** draw.uniform(0.4, 1)))
    confidence = draw.choice([0.95, 0.95, 0.6, 0.9, 0.9999])
    if seed % 3 == 0:
        return tally(*map(rolls.count, range(1, faces + 1)), confidence=confidence)
    for _ in range(draw.choice([0, 40])):
        rolls.insert(draw.randrange(len(rolls)), None)
    size = draw.choice([None, None, 7, 50])
    return {"faces": faces, "rolls": in_rows(rolls), "confidence": confidence, "sample_size": size}


EDGES = [
    {"faces": 6, "rolls": [[3]]},
    {"faces": 6, "rolls": in_rows([6] * 5000)},
    {"faces": 100, "rolls": in_rows(random.Random(1).choices(range(1, 101), k=5000))},
    {"faces": 2, "rolls": in_rows([1, 2] * 5)},
    tally(3246, 3449, 2897, 2841, 3635, 3932),
    tally(50_400, 49_600, no_dates="yes"),
    tally(100_000, *[0] * 99),
    tally(*[1000] * 100),
    tally(*[90] * 6, *[10] * 7),
    tally(31, 20, 20, 20, 20, 9),
]


def test_seeded_dice_and_edges_agree_with_the_formulas(template):
    cases = EDGES + [seeded(seed) for seed in range(100)]
    places = {
        "words": "Is it fair!A6:A16",
        "bounds": place_of(template, "Which face is off", "True chance, at least", 100, 2),
        "levels": place_of(template, "The tests", "Critical value", 5, 3),
    }
    results = refilled(template, cases, [*FIGURES, *SHAPE, *places.values()])
    for case, found in zip(cases, results, strict=True):
        assert found["check"] == "OK", case
        found |= {name: found[place] for name, place in places.items()}
        rolls = [roll for row in case["rolls"] or () for roll in row if roll]
        counts = dict(case.get("counts") or ludosheet.dice_tally(rolls, case["faces"]))
        data = [(face, counts.get(face, 0)) for face in range(1, case["faces"] + 1)]
        assert_counts_agree(found, data, case.get("confidence", 0.95))
        assert_shape_agrees(found, rolls, case.get("sample_size"))
    assert sum(found["bell_p"] != "" for found in results) >= 15
    assert {found["fixed_finding"] for found in results} == {"biased", "no evidence", "not tested"}


def assert_counts_agree(found, data, confidence):
    faces, rolled, each = len(data), sum(count for _, count in data), (1 + confidence) / 2
    assert found["rolled"] == rolled
    assert found["chi_squared"] == ten_digits(ludosheet.chisq_dice(data, None, "statistic"))
    # GAMMALN's rounding grows with the rolls.
    digits = 1e-10 if rolled <= 5000 else 1e-8
    assert found["anytime_p"] == pytest.approx(ludosheet.dice_anytime(data), digits, 1e-250)
    ((fewest, most),) = ludosheet.dice_range(faces, rolled, each)
    assert (found["fewest"], found["most"]) == (fewest, most)
    bounds = ludosheet.dice_faces(data, None, each)[1:]
    assert found["bounds"][:faces] == [ten_digits(list(row[3:])) for row in bounds]
    words = words_of(found["words"])
    if rolled < 5 * faces:
        stands_out = any(not fewest <= count <= most for _, count in data)
        assert found["fixed_finding"] == ("biased" if stands_out else "not tested")
        assert ("there is evidence" if stands_out else "too few rolls for Pearson") in words
        assert found["pearson_p"] == ""
        return
    assert found["pearson_p"] == ten_digits(ludosheet.chisq_dice(data), least=1e-290)
    levels = ludosheet.chisq_dice(data, None, "table")[1:]
    assert found["levels"] == [[ten_digits(value), *said] for _, value, *said in levels]
    assert ludosheet.dice_verdict(data, None, confidence) in words


def assert_shape_agrees(found, rolls, typed_size):
    size = found["size_used"] or typed_size
    if found["bell_p"] != "":
        assert found["a_squared"] == ten_digits(ludosheet.dice_ad(rolls, "statistic", size))
        assert found["bell_p"] == ten_digits(ludosheet.dice_ad(rolls, "p", size))
    elif size and 0 < len(rolls) // size <= 250:
        with pytest.raises(ludosheet.LudoError):
            ludosheet.dice_ad(rolls, "p", size)


def test_no_example_joins_the_rolls(template):
    fair = random.Random(20).choices(range(1, 21), k=30)
    cases = [{}, {"faces": 20, "rolls": in_rows(fair)}, {"rolls": in_rows([1, 2, 3, 4] * 20)}]
    names = ["rolled", "fixed_finding", "Is it fair!A6:A18"]
    shipped, d20, d4 = refilled(template, cases, names)
    assert "An example, until you type a roll." in words_of(shipped[names[2]])
    assert (d20["rolled"], d20["fixed_finding"]) == (30, "not tested")
    assert "example" not in words_of(d20[names[2]])
    assert "No roll is over 4: is the number of faces right?" in words_of(d4[names[2]])


WRONG = [
    ({"faces": 20}, "There are no rolls"),
    ({"rolls": [[1, 7]]}, "not a face of a 6-sided die"),
    ({"rolls": [[1, 2.5]]}, "not a face"),
    ({"rolls": [[1, 0]]}, "not a face"),
    ({"rolls": [[1, "3"]]}, "holds text"),
    ({"Is it fair!D900": 3}, "outside the yellow cells"),
    ({"Is it fair!K30": 3}, "outside the yellow cells"),
    ({"From a tally!C30": 3}, "outside the yellow cells"),
    ({"rolls": [[1]], "counts": [[1, 5]]}, "Clear one of the two"),
    ({"rolls": None, "counts": [[1]]}, "every face and its count"),
    ({"rolls": None, "counts": [[1, "five"]]}, "every face and its count"),
    ({"rolls": None, "counts": [[0, 5]]}, "Give faces from 1 to 6"),
    ({"rolls": None, "counts": [[1, 0.5]]}, "whole number from 0 up"),
    (tally(12, 46024), "looks like a date"),
    (tally(100_000, 1), "takes up to 100,000 rolls"),
    ({"faces": 101}, "Faces of the die: give a whole number"),
    ({"faces": "six"}, "Faces of the die: give a whole number"),
    ({"confidence": 95}, "Confidence: give"),
    ({"sample_size": "many"}, "Rolls a sample: give"),
]


def test_wrong_input_gets_a_message_and_no_answer(template):
    results = refilled(template, [case for case, _ in WRONG], FIGURES)
    for (case, message), found in zip(WRONG, results, strict=True):
        assert message in found.pop("check"), case
        assert set(found.values()) == {""}
