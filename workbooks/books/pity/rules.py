"""The banner's rules as they were read, and the place to write one's own."""

from ludosheet.udfs.functions.pity_kinds import CUSTOM_LABEL
from ludosheet.udfs.functions.pity_settings import PRICE_NOTES
from ludosheet.workbooks.books.pity import presets
from ludosheet.workbooks.books.pity.pieces import IS_CUSTOM, PityScope
from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.model import Beside, Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Area, Column, InputGrid, Table
from ludosheet.workbooks.questions.pity import Rows

_MEANINGS = {
    "based on": "a banner of the list, to start from",
    "rate": "a five-star's chance on one pull, as 0.6%",
    "hard pity": "the pull that is certain to be one, as 90",
    "soft pity": "the chance rises from this pull on, as 74",
    "soft pity step": "by this much a pull, as 6%",
    "soft pity 2": "from this pull on, the step changes",
    "soft pity step 2": "to this",
    "soft pity 3": "and again",
    "soft pity step 3": "to this",
    "featured chance": "the featured share of five-stars, as 50%",
    "featured items": "the wanted item is one of this many",
    "guarantee": "yes: after a lost 50/50, the next is featured",
    "fate points": "other five-stars before yours is certain",
    "radiance": "extra chance when the counter is at 2",
    "spark": "one more copy for every this many pulls",
    "yields to": "a banner of higher rarity, drawn first",
    "first copy": "this pull of the banner gives your first copy",
    "featured after": "after so many pulls, any five-star is yours",
    "pull cost": "in the game's currency",
    "currency": "its name",
}
_CHANCES = ("rate", "soft pity step", "featured chance", "radiance")
_SPARE_ROWS = 2


def sheet(question: PityScope) -> Sheet:
    blocks: list[Block] = [
        presets.about(question),
        Figure("Rate with pity", question.call("PITY_RATE"), "0.000%", name="long_run_rate"),
        _in_force(question),
    ]
    if question.live:
        blocks.append(own_section(question))
    elif question.own:
        grid = InputGrid("own", question.own, header=("Setting", "Value"))
        blocks.append(Section("The same, as the formulas take them", [grid]))
    return Sheet("Banner", "The banner's rules", blocks)


def own_section(question: PityScope) -> Section:
    how = (
        f"To use it, choose “{CUSTOM_LABEL}” on the sheet Answer. Leave blank what it does not "
        "have. To switch off a setting of the banner that it is based on, type none."
    )
    rows = _own_rows(question)
    meanings = [_MEANINGS.get(str(key), "") for key, _ in rows]
    own = Beside([_own_grid(rows), Table("meanings", [Column("text", "Meaning", values=meanings)])])
    return Section("A banner of your own", [Note(how, "muted"), own])


def own_height(question: PityScope) -> int:
    return len(_own_rows(question)) + _SPARE_ROWS


def in_words(setting: str, value: str) -> F:
    """A setting's value, as people write it."""
    is_chance = ",".join(f'LEFT({setting},{len(key)})="{key}"' for key in _CHANCES)
    is_short = f"OR({value}<0.001,ABS({value}-ROUND({value},7))<1E-14)"
    chance = when(is_short, "{x:typed}", "{points:3}%", x=value, points=f"100*{value}")
    return F(
        f'IF({setting}="guarantee",IF({value},"yes","no"),IF(OR({is_chance}),{chance},{value}&""))'
    )


def chosen(question: PityScope) -> Section:
    """One range for every formula, whichever the drop-down says."""

    def column(key: str, index: int, for_preset: str) -> Column:
        own = f"INDEX(own,[#],{index})"
        formula = f'IF({IS_CUSTOM},IF({own}="","",{own}),IF([#]=1,{for_preset},""))'
        return Column(key, key.capitalize(), formula=F(formula))

    columns = [column("setting", 1, '"based on"'), column("value", 2, "TRIM(banner)")]
    rows = own_height(question)
    return Section("The banner in use", [Table("rules", columns, rows=rows, always=True)])


def _in_force(question: PityScope) -> Table:
    call = question.call("PITY_BANNER")
    shown = in_words("[setting]", f"INDEX({call},[#],2)")
    columns = [
        Column("setting", "Setting", width=20),
        Column("value", "Value", formula=shown, lifted=True),
    ]
    room = max(14, len(question.own))
    return Table("in_force", columns, call=call, call_has_header=False, room=room)


def _own_rows(question: PityScope) -> Rows:
    values = dict.fromkeys(_MEANINGS) | {str(key): value for key, value in question.own}
    values |= zip(PRICE_NOTES, question.own_cost or (), strict=False)
    return [[key, value] for key, value in values.items()]


def _own_grid(rows: Rows) -> InputGrid:
    # Under a percent format, a typed 1/11 does not become a date.
    areas = {
        f"chance_{r}": Area(slice(r, r + 1), slice(1, 2), format="0.0####%", width=26)
        for r, (key, _) in enumerate(rows)
        if str(key).startswith(_CHANCES)
    }
    areas |= {"settings": Area(columns=slice(0, 1)), "values": Area(columns=slice(1, 2))}
    room = (len(rows) + _SPARE_ROWS, 2)
    return InputGrid("own", rows, room=room, header=("Setting", "Value"), areas=areas)
