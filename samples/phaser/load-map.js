// Loads and shows a map that `tilebake convert --for phaser` wrote. For Phaser 3.90 with WebGL.

function eachLayer(layers, visit, parent = { path: '', parallaxX: 1, parallaxY: 1 }) {
  for (const layer of layers) {
    const state = {
      path: parent.path + layer.name, // as Phaser names it
      parallaxX: parent.parallaxX * (layer.parallaxx ?? 1),
      parallaxY: parent.parallaxY * (layer.parallaxy ?? 1),
    };
    if (layer.type === 'group') {
      eachLayer(layer.layers, visit, { ...state, path: `${state.path}/` });
    } else {
      visit(layer, state);
    }
  }
}

// Call it in a scene's preload.
export function loadMap(scene, key, url) {
  const folder = url.slice(0, url.lastIndexOf('/') + 1);
  const urlOf = (path) => folder + path.split('/').map(encodeURIComponent).join('/');
  scene.load.once(`filecomplete-tilemapJSON-${key}`, () => {
    const json = scene.cache.tilemap.get(key).data;
    // As sprite sheets, so that tile objects find their frames.
    for (const { name, image, tilewidth, tileheight, margin, spacing } of json.tilesets) {
      scene.load.spritesheet(`${key}/${name}`, urlOf(image), {
        frameWidth: tilewidth, frameHeight: tileheight, margin, spacing,
      });
    }
    eachLayer(json.layers, (layer) => {
      if (layer.image) scene.load.image(`${key}:${layer.image}`, urlOf(layer.image));
    });
  });
  scene.load.tilemapTiledJSON(key, url);
}

function createPicture(scene, key, map, layer, path) {
  const { x, y, alpha, visible } = map.images[map.getImageIndex(path)];
  const texture = `${key}:${layer.image}`;
  const { width, height } = scene.textures.getFrame(texture);
  const picture = scene.add.image(x, y, texture);
  const copies = [picture];
  const across = layer.repeatx ? Math.ceil((map.widthInPixels + scene.scale.width) / width) : 0;
  const down = layer.repeaty ? Math.ceil((map.heightInPixels + scene.scale.height) / height) : 0;
  for (let row = -down; row <= down; row++) {
    for (let column = -across; column <= across; column++) {
      if (row || column) copies.push(scene.add.image(x + column * width, y + row * height, texture));
    }
  }
  return copies.map((copy) => copy.setOrigin(0).setAlpha(alpha).setVisible(visible));
}

function createSprites(map, path) {
  const { objects, opacity, visible } = map.getObjectLayer(path);
  const tiles = objects.filter((object) => object.gid);
  map.getObjectLayer(path).objects = tiles; // the other shapes are not drawn
  const sprites = map.createFromObjects(path, {});
  map.getObjectLayer(path).objects = objects;
  return sprites.map((sprite) =>
    sprite.setAlpha(sprite.alpha * opacity).setVisible(sprite.visible && visible));
}

function createTiles(map, path) {
  // Large tiles reach into view from cells that are outside it.
  const reach = Math.max(0, ...map.tilesets.map((tileset) =>
    Math.max(tileset.tileWidth / map.tileWidth, tileset.tileHeight / map.tileHeight)));
  const layer = map.createLayer(path, map.tilesets);
  layer.setVisible(layer.layer.visible);
  return [layer.setCullPadding(Math.ceil(reach) + 1, Math.ceil(reach) + 1)];
}

// Call it in the scene's create. Returns the Tilemap.
export function createMap(scene, key) {
  const map = scene.make.tilemap({ key });
  for (const { name } of map.tilesets) map.addTilesetImage(name, `${key}/${name}`);
  eachLayer(scene.cache.tilemap.get(key).data.layers, (layer, { path, parallaxX, parallaxY }) => {
    let made = [];
    if (layer.type === 'tilelayer') made = createTiles(map, path);
    if (layer.type === 'objectgroup') made = createSprites(map, path);
    if (layer.image) made = createPicture(scene, key, map, layer, path);
    for (const part of made) part.setScrollFactor(parallaxX, parallaxY);
  });
  return map;
}
