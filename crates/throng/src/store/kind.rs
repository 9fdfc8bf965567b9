use super::{Flags, KindId, Mover, Row, Steering};
use crate::error::{check, check_at_most, check_saved};
use crate::{Error, Layers};
use serde::{Deserialize, Serialize};

/// Kinds are kept as 16 bits an agent.
const MAX_KINDS: usize = u16::MAX as usize;
/// The longest period of [`Offscreen::Slow`], in steps.
const MAX_PERIOD: u32 = 3600;

/// What an agent does once it has left every active region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Offscreen {
    /// Carry on as ever.
    #[default]
    Stay,
    /// Sleep, at no cost, until a region reaches it.
    Sleep,
    /// Sleep, but catch up on its steering once in this many steps. It minds walls, but not other agents.
    Slow(u32),
    /// Vanish, without a death.
    Despawn,
    /// Reappear on free ground just outside the nearest region, on its far side.
    Recycle,
}

definition! {
    /// What agents of one sort start with. [`Overrides`] changes the values of any one of them.
    pub struct Kind {
        /// A name to find it by after a load.
        pub name: String = String::new() => into,
        /// The kind that this is a sort of: a count, a filter or a selection of the parent takes in this kind too.
        /// [`World::derive_kind`](crate::World::derive_kind) also copies the parent's values.
        pub parent: Option<KindId> = None => into,
        /// In world units.
        #[range("radius", 0, 1e9)]
        pub radius: f32 = 8.0,
        /// Of two that overlap, the lighter gives way more. Nothing pushes `f32::INFINITY`.
        pub mass: f32 = 1.0,
        /// In world units a second.
        #[range("speed", 0, 1e9)]
        pub speed: f32 = 60.0,
        /// The layers that it is on, at least one.
        pub layers: Layers = Layers(1),
        /// The layers whose agents push it.
        pub collides: Layers = Layers::ALL,
        /// Where it wants to go.
        pub steering: Steering = Steering::Idle,
        /// Whether it slows down behind others and steps round them, which lets a crowd pass and come to rest. Turn it
        /// off for a player who must answer the stick at once.
        pub slows_when_blocked: bool = true,
        /// Whether walls stop it.
        pub stops_at_walls: bool = true,
        /// Whether it is removed, without a death, on reaching its goal. In a crowd, four radii off is near enough.
        pub despawns_on_arrival: bool = false,
        /// What it does outside the active regions.
        pub offscreen: Offscreen = Offscreen::Stay,
        /// Whether it steps aside for those that share a layer with it, and for its allies. Off, it holds its ground
        /// against all, as a shield wall does.
        pub makes_way: bool = true,
        /// The layers, besides its own, whose agents it makes way for, and whose structures it sees and shoots over.
        pub allies: Layers = Layers::NONE,
        /// The layers of the [structures](crate::World::build) that its routes may lead through, where breaking one
        /// costs less than going round. A flow field has a `breaks` of its own.
        pub breaks: Layers = Layers::NONE,
        /// For a structure: how many tiles a route would walk to spare itself one point of its health.
        #[range("the cost of a point of health", 0, 1e9)]
        pub cost_per_health: f32 = 0.1,
        /// How far it lifts its side's [fog](crate::Fog), in world units, up to 63 tiles. With 0 it is no viewer.
        #[range("sight", 0, 1e9)]
        pub sight: f32 = 0.0,
        /// Whether walls hide nothing from it, as from a flier. One that stands in a wall always sees over them.
        pub sees_over_walls: bool = false,
    }
}

definition! {
    /// Values that replace an agent's own; what is left unset stays as it is. [`Kind`] explains each.
    pub struct Overrides {
        /// See [`Kind::radius`](Kind#structfield.radius).
        pub radius: Option<f32> = None => into,
        /// See [`Kind::mass`](Kind#structfield.mass).
        pub mass: Option<f32> = None => into,
        /// See [`Kind::speed`](Kind#structfield.speed).
        pub speed: Option<f32> = None => into,
        /// See [`Kind::layers`](Kind#structfield.layers).
        pub layers: Option<Layers> = None => into,
        /// See [`Kind::collides`](Kind#structfield.collides).
        pub collides: Option<Layers> = None => into,
        /// See [`Kind::slows_when_blocked`](Kind#structfield.slows_when_blocked).
        pub slows_when_blocked: Option<bool> = None => into,
        /// See [`Kind::stops_at_walls`](Kind#structfield.stops_at_walls).
        pub stops_at_walls: Option<bool> = None => into,
        /// See [`Kind::despawns_on_arrival`](Kind#structfield.despawns_on_arrival).
        pub despawns_on_arrival: Option<bool> = None => into,
    }
}

impl Kind {
    /// A new agent of this kind, at the origin and with no slot yet.
    pub(crate) fn row(&self) -> Row {
        let mut flags = Flags::default();
        flags.set(Flags::SLOWS_WHEN_BLOCKED, self.slows_when_blocked);
        flags.set(Flags::STOPS_AT_WALLS, self.stops_at_walls);
        flags.set(Flags::DESPAWNS_ON_ARRIVAL, self.despawns_on_arrival);
        flags.set(Flags::MINDS_REGIONS, self.offscreen != Offscreen::Stay);
        let (steering, speed) = (self.steering, self.speed);
        Row {
            radius: self.radius,
            layers: self.layers.0,
            mass: self.mass,
            collides: self.collides.0,
            movers: Mover { steering, speed, pace: 1.0, slot: Mover::VACANT, waypoint: Mover::NO_WAYPOINT, flags },
            ..Row::default()
        }
    }

    fn check(&self) -> Result<(), Error> {
        if let Offscreen::Slow(period) = self.offscreen {
            check((1..=MAX_PERIOD).contains(&period), "the slow period", period as f32, "between 1 and 3600 steps")?;
        }
        self.check_ranges()?;
        self.row().check()
    }
}

impl Overrides {
    pub(crate) fn apply(&self, row: &mut Row) {
        row.radius = self.radius.unwrap_or(row.radius);
        row.mass = self.mass.unwrap_or(row.mass);
        row.movers.speed = self.speed.unwrap_or(row.movers.speed);
        row.layers = self.layers.map_or(row.layers, |layers| layers.0);
        row.collides = self.collides.map_or(row.collides, |layers| layers.0);
        for (flag, value) in [
            (Flags::SLOWS_WHEN_BLOCKED, self.slows_when_blocked),
            (Flags::STOPS_AT_WALLS, self.stops_at_walls),
            (Flags::DESPAWNS_ON_ARRIVAL, self.despawns_on_arrival),
        ] {
            row.movers.flags.set(flag, value.unwrap_or(row.movers.flags.has(flag)));
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut row = Kind::default().row();
        self.apply(&mut row);
        row.check()
    }
}

/// A world's kinds. None is its own ancestor.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Kinds {
    pub(super) all: Vec<Kind>,
}

heap_bytes!(Kinds { all });

impl Clone for Kinds {
    fn clone(&self) -> Self {
        Self { all: self.all.clone() }
    }

    /// Kinds seldom change between snapshots, and copying their names would allocate.
    fn clone_from(&mut self, source: &Self) {
        if self.all != source.all {
            self.all.clone_from(&source.all);
        }
    }
}

impl Kinds {
    pub(crate) fn all(&self) -> &[Kind] {
        &self.all
    }

    #[inline]
    pub(crate) fn get(&self, id: KindId) -> Result<&Kind, Error> {
        self.all.get(id.index()).ok_or(Error::Unknown { name: "kind", id: id.0.into() })
    }

    pub(crate) fn add(&mut self, kind: Kind) -> Result<KindId, Error> {
        check_at_most("the number of kinds", self.all.len() + 1, MAX_KINDS)?;
        kind.parent.map(|parent| self.get(parent)).transpose()?;
        kind.check()?;
        self.all.push(kind);
        Ok(KindId(self.all.len() as u32 - 1))
    }

    /// Counts and sleep schedules rest on a kind's parent and what it does offscreen, so those stay.
    pub(crate) fn replace(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        let old = self.get(id)?;
        if (old.parent, old.offscreen) != (kind.parent, kind.offscreen) {
            return Err(Error::Invalid(format!("kind {} cannot change its parent or what it does offscreen", id.0)));
        }
        kind.check()?;
        self.all[id.index()] = kind;
        Ok(())
    }

    /// [`replace`](Self::replace) for a caller that sees to the counts and the sleepers.
    pub(super) fn update(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        self.get(id)?;
        kind.parent.map(|parent| self.get(parent)).transpose()?;
        if kind.parent.is_some_and(|parent| self.is_a(parent, id)) {
            return Err(Error::Invalid(format!("kind {} cannot be its own ancestor", id.0)));
        }
        kind.check()?;
        self.all[id.index()] = kind;
        Ok(())
    }

    /// The kind, its parent, and so on up.
    #[inline]
    pub(crate) fn lineage(&self, id: KindId) -> impl Iterator<Item = KindId> {
        std::iter::successors(Some(id), |id| self.all.get(id.index())?.parent)
    }

    #[inline]
    pub(crate) fn is_a(&self, id: KindId, ancestor: KindId) -> bool {
        self.lineage(id).any(|id| id == ancestor)
    }

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
        // By kind, the first whose line reached it. A line that meets itself is a circle.
        let mut reached_from = vec![usize::MAX; self.all.len()];
        let is_sound = |(place, kind): (usize, &Kind)| {
            for above in self.lineage(KindId(place as u32)) {
                match reached_from.get_mut(above.index()) {
                    Some(first) if *first == usize::MAX => *first = place,
                    Some(first) if *first != place => break,
                    _ => return false,
                }
            }
            kind.check().is_ok()
        };
        check_saved(self.all.len() <= MAX_KINDS && self.all.iter().enumerate().all(is_sound), "kinds")
    }
}
