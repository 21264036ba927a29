"""Seeded files of dice that invite a wrong guess: short, unheaded, in sections, or like a tally.

The records of what releases read depend on these seeds, so nothing here may change.
"""

import statistics
from collections import Counter
from itertools import accumulate, zip_longest

NAMES = [
    ["red", "blue", "green", "black"],
    ["Die 1", "Die 2", "Die 3", "Die 4"],
    ["dice_1", "dice_2", "dice_3", "dice_4"],
    ["a", "b", "c", "d"],
    ["East", "West", "N", "S"],
    ["Old glass", "New metal", "Max", "Day glow"],
    ["red d{}", "blue d{}", "jade d{}", "gold d{}"],
]
PEOPLE = [f"{first}{rest}" for first in "BDFHJKLMNP" for rest in ("an", "ea", "im", "oy")]
SUMMARIES = {
    sum: ["Total", "Sum", "Summe", "All", ""],
    statistics.mean: ["Mean", "Average:", "Schnitt", ""],
    max: ["Max", "Highest", "Höchster"],
    min: ["Min", "Kleinster"],
    len: ["Count", "Rolls", "Anzahl"],
    statistics.stdev: ["SD", "Streuung"],
}


def dice(chance):
    """The text, the user's options, and each die's count of each number."""
    file = _File(chance)
    shapes = [file.columns, file.columns, file.long, file.long, file.samples, file.typed]
    shapes += [file.sections, file.tally, file.tally, file.across, file.totals, file.pupils]
    rows, truth = chance.choice([*shapes, file.long_tally, file.counts, file.stacked])()
    between = chance.choice([",", ",", ",", ";", "\t", " "])
    rows = [["Test of my dice"], *[[]] * file.maybe()] * file.maybe(0.1) + rows
    rows += [[], ["Rolled on a felt mat"]] * file.maybe(0.1)
    text = "\n".join(between.join(map(str, row)) for row in rows)
    return text, file.options, [Counter(rolls) for rolls in truth]


class _File:
    def __init__(self, chance):
        self.chance, self.pick = chance, chance.choice
        self.faces = self.pick([6, 6, 6, 6, 20, 20, 4, 8, 10, 12, 100])
        self.size = self.pick([4, 6, 8, 10, 12, 20, 24, 40, 60, 100, 120, 300])
        self.names = [name.format(self.faces) for name in self.pick(NAMES)]
        self.names = self.names[: self.pick([1, 1, 2, 2, 3, 4])]
        self.dice = [self.rolled(self.faces) for _ in self.names]
        self.options = {"faces": self.faces} if self.maybe(0.15) else {}

    def maybe(self, odds=0.3):
        return self.chance.random() < odds

    def rolled(self, faces):
        weights = [1] * faces
        weights[self.chance.randrange(faces)] = self.pick([1, 1, 1, 1, 3, 10])
        return self.chance.choices(range(1, faces + 1), weights, k=self.size)

    def option(self, name, value):
        if self.maybe(0.12):
            self.options[name] = value

    def columns(self):
        alone = ["roll", "Value", "die", "Number", "face", "score", self.names[0]]
        header = self.names[:] if self.dice[1:] else [self.pick(alone)]
        if self.maybe(0.15):
            self.dice[-1] = self.dice[-1][: self.size * 2 // 3]
        rows = [list(row) for row in zip_longest(*self.dice, fillvalue=self.pick(["", "NA"]))]
        self.option("columns", header[:])
        self.option("layout", "columns")
        if len(self.dice[-1]) == self.size and self.maybe():
            statistic = self.pick([sum, max, statistics.mean, lambda row: row[0] + 3])
            header.append(self.pick(SUMMARIES.get(statistic, ["Attack"])))
            rows = [[*row, round(statistic(row), 2)] for row in rows]
        return self.table(header, rows, self.dice), self.dice

    def long(self):
        header = [self.pick(["die", "Dice", "colour", "which"]), self.pick(["roll", "value", "x"])]
        labels = self.names
        if self.maybe(0.2):
            labels = range(1, len(labels) + 1)
        elif self.maybe(0.2):
            header[0], labels = self.pick(["sides", "Seiten"]), [6, 20, 8, 4][: len(labels)]
            self.dice, self.options = [self.rolled(faces) for faces in labels], {}
        rows = [[name, r] for name, rolls in zip(labels, self.dice, strict=True) for r in rolls]
        if self.maybe():
            rows = [row for start in range(self.size) for row in rows[start :: self.size]]
        elif self.maybe(0.2):
            rows = [[name if n % self.size == 0 else "", r] for n, (name, r) in enumerate(rows)]
        elif self.maybe():
            header.insert(1, self.pick(["roll_num", "trial", "k"]))
            rows = [[name, n % self.size + 1, roll] for n, (name, roll) in enumerate(rows)]
        self.option("by", header[:1])
        self.option("columns", header[-1:])
        return self.table(header, rows), self.dice

    def samples(self):
        width, label = self.pick([2, 3, 4, 5, 6, 10, 20]), self.pick(["sample", "Trial", "row"])
        stem = self.pick(["r{}", "Roll {}", "{}", "x{}", "Throw_{}"])
        header = [label, *(stem.format(n + 1) for n in range(width))]
        rows = [
            [name] * bool(self.dice[1:]) + [at // width + 1, *rolls[at : at + width]]
            for name, rolls in zip(self.names, self.dice, strict=True)
            for at in range(0, self.size, width)
        ]
        self.option("layout", "samples")
        return [["die"] * bool(self.dice[1:]) + header] * self.maybe(0.7) + rows, self.dice

    def typed(self):
        width = self.pick([5, 10, 20, 300])
        form = self.pick(["{}", "[{}]", "{},"])
        between = self.pick([" ", ", ", ","])
        rows = [
            [f"{name}: " * bool(self.dice[1:]) + form.format(between.join(map(str, part)))]
            for name, rolls in zip(self.names, self.dice, strict=True)
            for at in range(0, self.size, width)
            for part in [rolls[at : at + width]]
        ]
        return rows, self.dice

    def sections(self):
        form = self.pick([None, None, "Session {}", "Day {}:", "Round {0} ({0} March)"])
        width, gap, end = self.pick([1, 1, 10]), self.maybe(), self.pick(["", ":"])
        rows = []
        for number, (name, rolls) in enumerate(zip(self.names, self.dice, strict=True), start=1):
            rows += [[]] * (gap and number > 1) + [[form.format(number) if form else name + end]]
            rows += [rolls[at : at + width] for at in range(0, self.size, width)]
        return rows, [[roll for rolls in self.dice for roll in rolls]] if form else self.dice

    def stacked(self):
        rows, is_tally = [], self.maybe()
        for name, rolls in zip(self.names, self.dice, strict=True):
            tally = [["face", "count"], *([f, rolls.count(f)] for f in range(1, self.faces + 1))]
            listed = [["n", "roll"], *([n, roll] for n, roll in enumerate(rolls, start=1))]
            rows += [[name], *(tally if is_tally else listed), []]
        return rows, self.dice

    def tally(self):
        alone = ["count", "Freq", "n", "Anzahl", "rolls", "total", self.names[0]]
        header = [self.pick(["face", "Face", "value", "Augen", "number", "roll", "side"])]
        header += self.names if self.dice[1:] else [self.pick(alone)]
        faces = [f for f in range(1, self.faces + 1) if f in self.dice[0] or self.dice[1:]]
        faces = faces if self.maybe(0.2) else range(1, self.faces + 1)
        rows = [[face, *(rolls.count(face) for rolls in self.dice)] for face in faces]
        counts = [row[1] for row in rows]
        extras = {
            "Expected": [round(self.size / self.faces, 1)] * len(rows),
            "Anteil": [round(count / self.size, 3) for count in counts],
            "%": [round(100 * count / self.size) for count in counts],
            "Running": list(accumulate(counts)),
            "All": [sum(row[1:]) for row in rows],
        }
        self.option("columns", header[:])
        self.option("layout", "tally")
        total = [self.pick(["Total", "Summe", ""]), *[self.size] * len(self.dice)]
        for name in self.chance.sample(list(extras), self.pick([0, 0, 0, 1, 2])):
            header.append(name)
            rows = [[*row, figure] for row, figure in zip(rows, extras[name], strict=True)]
        order = self.pick([list] * 5 + [reversed, lambda rows: sorted(rows, key=lambda r: r[1])])
        mark = self.pick(["{}"] * 9 + ["{}s", "Face {}"])
        rows = [[mark.format(face), *rest] for face, *rest in order(rows)]
        return [header] * self.maybe(0.8) + rows + [total] * self.maybe(), self.dice

    def long_tally(self):
        header = ["die", self.pick(["face", "value"]), self.pick(["count", "n", "times"])]
        rows = [
            [name, face, rolls.count(face)]
            for name, rolls in zip(self.names, self.dice, strict=True)
            for face in range(1, self.faces + 1)
        ]
        return [header] * self.maybe(0.8) + rows, self.dice

    def across(self):
        faces, mark = range(1, self.faces + 1), self.pick(["{}", "{}", "{}", "{}s", "Face {}"])
        header = [self.pick(["die", "Face", "", "Würfel"]), *map(mark.format, faces), "Total"]
        named = [*zip(self.names, self.dice, strict=True)]
        if self.dice[1:] and self.maybe():
            named.append(("All", [roll for rolls in self.dice for roll in rolls]))
        rows = [[name, *map(rolls.count, faces), len(rolls)] for name, rolls in named]
        start, end = self.maybe() and not self.dice[1:], self.pick([None, -1, -1])
        self.option("layout", "tally")
        return [row[start:end] for row in [header] * self.maybe(0.85) + rows], self.dice

    def counts(self):
        counts = [self.dice[0].count(face) for face in range(1, self.faces + 1)]
        self.option("layout", "tally")
        rows = [counts] if self.maybe() else [["count"]] * self.maybe(0.5) + [[c] for c in counts]
        return rows, self.dice[:1]

    def totals(self):
        totals = [a + b for a, b in zip(self.rolled(6), self.rolled(6), strict=True)]
        self.options = {"roll": "2d6"} if self.maybe() else {}
        heading = self.pick(["2d6", "Sum of 2d6", "total", "roll"])
        if self.maybe():
            rows = [[total, totals.count(total)] for total in range(2, 13)]
            return [[heading, self.pick(["count", "n"])], *rows], [totals]
        return self.table([heading], [[total] for total in totals]), [totals]

    def pupils(self):
        dice = [rolls[: len(PEOPLE)] for rolls in self.dice]
        header = [self.pick(["Student", "Name", "player"]), *(self.names if dice[1:] else ["roll"])]
        return [header, *map(list, zip(PEOPLE, *dice, strict=False))], dice

    def table(self, header, rows, summed=()):
        """With columns that hold no rolls on the left or the right, and summaries below."""
        extras = {
            self.pick(["#", "Roll", "id", "Lfd", ""]): lambda n: n + 1,
            "index": lambda n: n,
            "date": lambda n: f"2024-03-{1 + n // 12:02}",
            self.pick(["session", "Spiel"]): lambda n: 1 + n // 8,
            "modifier": lambda _: self.chance.randint(0, 4),
            "seconds": lambda _: self.chance.randint(5, 40) / 8,
            "player": lambda _: self.pick(PEOPLE[:3]),
            "notes": lambda _: self.pick(["", "", "", "cocked"]),
        }
        margin = 0
        for heading in self.chance.sample(list(extras), self.pick([0, 1, 1, 2])):
            at = len(header) if heading == "notes" or self.maybe() else 0
            margin += at == 0
            header.insert(at, heading)
            for number, row in enumerate(rows):
                row.insert(at, extras[heading](number))
        for statistic in self.chance.sample(list(SUMMARIES), self.pick([0, 0, 0, 1, 2])):
            label = [self.pick(SUMMARIES[statistic]), *[""] * margin][: max(margin, 1)]
            figures = [round(statistic(rolls), 2) for rolls in summed]
            rows += [[*label, *figures]] if figures else []
        return [header] * self.maybe(0.85) + rows
