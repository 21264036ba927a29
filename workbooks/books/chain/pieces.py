"""What the sheets share."""

from ludosheet.workbooks.definition.formulas import F

CHAIN = "rules,start,goal"
PLANNED = f"{CHAIN},planned,aim"
TARGETS = (0.5, 0.9, 0.99)
# Means run from 0.003 to 1E+33.
AMOUNT = "[<1000]#,##0.00;[<1000000000000]#,##0;0.00E+00"


def amount(value: str) -> F:
    """A mean in a sentence: 3.17, 9,830 or 2.07E+33."""
    size, power = f"ABS({value})", f"INT(LOG10(ABS({value})))"
    extreme = f'FIXED({value}/10^{power},2)&IF({size}>1,"E+","E")&{power}'
    plain = f"FIXED({value},IF(OR({size}>=1000,{value}=INT({value})),0,IF({size}<0.1,4,2)))"
    return F(f"IF(OR({size}>=1E+12,AND({size}>0,{size}<0.001)),{extreme},{plain})")
