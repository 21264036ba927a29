"""Seeded makers of files whose true content is known."""
