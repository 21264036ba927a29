"""The built add-in in a VBA interpreter with a model of Excel, joined to xlwings' real call path.

Only Windows' part is stood in for: the two declared DLL functions, and COM's copying of values.
"""

import re

from pyopenvba import ExcelFile
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter import EMPTY, MISSING, VBAArray, VBAErrorValue, VBAObject, method

from ludosheet.udfs.excel.protocol import COM_ERROR_BASE
from tests.support.xlwings_path import MISSING_ARGUMENT, server

_DECLARED_FUNCTIONS = """
Public Windows_ As Object

Public Function LoadLibrary(ByVal fileName As String) As Long
    LoadLibrary = Windows_.Load(fileName)
End Function

Public Function ActivateServer(ByRef server As Variant, ByVal line As String, ByVal mode As Long)
    ActivateServer = Windows_.Start(line)
    Set server = Windows_
End Function
"""


class Windows(VBAObject):
    """Records what the add-in asks for. `dlls` are the files that exist; None means any."""

    def __init__(self):
        self.dlls, self.python_starts = None, True
        self.commands, self.calls = [], []

    @method
    def Load(self, name):
        return int(self.dlls is None or name in self.dlls)

    @method
    def Start(self, command):
        self.commands.append(command)
        return 0 if self.python_starts else -2147467259

    @method
    def CallUDF(self, module, name, arguments):
        self.calls.append((module, name, _to_python(arguments)))
        return _to_vba(server().CallUDF(*self.calls[-1]))


def _to_python(value):
    if isinstance(value, VBAArray):
        spans = [range(low, high + 1) for low, high in value.bounds]
        if len(spans) == 1:
            return tuple(_to_python(value.get([i])) for i in spans[0])
        return tuple(tuple(_to_python(value.get([r, c])) for c in spans[1]) for r in spans[0])
    if value is MISSING:
        return MISSING_ARGUMENT
    if isinstance(value, VBAErrorValue):
        return COM_ERROR_BASE + value.number
    assert not isinstance(value, VBAObject), "an object was passed where a value should be"
    return None if value is EMPTY else value


def _to_vba(value):
    if not isinstance(value, list):
        assert type(value) in (float, str, bool)
        return value
    if not isinstance(value[0], list):
        return VBAArray([(0, len(value) - 1)], items=list(map(_to_vba, value)))
    by_column = [_to_vba(cell) for column in zip(*value, strict=True) for cell in column]
    return VBAArray([(0, len(value) - 1), (0, len(value[0]) - 1)], items=by_column)


class Excel(ExcelApplication):
    def __init__(self, addin):
        super().__init__()
        self.add_workbook()
        with ExcelFile(addin) as file:
            sources = file.vba_modules()
        for name, source in sources.items():
            if name.startswith("Ludosheet"):
                self.add_module(
                    re.sub(r"(?m)^(Attribute|Private Declare) .*$", "", source), name=name
                )
        self.windows = Windows()
        stand_ins = self.add_module(_DECLARED_FUNCTIONS, name="StandIns")
        stand_ins.initialise()
        stand_ins.variables["windows_"].set(self.windows)
