"""The pity workbook."""
