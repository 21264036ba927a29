"""Rewriting a formula so that the engine calculates what Excel and Calc would.

The engine applies no function to each cell of an array, never narrows a range to the formula's own
row or column, and gets some built-ins wrong. Such calls are sent to Python, or given an `@`.
"""

import inspect
import re
from collections.abc import Sequence
from typing import Protocol

import formualizer
from formualizer import ASTNode

from ludosheet.udfs import registry
from ludosheet.udfs.cells import CellError
from ludosheet.workbooks.built_ins.comparing import COMPARISONS
from ludosheet.workbooks.built_ins.signatures import CHECKED, ONE_VALUE, SIGNATURES
from ludosheet.workbooks.built_ins.typed import only_we_read
from ludosheet.workbooks.built_ins.values import Unsupported, beyond_the_engine
from ludosheet.workbooks.engine.compat.arguments import as_argument, as_number
from ludosheet.workbooks.engine.compat.circles import narrow_lookup, narrow_xlookup
from ludosheet.workbooks.engine.compat.constants import LONG_ARRAY
from ludosheet.workbooks.engine.compat.products import quick_sumproduct
from ludosheet.workbooks.engine.compat.rewrites import built_in_call
from ludosheet.workbooks.engine.names import engine_has, plain_name
from ludosheet.workbooks.engine.terms import (
    CALLER,
    Size,
    Term,
    arguments_text,
    in_python,
    largest,
    one_cell_of,
    single_area,
)

_MAX_TRANSLATION_LENGTH = 4_000_000
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_UNREADABLE = (
    "The formula cannot be read. Check its brackets and quotes, "
    "and put commas between arguments and points in decimals."
)
_TOO_DEEP = "The formula is too long, or nested too deeply. Split it, and put its data in cells."


class Scope(Protocol):
    has_numbers_in_text: bool

    def reference(self, text: str, whole: bool) -> Term | str:
        """An address or a name as the engine should see it, or the formula that a name stands for.

        Unless `whole`, whole columns and rows stop where the cells in use do.
        """

    def is_own_function(self, spelling: str) -> bool:
        """Whether a call goes to a name that the workbook's author defined."""


def parsed(formula: str) -> ASTNode:
    try:
        return formualizer.parse(f"={formula}")
    except (formualizer.ParserError, formualizer.TokenizerError, UnicodeError) as failure:
        raise Unsupported("#NAME?", _TOO_DEEP if "(max" in str(failure) else _UNREADABLE) from None


class Translation:
    """One formula's. Raises Unsupported if it cannot be calculated at all.

    Without `as_array`, it is a formula of one ordinary cell. `errors` has the reasons for the
    errors that stand in for faulty references. `in_circle` makes lookups slower, and narrower.
    """

    def __init__(self, formula: str, scope: Scope, as_array: bool, in_circle: bool = False) -> None:
        self.unchecked: set[str] = set()
        self.errors: list[CellError] = []
        self._scope, self._in_circle = scope, in_circle
        self._variables: set[str] = set()
        self._open_names: list[str] = []
        self._length = 0
        try:
            term = self._whole(parsed(formula), as_array)
        except RecursionError:
            raise Unsupported("#NAME?", _TOO_DEEP) from None
        self.text = (term if as_array else one_cell_of(term)).text
        # One formula that has grown too deep would stop the engine on the whole workbook.
        parsed(f"F({self.text.replace(CALLER, '0')})")

    def _whole(self, node: ASTNode, array: bool) -> Term:
        if node.node_type() == "BinaryOp" and (symbol := node.get_operator()) in ("+", "-"):
            return in_python(symbol, [self._number(part, array) for part in node.children()])
        return single_area(self._term(node, array))

    def _value(self, node: ASTNode, array: bool) -> Term:
        """Where one value is expected, an ordinary formula takes one cell of a range."""
        term = single_area(self._term(node, array))
        return one_cell_of(term) if term.is_reference and not array else term

    def _number(self, node: ASTNode, array: bool) -> Term:
        return as_number(self._value(node, array))

    def _term(self, node: ASTNode, array: bool, whole: bool = False) -> Term:
        match node.node_type():
            case "Literal":
                token = node.get_source_token()
                text = token.value if token else node.to_formula()[1:]
                return _constant(text, Size.ONE)
            case "Omitted":
                return Term("")
            case "Array":
                return _constant(node.to_formula()[1:], Size.MANY)
            case "Reference":
                return self._reference(node.get_reference_string() or "", whole)
            case "UnaryOp":
                return self._unary(node.get_operator() or "", node.children()[0], array)
            case "BinaryOp":
                return self._binary(node, array)
            case "Function":
                spelling = node.get_function_name() or ""
                if self._scope.is_own_function(spelling):
                    raise beyond_the_engine(f"{spelling}, which the workbook defines under a name")
                return self._call(plain_name(spelling), node.children(), array, whole)
        raise beyond_the_engine("a function that is written in place")

    def _reference(self, text: str, whole: bool) -> Term:
        if text.upper() in self._variables:
            return Term(text, Size.UNKNOWN, may_be_text=True)
        try:
            meaning = self._scope.reference(text, whole)
        except Unsupported:
            raise
        except CellError as fault:  # an error in Excel too, which IFERROR may catch
            self.errors.append(fault)
            return Term(fault.code)
        if isinstance(meaning, Term):
            return meaning._replace(may_be_text=self._scope.has_numbers_in_text)
        if meaning in self._open_names:
            raise Unsupported("#REF!", f"The name {text} is defined by itself. Break the circle.")
        self._length += len(meaning) + 100
        if self._length > _MAX_TRANSLATION_LENGTH:
            raise Unsupported("#NAME?", _TOO_DEEP)
        self._open_names.append(meaning)
        term = self._term(parsed(meaning), True, whole)
        self._open_names.pop()
        return term

    def _unary(self, symbol: str, node: ASTNode, array: bool) -> Term:
        if symbol == "#":
            anchor = self._term(node, array)
            if anchor.size is not Size.ONE:
                raise beyond_the_engine("# after a cell that a function finds")
            return Term(f"{anchor.text}#", Size.MANY, True, may_be_text=anchor.may_be_text)
        if symbol == "@":
            return one_cell_of(single_area(self._term(node, array)))
        if symbol == "+":
            return self._value(node, array)
        term = self._number(node, array)
        text = f"{term.bound()}%" if symbol == "%" else f"{symbol}{term.bound()}"
        return Term(text, term.size, precedence=0)

    def _binary(self, node: ASTNode, array: bool) -> Term:
        symbol = node.get_operator() or ""
        if symbol == "&":
            return in_python("CONCATENATE", [self._value(each, array) for each in _chain(node)])
        if symbol == ",":
            parts = [self._term(each, array).text for each in _chain(node)]
            return Term(",".join(parts), Size.MANY, True, areas=True)
        if symbol == ":":
            ends = [single_area(self._term(each, array, whole=True)) for each in node.children()]
            text = ":".join(end.bound() for end in ends)
            return Term(text, Size.MANY, True, precedence=0, may_be_text=ends[0].may_be_text)
        if symbol == " ":
            raise beyond_the_engine("a space between two ranges")
        operand = self._value if symbol in COMPARISONS else self._number
        left, right = terms = [operand(each, array) for each in node.children()]
        if symbol in COMPARISONS and not any(map(_compares_exactly, terms)):
            return in_python(symbol, terms)
        if symbol == "^" and not any(re.fullmatch("[0-9.]*[1-9][0-9.]*", t.text) for t in terms):
            return in_python("POWER", terms)  # the engine has an answer for 0^0
        precedence = _PRECEDENCE.get(symbol, 0)
        text = f"{left.bound(precedence or 1)}{symbol}{right.bound(precedence + 1)}"
        return Term(text, largest(terms), precedence=precedence)

    def _call(self, name: str, nodes: Sequence[ASTNode], array: bool, whole: bool) -> Term:
        if name in SIGNATURES:
            return self._built_in(name, nodes, array, whole)
        if name in ("SINGLE", "ANCHORARRAY") and len(nodes) == 1:  # how files spell @ and #
            return self._unary("@" if name == "SINGLE" else "#", nodes[0], array)
        if name in ("LET", "LAMBDA"):
            declared = nodes[: -1 : 2 if name == "LET" else 1]
            self._variables |= {(each.get_reference_string() or "").upper() for each in declared}
        if name in registry.FORMULAS and name not in self._variables:
            terms = [single_area(self._term(each, array)) for each in nodes]
            returns = inspect.get_annotations(registry.FORMULAS[name].body).get("return")
            one = returns in (float, int, str, bool) and largest(terms) is Size.ONE
            return Term(
                f"LUDO.OURS({arguments_text(name, terms)})", Size.ONE if one else Size.UNKNOWN
            )
        terms = [self._term(each, True) for each in nodes]
        text = f"{name}({','.join(term.text for term in terms)})"
        if name == "XLOOKUP" and self._in_circle:
            text = narrow_xlookup(terms, text)
        if name == LONG_ARRAY or name in self._variables:
            return Term(text, Size.UNKNOWN)
        if not engine_has(name):
            raise Unsupported(
                "#NAME?", f"The embedded engine has no function {name}. {registry.suggestion(name)}"
            )
        self.unchecked.add(name)
        if name not in ("LET", "LAMBDA") and not whole:  # these may be a function, or a range
            text = f"LUDO.WATCHED({arguments_text(name, [Term(text)])})"
        return Term(text, Size.UNKNOWN, may_be_text=True)

    def _built_in(self, name: str, nodes: Sequence[ASTNode], array: bool, whole: bool) -> Term:
        if name not in CHECKED:
            self.unchecked.add(name)
        terms = []
        for position, node in enumerate(nodes):
            kind = SIGNATURES[name].takes(position)
            if name in ("N", "T") and node.node_type() == "Reference":  # of a range, its first cell
                term = single_area(self._term(node, array))
                if term.is_reference and term.size is not Size.ONE:
                    term = Term(f"INDEX({term.text},1,1)")
            elif kind in ONE_VALUE:
                term = self._value(node, array)
            else:
                as_array = array or kind == "array" or name == "INDEX"
                term = self._term(node, as_array, whole=kind == "place")
            terms.append(as_argument(name, position, term))
        if self._in_circle and (narrower := narrow_lookup(name, terms)):
            return narrower
        call = built_in_call(name, terms, array, whole)
        if name == "SUMPRODUCT" and (quick := quick_sumproduct(nodes, self._in_an_array)):
            return Term(f"IFERROR({quick},{call.text})")
        if name in ("INDIRECT", "OFFSET"):
            return call._replace(may_be_text=self._scope.has_numbers_in_text)
        return call

    def _in_an_array(self, node: ASTNode) -> Term:
        return self._value(node, True)


def _constant(text: str, size: Size) -> Term:
    may_be_text = any(only_we_read(each) for each in text.split('"')[1::2])
    return Term(
        text.replace(CALLER, "\ufffd"), size, False, text[0] == '"', may_be_text=may_be_text
    )


def _chain(node: ASTNode) -> list[ASTNode]:
    """a, b and c of `a&b&c`."""
    symbol, later = node.get_operator(), []
    while node.node_type() == "BinaryOp" and node.get_operator() == symbol:
        node, last = node.children()
        later.append(last)
    return [node, *reversed(later)]


def _compares_exactly(term: Term) -> bool:
    """Whether the engine may compare with this: it knows neither 15 digits nor that É is é."""
    return term.text in ("0", "TRUE", "FALSE") or (term.text[:1] == '"' and term.text.isascii())
