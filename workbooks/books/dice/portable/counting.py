"""The working sheets that need only each face's count."""

from collections.abc import Callable

from ludosheet.core.fairness.anytime import PRIOR_COUNTS
from ludosheet.core.fairness.goodness import MIN_EXPECTED
from ludosheet.core.fairness.verdict import POWER
from ludosheet.workbooks.books.dice.scope import MAX_TYPED_FACES
from ludosheet.workbooks.definition.formats import WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.tables import Column, Table

# A ratio stops at e to this power, so that it cannot overflow. Its p is then as good as 0.
_MAX_LOG_RATIO = 600
ANYTIME_P = "IF(evidence>1E+250,0,1/MAX(evidence,1))"
IS_SPARSE = f"rolled<{MIN_EXPECTED}*faces"
_RATIO = "0.000E+00"


def limits_sheet() -> Sheet:
    own = "INDEX(tally.count,[#])"
    odd = [
        Column("often", "Too often, so far", formula=F(f"[often-1]+IF({own}>most,1,0)")),
        Column("rarely", "Too rarely, so far", formula=F(f"[rarely-1]+IF({own}<fewest,1,0)")),
    ]
    catchable = F(f'IF(most<rolled,BETAINV({POWER},most+1,rolled-most),"")')
    blocks: list[Block] = [
        Note(
            "Half of the allowed chance of a false alarm goes to the faces' counts, shared among "
            "the faces and between too few and too many. The binomial distribution then gives "
            "the two limits."
        ),
        Figure("Each share", F("(1-confidence)/2/faces/2"), "0.0000%", name="face_alarm"),
        Figure(
            "Catchable",
            catchable,
            "0.00%",
            name="catchable",
            hint="A face with this chance passes the upper limit four times in five.",
        ),
        Table("odd_faces", odd, rows=F("faces"), room=MAX_TYPED_FACES),
    ]
    return Sheet("Limits", "A fair die's limits", blocks, workings=True)


def anytime_sheet() -> Sheet:
    def ratio(log_gain: str, prior: object) -> F:
        whole = _log_rising(f"{prior}*faces", "rolled")
        return F(f"EXP(MIN({_MAX_LOG_RATIO},{log_gain}-{whole}+rolled*LN(faces)))")

    def one_face(prior: int) -> Column:
        rest = "(rolled-[count])"
        others = f"{_log_rising(f'{prior}*(faces-1)', rest)}-{rest}*LN(faces-1)"
        log_gain = f"INDEX(gains.prior_{prior},[#])+{others}"
        return Column(f"prior_{prior}", f"a = {prior}", _RATIO, formula=ratio(log_gain, prior))

    def every_face(row: int) -> F:
        return ratio(f"SUM(gains.prior_{PRIOR_COUNTS[row - 1]})", "[prior]")

    def gain(prior: int) -> Column:
        formula = F(_log_rising(prior, "[count]"))
        return Column(f"prior_{prior}", f"a = {prior}", "0.000", formula=formula)

    def of_faces(name: str, column: Callable[[int], Column]) -> Table:
        columns = [
            Column("face", "Face", formula=F("[#]")),
            Column("count", "Count", WHOLE, formula=F("INDEX(tally.count,[#])")),
            *map(column, PRIOR_COUNTS),
        ]
        return Table(name, columns, rows=F("faces"), room=MAX_TYPED_FACES)

    spread = [
        Column("prior", "a", values=PRIOR_COUNTS),
        Column("ratio", "Ratio", _RATIO, formula=every_face),
    ]
    ratios = f"one_off.prior_{PRIOR_COUNTS[0]}:prior_{PRIOR_COUNTS[-1]}"
    evidence = F(f"(AVERAGE(all_off.ratio)+AVERAGE({ratios}))/2")
    blocks: list[Block] = [
        Note(
            "Each ratio is how many times likelier the rolls are from a kind of biased die than "
            "from a fair one. The die's chances are drawn at random, as if every face had already "
            "come up a times (a Dirichlet distribution), so a small a stands for a large bias."
        ),
        Figure("Evidence", evidence, _RATIO, name="evidence", hint="The mean of the two means."),
        Section("Every face is off", [Table("all_off", spread)]),
        Section("One face is off", [of_faces("one_off", one_face)]),
        Section("The logarithm of a × (a + 1) × …, one factor a roll", [of_faces("gains", gain)]),
    ]
    return Sheet("Anytime", "The anytime test's evidence", blocks, workings=True)


def _log_rising(start: object, steps: str) -> str:
    """The logarithm of start × (start + 1) × …, with that many factors."""
    return f"(GAMMALN({start}+{steps})-GAMMALN({start}))"
