"""Signs that rolls are being misread. Each `_require` stops the report with a question, and each
`_note` has it say first what it assumed. The lists at the end say which apply to which layouts."""

from collections.abc import Callable
from functools import partial

from ludosheet.core.errors import BadValue
from ludosheet.udfs.cells import shown
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.cells import Row
from ludosheet.workbooks.inputs.columns import numbers_in
from ludosheet.workbooks.inputs.dice import ignored, names
from ludosheet.workbooks.inputs.dice.faces import USUAL_FACES, faces_in_names, likely_faces
from ludosheet.workbooks.inputs.dice.found import NoRolls, Run
from ludosheet.workbooks.inputs.dice.names import FEW_ROLLS, count_groups
from ludosheet.workbooks.inputs.dice.roles import Role, role_of
from ludosheet.workbooks.inputs.dice.table import Columns, DiceColumn, line_sums
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.ledger import NOT_CHOSEN, SOME_COLUMNS, past_the_header
from ludosheet.workbooks.inputs.table import line_text, quoted
from ludosheet.workbooks.questions.account import counted
from ludosheet.workbooks.xlsx.addresses import column_letters

Doubt = Callable[[TypedTable], None]

COUNTS = Answer("the numbers are counts of faces", "--layout", "tally")
ONE_DIE = Answer("they are all one die", "--layout", "list")
_ROLLS = Answer("they are all rolls", "--layout", "list")
_BY_NAME = (ignored.BY_HEADING, ignored.BESIDE_A_SERIES)
_SAMPLED_ROWS = 200


def require_no_slips(table: TypedTable) -> None:
    for column in table.rolls:
        if column.words:
            Run(table.rows, [column.index]).numbers(table.source)


def _require_numbers(table: TypedTable) -> None:
    if any(numbers_in(cell) for row in table.rows for cell in row.cells):
        return
    for row in table.rows:
        table.source.require_readable(row, len(row.cells) - 1)
    if not table.rows:
        raise NoRolls(f"{table.source.name} holds no rolls. Give a file of rolls, or a tally.")
    raise NoRolls(
        f"{table.source.name} holds no rolls, only text such as {quoted(line_text(table.rows[0]))}."
        " Write each roll as a number, with commas, spaces or new lines between them."
    )


def _require_no_empty_tally(table: TypedTable) -> None:
    roles = map(role_of, table.header.cells) if table.header else []
    is_headed = Role.COUNT in roles and not table.choices.layout
    if is_headed and [column.is_counting for column in table.numeric] == [True]:
        raise BadValue(f"{table.source.name}: the tally has no counts. Fill them in.")


def _require_sure_numbering(table: TypedTable) -> None:
    if len(table.rows) >= 4 or table.header or table.choices.layout:
        return
    for column, why in table.ignored.items():
        if why == ignored.NUMBERING and not ignored.is_dotted(table, column):
            what = f"{column.name} counts up, so it could number the rows or hold rolls"
            numbers = Answer("it numbers the rows", "--layout", "samples")
            raise Unclear(table.source.name, what, [numbers, _ROLLS])


def _require_headings(table: TypedTable) -> None:
    """Only under a last heading such as "rolls" may a row run on."""
    past = [column for column in table.columns if table.is_past_the_header(column)]
    headed = [column.meaning.stem for column in table.rolls if column not in past]
    runs_on = headed in ([], ["rolls"], ["results"], ["resultados"]) or table.choices.layout
    for column in () if table.chosen else past:
        why = table.ignored.get(column)
        if why in _BY_NAME or not (why or runs_on):
            raise past_the_header(table.source, table.first_filled(column), column.index)


def _require_unlike_rolls(table: TypedTable) -> None:
    """Among dice called East and West, N and S are dice too, and no numbers of samples."""
    in_order = [column for column, why in table.ignored.items() if why == ignored.IN_ORDER]
    are_named = all(column.meaning.stem_role is None for column in table.rolls + in_order)
    for column, why in table.ignored.items():
        if why in _BY_NAME and not table.chosen and _is_like_the_rolls(table, column):
            question = _rolls_or_not(table, column)
            if are_named and len(column.numbers) >= FEW_ROLLS:
                raise question
            if column.role is not Role.DIE:
                table.ledger.assume(f"{column.name} was not taken for rolls.", question.answers[0])


def _require_all_lettered(table: TypedTable) -> None:
    """Beside dice called a, b, c and d, a column with a longer heading is seldom another."""
    others = [column for column in table.rolls if len(column.heading) != 1 and not table.chosen]
    if others and {"c", "d"} <= {column.heading.lower() for column in table.rolls}:
        raise _rolls_or_not(table, *others)


def _rolls_or_not(table: TypedTable, *odd: DiceColumn) -> Unclear:
    both = [column for column in table.columns if column in (*table.rolls, *odd)]
    answers = [
        table.answer("it holds rolls", "--columns", both),
        table.answer("it holds none", "--columns", [c for c in both if c not in odd]),
    ]
    what = f"{odd[0].name} is not a usual name for a die, but its numbers look like rolls"
    return Unclear(table.source.name, what, answers)


def _is_like_the_rolls(table: TypedTable, column: DiceColumn) -> bool:
    is_short = len(column.numbers) < FEW_ROLLS and len(column.heading) > 1
    if is_short or column.is_sorted or ignored.by_ones(column.numbers):
        return False
    faces = likely_faces(column.seen)
    if column.role is Role.SIDES or not faces or 0 in column.seen or len(column.seen) < 4:
        return False
    return any(each.seen and likely_faces(each.seen) == faces for each in table.rolls)


def _require_aligned(table: TypedTable) -> None:
    """Between spaces, a blank or a label of several words pushes rolls out of their column."""
    for column in table.columns if table.source.separator == " " and not table.chosen else ():
        if column.is_text and (row := _misaligned_row(table, column)):
            raise Unclear(
                f"{table.source.name}, line {row.line}",
                "cut at its spaces, it does not fit the columns",
                [SOME_COLUMNS],
                "Separate them with commas or tabs, or say which hold rolls with --columns.",
            )


def _misaligned_row(table: TypedTable, text: DiceColumn) -> Row | None:
    """The first with a number in this column of text, unless that is only a label."""
    rolls = [column.index for column in table.rolls]
    if not text.numbers:
        return table.rows[0] if _has_run_over(table, text) else None
    pushes = 10 * len(text.numbers) > text.filled and text.index < max(rolls, default=0)
    rows = (row for row in table.rows if type(row.at(text.index)) is float)
    return next((r for r in rows if pushes or float not in (type(r.at(j)) for j in rolls)), None)


def _has_run_over(table: TypedTable, text: DiceColumn) -> bool:
    """Whether a label's last word stands under the heading of the rolls."""
    is_too_wide = table.is_past_the_header(table.columns[-1])
    has_several = sum(not column.is_text for column in (*table.rolls, *table.names)) > 1
    return is_too_wide and has_several and text.role in (Role.ROLL, Role.FACE)


def _require_rolls(table: TypedTable) -> None:
    if not table.rolls:
        raise NoRolls(
            f"{table.source.name}: no column holds rolls, only names, dates, totals or the rows' "
            "numbers. Say which does with --columns, or give --layout tally for counts."
        )


def _note_pupils(table: TypedTable) -> None:
    if table.pupils:
        table.ledger.assume(
            f"{table.pupils[0].name} was not taken to name dice, since each would have one roll.",
            table.answer("it names dice", "--by", table.pupils),
        )


def _note_unsure_names(table: TypedTable) -> None:
    unsure = [column for column in table.names if column.role in (None, Role.SAMPLE)]
    if unsure and len(table.names) > 1 and not (table.by or table.sections):
        fewer = [column for column in table.names if column is not unsure[0]]
        answer = table.answer("it does not tell them apart", "--by", fewer)
        table.ledger.assume(f"{unsure[0].name} was taken to tell dice apart.", answer)


def _note_pooling(table: TypedTable) -> None:
    reasons = (ignored.TEXT, ignored.BY_HEADING, ignored.IN_ORDER, NOT_CHOSEN)
    for column, why in () if table.by or table.choices.layout == "list" else table.ignored.items():
        if why in reasons and column not in table.names and _could_name_dice(table, column):
            by = [each for each in (*table.names, column) if each is not table.sections]
            values = counted(len(set(column.sample)), "value")
            table.ledger.assume(
                f"The {values} of {column.name} were not taken for different dice.",
                table.answer("they are different dice", "--by", by),
            )
            return


def _could_name_dice(table: TypedTable, column: DiceColumn) -> bool:
    if table.ignored[column] == NOT_CHOSEN:  # it may hold rolls, but those seldom come out even
        is_a_label = column.role is None and len(set(column.seen.values())) == 1
    elif column.is_text:
        is_a_label = not names.follows_from_the_roll(column, table.rolls)
    else:
        is_a_label = column.role in (Role.SAMPLE, None)
    is_a_remark = column.cells[0] is None or (
        column.is_sparse and column.index > table.rolls[0].index
    )
    values = len(set(column.sample))
    is_few = values <= names.MAX_UNHEADED_NAMES or column.meaning.stem in names.SETS
    if not is_a_label or is_a_remark or not (is_few and 1 < values <= len(table.rows) / 2):
        return False
    return count_groups(table.names) < count_groups([*table.names, column])


def _note_sorting(table: TypedTable) -> None:
    in_order = [c for c in table.rolls if len(c.numbers) >= FEW_ROLLS and c.is_sorted]
    if len(in_order) == 1:
        how = "a die by which the rows are sorted, so their order says nothing"
        _note_taken(table, in_order, how)


def _require_more_than_faces(table: TypedTable) -> None:
    """Under "face", or beside "x15" or a row of strokes, 1 to 6 are the faces of a tally."""
    column, *more = table.rolls
    are_faces = len(column.numbers) in USUAL_FACES[3:] and column.is_counting
    if are_faces and (table.ignored or column.role is Role.FACE) and not (more or table.chosen):
        span = f"{shown(min(column.seen))} to {shown(max(column.seen))}"
        what = f"its only numbers run from {span}, as faces do"
        cure = f"Put each count beside its face as a plain number. For rolls, give {_ROLLS.typed}."
        raise Unclear(table.source.name, what, [_ROLLS], cure)


def _require_no_tallies(table: TypedTable) -> None:
    """Lines that all have the same sum are likelier the counts of as many rolls of each die."""
    rows, is_unnamed = table.rows[:_SAMPLED_ROWS], not any(c.meaning.stem for c in table.rolls)
    may_be = len(table.dice) == len(table.rows) > 1 if is_unnamed else len(rows) > 2
    fits_a_die = may_be and len(table.rolls) in USUAL_FACES[2:]
    if not fits_a_die or len(line_sums(rows, table.rolls)) > 1:
        return
    doubt = "its lines have the same sum, so they could be counts of faces"
    labels = len(table.ignored) - len(table.names)
    if is_unnamed and not table.header and len(table.dice) + labels > 2:
        rolls = Answer("they are rolls", "--layout", "samples")
        raise Unclear(table.source.name, doubt, [COUNTS, rolls])
    if is_unnamed or not table.chosen:
        table.ledger.assume(f"The file was read as rolls, but {doubt}.", COUNTS)


def _note_splitting(table: TypedTable, in_columns: bool) -> None:
    if len(table.names) != 1 or table.by or len(table.dice) <= 2:
        return
    (name,), dice = table.names, table.dice
    fewest = min(sum(row.filled - 1 for row in rows[:FEW_ROLLS]) for rows in dice.values())
    each = fewest / len(table.rolls) if in_columns else fewest
    if _may_name_no_dice(name, each) and not all(faces_in_names(list(dice))):
        ends = (column_letters(table.source.column_number(table.rolls[k].index)) for k in (0, -1))
        answer = Answer("they name no dice", "--range", ":".join(ends)) if in_columns else ONE_DIE
        what = f"The {len(dice)} values of {name.name} were taken for different dice."
        table.ledger.assume(what, answer)


def _may_name_no_dice(name: DiceColumn, fewest_rolls: float) -> bool:
    """Numbers may be rolls, labels with gaps notes, and those with few rolls may say who rolled."""
    if name.role is Role.DIE and not name.is_text:
        return fewest_rolls < 4 and not name.is_sorted
    is_unknown = name.heading and (name.role is None or name.meaning.stem in names.NAMES)
    has_gaps = None in name.cells and len(name.words) > 2 * len(set(name.words)) and not name.role
    return has_gaps or (bool(is_unknown) and fewest_rolls < FEW_ROLLS)


def _note_blocks(table: TypedTable) -> None:
    first, last = table.rows[0].line, table.rows[-1].line
    if table.names or last - first < len(table.rows):
        return
    parts = [p for p in table.source.parts() if p[-1].line >= first and p[0].line <= last]
    if len(parts) > 1 and min(map(len, parts)) * len(table.rolls) >= FEW_ROLLS:
        span = f"{parts[0][0].line}:{parts[0][-1].line}"
        table.ledger.assume(
            f"The {len(parts)} blocks between empty lines were taken for one die. If they are "
            "several, name each.",
            Answer("only the first is wanted", "--range", span),
        )


def _one_is_headed_as_rolls(table: TypedTable) -> bool:
    headed = [column.meaning.stem for column in table.rolls if column.role is Role.ROLL]
    return len(headed) == 1 and len(headed[0]) > 1


def _note_odd_dice(table: TypedTable) -> None:
    """A column under an unknown heading is a die, but may not look like one."""
    unknown = [c for c in table.rolls if c.meaning.stem_role is None and not table.chosen]
    if table.header and unknown[:1] == table.rolls[:1] and _could_number_dice(*table.rolls):
        answer = table.answer("it says which die was rolled", "--by", unknown[:1])
        table.ledger.assume(f"{unknown[0].name} was taken for a die.", answer)
    elif _one_is_headed_as_rolls(table):
        _note_taken(table, unknown, "a die")
    else:
        odd = [c for c in unknown if c.filled > 3 and _hardly_changes(c)]
        _note_taken(table, odd, "a die, though it hardly changes")


def _could_number_dice(first: DiceColumn, second: DiceColumn, *more: DiceColumn) -> bool:
    is_few = 1 < len(first.seen) < 4 < len(second.seen)
    return not more and len(first.numbers) > 15 and (is_few or ignored.by_ones(first.numbers[:99]))


def _hardly_changes(column: DiceColumn) -> bool:
    """It is constant, or reads as the numbers of the first few sessions do: 1, 1, 1, 1, 2."""
    numbers, rows = column.numbers, len(column.numbers)
    are_sessions = rows < FEW_ROLLS and numbers[:2] == [1, 1] and numbers[-1] <= rows / 4 + 1
    return numbers == sorted(numbers) if are_sessions else rows > 5 and len(column.seen) == 1


def _note_numbered_lines(table: TypedTable) -> None:
    """Each die's only line may start with its sample's number. Two may start with 1 by chance,
    but people seldom roll an odd number of times."""
    is_likely = table.names and (len(table.rows) > 2 or len(table.rolls) % 2)
    if is_likely and not table.header and _hardly_changes(table.rolls[0]):
        _note_taken(table, table.rolls[:1], "rolls, though it could number the lines")


def _note_taken(table: TypedTable, odd: Columns, how: str) -> None:
    if odd and not table.chosen and (others := [c for c in table.rolls if c not in odd]):
        answer = table.answer("it holds no rolls", "--columns", others)
        table.ledger.assume(f"{odd[0].name} was taken for {how}.", answer)


def _note_letters(table: TypedTable) -> None:
    has_samples = any(column.meaning.stem in ("sample", "amostra") for column in table.ignored)
    if has_samples and all(len(column.heading) == 1 for column in table.rolls):
        answer = Answer("each row is a sample of one die", "--layout", "samples")
        table.ledger.assume(f"The {len(table.rolls)} columns were taken for dice.", answer)


OF_ROLLS: list[Doubt] = [
    _require_numbers,
    _require_no_empty_tally,
    _require_sure_numbering,
    _require_headings,
    _require_unlike_rolls,
    _require_all_lettered,
    _require_aligned,
    _require_rolls,
    require_no_slips,
    _note_pupils,
    _note_unsure_names,
    _note_pooling,
    _note_numbered_lines,
]
_note_split_rows: Doubt = partial(_note_splitting, in_columns=False)
_note_split_dice: Doubt = partial(_note_splitting, in_columns=True)
# These apply only if the user has not given --layout.
OF_ROWS = [_require_no_tallies, _require_more_than_faces, _note_split_rows, _note_blocks]
OF_COLUMNS = [_note_sorting, _note_odd_dice, _require_no_tallies, _note_split_dice, _note_letters]
