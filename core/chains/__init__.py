"""Processes that a table of rules states, and the best way to play them.

arrays       lists of lists, as arrays
rules/       a table to its rules, and the moves that they give from some states
exploration  every state that can be reached, with its moves
guessing     states that exploration will probably come to
solving/     chances, means and plans, with and without a budget
questions    what can be asked of a process
explanation  how a table was read, and what looks like a mistake in it
"""
