//! The coarse search: A* over regions, from an agent to a goal or to what its route already has. The regions on and
//! round that path are the corridor that the fine search keeps to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::regions::{Region, Regions};
use super::sector::{Spot, middle};
use super::seeds::{Seed, seeds_in};
use super::sheet::{DEAD_END, Sheet};
use crate::index::cells::set_bits;
use crate::tiles::Walls;

/// The estimate of what is left is so much too high, which saves most of the search and which the corridor makes up for.
const HASTE: f32 = 1.08;
/// With more goals than this, the estimate is of the way to the box round them.
const FEW_GOALS: usize = 8;
/// After so many regions a search asks whether the goals lie on an island, of at most `ISLAND` regions.
const PATIENCE: usize = 2048;
const ISLAND: usize = 512;
/// The most regions of a path that one search takes, from its far end.
const LONGEST_PATH: usize = 256;
/// A corridor stops spreading over those who wait once it has so many regions.
const FULL: usize = 512;
/// The regions at either end of a path round which the corridor is two wide, and not one.
const WIDE_ENDS: usize = 10;
/// A short path may be misjudged by much of its length. So a search that has looked at no more regions than this goes on
/// to estimates that are longer by this share, and its corridor takes in all that it has looked at.
const SHORT_SEARCH: usize = 96;
const DOUBT: f32 = 0.3;
/// What looking at a region costs, in cells of the fine search.
const REGION_WORK: usize = 4;
const NONE: u32 = u32::MAX;

/// What a search reads.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) walls: &'a Walls,
    pub(super) sheet: &'a Sheet,
    /// In cells.
    pub(super) goals: &'a [Vec2],
    /// The tiles that jams add to crossing each sector that has any, in the order of sectors.
    pub(super) delays: &'a [(u32, f32)],
}

impl Setting<'_> {
    /// What the route has as left from a region, if it has all of it.
    #[inline]
    fn covered(&self, region: &Region) -> Option<f32> {
        let block = self.sheet.block(region.sector).filter(|block| region.cells & !block.fresh == 0)?;
        let [first, last] = [region.cells.trailing_zeros(), region.cells.ilog2()];
        Some(self.sheet.lengths_of(block)[first as usize].midpoint(self.sheet.lengths_of(block)[last as usize]))
    }

    #[inline]
    fn delay(&self, sector: u32) -> f32 {
        self.delays.binary_search_by_key(&sector, |&(sector, _)| sector).map_or(0.0, |place| self.delays[place].1)
    }
}

#[derive(Debug, Default)]
pub(super) struct Corridor {
    pub(super) regions: Vec<u32>,
    pub(super) work: usize,
    /// Each is the bits of an estimate above a region's key.
    open: BinaryHeap<Reverse<u64>>,
    closed: Vec<u32>,
    neighbours: Vec<(u32, f32)>,
    /// Regions, and how many more deep the corridor goes round each.
    spreading: Vec<(u32, u8)>,
}

heap_bytes!(Corridor { regions, work, open, closed, neighbours, spreading });

impl Corridor {
    /// Finds one from the region `start`, which also takes in those of `waiting` that it comes to. Where there is no way
    /// to any of `seeds`, they are replaced by the nearest dead end.
    pub(super) fn find(
        &mut self,
        map: &mut Regions,
        setting: Setting<'_>,
        seeds: &mut Vec<Seed>,
        (start, waiting): (u32, &[Spot]),
    ) {
        self.work = 0;
        self.spreading.clear();
        self.add_path(map, Setting { delays: &[], ..setting }, seeds, start);
        let is_jammed = |&(region, _): &(u32, u8)| setting.delay(map.all[region as usize].sector) > 0.0;
        if self.spreading.iter().any(is_jammed) {
            self.add_path(map, setting, seeds, start);
        }
        self.spread(map, setting, waiting);
    }

    fn add_path(&mut self, map: &mut Regions, setting: Setting<'_>, seeds: &mut Vec<Seed>, start: u32) {
        let end = self.search(map, setting, seeds, start).unwrap_or_else(|| self.dead_end(map, setting, seeds));
        let path = std::iter::successors(Some(end), |&at| Some(map.all[at as usize].parent).filter(|&it| it != NONE));
        // A goal that moves would outdate each part before the next was found.
        let (len, most) = (path.clone().count(), if setting.sheet.odometer > 0.0 { usize::MAX } else { LONGEST_PATH });
        let depth = |place: usize| if place.min(len - 1 - place) < WIDE_ENDS { 2 } else { 1 };
        self.spreading.extend(path.take(most).enumerate().map(|(place, region)| (region, depth(place))));
        if self.closed.len() <= SHORT_SEARCH {
            self.spreading.extend(self.closed.iter().map(|&region| (region, 0)));
        }
    }

    /// The last region of the best path.
    fn search(&mut self, map: &mut Regions, setting: Setting<'_>, seeds: &[Seed], start: u32) -> Option<u32> {
        let (visit, estimate) = (map.begin_visit(), estimator(setting.goals));
        let first = &mut map.all[start as usize];
        (first.visit, first.length, first.parent, first.is_closed) = (visit, 0.0, NONE, false);
        self.open.clear();
        self.open.push(Reverse(map.key(start).into()));
        self.closed.clear();
        let (mut best, mut bound, mut is_island) = (None, f32::INFINITY, false);
        // Of the region nearest to a goal: how near, and the estimate at which a nearer one is given up on.
        let mut nearest = (f32::INFINITY, f32::INFINITY);
        while let Some(Reverse(item)) = self.open.pop() {
            let (total, number) = (f32::from_bits((item >> 32) as u32), map.by_key(item as u32));
            let doubt = if self.closed.len() < SHORT_SEARCH { DOUBT } else { 0.0 };
            if total >= bound * (1.0 + doubt) || is_island && total > nearest.1 {
                break;
            }
            if std::mem::replace(&mut map.all[number as usize].is_closed, true) {
                continue;
            }
            self.closed.push(number);
            let region = map.all[number as usize];
            let (covered, gap) = (setting.covered(&region), estimate(region.center));
            let own_seeds = seeds_in(seeds, region.sector).filter(|seed| seed.spot.bit() & region.cells != 0);
            let left = covered.or(own_seeds.map(|seed| seed.length).reduce(f32::min));
            if let Some(left) = left.filter(|left| region.length + left < bound) {
                (best, bound) = (Some(number), region.length + left);
            }
            if gap < nearest.0 {
                nearest = (gap, region.length + 3.0 * gap + 128.0);
            }
            if self.closed.len() == PATIENCE && best.is_none() {
                is_island = self.is_island(map, setting.walls, seeds, visit);
            }
            if covered.is_some() {
                continue;
            }
            map.neighbours::<true>(setting.walls, number, &mut self.neighbours);
            for &(next, cost) in &self.neighbours {
                let other = &mut map.all[next as usize];
                let length = region.length + cost + setting.delay(other.sector);
                if other.visit != visit || !other.is_closed && length < other.length {
                    (other.visit, other.length, other.parent, other.is_closed) = (visit, length, number, false);
                    let total = length + HASTE * estimate(other.center);
                    self.open.push(Reverse(u64::from(total.to_bits()) << 32 | u64::from(map.key(next))));
                }
            }
        }
        self.work += REGION_WORK * self.closed.len();
        best
    }

    /// Whether all that can be reached from the seeds is little, and none of it has been come to in `visit`.
    fn is_island(&mut self, map: &mut Regions, walls: &Walls, seeds: &[Seed], visit: u32) -> bool {
        let (flood, mut done) = (map.begin_visit(), 0);
        self.regions.clear();
        self.neighbours.clear();
        self.neighbours.extend(seeds.iter().filter_map(|seed| Some((map.at(walls, seed.spot)?, 0.0))));
        while self.regions.len() <= ISLAND {
            for &(next, _) in &self.neighbours {
                let mark = &mut map.all[next as usize].visit;
                if *mark == visit {
                    return false;
                }
                self.regions.extend((std::mem::replace(mark, flood) != flood).then_some(next));
            }
            let Some(&region) = self.regions.get(done) else { return true };
            map.neighbours::<false>(walls, region, &mut self.neighbours);
            (done, self.work) = (done + 1, self.work + REGION_WORK);
        }
        false
    }

    /// After a search that found no way: seeds the cell that it came to nearest to a goal, and returns its region.
    fn dead_end(&self, map: &Regions, setting: Setting<'_>, seeds: &mut Vec<Seed>) -> u32 {
        let gap = |point: Vec2| setting.goals.iter().fold(f32::INFINITY, |least, goal| least.min(goal.distance(point)));
        let mut best = (f32::INFINITY, self.closed[0], 0);
        for &number in &self.closed {
            let region = &map.all[number as usize];
            // No two cells of a sector are ten apart.
            for place in set_bits(if gap(region.center) - 10.0 < best.0 { region.cells } else { 0 }) {
                let gap = gap(middle(map.lattice.cell_in(region.sector, place)));
                if gap < best.0 {
                    best = (gap, number, place as u8);
                }
            }
        }
        let spot = Spot { sector: map.all[best.1 as usize].sector, place: best.2 };
        seeds.clear();
        seeds.push(Seed { spot, length: 0.0, way: DEAD_END });
        best.1
    }

    /// Lists the regions round the paths. Covered ones are listed, for the fine search to start from, and end the spread.
    fn spread(&mut self, map: &mut Regions, setting: Setting<'_>, waiting: &[Spot]) {
        let (visit, mut done) = (map.begin_visit(), 0);
        self.regions.clear();
        while let Some(&(number, depth)) = self.spreading.get(done) {
            done += 1;
            let region = &mut map.all[number as usize];
            let is_new = std::mem::replace(&mut region.visit, visit) != visit;
            if !is_new && region.depth >= depth {
                continue;
            }
            self.regions.extend(is_new.then_some(number));
            let first = waiting.partition_point(|spot| spot.sector < region.sector);
            let mut here = waiting[first..].iter().take_while(|spot| spot.sector == region.sector);
            let is_wanted = here.any(|spot| spot.bit() & region.cells != 0) && self.regions.len() < FULL;
            let for_jam = if is_wanted && setting.delay(region.sector) > 0.0 { 3 } else { 2 };
            region.depth = depth.max(if is_wanted { for_jam } else { 0 });
            let depth = region.depth;
            if depth > 0 && setting.covered(region).is_none() {
                let list = if depth > 1 { Regions::neighbours::<true> } else { Regions::neighbours::<false> };
                list(map, setting.walls, number, &mut self.neighbours);
                let is_gain = |other: &Region| other.visit != visit || other.depth < depth - 1;
                let gains = self.neighbours.iter().filter(|&&(next, _)| is_gain(&map.all[next as usize]));
                self.spreading.extend(gains.map(|&(next, _)| (next, depth - 1)));
                self.work += REGION_WORK;
            }
        }
    }
}

/// The length of the way to the nearest goal over open ground, by straight and diagonal moves.
fn estimator(goals: &[Vec2]) -> impl Fn(Vec2) -> f32 {
    let (low, high) = goals.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &goal| (low.min(goal), high.max(goal)));
    let octile = |offset: Vec2| {
        let [x, y] = offset.abs().into();
        if x > y { x + 0.414 * y } else { y + 0.414 * x }
    };
    move |point| match goals {
        [goal] => octile(*goal - point),
        _ if goals.len() <= FEW_GOALS => goals.iter().fold(f32::MAX, |least, &goal| least.min(octile(goal - point))),
        _ => octile(point.max(low).min(high) - point),
    }
}
