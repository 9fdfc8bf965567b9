//! A pool of projectiles in columns.

mod block;
mod broad_phase;
mod bursts;
mod candidates;
mod capsule;
mod chunk;
mod columns;
mod context;
mod courses;
mod curve;
mod definition;
mod guidance;
mod integrate;
mod intercept;
mod kinds;
mod lanes;
mod launch;
mod leg;
mod pattern;
mod resolve;
mod saved;
mod selection;
mod single;
mod steer;
mod step;
#[cfg(test)]
mod tests;
mod thrust;
mod views;

pub use definition::{Maneuver, Projectile, ProjectileBurst, Trigger};
pub(crate) use pattern::{Budget, Emitter, Launch, Playback};
pub use pattern::{Pattern, Toward};
pub use selection::ProjectileFilter;
pub(crate) use views::FlightRows;
pub use views::{End, Ending, Flight, Graze};

use super::definitions::Definitions;
use super::ledger::{Ledger, pool_methods};
use super::memory::Memories;
use super::time::{Instant, NEVER, Tick, after, between};
use super::{Arena, Hit, ProjectileHandle, ProjectileKind, Shot};
use crate::error::{check_point, check_range, check_saved, check_size};
use crate::exec::{Executor, Simd, Workers};
use crate::index::SpatialIndex;
use crate::macros::{Scratch, reserve_total};
use crate::store::Handle;
use crate::{Error, Layers};
use bursts::Bursting;
use columns::{Columns, Payload, Row};
use context::Context;
use glam::Vec2;
use kinds::Family;
use std::ops::Range;

const DEFAULT_CAP: u32 = 1 << 20;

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
        columns: Columns,
        memories: Memories,
        endings: Vec<Ending>,
        /// By kind.
        families: Definitions<Family>,
        grazes: Vec<Graze>,
        bursting: Vec<Bursting>,
        /// All the layers that projectiles have been reflected to.
        reflected: Layers,
        /// False only if none is slowed.
        any_slowed: bool,
        cut_short: u64,
        now: Instant,
        #[serde(skip)]
        work: Scratch<step::Work>,
    }
}

impl Default for Projectiles {
    fn default() -> Self {
        let (definitions, columns, memories, endings, now, work) = Default::default();
        let (families, grazes, bursting, any_slowed, cut_short) = Default::default();
        let (ledger, reflected) = (Ledger::with_cap(DEFAULT_CAP), Layers::NONE);
        Self {
            definitions,
            ledger,
            columns,
            memories,
            endings,
            families,
            grazes,
            bursting,
            reflected,
            any_slowed,
            cut_short,
            now,
            work,
        }
    }
}

impl Projectiles {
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

    /// The projectiles that grazed an agent in the last step.
    pub fn grazes(&self) -> &[Graze] {
        &self.grazes
    }

    pool_methods!(ProjectileHandle, Flight, flight, cap: "1,048,576");

    /// How many rows there are, the ended among them.
    pub(crate) fn row_count(&self) -> usize {
        self.ledger.live().len()
    }

    /// Some rows, in the order of launching, to read in bulk.
    #[inline]
    pub(crate) fn rows(&self, rows: Range<usize>) -> FlightRows<'_> {
        FlightRows {
            live: &self.ledger.live()[rows.clone()],
            serial: &self.ledger.serials()[rows.clone()],
            position: &self.columns.position[rows.clone()],
            previous: &self.columns.previous[rows.clone()],
            heading: &self.columns.heading[rows.clone()],
            kind: &self.columns.kind[rows.clone()],
            launched_at: &self.columns.launched_at[rows],
            kinds: &self.definitions,
            now: self.now,
        }
    }

    #[inline]
    fn flight(&self, row: usize) -> Flight {
        let (seen, Row { speed, ends_at, target, owner, payload, .. }) =
            (self.rows(row..row + 1), self.columns.get(row));
        let Payload { data, power, pierce, bounces, chains, .. } = payload;
        Flight {
            handle: ProjectileHandle(seen.serial[0]),
            kind: ProjectileKind(seen.kind[0]),
            sprite: seen.kinds[seen.kind[0] as usize].sprite,
            age: between(seen.launched_at[0], seen.now),
            seconds_left: between(self.now, ends_at),
            previous_position: seen.previous[0],
            position: seen.position[0],
            direction: seen.heading[0],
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
        Shot::new(position, direction).power(power).check_ranges()?;
        check_size("a projectile's speed", speed)?;
        check_range("a projectile's time left", seconds_left)?;

        let mut motion = self.columns.get(row);
        if position != old.position {
            (motion.position, motion.previous) = (position, position);
        }
        if direction != old.direction {
            motion.heading = Vec2::from(direction).normalize_or(old.direction.into()).into();
        }
        if seconds_left != old.seconds_left {
            motion.ends_at = after(self.now, seconds_left);
        }
        (motion.speed, motion.target, motion.owner) = (speed, target, owner);
        motion.payload = Payload { data: new.data, power, pierce, bounces, chains, ..motion.payload };
        self.columns.rows().set(row, motion);
        Ok(true)
    }

    /// Makes room for so many in flight, so that launching them allocates nothing.
    pub fn reserve(&mut self, count: usize) {
        let rows = self.ledger.reserve(count);
        self.columns.reserve(rows);
        reserve_total(&mut self.endings, rows);
        self.work.0.reserve(rows);
        self.work.0.broad_phase.reserve(rows);
    }

    /// Makes room for one projectile to hit so many agents.
    pub(crate) fn reserve_victims(&mut self, agents: usize) {
        self.work.0.buffers.reserve(agents);
        self.work.0.movers.reserve(agents);
        self.memories.reserve(agents);
    }

    /// Each projectile that has a target, with its definition.
    pub(super) fn aimed(&self) -> impl Iterator<Item = (Flight, &Projectile)> {
        let live = self.rows(0..self.row_count()).live;
        let aimed = (0..live.len()).filter(|&row| live[row] && self.columns.target[row] != Handle::NONE);
        // A reflected one may still have its new owner as its target.
        let aimed = aimed.filter(|&row| self.columns.target[row] != self.columns.owner[row]);
        aimed.map(|row| (self.flight(row), &self.definitions[self.columns.kind[row] as usize]))
    }

    fn check_loaded(&self) -> Result<(), Error> {
        self.ledger.check_loaded(self.columns.lengths().as_ref(), "projectiles")?;
        let flies = |row: Row| {
            row.heading.iter().all(|part| part.abs() <= 2.0)
                && [row.speed, row.payload.power].iter().all(|&size| check_size("", size).is_ok())
                && (0.0..=1.0).contains(&row.payload.pace)
                && [row.position, row.previous].iter().all(|&point| check_point("", point).is_ok())
        };
        let sound = self.now < NEVER
            && self.definitions.iter().all(|projectile| projectile.check().is_ok())
            && self.columns.kind.iter().all(|&kind| (kind as usize) < self.definitions.len())
            && self.families.iter().flat_map(|family| &family.children).all(|&kind| self.definition(kind).is_some())
            && self.bursting.iter().all(|it| self.definition(it.kind).is_some() && it.shot.check_ranges().is_ok())
            && self.ledger.rows().all(|row| flies(self.columns.get(row)))
            && self.memories.holds(self.ledger.rows().map(|row| self.columns.payload[row].memory));
        check_saved(sound, "projectiles")
    }
}
