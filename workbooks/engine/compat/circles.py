"""Lookups that read only their keys and the one result.

To the engine a lookup reads its whole table, and so does an INDEX that fails. A table with a cell
that uses the result would then be a circle, which it is not in a spreadsheet.
"""

from collections.abc import Sequence

from ludosheet.workbooks.engine.compat.rewrites import built_in_call
from ludosheet.workbooks.engine.terms import Size, Term, largest

_SIDES = {"VLOOKUP": "0,1", "HLOOKUP": "1,0"}


def narrow_lookup(name: str, terms: Sequence[Term]) -> Term | None:
    """None for any other call, and for a lookup of an array."""
    if name == "INDEX" and len(terms) in (2, 3):
        return _index(terms[0], terms[1:], least=0)
    if name == "LOOKUP" and len(terms) == 3:
        return _index(terms[2], [built_in_call("MATCH", terms[:2], False)], least=1)
    if name not in _SIDES or len(terms) < 3:
        return None
    key, table, line, *is_sorted = terms
    keys = Term(f"INDEX({table.text},{_SIDES[name]})", Size.MANY, True)
    kinds = [flag._replace(text=f"IF({flag.text or 0},1,0)") for flag in is_sorted]
    place = built_in_call("MATCH", [key, keys, *kinds], False)
    return _index(table, [place, line] if name == "VLOOKUP" else [line, place], least=1)


def _index(table: Term, places: Sequence[Term], least: int) -> Term | None:
    if not table.is_reference or largest(places) is not Size.ONE:
        return None
    rows, columns = (built_in_call(side, [table], False).text for side in ("ROWS", "COLUMNS"))
    sizes = [rows, columns] if places[1:] else [f"MAX({rows},{columns})"]
    call = built_in_call("INDEX", [table, *places], False)
    text = call.text
    for place, size in reversed([*zip(places, sizes, strict=True)]):
        if number := place.text and place.bound():
            text = f"IF({number}<{least},#VALUE!,IF({number}>={size}+1,#REF!,{text}))"
    if least:  # a lookup gives a value, and never a range
        return Term(text, may_be_text=table.may_be_text)
    return call._replace(text=text)
