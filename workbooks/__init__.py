"""Workbooks, calculated and written with no spreadsheet program."""
