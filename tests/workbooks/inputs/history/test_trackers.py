"""The trackers' exports, written here to their own documents or source, need no option."""

import pytest

from ludosheet import LudoError
from tests.workbooks.inputs.history.made_up import PULLS, TRUTH, figures, text

RAW = ["count", "gacha_type", "id", "item_id", "item_type", "lang", "name", "rank_type", "time"]
GENSHIN_POOLS = ["genshin-character", "genshin-weapon", *["genshin-standard"] * 2, None]


def record(pull, kind="301", lower=0, **more):
    rarity = str(pull.rarity - lower)
    return {"gacha_type": kind, "rank_type": rarity, "time": str(pull.time), "id": pull.id} | more


def convene(pull, kind):
    return {"cardPoolType": kind, "qualityLevel": pull.rarity, "name": "x", "time": str(pull.time)}


def rules(banner):
    return banner.rules[0][1] if banner.rules else None


@pytest.mark.parametrize(
    ("header", "sheets", "presets"),
    [
        (
            "time,name,type,rarity,total,within pity,remark",
            ["Character Event Wish", "Permanent Wish", "Novice Wishes"],
            ["genshin-character", "genshin-standard", None],
        ),
        (
            "时间,名称,类别,星级,总次数,保底内,备注",
            ["武器活动祈愿", "集录祈愿"],
            ["genshin-weapon", "genshin-standard"],
        ),
        (
            "時間,名稱,類型,星級,總次數,保底內,備註",
            ["角色活動躍遷", "光錐活動躍遷", "「角色聯動躍遷」"],
            ["starrail-character", "starrail-cone", "starrail-character"],
        ),
        (
            "Date,Nom,Type,Rareté,Tirages,Pity 5★,Commentaire",
            ["Vœux événements d'arme", "Vœux permanents", "Autre"],
            ["genshin-weapon", "genshin-standard", None],
        ),
        (
            "tiempo,nombre,tipo,rareza,total,pity,remark",
            ["Gachapón promocional de persona", "Gachapón promocional de arma"],
            ["genshin-character", "genshin-weapon"],
        ),
        (
            "zeit,name,typ,seltenheit,ingesammt,innerhalb von pity,bemerkung",
            ["Figuren-Aktionswarp", "Figuren-Kollaborationswarp", "Standardwarp"],
            ["starrail-character", "starrail-character", "starrail-standard"],
        ),
        (
            "DATA/HORÁRIO,NOME,TIPO,RARIDADE,TOTAL,DENTRO DO PITY",
            ["Oração do Evento do Personagem", "Oração Comum"],
            ["genshin-character", "genshin-standard"],
        ),
        (
            "시간,이름,유형,등급,총 기원 횟수,기원(천장: 90)",
            ["캐릭터 이벤트 기원", "무기 이벤트 기원", "상주 기원", "묶음 기원", "초심자 기원"],
            GENSHIN_POOLS,
        ),
        (
            "เวลา,ชื่อ,ประเภท,แรงค์,ทั้งหมด,การันตี",
            [
                "กิจกรรมอธิษฐานตัวละคร",
                "กิจกรรมอธิษฐานอาวุธ",
                "อธิษฐานถาวร",
                "การอธิษฐานรวมปรารถนา",
                "ผู้เริ่มอธิษฐาน",
            ],
            GENSHIN_POOLS,
        ),
        (
            "Thời gian,Tên,Loại,Sao,Số lần,Bảo hiểm",
            [
                "Cầu Nguyện Nhân Vật",
                "Cầu Nguyện Vũ Khí",
                "Cầu Nguyện Thường",
                "Sử Ký Cầu Nguyện",
                "Cầu Nguyện Tân Thủ",
            ],
            GENSHIN_POOLS,
        ),
        (
            "waktu,nama,tipe,rarity,total,dengan pity",
            [
                "Event Permohonan Karakter",
                "Event Permohonan Senjata",
                "Permohonan Standar",
                "Chronicled Wish",
                "Permohonan Pemula",
            ],
            GENSHIN_POOLS,
        ),
    ],
)
def test_a_workbook_with_a_sheet_a_banner(read, header, sheets, presets):
    rows = [
        header.split(","),
        *([str(p.time), "x", "y", p.rarity, p.number, p.pity] for p in PULLS),
    ]
    banners, account = read(sheets={"Totals": [["all", 9]], **dict.fromkeys(sheets, rows)})
    assert [(rules(each), figures(each)) for each in banners] == [(p, TRUTH) for p in presets]
    assert not account.assumed and "“Totals” (no pulls)" in account.lines()[-1]


def test_star_rail_stations_workbook_newest_first(read):
    rows = [[p.number, "★" * p.rarity, "x", p.time, f"Event {p.number // 40}"] for p in PULLS[::-1]]
    sheet = [["#No", "Rarity", "Item", "Time", "Banner"], *rows]
    banners, _ = read(sheets={"Light Cone Event Warp": sheet, "Departure Warp": sheet[:1]})
    assert [(rules(each), figures(each)) for each in banners] == [("starrail-cone", TRUTH)]


def test_two_sheets_of_one_banner_are_not_counted_apart(read):
    sheet = [["time", "rarity"], *([str(pull.time), pull.rarity] for pull in PULLS)]
    with pytest.raises(LudoError, match=r"same banner.*--sheet"):
        read(sheets={"Character 2023": sheet, "Character 2024": sheet})


def test_star_rail_stations_backup_whose_uid_is_the_pulls(read):
    def line(pull):
        time = f"{pull.time.isoformat()}.000Z"
        return f"{pull.id},20003,{pull.rarity},{time},{pull.number // 40},12,false"

    (banner,), _ = read(text("uid,id,rarity,time,banner,type,manual", line, PULLS[::-1]))
    assert (rules(banner), figures(banner)) == ("starrail-cone", TRUTH)


@pytest.mark.parametrize("as_id", [str, int], ids=["text", "rounded by the spreadsheet"])
def test_uigfs_workbook_is_read_once_from_its_raw_sheet(read, as_id):
    records = [record(p, "400" if p.number % 3 else "301", id=as_id(p.id)) for p in PULLS]
    shown = [["时间", "星级"], *([str(pull.time), pull.rarity] for pull in PULLS)]
    raw = [RAW, *([each.get(key) for key in RAW] for each in records)]
    (banner,), account = read(sheets={"角色活动祈愿": shown, "原始数据": raw})
    assert figures(banner) == TRUTH and "the same pulls" in account.lines()[-1]


def test_star_rail_warp_exports_raw_sheet_serves_any_language(read):
    raw = [RAW, *([record(pull, "12").get(key) for key in RAW] for pull in PULLS)]
    (banner,), account = read(sheets={"광추 이벤트 워프": [["등급"], [3]], "rawData": raw})
    assert (rules(banner), figures(banner)) == ("starrail-cone", TRUTH)
    assert "the same pulls" in account.lines()[-1]


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        lambda records: {"retcode": 0, "data": {"page": "1", "list": records}},
        lambda records: [{"data": {"list": records[:100]}}, {"data": {"list": records[90:]}}],
        lambda records: {"gachaType": [{"key": "301"}], "gachaLog": {"301": records, "302": []}},
        lambda records: {"result": [["301", records]]},
        lambda records: [{key: each[key] for key in each if key != "id"} for each in records],
    ],
)
def test_the_games_records_however_they_are_nested(read, wrap):
    (banner,), account = read(wrap([record(pull) for pull in PULLS[::-1]]))
    assert (rules(banner), figures(banner), account.assumed) == ("genshin-character", TRUTH, [])


@pytest.mark.parametrize(
    ("kind", "more", "preset"),
    [
        ("102", {"lower": 1}, "zenless-agent"),
        ("103", {"lower": 1}, "zenless-engine"),
        ("2", {"lower": 1}, "zenless-agent"),
        ("1", {"item_type": "Light Cone"}, "starrail-standard"),
    ],
)
def test_raw_records_show_their_game(read, kind, more, preset):
    (banner,), _ = read([record(pull, kind, **more) for pull in PULLS])
    assert (rules(banner), figures(banner)) == (preset, TRUTH)


def test_types_that_two_games_have_are_not_guessed(read):
    with pytest.raises(LudoError, match="which game"):
        read([record(pull, "1") for pull in PULLS])


@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("Resonators Accurate Modulation", "Featured Resonator"),
        ("Resonators Accurate Modulation - 2", "Featured Weapon"),
        ("Weapons Accurate Modulation", "Standard Resonator"),
        ("武器调谐（常驻池）", "Standard Weapon"),
        (10, "Resonator Collaboration"),
    ],
)
def test_convene_records(read, kind, name):
    (banner,), _ = read({"code": 0, "data": [convene(pull, kind) for pull in PULLS[::-1]]})
    assert (banner.name, figures(banner)) == (name, TRUTH) and rules(banner).startswith("wuwa")


def test_two_lists_of_convenes_under_one_name_are_not_merged(read):
    records = [convene(pull, "Resonators Accurate Modulation") for pull in PULLS]
    assert [figures(each) for each in read({"1": records, "10": records})[0]] == [TRUTH] * 2
    with pytest.raises(LudoError, match="two lists"):
        read([records, records])


def test_times_outweigh_ids_that_were_given_afresh(read):
    shuffled = PULLS[120:] + PULLS[:120]
    (banner,), account = read([record(pull, id=str(n)) for n, pull in enumerate(shuffled, 1)])
    assert figures(banner) == TRUTH and "disagree with their times" in account.assumed[0]


def test_real_ids_outweigh_a_change_of_time_zone(read):
    records = [record(pull) for pull in PULLS]
    for each in records[50:60]:
        each["time"] = str(PULLS[49].time.replace(hour=0))
    (banner,), account = read(records)
    assert (figures(banner), account.assumed) == (TRUTH, [])
