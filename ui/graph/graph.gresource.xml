<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/graph">
    <file>stops.ui</file>
    <file>palette.ui</file>
    <file>pane.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/icons/scalable/actions">
    <file>sheen-graph-symbolic.svg</file>
  </gresource>
</gresources>
