"""Dice notation and the exact distribution of a roll."""
