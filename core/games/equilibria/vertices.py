"""The vertices of {y ≥ 0, Ay ≤ 1}, in whole numbers. Sets of variables are kept as bits."""

from collections.abc import Iterable, Iterator, Sequence
from operator import mul

from ludosheet.core import work
from ludosheet.core.games.tableau import Tableau, pivot_seconds

Matrix = Sequence[Sequence[int]]
# For each vertex, the variables that are above zero there, and one of its bases.
Vertices = dict[int, int]


def one_by_one(matrix: Matrix) -> Vertices:
    """Visit every tableau that pivoting can reach, each once."""
    start = Tableau.at_origin(matrix)
    first = bits(start.basic)
    found: Vertices = {}
    seen = {first}
    # Steps wait, and not tableaus, which would fill the memory.
    waiting: list[tuple[Tableau, int, int, int]] = []

    def visit(tableau: Tableau, basis: int) -> None:
        found[above_zero(tableau)] = basis
        for column, row in enumerate(leaving_rows(tableau)):
            neighbour = basis ^ (1 << tableau.free[column]) ^ (1 << tableau.basic[row])
            if neighbour not in seen:
                seen.add(neighbour)
                waiting.append((tableau, row, column, neighbour))
        work.require(len(waiting) * _ratios_seconds(tableau))  # each must still be visited

    visit(start, first)
    while waiting:
        tableau, row, column, basis = waiting.pop()
        visit(tableau.pivoted(row, column), basis)
    return found


def leaving_rows(tableau: Tableau) -> list[int]:
    work.spend(_ratios_seconds(tableau))
    return [tableau.leaving(column) for column in range(len(tableau.free))]


def _ratios_seconds(tableau: Tableau) -> float:
    """The last term is for a set of very many variables, as bits."""
    height, width = len(tableau.basic), len(tableau.free)
    return 2e-5 + 2.5e-7 * width * (height + 5) + 6e-11 * height**2


def above_zero(tableau: Tableau) -> int:
    return bits(name for name, row in zip(tableau.basic, tableau.rows, strict=False) if row[-1])


def coordinates(matrix: Matrix, basis: int) -> tuple[list[int], int]:
    """A vertex as whole numerators and their denominator. Only its square part is solved."""
    width = len(matrix[0])
    columns = [j for j in range(width) if basis >> j & 1]
    tight = [row for i, row in enumerate(matrix) if not basis >> (width + i) & 1]
    weights, determinant = _solved([[*(row[j] for j in columns), 1] for row in tight])
    played = dict(zip(columns, weights, strict=True))
    return [played.get(j, 0) for j in range(width)], determinant


def _solved(equations: list[list[int]]) -> tuple[list[int], int]:
    """Bareiss's elimination. Each equation ends with its right side."""
    size, determinant, triangle = len(equations), 1, []
    work.spend(size * pivot_seconds(size, size, size * equations[0][0].bit_length() / 2) / 3)
    while equations:
        pivot, *rest = equations.pop(next(i for i, row in enumerate(equations) if row[0]))
        equations = [
            [(a * pivot - row[0] * b) // determinant for a, b in zip(row[1:], rest, strict=True)]
            for row in equations
        ]
        triangle.append((pivot, rest))
        determinant = pivot
    weights: list[int] = []
    for pivot, rest in reversed(triangle):
        weights.insert(0, (abs(determinant) * rest[-1] - sum(map(mul, rest, weights))) // pivot)
    return weights, abs(determinant)


def bits(variables: Iterable[int]) -> int:
    return sum(1 << name for name in variables)


def members(variables: int) -> Iterator[int]:
    while variables:
        name = variables.bit_length() - 1
        variables ^= 1 << name
        yield name
