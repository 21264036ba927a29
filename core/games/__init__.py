"""Two-player games in matrix form.

rationals    payoffs as exact numbers
tableau      exact pivoting, which both folders use
zero_sum/    the value of a game and its best strategies
equilibria/  games with two payoffs a cell
solution     what solving a game gives
"""
