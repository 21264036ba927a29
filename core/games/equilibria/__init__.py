"""Games with two payoffs a cell.

nash              all extreme Nash equilibria
vertices          the vertices of one player's polytope, in whole numbers
cuts              the same for larger games, many at a time in doubles
correlated        the correlated equilibrium with the greatest total payoff
correlated_large  the same for larger games, refined from doubles
dual_simplex      a quick first answer for that
"""
