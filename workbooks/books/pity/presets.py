"""What a preset's file says beside its rules: the players' words, its source and a pull's cost."""

from collections.abc import Sequence

from ludosheet.udfs.functions.pity_kinds import CUSTOM, CUSTOM_LABEL
from ludosheet.udfs.functions.pity_settings import (
    BannerWords,
    preset,
    preset_cost,
    preset_labels,
    preset_names,
)
from ludosheet.workbooks.books.pity.pieces import IS_CUSTOM, PityScope, is_own
from ludosheet.workbooks.definition.formats import OneOf
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, Note, Sheet
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

_OWN = "These are the rules of your own banner."
_OWN_WORDS = BannerWords("your own banner", "five-star", (), "Counter")
_LETTERS = 4  # of each copy's name, in a row of them


def label(name: str) -> str:
    return CUSTOM_LABEL if name == CUSTOM else preset_labels()[name]


def choices(names: Sequence[str]) -> OneOf:
    """A preset's name is not listed, but may be typed."""
    return OneOf([*map(label, (*names, CUSTOM))], strict=False)


def sheet(more: Sequence[Column] = ()) -> Sheet:
    """For a live workbook, which has to follow its drop-down."""
    costs = [preset_cost(name) for name in preset_names()]
    words = [_as_cells(preset(name).words) for name in preset_names()]
    columns = [
        Column("name", "Preset", values=preset_names()),
        *(
            Column(key, key.capitalize(), values=[each[key] or None for each in words])
            for key in BannerWords._fields
        ),
        *more,
        Column("cost", "Pull cost", values=[cost.amount if cost else "none" for cost in costs]),
        Column(
            "currency", "Currency", values=[cost.currency if cost else "none" for cost in costs]
        ),
    ]
    notes = [
        Column("about", "About each, in the same order", values=[*map(_about, preset_names())])
    ]
    tables = [Table("presets", columns, always=True), Table("preset_notes", notes, always=True)]
    return Sheet("Presets", "The presets", tables, workings=True)


def about(question: PityScope) -> Note:
    if not question.live:
        return Note(_OWN if question.own else _about(question.banner), name="banner_sentence")
    text = when(IS_CUSTOM, _OWN, F(_of("preset_notes.about", "preset_row")))
    return Note(text, name="banner_sentence", lines=4)


def name_in_use(question: PityScope) -> str:
    return _of("presets.name", "preset_row") if question.live else quoted(question.banner)


def row_of(cell: str) -> str:
    """The row of the preset that a cell names or labels, or 0."""
    by_name, by_label = (f"MATCH(TRIM({cell}),presets.{key},0)" for key in ("name", "label"))
    return f"IFERROR({by_name},IFERROR({by_label},0))"


def word_figures(question: PityScope) -> list[Block]:
    """`banner_label`, `banner_rarity`, `banner_copies` and `banner_counter`."""
    fixed = _as_cells(
        _OWN_WORDS if question.live or question.own else preset(question.banner).words
    )
    words = {key: quoted(word) for key, word in fixed.items()}
    figures: list[Block] = []
    if question.live:
        row = F(row_of("banner"))
        figures.append(Figure("The preset's row", row, name="preset_row", always=True))
        for key, own in words.items():
            words[key] = f'IF(preset_row=0,{own},INDEX(presets.{key},preset_row,1)&"")'
    return figures + [
        Figure(f"In words: the {key}", F(word), name=f"banner_{key}", always=True)
        for key, word in words.items()
    ]


def copy_name(count: str) -> str:
    """Such as C2, for whoever starts with none. Empty text where players have no such name."""
    name = f"TRIM(MID(banner_copies,{_LETTERS}*({count}-1)+1,{_LETTERS}))"
    return f'IF(ISNUMBER({count}),IF(AND({count}>=1,{count}<100),{name},""),"")'


def cost_figures(question: PityScope, prefix: str, banner: str, cell: str) -> list[Block]:
    """`pull_cost` and `currency` after the prefix, for the banner that `cell` names.

    Both are empty text where the cost is not known.
    """
    cost = question.cost_on(banner)
    amount, currency = (repr(cost.amount), quoted(cost.currency)) if cost else ('""', '""')
    figures: list[Block] = []
    if question.live:
        row = f"{prefix}cost_row"

        def noted(key: str, column: str) -> str:
            is_given = f'AND({is_own(cell)},{_own(key)}<>"")'
            return f"IF({is_given},{_own(key)},{_of(f'presets.{column}', row)})"

        found = F(row_of(f"IF({is_own(cell)},{_own('based on')},{cell})"))
        figures.append(Figure("The preset that gives the cost", found, name=row, always=True))
        given = noted("pull cost", "cost")
        amount = f'IFERROR(IF(ISNUMBER({given}),IF({given}>0,{given},""),""),"")'
        named = noted("currency", "currency") + '&""'
        named = f'IF(OR({named}="",{named}="none"),"coins",{named})'
        currency = f'IF(ISNUMBER({prefix}pull_cost),{named},"")'
    return [
        *figures,
        Figure("A pull costs", F(amount), "#,##0.00", name=f"{prefix}pull_cost", always=True),
        Figure("Currency", F(currency), name=f"{prefix}currency", always=True),
    ]


def _as_cells(words: BannerWords) -> dict[str, str]:
    copies = "".join(name.ljust(_LETTERS) for name in words.copies).strip()
    return words._asdict() | {"copies": copies}


def _of(column: str, row: str) -> str:
    return f'IF({row}=0,"",INDEX({column},{row},1))'


def _own(key: str) -> str:
    cell = f'INDEX(own.values,MATCH("{key}",own.settings,0),1)'
    return f'IFERROR(IF({cell}="","",{cell}),"")'


def _about(name: str) -> str:
    sentence = "{description}. Official figures: {official} Source: {source}, {date}."
    return sentence.format_map(preset(name).notes)
