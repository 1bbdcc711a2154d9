"""Small maps, each with something that Phaser would draw wrongly from Tiled's own JSON."""

import random

from PIL import Image

H, V, D, HEX = 0x80000000, 0x40000000, 0x20000000, 0x10000000
FLIPS = [0, H, V, H | V, D, D | H, D | V, D | H | V]


def paint(path, width, height, block=4):
    """Blocks of random colours, some of them magenta."""
    rng = random.Random(path.name)
    image = Image.new("RGB", (-(-width // block), -(-height // block)))
    image.putdata(
        [
            (255, 0, 255) if rng.random() < 0.2 else tuple(rng.randbytes(3))
            for _ in range(image.width * image.height)
        ]
    )
    size = (image.width * block, image.height * block)
    image.resize(size, Image.NEAREST).crop((0, 0, width, height)).save(path)


def sheet(image="sheet.png", size=(16, 16), extra="", inside="", image_extra="", first=1):
    return (
        f'<tileset firstgid="{first}" name="set" tilewidth="{size[0]}" tileheight="{size[1]}" '
        f'{extra}>{inside}<image source="{image}" {image_extra}/></tileset>'
    )


def numbers(gids, count):
    return ",".join(str(gids[i * 7 % len(gids)]) for i in range(count))


def layer(gids, extra=""):
    data = f'<data encoding="csv">{numbers(gids, 36)}</data>'
    return f'<layer name="cells" width="6" height="6" {extra}>{data}</layer>'


def chunks(gids):
    parts = "".join(
        f'<chunk x="{x}" y="{y}" width="3" height="3">{numbers(run, 9)}</chunk>'
        for x, y, run in [(-3, -3, gids), (3, 0, gids), (-3, 21, [0])]
    )
    return f'<layer name="cells" width="6" height="6"><data encoding="csv">{parts}</data></layer>'


def objects(*attributes, extra=""):
    items = "".join(f'<object id="{i + 1}" {text}/>' for i, text in enumerate(attributes))
    return f'<objectgroup name="things" {extra}>{items}</objectgroup>'


def tmx(content, grid='orientation="orthogonal"', size=(16, 16)):
    return (
        f'<map version="1.0" {grid} width="6" height="6" tilewidth="{size[0]}" '
        f'tileheight="{size[1]}">{content}</map>'
    )


def flipped(*gids):
    return [gid | flip for gid in gids for flip in FLIPS] + [0]


COLLECTION = """<tileset firstgid="1" name="props" tilewidth="24" tileheight="32">
 <tile id="0" class="tree"><properties><property name="solid" type="bool" value="true"/>
  </properties><image source="tall.png"/>
  <animation><frame tileid="0" duration="50"/><frame tileid="4" duration="50"/></animation></tile>
 <tile id="4" x="8" y="4" width="12" height="20"><image source="sheet.png"/>
  <animation><frame tileid="4" duration="50"/><frame tileid="0" duration="50"/></animation></tile>
 <tile id="9"><image source="tall.png" trans="ff00ff"/></tile></tileset>"""
PLAIN = [1, 2, 3, 6, 11, 16]
OFFSET = '<tileoffset x="3" y="-5"/>'
STAGGERS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
PLACED = objects(
    'gid="2" x="40" y="60" width="32" height="32"',
    f'gid="{3 | H}" x="48" y="50"',
    'gid="1" x="70" y="30" width="16" height="16" rotation="90"',
    'gid="4" x="20" y="20" width="-16" height="16" opacity="0.5"',
    'name="zone" x="1" y="2" width="3" height="4"',
)
# Diamonds, as Phaser draws the columns of a staggered row in another order than Tiled.
DIAMONDS = sheet("diamonds.png", (32, 16))

MAPS = {
    "flips": tmx(sheet() + layer(flipped(1, 6))),
    "key": tmx(sheet(image_extra='trans="ff00ff"') + layer(PLAIN)),
    "margin": tmx(sheet(extra='margin="4" spacing="6"') + layer([1, 2, 3, 4, 6, 9])),
    "offset": tmx(sheet(size=(16, 32), inside=OFFSET) + layer(flipped(1, 6))),
    "order": tmx(
        sheet(size=(32, 32)) + layer([1, 2, 3, 4, 0]),
        'orientation="orthogonal" renderorder="left-up"',
    ),
    "scaled": tmx(sheet(size=(8, 8), extra='tilerendersize="grid"') + layer(flipped(1, 30))),
    "collection": tmx(
        COLLECTION + layer([1, 0, 5, 0, 10 | H, 0, 5 | D, 0]) + objects('gid="5" x="9" y="40"')
    ),
    "infinite": tmx(sheet() + chunks(PLAIN), 'orientation="orthogonal" infinite="1"'),
    "objects": tmx(sheet(extra='objectalignment="center"', inside=OFFSET) + PLACED),
    "turned": tmx(
        sheet(size=(16, 32))
        + objects(*(f'gid="{6 | flip}" x="{34 * i - 90}" y="50"' for i, flip in enumerate(FLIPS)))
    ),
    "template": tmx(objects('template="lamp.tx" x="32" y="48"', 'template="lamp.tx" x="8" y="20"')),
    "groups": tmx(
        sheet()
        + sheet("tall.png", first=17)
        + '<group name="a" offsetx="5" offsety="7" opacity="0.5"><group name="b" offsetx="-2">'
        + layer(PLAIN)
        + layer([17, 0, 18, 0, 0], 'offsety="3"')
        + layer([2], 'visible="0"')
        + objects('gid="2" x="40" y="60"', extra='offsetx="11"')
        + "</group></group>"
    ),
    "tint": tmx(
        sheet()
        + '<group name="dusk" tintcolor="#80c0ff">'
        + '<imagelayer name="sky" offsetx="70"><image source="tall.png" trans="ff00ff"/>'
        + "</imagelayer>"
        + layer([1, 0, 6 | D, 0, 0], 'tintcolor="#ff8040"')
        + PLACED
        + "</group>"
    ),
    "repeat": tmx(
        '<imagelayer name="sky" offsetx="7" repeatx="1"><image source="tall.png"/></imagelayer>'
    ),
    "isometric": tmx(
        sheet(size=(32, 32)) + layer([1, 2, 0, 3 | H, 4]) + PLACED,
        'orientation="isometric"',
        (32, 16),
    ),
    "isometric-infinite": tmx(
        DIAMONDS + chunks([1, 2, 3, 4]), 'orientation="isometric" infinite="1"', (32, 16)
    ),
    "staggered-infinite": tmx(
        DIAMONDS + chunks([1, 2, 3, 4]), 'orientation="staggered" infinite="1"', (32, 16)
    ),
    "hexagonal": tmx(
        sheet() + layer([1, 2 | D, 0, 3 | HEX, 6 | D | HEX | H]),
        'orientation="hexagonal" hexsidelength="15"',
        (32, 32),
    ),
    **{
        f"staggered-{axis}-{index}": tmx(
            DIAMONDS + layer([1, 2, 3, 4, 0]),
            f'orientation="staggered" staggeraxis="{axis}" staggerindex="{index}"',
            (32, 16),
        )
        for axis, index in STAGGERS
    },
}


def write_all(folder):
    """Writes NAME.tmx for each of MAPS, and what they use."""
    folder.mkdir()
    paint(folder / "sheet.png", 64, 64)
    paint(folder / "tall.png", 24, 32)
    with Image.open(folder / "sheet.png") as image:
        diamonds = image.convert("RGBA")
    for x in range(64):
        for y in range(64):
            if abs(x % 32 - 15.5) / 2 + abs(y % 16 - 7.5) > 7:
                diamonds.putpixel((x, y), (0, 0, 0, 0))
    diamonds.save(folder / "diamonds.png")
    (folder / "set.tsx").write_text(sheet().replace('firstgid="1" ', ""))
    (folder / "lamp.tx").write_text(
        '<template><tileset firstgid="1" source="set.tsx"/>'
        '<object class="lamp" gid="6" width="16" height="16"/></template>'
    )
    for name, text in MAPS.items():
        (folder / f"{name}.tmx").write_text(text)
