//! Putting structures up, and taking them down.

use super::Structure;
use crate::error::{check, check_at_most};
use crate::store::{Flags, Handle, KindId, Offscreen, Steering};
use crate::tiles::{ObstacleId, Walls};
use crate::world::ground::no_walls;
use crate::{Error, Layers, World};

impl World {
    /// Builds a structure on a box of free tiles, `size` columns and rows from the tile `first` upward. It is an agent
    /// of `kind` that never moves or pushes, and that is found and hit at the outline of its tiles.
    ///
    /// The tiles are solid until it dies or is despawned. Agents that stood on them are put on the nearest free ground.
    ///
    /// ```
    /// use throng::{Kind, World, combat::Vitals, tiles::Walls};
    ///
    /// let mut world = World::default();
    /// world.set_walls(Walls::from_fn(20, 20, 32.0, |_, _| false)?);
    /// let kind = world.add_kind(Kind::default())?;
    /// world.set_vitals(kind, Vitals::new(500.0))?;
    ///
    /// let barracks = world.build(kind, [4, 4], [2, 6])?;
    /// assert!(world.walls().unwrap().is_solid_tile(5, 9));
    /// world.damage(barracks, 500.0)?;
    /// assert!(!world.walls().unwrap().is_solid_tile(5, 9));
    /// # Ok::<(), throng::Error>(())
    /// ```
    ///
    /// # Errors
    /// There are no walls; a side is 0; a tile is off the map ([`Error::TooLarge`]) or has a wall, water or an obstacle
    /// on it ([`Error::InWall`]); there is no such kind, or it does not [`Stay`](Offscreen::Stay) offscreen; or the
    /// world is at its cap.
    pub fn build(&mut self, kind: KindId, first: [u32; 2], size: [u32; 2]) -> Result<Handle, Error> {
        let walls = self.walls().ok_or_else(no_walls)?;
        check(size[0].min(size[1]) > 0, "a structure's size", 0.0, "at least 1 tile each way")?;
        let last = [0, 1].map(|axis| first[axis].saturating_add(size[axis] - 1));
        check_at_most("the structure's last column", last[0] as usize, walls.columns() as usize - 1)?;
        check_at_most("the structure's last row", last[1] as usize, walls.rows() as usize - 1)?;
        let [low, high] = [first, last].map(|tile| tile.map(|value| value as i32));
        if let Some([column, row]) = walls.first_taken([low, high]) {
            let point = walls.tile_center(column as u32, row as u32);
            return Err(Error::InWall { name: "the tile to build on at", point });
        }
        self.add_structure(kind, Structure { low, high, ..Structure::default() })
    }

    /// Makes an obstacle a structure, as [`build`](Self::build) does tiles. Each goes with the other: the obstacle is
    /// removed when the structure dies or is despawned, and the structure is moved or despawned with the obstacle.
    ///
    /// # Errors
    /// There is no such obstacle, or it is a structure already; there is no such kind, or it does not
    /// [`Stay`](Offscreen::Stay) offscreen; or the world is at its cap.
    pub fn build_on(&mut self, kind: KindId, obstacle: ObstacleId) -> Result<Handle, Error> {
        if self.structure_on(obstacle).is_some() {
            return Err(Error::Invalid(format!("obstacle {} is a structure already", obstacle.0)));
        }
        self.add_structure(kind, Structure { obstacle: Some(obstacle.0), ..Structure::default() })
    }

    /// The first tile and the size that a structure was [built](Self::build) with. `None` for one on an obstacle, and
    /// for any other agent.
    pub fn footprint(&self, structure: Handle) -> Option<[[u32; 2]; 2]> {
        let structures = &self.state.combat.structures;
        let Structure { low, high, obstacle: None, .. } = structures.all[structures.place_of(structure)?] else {
            return None;
        };
        Some([low.map(|value| value as u32), [0, 1].map(|axis| (high[axis] - low[axis] + 1) as u32)])
    }

    /// The structure that an obstacle was [made](Self::build_on).
    pub fn structure_on(&self, obstacle: ObstacleId) -> Option<Handle> {
        self.state.ground.walls.as_ref()?.claim_on_obstacle(obstacle)?;
        let mut all = self.state.combat.structures.all.iter();
        all.find(|structure| structure.obstacle() == Some(obstacle)).map(|structure| structure.agent)
    }

    fn add_structure(&mut self, kind: KindId, structure: Structure) -> Result<Handle, Error> {
        let footprint = self.state.ground.walls.as_ref().and_then(|walls| structure.footprint(walls));
        let footprint =
            footprint.ok_or(Error::Unknown { name: "obstacle", id: structure.obstacle.unwrap_or(0).into() })?;
        let definition = self.state.agents.kinds.get(kind)?;
        if definition.offscreen != Offscreen::Stay {
            return Err(Error::Invalid(format!("kind {} cannot be a structure, which must stay offscreen", kind.0)));
        }
        let (mut row, center) = (definition.row(), footprint.center());
        row.teleport(center.into());
        (row.radius, row.mass, row.collides) = (footprint.radius_from(center), f32::INFINITY, 0);
        (row.movers.speed, row.movers.steering, row.movers.flags) = (0.0, Steering::Idle, Flags::default());
        row.check()?;
        self.claim_room(1)?;
        let agent = self.admit(kind, row);
        self.refresh_index();

        let structures = &mut self.state.combat.structures;
        structures.all.push(Structure { agent, ..structure });
        structures.hidden.0.reserve(structures.all.len());
        self.raise(self.state.combat.structures.all.len() - 1);
        Ok(agent)
    }

    /// Tells the walls of the structure at `place`, and clears its footprint of agents.
    pub(super) fn raise(&mut self, place: usize) {
        let Some((owner, cost)) = self.wanted_claim(self.state.combat.structures.all[place].agent) else { return };
        let (structures, Some(walls)) = (&mut self.state.combat.structures, &mut self.state.ground.walls) else {
            return;
        };
        structures.layers |= owner.0;
        structures.all[place].claim(walls, owner, cost);
        if let Some(bounds) = structures.all[place].footprint(walls).map(|footprint| footprint.bounds()) {
            self.clear_ground(bounds);
        }
    }

    /// The hook of a death: if the agent is a structure, its footprint becomes free ground. Gives its place.
    #[inline]
    pub(in crate::world::combat) fn topple(&mut self, agent: Handle) -> Option<usize> {
        let structures = &mut self.state.combat.structures;
        let place = structures.place_of(agent)?;
        let structure = &mut structures.all[place];
        if let (true, Some(walls)) = (std::mem::take(&mut structure.stands), &mut self.state.ground.walls) {
            match structure.obstacle() {
                Some(obstacle) => _ = walls.remove_obstacle(obstacle),
                None => walls.release(structure.tiles()),
            }
        }
        Some(place)
    }

    /// A despawn's hook.
    #[inline]
    pub(in crate::world::combat) fn demolish(&mut self, agent: Handle) {
        if let Some(place) = self.topple(agent) {
            self.state.combat.structures.all.remove(place);
        }
    }

    /// The hook of an obstacle that has moved.
    pub(in crate::world) fn follow_obstacle(&mut self, obstacle: ObstacleId) {
        self.structure_on(obstacle).into_iter().for_each(|agent| self.fit_to_footprint(agent));
    }

    pub(super) fn fit_to_footprint(&mut self, agent: Handle) {
        if let Some(place) = self.state.agents.place(agent) {
            self.rewrite(place, self.state.agents.get(place));
            self.refresh_index();
        }
    }

    /// The hook before a change of map. Structures on tiles move to `walls` if it has the old one's tiles, and are
    /// despawned if not.
    pub(in crate::world) fn move_structures_to(&mut self, mut walls: Option<&mut Walls>) {
        walls.iter_mut().for_each(|walls| walls.release_all());
        let grid = |walls: &Walls| (walls.columns(), walls.rows(), walls.tile_size(), walls.origin());
        match walls.filter(|walls| self.walls().map(grid) == Some(grid(walls))) {
            Some(walls) => {
                for it in self.state.combat.structures.all.iter().filter(|it| it.stands && it.obstacle.is_none()) {
                    walls.claim(it.tiles(), Layers(it.owner), it.cost);
                }
            }
            None => self.despawn_structures(|structure, _| structure.obstacle.is_none()),
        }
    }

    /// Moves the structures on tiles to `walls`, whose first tile is the old map's `first`, if it holds them all.
    pub(in crate::world) fn renumber_structures(&mut self, first: [i32; 2], walls: &mut Walls) -> Result<(), Error> {
        let moved = |it: &Structure| it.tiles().map(|tile| [0, 1].map(|axis| tile[axis].saturating_sub(first[axis])));
        let is_held = |it: &Structure| moved(it).iter().all(|&tile| walls.frame().index(tile).is_some());
        let all = &mut self.state.combat.structures.all;
        if !all.iter().all(|it| it.obstacle.is_some() || is_held(it)) {
            return Err(Error::Invalid("a structure would be left off the map: despawn it first".into()));
        }
        for it in all.iter_mut().filter(|it| it.obstacle.is_none()) {
            [it.low, it.high] = moved(it);
            if it.stands {
                walls.claim(it.tiles(), Layers(it.owner), it.cost);
            }
        }
        Ok(())
    }

    /// The hook after a change of map: structures go with the obstacles that were the old map's own.
    pub(in crate::world) fn despawn_lost_structures(&mut self) {
        self.despawn_structures(|structure, walls| {
            structure.stands && walls.is_none_or(|walls| structure.footprint(walls).is_none())
        });
    }

    fn despawn_structures(&mut self, is_lost: impl Fn(&Structure, Option<&Walls>) -> bool) {
        let all = self.state.combat.structures.all.iter();
        let lost: Vec<_> = all.filter(|it| is_lost(it, self.state.ground.walls.as_ref())).map(|it| it.agent).collect();
        if !lost.is_empty() {
            self.despawn(&lost);
        }
    }
}
