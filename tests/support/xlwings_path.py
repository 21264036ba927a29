"""xlwings' real call path, from its COM server down, with stand-ins for the parts of Windows."""

import atexit
import ctypes
import functools
import importlib
import sys
from unittest import mock

from ludosheet.udfs.excel.protocol import MODULE

MISSING_ARGUMENT = -2147352572


_WINDOWS_MODULES = [
    *("win32api", "win32con", "win32gui", "win32process", "win32event", "win32timezone"),
    *("win32com", "win32com.client", "win32com.server", "win32com.server.dispatcher"),
    *("win32com.server.policy", "win32com.server.util", "pywintypes", "pythoncom"),
]


@functools.cache
def server():
    """The object whose CallUDF the add-in's VBA calls."""
    import xlwings

    if sys.platform != "win32":
        _stand_in_for_windows()
        windows = dict.fromkeys(("oledll", "windll", "PyDLL"), mock.MagicMock())
        with mock.patch.multiple(ctypes, create=True, **windows):
            backend = importlib.import_module("xlwings._xlwindows")
        atexit.unregister(backend.cleanup)
        xlwings.engines.add(xlwings.Engine(impl=backend.engine))
        xlwings.engines.active = xlwings.engines["excel"]
    return importlib.import_module("xlwings.com_server").XLPython()


def call_udf(name, *arguments):
    return server().CallUDF(MODULE, name, arguments)


def _stand_in_for_windows():
    for name in _WINDOWS_MODULES:
        sys.modules[name] = module = mock.MagicMock(name=name, __file__=name)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], child, module)
    for name in ("CDispatch", "DispatchBaseClass"):
        setattr(sys.modules["win32com.client"], name, type(name, (), {}))
    sys.modules["pywintypes"].TimeType = type("TimeType", (), {})
    sys.modules["pywintypes"].com_error = type("com_error", (Exception,), {})
    sys.modules["win32com.server.util"].unwrap.side_effect = ValueError("not a COM object")
