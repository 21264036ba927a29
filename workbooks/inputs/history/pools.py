"""Which pulls of a table share their pity, and on what rules, by the labels of their banners."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.udfs.functions.pity_settings import preset_names
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.history import games
from ludosheet.workbooks.inputs.history.games import GENSHIN, PityPool, game_named, pool_named
from ludosheet.workbooks.inputs.history.order import oldest_first, times_of
from ludosheet.workbooks.inputs.history.pulls import Pull, PullOptions
from ludosheet.workbooks.inputs.layouts import Guess, Layout, Need, Prefer, choose
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.questions.pity import USUAL_BANNER

_ANOTHER_BANNER = Answer("they were on another", "--banner")
# More labels than this are seldom all kinds of banner.
_MAX_KINDS = 3


class Events(NamedTuple):
    """One account's pulls under labels that name no kind of banner, such as "First Light"."""

    pulls: list[tuple[str, Pull]]
    given: str | None

    @property
    def labels(self) -> int:
        return len({label for label, _ in self.pulls})

    def miscounts(self, shared: bool) -> int:
        """How many of the tracker's own counts for the rarest pulls differ from ours."""
        top, wrong = max(pull.rarity or "" for _, pull in self.pulls), 0
        for label in [None] if shared else {label for label, _ in self.pulls}:
            own = oldest_first([pull for name, pull in self.pulls if label in (None, name)])
            before = -1
            for at, pull in enumerate(own):
                if pull.rarity == top:
                    wrong, before = wrong + (pull.pity not in (None, at - before)), at
        return wrong

    def follow_in_time(self) -> bool:
        """Whether each ends before the next starts."""
        if not (times := times_of([pull.time for _, pull in self.pulls])):
            return False
        in_order = sorted(zip(times, (label for label, _ in self.pulls), strict=True))
        runs = len(list(groupby(label for _, label in in_order)))
        return runs == self.labels > 2 and min(times) < max(times)


def _asked_for(choice: str, label: str) -> Layout[Events, bool]:
    need = Need[Events]("no other --events", lambda events: events.given in (None, choice))
    return Layout(
        label, [need], lambda _: choice == "shared", Answer(f"they are {label}", "--events", choice)
    )


SHARED = _asked_for("shared", "events that share one pity")
SEPARATE = _asked_for("separate", "banners with a pity each")
PREFERENCES: list[Prefer[Events]] = [
    Prefer(
        [SHARED],
        over=[SEPARATE],
        when=lambda events: events.miscounts(shared=True) < events.miscounts(shared=False),
        because="The pity runs on from one event to the next.",
    ),
    Prefer(
        [SEPARATE],
        over=[SHARED],
        when=lambda events: events.miscounts(shared=True) > events.miscounts(shared=False),
        because="Each banner counts its own pity.",
    ),
    Prefer(
        [SHARED],
        over=[SEPARATE],
        when=Events.follow_in_time,
        because="The banners follow one another, so they were taken to share one pity.",
        is_a_guess=True,
    ),
    Prefer(
        [SEPARATE],
        over=[SHARED],
        when=lambda events: events.labels <= _MAX_KINDS,
        because="Each banner in the file was taken to have its own pity.",
        is_a_guess=True,
    ),
]


def pools_of(
    labels: Sequence[str], pulls: Sequence[Pull], given: PullOptions, sheet: str, ledger: Ledger
) -> dict[str, PityPool]:
    """For each pull's label, which is "" where the table has no column of banners."""
    banner = CUSTOM if given.own else given.banner
    pools, guesses = named_pools(set(labels), banner)
    events = Events(
        [pair for pair in zip(labels, pulls, strict=True) if pair[0] not in pools], given.events
    )
    names = {label for label, _ in events.pulls}
    is_one = names == {""}
    if len(names) > 1:
        layout, more = choose(events, [SHARED, SEPARATE], PREFERENCES, ledger.table.name)
        is_one, guesses = layout.read(events), guesses + more
    for guess in guesses:
        ledger.assume(guess.sentence, *guess.answers)
    if is_one:
        return pools | dict.fromkeys(names, _one_pool(banner, sheet, ledger))
    if banner and names and len(names) + len(pools) > 1:
        ledger.assume("Banners with no rules of their own were given those of --banner.")
    return pools | {name: PityPool(name, banner) for name in names}


def named_pools(
    labels: Collection[str], banner: str | None
) -> tuple[dict[str, PityPool], list[Guess]]:
    """For the labels that name a preset, or a game's kind of banner. The user's `banner` gives the
    game if they name several kinds, and otherwise it outweighs them."""
    game, numbered = game_named(labels) or games.game_of(banner), _numbered_game(labels)
    likely, presets = game or numbered or GENSHIN, _presets(labels)
    known = (each for each in labels if numbered or not each.isdigit())
    pools = {label: pool for label in known if (pool := pool_named(label, likely))} | presets
    if banner and not (game and len(set(pools.values())) > 1):
        return presets if len(labels) > 1 else {}, []
    guess = f"The game was taken to be {likely.name}."
    is_a_guess = not game and pools != presets
    return pools, [Guess(guess, [Answer("it is another", "--banner")])] * is_a_guess


def _presets(labels: Collection[str]) -> dict[str, PityPool]:
    names = {label: folded(label) for label in labels}
    return {label: PityPool(name, name) for label, name in names.items() if name in preset_names()}


def _numbered_game(labels: Collection[str]) -> games.Gacha | None:
    """A player may number their own events 1, 2, 3, so a game shows only by its other types."""
    return (
        None if "1" in labels and "3" in labels else games.game_with_types({*labels} - {"3", "5"})
    )


def _one_pool(banner: str | None, sheet: str, ledger: Ledger) -> PityPool:
    if banner:
        return PityPool(banner, banner)
    pool = pool_named(sheet, game_named([sheet]) or GENSHIN) or PityPool(USUAL_BANNER, USUAL_BANNER)
    ledger.assume(f"The pulls were taken to be on {pool.preset or pool.name}.", _ANOTHER_BANNER)
    return pool
