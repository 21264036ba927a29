"""Lines of one text among the rolls: the names of dice, the starts of sessions, or notes."""

import re

from ludosheet.workbooks.inputs.cells import Entry, Row, is_prose
from ludosheet.workbooks.inputs.columns import are_days, is_day_or_month, is_word
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.faces import faces_in_names
from ludosheet.workbooks.inputs.dice.titles import Role, title_of
from ludosheet.workbooks.inputs.headings import words_of
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import quoted

_NO_DICE = (Role.SAMPLE, Role.IGNORED, Role.DERIVED)
_SAMPLED_ROWS = 200


def subheadings(ledger: Ledger, lone: list[Row], body: list[Row]) -> list[Row]:
    """A word where a roll belongs is a slip, unless it is like a heading, or a sentence."""
    summing = [row for row in lone if title_of(str(row.cells[0])).role is Role.DERIVED]
    head, top = body[:_SAMPLED_ROWS], top_heading(ledger)
    if not lone or sum(is_word(row.cells[0]) for row in head) > len(head) / 2:
        return summing  # the first column holds labels
    is_beside_numbering = counts_up([row.cells[0] for row in body[:9] if row not in lone][:6])
    if is_beside_numbering or (lone[0] is body[0] and len(lone) > 1):
        return lone
    return [r for r in lone if r in summing or is_prose(r.cells[0]) or _is_like(top, r)]


def section_names(ledger: Ledger, lone: list[Row], rows: list[Row]) -> list[Entry] | None:
    """The subheading over each row, if they name dice. If not, they are left out."""
    texts, top = {row.line: str(row.cells[0]) for row in lone}, top_heading(ledger)
    are_sessions = are_days([top or texts[lone[0].line], *texts.values()]) or all(
        title_of(_numbered(text) or text).stem_role in _NO_DICE for text in texts.values()
    )
    if are_sessions or not (start_at_the_top(lone, rows) or all(_is_like(top, r) for r in lone)):
        _leave_out(ledger, lone, None if are_sessions else range(rows[0].line, rows[-1].line))
        return None
    ledger.use([0], lone)
    names: list[Entry] = []
    for line in sorted([*texts, *(row.line for row in rows)]):
        top = texts.get(line, top)
        names += [top] * (line not in texts)
    return names


def start_at_the_top(lone: list[Row], rows: list[Row]) -> bool:
    return len(lone) > 1 and lone[0].line < rows[0].line


def top_heading(ledger: Ledger) -> str:
    """What stands over the first section: a lone heading, or the title."""
    table, header = ledger.table, ledger.header
    return table.text(header, 0) if header and header.filled == 1 else "".join(table.title[-1:])


def _leave_out(ledger: Ledger, notes: list[Row], doubtful_lines: range | None) -> None:
    for row in notes:
        ledger.leave_out_row(row, "a note")
    for row in [row for row in notes if row.line in (doubtful_lines or ())][:1]:
        ledger.assume(
            f"{quoted(str(row.cells[0]))} in line {row.line} was taken for a note. "
            "If another die starts there, read each part with --range."
        )


def _is_like(top: str, row: Row) -> bool:
    texts = top, text = top, str(row.cells[0])
    if all(each.endswith(":") for each in texts) or all(map(is_day_or_month, texts)):
        return True
    is_short = len(text.split()) < 4 or _numbered(top) == _numbered(text) != ""
    shares_a_word = not set(words_of(top)).isdisjoint(words_of(text))
    return all(faces_in_names(texts)) or (shares_a_word and is_short)


def _numbered(subheading: str) -> str:
    """What it numbers: the "Session" of "Session 2 (12 March)"."""
    return found[1] if (found := re.match(r"([^\W\d]+) #?[0-9]+:? \(", subheading)) else ""
