"""Games with a payoff for each player in every cell, which need not be zero-sum.

payoffs.py      where a book has both players' payoffs
typed.py        a template's pairs, typed as text and taken apart
equilibria.py   every Nash equilibrium, in words and in figures
outcomes.py     best replies, the chart of payoffs, and the best correlated equilibrium
report.py       a report's sheets
"""
