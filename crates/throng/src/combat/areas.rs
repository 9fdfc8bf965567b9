//! Auras, whips, beams, pools and blasts.

use super::definitions::Definitions;
use super::ledger::{Ledger, keep, pool_methods};
use super::memory::{Memories, Span};
use super::stage::{Stage, placed, turn};
use super::time::{Instant, NEVER, Tick, after, between};
use super::{AreaHandle, AreaKind, Arena, Damage, Hit, Shot, Source};
use crate::error::{check_range, check_saved, check_signed, check_size};
use crate::index::SpatialIndex;
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::Handle;
use crate::{Error, Layers, Shape};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const DEFAULT_CAP: u32 = 1 << 16;
const KIND: &str = "kind of area";

/// What an area is fixed to. One that is fixed to an agent ends when that agent is gone, dead or asleep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Anchor {
    /// The ground where it was cast.
    #[default]
    Ground,
    /// The ground where its target stood, as a mortar's blast or a pool.
    UnderTarget,
    /// Its owner, whom it moves with but does not turn with.
    Owner,
    /// Its owner, pointing the way the owner faces, as a whip.
    Facing,
    /// Its owner, pointing at its target for as long as that lives, as a beam.
    Aimed,
    /// Its target, whom it moves with.
    Target,
}

definition! {
    /// A kind of area: a shape that hits whoever touches it.
    pub struct Area {
        /// Its shape, as if it were cast at the origin and along +x.
        pub shape: Shape = Shape::circle([0.0; 2], 32.0),
        /// What each of its hits does.
        pub damage: Damage = Damage::default() => into,
        /// The layers that it hits. If unset, those that its weapon aims at; with no weapon, all.
        pub layers: Option<Layers> = None => into,
        /// What it is fixed to.
        pub anchor: Anchor = Anchor::Ground,
        /// Seconds of warning before it starts to hit.
        pub delay: f32 = 0.0,
        /// Seconds that it then lasts. 0 is one step; it may be infinite.
        pub lifetime: f32 = 0.0,
        /// Seconds until it can hit the same agent again. By default never.
        pub rehit: f32 = f32::INFINITY,
        /// Seconds between its looks for victims. 0 is every step; more is cheaper in a thick crowd.
        pub pulse: f32 = 0.0,
        /// The most that one look hits, nearest first.
        pub max_victims: u32 = u32::MAX,
        /// How fast it turns, in radians a second from +x towards +y.
        pub spin: f32 = 0.0,
        /// Whether walls shelter those behind them.
        pub line_of_sight: bool = false,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

impl Area {
    /// A blast that hits all in `shape` once.
    pub fn new(shape: Shape, damage: impl Into<Damage>) -> Self {
        Self::default().shape(shape).damage(damage)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.shape.check()?;
        check_size("an area's delay", self.delay)?;
        check_range("an area's lifetime", self.lifetime)?;
        check_range("an area's time to hit again", self.rehit)?;
        check_range("an area's pulse", self.pulse)?;
        check_signed("an area's spin", self.spin)?;
        self.damage.check()
    }
}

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
    /// See [`Shot`].
    pub owner: Handle,
    /// The game's own number.
    pub data: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Cast {
    kind: AreaKind,
    /// Its position and its direction before any spin, kept up to date.
    shot: Shot,
    /// Radians that it has spun.
    angle: f32,
    cast_at: Instant,
    looks_at: Instant,
    ends_at: Instant,
    /// Whether it has had a step, in which to find its target.
    is_settled: bool,
    /// Whether it has looked for victims, as it does once however short its life.
    has_looked: bool,
    memory: Span,
}

impl Cast {
    fn direction(&self) -> Vec2 {
        if self.angle == 0.0 { self.shot.heading() } else { turn(self.angle).rotate(self.shot.heading()) }
    }

    /// `None` once the agent that it is fixed to is gone.
    fn follow(&mut self, anchor: Anchor, stage: &impl Stage) -> Option<()> {
        let shot = &mut self.shot;
        let is_new = !std::mem::replace(&mut self.is_settled, true);
        let carrier = match anchor {
            Anchor::Owner | Anchor::Facing | Anchor::Aimed => Some(stage.fighter(shot.owner)?),
            Anchor::Target => Some(stage.fighter(shot.target)?),
            Anchor::UnderTarget if is_new => stage.id_of(shot.target),
            Anchor::UnderTarget | Anchor::Ground => None,
        };
        if let Some(carrier) = carrier {
            let position = stage.position(carrier);
            shot.from = position.into();
            let target = stage.fighter(shot.target).filter(|_| anchor == Anchor::Aimed);
            if let Some(direction) = target.and_then(|target| (stage.position(target) - position).try_normalize()) {
                shot.direction = direction.into();
            } else if anchor == Anchor::Facing {
                let facing = stage.facing(carrier);
                if is_new {
                    // Keeps the angle that it was cast at, so that a second whip can crack behind.
                    self.angle = libm::atan2f(facing.perp_dot(shot.heading()), facing.dot(shot.heading()));
                }
                shot.direction = facing.into();
            }
        }
        Some(())
    }
}

/// A victim's place in the order of hits: the bits of its distance where that matters, then its handle.
type Victim = (u32, Handle, u32);

state! {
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
    #[derive(Debug, Serialize, Deserialize)]
    pub struct Areas {
        definitions: Definitions<Area>,
        ledger: Ledger,
        casts: Vec<Cast>,
        memories: Memories,
        now: Instant,
        #[serde(skip)]
        victims: Scratch<Vec<Victim>>,
    }
}

impl Default for Areas {
    fn default() -> Self {
        let (definitions, casts, memories, now, victims) = Default::default();
        Self { definitions, ledger: Ledger::with_cap(DEFAULT_CAP), casts, memories, now, victims }
    }
}

impl Areas {
    /// Adds a kind.
    pub fn define(&mut self, area: Area) -> Result<AreaKind, Error> {
        area.check()?;
        self.definitions.add(area).map(AreaKind)
    }

    /// Changes a kind. Those in play keep their time, and take the rest.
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
    pub fn cast(&mut self, kind: AreaKind, shot: Shot) -> Result<AreaHandle, Error> {
        let area = self.definitions.find(KIND, kind.0)?;
        shot.check()?;
        self.ledger.make_room("areas", 1)?;
        let looks_at = after(self.now, area.delay);
        let (cast_at, ends_at, memory) = (self.now, after(looks_at, area.lifetime), Span::default());
        self.casts.push(Cast {
            kind,
            shot,
            angle: 0.0,
            cast_at,
            looks_at,
            ends_at,
            is_settled: false,
            has_looked: false,
            memory,
        });
        Ok(AreaHandle(self.ledger.open()))
    }

    /// Lets `seconds` pass, and adds to `hits`: by area in the order of casting, and for each by handle, or nearest
    /// first where it limits its victims.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        hits: &mut Vec<Hit>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, hits);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, hits: &mut Vec<Hit>) {
        let start = self.now;
        let now = tick.advance(&mut self.now);
        for row in 0..self.casts.len() {
            if !self.ledger.live()[row] {
                continue;
            }
            let cast = &mut self.casts[row];
            let area = &self.definitions[cast.kind.index()];
            if cast.follow(area.anchor, stage).is_none() {
                self.end(row);
                continue;
            }
            cast.angle = (cast.angle + area.spin * tick.seconds) % std::f32::consts::TAU;
            let is_over = cast.ends_at <= now;
            if cast.looks_at <= start || is_over && !cast.has_looked {
                cast.has_looked = true;
                cast.looks_at = tick.next_due(cast.looks_at, start, area.pulse);
                self.strike(row, stage, hits);
            }
            if is_over {
                self.end(row);
            }
        }
        self.ledger.tidy(|live| keep(&mut self.casts, live));
        self.memories.tidy(now, self.casts.iter_mut().map(|cast| &mut cast.memory));
    }

    fn strike(&mut self, row: usize, stage: &impl Stage, hits: &mut Vec<Hit>) {
        let (cast, victims, now) = (&mut self.casts[row], &mut self.victims.0, self.now);
        let area = &self.definitions[cast.kind.index()];
        let Shot { owner: attacker, data, power, .. } = cast.shot;
        let (origin, direction, most) = (Vec2::from(cast.shot.from), cast.direction(), area.max_victims as usize);

        victims.clear();
        self.memories.recall(cast.memory, now, stage);
        stage.index().overlapping(placed(&area.shape, origin, direction), area.layers.unwrap_or(Layers::ALL), |id| {
            if self.memories.spares(id) {
                return;
            }
            let victim = stage.handle(id);
            if stage.may_hit(attacker, victim) && (!area.line_of_sight || stage.sees(origin, id)) {
                let distance = if area.max_victims == u32::MAX { 0.0 } else { stage.body(id).distance(origin) };
                victims.push((distance.abs().to_bits(), victim, id));
            }
        });
        if victims.len() > most {
            victims.select_nth_unstable(most);
            victims.truncate(most);
        }
        if area.max_victims == u32::MAX {
            victims.sort_unstable_by_key(|&(_, victim, _)| victim);
        } else {
            victims.sort_unstable();
        }

        let (source, damage) = (Source::Area(cast.kind), area.damage.amount * power);
        let blow = Hit { attacker, source, data, direction: direction.into(), ..Hit::new(Handle::NONE, damage) };
        hits.extend(victims.iter().map(|&(_, victim, id)| blow.on(victim, stage.position(id), origin)));
        if cast.ends_at > now && area.rehit > area.pulse {
            let until = after(now, area.rehit);
            victims
                .iter()
                .for_each(|&(_, victim, id)| self.memories.remember(&mut cast.memory, now, id, victim, until));
        }
    }

    pool_methods!(AreaHandle, Zone, zone, cap: "65,536");

    fn zone(&self, row: usize) -> Zone {
        let cast = &self.casts[row];
        let (area, direction) = (&self.definitions[cast.kind.index()], cast.direction());
        Zone {
            handle: AreaHandle(self.ledger.serial(row)),
            kind: cast.kind,
            sprite: area.sprite,
            shape: placed(&area.shape, cast.shot.from.into(), direction),
            position: cast.shot.from,
            direction: direction.into(),
            age: between(cast.cast_at, self.now),
            seconds_left: between(self.now, cast.ends_at),
            owner: cast.shot.owner,
            data: cast.shot.data,
        }
    }

    /// Moves and turns an area, as a beam follows the mouse, and tells whether it was there.
    pub fn place(
        &mut self,
        area: AreaHandle,
        position: impl Into<[f32; 2]>,
        direction: impl Into<[f32; 2]>,
    ) -> Result<bool, Error> {
        let Some(row) = self.ledger.row_of(area.0) else { return Ok(false) };
        let shot = self.casts[row].shot.from(position).direction(direction);
        shot.check()?;
        self.casts[row].shot = shot;
        Ok(true)
    }

    fn end(&mut self, row: usize) {
        self.ledger.end(row);
        self.casts[row].memory = Span::default();
    }

    /// Makes room for so many in play, so that casting them allocates nothing.
    pub fn reserve(&mut self, count: usize) {
        reserve_total(&mut self.casts, self.ledger.reserve(count));
    }

    /// Makes room for one area to hit so many agents.
    pub(crate) fn reserve_victims(&mut self, agents: usize) {
        reserve_total(&mut self.victims.0, agents);
        self.memories.reserve(agents);
    }

    /// The agents whose facing some area turns with.
    pub(crate) fn turning_owners(&self) -> impl Iterator<Item = Handle> {
        let casts = self.ledger.rows().map(|row| &self.casts[row]);
        casts.filter(|cast| self.definitions[cast.kind.index()].anchor == Anchor::Facing).map(|cast| cast.shot.owner)
    }

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
        self.ledger.check_loaded(&[self.casts.len()], "areas")?;
        let is_sound = |cast: &Cast| {
            cast.kind.index() < self.definitions.len() && cast.shot.check().is_ok() && cast.angle.is_finite()
        };
        let sound = self.now < NEVER
            && self.definitions.iter().all(|area| area.check().is_ok())
            && self.casts.iter().all(is_sound)
            && self.memories.holds(self.casts.iter().map(|cast| cast.memory));
        check_saved(sound, "areas")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let columns = self.definitions.heap_bytes() + heap_bytes(&self.casts) + heap_bytes(&self.victims.0);
        columns + self.ledger.heap_bytes() + self.memories.heap_bytes()
    }
}
