//! Gems and coins: lying in an index of their own until a magnet draws them in.

use super::definitions::Definitions;
use super::stage::{Stage, disc_round};
use super::time::Tick;
use super::{Arena, PickupKind};
use crate::error::{ID_LIMIT, MAX_COORDINATE, check_count, check_point, check_range, check_saved, check_size};
use crate::geometry::within_limits;
use crate::index::{Body, HashGrid, Search, SpatialIndex};
use crate::macros::{Scratch, heap_bytes, reserve_total};
use crate::store::Handle;
use crate::{Error, Layers, Shape};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const DEFAULT_CAP: u32 = 1 << 16;
const KIND: &str = "kind of pickup";

definition! {
    /// A kind of pickup.
    #[derive(Copy)]
    pub struct Pickup {
        /// The layers that a [`Magnet`] must match. They have nothing to do with those of agents.
        pub layers: Layers = Layers(1),
        /// In world units.
        pub radius: f32 = 4.0,
        /// Whether a magnet draws it in. If not, it must be touched.
        pub magnetic: bool = true,
        /// Whether one dropped over the cap adds its value to the nearest of its kind. If not, it is refused.
        pub merges: bool = true,
        /// The game's own number for how it looks; see [`Looks::set_sprite`](crate::Looks::set_sprite).
        pub sprite: u32 = 0,
    }
}

definition! {
    /// What lets an agent collect pickups.
    #[derive(Copy)]
    pub struct Magnet {
        /// How far from the agent's centre it draws them in. At 0 it takes only what the agent touches.
        pub range: f32 = 64.0,
        /// The layers of the pickups that it takes.
        pub layers: Layers = Layers::ALL,
        /// How fast they set off, in world units a second.
        pub speed: f32 = 120.0,
        /// The speed that they gain each second.
        pub acceleration: f32 = 900.0,
    }
}

impl Magnet {
    /// A magnet that takes every pickup within `range`.
    pub fn new(range: f32) -> Self {
        Self::default().range(range)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_range("a magnet's range", self.range)?;
        check_size("a magnet's speed", self.speed)?;
        check_size("a magnet's acceleration", self.acceleration)
    }
}

/// A pickup in play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loot {
    /// Its definition.
    pub kind: PickupKind,
    /// That definition's sprite.
    pub sprite: u32,
    /// What it is worth, with all that were merged into it.
    pub value: u64,
    /// Where it is.
    pub position: [f32; 2],
    /// Where it was a step ago, to interpolate from.
    pub previous: [f32; 2],
}

/// A pickup that reached a collector.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collection {
    /// Who has it.
    pub collector: Handle,
    /// Its definition.
    pub kind: PickupKind,
    /// What it was worth.
    pub value: u64,
    /// Where it was.
    pub position: [f32; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Drawn {
    id: u32,
    collector: Handle,
    speed: f32,
}

/// The pickups that lie still. It follows from the rest, so a copy or a load builds it again when it is next needed.
#[derive(Debug, Default)]
struct Ground {
    index: HashGrid,
    is_current: bool,
}

impl Clone for Ground {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.is_current = false;
    }
}

state! {
    /// Pickups and the magnets that collect them. A step asks one question for each magnet and moves those that are
    /// drawn in; it never looks at the rest.
    #[derive(Debug, Serialize, Deserialize)]
    pub struct Pickups {
        definitions: Definitions<Pickup>,
        /// By id.
        loot: Vec<Option<Loot>>,
        free: Vec<u32>,
        drawn: Vec<Drawn>,
        /// In the order of the handles.
        magnets: Vec<(Handle, Magnet)>,
        cap: u32,
        refused: u64,
        #[serde(skip)]
        ground: Ground,
        #[serde(skip)]
        found: Scratch<Vec<u32>>,
    }
}

impl Default for Pickups {
    fn default() -> Self {
        let (definitions, loot, free, drawn, magnets, refused, ground, found) = Default::default();
        Self { definitions, loot, free, drawn, magnets, cap: DEFAULT_CAP, refused, ground, found }
    }
}

impl Pickups {
    /// Adds a kind.
    pub fn define(&mut self, pickup: Pickup) -> Result<PickupKind, Error> {
        check_size("a pickup's radius", pickup.radius)?;
        self.definitions.add(pickup).map(PickupKind)
    }

    /// Changes a kind, and those of it that are in play.
    pub fn redefine(&mut self, kind: PickupKind, pickup: Pickup) -> Result<(), Error> {
        check_size("a pickup's radius", pickup.radius)?;
        self.definitions.replace(KIND, kind.0, pickup)?;
        self.loot.iter_mut().flatten().filter(|loot| loot.kind == kind).for_each(|loot| loot.sprite = pickup.sprite);
        self.ground.is_current = false;
        Ok(())
    }

    /// A kind's definition.
    pub fn definition(&self, kind: PickupKind) -> Option<&Pickup> {
        self.definitions.get(kind.index())
    }

    /// Drops a pickup. Over the cap its value goes to the nearest of its kind; the first of a kind may pass the cap.
    pub fn drop_at(&mut self, kind: PickupKind, position: impl Into<[f32; 2]>, value: u32) -> Result<(), Error> {
        let (pickup, position) = (*self.definitions.find(KIND, kind.0)?, position.into());
        check_point("a pickup's position", position)?;
        self.refresh();
        if self.len() >= self.cap as usize {
            if !pickup.merges {
                self.refused = self.refused.saturating_add(1);
                return Err(Error::Full { name: "pickups", cap: self.cap as usize });
            }
            let is_alike = |id: u32| self.loot[id as usize].is_some_and(|loot| loot.kind == kind);
            let lying = self.ground.index.nearest_where(position, f32::INFINITY, Layers::ALL, is_alike);
            let host =
                lying.map(|hit| hit.id).or_else(|| self.drawn.iter().map(|drawn| drawn.id).find(|&id| is_alike(id)));
            if let Some(host) = host.and_then(|id| self.loot[id as usize].as_mut()) {
                host.value = host.value.saturating_add(value.into());
                return Ok(());
            }
        }
        check_count("the number of pickups", self.len() + 1)?;
        let id = self.free.pop().unwrap_or(self.loot.len() as u32);
        let loot = Loot { kind, sprite: pickup.sprite, value: value.into(), position, previous: position };
        *super::slot_in(&mut self.loot, id) = Some(loot);
        self.lay(id);
        Ok(())
    }

    fn lay(&mut self, id: u32) {
        if let Some(loot) = &mut self.loot[id as usize] {
            loot.previous = loot.position;
            let placed =
                self.ground.index.set(id, Body::circle(loot.position, self.definitions[loot.kind.index()].radius));
            debug_assert!(placed.is_ok(), "positions, radii and ids are checked on the way in");
        }
    }

    fn refresh(&mut self) {
        if !std::mem::replace(&mut self.ground.is_current, true) {
            let emptied = self.ground.index.rebuild(&[]);
            debug_assert!(emptied.is_ok());
            self.found.0.clear();
            self.found.0.extend(self.drawn.iter().map(|drawn| drawn.id));
            self.found.0.sort_unstable();
            for id in 0..self.loot.len() as u32 {
                if self.found.0.binary_search(&id).is_err() {
                    self.lay(id);
                }
            }
        }
    }

    /// Gives an agent a magnet, changes it, or with `None` takes it away. Of two that reach one pickup in the same
    /// step, the lower handle has it.
    pub fn set_magnet(&mut self, agent: Handle, magnet: impl Into<Option<Magnet>>) -> Result<(), Error> {
        let magnet = magnet.into();
        magnet.as_ref().map_or(Ok(()), Magnet::check)?;
        self.fit_magnet(agent, magnet);
        Ok(())
    }

    pub(crate) fn fit_magnet(&mut self, agent: Handle, magnet: Option<Magnet>) {
        match (self.magnets.binary_search_by_key(&agent, |&(agent, _)| agent), magnet) {
            (Ok(place), Some(magnet)) => self.magnets[place].1 = magnet,
            (Ok(place), None) => _ = self.magnets.remove(place),
            (Err(place), Some(magnet)) => self.magnets.insert(place, (agent, magnet)),
            (Err(_), None) => {}
        }
    }

    /// An agent's magnet.
    pub fn magnet(&self, agent: Handle) -> Option<Magnet> {
        self.magnets.binary_search_by_key(&agent, |&(agent, _)| agent).ok().map(|place| self.magnets[place].1)
    }

    /// Sends every magnetic pickup that an agent's magnet takes flying to it, however far away.
    pub fn attract_all(&mut self, agent: Handle) {
        if let Some(magnet) = self.magnet(agent) {
            self.draw_in(agent, magnet, Shape::circle([0.0; 2], f32::INFINITY), |_| false);
        }
    }

    fn draw_in(&mut self, collector: Handle, magnet: Magnet, reach: Shape, touches: impl Fn(Body) -> bool) {
        self.refresh();
        self.ground.index.overlapping_into(reach, Layers::ALL, &mut self.found.0);
        self.found.0.sort_unstable();
        for &id in &self.found.0 {
            let (Some(loot), Some(body)) = (self.loot[id as usize], self.ground.index.get(id)) else { continue };
            let pickup = &self.definitions[loot.kind.index()];
            if pickup.layers.matches(magnet.layers) && (touches(body) || pickup.magnetic && magnet.range > 0.0) {
                self.ground.index.remove(id);
                self.drawn.push(Drawn { id, collector, speed: magnet.speed });
            }
        }
    }

    /// Lets `seconds` pass, and adds what was collected to `collections`. A pickup whose collector is gone lies down.
    pub fn step(
        &mut self,
        arena: &Arena<'_, impl SpatialIndex>,
        seconds: f32,
        collections: &mut Vec<Collection>,
    ) -> Result<(), Error> {
        self.advance(arena, Tick::checked(seconds)?, collections);
        Ok(())
    }

    pub(crate) fn advance(&mut self, stage: &impl Stage, tick: Tick, collections: &mut Vec<Collection>) {
        if self.is_empty() {
            return;
        }
        self.refresh();
        for place in 0..self.magnets.len() {
            let (collector, magnet) = self.magnets[place];
            let Some(body) = stage.fighter(collector).map(|id| stage.body(id)) else { continue };
            let (center, radius) = disc_round(&body);
            let reach = Shape::circle(center, magnet.range.max(radius));
            self.draw_in(collector, magnet, reach, |pickup| body.overlaps(pickup));
        }
        let mut drawn = std::mem::take(&mut self.drawn);
        drawn.retain_mut(|drawn| self.fly(drawn, stage, tick, collections));
        self.drawn = drawn;
    }

    /// Whether it is still on its way.
    fn fly(&mut self, drawn: &mut Drawn, stage: &impl Stage, tick: Tick, collections: &mut Vec<Collection>) -> bool {
        let (Some(id), Some(magnet)) = (stage.fighter(drawn.collector), self.magnet(drawn.collector)) else {
            self.lay(drawn.id);
            return false;
        };
        let Some(loot) = &mut self.loot[drawn.id as usize] else { return false };
        let (body, from) = (stage.body(id), Vec2::from(loot.position));
        drawn.speed = (drawn.speed + magnet.acceleration * tick.seconds).min(MAX_COORDINATE);
        let stride = drawn.speed * tick.seconds;
        if body.distance(from) > stride + self.definitions[loot.kind.index()].radius {
            let to = from + (Vec2::from(body.center()) - from).normalize_or_zero() * stride;
            (loot.previous, loot.position) = (from.into(), within_limits(to).into());
            return true;
        }
        let Loot { kind, value, position, .. } = *loot;
        collections.push(Collection { collector: drawn.collector, kind, value, position });
        self.loot[drawn.id as usize] = None;
        self.free.push(drawn.id);
        false
    }

    /// Every pickup, lying or flying.
    pub fn iter(&self) -> impl Iterator<Item = Loot> + '_ {
        self.loot.iter().flatten().copied()
    }

    /// Takes every pickup away.
    pub fn clear(&mut self) {
        self.loot.clear();
        self.free.clear();
        self.drawn.clear();
        self.ground.is_current = false;
    }

    /// How many are in play.
    pub fn len(&self) -> usize {
        self.loot.len() - self.free.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Sets the number from which drops merge, which is 65,536 at first.
    pub fn set_cap(&mut self, cap: usize) -> Result<(), Error> {
        check_count("the cap", cap)?;
        self.cap = cap as u32;
        Ok(())
    }

    /// How many drops of kinds that do not merge the cap has refused.
    pub fn refused(&self) -> u64 {
        self.refused
    }

    /// Makes room for so many in play.
    pub fn reserve(&mut self, count: usize) {
        let count = count.min(self.cap as usize) + self.definitions.len();
        reserve_total(&mut self.loot, count);
        reserve_total(&mut self.free, count);
        reserve_total(&mut self.drawn, count);
        reserve_total(&mut self.found.0, count);
        self.ground.index.reserve(count);
    }

    pub(crate) fn check_loaded(&self) -> Result<(), Error> {
        let mut is_listed = vec![false; self.loot.len()];
        let mut list = |id: u32, is_in_play: bool| {
            self.loot.get(id as usize).is_some_and(|loot| loot.is_some() == is_in_play)
                && !std::mem::replace(&mut is_listed[id as usize], true)
        };
        let lies_well = |loot: Loot| self.definition(loot.kind).is_some() && check_point("", loot.position).is_ok();
        let sound = self.loot.len() < ID_LIMIT
            && self.definitions.iter().all(|pickup| check_size("", pickup.radius).is_ok())
            && self.iter().all(lies_well)
            && self.free.iter().all(|&id| list(id, false))
            && self.drawn.iter().all(|drawn| list(drawn.id, true) && check_size("", drawn.speed).is_ok())
            && self.magnets.iter().all(|(_, magnet)| magnet.check().is_ok());
        check_saved(sound, "pickups")
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let lists = heap_bytes(&self.free) + heap_bytes(&self.drawn) + heap_bytes(&self.found.0);
        let definitions = self.definitions.heap_bytes() + heap_bytes(&self.magnets);
        lists + definitions + heap_bytes(&self.loot) + self.ground.index.heap_bytes()
    }
}
