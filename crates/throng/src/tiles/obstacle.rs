//! What an obstacle is, and the set that a map keeps them in.

use crate::error::{Error, check, check_at_most, check_count, check_point, check_points, check_saved, check_signed};
use crate::geometry::{Area, Body, Bounds, Solid, narrow};
use crate::index::{HashGrid, SpatialIndex};
use crate::macros::reserve_total;
use crate::{Layers, Shape};
use serde::{Serialize, Serializer};

const MAX_CORNERS: usize = 4096;
/// No part of an obstacle is further from zero, so that a grid with a margin can always hold them all.
const MAX_REACH: f32 = 1e8;

definition! {
    /// Something of any outline that stands in the way: a rock, a house, a fence or a pond.
    pub struct Obstacle {
        /// A circle, a box, a capsule or a polygon. A capsule of no radius is a thin line.
        pub shape: Shape = Shape::circle([0.0, 0.0], 1.0),
        /// If there are any, it is the polygon through these in place of `shape`. Up to 4,096, either way round.
        pub corners: Vec<[f32; 2]> = Vec::new() => into,
        /// Where the origin of its shape is put.
        pub position: [f32; 2] = [0.0, 0.0] => into,
        /// Its turn about that origin, in radians.
        pub angle: f32 = 0.0,
        /// Whether it stops shots and sight too. If not, it stops only walkers, as water does.
        pub stops_shots: bool = true,
    }
}

ids! {
    /// An obstacle. The id of one that is removed is never used again.
    ObstacleId,
}

impl Obstacle {
    /// An obstacle of a shape.
    pub fn new(shape: Shape) -> Self {
        Self::default().shape(shape)
    }

    /// A polygon, which may be concave and have more corners than a [`Shape`] holds.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        let corners: Vec<_> = corners.into_iter().map(Into::into).collect();
        // With no corners it has no area, and is refused.
        Self::new(Shape::circle([0.0; 2], 0.0)).corners(corners)
    }
}

/// An obstacle with its outline in the world.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Placed {
    pub(super) obstacle: Obstacle,
    /// It was added through a world, which keeps it when the map goes.
    pub(super) outlives_map: bool,
    #[serde(skip)]
    pub(super) solid: Solid,
}

heap_bytes!(Placed { obstacle, outlives_map, solid });

impl Placed {
    pub(crate) fn new(obstacle: Obstacle, outlives_map: bool) -> Result<Self, Error> {
        check_at_most("an obstacle's count of corners", obstacle.corners.len(), MAX_CORNERS)?;
        check_points("an obstacle's corner", &obstacle.corners)?;
        obstacle.shape.check()?;
        let mut placed = Self { obstacle, outlives_map, solid: Solid::default() };
        placed.lay([0.0; 2], 0.0)?;
        placed.solid.check()?;
        placed.lay(placed.obstacle.position, placed.obstacle.angle).map(|()| placed)
    }

    fn lay(&mut self, position: [f32; 2], angle: f32) -> Result<(), Error> {
        check_point("an obstacle's position", position)?;
        check_signed("an obstacle's angle", angle)?;
        self.solid.shape(&self.obstacle.shape, &self.obstacle.corners)?;
        self.solid.place(position, angle);
        let mut edges = self.solid.area().into_iter().flat_map(narrow);
        edges.try_for_each(|edge| check(edge.abs() <= MAX_REACH, "an obstacle's edge", edge, "between -1e8 and 1e8"))
    }

    pub(super) fn move_to(&mut self, position: [f32; 2], angle: f32) -> Result<(), Error> {
        if let Err(error) = self.lay(position, angle) {
            return self.lay(self.obstacle.position, self.obstacle.angle).and(Err(error));
        }
        (self.obstacle.position, self.obstacle.angle) = (position, angle);
        Ok(())
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.solid.bounds()
    }
}

impl Clone for Placed {
    fn clone(&self) -> Self {
        Self { obstacle: self.obstacle.clone(), solid: self.solid.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let mut corners = std::mem::take(&mut self.obstacle.corners);
        corners.clone_from(&source.obstacle.corners);
        (self.obstacle, self.outlives_map) = (Obstacle { corners, ..source.obstacle }, source.outlives_map);
        self.solid.clone_from(&source.solid);
    }
}

state! {
    /// Slots depend on the history of edits, so nothing that is saved, hashed or answered may depend on them.
    #[derive(Debug, Default)]
    pub(super) struct ObstacleSet {
        /// Each id with its slot, ascending.
        ids: Vec<(ObstacleId, u32)>,
        /// The id in each slot.
        slots: Vec<ObstacleId>,
        /// Beside `slots`.
        placed: Vec<Placed>,
        vacant: Vec<u32>,
        /// Their bounds, by slot.
        index: HashGrid,
        pub(super) next_id: u32,
    }
}

impl ObstacleSet {
    pub(super) fn starting_at(next_id: u32) -> Self {
        Self { next_id, ..Self::default() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ids.len()
    }

    fn place_of(&self, id: ObstacleId) -> Option<usize> {
        self.ids.binary_search_by_key(&id, |entry| entry.0).ok()
    }

    pub(super) fn get(&self, id: ObstacleId) -> Option<&Placed> {
        Some(&self.placed[self.ids[self.place_of(id)?].1 as usize])
    }

    /// In the order of their ids.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (ObstacleId, &Placed)> {
        self.ids.iter().map(|&(id, slot)| (id, &self.placed[slot as usize]))
    }

    /// Refuses one more if there is no room or no id for it.
    pub(super) fn check_room(&self) -> Result<(), Error> {
        check_count("the number of obstacles", self.len() + 1)?;
        if self.next_id < u32::MAX { Ok(()) } else { Err(Error::Full { name: "obstacles", cap: u32::MAX as usize }) }
    }

    /// `id` is not in use, and is below `u32::MAX`.
    pub(super) fn insert(&mut self, id: ObstacleId, placed: Placed) {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.placed.push(Placed::default());
            self.slots.push(id);
            self.placed.len() as u32 - 1
        });
        reserve_total(&mut self.vacant, self.placed.len());
        (self.slots[slot as usize], self.placed[slot as usize]) = (id, placed);
        self.ids.insert(self.ids.partition_point(|entry| entry.0 < id), (id, slot));
        self.next_id = self.next_id.max(id.0 + 1);
        self.file(slot);
    }

    pub(super) fn insert_loaded(&mut self, id: ObstacleId, placed: Placed) -> Result<(), Error> {
        check_count("the number of obstacles", self.len() + 1)?;
        check_saved(id.0 < self.next_id && self.ids.last().is_none_or(|last| last.0 < id), "ids of obstacles")?;
        self.insert(id, placed);
        Ok(())
    }

    /// Returns the area that it had, and that which it has.
    pub(super) fn move_to(&mut self, id: ObstacleId, position: [f32; 2], angle: f32) -> Result<[Area; 2], Error> {
        let slot = self.ids[self.place_of(id).ok_or(Error::Unknown { name: "obstacle", id: id.0.into() })?].1;
        let before = self.placed[slot as usize].solid.area();
        self.placed[slot as usize].move_to(position, angle)?;
        self.file(slot);
        Ok([before, self.placed[slot as usize].solid.area()])
    }

    /// Returns the area that it had.
    pub(super) fn remove(&mut self, id: ObstacleId) -> Option<Area> {
        let (_, slot) = self.ids.remove(self.place_of(id)?);
        self.index.remove(slot);
        self.vacant.push(slot);
        Some(self.placed[slot as usize].solid.area())
    }

    fn file(&mut self, slot: u32) {
        let Bounds { min, max } = self.placed[slot as usize].bounds();
        self.index.set(slot, Body::rect(min, max)).expect("an obstacle was checked on the way in");
    }

    /// Visits, in no fixed order, those whose bounds meet an area, and perhaps a few more.
    #[inline]
    pub(super) fn each_in<'a>(&'a self, area: Area, mut visit: impl FnMut(ObstacleId, &'a Placed)) {
        self.each_slot_in(area, &mut |slot| visit(self.slots[slot as usize], &self.placed[slot as usize]));
    }

    /// Not generic, so that the index's search is compiled once.
    fn each_slot_in(&self, [low, high]: Area, visit: &mut dyn FnMut(u32)) {
        self.index.overlapping(Shape::rect(narrow(low), narrow(high)), Layers::ALL, visit);
    }
}

/// For the hash.
impl Serialize for ObstacleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(|(id, placed)| (id, placed, self.next_id)))
    }
}
