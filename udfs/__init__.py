"""The formulas: their declarations, the one runner, and the add-ins that carry them.

cells        cells and ranges, as every host hands them over
kinds        the kinds of argument, which convert and check
declaration  what is known about one formula
functions/   the declarations
registry     every formula, by name
runner       the one way into a formula
excel/ calc/ lite/   one adapter for each host
"""
