"""Dominion's Venture card."""
