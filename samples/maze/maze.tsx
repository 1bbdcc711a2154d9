<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="maze" tilewidth="16" tileheight="16" tilecount="18" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="16" height="16" source="tiles/floor.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="score" type="int" value="10"/>
  </properties>
  <image width="16" height="16" source="tiles/dot.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="score" type="int" value="50"/>
  </properties>
  <image width="16" height="16" source="tiles/pellet.png"/>
 </tile>
 <tile id="3">
  <image width="16" height="16" source="tiles/gate.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-e.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-es.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-esw.png"/>
 </tile>
 <tile id="7">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-ew.png"/>
 </tile>
 <tile id="8">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-n.png"/>
 </tile>
 <tile id="9">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-ne.png"/>
 </tile>
 <tile id="10">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-nes.png"/>
 </tile>
 <tile id="11">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-new.png"/>
 </tile>
 <tile id="12">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-ns.png"/>
 </tile>
 <tile id="13">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-nsw.png"/>
 </tile>
 <tile id="14">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-nw.png"/>
 </tile>
 <tile id="15">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-s.png"/>
 </tile>
 <tile id="16">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-sw.png"/>
 </tile>
 <tile id="17">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <image width="16" height="16" source="tiles/wall-w.png"/>
 </tile>
</tileset>
