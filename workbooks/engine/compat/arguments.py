"""An argument of a built-in, in a form that the engine reads as Excel does."""

from ludosheet.workbooks.built_ins.signatures import ONE_VALUE, SIGNATURES
from ludosheet.workbooks.engine.compat.everyday import REPAIRED
from ludosheet.workbooks.engine.terms import Size, Term, converted, in_python, single_area

_COUNTING = frozenset({"COUNT", "COUNTA", "CONCAT"})
_LOGICAL = frozenset({"AND", "OR", "XOR"})
# Any other skipped argument is 0.
_WHEN_SKIPPED = {
    ("ADDRESS", 2): "1",
    ("ADDRESS", 3): "TRUE",
    ("CEILING.MATH", 1): "1",
    ("FLOOR.MATH", 1): "1",
    ("GCD", 0): "#N/A",
    ("LCM", 0): "#N/A",
}


def as_number(term: Term) -> Term:
    return converted("number", term) if term.may_be_text else term


def as_argument(name: str, position: int, term: Term) -> Term:
    kind = SIGNATURES[name].takes(position)
    if not term.text and (name, position) in _WHEN_SKIPPED:
        return Term(_WHEN_SKIPPED[name, position])
    if kind in ONE_VALUE:
        return term if name in REPAIRED else _one_value(name, kind, term)
    if not SIGNATURES[name].first == ["range"] == SIGNATURES[name].repeating:
        return single_area(term)
    if term.is_text and term.size is Size.ONE and name not in _COUNTING:
        return converted("logical" if name in _LOGICAL else "number", term)
    if name == "COUNT" and term.text and not term.is_reference:  # the engine passes errors on
        return Term(f'IFERROR({(as_number(term) if term.is_text else term).text},"")', term.size)
    return term


def _one_value(name: str, kind: str, term: Term) -> Term:
    if kind == "text" and not term.is_text:
        return in_python("CONCATENATE", [term])  # for a number's 15 digits
    if kind == "number":
        is_flag = term.text in ("TRUE", "FALSE")
        return converted(kind, term) if is_flag or term.is_text else as_number(term)
    if kind == "strict" and term.is_reference and term.size is Size.MANY:
        return Term("#VALUE!")
    if kind == "strict" and not term.text.isdigit():
        return converted(kind, term)
    # A condition is far too common to send through Python, unless it may be text.
    is_condition = name in ("IF", "IFS", "NOT")
    if kind == "flag" and (term.may_be_text or (term.is_reference and not is_condition)):
        return converted(kind, term)
    return term
