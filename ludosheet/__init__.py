"""Exact odds and best strategies for games.

Each formula is a function of the same name in lower case. It takes lists or numpy arrays for
ranges and None for a skipped argument, returns tables as lists of rows, and raises `LudoError`
where a cell would show an error.
"""

# The order of the families here is their order in the help.
# isort: off
from ludosheet.udfs.functions.games import *
from ludosheet.udfs.functions.odds import *
from ludosheet.udfs.functions.pity import *
from ludosheet.udfs.functions.dice import *
from ludosheet.udfs.functions.dice_planning import *
from ludosheet.udfs.functions.roll import *
from ludosheet.udfs.functions.deck import *
from ludosheet.udfs.functions.chain import *
from ludosheet.udfs.functions.venture import *
from ludosheet.udfs.functions.skill import *
from ludosheet.udfs.functions.help import *

# isort: on
from ludosheet.core.errors import LudoError as LudoError
from ludosheet.udfs.version import VERSION as _VERSION

__version__ = _VERSION
