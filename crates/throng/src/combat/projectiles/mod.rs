//! A pool of projectiles in columns.

mod block;
mod catchment;
mod dart;
mod definition;
mod flight;
mod glide;
mod guidance;
mod leg;
#[cfg(test)]
mod tests;

pub use definition::Projectile;

use super::definitions::Definitions;
use super::ledger::{Ledger, keep, pool_methods};
use super::memory::{Memories, Span};
use super::time::{Instant, NEVER, Tick, after, between};
use super::{Arena, Hit, ProjectileHandle, ProjectileKind, Shot};
use crate::Error;
use crate::error::{MAX_COORDINATE, check_point, check_range, check_saved, check_size};
use crate::exec::{Executor, Simd, Workers};
use crate::geometry::within_limits;
use crate::index::SpatialIndex;
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::Handle;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::borrow::Borrow;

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

/// A projectile in flight. [`Projectiles::edit`] keeps changes to all but the first five fields.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// Its name.
    pub handle: ProjectileHandle,
    /// Its definition.
    pub kind: ProjectileKind,
    /// That definition's sprite.
    pub sprite: u32,
    /// Seconds since its launch.
    pub age: f32,
    /// Where it was a step ago, to interpolate from.
    pub previous: [f32; 2],
    /// Where it is.
    pub position: [f32; 2],
    /// The way it points, of length 1.
    pub direction: [f32; 2],
    /// In world units a second.
    pub speed: f32,
    /// Seconds until it ends by itself.
    pub seconds_left: f32,
    /// See [`Shot`].
    pub owner: Handle,
    /// Whom it homes on, or [`Handle::NONE`].
    pub target: Handle,
    /// Multiplies its damage.
    pub power: f32,
    /// Agents that it can still pass through.
    pub pierce: u32,
    /// Bounces left.
    pub bounces: u32,
    /// Leaps left.
    pub chains: u32,
    /// The game's own number.
    pub data: u64,
}

/// Why a projectile ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum End {
    /// An agent stopped it.
    Hit,
    /// A wall stopped it.
    Wall,
    /// Its time ran out, or it left the range of coordinates.
    Expired,
    /// It came back to its owner.
    Returned,
}

/// A projectile that ended by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// Its name, now stale.
    pub projectile: ProjectileHandle,
    /// Its definition.
    pub kind: ProjectileKind,
    /// Why.
    pub cause: End,
    /// Where.
    pub position: [f32; 2],
    /// See [`Shot`].
    pub owner: Handle,
    /// The game's own number.
    pub data: u64,
}

state! {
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
    #[derive(Debug, Serialize, Deserialize)]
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
    pub fn define(&mut self, projectile: Projectile) -> Result<ProjectileKind, Error> {
        projectile.check()?;
        reserve_total(&mut self.work.0.gists, self.definitions.len() + 1);
        self.definitions.add(projectile).map(ProjectileKind)
    }

    /// Changes a kind. Those in flight keep their speed, time and counts, and take the rest.
    pub fn redefine(&mut self, kind: ProjectileKind, projectile: Projectile) -> Result<(), Error> {
        projectile.check()?;
        self.definitions.replace(KIND, kind.0, projectile)
    }

    /// A kind's definition.
    #[inline]
    pub fn definition(&self, kind: ProjectileKind) -> Option<&Projectile> {
        self.definitions.get(kind.index())
    }

    /// Launches one. An orbiting one starts on its circle, in the shot's direction from the shot's position.
    pub fn launch(&mut self, kind: ProjectileKind, shot: Shot) -> Result<ProjectileHandle, Error> {
        self.definitions.find(KIND, kind.0)?;
        shot.check()?;
        self.ledger.make_room("projectiles", 1)?;
        Ok(self.add(kind, &shot))
    }

    /// Launches all, or none. Gives the handle of the first, from which the others count up.
    pub fn launch_many(
        &mut self,
        kind: ProjectileKind,
        shots: impl IntoIterator<Item: Borrow<Shot>, IntoIter: ExactSizeIterator>,
    ) -> Result<Option<ProjectileHandle>, Error> {
        let (shots, rows, mut first) = (shots.into_iter(), self.motions.len(), None);
        let count = shots.len();
        self.definitions.find(KIND, kind.0)?;
        self.ledger.make_room("projectiles", count)?;
        for (place, shot) in shots.take(count).enumerate() {
            if let Err(error) = shot.borrow().check() {
                self.take_back(rows);
                return Err(error.at(place));
            }
            first = first.or(Some(self.add(kind, shot.borrow())));
        }
        Ok(first)
    }

    /// Undoes the launches since there were `rows` rows.
    fn take_back(&mut self, rows: usize) {
        self.motions.truncate(rows);
        self.ends_at.truncate(rows);
        self.cargo.truncate(rows);
        self.ledger.take_back(rows);
    }

    #[inline(always)]
    fn add(&mut self, kind: ProjectileKind, shot: &Shot) -> ProjectileHandle {
        let Projectile { speed, lifetime, orbit, pierce, bounces, chains, .. } = self.definitions[kind.index()];
        let Shot { owner, target, data, power, .. } = *shot;
        let position = within_limits(Vec2::from(shot.from) + shot.heading() * orbit.abs()).into();
        let heading = if orbit == 0.0 { shot.heading() } else { shot.heading().perp() * orbit.signum() }.into();
        let (memory, phase, launched_at) = (Span::default(), Phase::Outward, self.now);
        let (previous, seeks) = (position, false);
        self.motions.push(Motion { position, previous, heading, speed, kind: kind.0 });
        self.ends_at.push(after(self.now, lifetime));
        self.cargo.push(Cargo {
            owner,
            target,
            data,
            launched_at,
            memory,
            power,
            pierce,
            bounces,
            chains,
            phase,
            seeks,
        });
        ProjectileHandle(self.ledger.open())
    }

    /// Flies every projectile for `seconds`, and adds what they hit to `hits`: by projectile in the order of
    /// launching, and for each in order along its path. The arena's index holds the agents at the end of that time.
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
            previous,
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

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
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
