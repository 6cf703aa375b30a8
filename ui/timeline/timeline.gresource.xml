<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/timeline">
    <file preprocess="xml-stripblanks">meter.ui</file>
    <file preprocess="xml-stripblanks">timeline.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
