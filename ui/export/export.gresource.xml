<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/export">
    <file>dialog.ui</file>
    <file>output-row.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
