"""The games whose trackers we know, their banners, and the words that name those."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ludosheet.workbooks.inputs.headings import folded, meanings_of


class PityPool(NamedTuple):
    """Banners that share their pity. `preset` has its rules, or with `timing_only` its pity.

    A sheet or a label names it if its words have all the meanings that are in `known_by`.
    """

    name: str
    preset: str | None = None
    known_by: str = ""
    timing_only: bool = False


class Gacha(NamedTuple):
    """`pools` are by the game's own numbers for them. Its presets' names start with `prefix`."""

    name: str
    prefix: str
    pools: dict[str, PityPool]


GENSHIN = Gacha(
    "Genshin Impact",
    "genshin",
    {
        "301": PityPool("Character Event", "genshin-character", "character"),
        "400": PityPool("Character Event", "genshin-character", "character"),
        "302": PityPool("Weapon Event", "genshin-weapon", "weapon"),
        "200": PityPool("Standard", "genshin-standard", "standard"),
        "500": PityPool("Chronicled Wish", "genshin-standard", "chronicled", timing_only=True),
        "100": PityPool("Beginners' Wish", None, "beginner"),
    },
)
STAR_RAIL = Gacha(
    "Honkai: Star Rail",
    "starrail",
    {
        "11": PityPool("Character Event", "starrail-character", "character"),
        "12": PityPool("Light Cone Event", "starrail-cone", "weapon"),
        "21": PityPool("Character Collaboration", "starrail-character", "character special"),
        "22": PityPool("Light Cone Collaboration", "starrail-cone", "weapon special"),
        "1": PityPool("Stellar Warp", "starrail-standard", "standard"),
        "2": PityPool("Departure Warp", None, "beginner"),
    },
)
# The reruns promise a first copy, which changes the featured rule but not the pity.
ZENLESS = Gacha(
    "Zenless Zone Zero",
    "zenless",
    {
        "2": PityPool("Exclusive Channel", "zenless-agent", "character"),
        "3": PityPool("W-Engine Channel", "zenless-engine", "weapon"),
        "102": PityPool("Exclusive Rescreening", "zenless-agent", "character special", True),
        "103": PityPool("W-Engine Reverberation", "zenless-engine", "weapon special", True),
        "1": PityPool("Stable Channel", "zenless-standard", "standard"),
        "5": PityPool("Bangboo Channel", "zenless-engine", "bangboo", timing_only=True),
    },
)
WUTHERING_WAVES = Gacha(
    "Wuthering Waves",
    "wuwa",
    {
        "1": PityPool("Featured Resonator", "wuwa-character", "character"),
        "2": PityPool("Featured Weapon", "wuwa-weapon", "weapon"),
        "3": PityPool("Standard Resonator", "wuwa-weapon", "character standard", timing_only=True),
        "4": PityPool("Standard Weapon", "wuwa-weapon", "weapon standard", timing_only=True),
        "5": PityPool("Beginner Convene", None, "beginner"),
        "6": PityPool("Beginner's Choice", "wuwa-weapon", "beginner choice", timing_only=True),
        "7": PityPool(
            "Giveback Convene", "wuwa-weapon", "beginner choice special", timing_only=True
        ),
        "8": PityPool("New Voyage Resonator", "wuwa-character", "character voyage"),
        "9": PityPool("New Voyage Weapon", "wuwa-weapon", "weapon voyage"),
        "10": PityPool("Resonator Collaboration", "wuwa-character", "character special"),
        "11": PityPool("Weapon Collaboration", "wuwa-weapon", "weapon special"),
    },
)
# By UIGF's key for the game, where it has one.
GAMES = {"hk4e": GENSHIN, "hkrpg": STAR_RAIL, "nap": ZENLESS, "wuwa": WUTHERING_WAVES}

# Of two pools that are known by as many meanings, the one whose meaning comes first is meant.
_POOL_WORDS = {
    "bangboo": "bangboo 邦布",
    "chronicled": "chronicled registro nostalgie recopilatorio kollektionsgebet хроник 集录 集錄 "
    "集録 묶음 รวมปรารถนา su_ky",
    "weapon": "weapon weapons cone cones engine epitome fixation arma armas arme cono "
    "waffenaktionsgebet lichtkegel оружия конус 武器 光锥 光錐 光円錐 音擎 "
    "senjata 무기 อาวุธ vu_khi",
    "standard": "standard permanent regular stellar stable wanderlust padrao mochileiro comum "
    "permanente permanents standardgebet standardwarp стандартная 常驻 常駐 通常 恒常 群星 "
    "standar 상주 ถาวร nguyen_thuong",
    "beginner": "beginners beginner novice starter departure iniciante novato principiante "
    "debutants neulingsgebete einsteigerwarp новичка 新手 初心者 始发 pemula 초심자 ผู้เริ่ม tan_thu",
    # Excel cuts a sheet's name at 31 letters, which leaves "persona".
    "character": "character characters agent exclusive resonator resonators personagem "
    "personagens personaje persona personnage figurenaktionsgebet figuren персонажа персонаж 角色 "
    "キャラクター 独家 獨家 karakter 캐릭터 ตัวละคร nhan_vat",
    "special": "collaboration collab rescreening reverberation giveback colaboracao colaboracion "
    "kollaborationswarp 联动 聯動 コラボ 重映 回响 迴響 感恩",
    "choice": "choice 自选 自選",
    "voyage": "voyage 新旅",
}
_GAME_WORDS = {
    "hk4e": "wish wishes oracao vœux gachapon standardgebet молитва 祈愿 祈願 "
    "permohonan 기원 อธิษฐาน cau_nguyen",
    "hkrpg": "warp warps cone cones stellar salto saut aktionswarp прыжок 跃迁 躍遷 跳躍 光锥 光錐",
    "nap": "channel engine engines agent agents bangboo rescreening 频段 頻段 音擎 代理人 邦布",
    "wuwa": "convene resonator resonators modulation 唤取 喚取 调谐 調諧",
}
_ONLY_OF_BANNERS = {
    "banner": "event wish warp convene channel signal standard permanent 祈愿 跃迁 唤取 频段"
}
# Wuthering Waves' records in English have these names, whose words mislead.
_ODD_NAMES = {
    "resonators accurate modulation - 2": "2",
    "weapons accurate modulation": "3",
    "full-range modualtion": "4",
}


def pool_named(label: str, game: Gacha) -> PityPool | None:
    """By its number or its words."""
    number = _ODD_NAMES.get(folded(label), label) if game is WUTHERING_WAVES else label
    if number in game.pools:
        return game.pools[number]
    meanings = meanings_of(label, _POOL_WORDS)
    named = {
        (-len(words), meanings.index(words[0])): pool
        for pool in game.pools.values()
        if set(words := pool.known_by.split()) <= set(meanings)
    }
    return named[min(named)] if named else None


def are_banners(labels: Collection[str], heading: str) -> bool:
    """Whether a column names kinds of banner. Character and Weapon may be kinds of item."""
    texts = [heading, *labels] if len(labels) > 1 else [heading]
    are_kinds = bool(labels) and all(meanings_of(label, _POOL_WORDS) for label in labels)
    return are_kinds and any(meanings_of(text, _ONLY_OF_BANNERS) for text in texts)


def game_named(labels: Iterable[str]) -> Gacha | None:
    """The game whose own words are in these names of banners or of kinds of item."""
    found = {key for label in labels for key in meanings_of(label, _GAME_WORDS)}
    return GAMES[found.pop()] if len(found) == 1 else None


def game_with_types(types: Collection[str]) -> Gacha | None:
    """By a number that only one of HoYoverse's games has. Two of them have 1 and 2."""
    found = (
        game
        for game in (GENSHIN, STAR_RAIL, ZENLESS)
        if (game.pools.keys() - {"1", "2"}) & {*types}
    )
    return next(found, None)


def game_of(preset: str | None) -> Gacha | None:
    prefix = (preset or "").partition("-")[0]
    return next((game for game in GAMES.values() if game.prefix == prefix), None)


def preset_like(pool: PityPool, game_name: str) -> str | None:
    """The pool's own preset, or else the first of its game."""
    games = (g for g in GAMES.values() if g.name == game_name or pool in g.pools.values())
    return pool.preset or next((each.preset for g in games for each in g.pools.values()), None)
