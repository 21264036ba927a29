"""The Excel add-in, on xlwings."""
