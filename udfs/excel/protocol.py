"""What VBA and Python agree on."""

MODULE = "ludosheet.udfs.excel.module"
COM_ERROR_BASE = -2146828288
ERROR_NUMBERS = {
    "#NULL!": 2000,
    "#DIV/0!": 2007,
    "#VALUE!": 2015,
    "#REF!": 2023,
    "#NAME?": 2029,
    "#NUM!": 2036,
    "#N/A": 2042,
    "#SPILL!": 2045,
    "#CALC!": 2050,
}
# A UDF cannot return an error through COM. It returns this and the number, for VBA's CVErr.
ERROR_MARK = "\x01ludosheet:"
