"""Each face's count beside a fair die's limits, as a table and as a chart."""

from ludosheet.workbooks.books.dice.formulas import BOUNDS_CONFIDENCE
from ludosheet.workbooks.books.dice.scope import DieScope
from ludosheet.workbooks.definition.charts import Chart, Series
from ludosheet.workbooks.definition.formats import GENERAL, WHOLE
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Block, Note, Section
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

NAVY, TEAL, _MAROON, _ORANGE = range(4)
FULL_SIZE_CM, _PHONE_CM = (18.5, 8.5), (9, 8)
_SHARE = "[=0]0%;[=1]0%;0.00%"
# A chart has a fixed number of columns, and a template's die may have any number of faces.
_SLOTS = 20
WHICH_ARE_CHARTED = when(
    f"faces>{_SLOTS}",
    f"The chart has the {_SLOTS // 2} rarest faces and the {_SLOTS // 2} commonest.",
)


def table(scope: DieScope) -> list[Block]:
    source = scope.formulas.face_bounds
    own = {} if isinstance(source, str) else source
    odd = 'IF([count]>[most],"too often",IF([count]<[fewest],"too rarely","in range"))'
    columns = [
        Column("face", "Face", formula=own.get("face")),
        Column("count", "Count", WHOLE, formula=own.get("count")),
        Column("odd", "Finding", formula=F(odd), mark=F('[odd]<>"in range"'), width=11),
        *_if_fair(scope),
        Column("share", "Share", _SHARE, formula=scope.formula("[count]/rolled@")),
        Column("low", "True chance, at least", _SHARE, formula=own.get("low"), take=4),
        Column("high", "True chance, at most", _SHARE, formula=own.get("high")),
    ]
    note = say(
        "A fair die keeps every count within the two limits, and each face's true chance lies "
        "between its bounds, both with {level:typed} confidence.",
        level=BOUNDS_CONFIDENCE,
    )
    call = scope.formula(source) if isinstance(source, str) else None
    shares = Table(scope.name("shares"), columns, call=call, rows=scope.face_rows, room=scope.room)
    return [Note(scope.formula(note), "muted"), shares]


def chart(
    scope: DieScope,
    title: str = "How often each face came up",
    size_cm: tuple[float, float] | None = None,
) -> Chart:
    points = "slots" if scope.typed else scope.name("shares")
    series = [
        Series(f"{points}.count", "bars", name="Times rolled", colour=TEAL),
        Series(f"{points}.most", name="Upper limit if fair", colour=_ORANGE),
        Series(f"{points}.fewest", name="Lower limit if fair", colour=_MAROON),
    ]
    return Chart(
        title,
        f"{points}.face",
        series,
        x_title="Face",
        y_title="Times rolled",
        y_format=GENERAL,
        size_cm=size_cm or chart_size(scope),
    )


def chart_size(scope: DieScope) -> tuple[float, float]:
    return _PHONE_CM if scope.die.faces <= _SLOTS else FULL_SIZE_CM


def chart_workings(scope: DieScope) -> Section:
    """A template's faces, spread evenly over the chart's slots."""
    step = f"INT({_SLOTS}/faces)"
    place = f"(([#]-1-INT(({_SLOTS - 1}-{step}*(faces-1))/2))/{step}+1)"
    spread = f'IF(AND({place}>=1,{place}<=faces,{place}=INT({place})),{place},"")'
    rank = f"IF([#]<={_SLOTS // 2},[#],faces-{_SLOTS}+[#])"
    extreme = f"MATCH(SMALL(by_count.key,{rank}),by_count.key,0)"
    key = Column("key", "Count, then face", WHOLE, formula=F("1000*INDEX(tally.count,[#])+[#]"))
    slots = [
        Column("number", "Number", formula=F(f"IF(faces>{_SLOTS},{extreme},{spread})")),
        Column("face", "Face", formula=F('[number]&""')),
        Column("count", "Count", WHOLE, formula=F('IF([number]="",0,INDEX(tally.count,[number]))')),
        *_if_fair(scope),
    ]
    tables = [
        Table("slots", slots, rows=_SLOTS),
        Table("by_count", [key], rows=scope.face_rows, room=scope.room),
    ]
    return Section("The chart's columns", tables)


def _if_fair(scope: DieScope) -> list[Column]:
    formula = scope.formula
    return [
        Column("expected", "Expected if fair", "#,##0.0", formula=formula("rolled@/faces@")),
        Column("fewest", "Lower limit", WHOLE, formula=formula("fewest@")),
        Column("most", "Upper limit", WHOLE, formula=formula("most@")),
    ]
