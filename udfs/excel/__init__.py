"""The Excel add-in, on xlwings.

vba           a wrapper and its help for each formula
addin         builds ludosheet.xlam from them
installation  where it goes, and what it needs
protocol      what VBA and Python agree on
server        the Python that Excel starts
module        the functions that the server calls
safe_xlwings  the only import of xlwings
trial         tries the installed add-in in a hidden Excel
"""
