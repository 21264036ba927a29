"""One formula, calculated through the installed add-in by a hidden Excel of its own."""

import xlwings

from ludosheet.udfs.excel import installation


def result(formula: str) -> object:
    with xlwings.App(visible=False, add_book=True) as excel:
        cell = excel.books[0].sheets[0].range("A1")
        # An Excel that a program starts does not load its add-ins.
        excel.api.Workbooks.Open(str(installation.location()), ReadOnly=True)
        cell.formula = formula
        excel.calculate()
        return cell.options(err_to_str=True).value
