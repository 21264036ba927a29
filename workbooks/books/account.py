"""Every report of a file says how it was read: in its first lines, its JSON and its first sheet."""

from dataclasses import replace

from ludosheet.workbooks.definition.model import Book, Note, Section
from ludosheet.workbooks.questions.account import Account


def with_account(book: Book, account: Account) -> Book:
    first, *others = book.sheets
    is_answer = (isinstance(block, Note) and block.style == "answer" for block in first.blocks)
    at = next((place for place, found in enumerate(is_answer, start=1) if found), 1)
    lines = account.lines()
    assumed = [Note(line) for line in account.assumed]
    how_read = Section("How the file was read", [Note(line) for line in lines[len(assumed) :]])
    return replace(
        book,
        sheets=[
            replace(first, blocks=[*first.blocks[:at], *assumed, *first.blocks[at:], how_read]),
            *others,
        ],
        summary=[*lines, *book.summary],
        findings={**book.findings, **account.findings()},
    )
