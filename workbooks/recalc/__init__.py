"""Calculating a user's own workbook."""
