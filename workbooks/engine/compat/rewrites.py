"""A call of a built-in, in a form that the engine gets right."""

import re
from collections.abc import Sequence

from ludosheet.workbooks.built_ins import criteria, lookups
from ludosheet.workbooks.built_ins.signatures import ONE_VALUE, SIGNATURES
from ludosheet.workbooks.built_ins.values import ERROR_CODES, beyond_the_engine
from ludosheet.workbooks.engine.compat.everyday import REPAIRED
from ludosheet.workbooks.engine.terms import CALLER, Size, Term, converted, held, in_python, largest
from ludosheet.workbooks.engine.workspace import BLANK_SHEET

ADDRESS = re.compile(r"(?:'(?:[^']|'')*'|\w+)!([$A-Z0-9:]+)")
# The argument that a spreadsheet makes a whole number, and the engine does not.
_COUNTS = dict.fromkeys(["CHISQ.DIST", "CHISQ.INV", "T.DIST", "T.INV", "T.INV.2T", "TINV"], 1)
_COUNTS |= dict.fromkeys(["CONFIDENCE", "CONFIDENCE.NORM"], 2) | {"LARGE": 1}
_PASSING_ON = frozenset({"CHOOSE", "IF", "IFERROR", "IFNA", "INDEX", "INDIRECT", "OFFSET"})
# By their numbers in AGGREGATE. SUBTOTAL has the first 11.
_TOTALS = """AVERAGE COUNT COUNTA MAX MIN PRODUCT STDEV.S STDEV.P SUM VAR.S VAR.P MEDIAN MODE.SNGL
    LARGE SMALL PERCENTILE.INC QUARTILE.INC PERCENTILE.EXC QUARTILE.EXC""".split()  # noqa: SIM905
_FIRST_WITH_K = _TOTALS.index("LARGE")


def built_in_call(name: str, terms: Sequence[Term], array: bool, whole: bool = False) -> Term:
    signature = SIGNATURES[name]
    terms = [_made_whole(name, t) if _COUNTS.get(name) == i else t for i, t in enumerate(terms)]
    each_cell = largest(term for i, term in enumerate(terms) if signature.takes(i) in ONE_VALUE)
    if name in _PASSING_ON and terms:
        term = _passed_on(name, terms, each_cell, whole)
    elif name in ("ROW", "ROWS", "COLUMN", "COLUMNS") and len(terms) == 1:
        return _measured(name, terms[0], array)
    else:
        size = Size.MANY if signature.result == "array" else each_cell
        term = Term(_text_of_call(name, terms, each_cell), size, is_text=signature.result == "text")
    if signature.result == "date":
        return converted("date", term)
    passes_text = signature.result in ("any", "array") and any(each.may_be_text for each in terms)
    return term._replace(may_be_text=term.is_text or passes_text)


def _made_whole(name: str, term: Term) -> Term:
    if not term.text or term.text.isdigit():
        return term
    return built_in_call("ROUNDUP" if name == "LARGE" else "TRUNC", [term, Term("0")], True)


def _text_of_call(name: str, terms: Sequence[Term], each_cell: Size) -> str:
    if name in criteria.FUNCTIONS and len(terms) > 1:
        text = _conditional(name, list(terms), each_cell)
        for position, term in enumerate(terms):
            may_be_an_error = term.text in ERROR_CODES or term.is_reference
            is_range = SIGNATURES[name].takes(position) == "range"
            if is_range and may_be_an_error and not ADDRESS.fullmatch(term.text):
                text = f"({text}+0*{_measured('ROWS', term, False).text})"
        return text
    if name in lookups.FUNCTIONS and len(terms) > 1:
        return _looked_up(name, terms, each_cell)
    if name in ("SUBTOTAL", "AGGREGATE") and len(terms) > 1 + (name == "AGGREGATE"):
        return _total(name, terms, each_cell)
    if name in REPAIRED or each_cell is not Size.ONE:
        return in_python(name, terms).text
    return _plain_call(name, terms)


def _plain_call(name: str, terms: Sequence[Term]) -> str:
    return f"{name}({','.join(term.text for term in terms)})"


def _measured(name: str, term: Term, array: bool) -> Term:
    """The engine takes an error for a range of one cell."""
    address, text = ADDRESS.fullmatch(term.text), f"{name}({term.text})"
    if name in ("ROW", "COLUMN"):
        size = Size.MANY if array and term.size is not Size.ONE else Size.ONE
        counts = f"ROWS({term.text}),1" if name == "ROW" else f"1,COLUMNS({term.text})"
        text = f"SEQUENCE({counts},{text})" if size is Size.MANY else text
        if term.is_reference and not address:
            text = f"IF(ISREF({term.text}),{text},{term.text})"
        return Term(text, size)
    if address:  # to the engine, ROWS(A$1:A5) in A5 would be a circle
        return Term(f"{name}({BLANK_SHEET}!{address[1]})")
    of_values = in_python(name, [term]).text
    return Term(f"IF(ISREF({term.text}),{text},{of_values})" if term.is_reference else of_values)


def _looked_up(name: str, terms: Sequence[Term], each_cell: Size) -> str:
    last = terms[2:] if name == "MATCH" else terms[3:]
    exact = name != "LOOKUP" and [term.text for term in last] in (["0"], ["FALSE"], [""])
    if exact and each_cell is Size.ONE:
        # Python must be handed the whole range, so it gets only what the engine could get wrong.
        is_key, plain = in_python("is key", terms[:1]), _plain_call(name, [*terms[:-1], Term("0")])
        return f"IF({is_key.text},{plain},{in_python(name, terms).text})"
    ranges = slice(1, 3 if name == "LOOKUP" else 2)
    return in_python(name, [terms[0], *map(held, terms[ranges]), *terms[ranges.stop :]]).text


def _conditional(name: str, terms: list[Term], each_cell: Size) -> str:
    """The engine is quick, so it goes first. Whatever it could get wrong is made an error there."""
    if name in ("SUMIF", "AVERAGEIF") and len(terms) == 3:
        terms[2] = _sized_like(terms[0], terms[2])
    kinds = [SIGNATURES[name].takes(i) for i in range(len(terms))]
    is_criterion = [kind == "criterion" for kind in kinds]
    thorough = in_python(name, terms).text
    if name.startswith("COUNT") and terms[0].cells_cut:
        blank = Term(f"{BLANK_SHEET}!A1")
        on_blanks = [t if wanted else blank for t, wanted in zip(terms, is_criterion, strict=True)]
        thorough = f"({thorough}+{terms[0].cells_cut}*{in_python(name, on_blanks).text})"
    if each_cell is not Size.ONE:
        return thorough
    pairs = list(zip(terms, is_criterion, strict=True))
    ready = f"LUDO.CRITERION({{}},{name.startswith('COUNT'):d})"
    quick = _plain_call(name, [Term(ready.format(t.text or 0)) if is_ else t for t, is_ in pairs])
    first, *others = [term.text for term, is_ in pairs if not is_]
    if not name.startswith("COUNT"):  # it passes over errors among the values
        quick += f"+0*SUM({first if name.endswith('S') else [first, *others][-1]})"
    for other in others:  # and over ranges of different sizes
        quick += f"+0/(ROWS({other})=ROWS({first}))/(COLUMNS({other})=COLUMNS({first}))"
    return f"IFERROR({quick},{thorough})"


def _sized_like(model: Term, term: Term) -> Term:
    """SUMIF reads as many values as it tests, whatever size their range is written with."""
    if not (term.is_reference and model.is_reference) or _outline(model) == _outline(term):
        return term
    sizes = [_measured(side, model, False) for side in ("ROWS", "COLUMNS")]
    return _passed_on("OFFSET", [term, Term("0"), Term("0"), *sizes], Size.ONE, False)


def _outline(term: Term) -> object:
    """Equal for two addresses on the same rows of one column each, the usual case."""
    found = re.fullmatch(r".*!\$?([A-Z]+)(\$?[0-9]+):\$?\1(\$?[0-9]+)", term.text)
    return found.group(2, 3) if found and ADDRESS.fullmatch(term.text) else term.text


def _total(name: str, terms: Sequence[Term], each_cell: Size) -> str:
    """The function that the number stands for, over the cells that count."""
    if each_cell is Size.MANY:
        raise beyond_the_engine(f"{name} with an array of functions or options")
    number = terms[0].bound()
    if name == "SUBTOTAL":
        names, rule, parts = _TOTALS[:11], f"8+({number}>100)", terms[1:]
        index = f"{number}-100*({number}>100)"
    else:
        option = terms[1].text or "0"
        names, parts, index = _TOTALS, terms[2:], number
        rule = f"CHOOSE(({option})+1,0,1,2,3,4,5,6,7)"

    def counted(part: Term) -> Term:
        place = "".join(f",{each}({part.text})" for each in ("SHEET", "ROW", "COLUMN"))
        return Term(f"LUDO.COUNTED({CALLER},{rule},{part.text}{place * part.is_reference})")

    def call(function: str) -> Term:
        if _TOTALS.index(function) < _FIRST_WITH_K:
            return built_in_call(function, list(map(counted, parts)), True)
        if len(parts) != 2:
            return Term("#VALUE!")
        k = parts[1]._replace(size=Size.UNKNOWN) if parts[1].size is not Size.ONE else parts[1]
        return built_in_call(function, [counted(parts[0]), k], True)

    written = (
        int(number) - 100 * (name == "SUBTOTAL" and int(number) > 100) if number.isdigit() else 0
    )
    if 1 <= written <= len(names):
        return call(names[written - 1]).text
    return f"CHOOSE({index},{','.join(call(function).text for function in names)})"


def _passed_on(name: str, terms: Sequence[Term], each_cell: Size, whole: bool) -> Term:
    """A call whose result may be a range, which it would cease to be on a trip through Python."""
    if name == "INDEX" and len(terms) == 4:
        if terms[3].text not in ("", "1"):
            raise beyond_the_engine("INDEX with the number of an area")
        terms = terms[:3]
    text = _plain_call(name, terms)
    if name in ("IFERROR", "IFNA") or (name == "IF" and each_cell is Size.MANY):
        if sum(term.size is Size.MANY for term in terms) < 2:
            return Term(text, largest(terms))
        # The engine refuses arrays of different sizes.
        given = [term if term.text else Term("0") for term in terms]
        return in_python(name, given + [Term("FALSE")] * (name == "IF" and len(terms) == 2))
    if each_cell is Size.MANY:
        if name in ("INDIRECT", "OFFSET"):
            raise beyond_the_engine(f"{name} of an array")
        return in_python(name, terms)
    if name in ("IF", "CHOOSE"):
        size = min(largest(terms), Size.UNKNOWN)
        return Term(text, size, any(term.is_reference for term in terms[1:]))
    if name == "INDIRECT":
        style = (terms[1].text or "FALSE") if len(terms) > 1 else "TRUE"
        address = f"LUDO.INDIRECT({CALLER},{terms[0].text},{style},{whole:d})"
        text = f"IF(ISERROR({address}),{address},INDIRECT({address}))"
    if name == "OFFSET" and len(terms) > 2:
        text = _offset(*(term.text for term in terms[:5]))
    one = (
        name == "INDEX"
        and len(terms) == 3
        and all(t.text.isdigit() and int(t.text) for t in terms[1:])
    )
    return Term(text, Size.ONE if one else Size.UNKNOWN, name != "INDEX" or terms[0].is_reference)


def _offset(start: str, down: str, across: str, height: str = "", width: str = "") -> str:
    moved = [across or "0", height or f"ROWS({start})", width or f"COLUMNS({start})"]
    place = [f"{each}({start})" for each in ("SHEET", "ROW", "COLUMN")]
    noted = f"LUDO.OFFSET({','.join([CALLER, *place, down or '0', *moved])})"
    return f"OFFSET({','.join([start, noted, *moved])})"
