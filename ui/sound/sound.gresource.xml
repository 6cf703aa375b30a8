<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/sound">
    <file>designer.ui</file>
    <file>song-editor.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
