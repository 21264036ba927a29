"""A banner's settings: from a range, a user's file or a preset's file, which share one form."""

import csv
import difflib
import functools
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from importlib import resources
from typing import Any, NamedTuple

from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.core.pity.banner import MAX_PITY, Banner, Ramp, check_banner
from ludosheet.udfs.cells import is_blank, number_of, shown, snapped
from ludosheet.udfs.kinds import Count, Flag, Kind, Number, Probability

NOTES = ("source", "date", "official", "description")
PRICE_NOTES = ("pull cost", "currency")
WORD_NOTES = ("banner name", "rarity name", "copy names", "counter name")
ALL_NOTES = NOTES + PRICE_NOTES + WORD_NOTES
FIRST_PRESET = "arknights-limited"  # saved workbooks count on its row
MIN_RATE, MIN_FEATURED_CHANCE = 1e-9, 1e-4
MAX_PROMISE = 100_000
# What the counter counts, by the first of these settings that a banner has
COUNTER_NAMES = {
    "fate points": "Fate points",
    "radiance": "Radiance counter",
    "first copy": "Pulls on this banner",
    "featured after": "Pulls on this banner",
    "spark": "Pulls toward spark",
}

Settings = dict[str, Any]


class SettingLine(NamedTuple):
    """One setting as it was written. `where` is for messages."""

    where: str
    key: Any
    value: Any


class BannerWords(NamedTuple):
    """What players call a banner, its top rarity, its first copies (C0, C1, …) and its counter."""

    label: str
    rarity: str
    copies: tuple[str, ...]
    counter: str


class Preset(NamedTuple):
    banner: Banner
    settings: Settings
    notes: dict[str, str]

    @property
    def words(self) -> BannerWords:
        """The counter's name is empty where the banner has none."""
        usual = next((COUNTER_NAMES[key] for key in COUNTER_NAMES if key in self.settings), "")
        return BannerWords(
            self.notes["banner name"],
            self.notes["rarity name"],
            tuple(self.notes.get("copy names", "").split()),
            self.notes.get("counter name", usual),
        )


class PullCost(NamedTuple):
    """What a pull costs in the game's own currency."""

    amount: float
    currency: str


class _PresetName(Kind):
    def read(self, value: Any, name: str) -> str:
        return preset_name(value, name)


class _Whole(Count):
    """Cutting a setting short, as a count is, would quietly make another banner."""

    def read(self, value: Any, name: str) -> int:
        if snapped(number_of(value, name)) is None:
            raise OutOfRange(f"{name}: {shown(value)} is not a whole number. Round it.")
        return super().read(value, name)


class _Split(Probability):
    """To players, 50/50 is a half."""

    def read(self, value: Any, name: str) -> float:
        if isinstance(value, str) and is_split(value):
            value = _SPLIT.sub(r"\1%", value)
        return super().read(value, name)


class _YesOrNo(Flag):
    def read(self, value: Any, name: str) -> bool:
        return super().read({"yes": True, "no": False}.get(plain(value), value), name)


_SPLIT = re.compile(r"([0-9]{1,3}(?:\.[0-9]+)?)\s*%?\s*[/:-]\s*([0-9]{1,3}(?:\.[0-9]+)?)\s*%?")
YES_OR_NO = _YesOrNo("")
_PULL = _Whole("", least=1, most=MAX_PITY)
_CHANCE = Probability("")
SETTING_KINDS: dict[str, Kind] = {
    "based on": _PresetName(""),
    "rate": _CHANCE,
    "hard pity": _PULL,
    "soft pity": _PULL,
    "soft pity step": _CHANCE,
    "featured chance": _Split(""),
    "featured items": _Whole("", least=1, most=1000),
    "guarantee": YES_OR_NO,
    "fate points": _Whole("", least=1, most=10),
    "radiance": _CHANCE,
    "spark": _Whole("", least=1, most=100_000),
    "yields to": _PresetName(""),
    "first copy": _Whole("", least=1, most=MAX_PROMISE),
    "featured after": _Whole("", least=1, most=MAX_PROMISE),
}
KEYS = tuple(SETTING_KINDS)
_RAMP_KEY = re.compile(r"(soft pity(?: step)?)(?: ([2-9]|[1-9][0-9]))?")


@functools.cache
def preset_names() -> tuple[str, ...]:
    files = (resources.files(__package__) / "presets").iterdir()
    names = (file.name.removesuffix(".csv") for file in files if file.name.endswith(".csv"))
    return tuple(sorted(names, key=lambda name: (name != FIRST_PRESET, name)))


@functools.cache
def preset_labels() -> dict[str, str]:
    """Each preset's name in the players' words, in the order of a list to choose from."""
    labels = {name: preset(name).words.label for name in preset_names()}
    return dict(sorted(labels.items(), key=lambda pair: pair[1].lower()))


def find_preset(given: Any) -> str | None:
    """The preset of that name or label. Case, spaces and punctuation do not count in a label."""
    name = str(given).strip().lower()
    if name in preset_names():  # without reading every preset's file
        return name
    found = (each for each, label in preset_labels().items() if _letters(label) == _letters(name))
    return next(found, None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def preset_name(given: Any, where: str) -> str:
    if name := find_preset(given):
        return name
    spellings = {each.lower(): each for each in (*preset_names(), *preset_labels().values())}
    near = difflib.get_close_matches(str(given).strip().lower()[:60], spellings, n=1, cutoff=0.5)
    hint = f'Did you mean "{spellings[near[0]]}"? ' if near else ""
    cause = "it is blank" if is_blank(given) else f"{shown(given)} is not a preset"
    raise BadValue(f"{where}: {cause}. {hint}The presets are {', '.join(preset_names())}.")


@functools.cache
def preset(name: str) -> Preset:
    text = (resources.files(__package__) / "presets" / f"{name}.csv").read_text("utf-8")
    lines = [SettingLine(name, *row) for row in csv.reader(text.splitlines())]
    settings = read_settings(lines)
    notes = {line.key: line.value for line in lines if line.key in ALL_NOTES}
    return Preset(banner_of(settings, name), settings, notes)


def read_settings(lines: Iterable[SettingLine]) -> Settings:
    """The settings that are on, those of `based on` included, each checked by itself."""
    given: Settings = {}
    for where, written, value in lines:
        key = plain(written)
        if is_blank(value) or key in ALL_NOTES:
            continue
        word = plain(value) if isinstance(value, str) else None
        if word == "value" and not (given or is_setting(key)):  # a header
            continue
        kind = _kind_of(key, written, where)
        if key in given:
            raise BadValue(f"{where}: {key} is given twice. Remove one of them.")
        given[key] = None if word == "none" else kind.read(value, f"{where}, {key}")
    base = given.pop("based on", None)
    inherited = preset(base).settings if base else {}
    if None not in given.values():
        return inherited | given
    settings = {key: inherited[key] for key in inherited if not _goes_with_ramp(key, given)} | given
    return {key: value for key, value in settings.items() if value is not None}


def banner_of(settings: Mapping[str, Any], name: str) -> Banner:
    if "rate" not in settings:
        raise BadValue(
            f"{name}: it has no rate. Add a row such as rate, 0.6%, or one that says which preset "
            "it is based on."
        )
    for key, least in (("rate", MIN_RATE), ("featured chance", MIN_FEATURED_CHANCE)):
        if 0 < settings.get(key, 0) < least:
            raise OutOfRange(
                f"{name}, {key}: {shown(settings[key])} is too small. Give at least {least:g}."
            )
    fields = {key.replace(" ", "_"): settings[key] for key in settings if "soft" not in key}
    if "yields_to" in fields:
        fields["yields_to"] = preset(fields["yields_to"]).banner
    banner = Banner(ramps=_ramps(settings, name), **fields)
    check_banner(banner, name)
    return banner


def pull_cost_in(lines: Iterable[SettingLine]) -> PullCost | None:
    """From these settings' notes, or else from those of the preset that they are based on."""
    given = {plain(line.key): line for line in lines if not is_blank(line.value)}
    notes: dict[str, Any] = {}
    if "based on" in given and plain(given["based on"].value) != "none":
        notes |= preset(preset_name(given["based on"].value, given["based on"].where)).notes
    notes |= {key: given[key].value for key in PRICE_NOTES if key in given}
    if "pull cost" not in notes or plain(notes["pull cost"]) == "none":
        return None
    where = f"{given['pull cost'].where}, " if "pull cost" in given else ""
    amount = Number("", above=0, most=1e9).read(notes["pull cost"], f"{where}pull cost")
    return PullCost(amount, str(notes.get("currency", "coins"))[:40])


def preset_cost(name: str) -> PullCost | None:
    return pull_cost_in([SettingLine(name, "based on", name)])


def is_split(text: str) -> bool:
    split = _SPLIT.fullmatch(text.strip())
    return split is not None and Decimal(split[1]) + Decimal(split[2]) == 100


def plain(cell: Any) -> str:
    """A word as it is compared: Hard_Pity is hard pity."""
    return " ".join(str(cell).lower().replace("_", " ").replace("-", " ").split()).strip(" :")


def is_setting(written: Any) -> bool:
    key = plain(written)
    return key in KEYS + ALL_NOTES or _ramp_number(key) > 0


def _kind_of(key: str, written: Any, where: str) -> Kind:
    ramp = _RAMP_KEY.fullmatch(key)
    if kind := SETTING_KINDS.get(ramp[1] if ramp else key):
        return kind
    cause = "a value has no setting" if is_blank(written) else f"{shown(written)} is not a setting"
    near = difflib.get_close_matches(key[:60], KEYS, n=1)
    cure = f'Did you mean "{near[0]}"?' if near else f"Use one of these: {', '.join(KEYS)}."
    raise BadValue(f"{where}: {cause}. {cure}")


def _ramp_keys(number: int) -> tuple[str, str]:
    suffix = f" {number}" if number > 1 else ""
    return f"soft pity{suffix}", f"soft pity step{suffix}"


@functools.lru_cache(maxsize=256)
def _ramp_number(key: str) -> int:
    """From 1; 0 for any other setting."""
    ramp = _RAMP_KEY.fullmatch(key)
    return int(ramp[2] or 1) if ramp else 0


def _goes_with_ramp(key: str, given: Settings) -> bool:
    """Switching off a preset's soft pity takes its step along, and the later ones."""
    return any(0 < _ramp_number(off) <= _ramp_number(key) for off in given if given[off] is None)


def _ramps(settings: Mapping[str, Any], name: str) -> tuple[Ramp, ...]:
    last = max(settings, key=_ramp_number)
    ramps = []
    for number in range(1, _ramp_number(last) + 1):
        start, step = _ramp_keys(number)
        for key, partner in ((start, step), (step, start)):
            if key not in settings:
                raise BadValue(
                    f"{name}: {partner if partner in settings else last} is given without {key}. "
                    "Add that setting, or remove this one."
                )
        ramps.append(Ramp(settings[start], settings[step]))
    return tuple(ramps)
