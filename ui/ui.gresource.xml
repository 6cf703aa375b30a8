<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen">
    <file>name-dialog.ui</file>
    <file>notice.ui</file>
    <file>shell/preferences.ui</file>
    <file>shell/style.css</file>
    <file>shell/window.ui</file>
    <file>preview/clock.ui</file>
    <file>preview/solo.ui</file>
    <file>preview/status.ui</file>
    <file>runner/runner.ui</file>
    <file>panel/console.ui</file>
    <file>panel/problem-row.ui</file>
    <file>panel/problems.ui</file>
    <file>inspector/color-control.ui</file>
    <file>inspector/inspector.ui</file>
    <file>inspector/number-control.ui</file>
    <file>inspector/row.ui</file>
    <file>inspector/style.css</file>
    <file>inspector/vector-control.ui</file>
  </gresource>
</gresources>
