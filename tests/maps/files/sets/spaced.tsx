<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="spaced" tilewidth="8" tileheight="8" spacing="3" margin="2" tilecount="6" columns="3">
 <image source="spaced.png" trans="ff00ff" width="34" height="23"/>
 <tile id="1" type="coin">
  <properties>
   <property name="Worth" type="int" value="5"/>
   <property name="sound" value="ding"/>
  </properties>
 </tile>
</tileset>
