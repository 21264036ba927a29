"""The history workbook: how lucky have a player's pulls been, and where do they stand?"""

import re
from dataclasses import dataclass
from typing import Any

from ludosheet.udfs.functions.pity_settings import find_preset, preset, preset_labels
from ludosheet.workbooks.books import luck
from ludosheet.workbooks.definition.charts import Series, chance_curves
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import Content, F, quoted
from ludosheet.workbooks.definition.model import (
    Block,
    Book,
    Check,
    Figure,
    Input,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.history import BannerHistory, HistoryQuestion

_SHARE, _POINTS = "0.0%", 101
_METHOD = [
    "“Five-star” stands here for any pull of your game's top rarity, featured or not. Luck is the "
    "share of players who need more pulls for that many than you made up to your last one. It is "
    "exact for the banner's rules. Pulls since your last one are your pity, and no part of it.",
    luck.BANDS,
    "On a banner's chart, the line is the share of all five-stars that come within so many pulls. "
    "Each dot is one of yours, from the quickest up. Dots above the line are luckier than usual.",
]
_LIMITS = [
    "A file cannot show pulls from before its first, or months that an export missed. Games keep "
    "only recent pulls, so many histories start midway, and their first five-star looks quicker "
    "than it was. Luck without that one is given too.",
    "Soft pity is the players' own estimate for most games. Past luck changes no future pull.",
    "Exports do not say whether a 50/50 was won, nor the fate points or the radiance counter. A "
    "five-star of the standard pool counts as lost, unless it was guaranteed, and the first is "
    "taken as not guaranteed. That miscounts an item that was featured before it joined the pool.",
]


@dataclass(frozen=True)
class _Part:
    """One banner of the file, whose names in the workbook end in its number."""

    history: BannerHistory
    number: int

    def name(self, word: str) -> str:
        return f"{word}_{self.number}"

    def named(self, text: str) -> F:
        """With this banner's number in place of each @."""
        return F(text.replace("@", f"_{self.number}"))

    @property
    def label(self) -> str:
        """A file that names no banner gives its preset's name."""
        return preset_labels().get(self.history.name, self.history.name)

    @property
    def rarity(self) -> str:
        """What players call a hit here."""
        names = [row[1] for row in self.history.rules if row[0] == "based on"]
        bases = map(find_preset, filter(None, [*names, self.history.worded_as]))
        return preset(base).words.rarity if (base := next(bases, None)) else "top prize"

    @property
    def has_pity(self) -> bool:
        """A bare list of five-stars does not say where the player stands now."""
        return self.history.pulls_since is not None

    @property
    def has_luck(self) -> bool:
        return bool(self.history.rules and self.history.hits)

    def figure(self, word: str) -> F | None:
        has_hits = self.history.hits is not None
        known = {"pulls": True, "hits": has_hits, "pity": has_hits and self.has_pity}
        return F(self.name(word)) if known.get(word, self.has_luck) else None


def book(question: HistoryQuestion, live: bool) -> Book:
    parts = [_Part(history, number) for number, history in enumerate(question.banners, start=1)]
    curves = [_curves(part) for part in parts if part.has_luck]
    sheets = [
        _overview(parts, question),
        *map(_sheet, parts),
        *[Sheet("Workings", "The figures behind the charts", curves, workings=True)] * bool(curves),
    ]
    summary = [line for part in parts for line in _lines(part)]
    return Book(
        "history",
        sheets,
        method=_METHOD,
        limits=_LIMITS,
        summary=[*summary, *_remarks(parts, question)],
        findings={"banners": [*map(_findings, parts)], "remarks": _remarks(parts, question)},
    )


def _overview(parts: list[_Part], question: HistoryQuestion) -> Sheet:
    def column(word: str, header: str, format: str) -> Column:
        values: list[Content] = [part.figure(word) or F('""') for part in parts]
        return Column(word, header, format, values=values)

    first = max(parts, key=lambda part: (part.has_luck, len(part.history.hits or ())))
    verdicts = [_verdict(part) if part.has_luck else F('""') for part in parts]
    is_alike = len({part.rarity for part in parts if part.has_luck}) == 1
    columns = [
        Column("name", "Banner", values=[part.label for part in parts]),
        Column("verdict", "Luck", values=verdicts),
        column("luck", "Players who need more", _SHARE),
        column("pulls", "Pulls", WHOLE),
        column("hits", _plural(first.rarity) if is_alike else "Top rarity", WHOLE),
        column("pity", "Pity now", WHOLE),
    ]
    whys = [part.named('LUDO_WHY("PITY_RATE",rules@)') for part in parts if part.has_luck]
    label = "Your luck" + " on your most pulled banner" * (len(parts) > 1)
    blocks: list[Block] = [
        *([KeyFigure(label, _verdict(first))] if first.has_luck else []),
        Note(F(first.name("answer")), "answer"),
        Check(whys or [F('""')]),
        *([_chart(first, (9, 9))] if first.has_luck else []),
        Table("banners", columns),
        *map(Note, _remarks(parts, question)),
        *([Note(_planning(first))] if first.history.plan else []),
    ]
    return Sheet("Overview", "How lucky have you been?", blocks)


def _sheet(part: _Part) -> Sheet:
    history, hits = part.history, part.history.hits
    since = "Pulls" if hits is None else "Pity now"
    total = "+".join(["SUM(listed@.pulls)"] * bool(hits) + ["pity@"] * part.has_pity) or "0"
    blocks: list[Block] = [
        Note(_sentence(part), "answer", name=part.name("answer")),
        *map(Note, history.remarks),
        *([Note(_planning(part))] if history.plan else []),
        *([_chart(part, (18, 8))] if part.has_luck else []),
        *[Input(part.name("pity"), since, history.pulls_since, format=WHOLE)] * part.has_pity,
        Figure("Pulls in all", part.named(total), WHOLE, name=part.name("pulls")),
    ]
    if hits is not None:
        count = part.named("COUNT(listed@.pulls)" if hits else "0")
        blocks.append(Figure(_plural(part.rarity), count, WHOLE, name=part.name("hits")))
    blocks += [*_luck(part), *_outcomes(part)]
    if hits:
        blocks.append(Section(f"Your {part.rarity}s, oldest first", [_listed(part)]))
    title = re.sub(r"[\\/?*:\[\]']", "", part.label.partition(",")[0])
    return Sheet(f"{part.number} {title}"[:31].strip(), part.label, blocks)


def _plural(rarity: str) -> str:
    """As a label starts."""
    return f"{rarity[0].upper()}{rarity[1:]}s"


def _verdict(part: _Part) -> F:
    return luck.verdict(part.name("luck"), part.name("faster"))


def _luck(part: _Part) -> list[Block]:
    if not part.has_luck:
        return []

    def figure(word: str, label: str, formula: str) -> Figure:
        return Figure(label, part.named(formula), _SHARE, name=part.name(word))

    later = "PITY_HIT_LUCK(rules@,SUM(listed@.pulls)-listed@.pulls[1],hits@-1)"
    return [
        Input(
            part.name("before"), "Pity at the start", part.history.pity_before or 0, format=WHOLE
        ),
        figure(
            "luck",
            "Players who need more",
            "PITY_HIT_LUCK(rules@,SUM(listed@.pulls),hits@,before@)",
        ),
        figure(
            "faster",
            "Players who need fewer",
            "1-PITY_HIT_LUCK(rules@,SUM(listed@.pulls)-1,hits@,before@)",
        ),
        figure("later", "Need more, without the first", f'IF(hits@>1,{later},"")'),
    ]


def _outcomes(part: _Part) -> list[Block]:
    labels = {"won": "50/50s won", "lost": "50/50s lost", "guaranteed": "Guaranteed"}
    return [
        Figure(label, part.named(f'COUNTIF(listed@.outcome,"{word}")'), WHOLE, name=part.name(word))
        for word, label in labels.items()
        if _has_outcomes(part)
    ]


def _has_outcomes(part: _Part) -> bool:
    return any(hit.outcome for hit in part.history.hits or ())


def _listed(part: _Part) -> InputGrid:
    hits = part.history.hits or ()
    headers = {"name": "Name", "time": "Time", "pulls": "Pulls it took", "outcome": "50/50"}
    keys = [key for key in headers if any(getattr(hit, key) for hit in hits)]
    return InputGrid(
        part.name("listed"),
        [[getattr(hit, key) for key in keys] for hit in hits],
        header=[headers[key] for key in keys],
        areas={key: Area(columns=slice(at, at + 1)) for at, key in enumerate(keys)},
    )


def _sentence(part: _Part) -> F:
    pulled = "{pulls@:# pull}"
    if part.history.hits is not None:
        now = ", and a pity of {pity@:0} now" * part.has_pity
        pulled = f"{{hits@:# {part.rarity}}} in {pulled}{now}"
    sentence = part.named(say(f"{pulled}."))
    if part.has_luck:
        others = luck.against_others(part.name("luck"))
        verdict = say(" That is {verdict}: {others}.", verdict=_verdict(part), others=others)
        sentence = F(f"{sentence}&{verdict}")
    if _has_outcomes(part):
        counts = say(" Of the 50/50s, you won {won@:0} and lost {lost@:0}.")
        sentence = F(f"{sentence}&{part.named(counts)}")
    return F(f"{quoted(part.label + (', ' if ':' in part.label else ': '))}&{sentence}")


def _chart(part: _Part, size_cm: tuple[float, float]) -> Block:
    series = [
        Series(part.named("curve@.share")),
        Series(part.named("dots@.share"), "markers", x=part.named("dots@.pulls"), colour=3),
    ]
    title = f"Your {part.rarity}s: above the line is lucky"
    return chance_curves(
        title, part.named("curve@.at"), series, "Pulls for one", "Share that quick", size_cm=size_cm
    )


def _curves(part: _Part) -> Section:
    reach = "MAX(listed@.pulls,ROUNDUP(1.5/PITY_RATE(rules@),0))"
    at = part.named(f"ROUND(reach@*([#]-1)/{_POINTS - 1},0)")
    share = part.named("1-PITY_HIT_LUCK(rules@,[at])")
    curve = [
        Column("at", "Pulls", WHOLE, formula=at),
        Column("share", "Everyone's", _SHARE, formula=share, lifted=True),
    ]
    dots = [
        Column("pulls", "Pulls", WHOLE, formula=part.named("SMALL(listed@.pulls,[#])")),
        Column("share", "Yours", _SHARE, formula=part.named("([#]-0.5)/hits@")),
    ]
    blocks: list[Block] = [
        InputGrid(part.name("rules"), part.history.rules, header=("Setting", "Value")),
        Figure("Last pull of the line", part.named(reach), WHOLE, name=part.name("reach")),
        Table(part.name("curve"), curve, rows=_POINTS),
        Table(part.name("dots"), dots, rows=len(part.history.hits or ())),
    ]
    return Section(part.label, blocks)


def _command(part: _Part) -> str:
    return f"ludosheet report pity {part.history.plan}"


def _planning(part: _Part) -> str:
    """The page makes a link of a command that ends a note."""
    return f"To plan from here: {_command(part)}"


def _lines(part: _Part) -> list[str | F]:
    lines: list[str | F] = [F(part.name("answer"))]
    if part.has_luck and part.history.pity_before is None:
        without = f"  Without its first {part.rarity}, {{others}}."
        others = luck.against_others(part.name("later"))
        lines.append(when(part.named("hits@>1"), without, others=others))
    lines += [f"  {remark}" for remark in part.history.remarks]
    return lines + [f"  {_planning(part)}"] * bool(part.history.plan)


def _remarks(parts: list[_Part], question: HistoryQuestion) -> list[str]:
    midway = (
        "Each banner was taken to start from no pity. If the history starts midway, as many do, "
        "go by the luck without its first five-star."
    )
    is_unsure = any(part.has_luck and part.history.pity_before is None for part in parts)
    return [midway] * is_unsure + [*question.remarks]


def _findings(part: _Part) -> dict[str, Any]:
    findings: dict[str, Any] = {
        "name": part.history.name,
        **{word: part.figure(word) for word in ("pulls", "hits", "pity", "luck")},
        "luck_without_first": F(part.name("later")) if part.has_luck else None,
        "command": _command(part) if part.history.plan else None,
        "remarks": list(part.history.remarks),
    }
    words = ("won", "lost", "guaranteed")
    return findings | {word: F(part.name(word)) if _has_outcomes(part) else None for word in words}
