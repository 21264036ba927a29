"""Exact pivoting among the vertices of {y ≥ 0, Ay ≤ 1}, in whole numbers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ludosheet.core import work


@dataclass(frozen=True, slots=True)
class Tableau:
    """Row i says: determinant × basic[i] + Σ rows[i][j] × free[j] = rows[i][-1].

    The last row says the same of the objective, which starts as Σy. The n coordinates of y are
    the variables 0 to n−1, and the slack of constraint i is the variable n+i.
    """

    rows: list[list[int]]
    basic: list[int]
    free: list[int]
    determinant: int

    @classmethod
    def at_origin(cls, matrix: Sequence[Sequence[int]]) -> "Tableau":
        """The entries must be positive, so that the region is bounded."""
        m, n = len(matrix), len(matrix[0])
        rows = [[*row, 1] for row in matrix] + [[-1] * n + [0]]
        return cls(rows, list(range(n, n + m)), list(range(n)), 1)

    def coordinates(self) -> list[int]:
        """y, times the determinant."""
        values = {name: row[-1] for name, row in zip(self.basic, self.rows, strict=False)}
        return [values.get(name, 0) for name in range(len(self.free))]

    def prices(self) -> list[int]:
        """The dual solution, times the determinant."""
        costs = dict(zip(self.free, self.rows[-1], strict=False))
        return [costs.get(len(self.free) + i, 0) for i in range(len(self.basic))]

    def at_basis(self, basis: Collection[int]) -> "Tableau":
        """With these variables basic. The way there may leave the region."""
        tableau = self
        for name in set(basis).difference(self.basic):
            column = tableau.free.index(name)
            rows = enumerate(zip(tableau.basic, tableau.rows, strict=False))
            row = next(i for i, (held, entries) in rows if entries[column] and held not in basis)
            tableau = tableau.pivoted(row, column)
        if tableau.determinant > 0:
            return tableau
        negated = [[-entry for entry in entries] for entries in tableau.rows]
        return Tableau(negated, tableau.basic, tableau.free, -tableau.determinant)

    def aiming_at(self, variable: int, sign: int) -> "Tableau":
        """With sign × variable as the objective."""
        if variable in self.basic:
            objective = [sign * entry for entry in self.rows[self.basic.index(variable)]]
        else:
            objective = [-sign * self.determinant * (name == variable) for name in self.free] + [0]
        rows = [*self.rows[:-1], objective]
        return Tableau(rows, self.basic, self.free, self.determinant)

    def maximised(self, held: Collection[int] = ()) -> "Tableau":
        """The simplex method. The `held` variables stay at zero."""
        tableau = self
        while True:
            costs = tableau.rows[-1]
            gains = [j for j, name in enumerate(tableau.free) if costs[j] < 0 and name not in held]
            if not gains:
                return tableau
            column = min(gains, key=costs.__getitem__)
            tableau = tableau.pivoted(tableau.leaving(column), column)

    def leaving(self, column: int) -> int:
        """The row that first stops a variable from growing.

        Ties are broken lexicographically, as if constraint i were looser by ε^i. So the simplex
        method never cycles, and a degenerate vertex is not visited through all its bases.
        """
        tied = [i for i in range(len(self.basic)) if self.rows[i][column] > 0]
        tied = self._least_ratios(tied, -1, column)
        if len(tied) == 1:
            return tied[0]
        slack, left = len(self.free), {self.basic[i]: i for i in tied}
        while len(left) > 1:
            if slack in self.free:
                tied = self._least_ratios([*left.values()], self.free.index(slack), column)
                left = {self.basic[i]: i for i in tied}
            else:
                left.pop(slack, None)
            slack += 1
        return left.popitem()[1]

    def pivoted(self, row: int, column: int) -> "Tableau":
        pivot_row, old = self.rows[row], self.determinant
        pivot = pivot_row[column]
        work.spend(pivot_seconds(len(self.rows), len(pivot_row), pivot.bit_length()))
        rows = []
        for entries in self.rows:
            if entries is pivot_row:
                new = entries.copy()
                new[column] = old
            else:
                factor = entries[column]
                pairs = zip(entries, pivot_row, strict=True)
                new = [(entry * pivot - factor * other) // old for entry, other in pairs]
                new[column] = -factor
            rows.append(new)
        basic, free = self.basic.copy(), self.free.copy()
        basic[row], free[column] = free[column], basic[row]
        return Tableau(rows, basic, free, pivot)

    def _least_ratios(self, candidates: list[int], above: int, below: int) -> list[int]:
        least = candidates[:1]
        best = self.rows[least[0]]
        for i in candidates[1:]:
            row = self.rows[i]
            excess = row[above] * best[below] - best[above] * row[below]
            if excess < 0:
                least, best = [i], row
            elif excess == 0:
                least.append(i)
        return least


def pivot_seconds(height: int, width: int, bits: float) -> float:
    """An estimate for one pivot among numbers of that many bits."""
    return 5e-6 + height * (1e-6 + width * (1.5e-7 + 7e-10 * bits + 5e-12 * bits**2))


def positive(matrix: Sequence[Sequence[int]]) -> tuple[list[list[int]], int]:
    """The matrix shifted so that its least entry is 1, and the shift."""
    shift = 1 - min(map(min, matrix))
    return [[entry + shift for entry in row] for row in matrix], shift
