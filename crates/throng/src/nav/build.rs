//! A chart in the making, which can stop after any amount of work and go on later.

use serde::{Deserialize, Serialize};

use super::chart::{AT_GOAL, Aim, CLOSED, Chart, UNREACHED};
use super::front::Front;
use super::goal::Goal;
use super::lattice::Lattice;
use super::queue::BucketQueue;
use crate::error::{Error, check_saved};
use crate::tiles::Walls;

/// Settling one cell is the unit of work. Merely looking at this many costs about the same.
const GLANCES_PER_UNIT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub(super) enum BuildPhase {
    Idle,
    /// Reading the walls, with this row next.
    LayOut(u32),
    /// Queueing the goals, with this one next.
    Seed(u32),
    Spread,
    /// Leading back tight cells beside open ones, with this row next.
    LeadBack(u32),
    LeadBackDeeper,
    /// Marking the cells that obstacles share with free ground, with this row next.
    MarkShared(u32),
}

state! {
    #[derive(Debug, Serialize, Deserialize)]
    pub(super) struct Build {
        pub(super) stage: BuildPhase,
        pub(super) chart: Chart,
        /// What it costs to cross each cell, or 0 for a closed one. A copy, so that the walls may change meanwhile.
        pub(super) costs: Vec<u8>,
        /// Whether no cell laid out costs more than 1. Then the search goes by `front`, and otherwise by `queue`.
        pub(super) is_even: bool,
        pub(super) front: Front,
        pub(super) queue: BucketQueue,
    }
}

impl Build {
    pub(super) fn idle(lattice: Lattice) -> Self {
        let (costs, front, queue) = Default::default();
        let mut build =
            Self { stage: BuildPhase::Idle, chart: Chart::empty(lattice), costs, is_even: true, front, queue };
        build.clear();
        build
    }

    pub(super) fn is_idle(&self) -> bool {
        self.stage == BuildPhase::Idle
    }

    /// Drops the work done, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.stage = BuildPhase::Idle;
        self.chart.distances.clear();
        self.chart.aims.clear();
        self.chart.goals.clear();
        self.costs.clear();
        self.is_even = true;
        self.front.reset(0);
        self.queue.reset(0);
    }

    pub(super) fn begin(&mut self, lattice: Lattice, goals: &[[f32; 2]]) {
        self.clear();
        self.stage = BuildPhase::LayOut(0);
        self.chart.lattice = lattice;
        self.chart.distances.reserve_exact(lattice.cell_count());
        self.chart.aims.reserve_exact(lattice.cell_count());
        self.chart.goals.extend(goals.iter().map(|&point| Goal::new(&lattice, point)));
        self.costs.reserve_exact(lattice.cell_count());
        // Several times the front of a search over open ground.
        let waiting = 16 * (lattice.width + lattice.height) as usize + goals.len();
        self.front.reset(waiting);
        self.queue.reset(waiting);
    }

    /// Does about `work` units, and returns whether the chart is whole. `walls` must have the lattice's frame.
    pub(super) fn run(&mut self, walls: &Walls, mut work: i64) -> bool {
        let lattice = self.chart.lattice;
        let units = |glances: usize| (1 + glances / GLANCES_PER_UNIT) as i64;
        while work > 0 {
            self.stage = match self.stage {
                BuildPhase::Idle => return false,
                BuildPhase::LayOut(row) if row < lattice.height => {
                    self.lay_out_row(walls, row);
                    work -= units(lattice.width as usize);
                    BuildPhase::LayOut(row + 1)
                }
                BuildPhase::LayOut(_) => BuildPhase::Seed(0),
                BuildPhase::Seed(place) if (place as usize) < self.chart.goals.len() => {
                    work -= units(self.seed(walls, place as usize));
                    BuildPhase::Seed(place + 1)
                }
                BuildPhase::Seed(_) => BuildPhase::Spread,
                BuildPhase::Spread => {
                    let is_over = self.spread(&mut work);
                    if !is_over || lattice.span == 1 && !walls.has_obstacles() {
                        return is_over;
                    }
                    if lattice.span == 1 { BuildPhase::MarkShared(1) } else { BuildPhase::LeadBack(1) }
                }
                BuildPhase::LeadBack(row) if (1..lattice.height - 1).contains(&row) => {
                    self.lead_back_row(walls, row as i32);
                    work -= units(2 * lattice.width as usize);
                    BuildPhase::LeadBack(row + 1)
                }
                BuildPhase::LeadBack(_) => BuildPhase::LeadBackDeeper,
                BuildPhase::LeadBackDeeper => {
                    let is_over = self.lead_back_deeper(walls, &mut work);
                    if !is_over || !walls.has_obstacles() {
                        return is_over;
                    }
                    BuildPhase::MarkShared(1)
                }
                BuildPhase::MarkShared(row) if (1..lattice.height - 1).contains(&row) => {
                    self.mark_shared_row(walls, row as i32);
                    work -= units(lattice.width as usize);
                    BuildPhase::MarkShared(row + 1)
                }
                BuildPhase::MarkShared(_) => return true,
            };
        }
        false
    }

    fn lay_out_row(&mut self, walls: &Walls, row: u32) {
        let start = self.costs.len();
        self.chart.lattice.push_costs(walls, row as i32, &mut self.costs);
        self.chart.distances.extend(self.costs[start..].iter().map(|&cost| if cost == 0 { CLOSED } else { UNREACHED }));
        self.is_even &= self.costs[start..].iter().fold(0, |all, cost| all | cost) <= 1;
        self.chart.aims.resize(self.costs.len(), Aim::NONE);
    }

    /// Queues a goal, unless an earlier one has its cell. Returns the cells looked at.
    fn seed(&mut self, walls: &Walls, place: usize) -> usize {
        self.open_goals_structure(walls, place);
        let chart = &mut self.chart;
        let tried = chart.goals[place].find_seed(&chart.lattice, walls, &self.costs);
        let (goal, seed) = (chart.goals[place], chart.goals[place].seed);
        chart.goals.extend(goal.far_sides(&chart.lattice, walls, &self.costs));
        let index = chart.lattice.index(seed);
        if chart.distances[index] != UNREACHED {
            return tried;
        }
        chart.distances[index] = AT_GOAL;
        chart.aims[index] = Aim::at_goal(place);
        if self.is_even {
            self.front.push(Aim::at_cell(seed).0);
        } else {
            self.queue.push(0, Aim::at_cell(seed).0);
        }
        tried + self.open_last_stretch(walls, place)
    }

    /// A structure that is itself the goal is in nobody's way, so followers make for it from every side.
    fn open_goals_structure(&mut self, walls: &Walls, place: usize) {
        let (lattice, point) = (self.chart.lattice, self.chart.goals[place].point);
        if !lattice.may_break(walls) {
            return;
        }
        walls.each_tile_of_structure(point, |[column, row]| {
            let cost = &mut self.costs[lattice.index(lattice.clamp(lattice.cell_at(walls.tile_center(column, row))))];
            *cost = (*cost).min(1);
        });
    }

    pub(super) fn check_loaded(&self, clearance: f32) -> Result<(), Error> {
        const WHAT: &str = "half-built flow field";
        let lattice = &self.chart.lattice;
        let rows = match self.stage {
            BuildPhase::Idle => 0,
            BuildPhase::LayOut(rows) => rows,
            _ => lattice.height,
        };
        self.chart.check_loaded(clearance, rows)?;
        check_saved(self.costs.len() == self.chart.distances.len(), WHAT)?;
        check_saved(matches!(self.stage, BuildPhase::MarkShared(_)) || !self.chart.aims.contains(&Aim::SHARED), WHAT)?;
        // The search stays on the lattice because the border is closed.
        let cells = (0..rows as i32).flat_map(|row| (0..lattice.width as i32).map(move |column| [column, row]));
        let mut border = cells.filter(|&cell| !lattice.contains(cell)).map(|cell| lattice.index(cell));
        check_saved(border.all(|index| self.costs[index] == 0 && self.chart.distances[index] == CLOSED), WHAT)?;
        let is_cell = |item| Aim(item).is_cell() && lattice.contains(Aim(item).cell());
        let distance_of = |item| self.chart.distances.get(lattice.index(Aim(item).cell())).copied();
        self.front.check_loaded(|item| distance_of(item).filter(|_| is_cell(item)))?;
        // Cells from the queue would join the front at any distance.
        check_saved(!(self.is_even && self.stage <= BuildPhase::Spread) || self.queue.is_empty(), WHAT)?;
        self.queue.check_loaded(is_cell)
    }
}
