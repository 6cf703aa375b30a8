<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/pixels">
    <file>colors.ui</file>
    <file>pixel-editor.ui</file>
  </gresource>
</gresources>
