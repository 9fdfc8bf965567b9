//! The map: a clearing among crags, lakes and marshes.

use crate::Error;
use crate::art::{TILE, landscape};
use throng::tiles::Walls;

/// Tiles along each edge.
pub(super) const SIDE: u32 = 256;
/// The column and the row that the town lies round.
pub(super) const MIDDLE: u32 = SIDE / 2;
pub(super) const CENTER: [f32; 2] = [(MIDDLE as f32 + 0.5) * TILE; 2];
/// Tiles from the middle within which all is plain ground, and over which the wilds then set in.
const CLEARING: f32 = 27.0;
const VERGE: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Plain,
    Marsh,
    Lake,
    Crag,
}

pub(super) fn tile_center(tile: [u32; 2]) -> [f32; 2] {
    tile.map(|place| (place as f32 + 0.5) * TILE)
}

/// The tile of the map that is nearest to a point.
pub(super) fn tile_near(point: [f32; 2]) -> [u32; 2] {
    point.map(|axis| ((axis / TILE) as u32).min(SIDE - 1))
}

/// The tiles of the map in the box with these two corners, row after row.
pub(super) fn tiles_between(from: [u32; 2], to: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let [columns, rows] = [0, 1].map(|axis| from[axis].min(to[axis])..=from[axis].max(to[axis]).min(SIDE - 1));
    rows.flat_map(move |row| columns.clone().map(move |column| [column, row]))
}

pub(super) fn all_tiles() -> impl Iterator<Item = [u32; 2]> {
    tiles_between([0; 2], [SIDE; 2])
}

pub(super) fn place_of([column, row]: [u32; 2]) -> usize {
    (row * SIDE + column) as usize
}

fn ground(seed: u64, [column, row]: [u32; 2]) -> Ground {
    let from_middle = glam::Vec2::new(column as f32, row as f32).distance(glam::Vec2::splat(MIDDLE as f32));
    let wildness = ((from_middle - CLEARING) / VERGE).clamp(0.0, 1.0);
    let rolling =
        |seed, span| wildness * (0.75 * landscape(seed, column, row, span) + 0.25 * landscape(seed, column, row, 4));
    match (rolling(seed, 18), rolling(!seed, 9)) {
        (0.79.., _) => Ground::Lake,
        (0.68.., _) => Ground::Marsh,
        (_, 0.77..) => Ground::Crag,
        _ => Ground::Plain,
    }
}

pub(super) fn walls(seed: u64, marsh_pace: f32) -> Result<Walls, Error> {
    let land: Vec<_> = all_tiles().map(|tile| ground(seed, tile)).collect();
    let reached = reached_from_the_middle(&land);
    // Ground that is cut off is filled, so that all who are spawned can come.
    let is_crag = |place: usize| !reached[place] && land[place] != Ground::Lake;
    let mut walls = Walls::from_fn(SIDE, SIDE, TILE, |column, row| is_crag(place_of([column, row])))?;
    for ([column, row], ground) in all_tiles().zip(&land) {
        match ground {
            Ground::Lake => walls.set_water(column, row, true)?,
            Ground::Marsh => walls.set_pace(column, row, marsh_pace)?,
            Ground::Plain | Ground::Crag => {}
        }
    }
    Ok(walls)
}

fn reached_from_the_middle(land: &[Ground]) -> Vec<bool> {
    let (mut reached, mut open) = (vec![false; land.len()], vec![[MIDDLE; 2]]);
    while let Some(tile @ [column, row]) = open.pop() {
        let is_free = column.max(row) < SIDE && matches!(land[place_of(tile)], Ground::Plain | Ground::Marsh);
        if is_free && !std::mem::replace(&mut reached[place_of(tile)], true) {
            open.extend([
                [column + 1, row],
                [column.wrapping_sub(1), row],
                [column, row + 1],
                [column, row.wrapping_sub(1)],
            ]);
        }
    }
    reached
}
