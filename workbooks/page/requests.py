"""What the page's worker asks of Python. Each request holds the whole question.

So a new worker can take over at any time. A sheet is calculated only when it is looked at, and the
last question's calculation is kept for its other sheets.
"""

import contextlib
import functools
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ludosheet.core.errors import BadValue, LudoError
from ludosheet.workbooks import books, options
from ludosheet.workbooks.books.account import with_account
from ludosheet.workbooks.definition.calculation import Calculation
from ludosheet.workbooks.definition.evaluator import evaluate
from ludosheet.workbooks.definition.formats import GENERAL
from ludosheet.workbooks.definition.formulas import storable
from ludosheet.workbooks.definition.model import Book, Input, Note, Section, Sheet
from ludosheet.workbooks.options.kinds import File
from ludosheet.workbooks.page.blocks import MAX_CELLS, Json, Renderer, column
from ludosheet.workbooks.page.wording import Wording
from ludosheet.workbooks.questions.account import Account, FromFile


class Upload(NamedTuple):
    """The content of a file option: a visitor's file, or a typed table."""

    option: str
    name: str
    content: bytes


class PageQuestion(NamedTuple):
    kind: str
    typed: tuple[tuple[str, str], ...]
    uploads: tuple[Upload, ...]


def respond(request: str, *contents: bytes) -> str | bytes:
    """JSON, or a workbook. `contents` go with the request's `files`."""
    asked = json.loads(request)
    if asked["task"] == "formula":
        return json.dumps(_formula(asked["formula"]), allow_nan=False)
    named = zip(asked["files"], contents, strict=True)
    files = [Upload(option, name, content) for (option, name), content in named]
    question = _question(asked["kind"], asked["typed"], files)
    names = {upload.option: upload.name for upload in question.uploads}
    wording = Wording(options.report(question.kind), names)
    try:
        if asked["task"] == "workbook":
            return _workbook(question)
        return json.dumps(_answer(question, asked["sheet"], wording), allow_nan=False)
    except LudoError as error:
        return json.dumps({"problem": wording.problem(error)})


def _question(kind: str, typed: Mapping[str, str], files: list[Upload]) -> PageQuestion:
    offered = [option for option in options.report(kind).options if option.on_page]
    texts = {each.name: storable(typed.get(each.name, "")) for each in offered}
    uploads = {file.option: file for file in files}
    tables = [each for each in offered if isinstance(each.kind, File)]
    tables = [each for each in tables if each.name in uploads or texts[each.name].strip()]
    for option in tables:
        name = "your table" if len(tables) == 1 else f"“{option.label}”"
        upload = uploads.get(option.name) or Upload(option.name, name, texts[option.name].encode())
        name = Path(storable(upload.name)).name[-60:]
        if name in ("", "-", "..", *texts.values()):  # not a file's name, or another file's
            name = f"{name} ({option.name})"
        uploads[option.name], texts[option.name] = upload._replace(name=name), name
    return PageQuestion(kind, tuple(texts.items()), tuple(uploads.values()))


@functools.lru_cache(maxsize=1)
def _calculated(question: PageQuestion) -> tuple[Book, Account | None, Calculation]:
    report = options.report(question.kind)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for upload in question.uploads:
            Path(upload.name).write_bytes(upload.content)
        asked = report.question(report.read(dict(question.typed)))
    asked, account = asked if isinstance(asked, FromFile) else (asked, None)
    book = books.definition(question.kind).book(asked, False)
    calculation = Calculation(book, False)
    if problem := calculation.first_problem():
        label, _, rest = problem.partition(": ")
        inputs = (block for block in calculation.blocks.values() if isinstance(block, Input))
        names = [each.name for each in inputs if label.endswith(str(calculation.value(each.label)))]
        is_option = names and names[0] in dict(question.typed)  # then it goes beside that field
        raise BadValue(f"{names[0]}: {rest}" if is_option else problem)
    return book, account, calculation


def _answer(question: PageQuestion, wanted: str, wording: Wording) -> Json:
    book, account, calculation = _calculated(question)
    about = [
        Section(title, [Note(paragraph) for paragraph in paragraphs])
        for title, paragraphs in (("Method", book.method), ("Limits", book.limits))
    ]
    sheets = [sheet for sheet in book.sheets if sheet.is_shown(live=False)]
    sheets.append(Sheet("Method", "", about))
    shown = next((sheet for sheet in sheets if sheet.name == wanted), sheets[0])
    renderer = Renderer(calculation, wording)
    lead, blocks = renderer.first_sheet(sheets[0])
    return {
        "lead": lead,
        "account": account and wording.account(account),
        "sheets": [sheet.name for sheet in sheets],
        "sheet": shown.name,
        "blocks": blocks if shown is sheets[0] else renderer.sheet(shown),
    }


def _workbook(question: PageQuestion) -> bytes:
    from ludosheet.workbooks.build import build  # openpyxl is slow to load

    book, account, _ = _calculated(question)
    return build(with_account(book, account) if account else book, live=False).content


def _formula(text: str) -> Json:
    try:
        result = evaluate(storable(text))
    except LudoError as error:
        result = error
    if isinstance(result, LudoError):
        return {"problem": {"field": None, "text": f"{result.code} {result}", "buttons": []}}
    rows: list[list[Any]] = result if isinstance(result, list) else [[result]]
    shown = [
        [cell.code if isinstance(cell, LudoError) else cell for cell in row]
        for row in rows[: MAX_CELLS // len(rows[0])]
    ]
    columns = [column("", GENERAL, values) for values in zip(*shown, strict=True)]
    return {"type": "table", "columns": columns, "height": len(rows)}
