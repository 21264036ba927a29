"""Pull histories. The truth is each banner's pulls for each hit, and its pity now."""

import json
from datetime import datetime, timedelta

from tests.workbooks.inputs.generators.saving import Made, maybe, saved, with_column, workbook

BANNERS = {"301": "Character Event", "302": "Weapon Event", "200": "Standard"}
TIMES = [
    "%Y-%m-%d %H:%M:%S",
    "%Y/%m/%d",
    "%d/%m/%Y %H:%M",
    "%m/%d/%Y",
    "%d %b %Y %H:%M",
    "%b %d, %Y",
]


def _banners(chance):
    """For each type: its pulls, as rarity, name, pity and time."""
    banners, truth = {}, []
    for kind in list(BANNERS)[: chance.choice([1, 1, 2, 3])]:
        gaps = [chance.randint(25, 77) for _ in range(chance.randint(1, 2))]
        since, time, pulls = chance.randrange(20), datetime(2024, 3, chance.randint(1, 28)), []
        for gap, is_hit in [*((gap, True) for gap in gaps), (since, False)]:
            for pity in range(1, gap + 1):
                time += timedelta(hours=31) * (len(pulls) % 10 == 0)
                rarity = 5 if is_hit and pity == gap else 3 + (pity % 9 == 0)
                pulls.append((rarity, ["Slingshot", "Amber", "Diluc"][rarity - 3], pity, time))
        banners[kind] = pulls
        truth.append((gaps, since))
    return banners, sorted(truth)


def table(chance):
    banners, truth = _banners(chance)
    pulls = [(kind, *pull) for kind, own in banners.items() for pull in own]
    if maybe(chance):
        pulls.sort(key=lambda pull: pull[4])
    kinds, rarities, names, pities, times = zip(*pulls, strict=True)
    spelling = chance.choice(["{}", "{}", "{}★", "{}-star", "{} estrelas"])
    rows = [[chance.choice(["rarity", "Stars", "Raridade", "rank_type", "★"])]]
    rows += [[spelling.format(rarity)] for rarity in rarities]
    form = chance.choice(TIMES)
    columns = {
        "Item": names,
        "pity": pities,
        "Time": [time.strftime(form) for time in times],
        "Pull #": range(1, len(pulls) + 1),
        "type": ["Weapon"] * len(pulls),
        "uid": [812345678] * len(pulls),
    }
    for heading in chance.sample(list(columns), chance.randint(0, 4)):
        rows = with_column(rows, heading, columns[heading], chance.randint(0, len(rows[0])))
    if len(banners) > 1 or maybe(chance):
        rows = with_column(rows, "banner", map(chance.choice([BANNERS.get, int]), kinds), 0)
    if {"Time", "Pull #"} & set(rows[0]) and maybe(chance, 0.4):
        rows[1:] = rows[:0:-1]
    return Made(saved(chance, rows, spaces=False), truth)


def export(chance):
    """UIGF, or paimon.moe's workbook."""
    banners, truth = _banners(chance)
    if maybe(chance, 0.1):
        header = ["Type", "Name", "Time", "⭐", "Pity", "#Roll", "Group", "Banner", "Part"]
        sheets = {"Information": [["Version", 3]]}
        for kind, title in BANNERS.items():
            sheets[title] = [header] + [
                [
                    "Weapon",
                    name,
                    str(time),
                    rarity,
                    pity if rarity == 5 else 1,
                    n % 50 + 1,
                    n // 10,
                    f"Event {n // 50}",
                ]
                for n, (rarity, name, pity, time) in enumerate(banners.get(kind, []))
            ]
        return Made(workbook(sheets), truth)
    game = chance.choice(["hk4e", "hkrpg", "nap"])
    types = {"hkrpg": ["11", "12", "1"], "nap": ["2", "3", "1"]}.get(game, BANNERS)
    listed = [
        {
            "gacha_type": kind,
            "name": name,
            "rank_type": str(rarity - (game == "nap")),
            "time": str(time),
        }
        for kind, pulls in zip(types, banners.values(), strict=False)
        for rarity, name, _, time in pulls
    ]
    for number, item in enumerate(listed):
        item["id"] = str(1_700_000_000_000_000_000 + number)
    listed += listed[:20] * maybe(chance, 0.2)
    listed = chance.choice([listed, listed[::-1], chance.sample(listed, len(listed))])
    document = {"info": {"version": "v4.0"}, game: [{"uid": "812345678", "list": listed}]}
    if game != "nap" and maybe(chance):
        version = {"hk4e": "uigf_version", "hkrpg": "srgf_version"}[game]
        document = {"info": {"uid": "812345678", version: "v1.0"}, "list": listed}
    return Made(json.dumps(document).encode(), truth)
