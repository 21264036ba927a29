"""From a log to its banner's hits, and what the file supports: luck, 50/50s and a plan."""

import os
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from subprocess import list2cmdline

from ludosheet.core.pity.banner import Banner
from ludosheet.udfs.functions.pity_kinds import CUSTOM
from ludosheet.udfs.functions.pity_settings import SettingLine, banner_of, preset, read_settings
from ludosheet.workbooks.inputs.headings import folded
from ludosheet.workbooks.inputs.history.games import preset_like
from ludosheet.workbooks.inputs.history.pulls import Log, PullOptions, next_below
from ludosheet.workbooks.inputs.table import quoted
from ludosheet.workbooks.questions.account import counted
from ludosheet.workbooks.questions.history import BannerHistory, Hit, Outcome
from ludosheet.workbooks.questions.pity import Rows

# A list of the top two rarities has about 9 lines a hit, and a whole history 30 or more.
_MIN_PULLS_TO_JUDGE, _MAX_RARE_PULLS_A_HIT = 5, 20


def names_of(logs: list[Log]) -> list[str]:
    """With the game and the account only where the file has several."""
    accounts = Counter(game for game, _ in {(log.game, log.account) for log in logs})
    return [
        ", ".join(
            [log.pool.name]
            + [log.game] * (len(accounts) > 1)
            + [f"account {log.account or 'unknown'}"] * (accounts[log.game] > 1)
        )
        for log in logs
    ]


def banner_history(log: Log, name: str, given: PullOptions) -> BannerHistory:
    history = replace(_counted(log, name), worded_as=preset_like(log.pool, log.game))
    if history.hits is None:
        return history
    if log.pool.preset is None:
        cure = "" if log.game or log.pool.known_by else " Give them with --banner."
        return _remarked(history, f"Its rules are not known here, so luck is not told.{cure}")
    rules: Rows = given.own if log.pool.preset == CUSTOM else [["based on", log.pool.preset]]
    banner = banner_of(read_settings(SettingLine(name, *row) for row in rules), name)
    if log.pool.preset != CUSTOM and not preset(log.pool.preset).banner.has_pity:
        return _remarked(
            history,
            f"{log.pool.preset} has only the rate of the featured item, so luck is not told. "
            "Give --banner a file with the rate of the whole top rarity.",
        )
    history = _with_start(history, log)
    if gap := _gap_past_hard_pity(history, banner):
        return _remarked(history, gap)
    history = replace(history, rules=rules)
    if banner.promises_a_copy:
        history = _remarked(history, "Luck counts a promised first copy as if it came by chance.")
    return history if log.pool.timing_only else _planned(history, log.pool.preset, banner, given)


def _counted(log: Log, name: str) -> BannerHistory:
    if log.hits_only:
        hits = [Hit(pull.pity or 0, pull.name, pull.time) for pull in log.pulls]
        return BannerHistory(name=name, hits=hits, pulls_since=log.pity_now, pity_before=0)
    ends = [at for at, pull in enumerate(log.pulls, start=1) if pull.rarity == log.top]
    hits = [
        Hit(at - before, log.pulls[at - 1].name, log.pulls[at - 1].time)
        for before, at in pairwise([0, *ends])
    ]
    if remark := _missing_pulls(log, hits):
        return BannerHistory(name=name, hits=None, pulls_since=len(log.pulls), remarks=[remark])
    return BannerHistory(name=name, hits=hits, pulls_since=len(log.pulls) - max(ends, default=0))


def _planned(
    history: BannerHistory, name: str, banner: Banner, given: PullOptions
) -> BannerHistory:
    history, is_guaranteed = _with_outcomes(history, given.standard if banner.guarantee else ())
    if history.pulls_since is None:
        return history
    words = ["--banner", str(given.banner) if name == CUSTOM else name]
    words += ["--pity", str(history.pulls_since), *["--guaranteed"] * is_guaranteed]
    return replace(history, plan=list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _trackers_counts(log: Log) -> list[int | None]:
    return [pull.pity for pull in log.pulls if pull.rarity == log.top]


def _missing_pulls(log: Log, hits: list[Hit]) -> str:
    """Trackers can list the rare pulls alone, which would pass for astonishing luck."""
    if unknown := sum(pull.rarity is None for pull in log.pulls):
        return f"The file lacks the rarity of {counted(unknown, 'pull')}, so luck is not told."
    for hit, pity in zip(hits[1:], _trackers_counts(log)[1:], strict=True):
        if pity is not None and pity > hit.pulls:
            return (
                f"A pull of the top rarity has a pity of {pity}, but comes "
                f"{counted(hit.pulls, 'line')} after the one before. Give a line for every pull, "
                "oldest first, or leave the pity out with --columns."
            )
    rarities = sorted({pull.rarity or "" for pull in log.pulls})
    is_dense = _MIN_PULLS_TO_JUDGE <= len(log.pulls) < _MAX_RARE_PULLS_A_HIT * (len(hits) + 1)
    if is_dense and log.pool.preset != CUSTOM and set(rarities) <= {log.top, next_below(log.top)}:
        return (
            f"Every pull has the rarity {' or '.join(rarities)}, so the commoner ones seem to be "
            "missing. Export the history with every pull."
        )
    return ""


def _with_start(history: BannerHistory, log: Log) -> BannerHistory:
    """A tracker's own count for the first hit shows the pulls that came before the file."""
    pity = next(iter(_trackers_counts(log)), None)
    if not history.hits or pity is None or (before := pity - history.hits[0].pulls) <= 0:
        return history
    return _remarked(
        replace(history, pity_before=before),
        f"It starts midway: the first of the top rarity has a pity of {pity}, after "
        f"{counted(history.hits[0].pulls, 'pull')} in the file. Luck starts from {before}.",
    )


def _gap_past_hard_pity(history: BannerHistory, banner: Banner) -> str:
    gaps = [*(hit.pulls for hit in history.hits or ()), (history.pulls_since or 0) + 1]
    gaps[0] += history.pity_before or 0
    if banner.hard_pity is None or max(gaps) <= banner.hard_pity:
        return ""
    return (
        f"It has a gap of {max(gaps) - 1:,} pulls with none of the top rarity, past the hard pity "
        f"of {banner.hard_pity}. One is missing from the file, or the rules are another banner's, "
        "so luck is not told."
    )


def _with_outcomes(history: BannerHistory, standard: Sequence[str]) -> tuple[BannerHistory, bool]:
    """And whether the next hit is known to be guaranteed."""
    names, hits = set(map(folded, standard)), history.hits or ()
    if not (names and hits):
        return history, False
    if not any(folded(hit.name) in names for hit in hits):
        remark = "None is in --standard: all were featured, or those names are another banner's."
        return _remarked(history, remark), False
    marked, outcome = [], None
    for hit in hits:
        usual: Outcome = "lost" if folded(hit.name) in names else "won"
        outcome = "guaranteed" if outcome == "lost" else usual
        marked.append(hit._replace(outcome=outcome))
    return replace(history, hits=marked), outcome == "lost"


def on_standard(logs: list[Log], standard: Sequence[str]) -> Iterator[str]:
    rules = (preset(name).banner for log in logs if (name := log.pool.preset) not in (None, CUSTOM))
    if not standard and any(banner.guarantee for banner in rules):
        yield (
            "The file does not say which 50/50s were won. To count them, give the standard pool's "
            "names with --standard. If your last was lost, plan with --guaranteed."
        )
    pulled = {folded(name) for name in {pull.name for log in logs for pull in log.pulls}}
    if unseen := [quoted(name) for name in standard if folded(name) not in pulled]:
        listed = " or ".join(unseen[:20])
        yield f"No pull in the file is {listed}. If you have had one, spell it as the file does."


def _remarked(history: BannerHistory, remark: str) -> BannerHistory:
    return replace(history, remarks=[*history.remarks, remark])
