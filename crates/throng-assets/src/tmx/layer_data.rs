//! Unpacks tile layers. `tiled` is kept from them: it reads no XML tiles, checks no length and unpacks without limit.

use std::io::Read;

use base64::Engine;
use roxmltree::Node;
use throng::draw::Tile;

use super::grid::{Area, TileGrid};
use crate::MAX_MAP_SIDE;
use crate::error::{Error, ErrorKind, quoted};
use crate::xml::{Xml, children};

/// The most tiles in all the layers of a map: 1 GiB, or four layers of the largest size.
const MAX_CELLS: u64 = 1 << 28;
/// How far from the origin the chunks of an infinite map may start, in tiles.
const MAX_CHUNK_START: i32 = 1 << 20;

pub(super) struct Unpacker<'a> {
    xml: &'a Xml<'a>,
    is_infinite: bool,
    cells_left: u64,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(xml: &'a Xml<'a>, is_infinite: bool) -> Self {
        Self { xml, is_infinite, cells_left: MAX_CELLS }
    }

    pub(super) fn layer(&mut self, layer: Node) -> Result<TileGrid, Error> {
        let Some(data) = children(layer, "data").next() else {
            return Err(self.xml.place(layer).invalid(format_args!("{} has no <data>", title(layer))));
        };
        if !self.is_infinite {
            let area = Area { first: [0, 0], size: self.size(layer)? };
            return Ok(TileGrid { area, tiles: self.block(layer, data, data, area)? });
        }
        if data.text().is_some_and(|text| !text.trim().is_empty()) || children(data, "tile").next().is_some() {
            let cause = format_args!("the map is infinite, but {} has tiles outside any <chunk>", title(layer));
            return Err(self.xml.place(data).invalid(cause));
        }

        let chunks = children(data, "chunk").map(|chunk| {
            let start = |name| self.xml.integer(chunk, name, -MAX_CHUNK_START..=MAX_CHUNK_START);
            Ok((chunk, Area { first: [start("x")?, start("y")?], size: self.size(chunk)? }))
        });
        let chunks = chunks.collect::<Result<Vec<_>, Error>>()?;
        let area = Area::around(chunks.iter().map(|chunk| chunk.1)).unwrap_or_default();
        area.check(|| self.xml.place(layer))?;
        self.spend(layer, area)?;
        let mut tiles = vec![Tile::EMPTY; area.cells()];
        for (chunk, part) in chunks {
            let block = self.block(layer, data, chunk, part)?;
            for (row, line) in (part.first[1]..).zip(block.chunks(part.size[0] as usize)) {
                let start = area.index(part.first[0], row).expect("the area was made to hold every chunk");
                tiles[start..][..line.len()].copy_from_slice(line);
            }
        }
        Ok(TileGrid { area, tiles })
    }

    fn size(&self, node: Node) -> Result<[u32; 2], Error> {
        Ok([self.xml.integer(node, "width", 1..=MAX_MAP_SIDE)?, self.xml.integer(node, "height", 1..=MAX_MAP_SIDE)?])
    }

    fn spend(&mut self, layer: Node, area: Area) -> Result<(), Error> {
        self.cells_left = self.cells_left.checked_sub(area.cells() as u64).ok_or_else(|| {
            self.xml.place(layer).too_large(format_args!("the map unpacks past the limit of {MAX_CELLS} tiles"))
        })?;
        Ok(())
    }

    /// The tiles inside `holder`, which is `data` itself or one of its chunks.
    fn block(&mut self, layer: Node, data: Node, holder: Node, area: Area) -> Result<Vec<Tile>, Error> {
        self.spend(layer, area)?;
        let fault = |kind, cause: String| self.xml.place(holder).error(kind, format_args!("{} {cause}", title(layer)));
        let text: String = holder.children().filter(Node::is_text).filter_map(|node| node.text()).collect();
        let tiles = match data.attribute("encoding") {
            None | Some("") => children(holder, "tile")
                .map(|tile| self.xml.integer_or_zero(tile, "gid", 0..=u32::MAX).map(Tile::from_bits))
                .collect::<Result<_, _>>()?,
            Some("csv") => from_csv(&text).map_err(|(lines_down, value)| {
                let cause = format_args!("{} has {} where a tile's number should be", title(layer), quoted(value));
                let place = self.xml.place(holder);
                place.at(place.line.unwrap_or(1) + lines_down).invalid(cause)
            })?,
            Some("base64") => from_base64(text, data.attribute("compression").unwrap_or_default(), area.cells())
                .map_err(|(kind, cause)| fault(kind, cause))?,
            Some(other) => {
                let cause = format!("has the unknown encoding {}; save it as CSV or Base64", quoted(other));
                return Err(fault(ErrorKind::Unsupported, cause));
            }
        };
        if tiles.len() != area.cells() {
            let [columns, rows] = area.size;
            let cause = format!("has {} tiles, but {columns} by {rows} needs {}", tiles.len(), area.cells());
            return Err(fault(ErrorKind::Invalid, cause));
        }
        Ok(tiles)
    }
}

fn title(layer: Node) -> String {
    format!("layer {}", quoted(layer.attribute("name").unwrap_or_default()))
}

/// A fault comes with the number of lines above it.
fn from_csv(text: &str) -> Result<Vec<Tile>, (usize, &str)> {
    let mut tiles = Vec::new();
    for (lines_down, line) in text.lines().map(str::trim).enumerate() {
        for value in line.split_terminator(',').map(str::trim) {
            tiles.push(Tile::from_bits(value.parse().map_err(|_| (lines_down, value))?));
        }
    }
    Ok(tiles)
}

/// Unpacks no more than one byte past the `cells` tiles that are due.
fn from_base64(mut text: String, compression: &str, cells: usize) -> Result<Vec<Tile>, (ErrorKind, String)> {
    let damaged = |format: &str, error: &dyn std::error::Error| {
        (ErrorKind::Invalid, format!("has damaged {format} data: {error}"))
    };
    text.retain(|character| !character.is_whitespace());
    let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(|error| damaged("Base64", &error))?;
    let (due, mut bytes) = (cells * size_of::<u32>(), Vec::new());
    let mut unpack = |reader: &mut dyn Read| {
        reader.take(due as u64 + 1).read_to_end(&mut bytes).map_err(|error| damaged(compression, &error))
    };
    match compression {
        "" => unpack(&mut &packed[..])?,
        "zlib" => unpack(&mut flate2::bufread::ZlibDecoder::new(&packed[..]))?,
        "gzip" => unpack(&mut flate2::bufread::GzDecoder::new(&packed[..]))?,
        "zstd" => {
            unpack(&mut ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged("zstd", &error))?)?
        }
        other => {
            let cause = format!("has the unknown compression {}; use zlib, gzip or zstd", quoted(other));
            return Err((ErrorKind::Unsupported, cause));
        }
    };
    if bytes.len() > due {
        return Err((ErrorKind::TooLarge, format!("unpacks past the limit of its size, which is {cells} tiles")));
    }
    Ok(bytes.as_chunks().0.iter().map(|&gid| Tile::from_bits(u32::from_le_bytes(gid))).collect())
}
