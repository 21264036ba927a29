"""Spreadsheets' built-in functions, in Python. Definitions and users' formulas both use them.

values      cells, arrays and errors
typed       text that stands for a number, a date or TRUE
signatures  what each argument of a built-in takes
calling     reads the arguments, and applies a function to each cell of an array
comparing   =, < and their kin
basics      the operators, IF, the IS functions and SUMPRODUCT
wildcards   * and ? in text
criteria    COUNTIF and its kin
lookups     MATCH and its kin
texts       joining and searching text
"""
