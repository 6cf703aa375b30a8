<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="sheen-dark" name="Sheen Dark" version="1.0">
  <metadata>
    <property name="variant">dark</property>
  </metadata>

  <color name="paper" value="#1E1D24"/>
  <color name="ink" value="#DEDCE6"/>
  <color name="line" value="#282731"/>
  <color name="faint" value="#666474"/>
  <color name="grey" value="#908EA0"/>
  <color name="violet" value="#C29DF7"/>
  <color name="blue" value="#7CB7FA"/>
  <color name="cyan" value="#62D2DC"/>
  <color name="green" value="#92D88F"/>
  <color name="orange" value="#FFAD70"/>
  <color name="gold" value="#E6CB7A"/>
  <color name="pink" value="#FA8FBE"/>

  <style name="text" foreground="ink" background="paper"/>
  <style name="cursor" foreground="ink"/>
  <style name="current-line" background="line"/>
  <style name="line-numbers" foreground="faint" background="paper"/>
  <style name="current-line-number" foreground="ink" background="line"/>
  <style name="draw-spaces" foreground="faint"/>
  <style name="bracket-match" background="#474261"/>
  <style name="search-match" background="#64561C"/>

  <style name="def:comment" foreground="grey" italic="true"/>
  <style name="def:keyword" foreground="violet" bold="true"/>
  <style name="def:statement" foreground="violet" bold="true"/>
  <style name="def:type" foreground="violet"/>
  <style name="def:preprocessor" foreground="pink" bold="true"/>
  <style name="def:builtin" foreground="blue"/>
  <style name="def:special-constant" foreground="cyan"/>
  <style name="def:constant" foreground="orange"/>
  <style name="def:number" foreground="orange"/>
  <style name="def:string" foreground="green"/>
  <style name="def:function" foreground="ink" bold="true"/>
  <style name="def:identifier" foreground="gold"/>
  <style name="def:note" foreground="gold" bold="true"/>
  <style name="sheen-basic:command" foreground="blue" bold="true"/>
</style-scheme>
