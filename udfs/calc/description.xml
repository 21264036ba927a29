<?xml version="1.0" encoding="UTF-8"?>
<description xmlns="http://openoffice.org/extensions/description/2006"
  xmlns:xlink="http://www.w3.org/1999/xlink">
  <identifier value="{identifier}"/>
  <version value="{version}"/>
  <display-name><name lang="en">ludosheet</name></display-name>
  <extension-description><src xlink:href="about.txt" lang="en"/></extension-description>
</description>
