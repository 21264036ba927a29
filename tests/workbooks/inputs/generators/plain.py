"""Seeded files in the layouts of release 1.0: small, loaded, sorted, unheaded and oddly spaced.

The records of what releases read depend on these seeds, so nothing here may change.
"""

from collections import Counter

NAMES = [
    ["red", "blue", "green"],
    ["A", "B", "C"],
    ["Die 1", "Die 2", "Die 3"],
    ["Max", "Ann", "Bob"],
    ["Best die", "Worst die", "Old die"],
    ["Opaque red one", "Small glass blue", "Cheap one from a shop"],
]
TITLES = ["My notes", "Test of 3 March", "Tested, at home", "# first try", "2d6 from the box"]
ITEMS = ["Pet", "Max cape", "Best in slot ring", "Range", "Rune 2h sword", "Coins (500)", "Bones"]


def dice(chance):
    """The text, and each die's count of each face."""
    faces, size = chance.choice([6, 6, 6, 20, 10, 8, 4, 12]), chance.choice([5, 12, 20, 60, 100])
    weights = [1] * faces
    weights[chance.randrange(faces)] = chance.choice([1, 1, 1, 1, 2, 4, 20])
    names = chance.choice(NAMES)[: chance.choice([1, 1, 2, 3])]
    layout = chance.choice([_columns, _columns, _long, _long, _tally, _across, _typed, _samples])
    order = chance.choice([list] * 19 + [sorted])
    rolls = {
        name: order(chance.choices(range(1, faces + 1), weights, k=size))
        for name in (names[:1] if layout is _typed else names)
    }
    return _text(chance, *layout(chance, rolls, faces)), [Counter(own) for own in rolls.values()]


def loot(chance):
    """The text, and each item's name and rate."""
    names = chance.sample(ITEMS, chance.randint(1, 6))
    odds = [chance.choice([1, 2, 4, 5, 10, 20, 50, 125, 400]) for _ in names]
    spell = chance.choice(["1/{0}", "1 in {0}", "{1}", "{2:g}%"])
    rows = [[name, spell.format(n, 1 / n, 100 / n)] for name, n in zip(names, odds, strict=True)]
    header = [chance.choice(["name", "Item", "drop"]), chance.choice(["rate", "Chance", "odds"])]
    for heading in ("items", "cost"):
        if chance.random() < 0.4:
            header.append(heading)
            rows = [[*row, chance.choice([1, 2, 4, 120, 500, ""])] for row in rows]
    truth = [(name, 1 / n) for name, n in zip(names, odds, strict=True)]
    return _text(chance, *_with_asides(chance, header, rows)), truth


def moves(chance):
    """The text, and each move's name and score."""
    names = chance.choice([["e4", "Nf3", "O-O", "exd5"], ["e2e4", "g1f3", "take it", "wait"]])
    truth = [(name, chance.randint(-4, 4) / 4) for name in names[: chance.randint(1, 4)]]
    header = [chance.choice(["move", "Candidate", "Zug"]), chance.choice(["score", "Eval", "x"])]
    return _text(chance, *_with_asides(chance, header, list(map(list, truth)))), truth


def _columns(chance, rolls, _):
    lone = chance.choice(["roll", "Result", "Face", "dado", "x", "Rolls of my new die", "number"])
    header = list(rolls) if len(rolls) > 1 else [lone]
    return _with_asides(chance, header, [list(row) for row in zip(*rolls.values(), strict=True)])


def _long(chance, rolls, _):
    step = chance.choice([1, 1, -1])
    header = [chance.choice(["die", "name", "which"]), chance.choice(["roll", "face", "got"])]
    rows = [[name, roll][::step] for name, own in rolls.items() for roll in own]
    return _with_asides(chance, header[::step], rows)


def _tally(chance, rolls, faces):
    counts = list(rolls) if len(rolls) > 1 else [chance.choice(["count", "n", "red", "total"])]
    header = [chance.choice(["face", "side", "value", "roll", "number"]), *counts]
    rows = [[face, *(own.count(face) for own in rolls.values())] for face in range(1, faces + 1)]
    size = sum(row[1] for row in rows)
    extra = chance.choice(["Expected", "%", "Total", "Sum:", None, None])
    if extra == "Sum:":
        return header, [*rows, [extra, *[size] * len(rolls)]]
    for row in rows if extra else ():
        figures = {"%": f"{row[1] / size:.0%}", "Total": sum(row[1:])}
        row.append(figures.get(extra, round(size / faces, 2)))
    return header + [extra] * bool(extra), rows


def _across(chance, rolls, faces):
    header = [chance.choice(["die", "face", ""]), *range(1, faces + 1), "Total"]
    rows = [[name, *map(own.count, header[1:-1]), len(own)] for name, own in rolls.items()]
    end = chance.choice([None, -1, -1])
    return header[:end], [row[:end] for row in rows]


def _typed(chance, rolls, _):
    (own,), width = rolls.values(), chance.choice([5, 10, 13, 20])
    label = chance.choice(["Sample {}", "{}", "{}.", "Day {}:", "#{}", "{})", *[""] * 9])
    starts = enumerate(range(0, len(own), width), start=1)
    return None, [[label.format(n)] * bool(label) + own[at : at + width] for n, at in starts]


def _samples(chance, rolls, _):
    width = chance.choice([2, 4, 5, 10])
    return ["die", "sample", *(f"r{n + 1}" for n in range(width))], [
        [name, at // width + 1, *own[at : at + width]]
        for name, own in rolls.items()
        for at in range(0, len(own), width)
    ]


def _with_asides(chance, header, rows):
    asides = {
        "n": lambda n: n + 1,
        "id": lambda n: 1000 + 7 * n,
        "date": lambda n: f"{1 + n // 20}/3/2024",
        "time": lambda n: f"20:{n % 60:02}",
        "player": lambda _: chance.choice(["Cy", "Di"]),
        "session": lambda n: 1 + n // 10,
        "round": lambda n: 1 + n % 5,
        "notes": lambda _: chance.choice(["", "", "ok", "hit the wall", "2nd try"]),
        "": lambda _: "",
        "surface": lambda _: "felt",
        "total": lambda _: chance.randint(3, 25),
    }
    for heading in chance.sample(list(asides), chance.randrange(3)):
        at = chance.choice([0, len(header)])
        header.insert(at, heading)
        for number, row in enumerate(rows):
            row.insert(at, asides[heading](number))
    return header, rows


def _text(chance, header, rows):
    between = chance.choice([",", ",", ";", "\t", " ", ", "])
    rows = [header, *rows] if header and chance.random() < 0.85 else rows
    lines = [between.join(map(str, row)) for row in rows]
    for _ in range(chance.choice([0, 0, 0, 0, 1, 3])):
        lines.insert(chance.randrange(len(lines)), "")
    if chance.random() < 0.2:
        lines[:0] = [chance.choice(TITLES), *[""] * chance.randrange(2)]
    return chance.choice(["\n"] * 9 + ["\n\n"]).join(lines)
