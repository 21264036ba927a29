"""What each argument of a built-in takes, and which built-ins are checked against Excel.

    value      one value; over an array, the function is applied to each cell
    number     one value, read as a number
    strict     the same, but TRUE or a range is #VALUE!, and it may not be skipped
    flag       one value, read as TRUE or FALSE
    text       one value, read as text
    criterion  one value, read as a condition such as ">5%"
    range      a range or an array
    array      the same, and its operators work on whole arrays even in an ordinary formula
    place      a range whose size or place counts, so a whole column stays whole
    any        a value or a range, which the function passes on

The last argument repeats, or those after "then". A result is one number, unless "->" says
otherwise; "any" is a value from among the arguments.
"""

from typing import NamedTuple

ONE_VALUE = frozenset({"value", "number", "strict", "flag", "text", "criterion"})


class Signature(NamedTuple):
    first: list[str]
    repeating: list[str]
    result: str

    def takes(self, position: int) -> str:
        if position < len(self.first):
            return self.first[position]
        return self.repeating[(position - len(self.first)) % len(self.repeating)]


_GROUPS = {
    "value": """
        BIN2DEC DATEVALUE ERROR.TYPE FALSE HEX2DEC ISBLANK ISERR ISERROR ISLOGICAL ISNA ISNONTEXT
        ISNUMBER ISTEXT N NA NOW NUMBERVALUE PI RAND TIMEVALUE TODAY TRUE
    """,
    "value -> any": "SWITCH T",
    "then flag value -> any": "IFS",
    "number": """
        ABS ACOS ASIN ATAN ATAN2 BETA.INV BETADIST BETAINV BINOM.INV BITAND BITOR BITXOR CEILING
        CEILING.MATH CHIDIST CHIINV CHISQ.DIST.RT CHISQ.INV CHISQ.INV.RT COMBIN COMBINA CONFIDENCE
        CONFIDENCE.NORM COS COSH CRITBINOM DAY DAYS DEGREES EVEN EXP FACT FLOOR FLOOR.MATH FV GAMMA
        GAMMALN HOUR HYPGEOMDIST INT ISOWEEKNUM LN LOG LOG10 MINUTE MOD MONTH NEGBINOMDIST NORM.INV
        NORMINV NORM.S.INV NORMSDIST NORMSINV NPER ODD PERMUT PMT POWER PV RADIANS RANDBETWEEN ROUND
        ROUNDDOWN ROUNDUP SECOND SIGN SIN SINH SQRT STANDARDIZE T.DIST.2T T.DIST.RT T.INV T.INV.2T
        TAN TANH TDIST TIME TINV TRUNC WEEKDAY YEAR
    """,
    "number -> date": "DATE",
    "number -> text": "CHAR ROMAN UNICHAR",
    "number flag": "NORM.S.DIST",
    "number number flag": "CHISQ.DIST EXPON.DIST EXPONDIST POISSON POISSON.DIST T.DIST",
    "number number flag -> text": "FIXED",
    "number number number flag": """
        BINOM.DIST BINOMDIST GAMMA.DIST NEGBINOM.DIST NORM.DIST NORMDIST
    """,
    "number number number flag number": "BETA.DIST",
    "number number number number flag": "HYPGEOM.DIST",
    "number number number flag value -> text": "ADDRESS",
    "number number value": "DATEDIF",
    "strict": "ERF ERFC FACTDOUBLE ISEVEN ISODD MROUND QUOTIENT VALUE",
    "strict number": "WEEKNUM",
    "strict strict number": "YEARFRAC",
    "strict -> date": "EDATE EOMONTH",
    "strict -> text": "DEC2BIN DEC2HEX",
    "strict strict range": "NETWORKDAYS",
    "strict strict range -> date": "WORKDAY",
    "flag": "NOT",
    "value text -> text": "TEXT",
    "text": "ARABIC CODE EXACT LEN UNICODE",
    "text -> text": "CLEAN CONCATENATE LOWER PROPER TRIM UPPER",
    "text number -> text": "LEFT MID REPT RIGHT",
    "text text number": "FIND SEARCH",
    "text text text number -> text": "SUBSTITUTE",
    "text number number text -> text": "REPLACE",
    "range": """
        AND AVEDEV AVERAGE AVERAGEA COUNT COUNTA DEVSQ GCD GEOMEAN HARMEAN KURT LCM MAX MEDIAN MIN
        MULTINOMIAL OR PRODUCT SKEW STDEV STDEV.P STDEV.S STDEVP SUM SUMSQ VAR VAR.P VAR.S VARP
        XOR
    """,
    "range -> text": "CONCAT",
    "text flag range -> text": "TEXTJOIN",
    "array": """
        CHISQ.TEST CHITEST CORREL COVAR COVARIANCE.P COVARIANCE.S INTERCEPT MDETERM MODE MODE.SNGL
        PEARSON RSQ SLOPE SUMPRODUCT SUMXMY2 TYPE
    """,
    "array -> array": "FREQUENCY MINVERSE MMULT TRANSPOSE",
    "range number": """
        LARGE PERCENTILE PERCENTILE.EXC PERCENTILE.INC QUARTILE QUARTILE.EXC QUARTILE.INC SMALL
    """,
    "range criterion range": "AVERAGEIF SUMIF",
    "then range criterion": "COUNTIF COUNTIFS",
    "range then range criterion": "AVERAGEIFS MAXIFS MINIFS SUMIFS",
    "number array": "FORECAST",
    "number number array": "AGGREGATE",
    "number range": "NPV SUBTOTAL",
    "number range number": "RANK RANK.AVG RANK.EQ",
    "value array -> any": "LOOKUP",
    "value range number": "MATCH",
    "value range number flag -> any": "HLOOKUP VLOOKUP",
    "place": "COLUMN COLUMNS COUNTBLANK ROW ROWS",
    "place number -> any": "INDEX OFFSET",
    "text value -> any": "INDIRECT",
    "flag any -> any": "IF",
    "number any -> any": "CHOOSE",
    "value any -> any": "IFERROR IFNA",
}
# These get a warning, as any function does that is not above: some form of theirs is wrong, or
# no result that Excel stored was at hand to check them against.
_UNCHECKED = """
    AGGREGATE BIN2DEC DATEDIF DEC2BIN DEC2HEX HEX2DEC MULTINOMIAL NETWORKDAYS NUMBERVALUE ROMAN
    SUMXMY2 WORKDAY
"""


def _signature(spelling: str) -> Signature:
    arguments, _, result = spelling.partition(" -> ")
    first, _, repeating = map(str.split, arguments.partition("then"))
    return Signature(first, repeating or first[-1:], result)


SIGNATURES = {name: _signature(key) for key, names in _GROUPS.items() for name in names.split()}
CHECKED = frozenset(SIGNATURES) - set(_UNCHECKED.split())
OPERATOR = _signature("value")
