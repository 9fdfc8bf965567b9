//! Walking, gathering, building, and the quests.

use super::data::{Data, ITEMS, Plan, Quest};
use super::nature::RIPE;
use crate::Error;
use crate::kit::kind_named;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use throng::{Handle, Layers, Shape, Steering, World};

/// The gap to a thing, rim to rim, from which it can be struck.
const ARM: f32 = 8.0;
const STEPS_A_BLOW: u64 = 18;
/// How far off Space finds something to gather, and how far off one can build.
pub(super) const SIGHT: f32 = 70.0;
pub(super) const BUILD_REACH: f32 = 130.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Command {
    /// Walk up to this, and work until it is gathered.
    Gather(Handle),
    Build {
        plan: u8,
        at: [f32; 2],
    },
}

/// What the rules keep beside the world.
#[derive(Serialize, Deserialize)]
pub(super) struct Settler {
    pub(super) agent: Handle,
    pub(super) bag: [u64; ITEMS],
    pub(super) task: Option<Handle>,
    /// How many are done.
    pub(super) quests: usize,
}

impl Settler {
    pub(super) fn position(&self, world: &World) -> Vec2 {
        world.position(self.agent).unwrap_or_default().into()
    }

    pub(super) fn can_pay(&self, plan: &Plan) -> bool {
        self.bag.iter().zip(plan.costs).all(|(&held, cost)| held >= cost)
    }

    pub(super) fn can_build(&self, world: &World, data: &Data, plan: &Plan, at: [f32; 2]) -> bool {
        let radius =
            data.things.iter().find(|thing| thing.name == plan.thing).and_then(|thing| thing.radius).unwrap_or(6.0);
        self.can_pay(plan)
            && self.position(world).distance(at.into()) <= BUILD_REACH
            && world.walls().is_some_and(|walls| walls.fits(at, radius))
            && world.count_overlapping(Shape::circle(at, radius - 1.0), Layers::ALL) == 0
    }

    pub(super) fn obey(&mut self, world: &mut World, data: &Data, command: Command) -> Result<(), Error> {
        match command {
            Command::Gather(thing) => self.task = Some(thing),
            Command::Build { plan, at } => {
                if let Some(plan) =
                    data.plans.get(usize::from(plan)).filter(|plan| self.can_build(world, data, plan, at))
                {
                    world.spawn(kind_named(world, &plan.thing)?, at)?;
                    self.bag.iter_mut().zip(plan.costs).for_each(|(held, cost)| *held -= cost);
                }
            }
        }
        Ok(())
    }

    /// Walks as the player says, which drops any task, or else gets on with the task.
    pub(super) fn act(&mut self, world: &mut World, movement: [f32; 2]) -> Result<(), Error> {
        let task = self.task.filter(|_| movement == [0.0; 2]).and_then(|thing| world.agent(thing));
        let task = task.filter(|thing| thing.layers.matches(RIPE));
        self.task = task.map(|thing| thing.handle);
        let Some(settler) = world.agent(self.agent) else { return Ok(()) };
        let steering = match task {
            None => Steering::Velocity(movement.map(|axis| axis * settler.speed)),
            Some(thing)
                if self.position(world).distance(thing.position.into()) > settler.radius + thing.radius + ARM =>
            {
                Steering::seek(thing.handle)
            }
            Some(thing) => {
                if world.steps().is_multiple_of(STEPS_A_BLOW) {
                    world.damage(thing.handle, 1.0)?;
                }
                Steering::Idle
            }
        };
        world.steer(self.agent, steering)?;
        Ok(())
    }

    /// Bags what the last step picked up, and moves the quests on.
    pub(super) fn collect(&mut self, world: &World, data: &Data) {
        for loot in world.events().collections() {
            self.bag
                .iter_mut()
                .skip(loot.kind.0 as usize)
                .take(1)
                .for_each(|held| *held = held.saturating_add(loot.value));
        }
        if data.quests.get(self.quests).is_some_and(|quest| self.progress(world, data, quest) >= quest.needs) {
            self.quests += 1;
        }
    }

    pub(super) fn progress(&self, world: &World, data: &Data, quest: &Quest) -> u64 {
        let on_the_island = || world.find_kind(&quest.count).map_or(0, |kind| world.count(kind) as u64);
        data.item(&quest.count).map_or_else(on_the_island, |item| self.bag[item])
    }

    /// What a single-minded player would do for the quest in hand.
    pub(super) fn suggestion(&self, world: &World, data: &Data) -> Option<Command> {
        let (quest, here) = (data.quests.get(self.quests)?, self.position(world));
        let counts = |plan: &&Plan| {
            data.things.iter().any(|thing| {
                thing.name == plan.thing && [Some(&thing.name), thing.family.as_ref()].contains(&Some(&quest.count))
            })
        };
        let wanted = match data.plans.iter().enumerate().find(|(_, plan)| counts(plan)) {
            Some((id, plan)) if self.can_pay(plan) => {
                let mut random = throng::random::Random::new(world.steps());
                let at = random.in_circle(here, BUILD_REACH).map(f32::round);
                return Some(Command::Build { plan: id as u8, at });
            }
            Some((_, plan)) => (0..ITEMS).find(|&item| self.bag[item] < plan.costs[item])?,
            None => data.item(&quest.count)?,
        };
        let gives_it = |agent| {
            let gives = world.agent(agent).and_then(|agent| data.thing(agent.kind)?.gives.as_ref());
            gives.is_some_and(|(item, ..)| *item == data.items[wanted].name)
        };
        let in_sight = |agent| {
            world.position(agent).zip(world.walls()).is_some_and(|(there, walls)| walls.line_of_sight(here, there))
        };
        let anywhere = throng::Filter::from(RIPE).presence(throng::Presence::Any);
        let nearest = world.nearest_where(here, 2000.0, anywhere, |agent| gives_it(agent) && in_sight(agent))?;
        Some(Command::Gather(nearest.id))
    }
}
