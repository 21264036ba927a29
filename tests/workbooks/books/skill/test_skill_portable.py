"""The portable template, refilled in a Calc with no add-in, against our formulas."""

import random

import ludosheet
from ludosheet.core.skill.versions import VERSIONS
from tests.support.portable import refilled, ten_digits
from tests.support.workbooks import stored_values, template_fixture

template = template_fixture("skill", portable=True)

FIGURES = ["level_used", "best_move", "best_chance", "loss", "picked"]


def case(scores, level, version=18, pushes=(), **more):
    moves = [[f"m{row}", score] for row, score in enumerate(scores)]
    pushes = [[push] for push in pushes] or None
    return {"moves": moves, "level": level, "version": version, "pushes": pushes, **more}


def seeded(seed):
    draw = random.Random(seed)
    version, reach = draw.choice(list(VERSIONS)), draw.choice([0.02, 0.3, 1, 4])
    count = draw.choice([2, 3, 4, 4, 4, 7, 16])
    scores = [round(draw.uniform(-reach, reach), 2) for _ in range(count)]
    if seed % 8 == 0:
        scores[draw.randrange(count)] = draw.choice(["#2", "#-3", "M1", "-m12"])
    level = round(draw.uniform(0, 20), draw.choice([0, 1, 2]) if version >= 11 else 0)
    elo = draw.randint(1350, 2850) if version >= 11 and seed % 5 == 0 else None
    pushes = [round(draw.uniform(0, reach), 2) for _ in scores]
    return case(scores, level, version, pushes, elo=elo, gap=draw.choice([1.535, 0.1]))


EDGES = [
    case([0.3], 0),
    case(["#1"], 5),
    case([0, 0, 0, 0], 3),
    case([0, 0, 0, 0, 0], 3, 8),
    case([0.3, 0.1], 20),
    case([0.3, 0.1], 19.75, 14),
    case([0.3, 0.1], 19.75, 15),
    case([0, -1.535], 0, 6, [0, 1.535]),
    case([0, -1.54], 0, 6, [0, 9]),
    case([0, -0.1, -5], 0, 5),
    case([0.25, -0.25], 7, 6),
    case([79.99, -79.99], 0),
    case([0.3, 0.1], 0, 18, [0, 0.2]),
    case(["#2", "#1", "#3", "#500"], 0, 16),
    case(["#-2", "#-9", "#-3"], 4, 8),
    case([0, -0.5], None, 16, elo=1320),
    case([0, -0.5], None, 16, elo=3190),
]


def places(template):
    cells = stored_values(template)

    def under(sheet, header, width, height):
        at = next(at for (name, at), value in cells.items() if (name, value) == (sheet, header))
        top = int(at[1:]) + 1
        return f"{sheet}!{at[0]}{top}:{chr(ord(at[0]) + width - 1)}{top + height - 1}"

    return {
        "chances": under("Which move", "Chance", 2, 16),
        "pushes": under("How it picks", "Least push", 2, 16),
        "levels": under("At each level", "Mean loss in pawns", 5, 21),
        "versions": under("In each version", "Mean loss in pawns", 5, len(VERSIONS)),
    }


def loss(*arguments):
    try:
        return ten_digits(ludosheet.skill_loss(*arguments))
    except ludosheet.LudoError:
        return "mate"


def loss_and_chances(*arguments):
    ranked = sorted(ludosheet.skill_table(*arguments)[1:], key=lambda row: row[2])
    return [loss(*arguments), *(ten_digits(row[5]) for row in ranked), "", "", ""][:5]


def test_seeded_moves_and_edges_agree_with_the_formulas(template):
    cases, where = EDGES + [seeded(seed) for seed in range(100)], places(template)
    results = refilled(template, cases, [*FIGURES, *where.values()])
    for given, found in zip(cases, results, strict=True):
        assert found["check"] == "OK", given
        scores, version = [score for _, score in given["moves"]], given["version"]
        level = ludosheet.skill_level(given["elo"], version) if given.get("elo") else given["level"]
        table = ludosheet.skill_table(scores, level, version)[1:]
        best = next(row for row in table if row[2] == 1)
        pushes = [push for (push,) in given["pushes"] or [[0]] * len(scores)]
        assert [found[name] for name in FIGURES] == [
            ten_digits(level),
            f"m{best[0] - 1}",
            ten_digits(best[5]),
            loss(scores, level, version),
            ludosheet.skill_pick(scores, pushes, "move", given.get("gap", 1.535)),
        ], given
        expected = {
            "chances": [[ten_digits(row[5]), row[2]] for row in table],
            "pushes": [[end and ten_digits(end) for end in row[3:5]] for row in table],
            "levels": [loss_and_chances(scores, each, version) for each in range(21)],
            "versions": [loss_and_chances(scores, int(level), each) for each in VERSIONS],
        }
        for name, rows in expected.items():
            assert found[where[name]][: len(rows)] == rows, (name, given)


def test_whole_scores_are_in_the_unit_chosen(template):
    units = {"pawns": 1, "centipawns": 100}
    cases = [case([12, 11, -20], 3, score_unit=unit) for unit in units]
    for size, found in zip(units.values(), refilled(template, cases, ["loss"]), strict=True):
        assert found["loss"] == loss([12 / size, 11 / size, -20 / size], 3)


WRONG = [
    ({"moves": None}, "Type the candidate moves"),
    ({"moves": [["e4", 0.1], ["d4"]]}, "lacks its name or its score"),
    ({"moves": [["e4", 0.1], [None, None], ["d4", 0]]}, "Close the gap"),
    (case([25, -120], 0), "looks like centipawns"),
    *((case([0, text], 0), f"“{text}” is not") for text in ("good", "3", "#0", "#501", "1#2")),
    ({"Which move!C30": "e4"}, "There is room for 16 moves"),
    (case([25, 10, -15], 0), "looks like centipawns"),
    (case([0.25, -120], 0, score_unit="centipawns"), "in one unit"),
    ({"score_unit": "cp"}, "choose pawns or centipawns"),
    ({"moves": [["e4", 0.1], ["d4", 0], ["Kh8", -9.99]]}, "example is still there"),
    (case([0, 46024], 0), "looks like centipawns"),  # a date
    ({"level": None}, "Type a skill level"),
    ({"level": "easy"}, "Skill level: give"),
    ({"level": 21}, "Skill level: give"),
    ({"level": 2.5, "version": 9}, "has only whole levels"),
    ({"elo": 900}, "from 1320 to 3190"),
    ({"elo": 3000, "version": 15.1}, "from 1350 to 2850"),
    ({"elo": 2000, "version": 10}, "has no Elo setting"),
    ({"version": 15.2}, "is not known"),
    ({"version": None}, "Type the version"),
]
WRONG_STEPS = [
    ({"pushes": [["big"]]}, "each push as a number"),
    ({"pushes": [[0]] * 4}, "more pushes than moves"),
    ({"pushes": [[46024]]}, "looks like a date"),
    ({"gap": -1}, "Blunder gap: give"),
]


def test_wrong_input_gets_a_message_and_no_answer(template):
    results = refilled(template, [given for given, _ in WRONG], ["best_chance", "loss", "picked"])
    for (given, message), found in zip(WRONG, results, strict=True):
        assert message in found.pop("check"), given
        assert set(found.values()) == {""}


def test_a_wrong_push_stops_only_its_own_sheet(template):
    cases = [given for given, _ in WRONG_STEPS]
    results = refilled(template, cases, ["push_check", "best_chance", "picked"])
    for (_, message), found in zip(WRONG_STEPS, results, strict=True):
        assert message in found["push_check"]
        assert (found["best_chance"], found["picked"]) == (ten_digits(0.6597), "")
