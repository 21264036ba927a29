"""Skill levels."""

__all__: list[str] = []
