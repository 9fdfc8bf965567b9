//! Ground tiles, painted by rule.
//!
//! A terrain is drawn on a grid that is shifted by half a tile, so each picture lies over the corners of four map
//! tiles. Sixteen pictures then give every coast and path a rounded edge.

use super::picture::{CLEAR, Color, Picture, noise, rgb};
use crate::Error;
use throng::draw::{Tile, TileLayer, TileLook, TileMap, TileSet};
use throng_assets::Atlas;

/// A tile's edge, in pixels and in world units.
pub(crate) const TILE: f32 = 16.0;
const SIDE: i32 = TILE as i32;
/// Pictures of a terrain that covers a whole tile.
const VARIANTS: u32 = 8;
/// The 15 ways to cover part of a tile, the first of them empty, and then the variants.
const TILES_PER_TERRAIN: u32 = 15 + VARIANTS;

/// A sort of ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Open sea, with moving glints.
    Deep,
    /// Water near a shore.
    Shallows,
    /// A beach.
    Sand,
    /// Bright grass.
    Grass,
    /// Darker grass, under trees.
    Meadow,
    /// Grass by night.
    Moor,
    /// A trodden path.
    Dirt,
    /// Bare ground by night.
    Mud,
    /// Flagstones.
    Paving,
    /// A raised stone wall, with a face on its lower side.
    Wall,
    /// Wet ground, with pools.
    Marsh,
    /// Plain darkness, to lay over what is not seen.
    Fog,
}

impl Terrain {
    const ALL: [Self; 12] = {
        use Terrain::{Deep, Dirt, Fog, Grass, Marsh, Meadow, Moor, Mud, Paving, Sand, Shallows, Wall};
        [Deep, Shallows, Sand, Grass, Meadow, Moor, Dirt, Mud, Paving, Wall, Marsh, Fog]
    };

    /// The body, its light and dark flecks, and the rim.
    fn colors(self) -> [Color; 4] {
        match self {
            Self::Deep => [0x2b5fa8, 0x4f8fd0, 0x27569b, 0x2b5fa8],
            Self::Shallows => [0x459bd0, 0x9be0f0, 0x3f90c8, 0x3880c0],
            Self::Sand => [0xe8cf94, 0xf5e3b4, 0xd4b57a, 0xf4f7ee],
            Self::Grass => [0x74ad52, 0x8fc462, 0x62994a, 0x548a48],
            Self::Meadow => [0x5f9c4c, 0x74ad52, 0x4f8846, 0x69a44f],
            Self::Moor => [0x2f4a48, 0x3d5e52, 0x293f42, 0x263a3e],
            Self::Dirt => [0xbf9760, 0xd2ad74, 0xa67f50, 0x94784a],
            Self::Mud => [0x453f4c, 0x544c58, 0x3b3644, 0x353a44],
            Self::Paving => [0x565670, 0x63647e, 0x44425c, 0x383650],
            Self::Wall => [0x8f94ad, 0xa9b0c4, 0x767a96, 0x1c1626],
            Self::Marsh => [0x5b6b42, 0x5f9c9a, 0x49573a, 0x4f7a42],
            Self::Fog => [0x141220; 4],
        }
        .map(rgb)
    }

    fn is_water(self) -> bool {
        matches!(self, Self::Deep | Self::Shallows)
    }

    fn first_tile(self) -> u32 {
        1 + self as u32 * TILES_PER_TERRAIN
    }

    /// Whether a pixel is covered, given the covered corners as bits: top left, top right, bottom left, bottom right.
    fn covers(self, corners: u32, x: i32, y: i32) -> bool {
        let [right, down] = [x, y].map(|place| (place.clamp(0, SIDE - 1) as f32 + 0.5) / TILE);
        if self == Self::Wall {
            return corners >> (u32::from(right > 0.5) + 2 * u32::from(down > 0.5)) & 1 == 1;
        }
        let weights = [(1.0 - right) * (1.0 - down), right * (1.0 - down), (1.0 - right) * down, right * down];
        let cover: f32 = (0..4).filter(|corner| corners >> corner & 1 == 1).map(|corner| weights[corner]).sum();
        cover + 0.14 * (noise(x.clamp(0, SIDE - 1) / 2, y.clamp(0, SIDE - 1) / 2, self as u32) - 0.5) > 0.42
    }

    fn picture(self, corners: u32, variant: u32) -> Picture {
        let [body, light, dark, rim] = self.colors();
        Picture::from_fn(SIDE, SIDE, |x, y| {
            let covers = |(right, down)| self.covers(corners, x + right, y + down);
            let fleck = |x, y| noise(x, y, 100 + self as u32 * 32 + variant + corners);
            let is_joint = |rows: i32| y % rows == rows - 1 || (x + y / rows * 4) % 8 == 7;
            match self {
                _ if !covers((0, 0)) => CLEAR,
                _ if ![(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().all(covers) => rim,
                Self::Wall if !covers((0, 7)) => rgb(if is_joint(3) { 0x3a3350 } else { 0x575a78 }),
                Self::Wall if !covers((0, 8)) || !covers((0, -2)) => light,
                Self::Wall | Self::Paving if is_joint(8) => dark,
                Self::Deep | Self::Shallows if fleck(x / 4, y) < 0.015 => light,
                Self::Marsh if fleck(x / 3, y) < 0.05 => light,
                Self::Grass | Self::Meadow | Self::Moor if fleck(x, y / 2) < 0.03 => light,
                _ if !self.is_water() && fleck(x, y) < 0.012 => light,
                _ if fleck(x / 2, y) > 0.965 => dark,
                _ => body,
            }
        })
    }

    /// Adds a layer to a map that was made from [`Art::tile_set`](super::Art::tile_set). It shows this terrain on
    /// each of `size` tiles from `origin` that it `covers`. Returns the layer's index.
    ///
    /// # Errors
    /// If the map would be too large.
    pub fn add_layer(
        self,
        map: &mut TileMap,
        origin: [f32; 2],
        size: [u32; 2],
        covers: impl Fn(u32, u32) -> bool,
    ) -> Result<usize, Error> {
        let layer = TileLayer::default().origin(origin.map(|edge| edge - TILE / 2.0)).tile_size([TILE; 2]);
        Ok(map.add_layer(layer, size[0] + 1, size[1] + 1, |column, row| self.tile([column, row], size, &covers))?)
    }

    /// The picture in one cell of such a layer. It lies over the top left corner of the map's tile of that place.
    pub(crate) fn tile(self, [column, row]: [u32; 2], size: [u32; 2], covers: impl Fn(u32, u32) -> bool) -> Tile {
        let corner = |corner: u32| {
            let [column, row] = [column + corner % 2, row + corner / 2].map(|place| place.max(1) - 1);
            u32::from(covers(column.min(size[0] - 1), row.min(size[1] - 1))) << corner
        };
        match (0..4).map(corner).sum() {
            0 => Tile::EMPTY,
            15 => Tile::new(self.first_tile() + 15 + (noise(column as i32, row as i32, 5) * VARIANTS as f32) as u32),
            corners => Tile::new(self.first_tile() + corners),
        }
    }
}

pub(super) fn tile_set(atlas: &mut Atlas) -> Result<TileSet, Error> {
    let mut tiles = TileSet::default();
    for terrain in Terrain::ALL {
        for place in 1..TILES_PER_TERRAIN {
            let (corners, variant) = (place.min(15), place.saturating_sub(15));
            let mut look = TileLook::from(terrain.picture(corners, variant).add_to(atlas)?);
            if terrain.is_water() && corners == 15 {
                let shown = |later: u32| (terrain.first_tile() + 15 + (variant + later) % VARIANTS, 0.7);
                look.animation = (0..VARIANTS).map(shown).collect();
            }
            tiles.insert(terrain.first_tile() + place, look)?;
        }
    }
    Ok(tiles)
}

/// Rolling ground from 0 to 1, with a hill about every `span` tiles. It is the same on every platform.
pub(crate) fn landscape(seed: u64, column: u32, row: u32, span: u32) -> f32 {
    let [right, down] = [column, row].map(|place| (place % span) as f32 / span as f32).map(|t| t * t * (3.0 - 2.0 * t));
    let height = |east: u32, south: u32| {
        noise((column / span + east) as i32, (row / span + south) as i32, seed as u32 ^ span << 12)
    };
    let along = |south| height(0, south) + (height(1, south) - height(0, south)) * right;
    along(0) + (along(1) - along(0)) * down
}
