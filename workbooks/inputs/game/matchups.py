"""The results of matchups, from a chart or a list, and the game that they make."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import product
from statistics import fmean

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer
from ludosheet.workbooks.inputs.cells import Row, could_be_data
from ludosheet.workbooks.inputs.columns import is_word
from ludosheet.workbooks.inputs.derived import agrees
from ludosheet.workbooks.inputs.game.grid import hidden_by_spaces, no_payoff
from ludosheet.workbooks.inputs.game.notations import is_dash, score_in
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.questions.game import GameQuestion

# By two names: how the first does against the second.
Results = dict[tuple[str, str], float]

# What a matchup's two results add up to: as shares, out of ten, in percent, or as a lead.
WHOLES = (1.0, 10.0, 100.0, 0.0)
# Draws, and counting each side's games apart, leave real charts this share off.
_SLACK = 0.1


def results_in(ledger: Ledger, cells: Mapping[tuple[str, str], tuple[Row, int]]) -> Results:
    """A score such as 6-4 is the first side's share. Dashes, and words for a mirror, are blank."""
    table, results = ledger.table, Results()
    scores = {names: score_in(row.at(column)) for names, (row, column) in cells.items()}
    is_scored = any(scores.values())
    for names, (row, column) in cells.items():
        is_mirror = names[0] == names[1] and (is_scored or not could_be_data(row.at(column)))
        if (score := scores[names]) and score.share is not None:
            results[names] = score.share
        elif not (score or is_mirror or is_dash(row.at(column))):
            results[names] = _plain_result(table, row, column, is_scored)
    if any(score.draws for score in filter(None, scores.values())):
        ledger.assume("A score's third number was read as draws, each worth half a win.")
    return played(results)


def _plain_result(table: UserTable, row: Row, column: int, is_among_scores: bool) -> float:
    if not isinstance(cell := row.at(column), float):
        raise no_payoff(table, row, column)
    if is_among_scores and not table.written(row, column).endswith("%"):
        place = table.place(row, column)
        raise BadValue(f"{place}: {shown(cell)} stands among scores. Write it as 6-4.")
    return cell


def played(results: Results) -> Results:
    """Both sides cannot lose every game, so two zeros stand for none."""
    if min(results.values(), default=0) < 0:
        return results
    return {(a, b): x for (a, b), x in results.items() if a == b or x or results.get((b, a)) != 0}


def _required_whole(results: Results, ledger: Ledger) -> float:
    if all(a == b for a, b in results) or (whole := whole_of(results)) is None:
        raise BadValue(
            f"{ledger.table.name}: it is not clear what an even matchup is, since opposite results "
            "do not add up to 1, 10, 100 or 0. Write each as a rate, or as a score, such as 12-8."
        )
    return whole


def completed(
    results: Results,
    labels: Mapping[str, str],
    ledger: Ledger,
    names: tuple[Sequence[str], Sequence[str]],
) -> GameQuestion:
    """A missing result is taken from its opposite. A mirror match, or an unplayed pair, is even."""
    whole = _required_whole(results, ledger)
    _note_assumptions(results, labels, ledger, whole)
    (down, across), unplayed = names, []
    payoffs = [[whole / 2] * len(across) for _ in down]
    for (i, first), (j, second) in product(enumerate(down), enumerate(across)):
        if first == second:
            continue
        if (first, second) in results:
            payoffs[i][j] = results[first, second]
        elif (second, first) in results:
            payoffs[i][j] = float(Decimal(repr(whole)) - Decimal(repr(results[second, first])))
        else:
            unplayed.append((i, j))
    if unplayed:
        require_aligned(ledger.table, ledger.table.rows[ledger.header is not None :])
        _note_unplayed(ledger, [(labels[down[i]], labels[across[j]]) for i, j in unplayed], whole)
    rows, columns = ([labels[name] for name in edge] for edge in names)
    return GameQuestion(payoffs, rows, columns, even=whole / 2, unplayed=unplayed)


def require_aligned(table: UserTable, rows: list[Row]) -> None:
    """Between spaces, an empty cell or a name of two words moves results to other columns."""
    are_names = all(is_word(row.at(2)) for row in rows)
    if table.separator == " " and (are_names or any(row.filled < table.width for row in rows)):
        raise hidden_by_spaces(table, "result")


def _note_unplayed(ledger: Ledger, pairs: list[tuple[str, str]], whole: float) -> None:
    count, example = len(set(map(frozenset, pairs))), " against ".join(map(quoted, pairs[0]))
    which = f"{count:,} matchups, such as {example}. Each" if count > 1 else f"{example}. It"
    ledger.assume(f"The file has no result for {which} was taken to be even, at {whole / 2:g}.")


def _mirrors(results: Results) -> set[float]:
    return {result for (first, second), result in results.items() if first == second}


def _opposites(results: Results) -> dict[tuple[str, str], float]:
    return {
        (a, b): x + results[b, a] for (a, b), x in results.items() if a < b and (b, a) in results
    }


def whole_of(results: Results) -> float | None:
    """What opposite results add up to. In half a chart, the diagonal or the results' size tells."""
    least, most = min(results.values()), max(results.values())
    possible = [whole for whole in WHOLES if (0 <= least <= most <= whole if whole else least < 0)]
    if sums := list(_opposites(results).values()):
        return _whole_of_sums(sums, possible, most)
    mirrors = _mirrors(results)
    if len(mirrors) == 1 and (mirrors != {0} or least < 0):
        return 2 * mirrors.pop()
    return next((each for each in possible if not each or fmean(results.values()) > each / 4), None)


def _whole_of_sums(sums: list[float], possible: list[float], most: float) -> float | None:
    near = (whole for whole in possible if abs(fmean(sums) - whole) <= _SLACK * (whole or most))
    is_common = len(sums) > 2 and all(agrees(each, sums[0], 0) for each in sums)
    return next(near, sums[0] if is_common else None)


def off_by(results: Results, whole: float) -> tuple[float, tuple[str, str]]:
    """The pair of opposite results that misses the whole by most, and by what share."""
    scale = whole or max(map(abs, results.values())) or 1.0
    misses = ((abs(total - whole) / scale, names) for names, total in _opposites(results).items())
    return max(misses, default=(0.0, ("", "")))


def _note_assumptions(
    results: Results, labels: Mapping[str, str], ledger: Ledger, whole: float
) -> None:
    even, opposites = f"{whole / 2:g}", _opposites(results)
    mirrors = _mirrors(results)
    if mirrors - {whole / 2}:
        ledger.assume(
            f"A mirror match is even, so the diagonal was read as {even}.",
            Answer("every cell counts as it stands", "--payoffs", "decimals"),
        )
    if not opposites and not mirrors and whole != 1:
        ledger.assume(
            f"The other half of the chart was filled in with {even} as an even matchup. If that is "
            "wrong, write the even result for each mirror match."
        )
    share, names = off_by(results, whole)
    if share > 0.011:
        ledger.assume(
            f"The results of {' and '.join(quoted(labels[name]) for name in names)} against each "
            f"other add up to {opposites[names]:.4g}, not {whole:g}. Both were taken as they are."
        )
