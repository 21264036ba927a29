Option Explicit
Option Private Module

' Carries a call to Python through xlwings' DLL. Nothing here reads a setting, so no workbook can
' choose what is started, and the DLL keeps one Python for as long as the command is the same.
' Built for: {origin}

#If Win64 Then
Private Const DLL_NAME As String = "xlwings64-{xlwings}.dll"
Private Declare PtrSafe Function ActivateServer Lib "xlwings64-{xlwings}.dll" Alias "XLPyDLLActivateAuto" (ByRef server As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#Else
Private Const DLL_NAME As String = "xlwings32-{xlwings}.dll"
Private Declare PtrSafe Function ActivateServer Lib "xlwings32-{xlwings}.dll" Alias "XLPyDLLActivateAuto" (ByRef server As Variant, ByVal commandLine As String, ByVal mode As Long) As Long
#End If
Private Declare PtrSafe Function LoadLibrary Lib "kernel32" Alias "LoadLibraryA" (ByVal fileName As String) As LongPtr

Private Const START_IF_NEEDED As Long = 1
Private Const REST_SECONDS As Long = 10

Private dllLoaded As Boolean
Private restingUntil As Date

Public Function CallPython(ByVal formulaName As String, ByVal arguments As Variant) As Variant
    Dim server As Variant
    On Error GoTo failed
    If Connected(server) Then
        CallPython = WithErrors(server.CallUDF("{module}", formulaName, PlainValues(arguments)))
    Else
        CallPython = CVErr(xlErrName) ' as if the add-in were missing, which templates explain
    End If
    Exit Function
failed:
    CallPython = CVErr(xlErrValue)
End Function

' After a failure it does not try for a while, or a sheet would wait once for each formula.
Private Function Connected(ByRef server As Variant) As Boolean
    If Now < restingUntil Then Exit Function
    If Not dllLoaded Then dllLoaded = LoadLibrary({python_folder} & DLL_NAME) <> 0
    If Not dllLoaded Then dllLoaded = LoadLibrary({parent_folder} & DLL_NAME) <> 0
    If dllLoaded Then Connected = (ActivateServer(server, {command}, START_IF_NEEDED) = 0)
    If Not Connected Then restingUntil = DateAdd("s", REST_SECONDS, Now)
End Function

' Ranges cross as values, since Python would have to call back into Excel to read an object.
Private Function PlainValues(ByVal arguments As Variant) As Variant
    Dim plain() As Variant, i As Long
    PlainValues = Array()
    If UBound(arguments) < 0 Then Exit Function
    ReDim plain(0 To UBound(arguments))
    For i = 0 To UBound(arguments)
        If IsObject(arguments(i)) Then
            plain(i) = ValuesOf(arguments(i))
        Else
            plain(i) = arguments(i)
        End If
    Next i
    PlainValues = plain
End Function

' A range that runs to the edge of the sheet, such as A:A, stops where the sheet's contents do.
Private Function ValuesOf(ByVal area As Range) As Variant
    Dim nRows As Long, nColumns As Long, used As Range
    If area.Areas.Count > 1 Then
        ValuesOf = CVErr(xlErrValue) ' Value2 would give the first area alone
        Exit Function
    End If
    nRows = area.Rows.Count
    nColumns = area.Columns.Count
    If area.Row + nRows > area.Worksheet.Rows.Count Then
        Set used = area.Worksheet.UsedRange
        nRows = AtLeastOne(used.Row + used.Rows.Count - area.Row)
    End If
    If area.Column + nColumns > area.Worksheet.Columns.Count Then
        Set used = area.Worksheet.UsedRange
        nColumns = AtLeastOne(used.Column + used.Columns.Count - area.Column)
    End If
    ValuesOf = area.Resize(nRows, nColumns).Value2
End Function

Private Function AtLeastOne(ByVal size As Long) As Long
    AtLeastOne = IIf(size < 1, 1, size)
End Function

' xlwings returns one cell as a value, one row as a flat array and the rest as rows and columns.
Private Function WithErrors(ByVal result As Variant) As Variant
    Dim r As Long, c As Long
    If Not IsArray(result) Then
        result = Unmarked(result)
    ElseIf IsFlat(result) Then
        For c = LBound(result) To UBound(result)
            result(c) = Unmarked(result(c))
        Next c
    Else
        For r = LBound(result, 1) To UBound(result, 1)
            For c = LBound(result, 2) To UBound(result, 2)
                result(r, c) = Unmarked(result(r, c))
            Next c
        Next r
    End If
    WithErrors = result
End Function

Private Function IsFlat(ByRef table As Variant) As Boolean
    IsFlat = True
    On Error Resume Next
    IsFlat = UBound(table, 2) < LBound(table, 2)
End Function

Private Function Unmarked(ByVal cell As Variant) As Variant
    Dim mark As String
    Unmarked = cell
    If VarType(cell) <> vbString Then Exit Function
    mark = {error_mark}
    If Left$(cell, Len(mark)) = mark Then Unmarked = CVErr(CLng(Mid$(cell, Len(mark) + 1)))
End Function
