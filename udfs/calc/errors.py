"""Calc's errors, each a NaN that carries a number. This runs in Calc's Python too."""

import struct

NUMBERS = {
    "#NUM!": 503,
    "#VALUE!": 519,
    "#NULL!": 521,
    "#REF!": 524,
    "#NAME?": 525,
    "#DIV/0!": 532,
    "#N/A": 32767,
}
_CODES = {number: code for code, number in NUMBERS.items()}
_QUIET_NAN = 0x7FF8 << 48


def as_nan(code: str) -> float:
    bits = _QUIET_NAN | NUMBERS.get(code, NUMBERS["#VALUE!"])
    return float(struct.unpack("d", struct.pack("Q", bits))[0])


def code_of(nan: float) -> str:
    return _CODES.get(struct.unpack("Q", struct.pack("d", nan))[0] & 0xFFFF, "#VALUE!")
