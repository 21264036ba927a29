"""The roll workbook."""
