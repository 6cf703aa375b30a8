<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/maps">
    <file>map-editor.ui</file>
  </gresource>
</gresources>
