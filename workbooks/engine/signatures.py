"""The built-ins that the tests check against LibreOffice Calc, and what each argument takes.

    v  one value; over an array, the function is applied to each cell
    n  one value, read as a number
    t  one value, read as text
    r  a range or an array
    a  the same, and its operators work on whole arrays even in an ordinary formula
    w  a range whose size or place counts, so a whole column stays whole
    p  a value or a range, which the function passes on

The last letter repeats, or all those after a "|". A result is one value unless ">t" says that it
is text, or ">a" an array.
"""

from typing import NamedTuple


class Signature(NamedTuple):
    first: str
    repeating: str
    result: str

    def takes(self, position: int) -> str:
        if position < len(self.first):
            return self.first[position]
        return self.repeating[(position - len(self.first)) % len(self.repeating)]


_GROUPS = {
    "v": """
        ABS ACOS ADDRESS ASIN ATAN ATAN2 BETA.DIST BETA.INV BETADIST BETAINV BIN2DEC BINOM.INV
        BITAND BITOR BITXOR CHAR CHISQ.INV COMBIN COMBINA CONFIDENCE CONFIDENCE.NORM COS COSH
        CRITBINOM DATE DATEDIF DATEVALUE DAY DAYS DEC2BIN DEC2HEX DEGREES EDATE EOMONTH ERF ERFC
        ERROR.TYPE EVEN EXP FACT FACTDOUBLE FALSE FV GAMMA GAMMALN HEX2DEC HOUR HYPGEOM.DIST
        HYPGEOMDIST IFS INT ISBLANK ISERR ISERROR ISEVEN ISLOGICAL ISNA ISNONTEXT ISNUMBER ISODD
        ISOWEEKNUM ISTEXT LN LOG LOG10 MINUTE MOD MONTH MROUND N NA NEGBINOM.DIST NEGBINOMDIST
        NORM.DIST NORM.INV NORM.S.DIST NORM.S.INV NORMDIST NORMINV NORMSDIST NORMSINV NOT NOW NPER
        NUMBERVALUE ODD PERMUT PI PMT POWER PV QUOTIENT RADIANS RAND ROMAN ROUND ROUNDDOWN ROUNDUP
        SECOND SIGN SIN SINH SQRT STANDARDIZE SWITCH T T.INV T.INV.2T TAN TANH TIME TIMEVALUE
        TINV TODAY TRUE TRUNC UNICHAR VALUE WEEKDAY WEEKNUM YEAR YEARFRAC
    """,
    "v>t": "FIXED",
    "vt>t": "TEXT",
    "n": """
        BINOM.DIST BINOMDIST CEILING CEILING.MATH CHIDIST CHIINV CHISQ.DIST CHISQ.DIST.RT
        CHISQ.INV.RT EXPON.DIST EXPONDIST FLOOR FLOOR.MATH GAMMA.DIST POISSON POISSON.DIST
        RANDBETWEEN T.DIST T.DIST.2T T.DIST.RT TDIST
    """,
    "t": "ARABIC CODE EXACT LEN UNICODE",
    "t>t": "CLEAN CONCATENATE LOWER PROPER TRIM UPPER",
    "tv>t": "LEFT MID REPT RIGHT",
    "ttv": "FIND",
    "ttn": "SEARCH",
    "tttv>t": "SUBSTITUTE",
    "tnnt>t": "REPLACE",
    "r": """
        AND AVEDEV AVERAGE AVERAGEA COUNT COUNTA DEVSQ GCD GEOMEAN HARMEAN KURT LCM MAX MEDIAN MIN
        MULTINOMIAL OR PRODUCT SKEW STDEV STDEV.P STDEV.S STDEVP SUM SUMSQ VAR VAR.P VAR.S VARP
        XOR
    """,
    "r>t": "CONCAT",
    "tnr>t": "TEXTJOIN",
    "a": """
        CHISQ.TEST CHITEST CORREL COVAR COVARIANCE.P COVARIANCE.S INTERCEPT MDETERM MODE MODE.SNGL
        PEARSON RSQ SLOPE SUMPRODUCT SUMXMY2 TYPE
    """,
    "a>a": "FREQUENCY MINVERSE MMULT TRANSPOSE",
    "rv": """
        COUNTIF LARGE PERCENTILE PERCENTILE.EXC PERCENTILE.INC QUARTILE QUARTILE.EXC QUARTILE.INC
        SMALL
    """,
    "rvr": "AVERAGEIF SUMIF",
    "|rv": "COUNTIFS",
    "r|rv": "AVERAGEIFS MAXIFS MINIFS SUMIFS",
    "va": "FORECAST LOOKUP",
    "vr": "NPV",
    "vrn": "MATCH",
    "vrv": "HLOOKUP RANK RANK.AVG RANK.EQ VLOOKUP",
    "vvr": "NETWORKDAYS WORKDAY",
    "w": "COLUMN COLUMNS COUNTBLANK ROW ROWS",
    "wv": "INDEX OFFSET",
    "tv": "INDIRECT",
    "vp": "CHOOSE IF IFERROR IFNA",
}


def _signature(spelling: str) -> Signature:
    letters, _, result = spelling.partition(">")
    first, _, repeating = letters.partition("|")
    return Signature(first, repeating or first[-1], result)


CHECKED = {name: _signature(key) for key, names in _GROUPS.items() for name in names.split()}
OPERATOR = _signature("v")
