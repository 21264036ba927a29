"""Text separated by spaces, where titles, footnotes and names have spaces of their own."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from ludosheet.workbooks.inputs.cells import Lines, is_mostly_figures, is_prose
from ludosheet.workbooks.inputs.formats.figures import is_figure

_Cut = list[tuple[int, Sequence[str]]]

MAX_NOTES = 12
# As in "1 in 500" and "0.5 %".
_SPACED_NUMBER = r"(?<=[0-9])[ \t]+(?:(?:in|em|out[ \t]of|/)[ \t]+(?=[0-9])|%(?!\S))"
_NUMBERED_NAME = r"(?i)(?:die|dado|sample|amostra|row|linha) ([0-9]+):?"
_GAP_IN_A_NUMBERED_NAME = re.compile(
    r"(?i)(\b(?:die|dice|dado|roll|sample|set|face))\t(?=[0-9]+\b)"
)
_GAP_IN_A_FACE = re.compile(r"(?i)\b(face|side|lado)\t(?=[0-9]+\b)")
_GAP_BETWEEN_WORDS = re.compile(r"([^\W\d])\t(?=[^\W\d])")
_SAMPLED_LINES, _MAX_WORDS = 300, 2000


def with_words_joined(lines: Lines, text: str) -> Lines:
    """Fix what cutting at every space did to titles, footnotes and labels of several words."""
    filled = cast("_Cut", [line for line in lines if line[1]])
    if re.search(_SPACED_NUMBER, text):
        filled = [(number, _numbers_joined(fields)) for number, fields in filled]
    if re.search(r"(?i)(face|side|lado) 1 +\1 2 ", text[:_MAX_WORDS]):  # a tally's header
        filled = _joined(filled, _GAP_IN_A_FACE)
    if _start_with_numbered_names(filled):
        filled = [(number, [" ".join(fields[:2]), *fields[2:]]) for number, fields in filled]
    if subheadings := _numbered_subheadings(filled):
        return [(n, [" ".join(fields)] if n in subheadings else fields) for n, fields in filled]
    end = _notes_start(filled)
    return [*_titles_and_labels_joined(filled[:end], text), *_uncut(filled[end:])]


def _uncut(lines: _Cut) -> _Cut:
    return [(number, [" ".join(fields)]) for number, fields in lines]


def _notes_start(lines: _Cut) -> int:
    end, texts = len(lines), [" ".join(fields[:_MAX_WORDS]) for _, fields in lines[-MAX_NOTES:]]
    while end > 1 and texts and is_sentence(texts[-1]):
        end -= 1
        texts.pop()
    # A figure may be data, unless an empty line sets its sentence apart from plainer lines.
    is_apart = end < len(lines) and lines[end][0] > lines[end - 1][0] + 1
    if not is_apart or not texts or is_prose(texts[-1]) or lines[end - 1][0] >= 2 * end - 1 > 4:
        return max([end, *(i + 1 for i in range(end, len(lines)) if _has_a_number(lines[i][1]))])
    return end


def _numbers_joined(fields: Sequence[str]) -> Sequence[str]:
    line = "\t".join(fields)
    return re.sub(_SPACED_NUMBER, lambda found: found[0].replace("\t", " "), line).split("\t")


def _start_with_numbered_names(lines: _Cut) -> bool:
    """As "Die 1 4 6 2" and "Die 2 5 5 1" do."""
    starts = [
        " ".join(fields[:2]) if len(fields) > 3 else "" for _, fields in lines[:_SAMPLED_LINES]
    ]
    found = [re.fullmatch(_NUMBERED_NAME, start) for start in starts]
    numbers = [int(match[1]) for match in found if match]
    return len(numbers) == len(found) > 1 and numbers[0] == 1 and numbers == sorted(numbers)


def _numbered_subheadings(lines: _Cut) -> set[int]:
    """The lines "Session 1", "Session 2 (12 March)"…, if all others start with a number."""
    if not lines or not lines[0][1][0][:1].isalpha():
        return set()
    worded = [index for index, (_, fields) in enumerate(lines) if fields[0][:1].isalpha()]
    if len(worded) < 2 or any(b == a + 1 for a, b in pairwise([*worded, len(lines)])):
        return set()
    word = lines[0][1][0]
    for number, index in enumerate(worded, start=1):
        heading = " ".join(lines[index][1][:_MAX_WORDS])
        if not re.fullmatch(rf"{re.escape(word)} #?{number}:?(?: .*[^\W\d].*| \(.*\))?", heading):
            return set()
        if is_mostly_figures(heading):
            return set()
    return {lines[index][0] for index in worded}


def _has_a_number(fields: Sequence[str]) -> bool:
    return any(map(is_figure, fields))


def is_sentence(line: str) -> bool:
    """Running text, such as a title or a footnote. It says nothing about the separator."""
    if line.startswith(("* ", "† ")):
        return not re.search("[\t,;0-9]", line)
    if not is_prose(line) or re.search(r"\t|  |[,;]\S|[,;]$", line):
        return False
    last = line.split()[-1]
    ends_in_a_figure = is_figure(last) and not re.fullmatch(r"(19|20)\d\d|.*\.", last)
    return not ends_in_a_figure and not any(map(is_figure, re.split("[,;]", line)))


def _titles_and_labels_joined(filled: _Cut, text: str) -> _Cut:
    titles = 0
    while titles + 1 < len(filled) and _is_title(filled[titles][1], filled[titles + 1][1]):
        titles += 1
    for start in range(min(titles + 2, len(filled) - 1)):
        if fitted := _fitted_to_header(filled[start:]):
            return _uncut(filled[:start]) + fitted
    if titles == 0 and not any(_words(fields) > 1 for _, fields in filled):
        return filled
    body = filled[titles:]
    if not _is_rectangle(body):
        body = [(number, _label_joined(fields)) for number, fields in body]
    return _cut_at_wide_gaps(filled, titles, text) or _uncut(filled[:titles]) + body


def _cut_at_wide_gaps(filled: _Cut, titles: int, text: str) -> _Cut | None:
    """Columns lined up with runs of spaces show where each label ends."""
    source = text.split("\n")
    aligned: _Cut = [(line, re.split(" {2,}", source[line - 1].strip())) for line, _ in filled]
    joins_numbers = any(re.fullmatch("[0-9]+( [0-9]+)+", cell) for cell in aligned[-1][1])
    if '"' in text or (joins_numbers and _is_rectangle(filled[titles:])):
        return None
    starts = (start for start in range(titles + 1) if _is_rectangle(aligned[start:]))
    return next((_uncut(filled[:start]) + aligned[start:] for start in starts), None)


def _fitted_to_header(lines: _Cut) -> _Cut | None:
    """With names such as "Die 1" or "old red" joined, if that alone makes the lines fit."""
    header, head = lines[0][1], lines[:_SAMPLED_LINES]
    if len(header) > _MAX_WORDS or is_figure(header[0]) or len(head) < 4:
        return None
    if _is_rectangle(head) or (not _is_rectangle(head[1:]) and _has_a_number(header)):
        return None
    top = _joined(lines[:1], _GAP_IN_A_NUMBERED_NAME)
    if _fits(top, head[1:3]) and _is_rectangle(top + lines[1:]):
        return top + lines[1:]
    has_two_words = _GAP_BETWEEN_WORDS.search("\t".join(head[1][1]))
    gaps = [_GAP_BETWEEN_WORDS] if has_two_words else [_GAP_BETWEEN_WORDS, _GAP_IN_A_NUMBERED_NAME]
    return next(filter(None, (_fitted_by(gap, lines) for gap in gaps)), None)


def _fitted_by(gap: re.Pattern[str], lines: _Cut) -> _Cut | None:
    if not _fits(lines[:1], _joined(lines[1:_SAMPLED_LINES], gap)):
        return None
    fitted = lines[:1] + _joined(lines[1:], gap)
    return fitted if _is_rectangle(fitted) else None


def _joined(lines: _Cut, gap: re.Pattern[str]) -> _Cut:
    return [(number, gap.sub("\\1 ", "\t".join(fields)).split("\t")) for number, fields in lines]


def _fits(header: _Cut, lines: _Cut) -> bool:
    """Whether the header has only words, and the lines have numbers in the same places."""
    if _has_a_number(header[0][1]) or not _is_rectangle(header + lines):
        return False
    kinds = {tuple(map(is_figure, fields)) for _, fields in lines}
    return len(kinds) == 1 and any(kinds.pop())


def _words(fields: Sequence[str]) -> int:
    """How many fields come before the first number."""
    return next((i for i, field in enumerate(fields) if is_figure(field)), len(fields))


def _is_title(fields: Sequence[str], following: Sequence[str]) -> bool:
    numbers = sum(map(is_figure, fields))
    above_a_header = not any(map(is_figure, following))
    if numbers == 0:
        return above_a_header or len(following) - len(fields) not in (0, 1)
    unlabelled = above_a_header or is_figure(following[0])
    return unlabelled and not is_figure(fields[0]) and _words(fields) > 1 >= numbers


def _is_rectangle(lines: _Cut) -> bool:
    widths = {len(fields) for _, fields in lines}
    return len(widths) == 1 and min(widths) > 1


def _label_joined(fields: Sequence[str]) -> Sequence[str]:
    words = _words(fields)
    return [" ".join(fields[:words]), *fields[words:]] if 1 < words < len(fields) else fields
