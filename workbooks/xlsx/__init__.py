"""From a definition and its values to an .xlsx file.

layout        places a definition's blocks on pages
tables        places grids and tables
canvas        the pages so far, and where each name has landed
page          what stands in which cell
internals     the hidden sheet of a live workbook
displacement  notices that rows or cells have been moved
warning       the line that says why a sheet has gone blank
margins       what is added beside the blocks at the end
geometry      widths, heights and page breaks
styles, conditions, charts, printing   how it looks
writer        the bytes of the file, with sheet_data for the cells and parts for the rest
markup, addresses, archive   XML, A1 addresses, and the guard on users' zip files
"""
