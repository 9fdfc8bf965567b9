//! The world's agents as combat reads them.

use super::super::ground::Ground;
use super::facings::Facings;
use super::{Structures, Work, World};
use crate::Layers;
use crate::combat::{Areas, Behaviors, Contacts, Healths, Pickups, Projectiles, Stage, Statuses};
use crate::exec::Simd;
use crate::index::{Body, FlatGrid};
use crate::macros::Scratch;
use crate::nav::Path;
use crate::nav::routes::Routes;
use crate::store::{Agents, Handle, Steering};
use crate::tiles::{Footprint, Vantage, Walls};
use crate::world::desired::Surroundings;
use crate::world::follow_path::next_waypoint;
use crate::world::motion::{longest_motion_squared, motion, position};
use crate::world::orders::Duties;
use glam::Vec2;
use std::ops::Range;

/// An id is a row.
pub(super) struct View<'a> {
    pub(super) agents: &'a Agents,
    pub(super) ground: &'a Ground,
    routes: &'a Routes,
    pub(super) duties: &'a Duties,
    index: &'a FlatGrid,
    healths: &'a Healths,
    facings: &'a Facings,
    structures: &'a Structures,
    seed: u64,
    motion_bound_squared: Option<f32>,
}

/// The parts of combat that change while they read a [`View`].
pub(super) struct Actors<'a> {
    pub(super) behaviors: &'a mut Behaviors,
    pub(super) armory: &'a mut super::Armory,
    pub(super) projectiles: &'a mut Projectiles,
    pub(super) areas: &'a mut Areas,
    pub(super) contacts: &'a mut Contacts,
    pub(super) pickups: &'a mut Pickups,
    pub(super) reports: &'a mut super::Reports,
    pub(super) work: &'a mut Scratch<Work>,
}

impl World {
    pub(super) fn split_for_combat(&mut self) -> (View<'_>, Actors<'_>) {
        let (agents, ground, index) = (&self.state.agents, &self.state.ground, &self.indexes.awake);
        let super::Combat {
            healths,
            facings,
            structures,
            behaviors,
            armory,
            projectiles,
            areas,
            contacts,
            pickups,
            reports,
            work,
            ..
        } = &mut self.state.combat;
        let actors = Actors { behaviors, armory, projectiles, areas, contacts, pickups, reports, work };
        let (routes, duties) = (&self.state.routes, &self.state.orders.duties);
        (
            View {
                agents,
                ground,
                routes,
                duties,
                index,
                healths,
                facings,
                structures,
                seed: self.state.settings.seed,
                motion_bound_squared: self.work.motion_bound_squared,
            },
            actors,
        )
    }
}

/// The point of `path` that the agent in `row` heads for.
#[inline]
fn next_point(agents: &Agents, row: usize, path: &Path) -> usize {
    next_waypoint(path, &agents.rows.movers[row], position(agents, row), agents.rows.radius[row])
}

/// The way back along the path, field or route that an agent follows.
#[inline]
pub(super) fn way_back(surroundings: &mut Surroundings<'_>, agent: Handle) -> Option<Vec2> {
    let (agents, ground) = (surroundings.agents, surroundings.ground);
    let row = agents.row_of(agent)?;
    let ahead = match agents.rows.movers[row].steering {
        Steering::Field(_) | Steering::Route(_) => {
            surroundings.way_on(&agents.rows.movers[row], position(agents, row), agents.rows.radius[row])?.0
        }
        Steering::Path(path) => {
            let path = ground.path(path)?;
            Vec2::from(path.points()[next_point(agents, row, path)]) - position(agents, row)
        }
        _ => return None,
    };
    (-ahead).try_normalize()
}

impl Stage for View<'_> {
    type Index = FlatGrid;

    #[inline]
    fn index(&self) -> &FlatGrid {
        self.index
    }

    #[inline]
    fn walls(&self) -> Option<&Walls> {
        self.ground.walls.as_ref()
    }

    #[inline]
    fn healths(&self) -> Option<&Healths> {
        Some(self.healths)
    }

    fn rows(&self) -> usize {
        self.agents.rows.len()
    }

    #[inline]
    fn id_of(&self, agent: Handle) -> Option<u32> {
        self.agents.row_of(agent).map(|row| row as u32)
    }

    #[inline]
    fn handle(&self, id: u32) -> Handle {
        self.agents.handle_in(id as usize)
    }

    #[inline(always)]
    fn body(&self, id: u32) -> Body {
        let (rows, row) = (&self.agents.rows, id as usize);
        Body::circle(position(self.agents, row), rows.radius[row]).on(Layers(rows.layers[row]))
    }

    #[inline(always)]
    fn position(&self, id: u32) -> Vec2 {
        position(self.agents, id as usize)
    }

    #[inline]
    fn motion(&self, id: u32) -> Vec2 {
        motion(self.agents, id as usize)
    }

    fn seed(&self) -> u64 {
        super::Draw::Bursts.random(self.seed, [0; 3]).bits()
    }

    #[inline(always)]
    fn has_structures(&self) -> bool {
        !self.structures.is_empty()
    }

    #[inline(always)]
    fn may_be_structure(&self, id: u32) -> bool {
        self.structures.may_be_in(self.agents, id as usize)
    }

    #[inline(always)]
    fn footprint(&self, id: u32) -> Option<Footprint<'_>> {
        self.structures.footprint_in(&self.ground.walls, self.agents, id as usize)
    }

    #[inline(always)]
    fn vantage(&self, agent: Handle, foes: Layers) -> Vantage {
        if self.has_structures() { self.structures.vantage(self.agents, agent, foes) } else { Vantage::NONE }
    }

    fn moving_ids(&self) -> Range<usize> {
        self.index.sorted().frozen_rows()..self.agents.rows.len()
    }

    fn longest_motion_squared(&self, ids: Range<usize>, simd: Simd) -> f32 {
        let rows = &self.agents.rows;
        longest_motion_squared(simd.level(), [&rows.x[ids.clone()], &rows.y[ids.clone()]], &rows.previous[ids])
    }

    fn motion_bound_squared(&self) -> Option<f32> {
        self.motion_bound_squared
    }

    #[inline]
    fn shows(&self, id: u32, statuses: Statuses) -> bool {
        self.healths.slot_shows(self.agents.rows.movers[id as usize].slot, statuses)
    }

    fn exists(&self, agent: Handle) -> bool {
        self.agents.contains(agent)
    }

    #[inline]
    fn facing(&self, id: u32) -> Vec2 {
        self.facings.of(self.agents, id as usize)
    }

    #[inline]
    fn distance_left(&self, id: u32) -> Option<f32> {
        Surroundings::new(self.agents, self.ground, self.routes, self.duties, self.structures)
            .distance_left(id as usize)
    }
}
