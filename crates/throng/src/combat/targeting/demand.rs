//! The seekers of one call that choose among the same agents, and the work that they share.
//!
//! What is shared costs about a pass over the crowd, so it is made only once the seekers so far show that it will pay.
//! It changes no choice.

use super::interest::{Interest, Tally};
use super::occupancy::Occupancy;
use super::question::range_of;
use super::survey::Survey;
use super::{Priority, Seeker};
use crate::combat::Statuses;
use crate::combat::stage::Stage;
use crate::error::MAX_COORDINATE;
use crate::geometry::Bounds;
use crate::tiles::{Exposure, Window};
use glam::Vec2;
use std::f32::consts::SQRT_2;

/// Costs are in reads of one candidate. This is that of a search of the index that meets no one.
const MISS_COST: usize = 25;
/// That of packing a survey, for each candidate.
const PACKING_COST: usize = 8;
/// How many tiles of an [`Exposure`] cost as much as the search of a seeker from whom walls hide everyone.
const TILES_PER_BLIND_SEARCH: usize = 256;
/// So few candidates are one block of a survey, which is read faster than the index is searched.
const FEW: usize = 32;

/// Where a seeker looks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub(super) origin: [f32; 2],
    pub(super) bounds: Bounds,
    /// The most that a point in range is from the origin, as the sum of the two axes' distances.
    pub(super) reach: f32,
}

impl Outlook {
    /// `None` if its range holds nothing.
    #[inline(always)]
    pub(super) fn of(seeker: &Seeker<'_>) -> Option<Self> {
        let origin = seeker.position;
        if let Some(radius) = seeker.aim.radius() {
            return Some(Self {
                origin,
                bounds: Bounds { min: origin, max: origin }.grown(radius),
                reach: radius * SQRT_2,
            });
        }
        let (from, (_, bounds)) = (Vec2::from(origin), range_of(seeker)?);
        Some(Self {
            origin,
            bounds,
            reach: (Vec2::from(bounds.max) - from).max(from - Vec2::from(bounds.min)).element_sum(),
        })
    }
}

/// The memory for one demand's shared work.
#[derive(Debug, Default)]
pub(super) struct Shared {
    pub(super) survey: Survey,
    pub(super) exposure: Exposure,
    pub(super) occupancy: Option<Occupancy>,
    pub(super) has_exposure: bool,
    pub(super) is_packed: bool,
}

heap_bytes!(Shared { survey, exposure, occupancy, has_exposure, is_packed });

#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    pub(super) interest: Interest,
    pub(super) tally: Tally,
    seekers: usize,
    /// Round their ranges, and round the seekers themselves.
    bounds: Bounds,
    origins: Bounds,
    /// The sum of the areas of their bounds, and the greatest of those.
    area: f32,
    greatest_area: f32,
    /// By its number, each priority that any of them has.
    priorities: [Option<Priority>; 8],
    /// Whether they want a status that no agent has.
    is_hopeless: bool,
    /// Its place among the shared, once it has been surveyed.
    shared: Option<usize>,
    searches_survey: bool,
    reads_before_exposure: Option<usize>,
}

#[inline]
fn area_of(bounds: &Bounds) -> f32 {
    (Vec2::from(bounds.max) - Vec2::from(bounds.min)).min(Vec2::splat(4.0 * MAX_COORDINATE)).element_product()
}

impl Demand {
    pub(super) fn new(stage: &impl Stage, interest: Interest) -> Self {
        let is_shown = stage.healths().is_some_and(|healths| healths.shows_any(interest.with));
        Self {
            interest,
            tally: Tally::default(),
            seekers: 0,
            bounds: Bounds::EMPTY,
            origins: Bounds::EMPTY,
            area: 0.0,
            greatest_area: 0.0,
            priorities: [None; _],
            is_hopeless: interest.with != Statuses::NONE && !is_shown,
            shared: None,
            searches_survey: false,
            reads_before_exposure: None,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, outlook: &Outlook, priority: Priority) {
        self.seekers += 1;
        self.bounds = self.bounds.joined(&outlook.bounds);
        self.origins = self.origins.joined(&Bounds { min: outlook.origin, max: outlook.origin });
        if self.interest.scans && priority != Priority::Densest {
            self.area += area_of(&outlook.bounds);
            self.greatest_area = self.greatest_area.max(area_of(&outlook.bounds));
        }
        self.priorities[priority as usize] = Some(priority);
    }

    /// Makes whatever the seekers that are left will repay. The first `in_use` of `all_shared` are taken.
    pub(super) fn plan(&mut self, stage: &impl Stage, seed: u64, all_shared: &mut [Shared], in_use: &mut usize) {
        let Tally { seekers: done, reads, misses, blind } = self.tally;
        let (left, agents) = (self.seekers - done, stage.rows());
        if left < 2 || self.is_hopeless {
            return;
        }
        let to_come = |so_far: usize| so_far.saturating_mul(left) / done.max(1);
        // The first few may be unlike the rest, so they must have spent a share of the price themselves.
        let repays_a_pass = |cost: usize| cost > agents / 8 && to_come(cost) > agents;
        // The widest range is left out, or it alone would seem to overlap the others.
        let do_overlap = self.area - self.greatest_area > 1.5 * area_of(&self.bounds);
        let reads_much = do_overlap || repays_a_pass(reads);
        // Where a horde aims at a few heroes, the index would have each seeker look past the horde.
        let seem_few = done == 0
            && left > FEW
            && MISS_COST * left > agents
            && stage.about_how_many_on(self.interest.layers) <= FEW;

        if self.shared.is_none() && (reads_much || seem_few || repays_a_pass(MISS_COST * misses)) {
            let Some(shared) = all_shared.get_mut(*in_use) else { return };
            // Reading every life is dear, and needless while the searches find targets or only walls stop them.
            let sifts = self.interest.minds_statuses() || misses > blind && reads_much;
            shared
                .survey
                .take(stage, self.bounds, self.interest.layers, |id| !sifts || self.interest.admits(stage, id));
            (shared.occupancy, shared.has_exposure, shared.is_packed) = (None, false, false);
            (self.shared, *in_use) = (Some(*in_use), *in_use + 1);
        }
        let Some(shared) = self.shared.map(|place| &mut all_shared[place]) else { return };
        let survey = &mut shared.survey;
        // Once the exposure has spared whom it can, the rest see through gaps, and shadows must do the sparing.
        let goes_on_reading = |&before: &usize| to_come(reads - before) > PACKING_COST * survey.ids().len();
        if !shared.is_packed && self.reads_before_exposure.as_ref().is_some_and(goes_on_reading) {
            survey.pack(stage);
            shared.is_packed = true;
        }
        self.searches_survey |= reads_much || survey.ids().len() <= FEW;
        if self.searches_survey {
            self.priorities.iter().flatten().for_each(|&priority| survey.prepare(stage, priority, seed));
        }
        if shared.occupancy.is_none() && to_come(MISS_COST * (misses - blind)) > survey.ids().len() {
            let candidates = survey.ids().iter().map(|&id| stage.body(id).enclosure());
            shared.occupancy = Some(Occupancy::new(self.origins, candidates));
        }
        if let Some(walls) = stage.walls().filter(|_| blind > 0 && !shared.has_exposure) {
            let window = Window::new(walls, self.origins.joined(&survey.extent));
            if to_come(TILES_PER_BLIND_SEARCH * blind) > window.tile_count() + survey.ids().len() {
                shared.exposure.measure(walls, window, survey.ids().iter().map(|&id| stage.body(id)));
                (shared.has_exposure, self.reads_before_exposure) = (true, Some(reads));
            }
        }
    }

    /// False if a search would surely find no one. The exposure says nothing of one that `sees_over` structures.
    #[inline]
    pub(super) fn may_find(
        &self,
        stage: &impl Stage,
        all_shared: &[Shared],
        outlook: &Outlook,
        sees_over: impl FnOnce() -> bool,
    ) -> bool {
        let Some(shared) = self.shared.map(|place| &all_shared[place]) else { return !self.is_hopeless };
        let may_see = |walls| {
            shared.exposure.may_see(walls, outlook.origin, outlook.reach + 2.0 * shared.survey.widest)
                || stage.has_structures() && sees_over()
        };
        shared.survey.extent.overlaps(&outlook.bounds)
            && shared.occupancy.as_ref().is_none_or(|occupancy| occupancy.may_hold(outlook.bounds))
            && stage.walls().filter(|_| shared.has_exposure).is_none_or(may_see)
    }

    /// The survey to search in place of the index.
    #[inline]
    pub(super) fn survey<'a>(&self, all_shared: &'a [Shared]) -> Option<&'a Survey> {
        self.shared.filter(|_| self.searches_survey).map(|place| &all_shared[place].survey)
    }
}
