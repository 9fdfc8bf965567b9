//! The world's goal. The library's steerings name an agent, so they are turned whenever the goal has another.

use super::{Game, Role};
use crate::convert::{Result, alive, corners, refuse};
use crate::definitions::{ThrongKind, ThrongSteering};
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use throng::combat::Movement;
use throng::{Agent, FieldId, Handle, KindId, Selection, Snapshot, Steering, Target, World};

/// In tiles, the widest agent that the library's fields make room for.
const WIDEST_SPAN: f32 = 30.0;

/// What goes by the goal. Saves hold it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Pursuit {
    /// The agent that stands for the goal, from the time that anything first goes by it.
    target: Option<Handle>,
    /// The fields that lead to it, each with its clearance.
    fields: Vec<(f32, FieldId)>,
    /// By slot, the agents whose orders named their target. They keep to it even if it was the goal for a time.
    loyal: Vec<Handle>,
    /// Whether the active region is the one that follows the goal.
    has_region: bool,
}

/// A change of the agent that stands for the goal.
#[derive(Clone, Copy)]
struct Turn {
    old: Target,
    new: Target,
    /// Whether both stand for one node, as when it dies or joins again.
    is_same_node: bool,
}

impl Turn {
    /// What a steering becomes, if it changes. One that `is_named` was given its target, and not the goal.
    fn of(self, steering: Steering, is_named: bool) -> Option<Steering> {
        let (target, turned) = match steering {
            Steering::Seek(target) => (target, Steering::Seek(self.new)),
            Steering::Route(target) => (target, Steering::Route(self.new)),
            Steering::Flee(target) => (target, Steering::Flee(self.new)),
            Steering::KeepDistance(target, gap) => (target, Steering::KeepDistance(self.new, gap)),
            _ => return None,
        };
        (target == self.old && (self.is_same_node || !is_named)).then_some(turned)
    }
}

impl Game {
    pub fn goal(&mut self) -> Result<Target> {
        let Some(node) = alive::<Node2D>(self.goal) else {
            // A kind that went by a goal can still be edited when that is gone.
            if self.following.is_updating && self.pursuit.target.is_some() {
                return self.turn_to(Handle::NONE).map(|()| Target::Agent(Handle::NONE));
            }
            return refuse("the steering has no target, and the world has no goal");
        };
        let agent = self.follow(&node)?;
        self.turn_to(agent).map(|()| Target::Agent(agent))
    }

    /// [`target`](Self::target), which may be gone if the world has the steering already.
    pub fn steering_target(&mut self, target: &Variant) -> Result<Target> {
        match target.get_type() {
            VariantType::INT if self.following.is_updating => self.handle(target).map(Target::Agent),
            VariantType::OBJECT if self.following.is_updating && !target.booleanize() => {
                Ok(Target::Agent(Handle::NONE))
            }
            _ => self.target(target),
        }
    }

    /// Fields go by the whole tiles that an agent spans, so all who span as many share one.
    pub fn clearance_for(&self, radius: f32) -> f32 {
        let half_tile = self.ground().map_or(f32::INFINITY, |ground| ground.tile_size() / 2.0);
        if radius > half_tile { (radius / half_tile).ceil().min(WIDEST_SPAN) * half_tile } else { 0.0 }
    }

    pub fn field_to_goal(&mut self, clearance: f32) -> Result<FieldId> {
        let is_fit = |&&(width, field): &&(f32, FieldId)| width == clearance && self.world.field(field).is_some();
        if let Some(&(_, field)) = self.pursuit.fields.iter().find(is_fit) {
            return Ok(field);
        }
        let (options, goal) = (self.field_options(clearance)?, self.goal()?);
        self.lay_ground()?;
        let field = self.world.add_field(&[goal], options)?;
        self.pursuit.fields.push((clearance, field));
        Ok(field)
    }

    pub fn steer(&mut self, agents: Selection, steering: &ThrongSteering) -> Result<usize> {
        let mut handles = Vec::new();
        self.world.select(agents, &mut handles);
        let clearance = |agent| self.world.agent(agent).map_or(0.0, |agent| self.clearance_for(agent.radius));
        let clearance = |agent| if steering.minds_radius() { clearance(agent) } else { 0.0 };
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        handles.iter().for_each(|&agent| groups.entry(clearance(agent).to_bits()).or_default().push(agent));
        if groups.is_empty() {
            // Steering no one still checks the steering.
            groups.insert(0, Vec::new());
        }
        for (clearance, group) in groups {
            let order = steering.translate(self, f32::from_bits(clearance))?;
            self.world.steer(&group, order)?;
        }
        let (count, loyal, is_named) = (handles.len(), &mut self.pursuit.loyal, steering.names_an_agent());
        for agent in handles {
            let slot = agent.slot() as usize;
            if is_named || slot < loyal.len() {
                loyal.resize(loyal.len().max(slot + 1), Handle::NONE);
                loyal[slot] = if is_named { agent } else { Handle::NONE };
            }
        }
        Ok(count)
    }

    /// Turns all that goes by the goal to the goal as it is now.
    pub fn keep_to_goal(&mut self) -> Result<()> {
        match self.pursuit.target {
            None => Ok(()),
            Some(_) if alive::<Node2D>(self.goal).is_some() => self.goal().map(drop),
            Some(_) => self.turn_to(Handle::NONE),
        }
    }

    /// Centres the active region on the goal. A size of zero takes that region away, but not the game's own.
    pub fn center_region(&mut self, size: Vector2, padding: f32) -> Result<()> {
        if size == Vector2::ZERO && self.pursuit.has_region {
            self.set_active_regions(&[], 0.0)?;
        } else if let Some(goal) = alive::<Node2D>(self.goal).filter(|_| size != Vector2::ZERO) {
            let region = Rect2::new(self.placement(&goal).origin - size / 2.0, size);
            self.set_active_regions(&[corners(region)], padding)?;
            self.pursuit.has_region = true;
        }
        Ok(())
    }

    pub fn set_active_regions(&mut self, regions: &[[[f32; 2]; 2]], padding: f32) -> Result<()> {
        self.following.has_regions |= !regions.is_empty();
        self.world.set_active_regions(regions, padding).map(|()| self.pursuit.has_region = false)
    }

    fn turn_to(&mut self, new: Handle) -> Result<()> {
        let Some(old) = self.pursuit.target.replace(new).filter(|&old| old != new) else { return Ok(()) };
        let is_same_node = self.links.iter().any(|link| link.agent == old && Some(link.node) == self.goal);
        let turn = Turn { old: Target::Agent(old), new: Target::Agent(new), is_same_node };

        let goal = (new != Handle::NONE).then_some(turn.new);
        for &(_, field) in &self.pursuit.fields {
            if self.world.field(field).is_some() {
                self.world.set_field_goals(field, goal.as_slice())?;
            }
        }
        let kinds = self.registry.resources::<ThrongKind>(Role::Kind);
        let naming: Vec<_> = kinds.iter().filter(|(_, kind)| kind.bind().names_an_agent()).map(|it| it.0).collect();
        self.turn_agents(turn, &naming)?;
        kinds.iter().try_for_each(|(id, kind)| self.turn_kind(turn, KindId(*id), &kind.bind()))
    }

    /// `naming` has the ids of the kinds whose steering names its target.
    fn turn_agents(&mut self, turn: Turn, naming: &[u32]) -> Result<()> {
        // A state may hide an agent's orders, and only the end of its behaviour shows them.
        let (mut snapshot, mut freed) = (Snapshot::default(), World::default());
        self.world.snapshot(&mut snapshot);
        freed.restore(&snapshot);
        freed.stop_behavior(Selection::all());
        for Agent { handle, kind, steering, .. } in freed.agents() {
            let is_named = self.pursuit.loyal.get(handle.slot() as usize) == Some(&handle)
                || naming.contains(&kind.0) && steering == freed.kinds()[kind.0 as usize].steering;
            if let Some(turned) = turn.of(steering, is_named) {
                self.world.steer(handle, turned)?;
            }
        }
        Ok(())
    }

    fn turn_kind(&mut self, turn: Turn, id: KindId, kind: &ThrongKind) -> Result<()> {
        let Some(old) = self.world.kinds().get(id.0 as usize).cloned() else { return Ok(()) };
        if let Some(turned) = turn.of(old.steering, kind.names_an_agent()) {
            self.world.replace_kind(id, old.steering(turned))?;
        }
        let Some(mut behavior) = self.world.behavior(id).cloned() else { return Ok(()) };
        for (place, state) in behavior.states.iter_mut().enumerate() {
            if let Movement::Steer(steering) = &mut state.movement {
                let is_named = kind.behavior.as_ref().is_some_and(|it| it.bind().names_an_agent(place));
                *steering = turn.of(*steering, is_named).unwrap_or(*steering);
            }
        }
        self.world.update_behavior(id, Some(behavior))
    }
}
