"""The banner in use, read from the presets and the user's own settings, and its checks."""

from ludosheet.core.pity.banner import CERTAIN_RADIANCE
from ludosheet.udfs.functions.pity_settings import (
    ALL_NOTES,
    MIN_FEATURED_CHANCE,
    MIN_RATE,
    SETTING_KINDS,
    preset,
    preset_names,
)
from ludosheet.udfs.kinds import Count, Number
from ludosheet.workbooks.books.pity import presets, rules
from ludosheet.workbooks.books.pity.pieces import IS_CUSTOM, PityScope
from ludosheet.workbooks.books.pity.portable.sizes import MAX_FATE_POINTS, NEVER
from ludosheet.workbooks.definition.formats import NUMBER
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import Block, Figure, Note, Section, Sheet
from ludosheet.workbooks.definition.sentences import say, when
from ludosheet.workbooks.definition.tables import Column, Table

RAMPS = [(f"soft pity{each}", f"soft pity step{each}") for each in ("", " 2", " 3")]
# Each setting, and the number that stands for it where a banner does not have it
_ABSENT = {
    "rate": 0,
    "hard pity": NEVER,
    **{key: value for start, step in RAMPS for key, value in ((start, NEVER), (step, 0))},
    "featured chance": 1,
    "featured items": 1,
    "guarantee": 0,
    "fate points": 0,
    "radiance": 0,
    "spark": NEVER,
    "first copy": NEVER,
    "featured after": NEVER,
    "yields to": 0,
}
_KEYS = list(_ABSENT)
ELSEWHERE = "The add-in's pity.xlsx and “ludosheet report pity” can do it."


def value(key: str) -> str:
    return f"rule.number[{_KEYS.index(key) + 1}]"


def has(key: str) -> str:
    return f'(rule.value[{_KEYS.index(key) + 1}]<>"none")'


def preset_columns() -> list[Column]:
    def cell(name: str, key: str) -> float | str:
        setting = preset(name).settings.get(key, "none")
        return setting if isinstance(setting, str) else float(setting)

    return [
        Column(
            _column(key),
            key.capitalize(),
            NUMBER,
            values=[cell(name, key) for name in preset_names()],
        )
        for key in _KEYS
    ]


def in_force() -> Table:
    cell = "INDEX(rule.value,[#],1)"
    shown = F(f'IF({cell}="none","none",{rules.in_words("[setting]", cell)})')
    columns = [
        Column("setting", "Setting", values=_KEYS[:-1], width=20),
        Column("value", "Value", formula=shown),
    ]
    return Table("in_force", columns)


def sheet(question: PityScope) -> Sheet:
    def fact(name: str, label: str, formula: str) -> Figure:
        return Figure(label, F(formula), name=name, always=True)

    def any_of(*keys: str) -> str:
        return f"OR({','.join(map(has, keys))})"

    base = f"IF({IS_CUSTOM},{_typed('based on')},TRIM(banner))"
    other = f'IF({base}="none","",{base})'
    blocks: list[Block] = [
        fact("base_row", "The row of the preset to start from", presets.row_of(base)),
        fact("base", "That preset", f"IF(base_row>0,INDEX(presets.name,base_row,1),{other})"),
        fact("has_pity", "The banner has pity", any_of("hard pity", "soft pity")),
        fact("has_radiance", "It has radiance", has("radiance")),
        fact("has_promise", "It promises a first copy", any_of("first copy", "featured after")),
        fact("counts_pulls", "It counts pulls", f"OR(has_promise,{has('spark')})"),
        Section(
            "The settings in use",
            [Note(f"A pull that never comes is {NEVER:,} here.", "muted"), _rule_table()],
        ),
        Section("Your own settings, as they were read", [_typed_table(question)]),
    ]
    return Sheet("Settings", "The banner as numbers", blocks, workings=True)


def problems(question: PityScope) -> list[F]:
    """Those that the add-in finds, and the banners that do not fit here."""
    featured, guarantee, hard = value("featured chance"), value("guarantee"), value("hard pity")
    counters = "+".join(
        f"IF({each},1,0)" for each in (has("fate points"), "has_radiance", "counts_pulls")
    )
    return [
        when(
            'AND(base<>"",base_row=0)',
            "Your own banner is based on “{base}”, which is not in the list.",
        ),
        *(F(f"typed.problem[{row + 1}]") for row in range(rules.own_height(question))),
        when(
            has("yields to"),
            "{name} yields to a higher rarity, as four-stars do, and does not fit here. "
            + ELSEWHERE,
            name=when(IS_CUSTOM, "Your own banner", "{banner_label}"),
        ),
        when(has("rate"), "", "Your own banner has no rate. Give one, or a preset to base it on."),
        *(F(f"rule.problem[{row + 1}]") for row in range(len(_KEYS))),
        *_ramp_problems(),
        when(
            f"{counters}>1",
            "Fate points, radiance and a spark or promise share one counter. Keep only one.",
        ),
        when(
            f"AND({value('rate')}=0,NOT(has_pity))",
            "At a rate of 0 with no pity, the top rarity never comes. Raise the rate.",
        ),
        when(
            f"AND({featured}=0,{guarantee}=0,NOT({has('fate points')}))",
            "With a featured chance of 0, the banner needs a guarantee or fate points.",
        ),
        when(
            f"pity>={hard}",
            "Pity: it cannot be {pity:0}, since pull {hard:0} is certain. Give 0 to {most:0}.",
            most=f"{hard}-1",
            hard=hard,
        ),
        when(
            f'AND(guaranteed="yes",{guarantee}=0,{featured}<1)',
            "Guaranteed: this banner has no guarantee. Choose no.",
        ),
        _counter_problem(),
        *_misfits(),
    ]


def _misfits() -> list[F]:
    is_plain = f"AND({value('guarantee')}=1,{value('featured items')}=1)"
    counts_hits = f"OR(has_radiance,{has('fate points')})"
    reasons = {
        f"{value('fate points')}>{MAX_FATE_POINTS}": f"Over {MAX_FATE_POINTS} fate points do",
        f"AND(has_radiance,NOT({is_plain}))": "Radiance with no guarantee, or several items, does",
        f"AND({counts_hits},NOT(has_pity))": "A counter of five-stars with no pity does",
        f"AND({has('featured after')},{value('rate')}=0)": "Featured after with a rate of 0 does",
    }
    return [when(test, f"{what} not fit here. {ELSEWHERE}") for test, what in reasons.items()]


def _counter_problem() -> F:
    most = (
        f"IF(has_radiance,{CERTAIN_RADIANCE},"
        f"IF({has('spark')},{value('spark')}-1,{value('fate points')}))"
    )
    message = when(
        f"{most}=0",
        "Counter: this banner has no fate points, radiance or spark. Give 0.",
        "{banner_counter}: {counter:0} cannot happen on this banner. Give 0 to {most:0}.",
        most=most,
    )
    return when(f"AND(NOT(has_promise),counter>{most})", message)


def _ramp_problems() -> list[F]:
    found, before = [], ""
    for start, step in RAMPS:
        found += [
            when(f"{has(start)}<>{has(step)}", f"Give both {start} and {step}, or neither."),
            when(
                f"AND({has(start)},{value(start)}>{value('hard pity')})",
                f"{start.capitalize()} comes after hard pity. Lower it, or set it to none.",
            ),
        ]
        if before:
            is_early = f"AND({has(start)},{value(start)}<={value(before)})"
            found.append(when(is_early, f"{start.capitalize()} must come after {before}."))
        before = start
    return found


def _rule_table() -> Table:
    def of_preset(row: int) -> F:
        key = _KEYS[row - 1]
        cell = f"INDEX(presets.{_column(key)},base_row,1)"
        ramp = next((n for n, keys in enumerate(RAMPS, start=1) if key in keys), 0)
        # Switching off a soft pity takes its step along, and the later ones.
        off = [
            f'rule.own[{_KEYS.index(each) + 1}]="none"' for keys in RAMPS[:ramp] for each in keys
        ]
        return F(f'IF(OR({",".join(["base_row=0", *off])}),"none",{cell})')

    def number(row: int) -> F:
        return F(f"IF(ISNUMBER([value]),[value],{_ABSENT[_KEYS[row - 1]]})")

    columns = [
        Column("setting", "Setting", values=_KEYS),
        Column("own", "Your own", NUMBER, formula=lambda row: F(_typed(_KEYS[row - 1]))),
        Column("preset", "The preset's", NUMBER, formula=of_preset),
        Column("value", "In use", NUMBER, formula=F('IF([own]="",[preset],[own])')),
        Column("number", "As a number", NUMBER, formula=number, width=14),
        Column("problem", "Problem", formula=lambda row: _out_of_range(_KEYS[row - 1])),
    ]
    return Table("rule", columns, always=True)


def _out_of_range(key: str) -> F:
    kind = SETTING_KINDS[key.rstrip(" 23")]
    if key == "yields to":
        return F('""')
    if isinstance(kind, Number):
        test, cure = f"[value]>={kind.least},[value]<={kind.most}", kind.describe()
        test += ",[value]=INT([value])" * isinstance(kind, Count)
        if least := {"rate": MIN_RATE, "featured chance": MIN_FEATURED_CHANCE}.get(key):
            test, cure = f"{test},OR([value]=0,[value]>={least:G})", f"0, or {least:G} to 100%"
    else:
        test, cure = "OR([value]=0,[value]=1)", "yes or no"
    message = quoted(f"Your own banner, {key}: give {cure}.")
    return F(f'IF([value]="none","",IF(ISNUMBER([value]),IF(AND({test}),"",{message}),{message}))')


def _typed_table(question: PityScope) -> Table:
    def setting(row: int) -> F:
        words = f'own[{row},1]&""'
        for mark in "_-:":
            words = f'SUBSTITUTE({words},"{mark}"," ")'
        return F(f'IF([text]="","",IFERROR(LOWER(TRIM({words})),"?"))')

    def text(row: int) -> F:
        typed = f'SUBSTITUTE(LOWER(TRIM(own[{row},2]&""))," in ","/")'
        return F(f'IF({IS_CUSTOM},IFERROR({typed},"?"),"")')

    def read(row: int) -> F:
        cell, slash = f"own[{row},2]", 'FIND("/",[text])'
        top, bottom = f"VALUE(LEFT([text],{slash}-1))", f"VALUE(MID([text],{slash}+1,99))"
        is_split = f'AND([setting]="featured chance",{top}+{bottom}=100)'
        parsed = f"IF(ISNUMBER({slash}),{top}/IF({is_split},100,{bottom}),VALUE([text]))"
        flag = 'IF(OR([text]="yes",[text]="true"),1,IF(OR([text]="no",[text]="false"),0,[text]))'
        flag = f"IF(OR(ISNUMBER({cell}),ISLOGICAL({cell})),1*{cell},{flag})"
        number = f"IF(ISNUMBER({cell}),{cell},IFERROR({parsed},[text]))"
        return F(f'IF([text]="","",IF([setting]="guarantee",{flag},{number}))')

    known = ",".join(f'[setting]="{key}"' for key in ("based on", *_KEYS, *ALL_NOTES))
    twice = when(
        "SUMPRODUCT(--(typed.setting=[setting]))>1",
        "Your own banner gives {[setting]} twice. Remove one of them.",
    )
    unknown = say(
        "Your own banner: “{[setting]}” is not a setting. Put back the name that stood there."
    )
    columns = [
        Column("text", "Typed", formula=text),
        Column("setting", "Setting", formula=setting),
        Column("value", "Value", formula=read),
        Column(
            "problem",
            "Problem",
            formula=when('[text]=""', "", when(f"OR({known})", twice, unknown)),
        ),
    ]
    return Table("typed", columns, rows=rules.own_height(question), always=True)


def _typed(key: str) -> str:
    return f'IFERROR(INDEX(typed.value,MATCH("{key}",typed.setting,0),1),"")'


def _column(key: str) -> str:
    return key.replace(" ", "_")
