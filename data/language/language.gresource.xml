<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/language">
    <file>sheen-basic.lang</file>
    <file>sheen-glsl.lang</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/schemes">
    <file>sheen-dark.xml</file>
    <file>sheen-light.xml</file>
  </gresource>
</gresources>
