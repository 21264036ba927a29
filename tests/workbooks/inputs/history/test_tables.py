"""A player's own table: its order, its banners, and lists of pities."""

import pytest

from ludosheet import LudoError
from ludosheet.workbooks.inputs.asking import Unclear
from tests.workbooks.inputs.history.made_up import GAPS, PULLS, SINCE, TRUTH, figures, text


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize(
    "form",
    [
        "%d %b %Y %H:%M",
        "%A, %B %d, %Y %I:%M %p",
        "%d-%b-%y",
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M:%S %p",
        "%y.%m.%d",
        "%Y年%m月%d日 %H:%M",
        "%Y-%m-%dT%H:%M:%S+08:00",
        "%Y%m%d",
    ],
)
def test_dates_as_text_give_the_order(read, form, step):
    lines = text("date;rarity", lambda pull: f"{pull.time:{form}};{pull.rarity}", PULLS[::step])
    (banner,), account = read(lines, banner="genshin-character")
    assert (figures(banner), account.assumed) == (TRUTH, [])


@pytest.mark.parametrize("unit", [1, 1000], ids=["seconds", "milliseconds"])
def test_unix_times_give_the_order(read, unit):
    lines = text(
        "time,rarity", lambda p: f"{unit * p.time.timestamp():.0f},{p.rarity}", PULLS[::-1]
    )
    assert figures(read(lines)[0][0]) == TRUTH


def test_hours_of_one_day_go_by_their_half(read):
    times = ["1:05 PM", "12:30 PM", "11:00 AM", "12:10 AM"]
    lines = [f"3/25/2024 {time},{rarity}" for time, rarity in zip(times, "3335", strict=True)]
    assert figures(read("\n".join(["time,rarity", *lines]))[0][0]) == ([1], 3)


def test_dates_whose_readings_disagree_are_not_used(read):
    (banner,), account = read("date,rarity\n1/2/2024,5\n2/1/2024,3")
    assert (
        figures(banner) == ([1], 1) and "first line was taken as the oldest" in account.assumed[-1]
    )


def test_a_banner_and_a_day_named_on_their_first_line_only(read):
    def lines(name):
        above = None
        for pull in PULLS[::-1]:
            yield f"{name * (not above)},{str(pull.time) * (pull.time != above)},{pull.rarity}"
            above = pull.time

    banners, account = read("\n".join(["banner,date,rarity", *lines("Weapon"), *lines("Standard")]))
    assert [(each.name, figures(each)) for each in banners] == [
        ("Weapon Event", TRUTH),
        ("Standard", TRUTH),
    ]
    assert "given the one above" in account.assumed[0]


def test_a_banner_named_only_beside_the_hits_is_asked_about(read):
    lines = text("banner,rarity", lambda pull: f"{'Character' * (pull.rarity == 5)},{pull.rarity}")
    with pytest.raises(Unclear) as asked:
        read(lines)
    assert figures(read(lines, columns=[asked.value.answers[0].value])[0][0]) == TRUTH


@pytest.mark.parametrize(
    ("heading", "labels", "count"),
    [
        ("Wish Type", ["Character", "Weapon"], 2),
        ("Type", ["Character Event Wish", "Weapon Event Wish"], 2),
        ("Where", ["Character", "Standard"], 2),
        ("Type", ["Character", "Weapon"], 1),
    ],
)
def test_banners_under_another_heading_are_told_from_kinds_of_item(read, heading, labels, count):
    lines = [f"{label},{pull.rarity}" for label in labels for pull in PULLS]
    banners, _ = read("\n".join([f"{heading},rarity", *lines]))
    assert [each.pulls_since for each in banners] == [SINCE] * count


def test_a_pity_that_counts_down_shows_that_the_newest_is_first(read):
    (banner,), _ = read(text("rarity,pity", lambda p: f"{p.rarity},{p.pity}", PULLS[::-1]))
    assert figures(banner) == TRUTH


def event(pull):
    return f"Event {'ABCDEF'[pull.number // 30]}"


@pytest.mark.parametrize(
    ("header", "line", "is_said"),
    [
        ("banner,rarity,pity", lambda p: f"{event(p)},{p.rarity},{p.pity}", False),
        ("banner,rarity,pity", lambda p: f"{'XY'[p.number % 2]},{p.rarity},{p.pity}", False),
        (
            "banner,rarity,time",
            lambda p: f"{event(p._replace(number=p.number - 1))},{p.rarity},{p.time}",
            True,
        ),
    ],
)
def test_events_share_one_pity(read, header, line, is_said):
    (banner,), account = read(text(header, line))
    assert (
        figures(banner) == TRUTH and any("--events" in each for each in account.assumed) == is_said
    )


def test_banners_that_each_count_their_pity_stay_apart(read):
    lines = [f"{name},{pull.rarity},{pull.pity}" for name in "WXYZ" for pull in PULLS]
    banners, _ = read("\n".join(["banner,rarity,pity", *lines]))
    assert [figures(each) for each in banners] == [TRUTH] * 4


def test_many_banners_with_no_evidence_are_asked_about(read):
    lines = text("banner,rarity", lambda pull: f"{event(pull)},{pull.rarity}")
    with pytest.raises(Unclear) as asked:
        read(lines)
    shared, separate = (read(lines, events=answer.value)[0] for answer in asked.value.answers)
    assert ([figures(each) for each in shared], len(separate)) == ([TRUTH], 6)


def test_a_players_own_numbers_are_no_games_types(read):
    lines = [f"{name},{pull.rarity}" for name in "123" for pull in PULLS]
    banners, _ = read("\n".join(["banner,rarity", *lines]), banner="zenless-agent", top="5")
    assert [(each.name, each.rules[0][1]) for each in banners] == [
        (n, "zenless-agent") for n in "123"
    ]


def test_the_users_banner_says_which_game_the_kinds_are_of(read):
    lines = [f"{name},{pull.rarity}" for name in ("Character", "Weapon") for pull in PULLS]
    banners, _ = read("\n".join(["banner,rarity", *lines]), banner="starrail-character")
    assert [each.rules[0][1] for each in banners] == ["starrail-character", "starrail-cone"]


@pytest.mark.parametrize(
    "content",
    [
        "52, 38, 64",
        "52 38 64",
        "[52, 38, 64]",
        "52\n38\n64",
        "My five-stars: 52, 38, 64",
        "pity\n52\n38\n64\n",
        "Diluc 52\nHu Tao 38\nQiqi 64",
        "Diluc (52), Hu Tao (38), Qiqi (64)",
        "迪卢克[52]\n胡桃[38]\n七七[64]\n",
        "Version,Banner,Name,Pity\n4.2,Furina,Diluc,52\n4.2,Furina,Furina,38\n4.3,Navia,Qiqi,64",
        "1,52\n2,38\n3,64",
        "5★,Pity,50/50\nDiluc,52,lost\nHu Tao,38,won\nQiqi,64,lost",
        "Character;Pulls\nDiluc;52\nHu Tao;38\nQiqi;64\nAverage;51,3",
        "date,rarity,pity\n2024-05-03,5,64\n2024-04-01,5,38\n2024-03-01,5,52",
    ],
)
def test_a_list_of_pities(read, content):
    (banner,), account = read(content)
    assert (figures(banner), banner.pity_before, banner.plan) == ((GAPS, None), 0, "")
    assert banner.rules and any("read as the pity" in each for each in account.assumed)


def test_a_list_of_pities_may_end_with_the_pity_now(read):
    (banner,), _ = read(f"Diluc,52\nHu Tao,38\nQiqi,64\nnow,{SINCE}", standard=["Diluc", "Qiqi"])
    assert figures(banner) == TRUTH
    assert banner.plan == "--banner genshin-character --pity 21 --guaranteed"


def test_a_line_of_mostly_early_pities(read):
    assert figures(read("3, 7, 81")[0][0]) == ([3, 7, 81], None)


@pytest.mark.parametrize(
    "content", ["Character: 52, 38, 64\nWeapon: 61, 7", "Character,Weapon\n52,61\n38,7\n64,"]
)
def test_a_line_or_a_column_of_pities_for_each_banner(read, content):
    banners, _ = read(content)
    assert [(each.name, figures(each)[0]) for each in banners] == [
        ("Character Event", GAPS),
        ("Weapon Event", [61, 7]),
    ]


def test_running_totals_are_not_taken_for_bad_luck(read):
    (banner,), _ = read("52, 90, 154")
    assert not banner.rules and "past the hard pity" in banner.remarks[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("3\n3\n35\n4\n3", '"35" is not a rarity'),
        ("pity,count\n76,3\n12,1", "stands for several pulls"),
        ("52\n0\n64", "0 is not a pity"),
        ("pity\n52\n3.5", "3.5 is not a pity"),
        ("52\n38\n70ish", "not a number"),
        ("Diluc,52,52\nJean,38,90", "no column of rarities"),
        (text("name,pity", lambda pull: f"x,{pull.pity}"), "no column of rarities"),
    ],
    ids=range(7),
)
def test_what_is_no_list_of_pities(read, content, words):
    with pytest.raises(LudoError, match=words):
        read(content)
