"""Dice notation."""

__all__: list[str] = []
