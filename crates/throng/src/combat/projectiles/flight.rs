//! One step of every projectile. A first pass, on any threads, moves those that touch nothing; a second takes the
//! rest one at a time, in the order of launching.

use super::block::BLOCK;
use super::glide::{Busy, Gist, Rows};
use super::guidance::Sky;
use super::leg::{Leg, is_in_the_world};
use super::{Cargo, End, Ending, Motion, Phase, Projectile, Projectiles};
use crate::combat::memory::Memories;
use crate::combat::stage::Stage;
use crate::combat::time::{Instant, Tick, after};
use crate::combat::{Hit, ProjectileHandle, ProjectileKind, Source};
use crate::error::MAX_COORDINATE;
use crate::exec::{Workers, prefetch};
use crate::geometry::within_limits;
use crate::index::SpatialIndex;
use crate::macros::{heap_bytes, reserve_total};
use crate::store::Handle;
use crate::{Layers, Shape};
use glam::Vec2;

/// The most bounces and leaps of one projectile in one step. It rests for what is left of the step after them.
const MAX_LEGS: usize = 16;
/// How many busy projectiles ahead the second pass asks for what it will read.
const LOOK_AHEAD: usize = 6;

/// An agent that a leg touches, `share` of the way along.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    share: f32,
    agent: Handle,
    id: u32,
}

#[derive(Debug, Default)]
pub(super) struct Work {
    pub(super) touches: Vec<Touch>,
    pub(super) splashed: Vec<(Handle, u32)>,
    /// By kind.
    pub(super) gists: Vec<Gist>,
    /// Each task of the first pass fills the start of its own stretch, and tells how far.
    busy: Vec<Busy>,
    busy_counts: Vec<usize>,
}

impl Work {
    pub(super) fn reserve(&mut self, rows: usize) {
        reserve_total(&mut self.busy, rows);
        reserve_total(&mut self.busy_counts, rows.div_ceil(BLOCK));
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let first_pass = heap_bytes(&self.gists) + heap_bytes(&self.busy) + heap_bytes(&self.busy_counts);
        first_pass + heap_bytes(&self.touches) + heap_bytes(&self.splashed)
    }
}

/// What happened on a leg.
enum Outcome {
    Flew,
    /// It set off another way, at this time.
    Turned(f32),
    Ended(End),
}

/// One busy projectile.
struct Flier<'a, S> {
    sky: &'a Sky<'a, S>,
    kind: &'a Projectile,
    motion: &'a mut Motion,
    cargo: &'a mut Cargo,
    memories: &'a mut Memories,
    work: &'a mut Work,
    hits: &'a mut Vec<Hit>,
    /// The shares and ids of all that its first leg touches, if the first pass found them.
    prospects: Option<&'a [(f32, u32)]>,
}

impl<S: Stage> Flier<'_, S> {
    fn fly(&mut self, ends_at: Instant) -> Option<End> {
        let mut leg = Leg { from: self.motion.previous.into(), to: self.motion.position.into(), time: 0.0 };
        if !is_in_the_world(leg.to) {
            self.motion.position = self.motion.previous;
            return Some(End::Expired);
        }
        self.memories.recall(self.cargo.memory, self.sky.now, self.sky.stage);
        if std::mem::take(&mut self.cargo.seeks) {
            self.seek(leg.from);
        }
        for _ in 0..MAX_LEGS {
            match self.fly_leg(&leg) {
                Outcome::Flew => break,
                Outcome::Ended(end) => return Some(end),
                Outcome::Turned(time) => {
                    let from = Vec2::from(self.motion.position);
                    leg = Leg { from, to: from + self.motion.velocity() * self.sky.tick.seconds * (1.0 - time), time };
                }
            }
        }
        (ends_at <= self.sky.now).then(|| {
            self.splash(Handle::NONE, 1.0);
            End::Expired
        })
    }

    fn fly_leg(&mut self, leg: &Leg) -> Outcome {
        let (sky, radius) = (self.sky, self.kind.radius);
        let wall = sky.wall(leg, self.kind, self.cargo);
        let owner = sky.stage.fighter(self.cargo.owner).filter(|_| self.cargo.phase == Phase::Returning);
        let home = owner.map(|owner| leg.share_to(radius, &sky.quarry(owner))).filter(|&share| share <= 1.0);
        let to_wall =
            wall.map(|wall| if wall.distance > 0.0 { wall.distance / (leg.to - leg.from).length() } else { 0.0 });
        let last_share = to_wall.or(home).map_or(1.0, |share| share.min(1.0));

        self.find_touches(leg, last_share);
        for place in 0..self.work.touches.len() {
            let touch = self.work.touches[place];
            self.motion.position = leg.at(touch.share).into();
            if let Some(outcome) = self.strike(touch, leg.time_at(touch.share)) {
                return outcome;
            }
        }
        self.motion.position = if last_share < 1.0 { leg.at(last_share) } else { leg.to }.into();
        match wall {
            Some(wall) => self.meet_wall(wall.normal.into(), leg, leg.time_at(last_share)),
            None if home.is_some() => Outcome::Ended(End::Returned),
            None => Outcome::Flew,
        }
    }

    /// Lists, in order along the leg, the agents that it may hit. One that cannot pass through them needs only the
    /// first, which spares a sort in a heap of thousands.
    fn find_touches(&mut self, leg: &Leg, last_share: f32) {
        let (sky, touches, radius) = (self.sky, &mut self.work.touches, self.kind.radius);
        touches.clear();
        let mut offer = |share: f32, id: u32| {
            if share <= last_share && !self.memories.spares(id) {
                let agent = sky.stage.handle(id);
                touches.extend(sky.stage.may_hit(self.cargo.owner, agent).then_some(Touch { share, agent, id }));
            }
        };
        match self.prospects.take() {
            Some(prospects) => prospects.iter().for_each(|&(share, id)| offer(share, id)),
            None => {
                sky.each_near(leg, radius, self.kind.hits(), |quarry| offer(leg.share_to(radius, quarry), quarry.id))
            }
        }
        if touches.len() < 2 {
            return;
        }
        let order = |touch: &Touch| (touch.share.to_bits(), touch.agent);
        let needed = (self.cargo.pierce as usize).saturating_add(1);
        if needed < touches.len() && self.cargo.chains == 0 {
            touches.select_nth_unstable_by_key(needed, order);
            touches.truncate(needed);
        }
        touches.sort_unstable_by_key(order);
    }

    /// `None` if it goes on through the victim.
    fn strike(&mut self, touch: Touch, time: f32) -> Option<Outcome> {
        let (now, source) = (self.sky.now, Source::Projectile(ProjectileKind(self.motion.kind)));
        self.hits.push(Hit { victim: touch.agent, ..self.hit(source, 1.0, time) });
        self.splash(touch.agent, time);
        if self.cargo.chains == 0 && self.cargo.pierce == 0 {
            return Some(Outcome::Ended(End::Hit));
        }
        // Never twice in one step, even where it may hit again at once.
        let until = after(now, self.kind.rehit).max(now + 1);
        self.memories.remember(&mut self.cargo.memory, now, touch.id, touch.agent, until);
        self.cargo.power = (self.cargo.power * self.kind.falloff).min(MAX_COORDINATE);
        if self.cargo.target == touch.agent {
            self.cargo.target = Handle::NONE;
        }
        if self.cargo.chains > 0
            && self.cargo.phase != Phase::Returning
            && let Some(next) = self.seek(self.sky.stage.position(touch.id))
        {
            (self.cargo.chains, self.cargo.phase) = (self.cargo.chains - 1, Phase::Chaining);
            self.sky.head_for(self.motion, next, f32::INFINITY);
            return Some(Outcome::Turned(time));
        }
        match self.cargo.pierce {
            0 => return Some(Outcome::Ended(End::Hit)),
            u32::MAX => {}
            _ => self.cargo.pierce -= 1,
        }
        None
    }

    /// Makes the nearest agent that it could hit its target.
    fn seek(&mut self, from: Vec2) -> Option<u32> {
        let stage = self.sky.stage;
        let found = stage.nearest(from, self.kind.seek_range, self.kind.hits(), |id| {
            !self.memories.spares(id)
                && stage.may_hit(self.cargo.owner, stage.handle(id))
                && (self.kind.passes_walls || stage.sees(from, id))
        });
        self.cargo.target = found.map_or(Handle::NONE, |id| stage.handle(id));
        found
    }

    fn meet_wall(&mut self, normal: Vec2, leg: &Leg, time: f32) -> Outcome {
        if self.cargo.bounces == 0 {
            self.splash(Handle::NONE, time);
            return Outcome::Ended(End::Wall);
        }
        self.cargo.bounces -= u32::from(self.cargo.bounces != u32::MAX);
        let heading = Vec2::from(self.motion.heading);
        let inward = heading.dot(normal);
        if inward < 0.0 {
            self.motion.heading = (heading - normal * (2.0 * inward)).normalize_or(normal).into();
        }
        // Touching counts as a hit, so the next leg must start clear of the wall.
        self.motion.position = (Vec2::from(self.motion.position) + normal * (4.0 * leg.rounding())).into();
        Outcome::Turned(time)
    }

    #[inline(always)]
    fn splash(&mut self, struck: Handle, time: f32) {
        if self.kind.splash != 0.0 {
            self.hit_bystanders(struck, time);
        }
    }

    #[inline(never)]
    fn hit_bystanders(&mut self, struck: Handle, time: f32) {
        let (stage, center) = (self.sky.stage, Vec2::from(self.motion.position));
        let blow = self.hit(Source::Splash(ProjectileKind(self.motion.kind)), self.kind.splash_power, time);
        let splashed = &mut self.work.splashed;
        splashed.clear();
        stage.index().overlapping(Shape::circle(center, self.kind.splash), self.kind.hits(), |id| {
            let agent = stage.handle(id);
            splashed.extend((agent != struck && stage.may_hit(blow.attacker, agent)).then_some((agent, id)));
        });
        splashed.sort_unstable_by_key(|&(agent, _)| agent);
        self.hits.extend(splashed.iter().map(|&(agent, id)| blow.on(agent, stage.position(id), center)));
    }

    fn hit(&self, source: Source, power: f32, time: f32) -> Hit {
        let Cargo { owner: attacker, data, .. } = *self.cargo;
        let Motion { position, heading: direction, .. } = *self.motion;
        let damage = self.kind.damage.amount * self.cargo.power * power;
        Hit { attacker, source, position, direction, time, data, ..Hit::new(Handle::NONE, damage) }
    }
}

impl Projectiles {
    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, workers: Workers<'_>, hits: &mut Vec<Hit>) {
        let now = tick.advance(&mut self.now);
        self.endings.clear();
        if self.ledger.live().is_empty() {
            return;
        }
        let mut catchment = std::mem::take(&mut self.catchment.0);
        let listed = self.usual_flight(stage, tick).and_then(|(layers, reach)| catchment.build(stage, layers, reach));
        let sky =
            Sky { stage, tick, now, margin: stage.longest_motion(), catchment: listed, level: workers.simd.level() };
        let task_rows = workers.task_rows(self.motions.len());
        self.glide_all(&sky, workers, task_rows);
        self.fly_busy(&sky, task_rows, hits);
        self.catchment.0 = catchment;
        self.ledger.tidy(|live| {
            super::keep(&mut self.motions, live);
            super::keep(&mut self.ends_at, live);
            super::keep(&mut self.cargo, live);
        });
        self.memories.tidy(now, self.cargo.iter_mut().map(|cargo| &mut cargo.memory));
    }

    /// The layers that any kind hits, and a reach that nearly all flights of this step keep within; or `None` if
    /// projectiles are too few for a catchment to pay.
    fn usual_flight(&self, stage: &impl Stage, tick: Tick) -> Option<(Layers, f32)> {
        const SAMPLES: usize = 32;
        (self.len() >= (stage.rows() / 2).max(4 * SAMPLES)).then(|| {
            let mut reaches: [f32; SAMPLES] = std::array::from_fn(|sample| {
                let motion = &self.motions[sample * (self.motions.len() / SAMPLES)];
                motion.speed * tick.seconds * 0.5 + self.definitions[motion.kind as usize].radius
            });
            let reach = *reaches.select_nth_unstable_by(SAMPLES - 3, f32::total_cmp).1;
            (self.definitions.iter().fold(Layers::NONE, |all, kind| all | kind.hits()), reach * 1.02)
        })
    }

    fn glide_all(&mut self, sky: &Sky<'_, impl Stage>, workers: Workers<'_>, rows: usize) {
        self.work.0.reserve(self.motions.capacity());
        let (Work { gists, busy, busy_counts, .. }, kinds) = (&mut self.work.0, &*self.definitions);
        gists.clear();
        gists.extend(kinds.iter().map(|kind| Gist::of(kind, sky.stage.walls().is_some())));
        busy.resize(busy.len().max(self.motions.len()), Busy::default());
        busy_counts.resize(self.motions.len().div_ceil(rows), 0);
        let hot = self.motions.chunks_mut(rows).zip(self.ends_at.chunks_mut(rows)).zip(self.ledger.live().chunks(rows));
        let jobs = hot.zip(self.cargo.chunks_mut(rows)).zip(busy.chunks_mut(rows).zip(busy_counts));
        workers.for_each(jobs, |((((motions, ends_at), live), cargo), (busy, busy_count))| {
            sky.glide(kinds, gists, Rows { live, motions, ends_at, cargo, busy, busy_count });
        });
    }

    #[inline(never)]
    fn fly_busy(&mut self, sky: &Sky<'_, impl Stage>, task_rows: usize, hits: &mut Vec<Hit>) {
        let all_busy = std::mem::take(&mut self.work.0.busy);
        for (task, first) in (0..self.motions.len()).step_by(task_rows).enumerate() {
            let busy = &all_busy[first..][..self.work.0.busy_counts[task]];
            for (turn, Busy { row, prospects }) in busy.iter().enumerate() {
                if let Some(later) = busy.get(turn + LOOK_AHEAD) {
                    self.prefetch_row(first + later.row as usize);
                }
                self.fly(first + *row as usize, prospects.all(), sky, hits);
            }
        }
        self.work.0.busy = all_busy;
    }

    #[inline(always)]
    fn prefetch_row(&self, row: usize) {
        // A row that straddles two lines ends in the one where the next begins.
        for row in [row, row + 1] {
            prefetch(self.motions.get(row));
            prefetch(self.cargo.get(row));
        }
        prefetch(self.ends_at.get(row));
    }

    #[inline(always)]
    fn fly(&mut self, row: usize, prospects: Option<&[(f32, u32)]>, sky: &Sky<'_, impl Stage>, hits: &mut Vec<Hit>) {
        let (motion, cargo) = (&mut self.motions[row], &mut self.cargo[row]);
        let (kind, memories, work) = (&self.definitions[motion.kind as usize], &mut self.memories, &mut self.work.0);
        let end = Flier { sky, kind, motion, cargo, memories, work, hits, prospects }.fly(self.ends_at[row]);
        // A bounce or a leap may have carried it past the edge.
        motion.position = within_limits(motion.position.into()).into();
        if let Some(cause) = end {
            let Cargo { owner, data, .. } = *cargo;
            let (projectile, kind) = (ProjectileHandle(self.ledger.serial(row)), ProjectileKind(motion.kind));
            self.endings.push(Ending { projectile, kind, cause, position: motion.position, owner, data });
            self.end(row);
        }
    }
}
