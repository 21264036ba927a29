"""The odds workbook."""
