//! A pool of auras, whips, beams and blasts.

mod beam;
mod cast;
mod definition;
mod saved;
mod search;
mod step;

pub use beam::Beam;
pub use definition::{Anchor, Area};

use super::definitions::Definitions;
use super::ledger::{Ledger, pool_methods};
use super::memory::{Memories, Span};
use super::stage::placed;
use super::time::{Instant, NEVER, after, between};
use super::{AreaHandle, AreaKind, Shot};
use crate::error::{check_saved, check_size};
use crate::macros::{Scratch, reserve_total};
use crate::store::Handle;
use crate::{Error, Shape};
use cast::Cast;
use search::Searches;

const DEFAULT_CAP: u32 = 1 << 16;
const KIND: &str = "kind of area";

/// An area in play.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Its name.
    pub handle: AreaHandle,
    /// Its definition.
    pub kind: AreaKind,
    /// That definition's sprite.
    pub sprite: u32,
    /// Its shape, where it now lies.
    pub shape: Shape,
    /// Where the origin of its definition's shape lies.
    pub position: [f32; 2],
    /// The way that shape's +x points, of length 1.
    pub direction: [f32; 2],
    /// Seconds since it was cast, its delay among them.
    pub age: f32,
    /// Seconds until it ends.
    pub seconds_left: f32,
    /// Who is credited with its hits.
    pub owner: Handle,
    /// The game's own number.
    pub data: u64,
    /// How far a beam reaches, from its first step on. It is 0 for other areas.
    pub length: f32,
    /// Whether its delay is still running, so that it hits no one yet.
    pub is_warning: bool,
}

checked_state! {
    /// Areas, each with its own memory of whom it has hit and when.
    ///
    /// ```
    /// use throng::Shape;
    /// use throng::combat::{Area, Areas, Arena, Shot};
    /// use throng::index::{Body, List, SpatialIndex};
    ///
    /// let mut index = List::default();
    /// index.rebuild(&[Body::circle([110.0, 0.0], 8.0)])?;
    ///
    /// let (mut areas, mut hits) = (Areas::default(), Vec::new());
    /// let pool = areas.define(Area::new(Shape::circle([0.0, 0.0], 20.0), 3.0).lifetime(2.0).rehit(0.5))?;
    /// areas.cast(pool, Shot::default().from([100.0, 0.0]))?;
    /// for _ in 0..300 {
    ///     areas.step(&Arena::new(&index), 1.0 / 60.0, &mut hits)?;
    /// }
    /// assert_eq!(hits.len(), 4);
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct Areas {
        definitions: Definitions<Area>,
        ledger: Ledger,
        casts: Vec<Cast>,
        memories: Memories,
        now: Instant,
        #[serde(skip)]
        searches: Scratch<Searches>,
    }
}

impl Default for Areas {
    fn default() -> Self {
        let (definitions, casts, memories, now, searches) = Default::default();
        Self { definitions, ledger: Ledger::with_cap(DEFAULT_CAP), casts, memories, now, searches }
    }
}

impl Areas {
    /// Adds a kind.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn define(&mut self, area: Area) -> Result<AreaKind, Error> {
        area.check()?;
        self.definitions.add(area).map(AreaKind)
    }

    /// Changes a kind. Those in play keep their time, and take the rest.
    ///
    /// # Errors
    /// A value is out of range, or there is no such kind.
    pub fn redefine(&mut self, kind: AreaKind, area: Area) -> Result<(), Error> {
        area.check()?;
        self.definitions.replace(KIND, kind.0, area)
    }

    /// A kind's definition.
    #[inline]
    pub fn definition(&self, kind: AreaKind) -> Option<&Area> {
        self.definitions.get(kind.index())
    }

    /// Puts an area in play. It first hits in the next step.
    ///
    /// # Errors
    /// There is no such kind, a value of the shot is out of range, or the pool is at its cap.
    pub fn cast(&mut self, kind: AreaKind, shot: Shot) -> Result<AreaHandle, Error> {
        let area = self.definitions.find(KIND, kind.0)?;
        shot.check_ranges()?;
        self.ledger.make_room("areas", 1)?;
        let looks_at = after(self.now, area.delay);
        let (cast_at, ends_at, memory) = (self.now, after(looks_at, area.lifetime), Span::default());
        self.casts.push(Cast {
            kind,
            shot,
            angle: 0.0,
            reach: 0.0,
            cast_at,
            looks_at,
            ends_at,
            is_settled: false,
            has_looked: false,
            memory,
            looked_from: shot.from,
            looked_along: [0.0; 2],
        });
        Ok(AreaHandle(self.ledger.open()))
    }

    pool_methods!(AreaHandle, Zone, zone, cap: "65,536");

    fn zone(&self, row: usize) -> Zone {
        let cast = &self.casts[row];
        let (area, direction) = (&self.definitions[cast.kind.index()], cast.direction());
        Zone {
            handle: AreaHandle(self.ledger.serial(row)),
            kind: cast.kind,
            sprite: area.sprite,
            shape: placed(&area.outline(cast.reach), cast.shot.from.into(), direction),
            position: cast.shot.from,
            direction: direction.into(),
            age: between(cast.cast_at, self.now),
            seconds_left: between(self.now, cast.ends_at),
            length: area.beam.map_or(0.0, |beam| cast.reach.min(beam.length)),
            is_warning: !cast.has_looked && area.delay > 0.0,
            owner: cast.shot.owner,
            data: cast.shot.data,
        }
    }

    /// Moves and turns an area, as a beam follows the mouse, and tells whether it was there. The next step sweeps it
    /// there from where it was; to have it jump, remove it and cast another.
    ///
    /// # Errors
    /// The position or the direction is NaN or beyond ±1e9.
    pub fn place(
        &mut self,
        area: AreaHandle,
        position: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
    ) -> Result<bool, Error> {
        let Some(row) = self.ledger.row_of(area.0) else { return Ok(false) };
        let shot = self.casts[row].shot.from(position).direction(direction);
        shot.check_ranges()?;
        self.casts[row].shot = shot;
        Ok(true)
    }

    /// Makes room for so many in play, so that casting them allocates nothing.
    pub fn reserve(&mut self, count: usize) {
        reserve_total(&mut self.casts, self.ledger.reserve(count));
    }

    /// Makes room for one area to hit so many agents.
    pub(crate) fn reserve_victims(&mut self, agents: usize) {
        self.searches.0.reserve(agents);
        self.memories.reserve(agents);
    }

    /// The agents whose facing some area turns with.
    pub(crate) fn turning_owners(&self) -> impl Iterator<Item = Handle> {
        let casts = self.ledger.rows().map(|row| &self.casts[row]);
        casts.filter(|cast| self.definitions[cast.kind.index()].anchor == Anchor::Facing).map(|cast| cast.shot.owner)
    }

    fn check_loaded(&self) -> Result<(), Error> {
        self.ledger.check_loaded(&[self.casts.len()], "areas")?;
        let is_sound = |cast: &Cast| {
            cast.kind.index() < self.definitions.len()
                && cast.shot.check_ranges().is_ok()
                && cast.angle.is_finite()
                && check_size("", cast.reach).is_ok()
                && Shot::new(cast.looked_from, cast.looked_along).check_ranges().is_ok()
        };
        let sound = self.now < NEVER
            && self.definitions.iter().all(|area| area.check().is_ok())
            && self.casts.iter().all(is_sound)
            && self.memories.holds(self.ledger.rows().map(|row| self.casts[row].memory));
        check_saved(sound, "areas")
    }
}
