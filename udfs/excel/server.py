"""The Python that Excel starts: xlwings' COM server, under the class id that its DLL chose."""

import importlib
import sys

import xlwings

from ludosheet.udfs.excel.protocol import MODULE

if __name__ == "__main__":
    importlib.import_module(MODULE)  # a broken environment fails here, once, and not in each cell
    xlwings.serve(sys.argv[1])
