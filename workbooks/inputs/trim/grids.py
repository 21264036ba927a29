"""The lines round a grid that were worked out from it: worst cases, totals, means and mixes.

A real strategy can equal any of them, so a line is left out only if its heading agrees.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product, takewhile
from operator import mul
from typing import NamedTuple

from ludosheet.workbooks.inputs.cells import Entry, Row, only_numbers
from ludosheet.workbooks.inputs.derived import (
    STATISTICS,
    agrees,
    named_abroad,
    rounding_of,
    statistic_of,
    statistics_named,
)
from ludosheet.workbooks.inputs.headings import meanings_of
from ludosheet.workbooks.inputs.table import quoted

SURELY_A_SUMMARY = re.compile(
    r"(grand |row |col(umn)?\.? )?(totals?|sum|mean|average|m(in|ax)(imum|ima)?|maximin|minimax"
    r"|totais|soma|média):?",
    re.IGNORECASE,
)
_MIX, _EXPECTED = "chances that add up to 1", "expected payoff"
_EITHER_EXTREME = "worst best security maximin minimax pior melhor"
# A worst case is a minimum for the row player, and a maximum for the column player.
_HEADINGS = {
    "minimum": _EITHER_EXTREME,
    "maximum": _EITHER_EXTREME,
    _MIX: "probability probabilities prob chance chances frequency mix weight optimal p q % "
    "probabilidade probabilidades probabilidad probabilite frequencia mistura peso",
    _EXPECTED: "expected expectation ev esperado esperada esperanca",
}
_LOOSE_HEADINGS = {"total": "points pts score net"}
_UNDER_ANY_HEADING = ("total", "mean", "minimum", "maximum")
# How many lines are tried at the start of each edge, and at its end.
_MAX_BEFORE, _MAX_AFTER = 1, 4


class Axis(NamedTuple):
    """A grid's rows, or its columns. The k-th is `lines[k]`, labelled at `places[k]`."""

    kind: str
    lines: Sequence[Sequence[Entry]]
    labels: Sequence[str]
    places: Sequence[tuple[Row, int]]
    in_pairs: bool  # then a line with no label may be the other player's

    def cores(self) -> list[range]:
        """The ways to keep two lines or more, and leave out only lines that may be summaries."""
        count, is_labelled = len(self.lines), all(self.labels[:2]) and not self.in_pairs
        suspects = [
            bool(summaries_named(label))
            or (is_labelled and (not label or _is_plainly_a_mix(self, k)))
            for k, label in enumerate(self.labels)
        ]
        before = len([*takewhile(bool, suspects[:_MAX_BEFORE])])
        after = len([*takewhile(bool, suspects[::-1][:_MAX_AFTER])])
        cuts = product(range(before + 1), range(after + 1))
        return [range(a, count - b) for a, b in cuts if count - a - b > 1 or a + b == 0]

    def outside(self, core: range) -> list[int]:
        return [*range(core.start), *range(core.stop, len(self.lines))]

    def numbers(self, k: int, among: range) -> list[float]:
        return only_numbers(self.lines[k][among.start : among.stop])

    def name(self, k: int) -> str:
        label = self.labels[k]
        return f"The {self.kind} {quoted(label)}" if label else f"The last {self.kind}"

    def worded(self, why: str) -> str:
        return why if why == _MIX else f"each {'column' if self.kind == 'row' else 'row'}'s {why}"


def summaries_named(label: str, loosely: bool = True) -> list[str]:
    """A loose name agrees less surely, so the report says what it left out under one."""
    loose = [*named_abroad(label), *meanings_of(label, _LOOSE_HEADINGS)] if loosely else []
    return [*statistics_named(label), *meanings_of(label, _HEADINGS), *loose]


def summary_lines(rows: Axis, columns: Axis, keeps_columns: bool) -> list[dict[int, str]]:
    """What each one holds, of the rows and of the columns. They are found together, since a
    column of totals has a cell in the row of maxima."""
    found: list[dict[int, str]] = [{}, {}]
    spans = [range(len(columns.lines))] if keeps_columns else columns.cores()
    for core, span in product(rows.cores(), spans):
        if len(rows.outside(core) + columns.outside(span)) > sum(map(len, found)):
            down = _explained(rows, columns, core, span)
            across = _explained(columns, rows, span, core)
            found = found if down is None or across is None else [down, across]
    return found


def doubtful_lines(side: Axis, across: Axis) -> Iterator[tuple[int, str | None]]:
    """Those at the end that only their name, or only what they hold, shows to be summaries."""
    last, span = len(side.lines) - 1, range(len(across.lines))
    if last == 1 and side.lines[0] == side.lines[1] and summaries_named(side.labels[1]):
        yield 1, None
    for k in range(max(last - 1, 2), last + 1)[::-1]:
        why, name = _derived(side, across, k, range(k), span), side.labels[k]
        is_suspect = k == last or summaries_named(side.labels[last]) or summaries_named(name)
        if k == last:
            is_named = len(name) > 1 and bool(summaries_named(name, loosely=False))
        else:
            is_named = bool(SURELY_A_SUMMARY.fullmatch(name))
        if is_named or (why and is_suspect):
            yield k, why


def _explained(side: Axis, across: Axis, core: range, span: range) -> dict[int, str] | None:
    """What each line outside the `core` holds, or None if one of them may be a strategy."""
    reasons = {}
    for k in side.outside(core):
        why = _derived(side, across, k, core, span)
        if not why or not _heading_agrees(side, k, why):
            return None
        reasons[k] = why
    # After a strategy called Max, one called Best is likelier a strategy than a worst case.
    after = [summaries_named(label) for label in side.labels[core.stop :]]
    is_vague = after and all({"minimum", "maximum"} <= set(names) for names in after)
    return None if is_vague and SURELY_A_SUMMARY.fullmatch(side.labels[core[-1]]) else reasons


def _heading_agrees(side: Axis, k: int, why: str) -> bool:
    """Totals, means and a plain mix may have none."""
    label = side.labels[k]
    is_unnamed = not label and why in ("total", "mean") and any(side.lines[k]) and k > 0
    is_a_mix = why == _MIX and _is_plainly_a_mix(side, k)
    return why in summaries_named(label) or is_unnamed or is_a_mix


def _derived(side: Axis, across: Axis, k: int, core: range, span: range) -> str | None:
    """What arithmetic says that line k is, of the payoffs in the lines `core` and cells `span`."""
    named, figures = summaries_named(side.labels[k]), side.numbers(k, span)
    if len(figures) < len(span):
        return None
    if _is_mix(figures, _MIX in named):
        return _MIX
    groups = [across.numbers(i, core) for i in span]
    if min(map(len, groups)) < len(core):
        return None
    statistics = [*filter(STATISTICS.get, named), *_UNDER_ANY_HEADING]
    why = statistic_of(figures, groups, statistics) if span[1:] else None
    mixes = (across.numbers(i, core) for i in across.outside(span))
    if why not in named and any(map(partial(_are_expected, figures, groups), mixes)):
        return _EXPECTED
    return why or (_EXPECTED if _EXPECTED in named and len(set(figures)) == 1 else None)


def _is_mix(numbers: list[float], is_named: bool) -> bool:
    if len(numbers) < 2 or min(numbers) < 0 or not (is_named or 0 < max(numbers) < 1):
        return False
    slack = min(rounding_of(numbers) * len(numbers), 0.02)
    return agrees(sum(numbers), 1, slack) or (is_named and agrees(sum(numbers), 100, 50 * slack))


def _is_plainly_a_mix(side: Axis, k: int) -> bool:
    """Three different chances after whole payoffs. A safe strategy may well pay 0.5 and 0.5."""
    payoffs = (payoff for line in side.lines[:k] for payoff in only_numbers(line))
    chances = {chance for chance in only_numbers(side.lines[k]) if 0 <= chance < 1}
    return k > 1 and len(chances) > 2 and all(map(float.is_integer, payoffs))


def _are_expected(figures: list[float], groups: list[list[float]], mix: list[float]) -> bool:
    if len(mix) < len(groups[0]) or not _is_mix(mix, is_named=True):
        return False
    slack = rounding_of(figures) + rounding_of(mix) * max(map(abs, groups[0]))
    means = (sum(map(mul, mix, group)) / sum(mix) for group in groups)
    return all(agrees(*pair, slack) for pair in zip(figures, means, strict=True))
