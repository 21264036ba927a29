"""The venture workbook."""
