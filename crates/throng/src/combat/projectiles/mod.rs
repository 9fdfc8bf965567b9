//! A pool of projectiles in columns.

mod block;
mod catchment;
mod dart;
mod definition;
mod flight;
mod glide;
mod guidance;
mod launch;
mod leg;
mod saved;
#[cfg(test)]
mod tests;
mod views;

pub use definition::Projectile;
pub use views::{End, Ending, Flight};

use super::definitions::Definitions;
use super::ledger::{Ledger, keep, pool_methods};
use super::memory::{Memories, Span};
use super::time::{Instant, NEVER, Tick, after, between};
use super::{Arena, Hit, ProjectileHandle, ProjectileKind, Shot};
use crate::Error;
use crate::error::{MAX_COORDINATE, check_point, check_range, check_saved, check_size};
use crate::exec::{Executor, Simd, Workers};
use crate::index::SpatialIndex;
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::Handle;
use glam::Vec2;
use serde::{Deserialize, Serialize};

const DEFAULT_CAP: u32 = 1 << 20;
const KIND: &str = "kind of projectile";

/// What every step reads and writes of a projectile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Motion {
    position: [f32; 2],
    previous: [f32; 2],
    /// Of length 1, and kept apart from the speed so that it outlasts a stop.
    heading: [f32; 2],
    speed: f32,
    kind: u32,
}

impl Motion {
    #[inline]
    fn velocity(&self) -> Vec2 {
        Vec2::from(self.heading) * self.speed
    }

    fn set_velocity(&mut self, velocity: Vec2) {
        self.heading = velocity.normalize_or(self.heading.into()).into();
        self.speed = velocity.length().min(MAX_COORDINATE);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Phase {
    Outward,
    Chaining,
    Returning,
}

/// What only guidance and hits read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Cargo {
    owner: Handle,
    target: Handle,
    data: u64,
    launched_at: Instant,
    memory: Span,
    power: f32,
    pierce: u32,
    bounces: u32,
    chains: u32,
    phase: Phase,
    /// Within a step: it looks for a target.
    #[serde(skip)]
    seeks: bool,
}

checked_state! {
    /// Projectiles, swept against moving agents and walls so that none tunnels.
    ///
    /// ```
    /// use throng::combat::{Arena, Projectile, Projectiles, Shot};
    /// use throng::exec::Serial;
    /// use throng::index::{Body, List, SpatialIndex};
    ///
    /// let mut index = List::default();
    /// index.rebuild(&[Body::circle([500.0, 0.0], 8.0), Body::circle([90.0, 0.0], 8.0)])?;
    ///
    /// let (mut projectiles, mut hits) = (Projectiles::default(), Vec::new());
    /// let slug = projectiles.define(Projectile::new(60_000.0, 10.0).pierce(1))?;
    /// projectiles.launch(slug, Shot::new([0.0, 0.0], [1.0, 0.0]))?;
    /// projectiles.step(&Arena::new(&index), 1.0 / 60.0, &Serial, &mut hits)?;
    /// assert_eq!([hits[0].victim.slot(), hits[1].victim.slot()], [1, 0]);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct Projectiles {
        definitions: Definitions<Projectile>,
        ledger: Ledger,
        motions: Vec<Motion>,
        ends_at: Vec<Instant>,
        cargo: Vec<Cargo>,
        memories: Memories,
        endings: Vec<Ending>,
        now: Instant,
        #[serde(skip)]
        work: Scratch<flight::Work>,
        #[serde(skip)]
        catchment: Scratch<catchment::Catchment>,
    }
}

impl Default for Projectiles {
    fn default() -> Self {
        let (definitions, motions, ends_at, cargo, memories, endings, now, work, catchment) = Default::default();
        Self {
            definitions,
            ledger: Ledger::with_cap(DEFAULT_CAP),
            motions,
            ends_at,
            cargo,
            memories,
            endings,
            now,
            work,
            catchment,
        }
    }
}

impl Projectiles {
    /// Adds a kind.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn define(&mut self, projectile: Projectile) -> Result<ProjectileKind, Error> {
        projectile.check()?;
        reserve_total(&mut self.work.0.gists, self.definitions.len() + 1);
        self.definitions.add(projectile).map(ProjectileKind)
    }

    /// Changes a kind. Those in flight keep their speed, time and counts, and take the rest.
    ///
    /// # Errors
    /// A value is out of range, or there is no such kind.
    pub fn redefine(&mut self, kind: ProjectileKind, projectile: Projectile) -> Result<(), Error> {
        projectile.check()?;
        self.definitions.replace(KIND, kind.0, projectile)
    }

    /// A kind's definition.
    #[inline]
    pub fn definition(&self, kind: ProjectileKind) -> Option<&Projectile> {
        self.definitions.get(kind.index())
    }

    /// Flies every projectile for `seconds`, and adds what they hit to `hits`: by projectile in the order of
    /// launching, and for each in order along its path. The arena's index holds the agents at the end of that time.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 3,600.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        executor: &impl Executor,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, Workers { executor, simd: Simd::auto() }, hits);
        Ok(())
    }

    /// The projectiles that the last step ended.
    pub fn endings(&self) -> &[Ending] {
        &self.endings
    }

    pool_methods!(ProjectileHandle, Flight, flight, cap: "1,048,576");

    #[inline]
    fn flight(&self, row: usize) -> Flight {
        let Motion { position, previous, heading: direction, speed, kind } = self.motions[row];
        let Cargo { owner, target, data, launched_at, power, pierce, bounces, chains, .. } = self.cargo[row];
        Flight {
            handle: ProjectileHandle(self.ledger.serial(row)),
            kind: ProjectileKind(kind),
            sprite: self.definitions[kind as usize].sprite,
            age: between(launched_at, self.now),
            seconds_left: between(self.now, self.ends_at[row]),
            previous_position: previous,
            position,
            direction,
            speed,
            owner,
            target,
            power,
            pierce,
            bounces,
            chains,
            data,
        }
    }

    /// Changes a projectile in flight, and tells whether it was there.
    ///
    /// # Errors
    /// A changed value is out of range. The projectile then stays as it was.
    pub fn edit(&mut self, projectile: ProjectileHandle, change: impl FnOnce(&mut Flight)) -> Result<bool, Error> {
        let Some(row) = self.ledger.row_of(projectile.0) else { return Ok(false) };
        let old = self.flight(row);
        let mut new = old;
        change(&mut new);
        let Flight { position, direction, speed, seconds_left, owner, target, power, pierce, bounces, chains, .. } =
            new;
        Shot::new(position, direction).power(power).check()?;
        check_size("a projectile's speed", speed)?;
        check_range("a projectile's time left", seconds_left)?;

        let motion = &mut self.motions[row];
        if position != old.position {
            (motion.position, motion.previous) = (position, position);
        }
        if direction != old.direction {
            motion.heading = Vec2::from(direction).normalize_or(old.direction.into()).into();
        }
        if seconds_left != old.seconds_left {
            self.ends_at[row] = after(self.now, seconds_left);
        }
        motion.speed = speed;
        self.cargo[row] = Cargo { owner, target, data: new.data, power, pierce, bounces, chains, ..self.cargo[row] };
        Ok(true)
    }

    fn end(&mut self, row: usize) {
        self.ledger.end(row);
        self.cargo[row].memory = Span::default();
    }

    /// Makes room for so many in flight, so that launching them allocates nothing.
    pub fn reserve(&mut self, count: usize) {
        let rows = self.ledger.reserve(count);
        reserve_total(&mut self.motions, rows);
        reserve_total(&mut self.ends_at, rows);
        reserve_total(&mut self.cargo, rows);
        reserve_total(&mut self.endings, rows);
        self.work.0.reserve(rows);
        self.catchment.0.reserve(rows);
    }

    /// Makes room for one projectile to hit so many agents.
    pub(crate) fn reserve_victims(&mut self, agents: usize) {
        reserve_total(&mut self.work.0.touches, agents);
        reserve_total(&mut self.work.0.splashed, agents);
        self.memories.reserve(agents);
    }

    /// Each projectile that has a target, with its definition.
    pub(super) fn aimed(&self) -> impl Iterator<Item = (Flight, &Projectile)> {
        let aimed = self.ledger.rows().filter(|&row| self.cargo[row].target != Handle::NONE);
        aimed.map(|row| (self.flight(row), &self.definitions[self.motions[row].kind as usize]))
    }

    fn check_loaded(&self) -> Result<(), Error> {
        self.ledger.check_loaded(&[self.motions.len(), self.ends_at.len(), self.cargo.len()], "projectiles")?;
        let flies = |motion: &Motion| {
            (motion.kind as usize) < self.definitions.len()
                && motion.heading.iter().all(|part| part.abs() <= 2.0)
                && check_size("", motion.speed).is_ok()
                && [motion.position, motion.previous].iter().all(|&point| check_point("", point).is_ok())
        };
        let sound = self.now < NEVER
            && self.definitions.iter().all(|projectile| projectile.check().is_ok())
            && self.motions.iter().all(flies)
            && self.cargo.iter().all(|cargo| check_size("", cargo.power).is_ok())
            && self.memories.holds(self.cargo.iter().map(|cargo| cargo.memory));
        check_saved(sound, "projectiles")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let columns = heap_bytes(&self.motions) + heap_bytes(&self.ends_at) + heap_bytes(&self.cargo);
        let work = self.work.0.heap_bytes() + heap_bytes(&self.endings);
        columns
            + work
            + self.catchment.0.heap_bytes()
            + self.definitions.heap_bytes()
            + self.ledger.heap_bytes()
            + self.memories.heap_bytes()
    }
}
