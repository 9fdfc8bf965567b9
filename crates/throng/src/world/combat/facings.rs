//! The way that each agent faces.

use super::World;
use crate::Error;
use crate::combat::slot_in;
use crate::error::{check_point, check_saved};
use crate::store::{Agents, Handle, Selection, Steering};
use crate::world::motion::motion;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Facing {
    pub(super) direction: [f32; 2],
    pub(super) is_fixed: bool,
}

impl Default for Facing {
    fn default() -> Self {
        Self { direction: [1.0, 0.0], is_fixed: false }
    }
}

state! {
    #[derive(Debug, Default, Serialize)]
    pub(super) struct Facings {
        pub(super) by_slot: Vec<Facing>,
    }
}

impl Facings {
    #[inline]
    fn remembered(&self, slot: u32) -> Facing {
        self.by_slot.get(slot as usize).copied().unwrap_or_default()
    }

    /// What [`World::face`] set, if anything.
    #[inline(always)]
    pub(super) fn fixed(&self, slot: u32) -> Option<[f32; 2]> {
        self.by_slot.get(slot as usize).filter(|facing| facing.is_fixed).map(|facing| facing.direction)
    }

    /// One that is told its velocity or to stand does not turn when it is shoved.
    #[inline]
    pub(super) fn of(&self, agents: &Agents, row: usize) -> Vec2 {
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
}

impl World {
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
