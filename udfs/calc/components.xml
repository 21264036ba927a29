<?xml version="1.0" encoding="UTF-8"?>
<components xmlns="http://openoffice.org/2010/uno-components">
  <component loader="com.sun.star.loader.Python" uri="./addin.py">
    <implementation name="org.ludosheet.AddIn">
      <service name="org.ludosheet.AddIn"/>
      <service name="com.sun.star.sheet.AddIn"/>
    </implementation>
    <implementation name="org.ludosheet.OnLoad">
      <service name="org.ludosheet.OnLoad"/>
    </implementation>
  </component>
</components>
