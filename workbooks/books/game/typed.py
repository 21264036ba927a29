"""A template: a game with pairs of payoffs, a 2×2 zero-sum game, and a larger one."""

from ludosheet.workbooks.books.game import checks, examples, lesson, mixes, safety, zero_sum
from ludosheet.workbooks.books.game.formulas import Formulas
from ludosheet.workbooks.books.game.grid import PayoffCells
from ludosheet.workbooks.books.game.pairs import equilibria, outcomes, report, typed
from ludosheet.workbooks.books.game.pairs.payoffs import Pairs
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Book, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when

_IN_DEPTH = "Equilibria in depth"
_FIRST_EQUILIBRIA = 4
_FITS_A_PHONE = 2  # strategies across, beside the labels


def book(formulas: Formulas) -> Book:
    sheets = [
        *_pair_sheets(formulas),
        *lesson.sheets(examples.PENALTY_KICKS, formulas),
        *_larger_sheets(formulas),
    ]
    return Book(
        "game",
        sheets,
        method=[report.NASH, *zero_sum.METHOD, *[report.CORRELATED] * formulas.goes_further],
        limits=[
            report.WHICH_IS_PLAYED,
            *zero_sum.LIMITS,
            *[report.ONE_UNIT] * formulas.goes_further,
            examples.CREDIT,
        ],
        format_version=zero_sum.FORMAT_VERSION,
    )


def _pair_sheets(formulas: Formulas) -> list[Sheet]:
    room = formulas.room_for_pairs
    grid = PayoffCells.of_size("pairs", room, room, spare=True)
    pairs = Pairs(grid, typed.FIRST, typed.SECOND, formulas.room_for_equilibria)
    check = typed.check(pairs, formulas.problems_of_pairs(pairs))
    answer, reading = equilibria.headline(pairs, "pairs_answer")
    how = Note("In each cell, type the row player's payoff, a comma, and the column player's.")
    given: list[Block] = [how, typed.input_grid(grid, examples.PRISONERS_DILEMMA)]
    found: list[Block] = [equilibria.key_figure(pairs), answer]
    first = [
        *([*given, *found, check] if room <= _FITS_A_PHONE else [*found, check, *given]),
        *_first_equilibria(pairs),
        *outcomes.best_replies(pairs),
        Note("With decimal commas, put a semicolon between the two payoffs: 1,5; 2.", "muted"),
    ]
    workings = [
        *typed.workings(grid),
        *formulas.equilibria(pairs),
        *equilibria.workings(pairs),
        outcomes.cells(pairs),
    ]
    sheets = {checks.PAIRS_SHEET: ("Where does this game settle?", first)}
    if formulas.goes_further:
        in_depth = [
            *outcomes.chart(pairs),
            outcomes.correlated(pairs),
            Section(safety.DOMINANCE, safety.dominance(grid, pairs.arguments, "pairs_")),
            Section("Every equilibrium", [reading, *equilibria.in_words(pairs)]),
        ]
        sheets[_IN_DEPTH] = "Could the players do better?", in_depth
        workings.append(outcomes.chart_points(pairs))
    else:
        first.append(reading)
    return [
        *(Sheet(name, *sheet, guard=check.name) for name, sheet in sheets.items()),
        Sheet("Pairs", zero_sum.WORKINGS, workings, guard=check.name, workings=True),
    ]


def _first_equilibria(pairs: Pairs) -> list[Block]:
    """What both would rather have follows the last of them, so that no gap lies between."""

    def note(k: int) -> Note:
        after_last = when(f"equilibrium_count={k - 1}", outcomes.dilemma(pairs))
        return Note(F(f"{equilibria.sentence(pairs, k)}&{after_last}"), lines=4)

    more = when(f"equilibrium_count>{_FIRST_EQUILIBRIA}", f"The sheet “{_IN_DEPTH}” has more.")
    notes: list[Block] = [note(k + 1) for k in range(_FIRST_EQUILIBRIA)]
    return notes + [Note(more, "muted")] * (pairs.room > _FIRST_EQUILIBRIA)


def _larger_sheets(formulas: Formulas) -> list[Sheet]:
    grid = PayoffCells.of_size("game", formulas.room, formulas.room, spare=True)
    blocks: list[Block] = [
        *zero_sum.in_words(grid),
        zero_sum.check(grid, formulas, live=True),
        Section("What the row player wins", [grid.filled(examples.MORRA)]),
        Note(f"{checks.ONE_NUMBER} The labels may stay blank."),
        checks.decimals_switch(grid),
        *(mixes.centred_chart(player) for player in grid.players),
        zero_sum.in_figures(grid, formulas),
    ]
    in_depth = [
        *mixes.every_strategy(grid, formulas),
        Section("Is there a safe strategy?", safety.saddle_points(grid, formulas)),
    ]
    if formulas.goes_further:
        in_depth.append(Section(safety.DOMINANCE, safety.dominance(grid, grid.payoffs)))
    workings = [*formulas.solution(grid), *map(mixes.centred_slots, grid.players)]
    return [
        Sheet("Zero-sum, larger", "A larger zero-sum game", blocks),
        Sheet("Larger, each strategy", "The larger game: what is each strategy worth?", in_depth),
        Sheet("Workings", zero_sum.WORKINGS, workings, workings=True),
    ]
