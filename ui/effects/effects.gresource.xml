<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/effects">
    <file preprocess="xml-stripblanks">effects.ui</file>
    <file preprocess="xml-stripblanks">card.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/icons/scalable/actions">
    <file>sheen-effects-symbolic.svg</file>
  </gresource>
</gresources>
