"""Pity."""

__all__: list[str] = []
