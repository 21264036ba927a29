"""Games and matchup charts. The truth is the row player's payoffs, and the other's or None."""

import json
from itertools import combinations, permutations, product

from tests.workbooks.inputs.generators.saving import Made, maybe, saved, with_column

NAMES = [
    ["Rush", "Turtle", "Défense", "Boom", "Fake out", "Wait", "Throw", "Block", "Ação", "Jab"],
    list("ABCDEFGHIJ"),
    [f"Bid {n}" for n in range(1, 11)],
    ["Left", "Middle", "Right", "Hedge", "Safe", "Up", "Down", "High", "Low", "Max"],
]
DECKS = ["Aggro", "Control", "Combo", "Tempo", "Mono red", "Ramp", "Mk 2", "Dragões"]


def _mean(numbers):
    return round(sum(numbers) / len(numbers), 2)


SUMMARIES = [
    (min, ["Worst case", "Min", "Row minimum", "Mínimo", "PIOR_CASO", "Security level"]),
    (max, ["Best case", "Max", "Máximo", "Col max"]),
    (sum, ["Total", "Soma", "Summe", "Yhteensä", None]),
    (_mean, ["Average", "Média", "Moyenne", "Snitt", "平均"]),
]


def _payoffs(chance, height, width):
    top, unit = chance.choice([2, 9, 99]), chance.choice([1, 1, 2, 10])
    return [[chance.randint(-top, top) / unit for _ in range(width)] for _ in range(height)]


def _labelled(chance, cells):
    names = chance.choice(NAMES)
    names = chance.sample(names, 10) if maybe(chance, 0.5) else names
    header = [chance.choice([None, None, "Payoff", "Estratégia"]), *names[: len(cells[0])]]
    return [header, *([name, *row] for name, row in zip(names[5:], cells, strict=False))]


def _with_summaries(chance, rows, game):
    width = len(game[0])
    for summary, headings in chance.sample(SUMMARIES, chance.choice([0, 0, 0, 1, 1, 2])):
        at = 1 if maybe(chance, 0.1) else len(rows[0])
        rows = with_column(rows, chance.choice(headings), map(summary, game), at)
    is_plain = len(rows[0]) == width + 1
    if maybe(chance, 0.15):
        mix = [0.1] * (len(game) - 1) + [round(1.1 - len(game) / 10, 1)]
        heading = chance.choice(["Probability", "p", "Probabilidade"])
        rows = with_column(rows, heading, mix, len(rows[0]))
        if is_plain and maybe(chance):
            means = (
                sum(p * x for p, x in zip(mix, c, strict=True)) for c in zip(*game, strict=True)
            )
            rows.append(["Expected payoff", *(round(mean, 2) for mean in means)])
    elif is_plain and maybe(chance):
        summary, headings = chance.choice(SUMMARIES)
        rows += [[]] * maybe(chance, 0.2)
        rows.append([chance.choice(headings), *map(summary, zip(*game, strict=True))])
        rows += [["Value", 1.5]] * maybe(chance, 0.15)
    return rows


def matrix(chance):
    game = _payoffs(chance, chance.choice([1, 2, 2, 3, 3, 4, 5]), chance.randint(2, 5))
    rows, options = _labelled(chance, game), {}
    style = chance.choice(["both"] * 6 + ["rows", "columns", "none", "no corner", "numbers"])
    if style == "both":
        rows = _with_summaries(chance, rows, game)
        if maybe(chance, 0.15):
            rows[0] += ["Notes"]
            rows[1] += ["only on the first turn"]
        if maybe(chance, 0.2):
            rows = [["Rose" if k == 1 else None, *row] for k, row in enumerate(rows)]
            rows.insert(0, [None, None, "Colin"])
        elif maybe(chance, 0.1):
            rows = [[k if 0 < k <= len(game) else None, *row] for k, row in enumerate(rows)]
        elif maybe(chance, 0.1) and rows[0][1 : len(game[0]) + 1] == _names_only(rows, game):
            options = {"columns": rows[0][1 : len(game[0]) + 1]}
    elif style == "numbers":
        rows = [[None, *range(len(game[0]))], *([k, *row] for k, row in enumerate(game))]
        options = {"labels": "both"}
    elif style == "no corner":
        rows[0] = rows[0][1:]
    else:
        rows = [row[style != "rows" :] for row in rows[style != "columns" :]]
        options = {"labels": style} if maybe(chance) else {}
    return Made(saved(chance, rows), (game, None), options)


def _names_only(rows, game):
    return [name for name in rows[0][1:] if any(name in each for each in NAMES)][: len(game[0])]


def brackets(chance):
    game = _payoffs(chance, chance.randint(2, 4), chance.randint(2, 4))
    cell, row, whole = chance.choice(
        [(",", ";", "{{{}}}"), (" ", "; ", "[{}]"), (" ", "\n", "A = [{}];")]
    )
    text = whole.format(row.join(cell.join(f"{x:g}" for x in line) for line in game))
    return Made(chance.choice([text, str(game), json.dumps(game, indent=1)]).encode(), (game, None))


def pairs(chance):
    height, width = chance.randint(2, 4), chance.randint(2, 4)
    low = chance.choice([0, -9])
    first, second = (
        [[chance.randint(low, 9) for _ in range(width)] for _ in range(height)] for _ in range(2)
    )
    spelling = chance.choice(
        ["({},{})", "({}, {})", "{};{}", "{}, {}", "{},{}", "[{}, {}]", "{}/{}"]
    )
    cells = [list(map(spelling.format, *both)) for both in zip(first, second, strict=True)]
    rows, options = _labelled(chance, cells), {"payoffs": "pairs"} if maybe(chance) else {}
    style = chance.choice(["cells"] * 3 + ["unquoted"] * 2 + ["bare", "columns", "rows", "tables"])
    if style == "unquoted":
        between = chance.choice(",;\t ")
        text = "\n".join(between.join(cell or "" for cell in row) for row in rows)
        return Made(text.encode(), (first, second), options)
    if style == "bare":
        rows = cells
    elif style != "cells":
        header, names, options = rows[0], [row[0] for row in rows[1:]], {"payoffs": "pairs"}
        one, two = ([[n, *row] for n, row in zip(names, p, strict=True)] for p in (first, second))
        lines = list(zip(one, two, strict=True))
        rows = {
            "tables": [header, *one, [], header, *two],
            "rows": [header, *(row for both in lines for row in both)],
            "columns": [
                [None, *(cell for name in header[1:] for cell in (name, None))],
                *(
                    [a[0], *(x for p in zip(a[1:], b[1:], strict=True) for x in p)]
                    for a, b in lines
                ),
            ],
        }[style]
    return Made(saved(chance, rows), (first, second), options)


def _wins(chance):
    """The names, and each one's wins in 20 games against each."""
    names = chance.sample(DECKS, chance.randint(2, 6))
    wins = {(name, name): 10 for name in names}
    for first, second in combinations(names, 2):
        wins[first, second] = chance.randint(3, 17)
        wins[second, first] = 20 - wins[first, second]
    return names, wins


SPELLINGS = [
    (1, lambda wins: wins / 20),
    (1, lambda wins: f"{5 * wins}%"),
    (100, lambda wins: 5 * wins),
    (10, lambda wins: wins / 2),
    (1, lambda wins: f"{wins}-{20 - wins}"),
    (1, lambda wins: f"{wins / 2:g}–{10 - wins / 2:g}"),
]


def chart(chance):
    (names, wins), (whole, spell) = _wins(chance), chance.choice(SPELLINGS)
    mirror = chance.choice([None, "-", "x", "mirror", spell(10), spell(10)])
    half = chance.choice([0, 0, 0, 1, -1])
    across = chance.sample(names, len(names)) if maybe(chance, 0.15) else names

    def cell(first, second):
        if first == second:
            return mirror
        is_blank = half * (names.index(first) - names.index(second)) > 0
        return None if is_blank else spell(wins[first, second])

    rows = [
        [chance.choice([None, "Deck"]), *across],
        *([a, *(cell(a, b) for b in across)] for a in names),
    ]
    if maybe(chance):
        heading = chance.choice(["Overall", "Win rate", "Gesamt", "Games", "Tier"])
        means = [_mean([whole * wins[a, b] / 20 for b in names]) for a in names]
        figures = {"Games": [20 * len(names)] * len(names), "Tier": "SABBCD"[: len(names)]}
        rows = with_column(rows, heading, figures.get(heading, means), chance.choice([1, 9, 9]))
    truth = [[whole * wins[a, b] / 20 for b in names] for a in names]
    return Made(saved(chance, rows), (truth, None))


def cases(chance):
    """A line for each matchup, or for each pair of strategies."""
    if maybe(chance):
        game, other = (_payoffs(chance, 2, 3) for _ in range(2))
        in_pairs = maybe(chance)
        rows = [
            [down, across, game[i][j], *[other[i][j]] * in_pairs]
            for (i, down), (j, across) in product(enumerate(["Up", "Down"]), enumerate("LMR"))
        ]
        header = [["Me", "You", "Payoff", "Theirs"][: 3 + in_pairs]] * maybe(chance, 0.7)
        truth = (game, other if in_pairs else None)
        return Made(saved(chance, header + rows), truth, {"payoffs": "pairs"} if in_pairs else {})
    (names, wins), (whole, spell) = _wins(chance), chance.choice(SPELLINGS)
    header, figures, whole = chance.choice(
        [
            (["Win rate"], lambda won: [spell(won)], whole),
            (["Games", "Win %"], lambda won: [20, spell(won)], whole),
            (["Wins", "Losses"], lambda won: [won, 20 - won], 1),
            (["W", "L", "Draws"], lambda won: [won - 1, 19 - won, 2], 1),
            (["Partidas", "Vitórias"], lambda won: [20, won], 1),
        ]
    )
    listed = chance.choice([combinations, permutations])(names, 2)
    rows = [["Deck", "Opponent", *header], *([a, b, *figures(wins[a, b])] for a, b in listed)]
    truth = [[whole * wins[a, b] / 20 for b in names] for a in names]
    return Made(saved(chance, rows[len(header) == 1 and maybe(chance) :]), (truth, None))
