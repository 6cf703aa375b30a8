<?xml version="1.0" encoding="UTF-8"?>
<style-scheme id="sheen-light" name="Sheen Light" version="1.0">
  <metadata>
    <property name="variant">light</property>
  </metadata>

  <color name="paper" value="#FFFFFF"/>
  <color name="ink" value="#2B2A33"/>
  <color name="line" value="#F5F4FA"/>
  <color name="faint" value="#9A98A6"/>
  <color name="grey" value="#716F7E"/>
  <color name="violet" value="#7239B3"/>
  <color name="blue" value="#1A5FB4"/>
  <color name="cyan" value="#087A85"/>
  <color name="green" value="#22783A"/>
  <color name="orange" value="#BC4A00"/>
  <color name="gold" value="#8A6100"/>
  <color name="pink" value="#C0246E"/>

  <style name="text" foreground="ink" background="paper"/>
  <style name="cursor" foreground="ink"/>
  <style name="current-line" background="line"/>
  <style name="line-numbers" foreground="faint" background="paper"/>
  <style name="current-line-number" foreground="ink" background="line"/>
  <style name="draw-spaces" foreground="faint"/>
  <style name="bracket-match" background="#DCD6F2"/>
  <style name="search-match" background="#FBE98C"/>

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
