"""Loot, moves, banners and plans."""

from tests.workbooks.inputs.generators.saving import Made, maybe, saved, with_column

ITEMS = ["Pet", "Max cape", "Best in slot ring", "Range", "Rune 2h sword", "Coins (500)", "Poção"]
MOVES = [["e4", "Nf3", "O-O", "exd5", "Qh5+"], ["e2e4", "g1f3", "take it", "wait", "e7e8q"]]


def _with_extras(chance, rows, extras):
    for heading in chance.sample(list(extras), chance.choice([0, 0, 1, 1, 2])):
        cells = map(extras[heading], range(len(rows) - 1))
        rows = with_column(rows, heading, cells, chance.choice([0, 9, 9]))
    return rows


def _finished(chance, rows, fields, truth, summary=None, **options):
    """`summary` is a last row, by heading."""
    if summary:
        rows = [*rows, *[[]] * maybe(chance, 0.2), [summary.get(each) for each in rows[0]]]
    if maybe(chance, 0.1):
        options["columns"] = fields
    elif rows[0] == fields and maybe(chance, 0.2):
        rows = rows[1:]
    return Made(saved(chance, rows), truth, options)


def loot(chance):
    """The truth is each item's name, rate, number of items and cost."""
    names = chance.sample(ITEMS, chance.randint(1, 7))
    odds = [chance.choice([2, 4, 5, 10, 20, 50, 125, 400, 5000]) for _ in names]
    heading, spell = chance.choice(
        [
            *(("rate", each.format) for each in ("1/{}", "1/{:,}", "1 in {:,}")),
            ("Drop chance", lambda n: f"{100 / n:g}%"),
            ("taxa", lambda n: 1 / n),
            ("Quote", lambda n: 1 / n),
            ("Rate (%)", lambda n: 100 / n),
            ("1 in", int),
        ]
    )
    fields = [chance.choice(["name", "Item", "nome", "Gegenstand"]), heading]
    rows = [fields, *([name, spell(n)] for name, n in zip(names, odds, strict=True))]
    items, costs = [1] * len(names), [None] * len(names)
    if maybe(chance):
        items = [chance.choice([1, 2, 4]) for _ in names]
        rows = with_column(rows, "items", items, 2)
        if maybe(chance, 0.6):
            costs = [chance.choice([20, 2.5, 120, None]) for _ in names]
            rows = with_column(rows, chance.choice(["cost", "Resin", "preço"]), costs, 3)
    extras = {
        "#": lambda k: k + 1,
        "Notes": lambda _: chance.choice([None, "only at night", "2nd floor"]),
        "Level": lambda _: chance.randint(10, 90),
        "Odds again": lambda k: f"1/{odds[k]}",
        "Added": lambda k: f"2024-03-{k + 1:02}",
    }
    fields, rows = rows[0], _with_extras(chance, rows, extras)
    summary = None
    if maybe(chance, 0.25) and heading != "1 in":
        total = sum(1 / n for n in odds)
        label, figure = chance.choice(
            [("Total", total), ("Average", total / len(odds)), (None, total), ("Gesamt", total)]
        )
        summary = {fields[0]: label, heading: round(figure * (100 if "%" in heading else 1), 6)}
    truth = list(zip(names, [1 / n for n in odds], items, costs, strict=True))
    return _finished(chance, rows, fields, truth, summary)


def moves(chance):
    """The truth is each move's name, score and push, in pawns."""
    names = chance.choice(MOVES)[: chance.randint(1, 5)]
    scores = [chance.randint(-300, 300) for _ in names]
    heading, per_pawn = chance.choice(
        [
            ("score", 1),
            ("Eval", 1),
            ("Avaliação", 1),
            ("Wertung", 1),
            ("score_cp", 100),
            ("score", 100),
        ]
    )
    rows = [
        [chance.choice(["move", "Candidate", "lance", "Zug"]), heading],
        *([name, score * per_pawn / 100] for name, score in zip(names, scores, strict=True)),
    ]
    pushes = [None] * len(names)
    if maybe(chance, 0.15):
        pushes = [chance.randint(0, 50) for _ in names]
        rows = with_column(rows, "push", [push * per_pawn / 100 for push in pushes], 2)
    extras = {
        "n": lambda k: k + 1,
        "depth": lambda _: chance.randint(18, 22),
        "comment": lambda _: chance.choice([None, "sharp", "book line"]),
    }
    fields, rows, summary = rows[0], _with_extras(chance, rows, extras), None
    if maybe(chance, 0.25):
        mean = sum(scores) / len(scores)
        label, figure = chance.choice([("Average", mean), ("Best", max(scores)), ("Schnitt", mean)])
        summary = {fields[0]: label, heading: round(figure * per_pawn / 100, 4)}
    truth = [(n, s / 100, p and p / 100) for n, s, p in zip(names, scores, pushes, strict=True)]
    options = {"unit": "centipawns"} if (heading, per_pawn) == ("score", 100) else {}
    return _finished(chance, rows, fields, truth, summary, **options)


def banner(chance):
    """The truth is the settings."""
    rate = chance.choice([0.6, 0.8, 2, 3])
    lines = [(["rate", "Rate", "taxa"], [f"{rate}%", rate / 100], "rate", rate / 100)]
    if maybe(chance, 0.7):
        lines.append((["hard pity", "Hard_Pity"], [90], "hard pity", 90))
        lines += [(["soft pity"], [74], "soft pity", 74)] * (soft := maybe(chance))
        lines += [(["soft pity step"], ["6%", 0.06], "soft pity step", 0.06)] * soft
    if maybe(chance, 0.5):
        lines.append(
            (["featured chance", "chance de destaque"], ["50%", 0.5], "featured chance", 0.5)
        )
        lines.append((["guarantee", "garantia"], ["yes", "sim", "TRUE"], "guarantee", "yes"))
    chance.shuffle(lines)
    rows = [[chance.choice(keys), chance.choice(values)] for keys, values, _, _ in lines]
    header = chance.choice([None, ["setting", "value"], ["Ajuste", "Valor"]])
    rows = [header, *rows] if header else rows
    if header and maybe(chance):
        rows = with_column(rows, "notes", ["from the wiki"] * len(lines), 2)
    return Made(saved(chance, rows), [[key, value] for _, _, key, value in lines])


def plan(chance):
    """The truth is each goal's banner, copies and pulls gained."""
    presets = ["genshin-character", "genshin-weapon", "starrail-cone", "fgo"]
    goals = [
        [chance.choice(presets), chance.randint(1, 3), chance.choice([0, 40, 90, 1200])]
        for _ in range(chance.randint(1, 4))
    ]
    header = chance.choice([["banner", "copies", "pulls gained"], ["Preset", "Cópias", "Giros"]])
    extras = {"Notes": lambda _: "if I have enough", "date": lambda k: f"2025-0{k + 1}-01"}
    return _finished(chance, _with_extras(chance, [header, *goals], extras), header, goals)
