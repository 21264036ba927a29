"""Rebuilds the templates that ship in the wheel."""

from ludosheet.workbooks import books
from ludosheet.workbooks.build import build


def fresh(kind):
    return build(books.definition(kind).template(), live=True).content


if __name__ == "__main__":
    for kind in books.TEMPLATES:
        books.prebuilt(kind).write_bytes(fresh(kind))
