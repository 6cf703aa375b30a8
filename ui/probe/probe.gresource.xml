<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/probe">
    <file preprocess="xml-stripblanks">pass-chooser.ui</file>
    <file preprocess="xml-stripblanks">probe.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
