"""The self-check: every documented example, run by the user's own spreadsheet program.

The file stores no passes. Each example waits for `running`, which is "no" while the file is made,
and which depends on the clock, so that a program works it out again whenever it opens the file.
"""

from ludosheet.udfs import registry
from ludosheet.udfs.declaration import Example
from ludosheet.udfs.version import VERSION
from ludosheet.workbooks.definition.checks import MISSING_ADD_IN
from ludosheet.workbooks.definition.formulas import F, quoted
from ludosheet.workbooks.definition.model import (
    Block,
    Book,
    Figure,
    KeyFigure,
    Note,
    Section,
    Sheet,
)
from ludosheet.workbooks.definition.sentences import when
from ludosheet.workbooks.definition.tables import Column, Table

_KEYS = "Ctrl+Alt+F9 (Excel) or Ctrl+Shift+F9 (Calc)."
# In the order of ERROR.TYPE
_ERRORS = ("#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A")

# What the documented examples, with their constants, leave untried of the way to Python and back.
_PASSAGE = {
    "a range": Example("=GAME2X2_VALUE(payoffs)", "1"),
    "a blank in a range": Example("=INDEX(DICE_TALLY(rolls, 6), 6, 2)", "2"),
    "a result's direction": Example("=ROWS(GAME_ROW(payoffs))*10 + ROWS(GAME_COL(payoffs))", "21"),
    "a list for one value": Example("=SUMPRODUCT(CUMPROB_ROLLS(1/6, {0.5,0.9}))", "17"),
    "a skipped argument": Example('=CUMPROB_ROLLS(1/6, 0.9, , "continuous")', "13.8155"),
    "text in a test": Example('=IF(GAME_METHOD(payoffs)="mixed", 1, 0)', "1"),
    "text in any script": Example('=COUNT(FIND("χé", LUDO_WHY("CUMPROB", "χé", 1)))', "1"),
    "long text in an array, going in": Example(
        '=SUMPRODUCT(ROLL_MEAN(REPT("1+", 130)&{"1","2"}))', "263"
    ),
    "long text in an array, coming back": Example(
        '=IF(LEN(INDEX(LUDO_WHY({"LUDO_VERSION";"PITY_MEAN"}, "?"), 2, 1))>255, 1, 0)', "1"
    ),
    "a real error": Example("=CUMPROB_ROLLS(6, 0.9)", "#NUM!"),
    "an error passed on": Example("=CUMPROB_ROLLS(NA(), 0.9)", "#N/A"),
}


def template() -> Book:
    return Book(
        "selfcheck",
        [
            Sheet("Verdict", "Does ludosheet work here?", _verdict(), guard=None),
            Sheet("Examples", "Every documented example", [_examples()], guard=None),
            Sheet(
                "Ranges", "The ranges that some examples read", _ranges(), guard=None, hidden=True
            ),
        ],
        subtitle="Just open this file. There is nothing to type.",
        format_version=2,
        method=[
            "The sheet Examples calls every ludosheet function with the examples in its "
            "documentation, and compares each result with the documented one, to the digits shown. "
            "The first rows try how ranges, blanks, errors and text reach the add-in.",
            "The file comes with no results, and asks for a new calculation each time that it is "
            "opened. So what you see comes from your own spreadsheet program and add-in.",
        ],
        limits=[
            "A preview and Protected View calculate nothing. If you save this file, they show the "
            "verdict of that day.",
            "Older versions of Excel cannot pass text of over 255 characters in an array. If only "
            "those examples fail, a formula that meets such text gives #VALUE!, and the rest work.",
            f"These are the examples of ludosheet {VERSION}. An older add-in may lack functions.",
        ],
    )


def _verdict() -> list[Block]:
    first = 'INDEX(examples.subject,MATCH("failed",examples.outcome,0))'
    outcome = when(
        "passed=total",
        "All good: {total} examples. To check anew, press " + _KEYS,
        "FAILED: {total-passed} of {total} examples. The first is: {first}.",
        first=first,
    )
    outcome = when('add_in="missing"', "FAILED: the ludosheet add-in is missing.", outcome)
    verdict = when('running="yes"', outcome, f"Not checked yet. Enable editing, then press {_KEYS}")
    doctor = "The sheet Examples marks them. Run “ludosheet doctor” in a terminal."
    failing = when('AND(running="yes",passed<total)', doctor)
    # LUDO_WHY answers even if the add-in's Python does not start.
    why = F(f'IFERROR(LUDO_WHY("LUDO_VERSION"),{quoted(MISSING_ADD_IN)})')
    advice = when('add_in="missing"', "{why}", failing, why=why)
    # While the file is made, each formula is calculated alone, in row 1.
    running = F('IF(AND(ROW()>1,NOW()>0),"yes","no")')
    add_in = F('IF(running="yes",IFERROR(LUDO_VERSION(),"missing"),"not asked")')
    figures = [
        Figure("Calculated since it was made", running, name="running"),
        Figure("Version of the add-in", add_in, name="add_in"),
        Figure("Examples can be run", F('IF(add_in="missing","no",running)'), name="ready"),
        Figure("Examples", F("ROWS(examples.outcome)"), name="total"),
        Figure("Passed", F('COUNTIF(examples.outcome,"passed")'), name="passed"),
    ]
    key = when('running="yes"', when("passed=total", "All good", "Failed"), "Not checked yet")
    return [
        KeyFigure("The add-in, in this program", key),
        Note(verdict, "answer", lines=4),
        Note(advice, lines=7),
        Section("In detail", figures),
    ]


def _examples() -> Table:
    listed = list(_PASSAGE.items())
    listed += [
        (name, each) for name, formula in registry.FORMULAS.items() for each in formula.examples
    ]
    examples = [example for _, example in listed]
    results = [F(f'IF(ready="yes",{_result(each)},"not run")') for each in examples]
    outcomes = [
        F(f'IF(ready="yes",IF(IFERROR({_is_right(each)},FALSE),"passed","failed"),"not run")')
        for each in examples
    ]
    columns = [
        Column("subject", "What is checked", values=[subject for subject, _ in listed]),
        Column("formula", "Formula", values=[each.formula for each in examples], width=64),
        Column("documented", "Documented", values=[each.result.strip('"') for each in examples]),
        Column("here", "Result here", values=results, width=48),
        Column("outcome", "Outcome", values=outcomes, mark=F('[outcome]="failed"')),
    ]
    return Table("examples", columns)


def _result(example: Example) -> str:
    """An error that is expected shows as text, so that any error cell means a fault."""
    formula = example.formula.removeprefix("=")
    if example.result not in _ERRORS:
        return formula
    # In Calc each of ours gives an array, which ERROR.TYPE cannot read.
    return (
        f'IFERROR(CHOOSE(ERROR.TYPE(SUM({formula})),{",".join(map(quoted, _ERRORS))}),"no error")'
    )


def _is_right(example: Example) -> str:
    if isinstance(example.expected, str):
        return f"EXACT([here],{quoted(example.expected)})"
    return f"AND(ISNUMBER([here]),ABS([here]-({example.expected!r}))<={example.tolerance:.3G})"


def _ranges() -> list[Block]:
    payoffs = [Column("left", "Left", values=[3, -2]), Column("right", "Right", values=[-1, 4])]
    rolls = [Column("roll", "Roll", values=[6, None, 1, 6])]
    return [
        Section("payoffs", [Table("payoffs", payoffs)]),
        Section("rolls", [Table("rolls", rolls)]),
    ]
