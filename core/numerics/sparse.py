"""Sparse matrices, usually from a state (row) to a state (column).

A matrix has `shape`, `nnz`, `T`, `+`, `@` an array, `sum(axis=…)`, `[:, columns]` and `toarray()`.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ludosheet.core.numerics import HAS_SCIPY

__all__ = ["Matrix", "from_dense", "from_entries", "kron", "until_leaving", "vstack"]

Matrix = Any
Floats = NDArray[np.float64]

if HAS_SCIPY and not TYPE_CHECKING:
    from scipy import sparse

    def from_entries(values: Floats, rows: Any, columns: Any, shape: tuple[int, int]) -> Matrix:
        return sparse.csr_array((values, (rows, columns)), shape)

    def kron(first: Matrix, second: Matrix) -> Matrix:
        return sparse.csr_array(sparse.kron(first, second, format="csr"))

    def vstack(parts: Sequence[Matrix]) -> Matrix:
        return sparse.vstack(parts, format="csr")

    def until_leaving(stay: Matrix, leave: Matrix) -> Callable[[Floats], Floats]:
        from scipy.sparse import linalg

        # The diagonal is a sum, since 1 − stay would lose a small rate.
        between = stay - sparse.diags_array(stay.diagonal())
        diagonal = sparse.diags_array(between.sum(axis=1) + leave.sum(axis=1))
        return linalg.splu(sparse.csc_array(diagonal - between)).solve

else:
    from ludosheet.core.numerics.plain_sparse import from_entries, kron, until_leaving, vstack


def from_dense(matrix: Floats) -> Matrix:
    rows, columns = np.nonzero(matrix)
    return from_entries(matrix[rows, columns], rows, columns, (len(matrix), len(matrix.T)))
