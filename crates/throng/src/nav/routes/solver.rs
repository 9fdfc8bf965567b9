//! One search, coarse and then fine, and the working memory that all routes share.

use glam::Vec2;

use super::corridor::{Corridor, Setting};
use super::jams::Jams;
use super::march::March;
use super::mending::is_short_cut;
use super::regions::Regions;
use super::sector::{Spot, middle};
use super::seeds::{Seed, find_seeds};
use super::sheet::Sheet;
use crate::nav::lattice::Lattice;
use crate::tiles::Walls;

/// What any search costs, in cells.
const OVERHEAD: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Solver {
    /// One for each width of agent, and for each set of layers that it breaks through.
    maps: Vec<Regions>,
    corridor: Corridor,
    march: March,
    seeds: Vec<Seed>,
    goals: Vec<Vec2>,
    jams: Vec<(Spot, u8)>,
    delays: Vec<(u32, f32)>,
}

heap_bytes!(Solver { maps, corridor, march, seeds, goals, jams, delays });

/// What is asked of a search.
pub(super) struct Search<'a> {
    pub(super) lattice: Lattice,
    pub(super) goals: &'a [[f32; 2]],
    pub(super) jams: Option<&'a Jams>,
    /// An open cell.
    pub(super) start: Spot,
    /// Others who wait for the same route, in order.
    pub(super) waiting: &'a [Spot],
}

impl Solver {
    /// Adds the way from the start to `sheet`, or the far part of a very long one. Returns the work done, in cells,
    /// which does not depend on what the solver has kept.
    pub(super) fn extend(&mut self, walls: &Walls, sheet: &mut Sheet, search: &Search<'_>) -> usize {
        let Search { lattice, goals, jams, start, waiting } = *search;
        self.maps.retain(|map| map.lattice.frame == lattice.frame);
        let known = self.maps.iter().position(|map| map.lattice == lattice);
        let place = known.unwrap_or(self.maps.len());
        self.maps.extend(known.is_none().then(|| Regions::new(lattice, walls)));
        let map = &mut self.maps[place];
        map.follow(walls);
        let Some(start) = map.at(walls, start).filter(|_| !goals.is_empty()) else { return OVERHEAD };

        self.goals.clear();
        self.goals.extend(goals.iter().map(|&goal| lattice.in_cells(goal)));
        jams.unwrap_or(&Jams::default()).list(&lattice, &mut self.jams, &mut self.delays);
        let looks = find_seeds(&lattice, walls, goals, &mut self.seeds);
        let setting = Setting { walls, sheet, goals: &self.goals, delays: &self.delays };
        self.corridor.find(map, setting, &mut self.seeds, (start, waiting));
        let settled = self.march.run((map, walls), &self.corridor.regions, (&self.seeds, &self.jams), sheet);
        sheet.is_roundabout |= self.corridor.regions.iter().map(|&region| &map.all[region as usize]).any(|region| {
            let (place, block) = (region.cells.trailing_zeros() as usize, sheet.block(region.sector));
            let (cell, known) =
                (middle(lattice.cell_in(region.sector, place)), block.map_or(0.0, |it| sheet.lengths_of(it)[place]));
            self.goals.len() > 1 || is_short_cut(self.goals[0].distance(cell), known)
        });
        OVERHEAD + looks + self.jams.len() + self.corridor.work + settled
    }
}
