<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/manual">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">manual.ui</file>
  </gresource>
</gresources>
