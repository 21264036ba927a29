"""Special functions and linear algebra. Nothing outside this folder imports scipy.

Where scipy is absent, as in a browser, the same functions run on numpy.

special          the gamma, beta and normal laws, under scipy's names
tails            the gamma and beta laws on numpy
dense            small square systems, with little overhead
sparse           sparse matrices, and the time until a chain leaves its states
plain_sparse     the same on numpy
linear_programs  large linear programs, which do need scipy
"""

from importlib.util import find_spec

HAS_SCIPY = find_spec("scipy") is not None
