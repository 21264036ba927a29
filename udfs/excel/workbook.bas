Option Explicit

Private WithEvents Host As Application

Private Sub Workbook_Open()
    Set Host = Application
    TryToDescribe
End Sub

Private Sub Host_WorkbookActivate(ByVal Wb As Workbook)
    TryToDescribe
End Sub

' Excel refuses help for arguments while no workbook is open, so this waits for one.
Private Sub TryToDescribe()
    On Error GoTo refused
    DescribeFormulas
    Set Host = Nothing
refused:
    Me.Saved = True
End Sub
