"""What to tell someone whose notation stops making sense, often because it is another roller's."""

import difflib
import re
from collections.abc import Collection

from ludosheet.core.notation.language.signatures import SIGNATURES

FUNCTIONS = tuple(SIGNATURES)

NO_FACES = "the faces are missing. Write it like 2d6, d% or 4dF, or list them, as in d{0,0,1,2}."

AFTER_A_NAME = "only keeps and drops follow a name. Put other modifiers where it is given."

_TEST_THE_TOTAL = (
    'To test the total, give the target to ROLL_PROB, as in ROLL_PROB("1d20+5", 15), or write '
    "if(1d20+5>=15, 1, 0)."
)
DIFFERS = "means different things in different dice rollers."
_STRICT = f"write >= or <=, since a bare < or > {DIFFERS}"
_LABEL = "a label follows its dice, in one pair of square brackets, as in 2d6[fire]."
_TEST_TIMES = re.compile(r"\(([^()<>=]+[<>=]+[^()<>=]+)\)\*(\([^()]+\)|\w+)")

# A pattern for the text that is left, and the advice. {n} is the number that follows, and {total}
# is how to test a total.
_AFTER_A_VALUE = (
    (r"[<>](?!=)", f"{_STRICT} {{total}}"),
    (r"[<>]?=", "only single dice can be compared, as in 10d10>=8. {total}"),
    (r"\?", "a choice is written with if. Write it like if(1d20+7>=15, 2d6+4, 0)."),
    (r"and|or|&|\|", "tests are joined in front, inside if. Write it like and(a>=3, b>=3)."),
    (r"k[hl]|d[hl]|r[or]|xo|!", "a modifier goes right after its dice. Write it like 4d6kh3+2."),
    (rf"\(|(?:{'|'.join(FUNCTIONS)})\(", "a sign is missing. Write * to multiply, or + to add."),
    (
        r"ra",
        "Avrae's ra explodes one die at most, which has no modifier here. xo{n} explodes each.",
    ),
    (r"r", f'"r" {DIFFERS} Write ro{{n}} to reroll once, or rr{{n}} to reroll until it fails.'),
    (r"k", f'"k" {DIFFERS} Write kh{{n}} to keep the highest, or kl{{n}} for the lowest.'),
    (r"adv|dis", "write 2d20kh1 for advantage, and 2d20kl1 for disadvantage."),
    (r"d", '"d" cannot follow here. Write dl{n} to drop the lowest, + to add dice, or (1d4)d6.'),
    (r"x", '"x" is not a sign here. Write * to multiply, or ! to explode.'),
    (r"ie", "write ! to explode as often as it happens, as in 3d6! or 3d6!>=5."),
    (r"e(?![a-z])", f'"e" {DIFFERS} Write ! to explode as often as it happens, or xo for once.'),
    (r"p(?![a-z])|p[hl]", "to drop the lowest or the highest dice, write dl{n} or dh{n}."),
    (r"cs", '"cs" is not needed. To count successes, write the comparison alone, as in 10d10>=8.'),
    (r"f(?![a-z])", "failures come after a count of successes. Write it like 6d10>=6f1."),
    (r"m[ia]", "write min{n} or max{n}, right after the dice, to clamp each die."),
    (r"[wt][0-9]", 'dice are written with "d". Write it like 3d6.'),
    (r"\)", "this bracket closes nothing. Remove it, or add a ( before."),
    (r"\}", "this brace closes nothing. Remove it, or add a { before."),
    (r"\{", "a set of faces follows a modifier or =. Write it like 8d6rr{1,2} or 7d10={9,10}."),
    (r"[][]", _LABEL),
    (r";", "a semicolon only ends a name or an argument. Write it like a=1d6; a*a."),
    (r",", "a comma only separates arguments and items. Write decimals with a point: 1.5."),
    (r":|\.\.", "this lists faces, which follow a d. Write it like d{0:4,1..3}."),
    (r"\.", "dice and their modifiers take whole numbers. Remove the decimals."),
)


def advice_for_total(text: str) -> str:
    """For a comparison that was meant for a total, somewhere in the text."""
    if not (product := _TEST_TIMES.search(text)):
        return _TEST_THE_TOTAL
    choice = f"if({product[1]}, {product[2].strip('()')}, 0)"
    return f"To roll only when a total passes, write {choice}. ROLL_PROB gives a total's chance."


def advice_after_value(text: str, at: int, names: Collection[str]) -> str:
    """For what stands at a place where a sign or the end should."""
    rest = text[at:]
    if _first_word(rest) in names:
        return "a sign is missing before the name. Write * to multiply, or + to add."
    if rerolls := re.match(r"(?:r[0-9]{1,15}){2,}", rest):
        faces = "{" + rerolls[0][1:].replace("r", ",") + "}"
        return f'"r" {DIFFERS} Write rr{faces} to reroll until none is left, or ro{faces} for once.'
    number = re.match(r"[a-z]+((?:[<>]=)?[0-9]{1,15}|\{[0-9,.]{1,30}\})", rest)
    for pattern, advice in _AFTER_A_VALUE:
        if re.match(pattern, rest):
            advice = advice.replace("{total}", advice_for_total(text))
            return advice.replace("{n}", number[1] if number else "1")
    return (
        f"{_first_piece(rest)} is not part of the notation. Write a sign (+ - * /) or a "
        "modifier (kh kl dh dl ro rr ! !! !p !!p xo min max >= <= =)."
    )


def advice_for_value(rest: str, names: Collection[str]) -> str:
    """For `rest`, which stands where dice, a number or a name should."""
    word, piece = _first_word(rest), _first_piece(rest) if rest else ""
    after = rest[len(word) :]
    if word in SIGNATURES:
        return f"{word} needs brackets. Write it like {SIGNATURES[word].example}."
    if word == "round":
        return "there is no round. Write floor(…) to round down, or ceil(…) to round up."
    if word[-1:] == "d" and word[:-1] in names:
        return f"a named number of dice needs brackets. Write it like ({word[:-1]})d6."
    if any(word.startswith((f"{name}and", f"{name}or")) for name in names):
        return "tests are joined in front. Write it like and(a>=3, b>=3)."
    if any(re.fullmatch(rf"{name}(?:r[or]|xo|min|max)", word) for name in names):
        return AFTER_A_NAME
    if not after.startswith("(") and (near := difflib.get_close_matches(word[:60], names, n=1)):
        return f"{piece} is not a name here. The nearest that is known is {near[0]}."
    near = difflib.get_close_matches(word[:12], FUNCTIONS, n=1)
    if near and (after.startswith("(") or not names):
        return f"{piece} is not dice or a number. Write it like {SIGNATURES[near[0]].example}."
    if re.fullmatch(r"[lh]", rest):
        return "to drop the lowest or the highest die, write 4d6dl1 or 4d6dh1."
    if word == "d":
        return NO_FACES
    if word and after.startswith("("):
        return f"{piece} is not a function. Use one of these: {', '.join(FUNCTIONS)}."
    if word and re.match(r"[0-9]+=", after):
        return "a name has only letters and underscores. Write it like first_hit=1d6; first_hit."
    if word:
        known = f" The names here are {', '.join(names)}." if names else ""
        return (
            f"{piece} is not a name here.{known} Give it first, as in {word[:12]}=1d6; and so on."
        )
    if rest.startswith("["):
        return _LABEL
    found = f"{piece} is not dice or a number" if rest else "something is missing"
    return f"{found}. Write dice, such as 2d6, or a number."


def advice_for_condition(rest: str, modifier: str) -> str:
    if modifier in ("ro", "rr") and (strict := re.match(r"([<>])([0-9]{1,15})", rest)):
        sign, face = strict[1], int(strict[2])
        nearest = face + 1 if sign == ">" else face - 1
        return (
            f"{_STRICT} To leave out {face}, as Avrae does, write {modifier}{sign}={nearest}; to "
            f"take it in, {modifier}{sign}={face}."
        )
    if re.match(r"[<>](?!=)", rest):
        return f"{_STRICT} {_TEST_THE_TOTAL}"
    if re.match(r"[a-z(]", rest):
        return (
            f"a condition takes a written number, and no name or roll. Write it like {modifier}1."
        )
    return f"a number is missing. Write it like {modifier}1."


def advice_for_test(rest: str) -> str:
    """For `rest`, which stands where a test's comparison should."""
    if rest.startswith("!="):
        return 'write <> for "is not".'
    return (
        "a test compares two totals, with = <> < <= > or >=, and has no brackets round it. Write "
        "it like if(2d6>=7, 1, 0), or to test a count, if((5d10>=8)>=2, 1, 0)."
    )


def advice_for_e(face: str) -> str:
    return (
        f'"e{face}" {DIFFERS} Write !{face} to explode as often as it happens, as Avrae does, or '
        f"xo>={face} to explode once, as Dice Maiden does."
    )


def advice_for_explosion_in_test(dice: str, test: str) -> str:
    other = ', or <> for "is not"' if dice.endswith("!") and test.startswith("=") else ""
    return (
        f"{test} could say which faces explode, or test the total. Write ({dice}){test} to test "
        f"the total{other}, or put the dice and their condition in brackets."
    )


def _first_word(rest: str) -> str:
    word = re.match(r"[^\W\d]*", rest)
    return word[0] if word else ""


def _first_piece(rest: str) -> str:
    if not rest[0].isprintable():
        return f"the invisible character U+{ord(rest[0]):04X}"
    return f'"{_first_word(rest)[:12] or rest[0]}"'
