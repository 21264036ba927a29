"""Rates as players type them and as cells show them."""

from ludosheet.workbooks.definition.formulas import F
from ludosheet.workbooks.definition.tables import Column, Table

SHOWN_RATE = "[<0.000001]0.0##E+00;[<0.01]0.0#####%;0.0##%"
# Only a cell of text keeps what was typed. Another makes a date of 1/6, or shows 0.6% as 3/500.
TYPED_RATE = "@"
HOW_TO_TYPE = "such as 1/6, 0.6% or 1 in 5000"

_POINT = 'MID(1/2&"",2,1)'  # the decimal mark of the user's program


def as_typed(rate: float) -> str:
    """1/6 and 1/5000, but 5% and 0.6%."""
    percent, fraction = f"{100 * rate:.15g}%", f"1/{1 / (rate or 1):.15g}"
    is_plainer = "." not in fraction and (0 < rate < 0.001 or len(percent) > len(fraction))
    return fraction if is_plainer and 0 < rate < 1 else percent


def reading(name: str, rows: int, cell: str) -> Table:
    """Its column `rate` is what each row's `cell` says: a number, "?" if it is none, or empty text.

    Either decimal mark is taken in any program. 1/273.067 could be two rates, and is neither.
    """
    typed = F(f'IFERROR(IF({cell}="","",{cell}),"?")')
    text = F('SUBSTITUTE(SUBSTITUTE(LOWER([typed]&"")," ",""),"in","/")')
    top = _number('SUBSTITUTE([top],"%","")')
    share = f'{top}/IF(RIGHT([top],1)="%",100,1)'
    # Before a slash, 1,000 is no decimal and 5% is no count.
    digits = 'SUBSTITUTE(SUBSTITUTE([top],".",""),",","")'
    is_odd = f'OR(RIGHT([top],1)="%",AND(LEN([top])>4,[top]<>{digits}))'
    fraction = f'IF({is_odd},"?",{top}/{_number("[divisor]")})'
    read = f'IFERROR(IF([top]=[text],{share},{fraction}),"?")'
    rate = F(f'IF(ISNUMBER([typed]),[typed],IF([text]="","",{read}))')

    slash = 'FIND("/",[text]&"/")'
    mark = 'LEFT(RIGHT("0000"&[bottom],4),1)'
    grouped = (
        f'IF(AND({mark}={_POINT},RIGHT([bottom],3)<>"000"),"?",SUBSTITUTE([bottom],{mark},""))'
    )
    first_of_two = 'IF(FIND(",",[bottom])<FIND(".",[bottom]),",",".")'
    decimal = f'IFERROR(SUBSTITUTE([bottom],{first_of_two},""),[bottom])'
    columns = [
        Column("typed", "Typed", formula=typed),
        Column("text", "Plainly", formula=text),
        Column("top", "Before the slash", formula=F(f"LEFT([text],{slash}-1)")),
        Column("bottom", "After it", formula=F(f"MID([text],{slash}+1,99)")),
        Column(
            "divisor",
            "Without thousands",
            formula=F(f'IF(OR({mark}=",",{mark}="."),{grouped},{decimal})'),
        ),
        Column("rate", "Rate", SHOWN_RATE, formula=rate),
    ]
    return Table(name, columns, rows=rows, always=True)


def _number(text: str) -> str:
    """With an exponent, since VALUE would otherwise take a date or a time too."""
    local = f'SUBSTITUTE(SUBSTITUTE({text},".",{_POINT}),",",{_POINT})'
    return f'VALUE({local}&IF(ISNUMBER(FIND("e",{text})),"","e0"))'


def complement(chance: str) -> str:
    """Of the decimal that was typed: 1 − 0.9999 is not quite 0.0001."""
    return f"ROUND(1-{chance},15)"


def log_miss(chance: str) -> str:
    """ln(1 − p). Rounding 1 − p loses p's last digits, and the factor after it puts them back."""
    p = f"({chance})"
    small = f"IF({p}<1E-8,-{p}*(1+{p}/2),LN(1-{p})*{p}/(1-(1-{p})))"
    return f"IF({p}<=0.5,{small},LN(MAX({complement(p)},1E-300)))"
