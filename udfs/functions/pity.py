"""Pity: gacha banners, where bad luck raises the chance."""

from typing import Annotated, Any

from ludosheet.core.pity import shortcuts
from ludosheet.core.pity.banner import State, check_state
from ludosheet.udfs.cells import Columns, Range, Table
from ludosheet.udfs.functions import pity_kinds as kinds
from ludosheet.udfs.functions.pity_settings import NOTES, preset, preset_names
from ludosheet.udfs.kinds import Choice, Count, Probability
from ludosheet.udfs.registry import Family

__all__ = [
    "pity_approx",
    "pity_banner",
    "pity_copies",
    "pity_hit_luck",
    "pity_luck",
    "pity_mean",
    "pity_plan",
    "pity_plan_pulls",
    "pity_prob",
    "pity_pulls",
    "pity_rate",
    "pity_simulate",
    "pity_table",
]

formula = Family("Pity")

Banner = Annotated[
    Range, kinds.BannerRules('A preset, such as "genshin-character", or a range of settings.')
]
Pulls = Annotated[int, Count("Pulls made from now on.", most=1e15)]
Copies = Annotated[int, kinds.COPIES]
Pity = Annotated[int, kinds.PITY]
Guaranteed = Annotated[bool, kinds.GUARANTEED]
Counter = Annotated[int, kinds.COUNTER]
Target = Annotated[float, Probability("How sure you want to be; 1 for the worst case.")]
Plan = Annotated[
    Range,
    kinds.Untouched(
        "A row a goal: preset, copies, pulls gained before it, and if you like pity, guaranteed "
        "and counter."
    ),
]
Custom = Annotated[Range, kinds.Untouched('The settings of the banner named "custom".')]


@formula
def pity_prob(
    banner: Banner,
    pulls: Pulls,
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> float:
    """Chance of having the wanted item, or that many copies of it, within a number of pulls.

    =PITY_PROB("genshin-character", 90) → 0.5939
    =PITY_PROB("genshin-character", 20, 1, 60, TRUE) → 0.8830
    =PITY_PROB({"rate",0.01;"hard pity",50}, 49) → 0.3889
    """
    from ludosheet.core.pity import waiting

    return waiting.chance(banner, _state(banner, pity, guaranteed, counter), copies, pulls)


@formula
def pity_pulls(
    banner: Banner,
    target: Target,
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> int:
    """Fewest pulls that reach a target chance. A target of 1 gives the worst case.

    =PITY_PULLS("genshin-character", 0.9) → 155
    =PITY_PULLS("genshin-weapon", 1) → 154
    """
    from ludosheet.core.pity import waiting

    return waiting.pulls_needed(banner, _state(banner, pity, guaranteed, counter), copies, target)


@formula
def pity_mean(
    banner: Banner,
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> float:
    """Mean pulls needed for the wanted item, or for that many copies of it.

    =PITY_MEAN("genshin-character") → 93.446
    """
    from ludosheet.core.pity import waiting

    return waiting.mean_pulls(banner, _state(banner, pity, guaranteed, counter), copies)


@formula
def pity_table(
    banner: Banner,
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> Table:
    """A table of each pull, the chance of finishing on it, and the chance so far.

    Where there is no worst case, it stops when less than 1E-12 is left.

    =INDEX(PITY_TABLE("genshin-character-published"), 181, 2) → 0.1713
    """
    from ludosheet.core.pity import waiting

    columns = waiting.table(banner, _state(banner, pity, guaranteed, counter), copies)
    return Columns(("Pull", "Chance", "Chance so far"), *columns)


@formula
def pity_copies(
    banner: Banner,
    pulls: Pulls,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> Table:
    """A table of the copies that a number of pulls brings: the chance of exactly, and of at least,
    0, 1, 2 and more.

    It stops when less than 1E-12 is left. PITY_PROB goes further.

    =INDEX(PITY_COPIES("genshin-character", 90), 3, 3) → 0.5939
    """
    from ludosheet.core.pity import holding, waiting

    state = _state(banner, pity, guaranteed, counter)
    exactly, at_least = holding.copies_held(banner, state, pulls, waiting.TABLE_CUT)
    rows = zip(range(len(exactly)), exactly.tolist(), at_least.tolist(), strict=True)
    return [("Copies", "Exactly", "At least"), *rows]


@formula
def pity_luck(
    banner: Banner,
    pulls: Annotated[int, Count("Pulls that it took.", most=1e15)],
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> float:
    """Share of players who need more pulls than that. Above one half is lucky.

    Give the state from before those pulls.

    =PITY_LUCK("genshin-character", 75) → 0.7253
    """
    from ludosheet.core.pity import waiting

    return waiting.share_slower(banner, _state(banner, pity, guaranteed, counter), copies, pulls)


@formula
def pity_hit_luck(
    banner: Banner,
    pulls: Annotated[int, Count("Pulls made, up to the last hit.", most=1e15)],
    hits: Annotated[int, Count("Hits of the top rarity.", least=1, most=100_000)] = 1,
    pity: Pity = 0,
) -> float:
    """Share of players who need more pulls for that many hits of the top rarity, featured or not.

    Above one half is lucky. Give the pity from before those pulls. Sparks and promised copies are
    left out.

    =PITY_HIT_LUCK("genshin-character", 560, 10) → 0.7947
    """
    from ludosheet.core.pity.hits import share_slower

    return share_slower(banner, _state(banner, pity, False, 0).pity, hits, pulls)


@formula
def pity_rate(banner: Banner) -> float:
    """Long-run rate of the top rarity, featured or not: the "average rate including guarantee"
    that games print.

    =PITY_RATE("genshin-character") → 0.01605
    """
    from ludosheet.core.pity import long_run

    return long_run.hit_rate(banner)


@formula
def pity_approx(
    banner: Banner, pulls: Pulls, method: Annotated[shortcuts.Shortcut, Choice("Which shortcut.")]
) -> float:
    """What a popular shortcut says is the chance of one copy. PITY_PROB gives the truth.

    "base" ignores pity. "average" takes the long-run rate as fixed. "piecewise" is "base" with a
    jump at hard pity, and certainty at twice that.

    =PITY_APPROX("genshin-character-published", 90, "piecewise") → 0.6173
    """
    return shortcuts.estimate(banner, pulls, method)


@formula
def pity_simulate(
    banner: Banner,
    pulls: Pulls,
    players: Annotated[int, Count("Players to simulate.", least=1, most=1e9)],
    seed: Annotated[int, Count("Picks the population.", least=-1e15, most=1e15)],
    copies: Copies = 1,
    pity: Pity = 0,
    guaranteed: Guaranteed = False,
    counter: Counter = 0,
) -> float:
    """Share of a simulated population that has the copies within a number of pulls.

    One seed is one population, whatever the pulls, so a column of these draws its curve.

    =PITY_SIMULATE("genshin-character", 90, 1000, 1) → 0.595
    """
    from ludosheet.core.pity import population

    state = _state(banner, pity, guaranteed, counter)
    return population.share_finished(banner, state, copies, players, seed, pulls)


@formula
def pity_plan(plan: Plan, custom: Custom = None) -> Table:
    """For each goal of a savings plan, the chance that it and all before it are met.

    You pull until a goal is met, with the pulls gained so far, and unspent pulls carry over. Rows
    of one preset share its state, which only the first may give.

    =INDEX(PITY_PLAN({"genshin-character",1,150;"genshin-weapon",1,60}), 2, 1) → 0.6504
    """
    from ludosheet.core.pity.plan import chances

    return [[chance] for chance in chances(kinds.goals_of(kinds.plan_lines(plan, "plan"), custom))]


@formula
def pity_plan_pulls(plan: Plan, target: Target, custom: Custom = None) -> int:
    """Fewest pulls to add to a savings plan's first row, for all its goals to be met with a target
    chance.

    =PITY_PLAN_PULLS({"genshin-character",1,150;"genshin-weapon",1,60}, 0.9) → 47
    """
    from ludosheet.core.pity.plan import pulls_to_add

    return pulls_to_add(kinds.goals_of(kinds.plan_lines(plan, "plan"), custom), target)


@formula
def pity_banner(
    name: Annotated[
        Range, kinds.BannerSettings("A preset, or a range of settings; all presets if left out.")
    ] = None,
) -> Table:
    """A preset's settings, to copy and change, or a table of the presets and their sources.

    Given a range of settings, it shows them with those of the preset that they are based on.

    =INDEX(PITY_BANNER("genshin-character"), 2, 2) → 90
    =INDEX(PITY_BANNER(), 2, 1) → "arknights-limited"
    """
    if name is not None:
        return list(name.items())
    return [
        ("Preset", *map(str.capitalize, NOTES)),
        *((each, *(preset(each).notes[note] for note in NOTES)) for each in preset_names()),
    ]


def _state(banner: Any, pity: int, guaranteed: bool, counter: int) -> State:
    state = State(pity, guaranteed, counter)
    check_state(banner, state)
    return state
