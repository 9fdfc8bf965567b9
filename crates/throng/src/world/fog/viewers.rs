//! Keeps a count of the viewers of each tile. A viewer looks again only when its eye or a wall in its range has changed,
//! and then only the tiles that it gains or loses are touched.

use super::Visibility;
use super::view::{Bits, Eye, MAX_RANGE, MAX_ROWS, blocks_sight};
use crate::Layers;
use crate::store::{Agents, Handle, Place};
use crate::tiles::{Walls, tile_of};

#[derive(Clone, Copy, Debug)]
struct Viewer {
    agent: Handle,
    /// As it last looked. `None` while it sees nothing for this side.
    eye: Option<Eye>,
    /// A hash of the walls that were then in its range, since many edits change only costs.
    walls: u64,
}

state! {
    /// All of it follows from the agents and the walls, so it is neither saved nor hashed.
    #[derive(Debug, Default)]
    pub(super) struct Viewers {
        /// Every agent whose kind has sight, whatever its side, as layers may change.
        all: Vec<Viewer>,
        /// What each of those sees, in `stride` rows each.
        views: Vec<Bits>,
        stride: usize,
        /// By tile.
        counts: Vec<u32>,
        /// That of the walls at the last update. `None` if all must be worked out anew.
        revision: Option<u64>,
    }
}

impl Viewers {
    pub(super) fn invalidate(&mut self) {
        self.revision = None;
    }

    pub(super) fn enlist(&mut self, agent: Handle) {
        if self.revision.is_some() {
            self.all.push(Viewer { agent, eye: None, walls: 0 });
            self.views.resize(self.all.len() * self.stride, 0);
        }
    }

    pub(super) fn update(&mut self, side: Layers, agents: &Agents, walls: &Walls, tiles: &mut [Visibility]) {
        if self.revision.is_none() {
            self.start(agents, walls, tiles);
        }
        let since = self.revision.replace(walls.revision());
        let is_edited = |eye: Eye| {
            let edits = since.and_then(|since| walls.edits_since(since));
            edits.is_none_or(|mut edits| edits.any(|tiles| eye.reaches(tiles)))
        };
        let has_new_walls = since != self.revision;
        let mut grid =
            Grid { size: [walls.columns(), walls.rows()].map(|side| side as i32), counts: &mut self.counts, tiles };
        let (mut opaque, mut seen) = ([0; MAX_ROWS], [0; MAX_ROWS]);
        for (viewer, view) in self.all.iter_mut().zip(self.views.chunks_exact_mut(self.stride)) {
            let eye = eye_of(viewer.agent, side, agents, walls);
            if eye == viewer.eye && !(has_new_walls && eye.is_some_and(is_edited)) {
                continue;
            }
            let rows = eye.map_or(0, Eye::rows);
            if let Some(eye) = eye {
                eye.find_walls(walls, &mut opaque[..rows]);
                let hash = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&opaque[..rows]));
                if std::mem::replace(&mut viewer.walls, hash) == hash && viewer.eye == Some(eye) {
                    continue;
                }
                eye.look(&opaque[..rows], &mut seen[..rows]);
            }
            let (old, new) = (View::new(viewer.eye, view), View::new(eye, &seen));
            grid.count(new, old, 1);
            grid.count(old, new, -1);
            view[..rows].copy_from_slice(&seen[..rows]);
            viewer.eye = eye;
        }
        self.drop_the_dead(agents);
    }

    /// Lists the viewers, of whom none has looked yet.
    fn start(&mut self, agents: &Agents, walls: &Walls, tiles: &mut [Visibility]) {
        tiles.iter_mut().for_each(|tile| *tile = Visibility::Explored.min(*tile));
        self.counts.clear();
        self.counts.resize(tiles.len(), 0);
        let kinds = agents.kinds.all();
        let furthest = kinds.iter().map(|kind| range_squared(kind.sight, walls)).max().unwrap_or(0);
        self.stride = Eye { range_squared: furthest, ..Eye::default() }.rows();
        let viewers = agents.handles().filter(|agent| kinds[agents.kind_of(agent.slot()).index()].sight > 0.0);
        self.all.clear();
        self.all.extend(viewers.map(|agent| Viewer { agent, eye: None, walls: 0 }));
        self.views.resize(self.all.len() * self.stride, 0);
    }

    fn drop_the_dead(&mut self, agents: &Agents) {
        for place in (0..self.all.len()).rev() {
            if self.all[place].eye.is_none() && !agents.contains(self.all[place].agent) {
                self.all.swap_remove(place);
                let end = self.all.len() * self.stride;
                self.views.copy_within(end.., place * self.stride);
                self.views.truncate(end);
            }
        }
    }
}

fn range_squared(sight: f32, walls: &Walls) -> u16 {
    let range = (sight / walls.tile_size()).min(MAX_RANGE as f32);
    // And a little, so that rounding takes no tile off a range of whole tiles.
    (range * range + 0.01) as u16
}

fn eye_of(agent: Handle, side: Layers, agents: &Agents, walls: &Walls) -> Option<Eye> {
    let (position, layers) = match agents.place(agent)? {
        Place::Awake(row) => (agents.rows.position(row), agents.rows.layers[row]),
        Place::Asleep(bed) => (agents.sleepers[bed].row.position(), agents.sleepers[bed].row.layers),
    };
    side.matches(Layers(layers)).then(|| {
        let (kind, tile) =
            (&agents.kinds.all()[agents.kind_of(agent.slot()).index()], tile_of(walls.frame().in_tiles(position)));
        let is_over_walls = kind.sees_over_walls || blocks_sight(walls, tile) && walls.is_solid(position);
        Eye { tile, range_squared: range_squared(kind.sight, walls), is_over_walls, friends: layers | kind.allies.0 }
    })
}

/// Seen tiles, placed on the map.
#[derive(Clone, Copy, Default)]
struct View<'a> {
    corner: [i32; 2],
    rows: &'a [Bits],
}

impl<'a> View<'a> {
    fn new(eye: Option<Eye>, rows: &'a [Bits]) -> Self {
        eye.map_or(Self::default(), |eye| Self { corner: eye.corner(), rows: &rows[..eye.rows()] })
    }

    /// Its tiles in a row of the map, with bit 0 for the column `left`.
    fn row(self, row: i32, left: i32) -> Bits {
        let bits = self.rows.get(row.wrapping_sub(self.corner[1]) as usize).copied().unwrap_or(0);
        let shift = self.corner[0].abs_diff(left);
        if self.corner[0] > left { bits.unbounded_shl(shift) } else { bits.unbounded_shr(shift) }
    }
}

struct Grid<'a> {
    size: [i32; 2],
    counts: &'a mut [u32],
    tiles: &'a mut [Visibility],
}

impl Grid<'_> {
    /// Adds `change` to the count of each tile that is in `view` and not in `except`.
    fn count(&mut self, view: View<'_>, except: View<'_>, change: i32) {
        let ([columns, rows], [left, top]) = (self.size, view.corner);
        for (&bits, row) in view.rows.iter().zip(top..).filter(|(_, row)| (0..rows).contains(row)) {
            let mut bits = bits & !except.row(row, left);
            while bits != 0 {
                let column = left + bits.trailing_zeros() as i32;
                bits &= bits - 1;
                if (0..columns).contains(&column) {
                    let tile = (row * columns + column) as usize;
                    self.counts[tile] = self.counts[tile].wrapping_add_signed(change);
                    self.tiles[tile] = if self.counts[tile] > 0 { Visibility::Visible } else { Visibility::Explored };
                }
            }
        }
    }
}
