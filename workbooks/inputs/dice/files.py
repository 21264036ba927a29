"""From a whole file to its dice. It may hold several tables, or a summary beside the rolls."""

from collections.abc import Iterable
from dataclasses import replace

from ludosheet.core.errors import LudoError
from ludosheet.core.garbage import many_objects
from ludosheet.workbooks.inputs.cells import holds_data
from ludosheet.workbooks.inputs.dice.beside import cut_at_short_columns, summary_of
from ludosheet.workbooks.inputs.dice.bot_log import THROW
from ludosheet.workbooks.inputs.dice.found import NoRolls
from ludosheet.workbooks.inputs.dice.layouts import option_of
from ludosheet.workbooks.inputs.dice.names import UNNAMED
from ludosheet.workbooks.inputs.dice.reading import ReadDie, Reading, read_table, require_few_enough
from ludosheet.workbooks.inputs.dice.roles import name_no_dice
from ludosheet.workbooks.inputs.dice.table import Choices
from ludosheet.workbooks.inputs.finder import several_tables
from ludosheet.workbooks.inputs.formats import UserFile
from ludosheet.workbooks.inputs.table import UserTable, line_text
from ludosheet.workbooks.questions.account import Account, counted, together
from ludosheet.workbooks.questions.dice import DiceQuestion

_MIN_ROLLS_OF_A_TABLE, _SAMPLED_LETTERS = 10, 20_000
_MAX_LISTED_DICE, _MAX_LISTED_KINDS = 8, 6


def read_dice(file: UserFile, choices: Choices) -> tuple[DiceQuestion, Account]:
    with many_objects():
        tables = _tables(file, choices)
        try:
            readings = _readings(tables, choices)
        except NoRolls:
            if len(tables) == 1:
                raise
            readings = [_reading(file.whole(), choices)]  # an empty column ran through one table
        dice = _dice_of(readings)
        require_few_enough(len(dice), file.name)
        first, *others = (reading.ledger for reading in readings)
        account = together([first.close(_described(readings)), *(o.close("") for o in others)])
    read = " ".join([account.read, *_faces_described(dice)])
    question = DiceQuestion(_layout_of(readings), [each.die for each in dice])
    return question, replace(account, read=read)


def _tables(file: UserFile, choices: Choices) -> list[UserTable]:
    if not file.is_spreadsheet and len(THROW.findall(file.text()[:_SAMPLED_LETTERS])) > 2:
        return [file.keeping_whole(THROW).whole()]
    if choices.columns or choices.by:
        return [file.whole()]
    tables = file.tables()
    return [file.whole()] if _are_sessions(tables) else tables


def _are_sessions(tables: list[UserTable]) -> bool:
    """Whether they are bare rolls, each under a line that only says when: "Session 2"."""
    tops = [[*table.title_rows, table.rows[0]] for table in tables]
    texts = [[row for row in top if not holds_data(row)][-1:] for top in tops]
    are_lone = len(tables) > 1 and all(text and text[0].filled == 1 for text in texts)
    return are_lone and name_no_dice([line_text(text[0]) for text in texts])


def _layout_of(readings: list[Reading]) -> str:
    """Several lists are as good as a column for each die."""
    first, *others = (option_of(reading.layout) for reading in readings)
    return first if not others or set(others) == {first} != {"list"} else "columns"


def _reading(table: UserTable, choices: Choices) -> Reading:
    if not choices.columns and (cut := cut_at_short_columns(table)):
        try:
            reading = read_table(cut[0], choices)
        except LudoError:
            return read_table(table, choices)
        if why := summary_of(cut[1], reading.dice):
            reading.ledger.leave_out_table(cut[1], why)
            return reading
        if any(type(cell) is float for row in cut[1].rows for cell in row.cells[:1]):
            raise several_tables(list(cut), ", and the second does not follow from the first")
    return read_table(table, choices)


def _readings(tables: list[UserTable], choices: Choices) -> list[Reading]:
    """Each table repeats a larger one, or holds dice with names of their own."""
    if len(tables) == 1:
        return [_reading(tables[0], choices)]
    require_few_enough(len(tables) // 2, tables[0].name)
    largest, *others = sorted(tables, key=lambda t: -sum(row.filled for row in t.rows))
    readings = {largest: _reading(largest, choices)}
    for table in others:
        if why := summary_of(table, _dice_of(readings.values())):
            readings[largest].ledger.leave_out_table(table, why)
        else:
            readings[table] = _further_reading(table, largest, tables, choices)
    if len(readings) == 1:
        return list(readings.values())
    named = [_named_by_title(readings[table], table) for table in tables if table in readings]
    if not _are_different_dice(_dice_of(named)):
        raise several_tables(tables, ", which do not each name their own dice")
    return named


def _further_reading(
    table: UserTable, largest: UserTable, tables: list[UserTable], choices: Choices
) -> Reading:
    try:
        return _reading(table, choices)
    except LudoError as error:
        if isinstance(error, NoRolls) and table.box.left != largest.box.left and not table.title:
            raise
        raise several_tables(tables, f", and it is not clear what {table.box} is") from None


def _dice_of(readings: Iterable[Reading]) -> list[ReadDie]:
    return [each for reading in readings for each in reading.dice]


def _are_different_dice(dice: list[ReadDie]) -> bool:
    names = {each.die.name.casefold() for each in dice} - {UNNAMED.casefold()}
    fewest = min(each.seen.total() for each in dice)
    return len(names) == len(dice) and fewest >= _MIN_ROLLS_OF_A_TABLE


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
    dice = _dice_of(readings)
    size = counted(sum(each.seen.total() for each in dice), "roll")
    size += f" of {len(dice)} dice" * (len(dice) > 1)
    if len(readings) > 1:
        places = ", ".join(str(reading.ledger.table.box) for reading in readings)
        return f"{len(readings)} tables ({places}): {size}"
    header = readings[0].ledger.header
    under = f", under the header in line {header.line}" if header else ""
    return f"{readings[0].layout.name}{under}: {size}"


def _faces_described(dice: list[ReadDie]) -> list[str]:
    hows = {each.how: [own.die.name for own in dice if own.how == each.how] for each in dice}
    if len(hows) == 1:
        each = "Each number" if dice[0].die.roll else "Each die" if dice[1:] else "The die"
        return [f"{each} is {dice[0].how}."]
    rest = []
    if len(hows) > _MAX_LISTED_KINDS:
        hows = {how: names for how, names in hows.items() if not how.endswith("by its name")}
        rest = [f"{'The other' if hows else 'The'} dice have the faces in their names."]
    return [
        f"{', '.join(names) if len(names) <= _MAX_LISTED_DICE else f'{len(names)} dice'}: {how}."
        for how, names in hows.items()
    ] + rest
