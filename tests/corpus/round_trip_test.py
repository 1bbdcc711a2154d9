"""Each corpus file keeps every value through the other syntax, as Python's own parsers see it."""

import re
import unittest
import xml.etree.ElementTree as ElementTree

import tiled_json
from harness import CORPUS, ScratchTest, corpus_list, require_shared, tilebake, writable_copy

# Explicit defaults need not be kept, and old files gain what they only implied.
XML_DEFAULTS = {
    "name": "", "x": 0, "y": 0, "width": 0, "height": 0, "opacity": 1, "visible": 1, "margin": 0,
    "spacing": 0, "rotation": 0, "compressionlevel": -1, "renderorder": "right-down",
    "infinite": 0, "draworder": "topdown", "type": "", "value": "", "source": "",
}  # fmt: skip
IMPLIED = re.compile(r"/(tilecount|columns|animation)$")


def number_or_text(text):
    try:
        return float(text)
    except ValueError:
        return text


def xml_values(element):
    values = dict(element.attrib)
    if element.tag in ("tile", "object") and "class" in values:
        values["type"] = values.pop("class")
    if element.tag in ("property", "item"):
        values["value"] = values.get("value") or (len(element) == 0 and element.text) or ""
        values["type"] = values.get("type", "").replace("string", "")
        if values["type"] in ("list", "class"):
            values["value"] = ""
    elif (element.text or "").strip():
        values["text"] = element.text if element.tag == "text" else "".join(element.text.split())
    verbatim = ("text", "name", "value") if not values.get("type") else ("text", "name")
    values = {k: v if k in verbatim else number_or_text(v) for k, v in values.items()}
    values = {k: v.lower() if str(v).startswith("#") else v for k, v in values.items()}
    values = {k: v for k, v in values.items() if XML_DEFAULTS.get(k, None) != v}
    # Plain data in an infinite map becomes a chunk, which JSON needs.
    if len(element) == 1 and element[0].tag == "chunk" and element[0].get("width") != "16":
        return {**values, "text": xml_values(element[0])["text"]}
    for child in element:
        tag = "layer" if child.tag in ("objectgroup", "imagelayer", "group") else child.tag
        content = xml_values(child)
        if content or child.tag not in ("properties", "image"):
            values.setdefault(tag, []).append({"tag": child.tag, **content})
    return values


def values_of(path):
    if path.read_bytes().lstrip().startswith(b"<"):
        return xml_values(ElementTree.parse(path).getroot())
    return tiled_json.normal(tiled_json.load(path))


class RoundTripTest(ScratchTest):
    def test_every_value_survives(self):
        root = writable_copy(CORPUS, self.dir / "corpus")
        names = corpus_list("maps.txt") + corpus_list("tilesets-and-templates.txt")
        lost = []
        for path in (root / name for name in names):
            is_xml = path.read_bytes().lstrip().startswith(b"<")
            own, other = (".xml", ".json") if is_xml else (".json", ".xml")
            there, back, again = (
                path.with_name(path.name + end) for end in (other, other + own, own)
            )
            tilebake("convert", path, there)
            tilebake("convert", there, back)
            tilebake("convert", path, again)
            for result in (back, again):
                lost += [
                    f"{result.relative_to(root)}{where}: {a!r:.60} became {b!r:.60}"
                    for where, a, b in tiled_json.differences(values_of(path), values_of(result))
                    if a is not None or not IMPLIED.search(where)
                ]
        self.assertFalse(lost, "\n".join(lost[:40]))


if __name__ == "__main__":
    require_shared()
    unittest.main()
