"""Which pulls of a table share their pity, and on what rules, by the labels of their banners."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.udfs.functions.pity_settings import preset_names
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.history import games
from ludosheet.workbooks.inputs.history.games import GENSHIN, PityPool, game_named, pool_named
from ludosheet.workbooks.inputs.history.order import oldest_first, times_of
from ludosheet.workbooks.inputs.history.pulls import Pull, PullOptions
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.questions.pity import USUAL_BANNER

_SHARED = Answer("they are events that share one pity", "--events", "shared")
_SEPARATE = Answer("they are banners with a pity each", "--events", "separate")
# More labels than this are seldom all kinds of banner.
_MAX_KINDS = 3

# Pulls under labels that name no kind of banner, such as "First Light".
Events = list[tuple[str, Pull]]


def pools_of(
    labels: Sequence[str], pulls: Sequence[Pull], given: PullOptions, sheet: str, ledger: Ledger
) -> dict[str, PityPool]:
    """For each pull's label, which is "" where the table has no column of banners."""
    banner = CUSTOM if given.own else given.banner
    pools = named_pools(set(labels), banner, ledger)
    events = [pair for pair in zip(labels, pulls, strict=True) if pair[0] not in pools]
    names = set(labels) - pools.keys()
    if names == {""} or (len(names) > 1 and _share_pity(events, given.events, ledger)):
        return pools | dict.fromkeys(names, _one_pool(banner, sheet, ledger))
    if banner and names and len(set(labels)) > 1:
        ledger.assume("Banners with no rules of their own were given those of --banner.")
    return pools | {name: PityPool(name, banner) for name in names}


def _share_pity(events: Events, option: str | None, ledger: Ledger) -> bool:
    """The surest evidence is weighed first."""
    if option:
        return option == _SHARED.value
    by_label = defaultdict(list)
    for label, pull in events:
        by_label[label].append(pull)
    top = max(pull.rarity or "" for _, pull in events)
    together = _miscounts([pull for _, pull in events], top)
    apart = sum(_miscounts(own, top) for own in by_label.values())
    if together != apart:
        return together < apart
    if not top:  # a list of pities, each of which counts by itself
        ledger.assume("The banners were taken to have the same rules.", _SEPARATE)
        return True
    if _follow_in_time(events):
        said = "The banners follow one another, so they were taken to share one pity."
        ledger.assume(said, _SEPARATE)
        return True
    if len(by_label) <= _MAX_KINDS:
        ledger.assume("Each banner in the file was taken to have its own pity.", _SHARED)
        return False
    doubt = f"its {len(by_label):,} banners may or may not share their pity"
    raise Unclear(ledger.table.name, doubt, [_SHARED, _SEPARATE])


def _miscounts(pulls: list[Pull], top: str) -> int:
    """How many of the tracker's own counts for the rarest pulls differ from ours."""
    hits = [(at, pull) for at, pull in enumerate(oldest_first(pulls), 1) if pull.rarity == top]
    gaps = [after - before for before, after in pairwise([0, *(at for at, _ in hits)])]
    return sum(pull.pity not in (None, gap) for (_, pull), gap in zip(hits, gaps, strict=True))


def _follow_in_time(events: Events) -> bool:
    """Whether there are three or more, and each ends before the next starts."""
    if not (times := times_of([pull.time for _, pull in events])):
        return False
    in_order = sorted(zip(times, (label for label, _ in events), strict=True))
    runs = [label for label, _ in groupby(label for _, label in in_order)]
    return len(runs) == len(set(runs)) > 2 and min(times) < max(times)


def named_pools(
    labels: Collection[str], banner: str | None, ledger: Ledger | None = None
) -> dict[str, PityPool]:
    """For the labels that name a preset, or a game's kind of banner. The user's `banner` gives the
    game if they name several kinds, and otherwise it outweighs them. A `ledger` gets any guess."""
    game, presets = game_named(labels) or games.game_of(banner), _presets(labels)
    pools = _kinds(labels, game) | presets
    if banner and not (game and len(set(pools.values())) > 1):
        return presets if len(labels) > 1 else {}
    if ledger and not game and pools != presets:
        guess = f"The game was taken to be {(_numbered_game(labels) or GENSHIN).name}."
        ledger.assume(guess, Answer("it is another", "--banner"))
    return pools


def _kinds(labels: Collection[str], game: games.Gacha | None) -> dict[str, PityPool]:
    numbered = _numbered_game(labels)
    known = (label for label in labels if numbered or not label.isdigit())
    likely = game or numbered or GENSHIN
    return {label: pool for label in known if (pool := pool_named(label, likely))}


def _presets(labels: Collection[str]) -> dict[str, PityPool]:
    names = {label: folded(label) for label in labels}
    return {label: PityPool(name, name) for label, name in names.items() if name in preset_names()}


def _numbered_game(labels: Collection[str]) -> games.Gacha | None:
    """A player may number their own events 1, 2, 3, so a game shows only by its other types."""
    are_own = "1" in labels and "3" in labels
    return None if are_own else games.game_with_types({*labels} - {"3", "5"})


def _one_pool(banner: str | None, sheet: str, ledger: Ledger) -> PityPool:
    if banner:
        return PityPool(banner, banner)
    pool = pool_named(sheet, game_named([sheet]) or GENSHIN) or PityPool(USUAL_BANNER, USUAL_BANNER)
    another = Answer("they were on another", "--banner")
    ledger.assume(f"The pulls were taken to be on {pool.preset or pool.name}.", another)
    return pool
