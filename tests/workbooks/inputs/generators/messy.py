"""A known table, with titles, notes and summaries added at random, as people keep theirs.

The records of what releases read depend on these seeds, so nothing here may change.
"""

import csv
import io
import statistics
from collections import Counter
from typing import NamedTuple

import openpyxl

TITLES = ["Game night", "Kept by Ann, since March", "Registro de 2024", "Zweiter Versuch"]
NOTES = ["Rolled on a felt mat by Ann", "* checked twice", "Source: my notebook, page 12", "Ende"]
NAMES = [("red", "blue", "green"), ("Ónix", "Jade", "Âmbar"), ("Die 1", "Die 2", "Die 3")]
# The third word of each is in no vocabulary.
WORDS = {
    "n": ("#", "Nº", "Lfd"),
    "date": ("Date", "Data", "Datum"),
    "note": ("Notes", "Observação", "Bemerkung"),
    "die": ("die", "Dado", "Würfel"),
    "roll": ("Roll", "RESULTADO", "Wurf"),
    "face": ("Face", "Lado", "Augen"),
    "count": ("count", "Frequência", "Anzahl"),
    "share": ("%", "Porcentagem", "Anteil"),
    "name": ("Item", "nome", "Gegenstand"),
    "rate": ("Drop_Rate", "taxa", "Quote"),
    "move": ("Move", "lance", "Zug"),
    "score": ("score", "Avaliação", "Wertung"),
    sum: ("Total", "Soma", "Gesamt"),
    max: ("Max", "Máximo", "Höchster"),
    min: ("Lowest", "Mínimo", "Kleinster"),
    statistics.mean: ("Average", "Média", "Schnitt"),
    statistics.median: ("Median", "Mediana", "Zentralwert"),
}
STATISTICS = [key for key in WORDS if callable(key)]


class MessyFile(NamedTuple):
    content: bytes
    truth: list
    filled_cells: int


class FileGenerator:
    def __init__(self, chance):
        self.chance = chance
        self.language = chance.randrange(3)

    def word(self, key):
        return WORDS[key][self.language]

    def maybe(self, odds=0.3):
        return self.chance.random() < odds

    def dice(self):
        """The truth is each die's count of each face."""
        chance = self.chance
        faces, size = chance.choice([4, 6, 6, 8, 20]), chance.choice([60, 100, 120, 240])
        names = chance.choice(NAMES)[: chance.randint(1, 3)]
        dice = [chance.choices(range(1, faces + 1), k=size) for _ in names]
        for rolls in dice:
            rolls[chance.randrange(size)] = faces
        layout = chance.choice([self._columns, self._columns, self._long, self._tally, self._lines])
        return self._saved(layout(names, dice, faces), [Counter(rolls) for rolls in dice])

    def loot(self):
        odds = self.chance.sample([8, 20, 50, 128, 400, 512, 2500, 5000, 32768], 4)
        names = ["Pet", "Dragon sword", "Max cape", "Poção"]
        spell = self.chance.choice(["1/{}".format, "1/{:,}".format, "1 in {:,}".format, None])
        rows = [[name, spell(n) if spell else 1 / n] for name, n in zip(names, odds, strict=True)]
        table = self._extras([[self.word("name"), self.word("rate")], *rows], dates=False)
        if self.maybe() and self.language < 2:
            table.append([None] * len(table[0]))
            at = table[0].index(self.word("name"))
            table[-1][at : at + 2] = self.word(sum), sum(1 / n for n in odds)
        return self._saved(table, [(name, 1 / n) for name, n in zip(names, odds, strict=True)])

    def moves(self):
        moves = [(move, self.chance.randint(-300, 300) / 100) for move in ("e4", "Nf3", "O-O")]
        table = [[self.word("move"), self.word("score")], *map(list, moves)]
        if self.maybe() and self.language < 2:
            statistic = self.chance.choice(STATISTICS)
            table.append([self.word(statistic), round(statistic([s for _, s in moves]), 2)])
        if self.maybe():
            numbers = [self.word("n"), 1, 2, 3, None]
            table = [[number, *row] for number, row in zip(numbers, table, strict=False)]
        return self._saved(table, moves)

    def _columns(self, names, dice, faces):
        header = list(names) if len(names) > 1 or self.maybe() else [self.word("roll")]
        rows = [list(row) for row in zip(*dice, strict=True)]
        if len(dice) > 1:
            for statistic in self.chance.sample(STATISTICS, self.chance.choice([0, 0, 1, 2])):
                header.append(self.word(statistic))
                for row in rows:
                    row.append(round(statistic(row[: len(dice)]), 2))
        table = self._extras([header, *rows])
        margin = table[0].index(header[0])
        for statistic in self.chance.sample(STATISTICS, self.chance.randrange(4) * (margin > 0)):
            figures = [round(statistic(rolls), 2) for rolls in dice]
            table += [[]] * self.maybe() + [
                [self.word(statistic), *[None] * (margin - 1), *figures]
            ]
        if self.maybe(0.2):
            tally = [[face, *(d.count(face) for d in dice)] for face in range(1, faces + 1)]
            counts = names if len(names) > 1 else [self.word("count")]
            self._put_beside(table, [[self.word("face"), *counts], *tally])
        elif self.maybe(0.1):
            self._put_beside(table, [[self.word(s), round(s(dice[0]), 3)] for s in STATISTICS[2:]])
        return table

    def _long(self, names, dice, _):
        rows = [[name, roll] for name, rolls in zip(names, dice, strict=True) for roll in rolls]
        if self.maybe():
            rows = [
                [name, rolls[i]]
                for i in range(len(dice[0]))
                for name, rolls in zip(names, dice, strict=True)
            ]
        return self._extras([[self.word("die"), self.word("roll")], *rows])

    def _tally(self, names, dice, faces):
        header = [self.word("face"), *(names if len(names) > 1 else [self.word("count")])]
        rows = [[face, *(rolls.count(face) for rolls in dice)] for face in range(1, faces + 1)]
        if self.maybe():
            rows.append([self.word(sum), *map(len, dice)])
        if self.maybe():
            return [list(row) for row in zip(header, *rows, strict=True)]
        if self.maybe():
            statistic = sum if len(dice) > 1 else lambda row: round(100 * row[0] / len(dice[0]), 1)
            header.append(self.word(sum if len(dice) > 1 else "share"))
            rows = [[*row, statistic(row[1:])] for row in rows]
        return [header, *rows]

    def _lines(self, names, dice, _):
        lines = [
            [name, *d[at : at + 20]]
            for name, d in zip(names, dice, strict=True)
            for at in range(0, len(d), 20)
        ]
        if len(dice) > 1:
            return lines
        label = self.chance.choice([None, "{}.".format, "Sample {}".format])
        return [[label(n), *row[1:]] if label else row[1:] for n, row in enumerate(lines, 1)]

    def _extras(self, table, dates=True):
        """Numbering and dates on the left, and remarks on the right."""
        header, *rows = table
        if self.maybe():
            header = [*header, self.word("note")]
            rows = [[*row, self.chance.choice(["fell off", "again", *[None] * 9])] for row in rows]
        if dates and self.maybe():
            header = [self.word("date"), *header]
            rows = [[f"2024-03-{1 + n // 10:02}", *row] for n, row in enumerate(rows)]
        if self.maybe(0.5):
            header, rows = [self.word("n"), *header], [[n, *row] for n, row in enumerate(rows, 1)]
        return [header, *rows]

    def _put_beside(self, table, other):
        if self.maybe():
            table += [[], *other] if type(other[0][1]) is str else []
            return
        start = max(map(len, table)) + self.chance.choice([0, 1, 1, 2])
        for row, cells in zip(table, other, strict=False):
            row += [None] * (start - len(row)) + cells

    def _saved(self, table, truth):
        chance = self.chance
        titles = [[title] for title in chance.sample(TITLES, chance.choice([0, 0, 1, 2]))]
        notes = [[note] for note in chance.sample(NOTES, chance.choice([0, 0, 1, 2]))]
        table = [*titles, *[[]] * (bool(titles) and self.maybe()), *table, [], *notes]
        if self.maybe(0.15):
            table = [[None, *row] for row in table]
        filled = sum(cell is not None for row in table for cell in row)
        return MessyFile(as_xlsx(table) if self.maybe(0.1) else self._text(table), truth, filled)

    def _text(self, table):
        separator, text = self.chance.choice(",,;\t"), io.StringIO()
        width = max(map(len, table)) * self.maybe(0.5)
        writer = csv.writer(
            text, delimiter=separator, lineterminator=self.chance.choice(["\n", "\r\n"])
        )
        for row in table:
            cells = ["" if cell is None else str(cell) for cell in row] + [""] * (width - len(row))
            if separator == ";":
                swapped = str.maketrans(".,", ",.")
                is_figure = [cell[:1] in "-0123456789" and cell[-1:] != "." for cell in cells]
                cells = [
                    c.translate(swapped) if f else c for c, f in zip(cells, is_figure, strict=True)
                ]
            writer.writerow(cells)
        return text.getvalue().encode(
            self.chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        )


def as_xlsx(table):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()
