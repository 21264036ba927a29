"""From one table to its dice: choose the layout, read it, and settle each die's faces."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ludosheet.core.errors import BadValue, OutOfRange
from ludosheet.udfs.cells import shown
from ludosheet.udfs.functions.dice import MAX_FACES
from ludosheet.workbooks.inputs.asking import Answer, Unclear
from ludosheet.workbooks.inputs.dice.doubts import COUNTS, ONE_DIE, require_no_slips
from ludosheet.workbooks.inputs.dice.faces import (
    USUAL_FACES,
    Marking,
    faces_in_names,
    marking,
    smallest_die,
)
from ludosheet.workbooks.inputs.dice.found import Rolled, Tally
from ludosheet.workbooks.inputs.dice.layouts import (
    ALL,
    PREFERENCES,
    DiceLayout,
    doubt_of,
    option_of,
)
from ludosheet.workbooks.inputs.dice.names import MANY_DICE, UNNAMED
from ludosheet.workbooks.inputs.dice.sums import is_roll, likelier_roll, roll_in, total_marking
from ludosheet.workbooks.inputs.dice.table import Choices
from ludosheet.workbooks.inputs.dice.typed import TypedTable
from ludosheet.workbooks.inputs.layouts import choose
from ludosheet.workbooks.inputs.ledger import SOME_COLUMNS, Ledger
from ludosheet.workbooks.inputs.table import UserTable, quoted
from ludosheet.workbooks.questions.dice import MAX_DICE, MAX_ROLLS, Die

_MIN_ROLLS_OF_MANY = 10
_OTHER_DIE = Answer("it is another die", "--faces")
_OTHER_ROLL = Answer("the numbers are totals of some dice", "--roll")


class ReadDie(NamedTuple):
    """`how` says how its faces are known. `seen` counts its numbers as the file has them."""

    die: Die
    how: str
    seen: Counter[float]


class Reading(NamedTuple):
    layout: DiceLayout
    dice: list[ReadDie]
    ledger: Ledger


def read_table(source: UserTable, choices: Choices) -> Reading:
    table = TypedTable(source, choices)
    layout = _chosen(table)
    found: Sequence[Rolled | Tally] = layout.read(table)
    names = _names([each.name for each in found], source.name)
    dice, room = [], MAX_ROLLS
    for each, name, named in zip(found, names, faces_in_names(names), strict=True):
        die = _FoundDie(table, each, name, named)
        if isinstance(each, Tally):
            dice.append(die.tallied(each, is_alone=len(found) == 1))
        else:
            dice.append(die.rolled(each, room, option_of(layout) == "samples"))
            room -= len(dice[-1].die.rolls)
    _require_rolls_of_each(table, dice)
    _note_copy(table, [each.die for each in dice])
    return Reading(layout, dice, table.ledger)


def require_few_enough(dice: int, file: str) -> None:
    if dice > MAX_DICE:
        raise OutOfRange(
            f"{file} seems to hold {dice:,} dice, and a report takes {MAX_DICE}. "
            "Split the file, or give --layout list if it is all one die."
        )


def _require_rolls_of_each(table: TypedTable, dice: list[ReadDie]) -> None:
    """A great many dice with few rolls each are more often a column mistaken for their names."""
    are_few = sum(each.seen.total() for each in dice) < _MIN_ROLLS_OF_MANY * len(dice)
    if len(dice) > MANY_DICE and are_few and table.names and not (table.by or table.sections):
        what = f"{table.names[0].name} would make {len(dice)} dice, with few rolls each"
        answers = [table.answer("it names dice", "--by", table.names), ONE_DIE]
        raise Unclear(table.source.name, what, answers)


def _note_copy(table: TypedTable, dice: list[Die]) -> None:
    """The total or the maximum of one column is that column again."""
    first, last = (die.rolls or die.counts for die in (dice[0], dice[-1]))
    if len(dice) == 2 and first == last and len(set(first)) > 1 and not table.chosen:
        copy, model = quoted(dice[1].name), quoted(dice[0].name)
        table.ledger.assume(f"{copy} repeats {model}, and was taken for a die.", SOME_COLUMNS)


def _chosen(table: TypedTable) -> DiceLayout:
    if given := table.choices.layout:
        own = [layout for layout in ALL if option_of(layout) == given]
        fits = [layout for layout in own if not layout.lacks(table)]
        if given == "tally" and not fits:
            raise BadValue(
                f"{table.source.name} holds no tally. Give a column of faces and one of counts, "
                "or leave out --layout."
            )
        return fits[0] if fits else own[-1]
    try:
        return choose(table, ALL, PREFERENCES, table.ledger, partial(doubt_of, table))
    except Unclear as question:
        if COUNTS not in question.answers:
            require_no_slips(table)  # one may be what makes the layout doubtful
        raise


class _FoundDie(NamedTuple):
    """A die whose faces are still to be settled. `named` are those in its name."""

    table: TypedTable
    found: Rolled | Tally
    name: str
    named: int | None

    def rolled(self, found: Rolled, room: int, in_samples: bool) -> ReadDie:
        source = self.table.source
        samples = [numbers for run in found.runs if (numbers := run.numbers(source))]
        numbers = samples[0] if len(samples) == 1 else [n for sample in samples for n in sample]
        if not numbers:
            raise BadValue(
                f"{source.name}: {shown(self.name)} has no rolls. Add them, or remove it."
            )
        if len(numbers) > room:
            raise OutOfRange(f"{source.name} has over {MAX_ROLLS:,} rolls. Give their tally.")
        marks = self._marking(seen := Counter(numbers), None)
        size = len(samples[0]) if in_samples and len(set(map(len, samples))) == 1 else None
        rolls = [marks.face_of[number] for number in numbers]
        die = Die(self.name, marks.faces, rolls, (), size, marks.roll, marks.lowest)
        return ReadDie(die, marks.how, seen)

    def tallied(self, found: Tally, is_alone: bool) -> ReadDie:
        seen = found.seen(self.table.source)
        marks = self._marking(seen, _faces_listed(seen))
        counts, how = {marks.face_of[number]: count for number, count in seen.items()}, marks.how
        if not marks.roll and (missing := marks.faces - len(counts)):
            how += f", with no rolls of the {missing} face{'s' * (missing > 1)} not listed"
        if is_alone and found.name and seen.total() == 100 and not self.named:
            self.table.ledger.assume(
                "The numbers add up to 100, and were taken for counts. If they are percentages, "
                "the verdict does not hold: give the counts."
            )
        listed = [counts.get(marks.lowest + step, 0) for step in range(marks.faces)]
        die = Die(self.name, marks.faces, (), listed, None, marks.roll, marks.lowest)
        return ReadDie(die, how, seen)

    def _marking(self, seen: Counter[float], listed: int | None) -> Marking:
        choices = self.table.choices
        if choices.roll:
            marks = total_marking(seen, choices.roll, "as given")
        else:
            implied = None if choices.faces or self.found.sides else self._implied_roll(seen)
            marks = implied or self._one_die(seen, listed)
        if strays := marks.strays(seen):
            raise self._stray(strays[0], marks)
        return marks

    def _one_die(self, seen: Counter[float], listed: int | None) -> Marking:
        file, given, sides = self.table.source.name, self.table.choices.faces, self.found.sides
        rolls = "the rolls" if self.name == UNNAMED else f"the rolls of {shown(self.name)}"
        if (sides or 0) > MAX_FACES:
            raise OutOfRange(
                f"{file}: {rolls} are of a die with over {MAX_FACES:,} faces. Fix that."
            )
        if not any((given, sides, self.named, listed)) and (roll := likelier_roll(seen)):
            faces = smallest_die(max(seen))
            one_die = [Answer(f"they are faces of a d{faces}", "--faces", str(faces))]
            raise Unclear(
                file,
                f"{rolls} look like totals of several dice, far more than like faces of one",
                [Answer(f"they are totals of {roll}", "--roll", roll), *one_die * (min(seen) >= 0)],
            )
        if marks := marking(seen, given, sides or self.named, listed):
            return marks
        if max(seen) > MAX_FACES:
            raise self._stray(max(seen), None)
        raise Unclear(
            file,
            f"{rolls} run from {shown(min(seen))} to {shown(max(seen))}, which fits no usual die",
            [_OTHER_DIE, _OTHER_ROLL, SOME_COLUMNS],
            "Give --faces, or --roll for totals, or --columns or --layout if the file was misread.",
        )

    def _implied_roll(self, seen: Counter[float]) -> Marking | None:
        """A heading such as 2d6 names the roll, unless the numbers are those of its single dice."""
        if not (roll := roll_in(self.name)) or not is_roll(roll):
            return self._roll_in_the_title(seen) if self.name == UNNAMED else None
        marks = total_marking(seen, roll, f"by {quoted(self.name)}")
        (size,) = faces_in_names([roll.lstrip("0123456789")])
        if not marks.strays(seen) or not size or max(seen) > size:
            return marks
        self.table.ledger.assume(
            f"The numbers were taken for single dice, since not all are totals of {roll}. "
            f"If they should be, --roll {roll} shows where."
        )
        return marking(seen, None, size, None)

    def _roll_in_the_title(self, seen: Counter[float]) -> Marking | None:
        """A title may only say what was thrown, so the numbers must look like totals too."""
        rolls = [roll for roll in map(roll_in, self.table.source.title) if roll and is_roll(roll)]
        found = (total_marking(seen, roll, "by the title") for roll in rolls if likelier_roll(seen))
        return next((marks for marks in found if not marks.strays(seen)), None)

    def _stray(self, number: float, marks: Marking | None) -> Unclear:
        where, what = self.found.place(number, self.table.source), f"{shown(number)} is not a"
        if marks and marks.roll:
            cure = "If it is of another roll, give --roll."
            return Unclear(where, f"{what} total of {marks.roll}", [_OTHER_ROLL], cure)
        what += f" face of a {marks.faces}-sided die" if marks else " face of any die"
        if number > MAX_FACES:
            return Unclear(where, what, [], "Separate rolls with spaces.")
        if number < 0:
            return Unclear(where, what, [Answer("they are totals of Fate dice", "--roll", "4dF")])
        return Unclear(where, what, [_OTHER_DIE], "If this is another die, give --faces.")


def _faces_listed(seen: Counter[float]) -> int | None:
    """A tally of faces 1 to 5 is more often a d6 that never showed 6 than a d5."""
    faces = len(seen)
    complete = set(seen) in (set(range(1, faces + 1)), set(range(faces)))
    doubtful = faces not in USUAL_FACES and faces + 1 in USUAL_FACES
    return faces if complete and faces > 1 and not doubtful else None


def _names(names: Sequence[str], file: str) -> list[str]:
    """Each one filled in, and different from the others."""
    require_few_enough(len(names), file)
    names = [" ".join(name.split()) or UNNAMED for name in names]
    return [
        f"{name} ({names[: index + 1].count(name)})" if names.count(name) > 1 else name
        for index, name in enumerate(names)
    ]
