//! The world's agents as combat reads them, and the way that each faces.

use super::super::ground::Ground;
use super::{Work, World};
use crate::combat::{Areas, Behaviors, Contacts, Healths, Pickups, Projectiles, Stage, longest, slot_in};
use crate::error::{check_point, check_saved};
use crate::index::{Body, FlatGrid};
use crate::macros::{Scratch, heap_bytes};
use crate::nav::Path;
use crate::store::{Agents, Handle, Selection, Steering, Target};
use crate::tiles::Walls;
use crate::{Error, Layers};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An id is a row.
pub(super) struct View<'a> {
    pub(super) agents: &'a Agents,
    pub(super) ground: &'a Ground,
    index: &'a FlatGrid,
    healths: &'a Healths,
    facings: &'a Facings,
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
        (View { agents, ground, index, healths, facings }, actors)
    }

    /// Turns agents to face one way for good, which aims their cones, whips and beams. With `None` they face the way
    /// they last walked, as at first. Returns how many there were.
    ///
    /// # Errors
    /// The direction is zero, NaN or beyond ±1e9.
    pub fn face<'a>(&mut self, agents: impl Into<Selection<'a>>, direction: Option<[f32; 2]>) -> Result<usize, Error> {
        check_point("a facing", direction.unwrap_or_default())?;
        let fixed = direction.map(|direction| Vec2::from(direction).try_normalize());
        let fixed =
            fixed.map(|unit| unit.ok_or_else(|| Error::Invalid("a facing must not be zero".into()))).transpose()?;
        Ok(self.edit_each(agents.into(), |world, agent, _| {
            let facing = slot_in(&mut world.state.combat.facings.by_slot, agent.slot());
            *facing = Facing { direction: fixed.map_or(facing.direction, Into::into), is_fixed: fixed.is_some() };
        }))
    }

    /// The way an agent faces, of length 1. One that stands keeps its last facing if any weapon or area of its own
    /// depends on that; otherwise it faces +x.
    pub fn facing(&self, agent: Handle) -> Option<[f32; 2]> {
        let (agents, facings) = (&self.state.agents, &self.state.combat.facings);
        let awake = agents.row_of(agent).map(|row| facings.of(agents, row).into());
        awake.or_else(|| agents.contains(agent).then(|| facings.remembered(agent.slot()).direction))
    }

    /// What [`face`](Self::face) set for a living agent, if anything.
    #[inline]
    pub(in crate::world) fn fixed_facing(&self, agent: Handle) -> Option<[f32; 2]> {
        let facing = self.state.combat.facings.remembered(agent.slot());
        facing.is_fixed.then_some(facing.direction)
    }

    /// Remembers which way those to whom it matters are walking, for when they stand.
    pub(super) fn note_facings(&mut self) {
        let (agents, combat) = (&self.state.agents, &mut self.state.combat);
        for agent in combat.armory.turning_owners().chain(combat.areas.turning_owners()) {
            if let Some(row) = agents.row_of(agent) {
                let direction = combat.facings.of(agents, row).into();
                slot_in(&mut combat.facings.by_slot, agent.slot()).direction = direction;
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Facing {
    direction: [f32; 2],
    is_fixed: bool,
}

impl Default for Facing {
    fn default() -> Self {
        Self { direction: [1.0, 0.0], is_fixed: false }
    }
}

state! {
    #[derive(Debug, Default, Serialize, Deserialize)]
    pub(super) struct Facings {
        by_slot: Vec<Facing>,
    }
}

impl Facings {
    #[inline]
    fn remembered(&self, slot: u32) -> Facing {
        self.by_slot.get(slot as usize).copied().unwrap_or_default()
    }

    /// One that is told its velocity or to stand does not turn when it is shoved.
    #[inline]
    fn of(&self, agents: &Agents, row: usize) -> Vec2 {
        let mover = &agents.rows.movers[row];
        let remembered = self.remembered(mover.slot);
        let way = match mover.steering {
            _ if remembered.is_fixed => Vec2::ZERO,
            Steering::Idle => Vec2::ZERO,
            Steering::Velocity(velocity) => velocity.into(),
            _ => motion(agents, row),
        };
        way.normalize_or(remembered.direction.into())
    }

    pub(super) fn forget(&mut self, agent: Handle) {
        self.by_slot.get_mut(agent.slot() as usize).map(std::mem::take);
    }

    pub(super) fn check_loaded(&self) -> Result<(), Error> {
        check_saved(self.by_slot.iter().flat_map(|facing| facing.direction).all(|part| part.abs() <= 2.0), "facings")
    }

    pub(super) fn heap_bytes(&self) -> usize {
        heap_bytes(&self.by_slot)
    }
}

#[inline]
fn position(agents: &Agents, row: usize) -> Vec2 {
    Vec2::new(agents.rows.x[row], agents.rows.y[row])
}

#[inline]
fn motion(agents: &Agents, row: usize) -> Vec2 {
    position(agents, row) - Vec2::from(agents.rows.previous[row])
}

/// The point of `path` that the agent in `row` heads for.
#[inline]
fn next_point(agents: &Agents, row: usize, path: &Path) -> usize {
    Some(usize::from(agents.rows.movers[row].waypoint)).filter(|&next| next < path.points().len()).unwrap_or_else(
        || {
            let segment = path.nearest_segment(position(agents, row));
            path.after(segment).unwrap_or(segment)
        },
    )
}

/// The way back along the path or the field that an agent follows.
#[inline]
pub(super) fn way_back(agents: &Agents, ground: &Ground, agent: Handle) -> Option<Vec2> {
    let row = agents.row_of(agent)?;
    let ahead = match agents.rows.movers[row].steering {
        Steering::Field(field) => ground.field(field)?.heading(position(agents, row).into())?.offset.into(),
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

    #[inline]
    fn body(&self, id: u32) -> Body {
        let (rows, row) = (&self.agents.rows, id as usize);
        Body::circle(position(self.agents, row), rows.radius[row]).on(Layers(rows.layers[row]))
    }

    #[inline]
    fn position(&self, id: u32) -> Vec2 {
        position(self.agents, id as usize)
    }

    #[inline]
    fn motion(&self, id: u32) -> Vec2 {
        motion(self.agents, id as usize)
    }

    fn longest_motion(&self) -> f32 {
        let rows = &self.agents.rows;
        longest(
            rows.x.iter().zip(&rows.y).zip(&rows.previous).map(|((x, y), from)| Vec2::new(x - from[0], y - from[1])),
        )
    }

    #[inline]
    fn facing(&self, id: u32) -> Vec2 {
        self.facings.of(self.agents, id as usize)
    }

    #[inline]
    fn distance_left(&self, id: u32) -> Option<f32> {
        let (row, position) = (id as usize, self.position(id));
        match self.agents.rows.movers[row].steering {
            Steering::Field(field) => self.ground.field(field)?.remaining(position),
            Steering::Path(path) => {
                self.ground.path(path).and_then(|path| path.remaining(position, next_point(self.agents, row, path)))
            }
            Steering::Seek(Target::Point(goal)) => Some(position.distance(goal.into())),
            Steering::Seek(Target::Agent(goal)) => Some(position.distance(self.agents.disc(goal)?.0.into())),
            _ => None,
        }
    }

    fn steering(&self, id: u32) -> Option<Steering> {
        Some(self.agents.rows.movers[id as usize].steering)
    }
}
