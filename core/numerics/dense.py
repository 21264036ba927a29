"""Steps on small matrices. scipy's bare LAPACK spares numpy's overhead, which would be most."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ludosheet.core.numerics import HAS_SCIPY

Floats = NDArray[np.float64]

if HAS_SCIPY and not TYPE_CHECKING:
    from scipy.linalg import blas, lapack

    class Factored:
        def __init__(self, matrix: Floats) -> None:
            self._factors, self._swaps, self.is_singular = lapack.dgetrf(matrix)

        def solve(self, sides: ArrayLike, transposed: bool = False) -> Floats:
            return lapack.dgetrs(self._factors, self._swaps, sides, transposed)[0]

        def inverse_norm(self) -> float:
            return lapack.dlange("F", lapack.dgetri(self._factors, self._swaps)[0])

    def largest(matrix: Floats) -> float:
        return lapack.dlange("M", matrix.T)

    def subtract_outer(table: Floats, column: Floats, row: Floats) -> None:
        blas.dger(-1.0, column, row, 1, 1, table, 1, 1, 1)

else:

    class Factored:
        """A square matrix, ready to solve for any right sides."""

        def __init__(self, matrix: Floats) -> None:
            try:
                self._matrix, self._inverse = matrix, np.linalg.inv(matrix)
                self.is_singular = False
            except np.linalg.LinAlgError:
                self._matrix = self._inverse = np.eye(len(matrix))
                self.is_singular = True

        def solve(self, sides: Any, transposed: bool = False) -> Floats:
            try:
                return np.linalg.solve(self._matrix.T if transposed else self._matrix, sides)
            except np.linalg.LinAlgError:  # rounding can make only the transpose singular
                return np.full(len(self._matrix), np.nan)

        def inverse_norm(self) -> float:
            """The root of the sum of the squares in the inverse."""
            return float(np.linalg.norm(self._inverse))

    def largest(matrix: Floats) -> float:
        """The largest entry, whatever its sign."""
        return float(abs(matrix).max())

    def subtract_outer(table: Floats, column: Floats, row: Floats) -> None:
        """table −= column × row, in place. The table is stored column by column."""
        np.subtract(table.T, np.outer(row, column), out=table.T)
