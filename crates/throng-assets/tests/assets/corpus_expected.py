"""Prints corpus_expected.txt: what the corpus holds, read with none of the project's code or its dependencies.

Usage: python3 corpus_expected.py CORPUS > corpus_expected.txt    (needs the `zstd` program)
"""

import base64
import shlex
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

GLYPH_KEYS = ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"]
KERNING_KEYS = ["first", "second", "amount"]


def digest(rows: Iterable[Iterable[int]]) -> str:
    numbers = " ".join(str(number) for row in rows for number in row)
    return f"{zlib.crc32(numbers.encode()):08x}"


def cells_in(data: Element, holder: Element) -> list[int]:
    text = holder.text or ""
    if data.get("encoding") is None:
        return [int(tile.get("gid", "0")) for tile in holder]
    if data.get("encoding") == "csv":
        return [int(value) for value in text.split(",")]
    raw = base64.b64decode(text)
    if data.get("compression") == "zstd":
        raw = subprocess.run(["zstd", "-d"], input=raw, capture_output=True, check=True).stdout
    elif data.get("compression"):
        raw = zlib.decompress(raw, wbits=zlib.MAX_WBITS | 32)
    return [cell for (cell,) in struct.iter_unpack("<I", raw)]


def describe_map(path: Path) -> Iterator[str]:
    root = ElementTree.parse(path).getroot()
    if root.get("orientation") != "orthogonal":
        yield "unsupported"
        return
    for layer in root.iter("layer"):
        data = next(layer.iter("data"))
        tiles = []
        for holder in data.findall("chunk") or [data]:
            width = int(holder.get("width", layer.attrib["width"]))
            left, top = int(holder.get("x", "0")), int(holder.get("y", "0"))
            cells = enumerate(cells_in(data, holder))
            tiles += [(top + index // width, left + index % width, cell) for index, cell in cells if cell]
        flipped = sum(cell >> 29 > 0 for _, _, cell in tiles)
        yield f"{layer.get('name')}: {len(tiles)} tiles, {flipped} flipped, {digest(sorted(tiles))}"
    objects = root.findall("objectgroup/object") + root.findall(".//group/objectgroup/object")
    yield f"{len(objects)} objects"


def describe_font(path: Path) -> Iterator[str]:
    raw = path.read_bytes()
    if raw.startswith(b"BMF"):
        blocks, at = {}, 4
        while at < len(raw):
            kind, size = struct.unpack_from("<BI", raw, at)
            blocks[kind], at = raw[at + 5 : at + 5 + size], at + 5 + size
        line_height = struct.unpack_from("<H", blocks[2])[0]
        glyphs = list(struct.iter_unpack("<I4H3hBx", blocks.get(4, b"")))
        kernings = list(struct.iter_unpack("<IIh", blocks.get(5, b"")))
    else:
        if raw.startswith(b"<"):
            records = [(element.tag, element.attrib) for element in ElementTree.fromstring(raw).iter()]
        else:
            lines = [shlex.split(line) for line in raw.decode().splitlines()]
            records = [(words[0], dict(word.split("=") for word in words[1:])) for words in lines]
        line_height = next(int(fields["lineHeight"]) for tag, fields in records if tag == "common")
        glyphs = [tuple(int(fields[key]) for key in GLYPH_KEYS) for tag, fields in records if tag == "char"]
        kernings = [tuple(int(fields[key]) for key in KERNING_KEYS) for tag, fields in records if tag == "kerning"]
    yield f"line height {line_height}, {len(glyphs)} glyphs, {len(kernings)} kernings, {digest(glyphs + kernings)}"


def describe_grid(path: Path) -> Iterator[str]:
    rows = path.read_text().splitlines()[4:]
    walls = [(y, x) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile not in ".GS"]
    yield f"{len(rows[0])} by {len(rows)}, {len(walls)} walls, {digest(walls)}"


def main() -> None:
    corpus = Path(sys.argv[1])
    readers = {"**/*.tmx": describe_map, "**/*.map": describe_grid, "**/*.fnt": describe_font, "fonts/ok/*": describe_font}
    for pattern, describe in readers.items():
        for path in sorted(corpus.glob(pattern)):
            print(" | ".join([path.relative_to(corpus).as_posix(), *describe(path)]))


if __name__ == "__main__":
    main()
