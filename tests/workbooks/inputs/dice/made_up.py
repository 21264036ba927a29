"""Seeded rolls, and the means to write them as files."""

import random
from collections import Counter


def rolled(faces, count, seed):
    return random.Random(seed).choices(range(1, faces + 1), k=count)


def tally(rolls, faces=6):
    return [Counter(rolls)[face] for face in range(1, faces + 1)]


def lines(*rows, between=","):
    return "\n".join(between.join(map(str, row)) for row in rows)


def cut(rolls, size):
    return [rolls[start : start + size] for start in range(0, len(rolls), size)]


def numbered(rows, start=1):
    return [[number, *row] for number, row in enumerate(rows, start)]


def titles(stem, count):
    return [f"{stem}{number}" for number in range(1, count + 1)]


def data(dice):
    return [die.rolls or die.counts for die in dice]


def beside(header, *columns):
    return lines(header.split(","), *zip(*columns, strict=True))


RED, BLUE, D10, D20 = rolled(6, 120, 1), rolled(6, 120, 2), rolled(10, 120, 3), rolled(20, 120, 4)
EACH, PAIRS = cut(RED, 1), list(zip(RED, BLUE, strict=True))
LONG = [("red", roll) for roll in RED] + [("blue", roll) for roll in BLUE]
FACES = numbered(cut(tally(RED), 1))
SAMPLES = [["red", *row] for row in numbered(cut(RED, 30))]
SAMPLES += [["blue", *row] for row in numbered(cut(BLUE, 30))]
SUMS = [a + b for a, b in PAIRS]
FUDGE = [sum(four) - 8 for four in cut(rolled(3, 480, 7), 4)]
