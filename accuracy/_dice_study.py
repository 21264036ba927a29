"""How often fair dice raise a false alarm, and loaded ones are caught, in seeded simulation.

Prints the two tables of docs/dice.md, in about eight minutes: `python -m accuracy._dice_study`.
"""

import contextlib

import numpy as np

import ludosheet
from ludosheet.core.fairness import exact, normality, serial, verdict
from ludosheet.workbooks.books.dice.sections import fitting_sample_size
from ludosheet.workbooks.engine import Engine

ALARM = 0.05
TALLY_TESTS = {
    "Pearson": ludosheet.chisq_dice,
    "G": ludosheet.dice_gtest,
    "Exact": ludosheet.dice_exact,
    "Mean": ludosheet.dice_meantest,
}
CASES = [
    *((2, rolls) for rolls in (30, 1000, 100_000)),
    *((6, rolls) for rolls in (30, 100, 300, 1000, 10_000, 100_000)),
    *((20, rolls) for rolls in (30, 100, 1000, 10_000, 100_000)),
    *((100, rolls) for rolls in (30, 300, 1000, 20_000, 100_000)),
]
_COSTLY_EXACT_SECONDS = 0.3


def false_alarms(faces, rolls, trials):
    """The share of fair dice that each test rejects; None where it is left out, or too slow."""
    draw = np.random.default_rng([faces, rolls])
    tallies = _tallies(draw, [1 / faces] * faces, rolls, trials)
    rates = {"Verdict": _share_biased(tallies)}
    too_slow = exact.seconds([count for _, count in tallies[0]]) > _COSTLY_EXACT_SECONDS
    for name, test in TALLY_TESTS.items():
        rates[name] = None if name == "Exact" and faces > 2 and too_slow else _rate(test, tallies)

    def sequences(count):
        return (draw.integers(1, faces + 1, rolls) for _ in range(count))

    size = int(Engine().evaluate(fitting_sample_size(str(rolls), str(faces))))

    def bell_p(sequence):
        sums = sequence[: rolls - rolls % size].reshape(-1, size).sum(axis=1)
        return normality.anderson_darling(sums.tolist()).p()

    shuffled = rolls < 8 * faces**2 and rolls < 15_000
    rates["Order"] = _rate(serial.p_value, sequences(trials // 20 if shuffled else trials))
    return rates | {"Shape": _rate(bell_p, sequences(trials))}


def real_power(faces, rolls, trials):
    """For Pearson's test and the verdict: the loaded chance that each says it would catch four
    times in five, and how often it does."""
    draw = np.random.default_rng([faces, rolls, 1])

    def loaded(chance):
        return _tallies(draw, [chance] + [(1 - chance) / (faces - 1)] * (faces - 1), rolls, trials)

    by_pearson = ludosheet.dice_detectable(faces, rolls)
    by_verdict = verdict.judge([rolls] + [0] * (faces - 1), 1 - ALARM).catchable
    return (
        (by_pearson, _rate(ludosheet.chisq_dice, loaded(by_pearson))),
        (by_verdict, _share_biased(loaded(by_verdict))),
    )


def _tallies(draw, chances, rolls, trials):
    counts = draw.multinomial(rolls, chances, trials).tolist()
    return [list(enumerate(tally, start=1)) for tally in counts]


def _share_biased(tallies):
    return np.mean(["there is evidence" in ludosheet.dice_verdict(tally) for tally in tallies])


def _rate(test, inputs):
    """Among the inputs that the test takes, if that is most of them."""
    rejections, tried = [], 0
    for given in inputs:
        tried += 1
        with contextlib.suppress(ludosheet.LudoError):
            rejections.append(test(given) <= ALARM)
    return np.mean(rejections) if 2 * len(rejections) > tried else None


def _print_table(header, rows):
    print(f"| Die | Rolls | {' | '.join(header)} |\n" + "|---" * (len(header) + 2) + "|")
    for (faces, rolls), shares in zip(CASES, rows, strict=True):
        cells = ["–" if share is None else f"{share:.1%}" for share in shares]
        print(f"| d{faces} | {rolls:,} | {' | '.join(cells)} |", flush=True)
    print()


def main(trials=4000):
    _print_table(
        ["Verdict", *TALLY_TESTS, "Order", "Shape"],
        (false_alarms(*case, trials).values() for case in CASES),
    )
    _print_table(
        ["`DICE_DETECTABLE`", "Caught by Pearson", "The verdict's chance", "Caught by the verdict"],
        ([share for pair in real_power(*case, trials) for share in pair] for case in CASES),
    )


if __name__ == "__main__":
    main()
