"""The verdict, in the words of DICE_VERDICT."""

from ludosheet.core.fairness.verdict import MAX_NAMED_FACES
from ludosheet.workbooks.books.dice import verdicts
from ludosheet.workbooks.books.dice.portable.counting import IS_SPARSE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import say, when

_BY_PEARSON = f"IF({IS_SPARSE},FALSE,pearson_p<=(1-confidence)/2)"
_OFTEN, _RARELY = "MAX(odd_faces.often)", "MAX(odd_faces.rarely)"
_BY_FACES = f"{_OFTEN}+{_RARELY}>0"
_P = verdicts.p_in_words("pearson_p")


def _came_up(how: str) -> F:
    """As in "faces 1, 2 and 5 came up too often"."""
    count = f"MAX(odd_faces.{how})"

    def nth(n: int) -> F:
        face = f"MATCH({n},odd_faces.{how},0)"
        if n == MAX_NAMED_FACES:
            face = when(f"{count}>{n}", "{more} others", F(face), more=f"({count}-{n - 1})")
        joint = when(f"{count}={n}", " and ", ", ") if n < MAX_NAMED_FACES else say(" and ")
        return when(f"{count}>={n}", "{joint}{face}", joint=joint, face=face)

    return when(
        f"{count}>0",
        "{noun} {first}{rest} came up too " + how,
        noun=when(f"{count}=1", "face", "faces"),
        first=f"MATCH(1,odd_faces.{how},0)",
        rest="&".join(map(nth, range(2, MAX_NAMED_FACES + 1))),
    )


def _biased() -> F:
    culprits = when(
        _BY_FACES,
        "{often}{both}{rarely}",
        "the counts are uneven, though no one face stands out",
        often=_came_up("often"),
        both=when(f"{_OFTEN}*{_RARELY}>0", ", and "),
        rarely=_came_up("rarely"),
    )
    figure = when(_BY_PEARSON, " ({p})", p=_P)
    return say("there is evidence of bias{figure}: {culprits}.", figure=figure, culprits=culprits)


def _not_biased() -> F:
    decimals = "MAX(1,1-INT(LOG10(100*(catchable-1/faces))))"
    blind_spot = when(
        'catchable=""',
        "So few rolls could miss any bias.",
        "A face with a chance of {loaded}% instead of {fair}% would be caught four times in five; "
        "a smaller bias could be missed.",
        loaded=f"FIXED(100*catchable,{decimals})",
        fair=f"FIXED(100/faces,{decimals})",
    )
    found = when(
        IS_SPARSE,
        "no face stands out, and there are too few rolls for Pearson's test",
        "there is no evidence of bias{hint} ({p})",
        hint=when("pearson_p<=1-confidence", ", only a hint"),
        p=_P,
    )
    return say("{found}. {blind_spot}", found=found, blind_spot=blind_spot)


IS_BIASED = f"OR({_BY_FACES},{_BY_PEARSON})"
SENTENCE = say(
    "In {rolled:# roll} of a d{faces}, {found}",
    found=when(f'fixed_finding="{verdicts.BIASED}"', _biased(), _not_biased()),
)
