"""The pieces of formula that every sheet builds from the question."""

from dataclasses import dataclass

from ludosheet.udfs.functions.pity_kinds import CUSTOM, CUSTOM_LABEL
from ludosheet.workbooks.definition.formats import DECIMAL, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column
from ludosheet.workbooks.questions.pity import PityQuestion, Savings

_QUICK_COPIES = 20
LEVELS = (0.5, 0.9, 0.99)
POINTS = 121  # of the curve
CHANCE = "0.00%"
STATE = 'pity,guaranteed="yes",counter'
GOAL = f"copies,{STATE}"


def is_own(cell: str) -> str:
    return f'OR(TRIM({cell})="{CUSTOM}",TRIM({cell})="{CUSTOM_LABEL}")'


IS_CUSTOM = is_own("banner")


@dataclass(frozen=True, kw_only=True)
class PityScope(PityQuestion):
    live: bool

    @property
    def typed_savings(self) -> Savings | None:
        """Those that have a cell of their own. Others are already among the pulls."""
        return self.savings if self.live and not self.plan else None

    @property
    def rules(self) -> str:
        """The name that holds the banner. Live, it has to follow the drop-down."""
        return "rules" if self.live else "own" if self.own else "banner"

    @property
    def asks_luck(self) -> bool:
        return self.live or self.took is not None

    @property
    def lifts(self) -> bool:
        """One call for a whole column has one work limit, which a costly question could pass."""
        return self.live or (not self.own and self.copies <= _QUICK_COPIES)

    def call(self, function: str, *arguments: object) -> F:
        return F(f"{function}({','.join(map(str, (self.rules, *arguments)))})")

    def why(self, function: str, *arguments: object) -> F:
        return F(f'LUDO_WHY("{function}",{",".join(map(str, (self.rules, *arguments)))})')


def cost_columns(question: PityScope, prefix: str, banner: str, pulls: str) -> list[Column]:
    """What extra pulls cost in the game's currency and in money, where those may be known."""
    cost, currency = f"{prefix}pull_cost", f"{prefix}currency"
    header = F(f'IF({currency}="","",{currency}&" for those")')
    amount = F(f'IF(AND(ISNUMBER({pulls}),ISNUMBER({cost})),ROUNDUP(ROUND({pulls}*{cost},6),0),"")')
    columns = []
    if question.live or question.cost_on(banner):
        columns.append(Column("currency", header, WHOLE, formula=amount))
    if question.live or question.price is not None:
        columns.append(money_column("extra", "Cost of those", pulls))
    return columns


def money_column(key: str, header: str, pulls: str) -> Column:
    formula = F(f'IF(AND(ISNUMBER({pulls}),ISNUMBER(price)),{pulls}*price,"")')
    return Column(key, when("ISNUMBER(price)", header), DECIMAL, formula=formula)


def pulls_column(last: str, points: int) -> Column:
    """Whole pulls from 0 to `last`, evenly spread."""
    return Column("at", "Pulls", "#,##0", formula=F(f"ROUND({last}*([#]-1)/{points - 1},0)"))
