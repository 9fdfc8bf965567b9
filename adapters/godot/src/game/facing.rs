//! Which way the agent of a node faces. It goes by the node's motion, but giving way to the crowd is no turn.

use super::Game;
use crate::convert::{Result, alive, vector};
use godot::classes::Engine;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use throng::{Handle, Selection, Steering};

/// The most that a body is taken to give way, in pixels a second for each pixel of overlap. It is twice the guide's.
const MOST_GIVE: f32 = 60.0;
/// In pixels, for the rounding of positions.
const SLACK: f32 = 0.01;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Hold {
    /// Until it next moves by its own will.
    WhilePushed,
    /// The game has called `face`.
    ByTheGame,
}

/// It has only the agents of nodes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Facings {
    holds: BTreeMap<Handle, Hold>,
    /// How far the pushes that the game has read since the last step can move each, and the frame of the last reading.
    #[serde(skip)]
    nudges: BTreeMap<Handle, (Vector2, u64)>,
}

impl Game {
    /// The push on an agent, which the game may be about to add to its node's velocity.
    pub fn read_push(&mut self, agent: Handle) -> Option<Vector2> {
        let (push, engine) = (vector(self.world.push_on(agent)?), Engine::singleton());
        let (nudge, read_in) = self.facings.nudges.entry(agent).or_insert((Vector2::ZERO, u64::MAX));
        if std::mem::replace(read_in, engine.get_physics_frames()) != *read_in {
            *nudge += push * MOST_GIVE / engine.get_physics_ticks_per_second() as f32;
        }
        Some(push)
    }

    pub fn face(&mut self, agents: Selection, direction: Option<[f32; 2]>) -> Result<usize> {
        let (count, mut handles) = (self.world.face(agents, direction)?, Vec::new());
        self.world.select(agents, &mut handles);
        handles.sort_unstable();
        for link in self.links.iter().filter(|link| !link.is_stand_in && handles.binary_search(&link.agent).is_ok()) {
            match direction {
                Some(_) => self.facings.holds.insert(link.agent, Hold::ByTheGame),
                None => self.facings.holds.remove(&link.agent),
            };
        }
        Ok(count)
    }

    /// Before agents are moved to their nodes: holds the facing of each whose motion the push explains.
    pub fn hold_facings(&mut self) -> Result<()> {
        let (nudges, world) = (std::mem::take(&mut self.facings.nudges), &self.world);
        self.facings.holds.retain(|&agent, _| world.contains(agent));
        if nudges.is_empty() && self.facings.holds.is_empty() {
            return Ok(());
        }
        let is_meant = |agent| nudges.contains_key(agent) || self.facings.holds.contains_key(agent);
        let links: Vec<_> =
            self.links.iter().filter(|link| !link.is_stand_in && is_meant(&link.agent)).copied().collect();
        for link in links {
            let (agent, hold) = (link.agent, self.facings.holds.get(&link.agent).copied());
            let (Some(own), Some(node)) = (self.world.agent(agent), alive::<Node2D>(Some(link.node))) else {
                continue;
            };
            let motion = self.placement(&node).origin - vector(own.position);
            let nudge = nudges.get(&agent).map_or(Vector2::ZERO, |nudge| nudge.0);
            // Any share of the nudge, even slid along a wall, ends in the circle that has it for a diameter.
            let is_pushed = motion.distance_to(nudge / 2.0) <= nudge.length() / 2.0 + SLACK;
            let is_pushed = is_pushed && own.steering == Steering::Host;
            match hold {
                None if is_pushed && nudge != Vector2::ZERO => {
                    self.world.face(agent, self.world.facing(agent))?;
                    self.facings.holds.insert(agent, Hold::WhilePushed);
                }
                Some(Hold::WhilePushed) if !is_pushed => {
                    self.world.face(agent, None)?;
                    self.facings.holds.remove(&agent);
                }
                _ => {}
            }
        }
        Ok(())
    }
}
