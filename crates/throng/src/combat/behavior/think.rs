//! The thoughts of one run of slots, in passes that each wait for memory only once: who is due, where each is, who
//! sees nobody, and then what the rest decide.

use super::Aim;
use super::due::{BATCH, Batch, NO_ID, list_due};
use super::tables::{MAX_GRIDS, Search};
use super::tag::StateTag;
use super::target_grid::{Grids, TargetGrid};
use super::thinkers::Thinkers;
use super::thought::{BehaviorState, Context, Target};
use crate::Shape;
use crate::combat::time::{Instant, NEVER};
use crate::exec::prefetch_record;
use crate::index::cells::GROUP;
use crate::store::Handle;
use crate::tiles::Vantage;
use fearless_simd::{Level, dispatch};
use glam::Vec2;

/// What a thought reads is asked for so many thoughts before, so that the wait overlaps them.
const AHEAD: usize = 8;

/// What a step leaves to do for a group of slots, a bit for each.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    /// Its target is for the `Targeter` to choose, and it has yet to think.
    pub(super) deferred: u64,
    /// It has a decision to tell.
    pub(super) news: u64,
    pub(super) attacks: u64,
}

/// A run of slots that one task may write. `first` is a multiple of `GROUP`.
pub(super) struct Slots<'a> {
    pub(super) first: usize,
    pub(super) states: &'a mut [BehaviorState],
    pub(super) due: &'a mut [Instant],
    pub(super) tags: &'a mut [StateTag],
    pub(super) marks: &'a mut [Marks],
}

impl Slots<'_> {
    pub(super) fn think_all<S: Thinkers>(&mut self, context: &Context<'_, S>, grids: &Grids<'_>, level: Level) {
        let (stage, mut batch) = (context.stage, Batch::new());
        for start in (0..self.due.len()).step_by(BATCH) {
            let slots = start..self.due.len().min(start + BATCH);
            let due = list_due(level, &self.due[slots.clone()], context.now, &mut batch.places);
            batch.locate(stage, (self.first + start) as u32, due);
            dispatch!(level, _simd => batch.flag_marked(grids, due));
            let due = batch.put_off(
                due,
                context.now,
                &context.tables.waits,
                (&mut self.due[slots.clone()], &self.tags[slots]),
            );
            let Batch { places, ids, x, y, left, .. } = &mut batch;
            let mut thinking = 0;
            for turn in 0..due {
                let number = usize::from(left[turn]) % BATCH;
                let (place, id) = (start + usize::from(places[number]), ids[number]);
                if id == NO_ID {
                    self.due[place] = NEVER;
                } else if !self.keeps_waiting(context, grids, place, id, Vec2::new(x[number], y[number])) {
                    left[thinking] = number as u16;
                    thinking += 1;
                    if thinking <= AHEAD {
                        self.prefetch_thought(context, place, id);
                    }
                }
            }
            let thinker = |number: &u16| {
                let number = usize::from(*number) % BATCH;
                (start + usize::from(places[number]), ids[number], Vec2::new(x[number], y[number]))
            };
            for (turn, (place, id, point)) in left[..thinking].iter().map(thinker).enumerate() {
                if let Some((place, id, _)) = left[..thinking].get(turn + AHEAD).map(thinker) {
                    self.prefetch_thought(context, place, id);
                }
                self.look_and_think(context, grids, place, (id, point));
            }
        }
    }

    #[inline(always)]
    fn prefetch_thought<S: Thinkers>(&self, context: &Context<'_, S>, place: usize, id: u32) {
        prefetch_record(self.states, place);
        let entry = &context.tables.states[self.tags[place].state_number()];
        context.stage.prefetch_thinker(id, !entry.keeps_orders);
        if let Some(healths) = context.stage.healths().filter(|_| entry.minds_health) {
            healths.prefetch(Handle::new(0, (self.first + place) as u32));
        }
    }

    /// If the agent only waits for a target and nobody is near, puts it off to its next look. It reads only its tag.
    #[inline(always)]
    fn keeps_waiting<S: Thinkers>(
        &mut self,
        context: &Context<'_, S>,
        grids: &Grids<'_>,
        place: usize,
        id: u32,
        point: Vec2,
    ) -> bool {
        let (tag, due) = (self.tags[place], self.due[place]);
        if !tag.is_waiting() || due == 0 {
            return false;
        }
        let entry = &context.tables.states[tag.state_number()];
        let grid = entry.grid.and_then(|grid| grids[usize::from(grid) % MAX_GRIDS]);
        let is_steered = |own| context.stage.steered(id).is_none_or(|steered| steered.steering == own);
        let waits = grid.map_or(!entry.has_aim, |grid| grid.is_clear(point, entry.reach))
            && entry.steering.is_none_or(is_steered);
        if waits {
            // It was due on its beat.
            let late = context.now - due;
            let since_beat = if late < entry.period { late } else { late % entry.period };
            self.due[place] = context.now.saturating_add(entry.period - since_beat);
        }
        waits
    }

    #[inline]
    fn look_and_think<S: Thinkers>(
        &mut self,
        context: &Context<'_, S>,
        grids: &Grids<'_>,
        place: usize,
        (id, point): (u32, Vec2),
    ) {
        let (stage, own) = (context.stage, &mut self.states[place]);
        if !stage.is_still(own.agent, id) {
            self.due[place] = NEVER;
            return;
        }
        let entry = &context.tables.states[self.tags[place].state_number()];
        if stage.healths().is_some_and(|healths| healths.is_helpless(own.agent)) {
            self.due[place] = Some(context.next_look(own, entry)).filter(|&look| look != NEVER).unwrap_or(0);
            return;
        }
        let aim = &context.definitions[own.behavior as usize].aim;
        let grid = entry.grid.and_then(|grid| grids[usize::from(grid) % MAX_GRIDS]);
        let target = match context.tables.behaviors[own.behavior as usize].search {
            Search::Nothing => Some(None),
            Search::Nearest(range) => nearest_target(stage, grid, (aim, range), (id, point), own.target),
            Search::General => grid.is_some_and(|grid| grid.is_clear(point, entry.reach)).then_some(None),
        };
        match target {
            Some(target) => self.think(context, place, id, target),
            None => self.marks[place / GROUP].deferred |= 1 << (place % GROUP),
        }
    }

    /// The agent at `place` acts on `target`.
    #[inline]
    pub(super) fn think<S: Thinkers>(
        &mut self,
        context: &Context<'_, S>,
        place: usize,
        id: u32,
        target: Option<Target>,
    ) {
        let (own, marks) = (&mut self.states[place], &mut self.marks[place / GROUP]);
        let outcome = context.think(own, &context.tables.states[self.tags[place].state_number()], id, target);
        marks.news |= u64::from(outcome.is_news) << (place % GROUP);
        marks.attacks |= u64::from(outcome.attacks) << (place % GROUP);
        (self.due[place], self.tags[place]) = (outcome.next_thought, StateTag::of(own, context.tables));
    }
}

/// What the `Targeter` would choose for a plain aim with this range, or `None` if that needs it after all.
#[inline]
fn nearest_target<S: Thinkers>(
    stage: &S,
    grid: Option<&TargetGrid>,
    (aim, range): (&Aim, f32),
    (id, point): (u32, Vec2),
    current: Handle,
) -> Option<Option<Target>> {
    // The exact test of the shape has the last word, where it is close.
    let is_within =
        |target: &Target| target.distance < range * 0.9999 || Shape::circle(point, range).overlaps(target.body);
    let is_fair = |target: &Target| is_within(target) && !stage.is_dead(target.handle);
    let vantage = || if stage.has_structures() { stage.vantage(stage.handle(id), aim.layers) } else { Vantage::NONE };
    let is_good = |target: &Target| is_fair(target) && (!aim.line_of_sight || stage.sees(point, target.id, vantage()));
    let held = || {
        let held = stage.id_of(current).filter(|&held| held != id).map(|id| Target::new(stage, id, current, point));
        held.filter(|held| held.body.layers().matches(aim.layers))
    };
    if aim.sticky
        && let Some(held) = held().filter(is_good)
    {
        return Some(Some(held));
    }
    // The last target is seldom far from best.
    let (farthest, mut hinted) = (range * 1.0001, None);
    let hint = || held().map(|held| (*hinted.insert(held.id), held.body));
    if let Some(best) = grid.and_then(|grid| grid.nearest(stage, (id, point), farthest, hint)) {
        let Some((id, body)) = best.found else { return Some(None) };
        let handle = if hinted == Some(id) { current } else { stage.handle(id) };
        let target = Target { id, handle, body, distance: best.distance };
        if is_good(&target) {
            return Some(Some(target));
        }
    }
    let target_of = |id: u32| Target::new(stage, id, stage.handle(id), point);
    let search = || stage.nearest(point, farthest, aim.layers, |other| other != id && is_fair(&target_of(other)));
    (!aim.line_of_sight).then(|| search().map(target_of))
}
