"""The declarations, one module a family. Importing a module registers its formulas."""
