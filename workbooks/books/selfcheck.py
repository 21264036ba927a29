"""The self-check: every documented example, run by the user's own spreadsheet program.

The file stores no passes. Each example waits for `running`, which is false while the file is made,
and which depends on the clock, so that a program works it out anew whenever it opens the file.
"""

from ludosheet.udfs import registry
from ludosheet.udfs.declaration import Example
from ludosheet.udfs.version import VERSION
from ludosheet.workbooks.internals import MISSING_ADD_IN
from ludosheet.workbooks.model import WHOLE, Book, Column, F, Figure, Note, Section, Sheet, Table
from ludosheet.workbooks.references import quoted

_KEYS = "press Ctrl+Alt+F9 in Excel, or Ctrl+Shift+F9 in Calc."
_NOT_CHECKED = f"Not checked yet. Click Enable Editing if it is offered, then {_KEYS}"
_AGAIN = f"To be sure that this is no saved result, enable editing and {_KEYS}"
_ERROR_TYPES = {"#DIV/0!": 2, "#VALUE!": 3, "#REF!": 4, "#NAME?": 5, "#NUM!": 6, "#N/A": 7}


def template() -> Book:
    return Book(
        "selfcheck",
        [
            Sheet("Verdict", "Does ludosheet work here?", _verdict(), guard=None),
            Sheet("Examples", "Every documented example", [_examples()], guard=None),
        ],
        method=[
            "The sheet Examples calls every ludosheet function with the examples in its "
            "documentation, and compares each result with the documented one, to the digits shown.",
            "The file comes with no results in it, and asks for a new calculation each time that it "
            "is opened. So what you see comes from your own spreadsheet program and add-in.",
        ],
        limits=[
            "A preview and Protected View calculate nothing. If you save this file, they show the "
            "verdict of that day.",
            "The examples give their arguments as constants, and each has a result of one cell. "
            "The other templates exercise ranges.",
            f"These are the examples of ludosheet {VERSION}. An older add-in may lack functions.",
        ],
    )


def _verdict() -> list[Note | Section | Figure]:
    first = 'INDEX(examples.function,MATCH("failed",examples.outcome,0))'
    failure = (
        f'failed&" of "&total&" examples failed, the first in "&{first}&". They are marked on the '
        'sheet Examples. Run “ludosheet doctor” in a terminal."'
    )
    success = f'"All good: all "&total&" examples gave the right result. "&{quoted(_AGAIN)}'
    verdict = (
        f'IF(running<>"yes",{quoted(_NOT_CHECKED)},IF(add_in="missing",{quoted(MISSING_ADD_IN)},'
        f"IF(failed>0,{failure},IF(passed=total,{success},{quoted(_NOT_CHECKED)}))))"
    )
    # While the file is made, each formula is calculated alone, in row 1.
    running = F('IF(AND(ROW()>1,NOW()>0),"yes","no")')
    add_in = F('IF(running="yes",IFERROR(LUDO_VERSION(),"missing"),"not asked")')
    figures = [
        Figure("Calculated on this machine", running, name="running"),
        Figure("Version of the add-in", add_in, name="add_in"),
        Figure("Examples", F("ROWS(examples.outcome)"), WHOLE, name="total"),
        Figure("Passed", F('COUNTIF(examples.outcome,"passed")'), WHOLE, name="passed"),
        Figure("Failed", F('COUNTIF(examples.outcome,"failed")'), WHOLE, name="failed"),
    ]
    return [Note(F(verdict), "answer", name="verdict", lines=3), Section("In detail", figures)]


def _examples() -> Table:
    listed = [
        (name, each) for name, formula in registry.FORMULAS.items() for each in formula.examples
    ]
    examples = [example for _, example in listed]
    columns = [
        Column("function", "Function", values=[name for name, _ in listed]),
        Column("documented", "Documented", values=[example.result for example in examples]),
        Column("here", "Result here", values=list(map(_result, examples)), width=26),
        Column(
            "outcome", "Outcome", values=list(map(_outcome, examples)), mark=F('[outcome]="failed"')
        ),
        Column("formula", "Formula", values=[example.formula for example in examples]),
    ]
    return Table("examples", columns)


def _result(example: Example) -> F:
    return F(f'IF(running="yes",{example.formula.removeprefix("=")},"not run")')


def _outcome(example: Example) -> F:
    expected = example.expected
    if not isinstance(expected, str):
        right = f"AND(ISNUMBER([here]),ABS([here]-({expected:.17G}))<={example.tolerance:.3G})"
    elif example.result in _ERROR_TYPES:
        right = f"ERROR.TYPE([here])={_ERROR_TYPES[example.result]}"
    else:
        right = f"EXACT([here],{quoted(expected)})"
    return F(f'IF(running="yes",IF(IFERROR({right},FALSE),"passed","failed"),"not run")')
