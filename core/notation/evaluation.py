"""From a roll's tree to its distribution.

The parts of a node are independent, since a Let is calculated once for each result of its name,
with that result written into its body.
"""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from ludosheet.core import work
from ludosheet.core.errors import OutOfRange
from ludosheet.core.notation import limits
from ludosheet.core.notation.distributions import arithmetic, repetition
from ludosheet.core.notation.distributions.distribution import Distribution
from ludosheet.core.notation.distributions.repetition import Counts
from ludosheet.core.notation.language import dealing, folding, names
from ludosheet.core.notation.language.bounds import UNBOUNDED, Span
from ludosheet.core.notation.language.folding import Use
from ludosheet.core.notation.language.syntax import (
    TESTS,
    Arithmetic,
    Constant,
    Dice,
    Faces,
    Function,
    Let,
    Measure,
    Mixed,
    Roll,
    ShuffledDeck,
    Unseen,
    nodes,
)
from ludosheet.core.notation.pools import throws, totals
from ludosheet.core.notation.pools.throws import Thrown

_OF_ONE = {
    "-": arithmetic.negated,
    "floor": arithmetic.floor,
    "ceil": arithmetic.ceiling,
    "abs": arithmetic.absolute,
    "not": arithmetic.opposite,
}
_OF_TWO: dict[str, Callable[[Distribution, Distribution], Distribution]] = {
    "+": arithmetic.added,
    "-": arithmetic.subtracted,
    "*": arithmetic.multiplied,
    "/": arithmetic.divided,
    "mod": arithmetic.remainder,
    "min": arithmetic.lower,
    "max": arithmetic.higher,
    "and": arithmetic.lower,
    "or": arithmetic.higher,
    **{test: functools.partial(arithmetic.compared, test) for test in TESTS},
}
_CURES = {
    Let: "Give names to fewer or smaller rolls, and ask less of a named pool.",
    ShuffledDeck: "Draw fewer cards, or give the deck fewer different faces.",
    Measure: "Use fewer dice, or dice with fewer faces.",
    Mixed: "Use fewer kinds of item, or keep fewer.",
    Dice: "Use fewer dice, smaller dice or fewer modifiers.",
}
_TOTAL = Use("total")
_SECONDS_A_NODE = 2e-6


def evaluated(roll: Roll, cutoff: float) -> Distribution:
    """Explosions are followed until going on is rarer than the cutoff."""
    named = "=" in roll.text and names.has_names(roll)
    with limits.RollBudget(limits.REFUSAL) as budget:
        return _Evaluator(cutoff, budget, named).of(names.narrowed(roll) if named else roll)


def joint(
    pool: Roll, uses: Sequence[Use], cutoff: float
) -> tuple[list[tuple[Roll, ...]], list[float]]:
    """The results that one throw of a pool can give together, and their relative weights."""
    with limits.RollBudget(limits.REFUSAL) as budget:
        return throws.outcomes(_Evaluator(cutoff, budget, False).thrown(names.narrowed(pool)), uses)


class _Evaluator:
    def __init__(self, cutoff: float, budget: limits.RollBudget, named: bool) -> None:
        self._cutoff, self._budget = cutoff, budget
        # A name's results leave rolls that share most of their parts.
        self._known: dict[Roll, Distribution] = {}
        self._room = limits.MAX_TOTALS if named else 0

    def of(self, roll: Roll) -> Distribution:
        if self._known and roll in self._known:
            return self._known[roll]
        budget = self._budget
        blamed = budget.part, budget.refusal
        # A part that starts late is not the one that used up the limit.
        if budget.seconds < budget.limit / 2 and roll.text:
            budget.blame(roll.text, _cure_for(roll))
        try:
            result = self._calculated(roll)
        finally:
            budget.part, budget.refusal = blamed
        if self._room > 0:
            work.spend(3e-5)
            self._known[roll] = result
            self._room -= len(result.weights) + 30
        return result

    def _calculated(self, roll: Roll) -> Distribution:
        match roll:
            case Dice():
                return totals.of_dice(roll, *self._dice_counts(roll), self._cutoff)
            case Constant(value):
                return Distribution.certain(value)
            case Arithmetic(first, steps):
                result = self.of(first)
                for sign, operand in steps:
                    result = _OF_TWO[sign](result, self.of(operand))
                return result
            case Function():
                return self._function(roll)
            case Mixed():
                plain = totals.of_plain_pool(roll)
                return plain or totals.of_items(self._items(roll), roll.modifiers)
            case Measure(name, pools, detail):
                return throws.measured([self.thrown(pool) for pool in pools], Use(name, (), detail))
            case Let(value=ShuffledDeck()):
                return self._dealt(roll)
            case Let():
                return self._let(roll)
        assert isinstance(roll, Unseen), "a name is replaced before its Let's body is calculated"
        return Distribution.certain(min(max(0, roll.least), roll.most), Span(roll.least, roll.most))

    def _function(self, roll: Function) -> Distribution:
        name, (first, *others) = roll.name, roll.arguments
        if name == "repeat":
            counts, times = self._counts(first, f"repeats in {roll.text[:40]}", limits.MAX_DICE)
            each = self.of(others[0]) if counts[-1][0] or times else Distribution.certain(0)
            return repetition.repeated(each, counts, times, self._cutoff)
        result = self.of(first)
        if name == "if":
            return self._choice(result, others)
        if name == "rounds":
            if _least(first, result) < 0 or result.seen.most == 0:
                cause = "is always 0" if result.seen == (0, 0) else "can be negative"
                raise OutOfRange(
                    f"the roll in {roll.text[:40]} {cause}, so it may never reach the total. "
                    "Give it a chance to be above 0, and keep it at 0 or more with max."
                )
            return repetition.rounds(result, self.of(others[0]), self._cutoff)
        if roll.among:
            return arithmetic.among(result, roll.among)
        if name in _OF_ONE:
            return _OF_ONE[name](result)
        return functools.reduce(_OF_TWO[name], map(self.of, others), result)

    def _choice(self, test: Distribution, branches: Sequence[Roll]) -> Distribution:
        """A branch that is never taken is not calculated, so it may divide by zero."""
        least, most = test.span
        taken = {n: self.of(branches[1 - n]) for n in (0, 1) if least <= n <= most}
        seen = zip(test.weights.tolist(), test.numerators.tolist(), strict=True)
        cut_short = test.bounds or any(branch.bounds for branch in taken.values())
        span = _joined([branch.span for branch in taken.values()]) if cut_short else None
        return Distribution.mixed([(weight, taken[passed]) for weight, passed in seen], span)

    def _let(self, let: Let) -> Distribution:
        uses = folding.uses(let.slot, let.body)
        if not uses:
            return self.of(let.body)
        results: Sequence[Sequence[Roll]]
        a_fold = 4e-6 + _SECONDS_A_NODE * sum(1 for _ in nodes(let.body))
        if uses == [_TOTAL]:
            value = self.of(let.value)
            work.require(a_fold * len(value.weights))
            results = [[Constant(total)] for total in value.exact_totals()]
            weights, unseen = value.weights.tolist(), totals.left_out(let.value, value)
        else:
            thrown = self.thrown(let.value)
            results, weights = throws.outcomes(thrown, uses)
            unseen = [[throws.left_out(thrown, use) for use in uses]] * thrown.cut_short
        work.spend(a_fold * len(results))

        def body(result: Sequence[Roll]) -> Roll:
            return folding.folded(let.body, let.slot, dict(zip(uses, result, strict=True)))

        ways: dict[Roll, list[float]] = defaultdict(list)
        for result, weight in zip(results, weights, strict=True):
            ways[body(result)].append(weight)
        shares = self._shares({roll: math.fsum(each) for roll, each in ways.items()})
        if not unseen and not any(part.bounds for _, part in shares):
            return Distribution.mixed(shares, None)
        spans = [*(part.span for _, part in shares), *(self._span(body(each)) for each in unseen)]
        return Distribution.mixed(shares, _joined(spans))

    def _dealt(self, deck: Let) -> Distribution:
        a_step = 1e-5 + 4 * _SECONDS_A_NODE * sum(1 for _ in nodes(deck))
        work.spend(a_step)
        if draws := dealing.at_once(deck):
            return self._dealt_at_once(draws)
        draw = dealing.first_step(deck)
        if not isinstance(draw, dealing.NextDraw):
            if isinstance(draw, Let) and isinstance(draw.value, Unseen):  # it would only come back
                return Distribution.certain(0, UNBOUNDED)
            return self.of(draw)
        dice = replace(draw.dice, deck=None)
        if dice.count == Constant(0):  # perhaps of no cards at all
            return self.of(draw.replaced(replace(dice, faces=Faces.numbered(1, 1))))
        if isinstance(dice.count, Constant) and dice.count.value > dice.faces.size:
            raise OutOfRange(
                f"the deck runs out: {dice.text[:40]} takes {dice.count.value} cards, and "
                f"{dice.faces.size} are left. Draw fewer, or list more cards."
            )
        if sum(other.deck == draw.dice.deck for other in dealing.draws_in(deck)) == 1:
            return self.of(draw.replaced(dice))
        hands, weights = throws.hands(self.thrown(replace(dice, modifiers=())))
        faces = sum(last - first + 1 for first, last, _ in dice.faces.stretches)
        work.spend(len(hands) * (a_step + 2e-6 * (faces + len(hands[0]))))
        ways: dict[Roll, float] = defaultdict(float)
        for hand, weight in zip(hands, weights, strict=True):
            ways[dealing.after(draw, hand)] += weight
        return _mixed(self._shares(ways))

    def _dealt_at_once(self, draws: dealing.AllDraws) -> Distribution:
        asked = {slot: uses for slot in draws.by_slot if (uses := folding.uses(slot, draws.rest))}
        if not asked:
            return self.of(draws.rest)
        thrown = [self.thrown(draws.by_slot[slot]) for slot in asked]
        results, weights = throws.dealt(thrown, list(asked.values()))
        rolls: dict[tuple[Roll, ...], Roll] = {(): draws.rest}
        done = 0
        for slot, uses in asked.items():  # results that start alike share their first folds
            start, done = done, done + len(uses)
            work.spend(2e-6 * done * len(results))
            sizes = {key: sum(1 for _ in nodes(roll)) for key, roll in rolls.items()}
            keys = dict.fromkeys(result[:done] for result in results)
            work.spend(sum(1e-5 + 2 * _SECONDS_A_NODE * sizes[key[:start]] for key in keys))
            rolls = {
                key: folding.folded(
                    rolls[key[:start]], slot, dict(zip(uses, key[start:], strict=True))
                )
                for key in keys
            }
        ways: dict[Roll, float] = defaultdict(float)
        for result, weight in zip(results, weights, strict=True):
            ways[rolls[result]] += weight
        return _mixed(self._shares(ways))

    def _shares(self, ways: dict[Roll, float]) -> list[tuple[float, Distribution]]:
        numbers: dict[int | Fraction, float] = {
            roll.value: weight for roll, weight in ways.items() if isinstance(roll, Constant)
        }
        shares = (
            [(math.fsum(numbers.values()), Distribution.of_weights(numbers))] if numbers else []
        )
        rolls = [(roll, weight) for roll, weight in ways.items() if not isinstance(roll, Constant)]
        marks, held = [self._budget.seconds] * 4, 0
        for done, (roll, weight) in enumerate(rolls):
            # The first rolls pay for what the others share, but three in a row show the trend.
            each = min(marks[-at] - marks[-at - 1] for at in (1, 2, 3))
            work.require(each * (len(rolls) - done) / 2)
            shares.append((weight, self.of(roll)))
            marks.append(self._budget.seconds)
            held += len(shares[-1][1].weights)
            if held > limits.MAX_TOTALS / 4:
                shares, held = [(math.fsum(w for w, _ in shares), _mixed(shares))], 0
        return shares

    def _span(self, roll: Roll) -> Span:
        """Each use of an Unseen is bounded by itself, which may allow what cannot happen."""
        try:
            return self.of(roll).span
        except OutOfRange:
            return UNBOUNDED

    def thrown(self, pool: Roll) -> Thrown:
        if isinstance(pool, Mixed):
            return throws.of_items(self._items(pool), throws.keeps_in(pool.modifiers))
        assert isinstance(pool, Dice), "the parser lets nothing else be a pool"
        return throws.of_dice(pool, *self._dice_counts(pool))

    def _items(self, pool: Mixed) -> list[tuple[Distribution, int]]:
        return [(self.of(item), count) for item, count in Counter(pool.items).items()]

    def _dice_counts(self, dice: Dice) -> tuple[Counts, Span | None]:
        if not dice.drawn:
            return self._counts(dice.count, f"dice in {dice.text[:40]}", limits.MAX_DICE)
        most = min(dice.faces.size, limits.MAX_DICE)
        return self._counts(dice.count, f"cards in {dice.text[:40]}", most)

    def _counts(self, roll: Roll, what: str, most: int) -> tuple[Counts, Span | None]:
        """Each number with its weight, and their bounds."""
        if isinstance(roll, Constant) and roll.value.denominator == 1 and 0 <= roll.value <= most:
            return [(roll.value.numerator, 1.0)], None
        count = self.of(roll)
        if not count.whole:
            cause = "a fraction. Round it with floor or ceil"
        elif _least(roll, count) < 0:
            cause = "negative. Keep it at 0 or more with max"
        elif count.seen.most > most:
            cause = f"over {most:,}. Make it smaller"
        else:
            pairs = zip(count.numerators.tolist(), count.weights.tolist(), strict=True)
            return list(pairs), count.bounds and Span(max(count.span.least, 0), count.span.most)
        raise OutOfRange(f"the number of {what} can be {cause}.")


def _least(roll: Roll, result: Distribution) -> float:
    """Bounds that come through a name are too loose to refuse a roll for."""
    least: float = (result.seen if result.bounds and names.has_names(roll) else result.span).least
    return least


def _cure_for(roll: Roll) -> str:
    kind = (
        ShuffledDeck
        if isinstance(roll, Let) and isinstance(roll.value, ShuffledDeck)
        else type(roll)
    )
    return _CURES.get(kind, "Use fewer dice or smaller numbers.")


def _mixed(shares: Sequence[tuple[float, Distribution]]) -> Distribution:
    cut_short = any(part.bounds for _, part in shares)
    span = _joined([part.span for _, part in shares]) if cut_short else None
    return Distribution.mixed(shares, span)


def _joined(spans: Sequence[Span]) -> Span:
    return functools.reduce(Span.joined, spans)
