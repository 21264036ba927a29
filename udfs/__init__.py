"""The formulas: their declarations, the one runner, and the add-ins that carry them."""
