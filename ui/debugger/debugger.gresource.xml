<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/debugger">
    <file preprocess="xml-stripblanks">condition.ui</file>
    <file preprocess="xml-stripblanks">debugger.ui</file>
    <file preprocess="xml-stripblanks">prompt.ui</file>
    <file preprocess="xml-stripblanks">variable-row.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/icons/scalable/actions">
    <file alias="debug-continue-symbolic.svg">icons/debug-continue-symbolic.svg</file>
    <file alias="debug-step-over-symbolic.svg">icons/debug-step-over-symbolic.svg</file>
    <file alias="debug-step-into-symbolic.svg">icons/debug-step-into-symbolic.svg</file>
    <file alias="debug-step-out-symbolic.svg">icons/debug-step-out-symbolic.svg</file>
    <file alias="debug-clear-symbolic.svg">icons/debug-clear-symbolic.svg</file>
  </gresource>
</gresources>
