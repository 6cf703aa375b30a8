<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/phone">
    <file>phone.ui</file>
  </gresource>
</gresources>
