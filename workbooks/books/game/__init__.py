"""The game workbook."""
