<?xml version="1.0" encoding="UTF-8"?>
<!-- A key keeps its name and meaning for good. A new meaning gets a new key. -->
<schemalist>
  <schema id="org.sheenbasic.Sheen" path="/org/sheenbasic/Sheen/">
    <key name="version" type="u">
      <default>1</default>
      <summary>The version of these settings</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>"system"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="use-system-font" type="b">
      <default>true</default>
      <summary>Show code in the system’s monospace font</summary>
    </key>
    <key name="font" type="s">
      <default>"Monospace 10"</default>
      <summary>The font and size of code, when it is not the system’s</summary>
    </key>
    <key name="window-size" type="(ii)">
      <default>(1280, 800)</default>
      <summary>The window’s width and height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="show-sidebar" type="mb">
      <default>nothing</default>
      <summary>Whether the files and the outline are shown</summary>
      <description>Until this is set, they are shown for a folder but not for a lone file.</description>
    </key>
    <key name="sidebar-width" type="i">
      <default>180</default>
      <summary>The width of the files and the outline</summary>
    </key>
    <key name="picture-width" type="i">
      <default>0</default>
      <summary>The width of the picture and the inspector, or 0 to suit the window</summary>
    </key>
    <key name="show-panel" type="b">
      <default>true</default>
      <summary>Whether the panel under the code is shown</summary>
    </key>
    <key name="panel-height" type="i">
      <default>140</default>
      <summary>The height of the panel under the code</summary>
    </key>
    <key name="games-folder" type="ay">
      <default>b''</default>
      <summary>The folder that a new game was last saved in</summary>
    </key>
    <key name="export-choices" type="a{sv}">
      <default>{}</default>
      <summary>The target, title and icon that each game was last exported with</summary>
    </key>
  </schema>
</schemalist>
