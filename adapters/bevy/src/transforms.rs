//! Keeps `Transform`s and agents in step, both ways.
//!
//! Every pass first looks for what the game has moved by hand, so no move is overwritten, whichever schedule made it.

use crate::agent::{Leaving, join};
use crate::link::Link;
use crate::{Agent, Throng};
use bevy::ecs::change_detection::Tick;
use bevy::ecs::system::{SystemChangeTick, SystemParam};
use bevy::prelude::*;
use bevy::utils::Parallel;
use throng::{Error, Handle, Steering};

#[derive(Resource, Default)]
pub(crate) struct LastPass {
    /// Whether it came after the fixed loop. Moves that the next pass finds were then made at the frame rate.
    was_between_steps: bool,
    tick: Tick,
}

pub(crate) fn is_between_steps(last_pass: Res<LastPass>) -> bool {
    last_pass.was_between_steps
}

#[derive(SystemParam)]
pub(crate) struct Transforms<'w, 's> {
    throng: ResMut<'w, Throng>,
    last_pass: ResMut<'w, LastPass>,
    ticks: SystemChangeTick,
    agents: Query<'w, 's, (Entity, &'static mut Link, &'static mut Transform), With<Agent>>,
    names: Query<'w, 's, &'static Name>,
    commands: Commands<'w, 's>,
    found: Local<'s, Parallel<Vec<Entity>>>,
    /// After a pass: those that were moved by hand or whose agents are gone, in order.
    unusual: Local<'s, Vec<Entity>>,
    moves: Local<'s, [Moves; 2]>,
}

/// Takes in moves by hand, and puts every `Transform` where its agent really is.
pub(crate) fn settle(mut transforms: Transforms) {
    if transforms.throng.is_edited || transforms.last_pass.was_between_steps {
        transforms.show_all(1.0);
    } else {
        transforms.find_moved();
    }
    transforms.take_moves(1.0);
    transforms.last_pass.was_between_steps = false;
}

/// As [`settle`], and lets go of the entities whose agents are gone.
pub(crate) fn write(mut transforms: Transforms, mut leaving: ResMut<Leaving>) {
    transforms.show_all(1.0);
    transforms.take_moves(1.0);
    let Transforms { unusual, agents, mut commands, .. } = transforms;
    for &entity in unusual.iter().filter(|&&entity| agents.get(entity).is_ok_and(|(_, link, _)| link.is_gone)) {
        commands.entity(entity).try_remove::<Agent>();
        leaving.0.push(entity);
    }
}

pub(crate) fn interpolate(mut transforms: Transforms, time: Res<Time<Fixed>>) {
    let alpha = transforms.throng.alpha(&time);
    transforms.show_all(alpha);
    transforms.take_moves(alpha);
    transforms.last_pass.was_between_steps = true;
}

impl Transforms<'_, '_> {
    /// For when nothing else can have changed. It reads only the change ticks of those that were left alone.
    fn find_moved(&mut self) {
        let (since, now, found) = (self.last_pass.tick, self.ticks.this_run(), &self.found);
        self.agents.iter_mut().for_each(|(entity, link, transform)| {
            if transform.last_changed().is_newer_than(since, now) && link.was_moved(&transform) {
                found.borrow_local_mut().push(entity);
            }
        });
    }

    /// Updates every `Transform`, but for the unusual ones, which it only finds.
    fn show_all(&mut self, alpha: f32) {
        let is_edited = std::mem::take(&mut self.throng.bypass_change_detection().is_edited);
        let (throng, found) = (&*self.throng, &*self.found);
        if is_edited {
            // Agents lie in another order than entities. A loop that does nothing else keeps many misses in flight.
            self.agents.par_iter_mut().for_each(|(_, mut link, _)| link.bypass_change_detection().fetch(throng));
        }
        self.agents.par_iter_mut().for_each(|(entity, mut link, mut transform)| {
            let link = link.bypass_change_detection();
            if link.is_gone || link.was_moved(&transform) {
                found.borrow_local_mut().push(entity);
            } else {
                link.is_new = false;
                link.show(&mut transform, alpha);
            }
        });
    }

    fn take_moves(&mut self, alpha: f32) {
        self.last_pass.tick = self.ticks.this_run();
        self.unusual.clear();
        self.found.iter_mut().for_each(|found| self.unusual.append(found));
        // Threads find them in any order, and the order of edits is part of the simulation's input.
        self.unusual.sort_unstable();
        self.gather_moves();
        self.make_moves(alpha);
    }

    fn gather_moves(&mut self) {
        let [teleports, motions] = &mut *self.moves;
        let mut unusual = self.agents.iter_many_mut(self.unusual.iter());
        while let Some((entity, mut link, transform)) = unusual.fetch_next() {
            if link.world.is_none() {
                self.commands.queue(move |world: &mut World| _ = join(&mut world.into(), entity));
            } else if let Some(agent) = self.throng.agent(link.handle).filter(|_| !link.is_gone) {
                let is_motion = agent.steering == Steering::Host && !std::mem::take(&mut link.is_new);
                link.is_interpolated = !(is_motion && self.last_pass.was_between_steps);
                let moves = if is_motion { &mut *motions } else { &mut *teleports };
                moves.entities.push(entity);
                moves.agents.push(link.handle);
                moves.to.push(transform.translation.truncate().into());
            }
        }
    }

    fn make_moves(&mut self, alpha: f32) {
        let calls: [MoveMany; 2] = [throng::World::teleport_many, throng::World::move_many];
        for (moves, move_many) in self.moves.iter_mut().zip(calls).filter(|(moves, _)| !moves.to.is_empty()) {
            // One bad position refuses a whole batch, and then each is moved alone.
            let is_refused = move_many(&mut self.throng.world, &moves.agents, &moves.to).is_err();
            for ((entity, agent), to) in moves.entities.drain(..).zip(moves.agents.drain(..)).zip(moves.to.drain(..)) {
                let Ok((_, mut link, mut transform)) = self.agents.get_mut(entity) else { continue };
                if is_refused && let Err(error) = move_many(&mut self.throng.world, &[agent], &[to]) {
                    link.warn_once(
                        entity,
                        self.names.get(entity).ok(),
                        "has its Transform skipped and put back",
                        &error,
                    );
                }
                link.fetch(&self.throng);
                link.show(&mut transform, alpha);
            }
        }
    }
}

type MoveMany = fn(&mut throng::World, &[Handle], &[[f32; 2]]) -> Result<usize, Error>;

/// Moves by hand of one sort, to be made in one call.
#[derive(Default)]
pub(crate) struct Moves {
    entities: Vec<Entity>,
    agents: Vec<Handle>,
    to: Vec<[f32; 2]>,
}
