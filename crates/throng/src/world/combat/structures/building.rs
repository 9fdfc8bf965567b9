//! Putting structures up, and taking them down.

use super::Structure;
use crate::error::{check, check_at_most};
use crate::store::{Flags, Handle, KindId, Offscreen, Presence, Selection, Steering};
use crate::tiles::Walls;
use crate::{Error, Layers, Shape, World};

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
    /// There are no walls; a side is 0; a tile is off the map ([`Error::TooLarge`]) or is not free ground
    /// ([`Error::InWall`]); there is no such kind, or it does not [`Stay`](Offscreen::Stay) offscreen; or the world is
    /// at its cap.
    pub fn build(&mut self, kind: KindId, first: [u32; 2], size: [u32; 2]) -> Result<Handle, Error> {
        let walls = self.walls().ok_or_else(crate::world::ground::no_walls)?;
        check(size[0].min(size[1]) > 0, "a structure's size", 0.0, "at least 1 tile each way")?;
        let last = [0, 1].map(|axis| first[axis].saturating_add(size[axis] - 1));
        check_at_most("the structure's last column", last[0] as usize, walls.columns() as usize - 1)?;
        check_at_most("the structure's last row", last[1] as usize, walls.rows() as usize - 1)?;
        let [low, high] = [first, last].map(|tile| tile.map(|value| value as i32));
        if let Some([column, row]) = walls.first_taken([low, high]) {
            let point = walls.tile_center(column as u32, row as u32);
            return Err(Error::InWall { name: "the tile to build on at", point });
        }
        self.add_structure(
            kind,
            Structure { agent: Handle::NONE, low, high, stands: false, is_open: false, owner: 0, cost: 0 },
        )
    }

    /// The first tile and the size of a structure, as they were given to [`build`](Self::build). `None` for any other
    /// agent.
    pub fn footprint(&self, structure: Handle) -> Option<[[u32; 2]; 2]> {
        let structures = &self.state.combat.structures;
        let Structure { low, high, .. } = structures.all[structures.place_of(structure)?];
        Some([low.map(|value| value as u32), [0, 1].map(|axis| (high[axis] - low[axis] + 1) as u32)])
    }

    fn add_structure(&mut self, kind: KindId, structure: Structure) -> Result<Handle, Error> {
        let walls = self.walls().ok_or_else(crate::world::ground::no_walls)?;
        let definition = self.state.agents.kinds.get(kind)?;
        if definition.offscreen != Offscreen::Stay {
            return Err(Error::Invalid(format!("kind {} cannot be a structure, which must stay offscreen", kind.0)));
        }
        let (mut row, (center, radius)) = (definition.row(), structure.footprint(walls).disc());
        row.teleport(center.into());
        (row.radius, row.mass, row.collides) = (radius, f32::INFINITY, 0);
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

    /// Makes the footprint of the structure at `place` solid, and clears it of agents.
    pub(super) fn raise(&mut self, place: usize) {
        let Some((owner, cost)) = self.wanted_claim(self.state.combat.structures.all[place].agent) else { return };
        let (structure, Some(walls)) = (&mut self.state.combat.structures.all[place], &mut self.state.ground.walls)
        else {
            return;
        };
        (structure.stands, structure.owner, structure.cost) = (true, owner.0, cost);
        walls.claim(structure.tiles(), owner, cost);

        let (center, radius) = structure.footprint(walls).disc();
        self.state.combat.structures.layers |= owner.0;
        self.edit_each(Selection::inside(Shape::circle(center, radius)).presence(Presence::Any), |world, _, place| {
            let mut row = world.state.agents.get(place);
            if let Some(free) = world.state.ground.landing(&row, row.position()).ok().filter(|&to| to != row.position())
            {
                row.teleport(free);
                world.rewrite(place, row);
            }
        });
    }

    /// The hook of a death: if the agent is a structure, its footprint becomes free ground. Gives its place.
    #[inline]
    pub(in crate::world::combat) fn topple(&mut self, agent: Handle) -> Option<usize> {
        let structures = &mut self.state.combat.structures;
        let place = structures.place_of(agent)?;
        let structure = &mut structures.all[place];
        if let (true, Some(walls)) = (std::mem::take(&mut structure.stands), &mut self.state.ground.walls) {
            walls.release(structure.tiles());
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

    /// The hook of a change of map. Structures move to `walls` if it has the old one's tiles, and are despawned if not.
    pub(in crate::world) fn move_structures_to(&mut self, mut walls: Option<&mut Walls>) {
        walls.iter_mut().for_each(|walls| walls.release_all());
        let grid = |walls: &Walls| (walls.columns(), walls.rows(), walls.tile_size(), walls.origin());
        let all = &self.state.combat.structures.all;
        match walls.filter(|walls| self.walls().map(grid) == Some(grid(walls))) {
            Some(walls) => {
                let standing = all.iter().filter(|structure| structure.stands);
                standing.for_each(|structure| walls.claim(structure.tiles(), Layers(structure.owner), structure.cost));
            }
            None if all.is_empty() => {}
            None => _ = self.despawn(&all.iter().map(|structure| structure.agent).collect::<Vec<_>>()),
        }
    }
}
