"""From a user's file to dice, with an account of how it was read."""

from dataclasses import replace

from ludosheet.core.errors import LudoError
from ludosheet.workbooks.inputs.dice.beside import cut_at_short_columns, summary_of
from ludosheet.workbooks.inputs.dice.listing import Choices, NoRolls
from ludosheet.workbooks.inputs.dice.names import UNNAMED
from ludosheet.workbooks.inputs.dice.reading import (
    ReadDie,
    Reading,
    read_table_of_dice,
    require_few_enough,
)
from ludosheet.workbooks.inputs.finder import several_tables
from ludosheet.workbooks.inputs.formats import UserFile, many_objects
from ludosheet.workbooks.inputs.table import UserTable
from ludosheet.workbooks.questions.account import Account, counted, together
from ludosheet.workbooks.questions.dice import DiceQuestion

__all__ = ["LAYOUTS", "Choices", "read_dice"]

LAYOUTS = {
    "list": "the rolls of one die, in order",
    "columns": "a column for each die",
    "samples": "rolls in samples",
    "long": "a row for each roll, with its die",
    "tally": "a tally of faces and counts",
}
_MIN_ROLLS_OF_A_TABLE = 10


def read_dice(file: UserFile, choices: Choices) -> tuple[DiceQuestion, Account]:
    with many_objects():
        tables = [file.whole()] if choices.columns or choices.by else file.tables()
        try:
            readings = _readings(tables, choices)
        except NoRolls:
            if len(tables) == 1:
                raise
            readings = [_reading(file.whole(), choices)]  # an empty column ran through one table
        dice = [each for reading in readings for each in reading.dice]
        require_few_enough(len(dice), file.name)
        layouts = {reading.layout for reading in readings}
        layout = readings[0].layout if len(layouts) == 1 and layouts != {"list"} else "columns"
        layout = readings[0].layout if len(readings) == 1 else layout
        first, *others = (reading.ledger for reading in readings)
        account = together([first.close(_described(readings)), *(o.close("") for o in others)])
    read = " ".join([account.read, *_faces_described(dice)])
    return DiceQuestion(layout, [each.die for each in dice]), replace(account, read=read)


def _reading(table: UserTable, choices: Choices) -> Reading:
    if not choices.columns and (cut := cut_at_short_columns(table)):
        try:
            reading = read_table_of_dice(cut[0], choices)
        except LudoError:
            return read_table_of_dice(table, choices)
        if why := summary_of(cut[1], reading.dice):
            reading.ledger.leave_out_table(cut[1], why)
            return reading
        if any(type(cell) is float for row in cut[1].rows for cell in row.cells[:1]):
            raise several_tables(list(cut), ", and the second does not follow from the first")
    return read_table_of_dice(table, choices)


def _readings(tables: list[UserTable], choices: Choices) -> list[Reading]:
    """Each table repeats a larger one, or holds dice with names of their own."""
    if len(tables) == 1:
        return [_reading(tables[0], choices)]
    require_few_enough(len(tables) // 2, tables[0].name)
    largest, *others = sorted(tables, key=lambda t: -sum(row.filled for row in t.rows))
    readings = {largest: _reading(largest, choices)}
    for table in others:
        if why := summary_of(table, [die for each in readings.values() for die in each.dice]):
            readings[largest].ledger.leave_out_table(table, why)
            continue
        try:
            readings[table] = _reading(table, choices)
        except LudoError as error:
            is_beside = table.box.left != largest.box.left
            if isinstance(error, NoRolls) and is_beside and not table.title_rows:
                raise
            raise several_tables(tables, f", and it is not clear what {table.box} is") from None
    if len(readings) == 1:
        return list(readings.values())
    named = [_named_by_title(readings[table], table) for table in tables if table in readings]
    dice = [each for reading in named for each in reading.dice]
    names = [each.die.name.casefold() for each in dice]
    too_small = min(each.seen.total() for each in dice) < _MIN_ROLLS_OF_A_TABLE
    if too_small or len(set(names)) < len(names) or UNNAMED.casefold() in names:
        raise several_tables(tables, ", which do not each name their own dice")
    return named


def _named_by_title(reading: Reading, table: UserTable) -> Reading:
    if not table.title or table.title_rows[-1].line + 1 < table.rows[0].line:
        return reading
    title = table.title[-1].rstrip(":. ")

    def renamed(read: ReadDie) -> ReadDie:
        name = title if read.die.name == UNNAMED else f"{title} {read.die.name}"
        return read._replace(die=replace(read.die, name=name))

    is_one_named_die = len(reading.dice) == 1 and reading.dice[0].die.name != UNNAMED
    return reading if is_one_named_die else reading._replace(dice=list(map(renamed, reading.dice)))


def _described(readings: list[Reading]) -> str:
    dice = [each for reading in readings for each in reading.dice]
    size = counted(sum(each.seen.total() for each in dice), "roll")
    size += f" of {len(dice)} dice" * (len(dice) > 1)
    if len(readings) > 1:
        places = ", ".join(str(reading.ledger.table.box) for reading in readings)
        return f"{len(readings)} tables ({places}): {size}"
    header = readings[0].ledger.header
    under = f", under the header in line {header.line}" if header else ""
    return f"{LAYOUTS[readings[0].layout]}{under}: {size}"


def _faces_described(dice: list[ReadDie]) -> list[str]:
    hows = {each.how: [own.die.name for own in dice if own.how == each.how] for each in dice}
    if len(hows) > 1:
        return [f"{', '.join(names)}: {how}." for how, names in hows.items()]
    subject = "Each number is" if dice[0].die.roll else "Each die is" if dice[1:] else "The die is"
    return [f"{subject} {dice[0].how}."]
