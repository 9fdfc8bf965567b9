//! Gems and coins: lying in an index of their own until a magnet draws them in.

mod collecting;
mod definition;
mod ground;
mod loot;
mod merging;
mod saved;

pub use collecting::Collection;
pub use definition::{Magnet, Pickup};
pub use loot::Loot;

use super::definitions::Definitions;
use super::{Carried, PickupKind, SortedList};
use crate::Error;
use crate::error::{ID_LIMIT, check_count, check_point, check_saved, check_size};
use crate::macros::{Scratch, reserve_total};
use crate::store::Handle;
use ground::Ground;
use serde::Serialize;

const DEFAULT_CAP: u32 = 1 << 16;
const KIND: &str = "kind of pickup";

#[derive(Clone, Copy, Debug, Serialize)]
struct Drawn {
    id: u32,
    collector: Handle,
    speed: f32,
}

/// An agent's magnet, or `None` once it is taken away.
type Holder = (Handle, Option<Magnet>);

impl Carried for Holder {
    fn key(&self) -> (Handle, u32) {
        (self.0, 0)
    }

    fn is_removed(&self) -> bool {
        self.1.is_none()
    }
}

checked_state! {
    /// Pickups and the magnets that collect them. A step asks one question for each magnet and moves those that are
    /// drawn in; it never looks at the rest.
    ///
    /// ```
    /// use throng::combat::{Arena, Magnet, Pickup, Pickups, handle_of};
    /// use throng::index::{Body, List, SpatialIndex};
    ///
    /// let mut index = List::default();
    /// index.rebuild(&[Body::circle([0.0, 0.0], 8.0)])?;
    ///
    /// let (mut pickups, mut collections) = (Pickups::default(), Vec::new());
    /// let gem = pickups.define(Pickup::default())?;
    /// pickups.drop_at(gem, [50.0, 0.0], 5)?;
    /// pickups.drop_at(gem, [500.0, 0.0], 9)?;
    /// pickups.set_magnet(handle_of(0), Magnet::new(100.0))?;
    /// for _ in 0..60 {
    ///     pickups.step(&Arena::new(&index), 1.0 / 60.0, &mut collections)?;
    /// }
    /// assert_eq!((collections[0].value, pickups.len()), (5, 1));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[derive(Debug)]
    pub struct Pickups {
        definitions: Definitions<Pickup>,
        /// By id.
        loot: Vec<Option<Loot>>,
        free: Vec<u32>,
        drawn: Vec<Drawn>,
        magnets: SortedList<Holder>,
        /// The id from which the next merge looks.
        next_to_merge: u32,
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
        Self { definitions, loot, free, drawn, magnets, next_to_merge: 0, cap: DEFAULT_CAP, refused, ground, found }
    }
}

impl Pickups {
    /// Adds a kind.
    ///
    /// # Errors
    /// The radius is out of range.
    pub fn define(&mut self, pickup: Pickup) -> Result<PickupKind, Error> {
        pickup.check_ranges()?;
        self.definitions.add(pickup).map(PickupKind)
    }

    /// Changes a kind, and those of it that are in play.
    ///
    /// # Errors
    /// The radius is out of range, or there is no such kind.
    pub fn redefine(&mut self, kind: PickupKind, pickup: Pickup) -> Result<(), Error> {
        pickup.check_ranges()?;
        self.definitions.replace(KIND, kind.0, pickup)?;
        self.loot.iter_mut().flatten().filter(|loot| loot.kind == kind).for_each(|loot| loot.sprite = pickup.sprite);
        self.ground.is_current = false;
        Ok(())
    }

    /// A kind's definition.
    pub fn definition(&self, kind: PickupKind) -> Option<&Pickup> {
        self.definitions.get(kind.index())
    }

    /// Drops a pickup. At the cap it joins one of its kind that it falls on, or else two others merge to make room for
    /// it, so no value is lost. The first of a kind that merges may pass the cap.
    ///
    /// # Errors
    /// There is no such kind; the position is NaN or beyond ±1e9; or the pool is at its cap, and neither this kind nor
    /// any two that lie can merge.
    pub fn drop_at(&mut self, kind: PickupKind, position: impl Into<[f32; 2]>, value: u32) -> Result<(), Error> {
        let (pickup, position, mut value) = (*self.definitions.find(KIND, kind.0)?, position.into(), u64::from(value));
        check_point("a pickup's position", position)?;
        self.refresh();
        if self.len() >= self.cap as usize {
            if let Some(host) = pickup.merges.then(|| self.nearest_alike(kind, position, 0.0, None)).flatten() {
                self.add_value(host, value);
                return Ok(());
            } else if self.merge_two(position) {
                // There is room.
            } else if !pickup.merges {
                self.refused = self.refused.saturating_add(1);
                return Err(Error::Full { name: "pickups", cap: self.cap as usize });
            } else if let Some(only) = self.nearest_alike(kind, position, f32::INFINITY, None) {
                value = value.saturating_add(self.take_lying(only));
            } else if let Some(flying) = self.drawn.iter().rfind(|drawn| self.in_play(drawn.id).kind == kind) {
                self.add_value(flying.id, value);
                return Ok(());
            }
        }
        check_count("the number of pickups", self.len() + 1)?;
        let id = self.free.pop().unwrap_or(self.loot.len() as u32);
        let loot = Loot { kind, sprite: pickup.sprite, value, position, previous_position: position };
        *super::slot_in(&mut self.loot, id) = Some(loot);
        self.lay(id);
        Ok(())
    }

    fn in_play(&self, id: u32) -> &Loot {
        self.loot[id as usize].as_ref().expect("whatever lies or flies is in play")
    }

    fn lay(&mut self, id: u32) {
        if let Some(loot) = &mut self.loot[id as usize] {
            loot.previous_position = loot.position;
            self.ground.lay(id, loot, &self.definitions[loot.kind.index()]);
        }
    }

    fn refresh(&mut self) {
        if !std::mem::replace(&mut self.ground.is_current, true) {
            self.ground.clear();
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

    /// Sets the number from which pickups merge, which is 65,536 at first.
    ///
    /// # Errors
    /// `cap` is 2^24 or more.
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
        self.ground.reserve(count, &self.definitions);
    }

    fn check_loaded(&self) -> Result<(), Error> {
        let mut is_listed = vec![false; self.loot.len()];
        let mut list = |id: u32, is_in_play: bool| {
            self.loot.get(id as usize).is_some_and(|loot| loot.is_some() == is_in_play)
                && !std::mem::replace(&mut is_listed[id as usize], true)
        };
        let lies_well = |loot: Loot| self.definition(loot.kind).is_some() && check_point("", loot.position).is_ok();
        let sound = self.loot.len() < ID_LIMIT
            && self.definitions.iter().all(|pickup| pickup.check_ranges().is_ok())
            && self.iter().all(lies_well)
            && self.free.iter().all(|&id| list(id, false))
            && self.drawn.iter().all(|drawn| list(drawn.id, true) && check_size("", drawn.speed).is_ok())
            && self.magnets.is_sound(|(_, magnet)| magnet.is_none_or(|magnet| magnet.check_ranges().is_ok()));
        check_saved(sound, "pickups")
    }
}
