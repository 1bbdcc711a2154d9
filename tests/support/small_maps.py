"""Small TMX files and sheets for the tests of check, repair, diff and merge."""

import xml.etree.ElementTree as ElementTree

from PIL import Image

GRASS = '<tileset firstgid="1" source="grass.tsx"/>'


def sheet(path, columns, rows):
    """A picture of 8 by 8 tiles, each with a colour that tells its column and row."""
    image = Image.new("RGB", (8 * columns, 8 * rows))
    for y in range(rows):
        for x in range(columns):
            image.paste((20 + 30 * x, 20 + 30 * y, 200), (8 * x, 8 * y, 8 * x + 8, 8 * y + 8))
    image.save(path)


def tileset(name="grass", columns=4, rows=4, content="", extra=""):
    return (f'<tileset {extra}name="{name}" tilewidth="8" tileheight="8" '
            f'tilecount="{columns * rows}" columns="{columns}">\n'
            f' <image source="{name}.png" width="{8 * columns}" height="{8 * rows}"/>\n'
            f"{content}</tileset>\n")  # fmt: skip


def layer(rows, name="Ground", layer_id=1, extra=""):
    cells = ",\n".join(",".join(map(str, row)) for row in rows)
    return (f'<layer id="{layer_id}" name="{name}" width="{len(rows[0])}" height="{len(rows)}"'
            f'{extra}>\n<data encoding="csv">\n{cells}\n</data>\n</layer>')  # fmt: skip


def objects(*content, name="Things", layer_id=2):
    return "\n".join([f'<objectgroup id="{layer_id}" name="{name}">', *content, "</objectgroup>"])


def group(name, layer_id, *content):
    return "\n".join([f'<group id="{layer_id}" name="{name}">', *content, "</group>"])


def properties(**values):
    """A value is text, or a type and its text."""
    typed = {key: value if isinstance(value, tuple) else ("string", value)
             for key, value in values.items()}  # fmt: skip
    return "".join(["<properties>", *(f'<property name="{key}" type="{kind}" value="{value}"/>'
                                      for key, (kind, value) in typed.items()), "</properties>"])


def tmx(*content, size=(3, 2), extra="", orientation="orthogonal"):
    """Each piece of content starts a line, the first of them line 2."""
    return "\n".join([f'<map version="1.10" orientation="{orientation}" width="{size[0]}" '
                      f'height="{size[1]}" tilewidth="8" tileheight="8" nextlayerid="10" '
                      f'nextobjectid="10"{extra}>', *content, "</map>\n"])  # fmt: skip


def parse(path):
    return ElementTree.parse(path).getroot()


def cells(root, name="Ground"):
    data = root.find(f".//layer[@name='{name}']/data").text
    return [[int(gid) for gid in row.split(",") if gid] for row in data.split()]


def values(element):
    """An element's own properties."""
    return {item.get("name"): item.get("value") for item in element.findall("properties/property")}
