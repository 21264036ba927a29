"""Lookups that read only their keys and the one result.

To the engine a lookup reads its whole table, and so does an INDEX that fails. A table with a cell
that uses the result would then be a circle, which it is not in a spreadsheet.
"""

from collections.abc import Sequence

from ludosheet.workbooks.engine.compat.rewrites import ADDRESS, built_in_call
from ludosheet.workbooks.engine.terms import Size, Term, largest

# The keys of a table that is an address, and of one that a function finds, which INDEX reads whole.
_KEYS = {
    "VLOOKUP": ("INDEX({},0,1)", "OFFSET({},0,0,,1)"),
    "HLOOKUP": ("INDEX({},1,0)", "OFFSET({},0,0,1)"),
}


def narrow_lookup(name: str, terms: Sequence[Term]) -> Term | None:
    """None for any other call, and for a lookup of an array."""
    if name == "INDEX" and len(terms) in (2, 3):
        return _index(terms[0], terms[1:], is_lookup=False)
    if name == "LOOKUP" and len(terms) == 3:
        return _index(terms[2], [built_in_call("MATCH", terms[:2], False)], is_lookup=True)
    if name not in _KEYS or len(terms) < 3:
        return None
    key, table, line, *is_sorted = terms
    of_address, of_found = _KEYS[name]
    first_line = of_address if ADDRESS.fullmatch(table.text) else of_found
    keys = Term(first_line.format(table.text), Size.MANY, True)
    kinds = [flag._replace(text=f"IF({flag.text or 0},1,0)") for flag in is_sorted]
    place = built_in_call("MATCH", [key, keys, *kinds], False)
    return _index(table, [place, line] if name == "VLOOKUP" else [line, place], is_lookup=True)


def narrow_xlookup(terms: Sequence[Term], call: str) -> str:
    """`call` is the plain one, which serves where a key has several results."""
    if len(terms) < 3 or terms[0].size is not Size.ONE or not terms[2].is_reference:
        return call
    key, keys, results, *options = (term.text for term in terms)
    absent, *modes = options or [""]
    rows, columns = _size("ROWS", terms[1]), _size("COLUMNS", terms[1])
    place = f"XLOOKUP({','.join([key, keys, f'SEQUENCE({rows},{columns})', '0', *modes])})"
    found = f"IF({place}=0,{absent or '#N/A'},INDEX({results},{place}))"
    alike = f"{rows}={_size('ROWS', terms[2])},{columns}={_size('COLUMNS', terms[2])}"
    return f"IF(AND({alike}),{found},{call})"


def _size(side: str, table: Term) -> str:
    return built_in_call(side, [table], False).text


def _index(table: Term, places: Sequence[Term], is_lookup: bool) -> Term | None:
    """Only INDEX takes 0 for a whole row or column, and gives a range rather than a value."""
    if not table.is_reference or largest(places) is not Size.ONE:
        return None
    rows, columns = _size("ROWS", table), _size("COLUMNS", table)
    sizes = [rows, columns] if places[1:] else [f"MAX({rows},{columns})"]
    call = built_in_call("INDEX", [table, *places], False)
    text, least = call.text, int(is_lookup)
    for place, size in reversed([*zip(places, sizes, strict=True)]):
        if number := place.text and place.bound():
            if ADDRESS.fullmatch(table.text):  # measuring any other table would read it
                text = f"IF({number}>={size}+1,#REF!,{text})"
            text = f"IF({number}<{least},#VALUE!,{text})"
    if is_lookup:
        return Term(text, may_be_text=table.may_be_text)
    return call._replace(text=text)
