"""Correct digits against exact arithmetic. Each other module here has `trials()`."""
