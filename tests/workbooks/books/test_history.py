"""Made-up histories, in the shapes that the formats' own documents give."""

import json
import os
import random
import shlex
import subprocess
import zipfile
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import ludosheet
from accuracy._pity_rules import hit_chance, rules_of
from tests.support.calc import recalculated

UID = "812345678"
GAPS, SINCE = [76, 12, 81], 30
NAMES = ["Diluc", "Furina", "Qiqi"]


def true_luck(preset, gaps, pity=0):
    """Players with fewer hits after those pulls, followed in fractions."""
    rules, players = rules_of(preset), {(pity, 0): Fraction(1)}
    for _ in range(sum(gaps)):
        following = {}
        for (count, hits), share in players.items():
            chance = hit_chance(rules, count + 1)
            for key, part in (((0, hits + 1), chance), ((count + 1, hits), 1 - chance)):
                if part and key[1] < len(gaps):
                    following[key] = following.get(key, 0) + share * part
        players = following
    return pytest.approx(float(sum(players.values())), rel=1e-11)


LUCK = true_luck("genshin-character", GAPS)


def pulls(gaps=GAPS, since=SINCE, top=5):
    """Each pull's rarity and name."""
    filler, found = (top - 2, "Slingshot"), []
    for index, gap in enumerate(gaps):
        found += [filler] * (gap - 1) + [(top, NAMES[index % 3])]
    return found + [filler] * since


def items(kind, listed=None, first_id=990):
    """The ids get longer on the way, so that they sort otherwise as text."""
    return [
        {"id": str(first_id + n), "time": "2024-05-01 10:00:00", "gacha_type": kind,
         "item_id": name, "name": name, "rank_type": str(rarity)}
        for n, (rarity, name) in enumerate(listed or pulls())
    ]  # fmt: skip


def v4(**games):
    accounts = {game: [{"uid": UID, "timezone": 8, "list": each}] for game, each in games.items()}
    return {"info": {"version": "v4.0"}, **accounts}


def report(cli, content, *options, name="in.json"):
    if content is not None:
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return cli("report", "history", name, "-o", "out.xlsx", "--force", *options)


def banners(cli, content, *options, **more):
    outcome = report(cli, content, "--json", *options, **more)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)["banners"]


def figures(banner):
    return [banner[key] for key in ("pulls", "hits", "pity", "luck")]


def workbook_text():
    with zipfile.ZipFile("out.xlsx") as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize(
    "wrap",
    [
        lambda each: v4(hk4e=each),
        lambda each: {"info": {"uid": UID, "uigf_version": "v2.2"}, "list": each},
        lambda each: {"info": {"uid": UID, "uigf_version": "v3.0"}, "list": each},
    ],
)
def test_pulls_go_by_id_once_and_share_their_pity(cli, wrap):
    listed = items("301")
    for item in listed[50:120]:
        item["gacha_type"] = "400"
    listed += listed[70:90]
    random.Random(1).shuffle(listed)
    (found,) = banners(cli, wrap(listed), name=f"UIGF_{UID}.json")
    assert [found["name"], *figures(found)] == ["Character Event", 199, 3, 30, LUCK]
    assert found["luck_without_first"] == true_luck("genshin-character", GAPS[1:])
    assert UID not in workbook_text()


def test_the_first_sheet_has_the_chart_of_the_banner_that_it_speaks_of(cli):
    listed = items("200", pulls([50])) + items("301", first_id=5000)
    assert report(cli, v4(hk4e=listed)).status == 0
    (chart,) = openpyxl.load_workbook("out.xlsx").worksheets[0]._charts
    assert [float(dot.v) for dot in chart.series[1].xVal.numRef.numCache.pt] == sorted(GAPS)


def test_old_pulls_with_no_id_come_first(cli):
    listed = items("301")
    for number, item in enumerate(listed[:80]):
        item |= {"id": None, "time": f"2020-10-{number // 10 + 1:02} 10:00:00"}
    (found,) = banners(cli, {"info": {"uid": UID}, "list": listed[::-1]})
    assert figures(found) == [199, 3, 30, LUCK]


def test_each_game_has_its_own_types_and_ranks(cli):
    gaps = [66, 12]
    games = v4(hkrpg=items("12", pulls(gaps, 4)), nap=items("3", pulls(gaps, 5, top=4)))
    cone, engine = banners(cli, games)
    assert figures(cone) == [82, 2, 4, true_luck("starrail-cone", gaps)]
    assert figures(engine) == [83, 2, 5, true_luck("zenless-engine", gaps)]
    assert engine["name"] == "W-Engine Channel, Zenless Zone Zero"
    (stellar,) = banners(cli, {"info": {"srgf_version": "v1.0"}, "list": items("1")})
    assert stellar["command"] == "ludosheet report pity --banner starrail-standard --pity 30"


@pytest.mark.parametrize(
    ("game", "kind", "word"),
    [("hk4e", "100", "five-star"), ("hkrpg", "2", "five-star"), ("nap", "77", "S-rank")],
)
def test_a_banner_with_no_rules_has_its_games_word_for_a_hit(cli, game, kind, word):
    outcome = report(cli, v4(**{game: items(kind, pulls([], 20, top=4 if game == "nap" else 5))}))
    assert f"0 {word}s in 20 pulls" in outcome.out


def test_a_hit_is_a_top_prize_where_the_game_is_unknown(cli):
    lines = ["Banner,Rarity", *["Beginners' Wish,3"] * 20, "Moon Fair,3", "Moon Fair,5"]
    outcome = report(cli, "\n".join(lines), name="in.csv")
    assert "Beginners' Wish: 0 five-stars in 20 pulls" in outcome.out
    assert "Moon Fair: 1 top prize in 2 pulls" in outcome.out


def test_several_accounts_are_named_and_kept_apart(cli):
    document = v4(hk4e=items("301"))
    document["hk4e"].append({"uid": 700000001, "list": items("301", pulls([], 9))})
    first, second = banners(cli, document)
    assert (first["name"], figures(second)) == (f"Character Event, account {UID}", [9, 0, 9, None])


def test_the_standard_pool_gives_the_guarantee_and_a_command_that_runs(cli):
    history = v4(hk4e=items("301"))
    assert banners(cli, history)[0]["won"] is None
    (found,) = banners(cli, history, "--standard", "diluc, Qiqi,Jean")
    assert [found[key] for key in ("won", "lost", "guaranteed")] == [0, 2, 1]
    planned = json.loads(cli(*shlex.split(found["command"])[1:], "--json").out)
    assert planned["chance"] == ludosheet.pity_prob("genshin-character", 100, 1, 30, True)
    assert "No pull in the file is “Jean”" in report(cli, None, "--standard", "Qiqi,Jean").out


@pytest.mark.parametrize(
    ("gaps", "since", "words"),
    [
        ([10, 12], 0, "That is very lucky: only 1 in "),
        ([85, 84], 0, "That is very unlucky: only 1 in "),
        ([76, 140], 0, "a gap of 139 pulls with none of the top rarity, past the hard pity of 90"),
        ([76], 90, "a gap of 90 pulls with none of the top rarity"),
        ([76, 70], 0, "If the history starts midway"),
    ],
)
def test_it_says_what_the_file_supports(cli, gaps, since, words):
    assert words in report(cli, v4(hk4e=items("301", pulls(gaps, since)))).out


def test_a_missing_rarity_is_taken_from_the_same_item_or_told(cli):
    listed = items("301")
    del listed[3]["rank_type"]
    assert figures(banners(cli, v4(hk4e=listed))[0]) == [199, 3, 30, LUCK]
    del listed[75]["rank_type"]
    (found,) = banners(cli, v4(hk4e=listed))
    assert figures(found) == [199, None, None, None]
    assert "lacks the rarity of 1 pull" in found["remarks"][0]


@pytest.mark.parametrize("before", [0, 9])
def test_paimon_moe(cli, before):
    book = openpyxl.Workbook()
    book.active.title = "Information"
    book.active.append(["Version", 3])
    for title in ("Character Event", "Weapon Event", "Standard", "Beginners' Wish"):
        header = ["Type", "Name", "Time", "⭐", "Pity", "#Roll", "Group", "Banner", "Part"]
        book.create_sheet(title).append(header)
    gaps = iter([GAPS[0] + before, *GAPS[1:]])
    for n, (rarity, name) in enumerate(pulls()):
        pity, time = next(gaps) if rarity == 5 else 1, f"2024-05-{n // 10 + 1:02} 10:00:00"
        row = ["Weapon", name, time, rarity, pity, n % 100 + 1, n // 10, f"Event {n // 100}"]
        book["Character Event"].append(row)
    book.save("in.xlsx")
    (found,) = banners(cli, None, name="in.xlsx")
    assert figures(found) == [199, 3, 30, true_luck("genshin-character", GAPS, before)]
    assert ("starts midway" in " ".join(found["remarks"])) == bool(before)


def table(header, line, newest_first=False):
    lines = [line.format(n=n, back=200 - n, day=n // 10 + 1, rarity=rarity, name=name)
             for n, (rarity, name) in enumerate(pulls(), start=1)]  # fmt: skip
    return "\n".join([header, *(lines[::-1] if newest_first else lines)])


@pytest.mark.parametrize(
    "text",
    [
        table("", "{rarity}"),
        table("pull,rarity", "{n},{rarity}"),
        table("Pull #,Item,Stars", "{n},{name},{rarity}★", newest_first=True),
        table("Meus tiros\n\nData;Nome;Raridade", "{day}/05/2024;{name};{rarity} estrelas", True),
        table("time,banner,rank_type", "2024-05-{day:02},Character Event,{rarity}", True),
        table("#,time,rarity", "{back},2024-05-01 {day}:00,{rarity}", newest_first=True),
    ],
    ids=range(6),
)
def test_a_plain_table(cli, text):
    assert figures(banners(cli, text, name="in.csv")[0]) == [199, 3, 30, LUCK]


def test_a_table_takes_a_banner_of_ones_own(cli):
    Path("mine.csv").write_text("rate,2%")
    text = "rarity\n" + "R\n" * 30 + "SSR\nSR\n"
    (found,) = banners(cli, text, "--banner", "mine.csv", name="in.csv")
    assert figures(found) == [32, 1, 1, pytest.approx(0.98**31)]
    assert banners(cli, text, "--banner", "nikke", name="in.csv")[0]["luck"] is None


@pytest.mark.skipif(os.name == "nt", reason="Windows has other quotes")
@pytest.mark.parametrize("name", ["my banner.csv", "Ann's $HOME; (2).csv"])
def test_the_command_quotes_a_files_name_for_the_shell(cli, name):
    Path(name).write_text("rate,2%")
    (found,) = banners(cli, "rarity\nR\nSSR\nR", "--banner", name, name="in.csv")
    words = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {found['command']}"], text=True)
    assert words.splitlines()[3:] == ["--banner", name, "--pity", "1"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"info": {}, "list": [{"id": "1"', "line 1, column 33: the JSON is broken"),
        ("[" * 200_000, "nested too deeply"),
        ('{"list": ' + "9" * 5000 + "}", "a number that is too long"),
        ({"wish-counter": {}}, "holds no pulls as UIGF"),
        ({"hk4e": [{"list": 1}]}, "“list” is not a list"),
        (v4(hk4e=[]), "holds no pulls"),
        (v4(hk4e=[7]), "pull 1: it is not a pull"),
        (v4(hk4e=[{"id": "x", "gacha_type": "301"}]), "its id is not a number"),
        (v4(hk4e=[{"id": "1", "gacha_type": "301", "item_id": "5"}]), "lacks the pulls' rarities"),
        (v4(hk4e=items("301", [(3, "a")]) + items("301", [(5, "b")])), "two different pulls"),
        ("pull,rarity\n76,5\n150,5", "the pulls' numbers jump here"),
        ("name,level\nDiluc,6", "no column of rarities"),
        ("rarity\n3\n3\n35", '"35" is not a rarity'),
        ("rarity,times\n3,70\n5,2", "it is not clear what 70"),
        ("rarity,count\n3,70\n5,2", "a line for every pull"),
        ("name,pity\nDiluc,76\nQiqi,0", "0 is not a pity"),
    ],
    ids=range(16),
)
def test_a_bad_file_is_named_and_nothing_is_written(cli, content, message):
    outcome = report(cli, content)
    assert (outcome.status, Path("out.xlsx").exists()) == (1, False)
    assert message in outcome.err


def test_50_000_pulls(cli):
    gaps = [20, 70, 59] * 335
    (found,) = banners(cli, v4(nap=items("3", pulls(gaps, 79, top=4))))
    assert figures(found)[:3] == [49_994, 1005, 79]
    any_hit = [("based on", "zenless-engine"), ("featured chance", 1)]
    assert ludosheet.pity_hit_luck(any_hit, 49_000, 1000, 7) == pytest.approx(
        ludosheet.pity_luck(any_hit, 49_000, 1000, 7), rel=1e-10
    )
    assert 0.1 < found["luck"] < 0.9


def test_a_live_report_calculates_in_calc(cli):
    assert report(cli, v4(hk4e=items("301")), "--live", "--standard", "Qiqi").status == 0
    calc = recalculated(Path("out.xlsx").absolute())
    assert not calc.errors
    assert calc.named("luck_1") == LUCK


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rarity\n" + "4\n4\n4\n4\n4\n4\n4\n5\n" * 3, "the commoner ones seem to be missing"),
        ("rarity\nSR\nSR\nSSR\nSR\nSR\nSR", "the commoner ones seem to be missing"),
        ("rarity\n5\n5\n5\n5\n5", "the commoner ones seem to be missing"),
        ("rarity,pity\n3,1\n5,2\n4,9\n3,1\n5,77", "a pity of 77, but comes 3 lines after"),
    ],
    ids=range(4),
)
def test_a_list_of_the_rare_pulls_alone_is_not_astonishing_luck(cli, text, words):
    (found,) = banners(cli, text, name="in.csv")
    assert figures(found)[1:] == [None] * 3 and words in found["remarks"][0]


def test_a_whole_history_may_call_every_miss_a_four(cli):
    text = table("rarity", "{rarity}").replace("3", "4")
    assert figures(banners(cli, text, name="in.csv")[0]) == [199, 3, 30, LUCK]
