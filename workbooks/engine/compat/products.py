"""Finding the SUMPRODUCTs that only multiply fixed ranges and conditions on them."""

from collections.abc import Callable, Iterator, Sequence

from formualizer import ASTNode

from ludosheet.workbooks.built_ins.comparing import COMPARISONS
from ludosheet.workbooks.engine.terms import Size, Term, held

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def quick_sumproduct(nodes: Sequence[ASTNode], term_of: Callable[[ASTNode], Term]) -> str | None:
    """A call that does it on held ranges, such as for SUMPRODUCT((A$1:A$99=D2)*B$1:B$99)."""
    factors = []
    for argument in nodes:
        parts = list(_factors(argument))
        if not parts or argument.get_operator() in COMPARISONS:  # with no `--`, TRUE counts for 0
            return None
        alone = argument.node_type() == "Reference"
        for node in parts:
            if (factor := _factor(node, alone, term_of)) is None:
                return None
            factors.append(factor)
    return f"LUDO.SUMPRODUCT({','.join(factors)})" if factors else None


def _factors(node: ASTNode) -> Iterator[ASTNode]:
    children = node.children()
    if node.get_operator() == "*":
        for child in children:
            yield from _factors(child)
    elif _is_minus(node) and _is_minus(children[0]):
        yield from _factors(children[0].children()[0])
    elif node.node_type() != "Literal" or node.to_formula() != "=1":
        yield node


def _is_minus(node: ASTNode) -> bool:
    return node.node_type() == "UnaryOp" and node.get_operator() == "-"


def _factor(node: ASTNode, alone: bool, term_of: Callable[[ASTNode], Term]) -> str | None:
    def ticket(part: ASTNode) -> str | None:
        if part.node_type() != "Reference":
            return None
        term = term_of(part)
        return None if held(term) == term else held(term).text

    if found := ticket(node):
        return f'{found},"{"," if alone else "*"}",0'
    if (symbol := node.get_operator()) in COMPARISONS:
        left, right = node.children()
        for cells, value, sign in (
            (left, right, symbol),
            (right, left, _MIRRORED.get(symbol, symbol)),
        ):
            if (found := ticket(cells)) and (term := term_of(value)).size is not Size.MANY:
                return None if "RAND" in term.text else f'{found},"{sign}",{term.text}'
    return None
