"""Answers from a process's moves. Chances are only added, multiplied and divided, never subtracted.

values       the best chance or mean from every state
graphs       which states can arrive, which are sure to, and which form cycles
network      the states whose values are unknown, and the moves among them
planning     the best value and action of each state
elimination  the values of one plan, within one cycle
budgets      the chance within each budget in turn
doubling     the same for very large budgets, where the process is small
"""
