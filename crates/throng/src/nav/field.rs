//! The public flow field: a whole chart for readers, and the next one in the making.

use super::build::Build;
use super::chart::{Chart, Heading};
use super::lattice::Lattice;
use crate::Layers;
use crate::error::{Error, MAX_COORDINATE, check, check_count, check_point, check_saved};
use crate::tiles::Walls;
use fearless_simd::{Level, dispatch};

definition! {
    /// How a [`FlowField`] is built.
    pub struct FieldOptions {
        /// The radius of the widest agent that will follow the field, at most 15 tiles. Ways too narrow for it are
        /// closed. Anything up to half a tile closes none.
        pub clearance: f32 = 0.0,
        /// About how many tiles a step searches while the field is out of date. At least 1.
        ///
        /// Outside a world, a step is one call of [`FlowField::advance`].
        pub work_per_step: u32 = 10_000,
        /// The layers of the [structures](crate::World::build) that its ways may lead through, where breaking one
        /// costs less than going round. Followers walk up to it, and their own weapons must break it.
        pub breaks: Layers = Layers::NONE,
        /// Whether, in a world, its followers take a longer way when a crowd holds up the shortest. Leave it off where
        /// a maze must be obeyed.
        pub avoids_jams: bool = false,
    }
}

checked_state! {
    /// The way to the nearest of some goals from everywhere on a map.
    ///
    /// Reading it costs the same for any number of agents and any length of way. After the goals or the walls change,
    /// it goes on giving the old answers until [`advance`](Self::advance) or [`finish`](Self::finish) has made the new
    /// ones whole.
    #[derive(Debug)]
    pub struct FlowField {
        pub(super) options: FieldOptions,
        pub(super) goals: Vec<[f32; 2]>,
        pub(super) chart: Chart,
        pub(super) next: Build,
        /// The revision of the walls when the newest chart was begun.
        pub(super) revision: u64,
        /// Whether a goal has changed cell since then.
        pub(super) goals_moved: bool,
    }
}

impl FlowField {
    /// A whole field that leads to the nearest of `goals`, for agents no wider than a tile.
    ///
    /// # Errors
    /// A goal is NaN, in a wall, or off a map whose outside is solid.
    pub fn new(walls: &Walls, goals: &[[f32; 2]]) -> Result<Self, Error> {
        Self::with_options(walls, goals, FieldOptions::default())
    }

    /// Like [`new`](Self::new), with a clearance or an amount of work of one's own.
    ///
    /// # Errors
    /// As `new`, or an option is out of range.
    pub fn with_options(walls: &Walls, goals: &[[f32; 2]], options: FieldOptions) -> Result<Self, Error> {
        let mut field = Self::uncharted(walls, options)?;
        field.set_goals(walls, goals)?;
        field.finish(walls);
        Ok(field)
    }

    /// As `empty`, for options that have yet to be checked.
    pub(crate) fn uncharted(walls: &Walls, options: FieldOptions) -> Result<Self, Error> {
        Lattice::check_clearance(walls.frame(), options.clearance)?;
        check(options.work_per_step > 0, "work_per_step", 0.0, "at least 1")?;
        Ok(Self::empty(walls, options))
    }

    /// Whether a search has ever been finished.
    #[inline]
    pub(crate) fn is_charted(&self) -> bool {
        !self.chart.aims.is_empty()
    }

    /// The radius of the widest agent that all its ways have room for.
    #[inline]
    pub(crate) fn widest(&self) -> f32 {
        0.5 * self.chart.lattice.span as f32 * self.chart.lattice.frame.tile_size
    }

    /// With no goals, and no chart until it is finished.
    pub(super) fn empty(walls: &Walls, options: FieldOptions) -> Self {
        let lattice = Lattice::new(walls.frame(), options.clearance).breaking(options.breaks);
        let (chart, next) = (Chart::empty(lattice), Build::idle(lattice));
        Self { options, goals: Vec::new(), chart, next, revision: 0, goals_moved: true }
    }

    /// The options that the field was made with.
    pub fn options(&self) -> &FieldOptions {
        &self.options
    }

    /// The goals as last given.
    pub fn goals(&self) -> &[[f32; 2]] {
        &self.goals
    }

    /// The length of the shortest way from the middle of the tile at `point` to the middle of a goal's tile, in world
    /// units, or `None` if there is no way.
    ///
    /// A way moves between the eight neighbours and cuts no corner. A diagonal is √2 long, and each move is multiplied
    /// by the cost of the tile that it leaves.
    pub fn distance(&self, point: impl Into<[f32; 2]>) -> Option<f32> {
        self.chart.distance(point.into())
    }

    /// Like [`distance`](Self::distance), but from `point` itself to the goal itself, so that it tells which of two
    /// agents on one tile is ahead.
    pub fn remaining(&self, point: impl Into<[f32; 2]>) -> Option<f32> {
        self.chart.remaining(point.into())
    }

    /// The unit vector to walk along: straight at the goal if it is in sight, and otherwise at the corner to go round.
    /// It is `None` where there is no way, and on the goal's very point.
    #[inline]
    pub fn direction(&self, point: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        unit(self.heading(point.into())?)
    }

    #[inline]
    pub(crate) fn heading(&self, point: [f32; 2]) -> Option<Heading> {
        self.chart.heading(point)
    }

    /// For many points, the x and y of what `heading` makes for, and 0 if that is a goal or else minus infinity. The x
    /// is NaN where only `heading` can tell.
    #[inline]
    pub(crate) fn aim_all<const N: usize>(&self, level: Level, points: [&[f32; N]; 2], out: [&mut [f32; N]; 3]) {
        dispatch!(level, _simd => self.chart.aim_all(points, out));
    }

    /// Moves the goals. If their number is the same, agents in sight of one turn at once to where it is now. The rest
    /// of the field follows as it is advanced.
    ///
    /// # Errors
    /// A goal is NaN, in a wall, or off a map whose outside is solid.
    pub fn set_goals(&mut self, walls: &Walls, goals: &[[f32; 2]]) -> Result<(), Error> {
        check_count("the number of goals", goals.len())?;
        for (place, &goal) in goals.iter().enumerate() {
            walls.check_free("goal", goal).map_err(|error| error.at(place))?;
        }
        self.chase(goals);
        Ok(())
    }

    /// `set_goals` for goals that cannot be refused. For one in a wall or off the map, agents come as near as they
    /// can, and a coordinate that is NaN counts as 0.
    pub(crate) fn chase(&mut self, goals: &[[f32; 2]]) {
        let tame = |value: f32| if value.is_nan() { 0.0 } else { value.clamp(-MAX_COORDINATE, MAX_COORDINATE) };
        let goals = goals.iter().map(|goal| goal.map(tame));
        let lattice = if self.next.is_idle() { &self.chart.lattice } else { &self.next.chart.lattice };
        let cell_at = |point| lattice.cell_at(point);
        self.goals_moved |= !goals.clone().map(cell_at).eq(self.goals.iter().copied().map(cell_at));
        self.goals.clear();
        self.goals.extend(goals);
        self.point_chart_at_goals();
    }

    fn point_chart_at_goals(&mut self) {
        let given = self.chart.goals.partition_point(|goal| !goal.is_far_side);
        if given == self.goals.len() {
            self.chart.goals.iter_mut().zip(&self.goals).for_each(|(goal, &point)| goal.point = point);
        }
    }

    /// Whether the field's answers are those for these walls and the goals as last given.
    pub fn is_current(&self, walls: &Walls) -> bool {
        self.next.is_idle() && !self.is_outdated(walls)
    }

    /// Whether even the newest chart, whole or not, was begun for other goals or walls.
    fn is_outdated(&self, walls: &Walls) -> bool {
        self.goals_moved || self.revision != walls.revision()
    }

    /// Does a fixed amount of work towards the newest goals and walls, or none if the field is current. Call it once
    /// a step.
    ///
    /// A search that has begun is completed before the next begins, so a goal that never rests cannot starve it.
    pub fn advance(&mut self, walls: &Walls) {
        self.work(walls, self.options.work_per_step.into());
    }

    /// Makes the field current at once.
    pub fn finish(&mut self, walls: &Walls) {
        if self.is_outdated(walls) {
            self.begin(walls);
        }
        self.work(walls, i64::MAX);
    }

    pub(super) fn work(&mut self, walls: &Walls, amount: i64) {
        let is_idle = self.next.is_idle();
        if if is_idle { self.is_outdated(walls) } else { self.next.chart.lattice.frame != *walls.frame() } {
            self.begin(walls);
        }
        if self.next.run(walls, amount) {
            std::mem::swap(&mut self.chart, &mut self.next.chart);
            self.next.clear();
            self.point_chart_at_goals();
        }
    }

    pub(super) fn begin(&mut self, walls: &Walls) {
        self.next.begin(Lattice::new(walls.frame(), self.options.clearance).breaking(self.options.breaks), &self.goals);
        (self.revision, self.goals_moved) = (walls.revision(), false);
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let has_sound_goals = self.goals.iter().all(|&goal| check_point("goal", goal).is_ok());
        check_saved(has_sound_goals && self.options.work_per_step > 0, "flow field")?;
        self.chart
            .check_loaded(self.options.clearance, if self.is_charted() { self.chart.lattice.height } else { 0 })?;
        self.next.check_loaded(self.options.clearance)
    }
}

#[inline]
pub(super) fn unit(heading: Heading) -> Option<[f32; 2]> {
    let [x, y] = heading.offset.map(f64::from);
    let length = (x * x + y * y).sqrt();
    (length > 0.0).then(|| [(x / length) as f32, (y / length) as f32])
}
