<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/studio">
    <file>studio.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/icons/scalable/actions">
    <file alias="sheen-image-symbolic.svg">icons/sheen-image-symbolic.svg</file>
    <file alias="sheen-map-symbolic.svg">icons/sheen-map-symbolic.svg</file>
    <file alias="sheen-song-symbolic.svg">icons/sheen-song-symbolic.svg</file>
    <file alias="sheen-sound-symbolic.svg">icons/sheen-sound-symbolic.svg</file>
  </gresource>
</gresources>
