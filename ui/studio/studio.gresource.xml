<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/sheenbasic/Sheen/studio">
    <file>easel.ui</file>
    <file>studio.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/sheenbasic/Sheen/icons/scalable/actions">
    <file alias="sheen-ellipse-symbolic.svg">icons/sheen-ellipse-symbolic.svg</file>
    <file alias="sheen-eraser-symbolic.svg">icons/sheen-eraser-symbolic.svg</file>
    <file alias="sheen-fill-symbolic.svg">icons/sheen-fill-symbolic.svg</file>
    <file alias="sheen-hitbox-symbolic.svg">icons/sheen-hitbox-symbolic.svg</file>
    <file alias="sheen-image-symbolic.svg">icons/sheen-image-symbolic.svg</file>
    <file alias="sheen-line-symbolic.svg">icons/sheen-line-symbolic.svg</file>
    <file alias="sheen-map-symbolic.svg">icons/sheen-map-symbolic.svg</file>
    <file alias="sheen-onion-symbolic.svg">icons/sheen-onion-symbolic.svg</file>
    <file alias="sheen-origin-symbolic.svg">icons/sheen-origin-symbolic.svg</file>
    <file alias="sheen-pencil-symbolic.svg">icons/sheen-pencil-symbolic.svg</file>
    <file alias="sheen-rectangle-symbolic.svg">icons/sheen-rectangle-symbolic.svg</file>
    <file alias="sheen-select-symbolic.svg">icons/sheen-select-symbolic.svg</file>
    <file alias="sheen-song-symbolic.svg">icons/sheen-song-symbolic.svg</file>
    <file alias="sheen-sound-symbolic.svg">icons/sheen-sound-symbolic.svg</file>
    <file alias="sheen-terrain-symbolic.svg">icons/sheen-terrain-symbolic.svg</file>
  </gresource>
</gresources>
