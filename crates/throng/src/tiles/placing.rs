//! Adding, moving, removing and reading a map's obstacles.

use super::Walls;
use super::obstacle::{Obstacle, ObstacleId, ObstacleSet, Placed};
use crate::Error;
use crate::geometry::{Area, Bounds};
use crate::saving::gather;
use xxhash_rust::xxh3::Xxh3Default;

impl Walls {
    /// Adds an obstacle. Flow fields go round every tile that it overlaps, and follow as they are advanced.
    ///
    /// # Errors
    /// It is a ring or a cone, has no area, or is a polygon that crosses or touches itself; or a number is NaN or
    /// puts it beyond ±1e8.
    pub fn add_obstacle(&mut self, obstacle: Obstacle) -> Result<ObstacleId, Error> {
        self.add_placed(Placed::new(obstacle, false)?)
    }

    /// Adds many obstacles, faster than one by one where they are spread over the map.
    ///
    /// # Errors
    /// As [`add_obstacle`](Self::add_obstacle).
    pub fn with_obstacles(mut self, obstacles: impl IntoIterator<Item = Obstacle>) -> Result<Self, Error> {
        for obstacle in obstacles {
            self.obstacles.check_room()?;
            self.obstacles.insert(ObstacleId(self.obstacles.next_id), Placed::new(obstacle, false)?);
        }
        self.follow_all_obstacles();
        Ok(self)
    }

    pub(crate) fn add_placed(&mut self, placed: Placed) -> Result<ObstacleId, Error> {
        self.obstacles.check_room()?;
        let (id, area, key) = (ObstacleId(self.obstacles.next_id), placed.solid.area(), key_of(&placed));
        self.obstacles.insert(id, placed);
        self.marks.resize(self.clearances.len(), 0);
        self.overhanging += usize::from(self.overhangs(area));
        self.follow_obstacle(area, key);
        Ok(id)
    }

    /// Gives an obstacle another [`position`](Obstacle#structfield.position) and angle. The time taken follows its
    /// size alone.
    ///
    /// # Errors
    /// There is no such obstacle, or a number is NaN or puts it beyond ±1e8.
    pub fn move_obstacle(&mut self, id: ObstacleId, position: impl Into<[f32; 2]>, angle: f32) -> Result<(), Error> {
        let position = position.into();
        let [before, after] = self.obstacles.move_to(id, position, angle)?;
        self.overhanging = self.overhanging + usize::from(self.overhangs(after)) - usize::from(self.overhangs(before));
        let areas = if before[0].cmple(after[1]).all() && after[0].cmple(before[1]).all() {
            [Some([before[0].min(after[0]), before[1].max(after[1])]), None]
        } else {
            [Some(before), Some(after)]
        };
        for area in areas.into_iter().flatten() {
            let tiles = self.tiles_under(area);
            let changed = self.cover(tiles);
            if let Some([low, high]) = self.is_near_claimed_obstacle(area).then_some(tiles).or(changed) {
                self.note_edit(low, high, key_of(&(id, position, angle)));
            }
        }
        Ok(())
    }

    /// Removes an obstacle, and returns whether it was there.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> bool {
        let Some(area) = self.obstacles.remove(id) else { return false };
        self.drop_claim_on(id);
        self.overhanging -= usize::from(self.overhangs(area));
        self.follow_obstacle(area, id.0.into());
        true
    }

    fn follow_obstacle(&mut self, area: Area, key: u64) {
        let [low, high] = self.tiles_under(area);
        self.cover([low, high]);
        self.note_edit(low, high, key);
    }

    fn follow_all_obstacles(&mut self) {
        self.cover_all();
        if self.obstacles.next_id > 0 {
            self.revise(&[key_of(&self.obstacles)]);
        }
    }

    /// An obstacle as it stands now.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&Obstacle> {
        Some(&self.obstacles.get(id)?.obstacle)
    }

    /// Every obstacle, in the order of adding.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (ObstacleId, &Obstacle)> {
        self.obstacles.iter().map(|(id, placed)| (id, &placed.obstacle))
    }

    /// The earliest added obstacle that holds a point.
    pub fn obstacle_at(&self, point: impl Into<[f32; 2]>) -> Option<ObstacleId> {
        Some(self.obstacle_holding(super::mover::Mover::Walker, self.frame.in_tiles(point.into()))?.0)
    }

    /// A box that holds an obstacle.
    pub(crate) fn obstacle_bounds(&self, id: ObstacleId) -> Option<Bounds> {
        Some(self.obstacles.get(id)?.bounds())
    }

    /// Whether any obstacle was ever added.
    pub(crate) fn has_had_obstacles(&self) -> bool {
        self.obstacles.next_id > 0
    }

    /// Moves every obstacle, for a map that has moved as far.
    pub(super) fn shift_obstacles(&mut self, [x, y]: [f32; 2]) -> Result<(), Error> {
        let moved = |(id, it): (_, &Obstacle)| (id, [it.position[0] + x, it.position[1] + y], it.angle);
        for (id, position, angle) in Vec::from_iter(self.obstacles().map(moved)) {
            self.obstacles.move_to(id, position, angle)?;
        }
        self.cover_all();
        Ok(())
    }

    /// Takes over the obstacles of `old` that outlive it, with their ids. Its own get ids that `old` never gave,
    /// unless it is a copy that has them under the same.
    pub(crate) fn inherit_obstacles(&mut self, old: &Self) {
        if !old.has_had_obstacles() {
            return;
        }
        let own = std::mem::take(&mut self.obstacles);
        self.obstacles.next_id = old.obstacles.next_id;
        for (id, placed) in old.obstacles.iter().filter(|(_, placed)| placed.outlives_map) {
            self.obstacles.insert(id, placed.clone());
        }
        for (id, placed) in own.iter().filter(|(id, placed)| !placed.outlives_map || id.0 >= old.obstacles.next_id) {
            let is_kept = old.obstacles.get(id).is_some_and(|it| !it.outlives_map && it.obstacle == placed.obstacle);
            if self.obstacles.check_room().is_ok() {
                self.obstacles.insert(if is_kept { id } else { ObstacleId(self.obstacles.next_id) }, placed.clone());
            }
        }
        self.inherit_claims(&old.obstacle_claims);
        self.follow_all_obstacles();
    }

    /// Drops the obstacles that outlive this map.
    pub(crate) fn disown_obstacles(&mut self) {
        if self.obstacles.iter().any(|(_, placed)| placed.outlives_map) {
            let all = std::mem::take(&mut self.obstacles);
            self.obstacles = ObstacleSet::starting_at(all.next_id);
            all.iter().filter(|(_, it)| !it.outlives_map).for_each(|(id, it)| self.obstacles.insert(id, it.clone()));
            self.follow_all_obstacles();
        }
    }

    /// The bounds of each obstacle that outlives this map.
    pub(crate) fn lasting_bounds(&self) -> impl Iterator<Item = Bounds> {
        self.obstacles.iter().filter(|(_, placed)| placed.outlives_map).map(|(_, placed)| placed.bounds())
    }
}

fn key_of(value: &impl serde::Serialize) -> u64 {
    let mut hasher = Xxh3Default::new();
    gather::encode(std::slice::from_ref(value), &mut |part| hasher.update(part));
    hasher.digest()
}
