"""What `--json` prints for one die. A test that is left out has nulls, and the reason."""

from collections import Counter
from typing import Any

from ludosheet.workbooks.books.dice import sections, totals
from ludosheet.workbooks.books.dice.scope import DieScope
from ludosheet.workbooks.books.dice.verdicts import (
    IS_ANYTIME_BIASED,
    IS_BIASED,
    IS_BIASED_ALONE,
    IS_BIASED_AMONG_ALL,
)
from ludosheet.workbooks.definition.formulas import F


def findings(scope: DieScope) -> dict[str, Any]:
    die = scope.die
    unless = totals.reasons(scope) if die.roll else sections.reasons(scope)

    def named(**formulas: str) -> dict[str, F]:
        return {key: scope.formula(text) for key, text in formulas.items()}

    def test(name: str, shown: bool, **formulas: str) -> dict[str, F | None]:
        if not shown:
            return dict.fromkeys(formulas) | {"left_out": unless[name]}
        reason = F(f'IF({scope.formula(formulas["p"])}="",{unless[name]},"")')
        return {**named(**formulas), "left_out": reason}

    def rejected_at(levels: str) -> str:
        """The highest confidence at which the test rejects, if there is one."""
        rejections = f'SUMPRODUCT(--({levels}.critical="rejected"))'
        return f'IF({rejections}=0,"",INDEX({levels}.confidence,{rejections}))'

    if die.roll:
        rolled = Counter(die.rolls)
        each_total = range(die.lowest, die.lowest + die.faces)
        own: dict[str, Any] = {"faces": die.faces, "detectable": None}
        counts: list[Any] = list(die.counts) or [rolled[total] for total in each_total]
    else:
        own = named(faces="faces@", detectable="detectable@")
        counts = [scope.formula(f"INDEX(tally@.count,{face + 1})") for face in range(die.faces)]
    return {
        "name": die.name,
        "roll": die.roll,
        "lowest": die.lowest,
        **own,
        **named(rolls="rolled@", verdict="verdict@", biased=IS_BIASED, chi_squared="chi_squared@"),
        **named(
            biased_alone=IS_BIASED_ALONE if scope.dice > 1 else IS_BIASED,
            biased_among_all=IS_BIASED_AMONG_ALL if scope.dice > 1 else IS_BIASED,
        ),
        "counts": counts,
        "anytime": named(p="anytime_p@", biased=IS_ANYTIME_BIASED),
        "pearson": test(
            "pearson", True, p="pearson_p@", rejected_at=rejected_at("pearson_levels@")
        ),
        "exact": test("exact", scope.has_exact_test, p="exact_p@"),
        "mean": named(mean="mean_roll@") | ({"p": None} if die.roll else named(p="mean_p@")),
        "independence": test("independence", scope.has_order, p="independence_p@"),
        "anderson_darling": test(
            "anderson_darling",
            scope.has_order,
            p="bell_p@",
            a_squared="a_squared@",
            sample_size="size_used@",
            samples="samples@",
            rejected_at=rejected_at("bell_levels@"),
        ),
    }
