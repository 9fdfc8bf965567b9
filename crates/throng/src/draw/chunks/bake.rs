//! Turns the cells of one chunk into instances and batches.

use std::ops::Range;

use super::layer::{Footprint, Layer};
use super::{Tile, TileSet};
use crate::draw::revision::next_revision;
use crate::draw::{Batch, Break, Instance, TextureId};
use crate::heap::HeapBytes;

#[derive(Clone, Debug, Default)]
pub(super) struct Baked {
    pub(super) revision: u64,
    pub(super) instances: Vec<Instance>,
    pub(super) batches: Vec<Batch>,
    /// Each animated tile in the chunk, once, with the tile that was baked for it.
    animated: Vec<(Tile, Tile)>,
    /// Cleared when a cell changes.
    pub(super) has_current_cells: bool,
}

heap_bytes!(Baked { revision, instances, batches, animated, has_current_cells });

impl Baked {
    pub(super) fn is_current(&self, set: &TileSet, seconds: f32) -> bool {
        self.has_current_cells && self.animated.iter().all(|&(tile, shown)| set.shown_at(tile, seconds) == shown)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.heap_bytes()
    }

    /// The look's tile, for a tile that may be animated.
    fn shown(&mut self, tile: Tile, set: &TileSet, seconds: f32) -> Tile {
        let tile = Tile::new(tile.number());
        if set.look(tile).is_none_or(|look| look.animation.is_empty()) {
            return tile;
        }
        let place = self.animated.binary_search_by_key(&tile.number(), |known| known.0.number());
        let place = place.unwrap_or_else(|place| {
            self.animated.insert(place, (tile, set.shown_at(tile, seconds)));
            place
        });
        self.animated[place].1
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Baker {
    /// The world's y of one unit down the screen: 1 or -1.
    pub(super) down: f32,
    pub(super) seconds: f32,
    /// Whether columns, and rows, are drawn from the last to the first.
    pub(super) reversed: [bool; 2],
    /// Each quad with its texture and its place in row order.
    quads: Vec<(TextureId, usize, Instance)>,
}

impl Baker {
    pub(super) fn bake(&mut self, baked: &mut Baked, layer: &Layer, chunk: [u32; 2], set: &TileSet) {
        baked.animated.clear();
        self.place_quads(baked, layer, chunk, set);
        // Tiles that keep to their cells cannot overlap, so any order gives the same picture.
        if layer.reach == Footprint::CELL {
            self.quads.sort_unstable_by_key(|quad| (quad.0, quad.1));
        }

        baked.instances.clear();
        baked.instances.reserve_exact(self.quads.len());
        baked.batches.clear();
        for run in self.quads.chunk_by(|a, b| a.0 == b.0) {
            let start = baked.instances.len() as u32;
            baked.instances.extend(run.iter().map(|quad| quad.2));
            baked.batches.push(Batch {
                blend: layer.settings.blend,
                layer: layer.settings.draw_layer,
                reason: if start == 0 { Break::First } else { Break::Texture },
                ..Batch::new(run[0].0, start..baked.instances.len() as u32)
            });
        }
        baked.revision = next_revision();
        baked.has_current_cells = true;
    }

    fn place_quads(&mut self, baked: &mut Baked, layer: &Layer, chunk: [u32; 2], set: &TileSet) {
        self.quads.clear();
        let ([columns, rows], rulers) = (layer.cells_of(chunk), [layer.ruler(0), layer.ruler(1)]);
        for row in in_order(rows, self.reversed[1]) {
            for column in in_order(columns.clone(), self.reversed[0]) {
                let tile = layer.tiles[(row * layer.size[0] + column) as usize];
                let Some(look) = set.look(baked.shown(tile, set, self.seconds)) else { continue };
                let (footprint, cell) = (layer.footprint(look, tile.flips()), [column, row]);
                let [[left, top], [right, bottom]] = [footprint.min, footprint.max]
                    .map(|corner| [0, 1].map(|axis| rulers[axis](f64::from(cell[axis]) + f64::from(corner[axis]))));
                let center = [(left + right) / 2.0, (top + bottom) / 2.0 * self.down];
                let quad = Instance::new(center, [right - left, bottom - top], look.frame.source);
                let quad = Instance { tint: layer.settings.tint, flips: tile.flips(), ..quad };
                self.quads.push((look.frame.texture, self.quads.len(), quad));
            }
        }
    }
}

pub(super) fn in_order(range: Range<u32>, is_reversed: bool) -> impl Iterator<Item = u32> {
    range.clone().map(move |at| if is_reversed { range.start + (range.end - 1 - at) } else { at })
}
