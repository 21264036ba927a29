"""What every workbook says about itself."""

from ludosheet.udfs.version import VERSION
from ludosheet.workbooks.definition.checks import date_switch
from ludosheet.workbooks.definition.model import Book, Note, Section, Sheet

WORKINGS = "These are workings, for the curious. You can ignore this sheet."
_PROTECTED = (
    "Formulas are protected, with no password. To change one, choose Review > Unprotect Sheet "
    "(Tools > Protect Sheet in LibreOffice)."
)
_MAX_LISTED = 12


def subtitle(book: Book, live: bool) -> str:
    """Short enough for a phone."""
    if book.subtitle:
        return book.subtitle
    if not live:
        return "A snapshot: changing a cell recalculates nothing."
    return "Type in the yellow cells." + " It needs the add-in." * book.needs_add_in


def about_sheet(book: Book, live: bool) -> Sheet:
    add_in_template = (
        f"The template {book.kind}.xlsx needs the free ludosheet add-in. The command “ludosheet "
        f"report {book.kind}” writes the same answers as plain values."
    )
    lacks = [Section("What this file lacks", [Note(book.lacks), Note(add_in_template)])]
    this_file = filter(None, [_made(book, live), _hidden(book, live), _PROTECTED * live])
    blocks = [
        Section("Method", [Note(paragraph) for paragraph in book.method]),
        Section("Limits", [Note(paragraph) for paragraph in book.limits]),
        *(lacks if book.lacks else []),
        Section("This file", [*map(Note, this_file), *date_switch(book)]),
    ]
    return Sheet("About", "About this workbook", blocks, guard=None)


def _made(book: Book, live: bool) -> str:
    made = f"Made with ludosheet {VERSION}. "
    if book.portable:
        return made + "It has only a spreadsheet's own formulas, with no add-in and no macro."
    if book.lambdas:
        return made + "It has no add-in and no macro."
    if live:
        return made + (
            "To calculate it, run “ludosheet install excel” or “ludosheet install calc” once, or "
            "“ludosheet recalc” on the saved file."
        )
    return made + f"For a copy with formulas, run “ludosheet report {book.kind}” again with --live."


def _hidden(book: Book, live: bool) -> str:
    names = [sheet.name for sheet in book.sheets if not sheet.is_shown(live)]
    names += ["Internals"] * live
    if not names:
        return ""
    listed = ", ".join(names[:_MAX_LISTED]) + " and more" * (len(names) > _MAX_LISTED)
    return (
        f"The workings are on hidden sheets: {listed}. To see one, right-click a tab and choose "
        "Unhide (Show Sheet in LibreOffice). In Google Sheets, use View > Hidden sheets."
    )
