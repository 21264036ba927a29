"""The LibreOffice Calc add-in.

extension   builds ludosheet.oxt from the registry
office      finds LibreOffice, and runs its programs
activation  lets it start while our virtual environment is active
component   the add-in as Calc sees it; this and the next three run in Calc's Python
binding     binds our names in a workbook that has just been loaded
errors      Calc's errors
link        the pipe to the worker
worker      the process that calculates
"""
