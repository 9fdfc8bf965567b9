//! Unpacks tile layers, and never past their stated size.

use std::io::Read;

use base64::Engine;
use throng::draw::Tile;

use super::grid::{Area, TileGrid};
use crate::MAX_MAP_SIDE;
use crate::element::{Element, Lines};
use crate::error::{Error, ErrorKind, quoted};

/// The most tiles in all the layers of a map: 1 GiB, or four layers of the largest size.
const MAX_CELLS: u64 = 1 << 28;
/// How far from the origin the chunks of an infinite map may start, in tiles.
const MAX_CHUNK_START: i32 = 1 << 20;

pub(super) struct Unpacker {
    is_infinite: bool,
    cells_left: u64,
}

impl Unpacker {
    pub(super) fn new(is_infinite: bool) -> Self {
        Self { is_infinite, cells_left: MAX_CELLS }
    }

    pub(super) fn layer(&mut self, layer: &Element) -> Result<TileGrid, Error> {
        let Some(data) = layer.child("data") else {
            return Err(layer.place.invalid(format_args!("{} has no data", title(layer))));
        };
        if !self.is_infinite {
            let area = Area { first: [0, 0], size: size_of_block(layer)? };
            return Ok(TileGrid { area, tiles: self.block(layer, data, data, area)? });
        }
        if !data.text.trim().is_empty() || data.child("tile").is_some() {
            let cause = format_args!("the map is infinite, but {} has tiles outside any <chunk>", title(layer));
            return Err(data.place.invalid(cause));
        }

        let chunks = data.children("chunk").map(|chunk| {
            let start = |name| chunk.integer(name, -MAX_CHUNK_START..=MAX_CHUNK_START);
            Ok((chunk, Area { first: [start("x")?, start("y")?], size: size_of_block(chunk)? }))
        });
        let chunks = chunks.collect::<Result<Vec<_>, Error>>()?;
        let area = Area::around(chunks.iter().map(|chunk| chunk.1)).unwrap_or_default();
        area.check(layer.place)?;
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

    fn spend(&mut self, layer: &Element, area: Area) -> Result<(), Error> {
        self.cells_left = self.cells_left.checked_sub(area.cells() as u64).ok_or_else(|| {
            layer.place.too_large(format_args!("the map unpacks past the limit of {MAX_CELLS} tiles"))
        })?;
        Ok(())
    }

    /// The tiles inside `holder`, which is `data` itself or one of its chunks.
    fn block(&mut self, layer: &Element, data: &Element, holder: &Element, area: Area) -> Result<Vec<Tile>, Error> {
        self.spend(layer, area)?;
        let fault = |kind, cause: String| holder.place.error(kind, format_args!("{} {cause}", title(layer)));
        let tiles = match data.attribute("encoding") {
            None | Some("") => holder
                .children("tile")
                .map(|tile| tile.integer_or_zero("gid", u32::MAX).map(Tile::from_bits))
                .collect::<Result<_, _>>()?,
            Some("csv") => from_csv(&holder.text).map_err(|value| {
                let cause = format_args!("{} has {} where a tile's number should be", title(layer), quoted(value));
                let lines_down = Lines::new(holder.place, &holder.text).place_of(value).line.unwrap_or(1) - 1;
                holder.place.at(holder.place.line.unwrap_or(1) + lines_down).invalid(cause)
            })?,
            Some("base64") => {
                from_base64(&holder.text, data.attribute("compression").unwrap_or_default(), area.cells())
                    .map_err(|(kind, cause)| fault(kind, cause))?
            }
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

fn title(layer: &Element) -> String {
    format!("layer {}", quoted(layer.attribute("name").unwrap_or_default()))
}

fn size_of_block(block: &Element) -> Result<[u32; 2], Error> {
    Ok([block.integer("width", 1..=MAX_MAP_SIDE)?, block.integer("height", 1..=MAX_MAP_SIDE)?])
}

/// A line's end parts two numbers as well as a comma does. The error is the value at fault.
fn from_csv(text: &str) -> Result<Vec<Tile>, &str> {
    let values = text.trim().split_terminator(',').flat_map(|field| {
        let lines = field.trim().split('\n').map(str::trim);
        lines.filter(|line| !line.is_empty() || field.trim().is_empty())
    });
    values.map(|value| value.parse().map(Tile::from_bits).map_err(|_| value)).collect()
}

/// Unpacks no more than one byte past the `cells` tiles that are due.
fn from_base64(text: &str, compression: &str, cells: usize) -> Result<Vec<Tile>, (ErrorKind, String)> {
    let damaged = |format: &str, error: &dyn std::error::Error| {
        (ErrorKind::Invalid, format!("has damaged {format} data: {error}"))
    };
    let text: String = text.split_whitespace().collect();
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
