"""The answer in words: the fixed test, the anytime test, and which to trust."""

from collections.abc import Callable

from ludosheet.workbooks.books.dice.scope import SHARED_CONFIDENCE, DieScope
from ludosheet.workbooks.definition.formats import GENERAL
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, KeyFigure, Note, Section
from ludosheet.workbooks.definition.sentences import say, when

BIASED, SUSPECT, NO_EVIDENCE, NOT_TESTED = "biased", "suspect", "no evidence", "not tested"
IS_BIASED = f'fixed_finding@="{BIASED}"'
IS_ANYTIME_BIASED = f'anytime_finding@="{BIASED}"'
# Among several dice, a die is only suspect if testing so many could explain how it looks.
IS_BIASED_AMONG_ALL = f'standing@="{BIASED}"'
IS_BIASED_ALONE = f'OR({IS_BIASED_AMONG_ALL},standing@="{SUSPECT}")'
WHICH_TO_TRUST = (
    "Trust the verdict if you chose the number of rolls beforehand and look once. Trust the "
    "anytime test if you keep adding rolls and looking again."
)


def finding(biased: str, not_tested: str = "") -> F:
    otherwise = when(not_tested, NOT_TESTED, NO_EVIDENCE) if not_tested else NO_EVIDENCE
    return when(biased, BIASED, otherwise)


def p_in_words(p: str) -> F:
    return when(f"{p}<0.001", "p < 0.001", "p = {p:3}", p=p)


def headline(scope: DieScope, whose: str = '"Verdict"') -> KeyFigure:
    untested = when(f'fixed_finding@="{NOT_TESTED}"', "Too few rolls", "No sign of bias")
    label = say("{whose}, at {confidence:typed} confidence", whose=whose)
    return KeyFigure(label, scope.formula(when(IS_BIASED, "Biased", untested)))


def in_words(scope: DieScope, verdict: str) -> list[Block]:
    return [
        Note(scope.formula(verdict), "answer", name=scope.name("verdict")),
        Note(scope.formula(_cautions(scope)), name=scope.name("cautions"), lines=3 * scope.typed),
    ]


def anytime_in_words(scope: DieScope) -> Note:
    sentence = say(
        "The anytime test, for a log that keeps growing, finds {found} ({p}).",
        found=when(
            IS_ANYTIME_BIASED,
            when(IS_BIASED, "evidence of bias too", "evidence of bias"),
            when(IS_BIASED, "no evidence yet", "no evidence of bias"),
        ),
        p=p_in_words("anytime_p@"),
    )
    return Note(scope.formula(when('anytime_p@=""', "", sentence)), name=scope.name("anytime"))


def two_tests(scope: DieScope, fixed: F, is_biased_at: Callable[[str], str]) -> Section:
    once = "Trust it if you chose the number of rolls beforehand."
    often = "Trust it if you keep adding rolls and looking again."
    anytime = when('anytime_p@=""', NOT_TESTED, finding("anytime_p@<=1-confidence@"))
    figures = [
        scope.figure("fixed_finding", "The verdict", fixed, GENERAL, once),
        scope.figure("anytime_finding", "Anytime test", anytime, GENERAL, often),
    ]
    if scope.dice > 1:
        alone = when(is_biased_at(SHARED_CONFIDENCE), BIASED, SUSPECT)
        standing = when(is_biased_at("confidence"), alone, F("fixed_finding@"))
        figures.append(scope.figure("standing", f"Among {scope.dice} dice", standing, GENERAL))
    return Section(None if scope.in_collection else "Two tests: which to trust", figures)


def anytime_section(scope: DieScope, p: str, unless: F | None = None) -> Section:
    hint = "How often a fair die ever looks this odd, however long you watch."
    figure = scope.figure("anytime_p", "p-value", p, hint=hint)
    return Section("The anytime test: for a log that keeps growing", [figure], unless=unless)


def _cautions(scope: DieScope) -> F:
    """What else a reader of the verdict should know, if anything."""
    found = []
    if scope.typed:
        found += [_fewer_faces(), _stopped_early()]
    if scope.dice > 1:
        by_chance = f"Among {scope.dice} fair dice, one may look this odd: roll it afresh. "
        found.append(when(f'standing@="{SUSPECT}"', by_chance))
    if scope.formulas.has_further_tests and not scope.die.roll:
        leaning = 'It rolls {IF(mean_roll@>(faces@+1)/2,"high","low")}'
        found.append(_outside_the_verdict("mean_p@", leaning, IS_BIASED))
        if scope.has_order:
            pattern = "Each roll seems to depend on the one before"
            found.append(_outside_the_verdict("independence_p@", pattern))
    return F(f"TRIM({'&'.join(found)})") if found else say("")


def _fewer_faces() -> F:
    """A d4's rolls make a very biased d6."""
    highest = "MAX(counted.seen)"
    words = "No roll is over {highest}: is the number of faces right? "
    return when(f"AND({IS_BIASED},{highest}<faces)", words, highest=highest)


def _stopped_early() -> F:
    words = "If you rolled until this showed, it is no proof yet: roll on. "
    return when(f"AND({IS_BIASED},NOT({IS_ANYTIME_BIASED}))", words)


def _outside_the_verdict(p: str, finding: str, settled: str = "FALSE") -> F:
    doubt = ": a hint among several tests, not proof"
    weight = when(f"OR({settled},{p}<=(1-confidence@)/50)", "", doubt)
    sentence = say(finding + " ({figure}){weight}. ", figure=p_in_words(p), weight=weight)
    return when(f'{p}=""', "", when(f"{p}<=1-confidence@", sentence))
