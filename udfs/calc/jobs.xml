<?xml version="1.0" encoding="UTF-8"?>
<oor:component-data xmlns:oor="http://openoffice.org/2001/registry"
  oor:package="org.openoffice.Office" oor:name="Jobs">
  <node oor:name="Jobs">
    <node oor:name="ludosheet" oor:op="replace">
      <prop oor:name="Service"><value>org.ludosheet.OnLoad</value></prop>
      <prop oor:name="Context"><value>com.sun.star.sheet.SpreadsheetDocument</value></prop>
    </node>
  </node>
  <node oor:name="Events">
    <node oor:name="OnLoadFinished" oor:op="fuse">
      <node oor:name="JobList">
        <node oor:name="ludosheet" oor:op="replace"/>
      </node>
    </node>
  </node>
</oor:component-data>
