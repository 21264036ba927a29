"""Lines of one text among the rolls: the names of dice, the starts of sessions, or notes."""

import re

from ludosheet.workbooks.inputs.cells import Entry, Row, is_prose
from ludosheet.workbooks.inputs.columns import are_days, is_day_or_month, is_word
from ludosheet.workbooks.inputs.derived import counts_up
from ludosheet.workbooks.inputs.dice.faces import faces_in_names
from ludosheet.workbooks.inputs.dice.roles import Role, name_no_dice, role_of
from ludosheet.workbooks.inputs.headings import words_of
from ludosheet.workbooks.inputs.ledger import Ledger
from ludosheet.workbooks.inputs.table import quoted

_SAMPLED_ROWS = 200


def subheadings(ledger: Ledger, lone: list[Row], body: list[Row]) -> list[Row]:
    """A word where a roll belongs is a slip, unless it is like a heading, or a sentence."""
    summing = [row for row in lone if role_of(row.cells[0]) is Role.DERIVED]
    head, top = body[:_SAMPLED_ROWS], _top_heading(ledger)
    if not lone or sum(is_word(row.cells[0]) for row in head) > len(head) / 2:
        return summing  # the first column holds labels
    if _stand_out(lone, body):
        return lone
    return [r for r in lone if r in summing or is_prose(r.cells[0]) or _is_like(top, r)]


def section_names(ledger: Ledger, lone: list[Row], rows: list[Row]) -> list[Entry] | None:
    """The subheading over each row, if they name dice. If not, they are left out."""
    texts, top = {row.line: str(row.cells[0]) for row in lone}, _top_heading(ledger)
    tell_when = name_no_dice([*texts.values()]) or are_days([top, *texts.values()])
    if tell_when or not (start_at_the_top(lone, rows) or all(_is_like(top, row) for row in lone)):
        for row in lone:
            ledger.leave_out_row(row, "a note")
        if not tell_when:
            _note_first_among(ledger, texts, rows)
        return None
    ledger.use([0])
    names: list[Entry] = []
    for line in sorted([*texts, *(row.line for row in rows)]):
        top = texts.get(line, top)
        names += [top] * (line not in texts)
    return names


def _note_first_among(ledger: Ledger, texts: dict[int, str], rows: list[Row]) -> None:
    if inside := [line for line in texts if rows[0].line < line < rows[-1].line]:
        ledger.assume(
            f"{quoted(texts[inside[0]])} in line {inside[0]} was taken for a note. "
            "If another die starts there, read each part with --range."
        )


def start_at_the_top(lone: list[Row], rows: list[Row]) -> bool:
    return len(lone) > 1 and lone[0].line < rows[0].line


def _stand_out(lone: list[Row], body: list[Row]) -> bool:
    """Whether they are in a column of numbering, or the first of several opens the table."""
    is_numbered = counts_up([row.cells[0] for row in body[:9] if row not in lone][:6])
    return is_numbered or (lone[0] is body[0] and len(lone) > 1)


def _top_heading(ledger: Ledger) -> str:
    """What stands over the first section: a lone heading, or the title."""
    table, header = ledger.table, ledger.header
    return table.text(header, 0) if header and header.filled == 1 else "".join(table.title[-1:])


def _is_like(top: str, row: Row) -> bool:
    texts = top, text = top, str(row.cells[0])
    if all(each.endswith(":") for each in texts) or all(map(is_day_or_month, texts)):
        return True
    is_short = len(re.sub(r" \(.*", "", text).split()) < 4
    shares_a_word = not set(words_of(top)).isdisjoint(words_of(text))
    return all(faces_in_names(texts)) or (shares_a_word and is_short)
