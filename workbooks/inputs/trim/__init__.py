"""What was worked out from the data is set aside: totals, means and the like.

Arithmetic is the evidence, and a heading only supports it.

lines.py    whether one row or column follows from others
labels.py   which rows of a long table stand out by their labels
lists.py    leaves out the summary rows of a list of items, such as drops or moves
rows.py     leaves out the summary rows of a long table
"""

from ludosheet.workbooks.inputs.trim.lines import Derived, derived_column, derived_line
from ludosheet.workbooks.inputs.trim.rows import without_summaries

__all__ = ["Derived", "derived_column", "derived_line", "without_summaries"]
