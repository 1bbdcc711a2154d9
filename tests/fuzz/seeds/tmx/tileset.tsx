<tileset name="t" tilewidth="1" tileheight="1" spacing="0" margin="0" tilecount="4" columns="2" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="-1"/><grid orientation="isometric" width="2" height="1"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
 <image source="a.png" width="2" height="2"/>
 <terraintypes><terrain name="g" tile="0"/></terraintypes>
 <tile id="0" terrain="0,,0," probability="0.5"><objectgroup><object template="o.tx"><point/></object></objectgroup><animation><frame tileid="1" duration="10"/></animation></tile>
 <tile id="1" class="c" x="0" y="0" width="1" height="1"><image format="png"><data encoding="base64">AAAA</data></image></tile>
 <tile id="2"><properties><property name="animation-frame0" value="1"/><property name="animation-delay0" value="5"/></properties></tile>
 <wangsets><wangset name="w" type="edge" tile="-1"><wangcolor name="a" color="#ff0000" tile="1" probability="1"/><wangtile tileid="0" wangid="1,0,1,0,1,0,1,0"/></wangset>
 <wangset name="old"><wangedgecolor color="#00ff00"/><wangtile tileid="0" wangid="0x101" hflip="true"/></wangset></wangsets>
</tileset>
