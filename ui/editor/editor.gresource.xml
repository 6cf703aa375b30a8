<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/editor">
    <file>editor.ui</file>
    <file>find-bar.ui</file>
    <file>fixes.ui</file>
    <file>match-row.ui</file>
    <file>project-search.ui</file>
    <file>proposal-list.ui</file>
    <file>proposal-row.ui</file>
    <file>question.ui</file>
    <file>search-form.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
