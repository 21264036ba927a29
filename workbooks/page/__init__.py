"""The web page: a second renderer of definitions, which runs in the visitor's browser.

catalog.py   what the page offers: each kind's form and examples, and the formulas' reference
requests.py  what the page's worker asks of Python: an answer, a workbook or a formula's result
wording.py   messages in the page's words, with labels and buttons in place of flags
blocks.py    a calculated sheet, as JSON
site/        the page itself, in TypeScript; its README.md is the map. tools/site.py builds it
"""
