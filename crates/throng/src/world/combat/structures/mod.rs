//! Structures: agents that stand for wall tiles or an obstacle.
//!
//! A structure's row holds the disc round its footprint, so every index and broad phase finds it as it finds any
//! agent. Only the exact test that follows asks for the footprint, and the crowd is never shown the disc.

mod building;
mod gates;
mod upkeep;

use crate::error::{MAX_COORDINATE, check_saved};
use crate::macros::Scratch;
use crate::saving::{saved, saved_columns};
use crate::store::{Agents, Handle, Row};
use crate::tiles::{Footprint, ObstacleId, Tile, Vantage, Walls};
use crate::{Error, Layers, World};
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, Serialize)]
struct Structure {
    agent: Handle,
    /// The id of its obstacle, or else its lowest and its highest tile.
    obstacle: Option<u32>,
    low: Tile,
    high: Tile,
    /// False while it is dead, and its vitals keep it, and while it is open.
    stands: bool,
    is_open: bool,
    /// Its layers and its breach cost, as the walls have them.
    owner: u32,
    cost: u8,
}

saved_columns!(Structure { agent, obstacle, low, high, stands, is_open, owner, cost });

impl Structure {
    fn tiles(&self) -> [Tile; 2] {
        [self.low, self.high]
    }

    #[inline]
    fn obstacle(&self) -> Option<ObstacleId> {
        self.obstacle.map(ObstacleId)
    }

    /// `None` once its obstacle is gone.
    #[inline]
    fn footprint<'a>(&self, walls: &'a Walls) -> Option<Footprint<'a>> {
        self.obstacle().map_or_else(|| Some(walls.footprint(self.tiles())), |id| walls.obstacle_footprint(id))
    }

    fn claim(&mut self, walls: &mut Walls, owner: Layers, cost: u8) {
        (self.stands, self.owner, self.cost) = (true, owner.0, cost);
        match self.obstacle() {
            Some(obstacle) => walls.claim_obstacle(obstacle, owner, cost),
            None => walls.claim(self.tiles(), owner, cost),
        }
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(in crate::world) struct Structures {
        /// In the order of their handles.
        all: Vec<Structure>,
        /// At least the layers that the walls have any on.
        #[serde(skip)]
        layers: u32,
        /// The rows that are hidden from the crowd, each with its layers.
        #[serde(skip)]
        hidden: Scratch<Vec<(usize, u32)>>,
    }
}

saved!(Structures { all: table, layers: skip, hidden: skip } then Structures::with_layers);

impl Structures {
    fn with_layers(self) -> Result<Self, Error> {
        Ok(Self { layers: self.all.iter().fold(0, |layers, structure| layers | structure.owner), ..self })
    }

    #[inline(always)]
    pub(in crate::world) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    fn place_of(&self, agent: Handle) -> Option<usize> {
        self.all.binary_search_by_key(&agent, |structure| structure.agent).ok()
    }

    #[inline]
    pub(in crate::world) fn contains(&self, agent: Handle) -> bool {
        self.place_of(agent).is_some()
    }

    /// `None` unless the agent is a structure.
    #[inline(always)]
    pub(in crate::world) fn footprint<'a>(&self, walls: &'a Option<Walls>, agent: Handle) -> Option<Footprint<'a>> {
        if self.is_empty() { None } else { self.find_footprint(walls, agent) }
    }

    /// Most agents are told from a structure by their mass, with no search.
    #[inline(always)]
    pub(super) fn may_be_in(&self, agents: &Agents, row: usize) -> bool {
        !self.is_empty() && agents.rows.mass[row] == f32::INFINITY
    }

    /// As `footprint`, for the agent in a row.
    #[inline(always)]
    pub(in crate::world) fn footprint_in<'a>(
        &self,
        walls: &'a Option<Walls>,
        agents: &Agents,
        row: usize,
    ) -> Option<Footprint<'a>> {
        if self.may_be_in(agents, row) { self.find_footprint(walls, agents.handle_in(row)) } else { None }
    }

    #[inline(never)]
    fn find_footprint<'a>(&self, walls: &'a Option<Walls>, agent: Handle) -> Option<Footprint<'a>> {
        self.all[self.place_of(agent)?].footprint(walls.as_ref()?)
    }

    /// The structures that an agent's attack on `foes` goes over.
    #[inline]
    pub(super) fn vantage(&self, agents: &Agents, agent: Handle, foes: Layers) -> Vantage {
        let Some(row) = agents.row_of(agent) else { return Vantage::NONE };
        let allies = agents.kinds.all()[agents.kind_of(agent.slot()).index()].allies;
        Vantage::new(Layers((agents.rows.layers[row] | allies.0) & self.layers), foes)
    }

    /// What an edit may make of an agent's values. A structure takes only the layers, and the disc round its footprint.
    #[inline]
    pub(in crate::world) fn pinned(&self, walls: &Option<Walls>, agents: &Agents, edited: Row) -> Row {
        let agent = || agents.handle_of(edited.movers.slot);
        if self.is_empty() || !self.contains(agent()) {
            return edited;
        }
        let mut row = Row { layers: edited.layers, ..agents.get(agents.place_of(edited.movers.slot)) };
        if let Some(footprint) = self.find_footprint(walls, agent()) {
            let center = footprint.center();
            ([row.x, row.y], row.previous) = (center.into(), center.into());
            row.radius = footprint.radius_from(center).min(MAX_COORDINATE);
        }
        row
    }

    pub(in crate::world) fn check_loaded(&self, agents: &Agents, walls: Option<&Walls>) -> Result<(), Error> {
        let is_sound = |structure: &Structure| {
            agents.row_of(structure.agent).is_some_and(|row| agents.rows.mass[row] == f32::INFINITY)
                && walls.is_some_and(|walls| structure.obstacle.is_some() || walls.holds(structure.tiles()))
        };
        check_saved(self.all.is_sorted_by(|a, b| a.agent < b.agent) && self.all.iter().all(is_sound), "structures")
    }
}

impl World {
    #[inline(always)]
    pub(in crate::world) fn footprint_of(&self, agent: Handle) -> Option<Footprint<'_>> {
        self.state.combat.structures.footprint(&self.state.ground.walls, agent)
    }

    #[inline(always)]
    pub(in crate::world) fn footprint_in(&self, row: usize) -> Option<Footprint<'_>> {
        self.state.combat.structures.footprint_in(&self.state.ground.walls, &self.state.agents, row)
    }

    /// Whether two agents whose discs overlap do not touch, since one is a structure.
    #[inline(always)]
    pub(in crate::world) fn are_apart(&self, a: Handle, b: Handle) -> bool {
        match (self.footprint_of(a), self.footprint_of(b), a, b) {
            (None, None, ..) => false,
            (Some(first), Some(second), ..) => first.gap_to(&second) > 0.0,
            (Some(footprint), None, _, agent) | (None, Some(footprint), agent, _) => {
                self.state.agents.disc(agent).is_none_or(|(center, radius)| footprint.distance(center.into()) > radius)
            }
        }
    }
}
