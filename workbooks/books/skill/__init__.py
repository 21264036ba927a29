"""The skill workbook."""
