"""Processes that a table of rules states."""

from typing import Annotated, Any, Literal

from ludosheet.udfs.cells import Range, Table
from ludosheet.udfs.functions.chain_kinds import RuleTable, StartingState
from ludosheet.udfs.kinds import Choice, Count, Probability, Text
from ludosheet.udfs.registry import Family

__all__ = [
    "chain_compare",
    "chain_explain",
    "chain_mean",
    "chain_plan",
    "chain_prob",
    "chain_quantile",
    "chain_share",
    "chain_tallies",
]

formula = Family("Chains")

Rules = Annotated[
    Range, RuleTable("The rules, headed from, to, and perhaps chance, choice and tallies.")
]
Start = Annotated[
    Range, StartingState('The first state: a label, or names such as "att=10; def=10".')
]
Goal = Annotated[str, Text('The state to reach, or a test such as "level>=5".')]
AnyEnd = Annotated[str | None, Text("The state to reach, or a test. Any end if left out.")]
Spent = Annotated[str, Text("The tally that the budget is of: steps, or a heading such as gold.")]
Planned = Annotated[str, Text('A tally, an expression of the last state, or "chance".')]
Aim = Annotated[Literal["least", "most"], Choice("Whether the player wants the mean low or high.")]


def _chain(rules: Range, start: Range, goal: str | None) -> Any:
    from ludosheet.core.chains.exploration import ChainSpec

    return ChainSpec(rules, start, goal)


@formula
def chain_prob(
    rules: Rules,
    start: Start,
    goal: Goal,
    budget: Annotated[
        int | None, Count("The most that may be spent. No limit if left out.")
    ] = None,
    of: Spent = "steps",
) -> float:
    """The chance that a process reaches its goal, perhaps within a budget.

    Where there are choices, the player makes those that give the greatest chance.

    =CHAIN_PROB({"from","to","chance";"s>0","s+1",0.4;"s>0","s-1",""}, "s=2", 4) → 0.3077
    =CHAIN_PROB({"from","to","chance";"","s+1",0.5;"",0,""}, "s=0", 3, 10) → 0.5078
    """
    from ludosheet.core.chains import questions

    chain = _chain(rules, start, goal)
    return questions.chance(chain) if budget is None else questions.chance_within(chain, budget, of)


@formula
def chain_quantile(
    rules: Rules,
    start: Start,
    goal: Goal,
    target: Annotated[float, Probability("The chance of reaching the goal that you want.")],
    of: Spent = "steps",
) -> float:
    """The least budget with which a process reaches its goal with the target chance.

    It is #N/A if no budget has that chance.

    =CHAIN_QUANTILE({"from","to","chance";"","s+1",0.5;"",0,""}, "s=0", 3, 0.9) → 30
    """
    from ludosheet.core.chains import questions

    return questions.quantile(_chain(rules, start, goal), target, of)


@formula
def chain_mean(
    rules: Rules,
    start: Start,
    goal: AnyEnd = None,
    of: Annotated[str, Text("A tally, or an expression of the last state.")] = "steps",
    aim: Aim = "least",
) -> float:
    """The mean of a tally, or of the last state, when a process reaches its goal or ends.

    It is #N/A if that is not sure to happen. Where there are choices, the player makes the best
    ones among those that are sure to arrive.

    =CHAIN_MEAN({"from","to","chance";"","s+1",0.5;"",0,""}, "s=0", 3) → 14
    =CHAIN_MEAN({"from","to";"s<10","s+d6"}, "s=0", , "s") → 11.6329
    """
    from ludosheet.core.chains import questions

    return questions.mean(_chain(rules, start, goal), of, aim)


@formula.cached
def chain_plan(
    rules: Rules, start: Start, goal: AnyEnd = None, of: Planned = "steps", aim: Aim = "least"
) -> Table:
    """A table of the best choice in each state, and the mean or the chance from there on.

    The start comes first, and then the other states that are not ends, in rising order. A state
    from which no plan is sure to arrive has no mean, and is left blank.

    =INDEX(CHAIN_PLAN({"from","choice","to";"s<4","a","s+2";"s<4","b","s+d6"},"s=0"),2,2) → "b"
    """
    from ludosheet.core.chains import questions

    return [("state", "choice", "value"), *questions.plan(_chain(rules, start, goal), of, aim)]


@formula
def chain_tallies(
    rules: Rules, start: Start, goal: AnyEnd = None, of: Planned = "steps", aim: Aim = "least"
) -> Table:
    """A table of the mean of every tally, when the plan that is best for one of them is followed.

    With "chance", the means run to whichever end comes, at the goal or short of it. They are
    blank if the process may never end.

    =INDEX(CHAIN_TALLIES({"from","to","gold";"s<3","s+1","10*s"}, "s=0"), 3, 2) → 30
    """
    from ludosheet.core.chains import questions

    return [("tally", "mean"), *questions.tallies(_chain(rules, start, goal), of, aim)]


@formula
def chain_compare(
    rules: Rules, start: Start, goal: AnyEnd = None, of: Planned = "steps", aim: Aim = "least"
) -> Table:
    """A table of the mean or the chance if one choice is always taken, for each choice.

    Where that choice is not offered, the player plays best. A mean is blank if the process is
    then not sure to arrive.

    =INDEX(CHAIN_COMPARE({"from","choice","to";"s<4","a","s+2";"s<4","b","s+d6"},"s=0"),2,2) → 2
    """
    from ludosheet.core.chains import questions

    return [("choice", "value"), *questions.comparison(_chain(rules, start, goal), of, aim)]


@formula
def chain_share(
    rules: Rules, start: Start, test: Annotated[str, Text('A state, or a test such as "s>=4".')]
) -> float:
    """The long-run share of a process's steps that are taken from the states that pass a test.

    It is #N/A if the process can end, has choices, or can settle in more than one way.

    =CHAIN_SHARE({"from","to","chance";"","s+1","0.5-s/4";"",0,""}, "s=0", "s>0") → 0.3846
    """
    from ludosheet.core.chains import questions

    return questions.share(_chain(rules, start, None), test)


@formula
def chain_explain(
    rules: Rules,
    start: Start,
    goal: AnyEnd = None,
    part: Annotated[Literal["rules", "notes", "facts"], Choice("Which table to give.")] = "rules",
) -> Table:
    """A table of how each rule was read, in words, and whether it is ever used.

    "notes" lists what may be mistakes: rows that are never used, and states where the process
    stops short of its goal. "facts" has the start and the goal as they were read, and the numbers
    of states, of choices and of the goal's states that are reached.

    =INDEX(CHAIN_EXPLAIN({"from","to";0,"d6"}, "s=0"), 2, 1) → 2
    """
    from ludosheet.core.chains import explanation

    return explanation.explained(_chain(rules, start, goal), part)
