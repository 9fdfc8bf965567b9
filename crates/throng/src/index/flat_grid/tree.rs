//! A balanced tree of boxes over one class's tiles, eight children to a node, with no links: node `n` of a level
//! holds nodes `8n` to `8n + 7` of the level below, or those tiles.

use super::tile::Tile;
use crate::geometry::{Bounds, Layers};
use crate::index::cells::{LANES, USUAL_CLASSES, lane_numbers};
use crate::macros::{Scratch, reserve_total};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

/// Enough for 2^24 tiles.
const MAX_LEVELS: usize = 8;
/// Sorts after the bits of every key, infinity included.
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Node {
    /// The least x and y and the greatest x and y of the centres under each child. The box of a tile holds the
    /// centres of that tile and of no other.
    sides: [[f32; LANES]; 4],
    /// 0 for a child that is absent.
    layers: [u32; LANES],
    /// On the lowest level, each child's `Tile::lone_row`, or `NEVER`.
    lone_rows: [u32; LANES],
}

impl Node {
    /// Finite, so that arithmetic on an absent child gives no NaN.
    const EMPTY: Self = Self { sides: [[0.0; LANES]; 4], layers: [0; LANES], lone_rows: [NEVER; LANES] };

    fn of(children: impl Iterator<Item = (Bounds, u32)>) -> Self {
        let mut node = Self::EMPTY;
        for (child, (Bounds { min, max }, layers)) in children.enumerate() {
            node.sides.iter_mut().zip([min[0], min[1], max[0], max[1]]).for_each(|(side, value)| side[child] = value);
            node.layers[child] = layers;
        }
        node
    }

    #[inline(always)]
    fn child(&self, child: usize) -> Bounds {
        let [left, top, right, bottom] = &self.sides;
        Bounds { min: [left[child], top[child]], max: [right[child], bottom[child]] }
    }

    /// The box and layers of all that a search can find under the node.
    fn summary(&self) -> (Bounds, u32) {
        let present = (0..LANES).filter(|&child| self.layers[child] != 0);
        let bounds = present.map(|child| self.child(child)).reduce(|all, child| all.joined(&child));
        (bounds.unwrap_or(self.child(0)), self.layers.iter().fold(0, |all, layers| all | layers))
    }
}

/// The number of nodes on each level over `tiles` tiles, from the lowest to the root.
fn level_sizes(tiles: usize) -> impl Iterator<Item = usize> {
    let lowest = (tiles > 0).then(|| tiles.div_ceil(LANES));
    std::iter::successors(lowest, |&nodes| (nodes > 1).then(|| nodes.div_ceil(LANES)))
}

state! {
    /// A tree for each class.
    #[derive(Debug, Default)]
    pub(super) struct Forest {
        nodes: Vec<Node>,
        trees: Vec<Levels>,
        /// For each tile, a sort key on each axis, whose low half is the tile's index.
        keys: Scratch<Vec<[u64; 2]>>,
    }
}

#[derive(Clone, Copy, Debug)]
struct Levels {
    /// The first node of each level.
    firsts: [u32; MAX_LEVELS],
    root: usize,
    /// Those of all its tiles.
    layers: u32,
}

impl Forest {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.trees.clear();
    }

    pub(super) fn reserve(&mut self, tiles: usize) {
        reserve_total(&mut self.nodes, level_sizes(tiles).sum::<usize>() + (3 * USUAL_CLASSES).min(tiles / LANES));
        reserve_total(&mut self.trees, USUAL_CLASSES);
        reserve_total(&mut self.keys.0, tiles);
    }

    #[inline(always)]
    pub(super) fn tree(&self, class_number: usize) -> Tree<'_> {
        Tree { nodes: &self.nodes, levels: &self.trees[class_number] }
    }

    /// Adds the tree of the next class.
    pub(super) fn plant(&mut self, tiles: &[Tile]) {
        let (nodes, keys) = (&mut self.nodes, &mut self.keys.0);
        keys.clear();
        keys.extend(tiles.iter().zip(0..).map(|(tile, index)| tile.bounds().min.map(|at| sort_key(at) << 32 | index)));
        arrange(keys, tiles, tiles.iter().fold(Bounds::EMPTY, |all, tile| all.joined(&tile.bounds())));

        let layers = tiles.iter().fold(0, |all, tile| all | tile.layers);
        let mut levels = Levels { firsts: [nodes.len() as u32; MAX_LEVELS], root: 0, layers };
        nodes.extend(keys.chunks(LANES).map(|keys| {
            let tiles = keys.iter().map(|key| &tiles[key[0] as u32 as usize]);
            let mut node = Node::of(tiles.clone().map(|tile| (tile.bounds(), tile.layers)));
            node.lone_rows.iter_mut().zip(tiles).for_each(|(row, tile)| *row = tile.lone_row().unwrap_or(NEVER));
            node
        }));
        for _ in level_sizes(tiles.len()).skip(1) {
            let (below, end) = (levels.firsts[levels.root] as usize, nodes.len());
            for first in (below..end).step_by(LANES) {
                nodes.push(Node::of(nodes[first..end.min(first + LANES)].iter().map(Node::summary)));
            }
            levels.root += 1;
            levels.firsts[levels.root] = end as u32;
        }
        self.trees.push(levels);
    }
}

impl Tree<'_> {
    /// False only if no body under it is on any of `layers`.
    #[inline(always)]
    pub(super) fn may_have(&self, layers: Layers) -> bool {
        self.levels.layers & layers.0 != 0
    }
}

/// Sorts as the number does, with the two zeros alike.
fn sort_key(value: f32) -> u64 {
    let bits = (value + 0.0).to_bits();
    u64::from(if value < 0.0 { !bits } else { bits | 1 << 31 })
}

/// Orders tiles so that each aligned run of a power of two lies close together. No two keys are equal, so the order
/// does not depend on how the standard library selects.
fn arrange(keys: &mut [[u64; 2]], tiles: &[Tile], area: Bounds) {
    if keys.len() <= LANES {
        return keys.sort_unstable_by_key(|key| key[0]);
    }
    let axis = usize::from(area.max[1] - area.min[1] > area.max[0] - area.min[0]);
    let half = keys.len().next_power_of_two() / 2;
    let middle = keys.select_nth_unstable_by_key(half, |key| key[axis]).1[0] as u32;
    let (mut low_area, mut high_area, cut) = (area, area, tiles[middle as usize].bounds().min[axis]);
    (low_area.max[axis], high_area.min[axis]) = (cut, cut);
    let (low, high) = keys.split_at_mut(half);
    arrange(low, tiles, low_area);
    arrange(high, tiles, high_area);
}

/// Puts boxes of centres in the order that a search wants them.
pub(super) trait Guide {
    /// No more than the key of any disc centred in each box, which is given as in `Node::sides`. A key is never
    /// below zero, and is infinite for a miss.
    fn box_keys<S: Simd>(&self, sides: [f32x8<S>; 4]) -> f32x8<S>;
}

/// Clears the sign of a key's bits, and `BITS` low ones that will hold a tag. Such bits sort as the keys do, a tag
/// never raises a key past a bound, and one `min` finds both the least key and its place.
const fn untagged<const BITS: u32>() -> u32 {
    i32::MAX as u32 >> BITS << BITS
}

/// Whether a tagged key is a hit, and may be no more than `bound`.
#[inline(always)]
pub(super) fn is_within<const BITS: u32>(tagged: u32, bound: f32) -> bool {
    tagged >> BITS <= bound.abs().to_bits().min(f32::MAX.to_bits()) >> BITS
}

#[derive(Clone, Copy)]
pub(super) struct Tree<'a> {
    nodes: &'a [Node],
    levels: &'a Levels,
}

/// A walk down a tree that takes the child with the least key first.
pub(super) struct Descent<'a> {
    tree: Tree<'a>,
    layers: Layers,
    level: usize,
    /// The current node's number within its level.
    node: usize,
    is_open: bool,
    lone_row: u32,
    /// For the open node of each level, the tagged keys of the children not yet taken.
    waiting: [[u32; LANES]; MAX_LEVELS],
}

impl<'a> Descent<'a> {
    #[inline(always)]
    pub(super) fn new(tree: Tree<'a>, layers: Layers) -> Self {
        Self {
            tree,
            layers,
            level: tree.levels.root,
            node: 0,
            is_open: false,
            lone_row: NEVER,
            waiting: [[0; LANES]; MAX_LEVELS],
        }
    }

    /// `Tile::lone_row` of the tile last given.
    #[inline(always)]
    pub(super) fn lone_row(&self) -> Option<usize> {
        (self.lone_row != NEVER).then_some(self.lone_row as usize)
    }

    /// The box of the next tile that may hold a disc whose key is no more than `bound`.
    #[inline(always)]
    pub(super) fn next_tile<S: Simd>(&mut self, simd: S, guide: &impl Guide, bound: f32) -> Option<Bounds> {
        let never = u32x8::splat(simd, NEVER);
        loop {
            let node = &self.tree.nodes[self.tree.levels.firsts[self.level] as usize + self.node];
            let waiting = if self.is_open {
                u32x8::simd_from(simd, self.waiting[self.level])
            } else {
                let [left, top, right, bottom] = node.sides;
                let sides = [left.simd_into(simd), top.simd_into(simd), right.simd_into(simd), bottom.simd_into(simd)];
                let keys: u32x8<S> = guide.box_keys(sides).bitcast();
                let is_off = (u32x8::simd_from(simd, node.layers) & self.layers.0).simd_eq(0);
                is_off.select(never, (keys & untagged::<3>()) | lane_numbers(simd, 0))
            };
            let least = waiting.reduce_min();
            self.is_open = true;
            if !is_within::<3>(least, bound) {
                if self.level == self.tree.levels.root {
                    return None;
                }
                (self.level, self.node) = (self.level + 1, self.node / LANES);
                continue;
            }
            self.waiting[self.level] = waiting.simd_eq(least).select(never, waiting).to_array();
            let child = least as usize % LANES;
            if self.level == 0 {
                self.lone_row = node.lone_rows[child];
                return Some(node.child(child));
            }
            (self.level, self.node, self.is_open) = (self.level - 1, self.node * LANES + child, false);
        }
    }
}
