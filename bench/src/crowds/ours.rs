//! Throng, with every setting at its default.

use super::play::Crowd;
use super::scenes::{Point, SPEED, Scene};
use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::{Error, Handle, Kind, Overrides, Settings, Steering, World};

pub struct Ours {
    world: World,
    agents: Vec<Handle>,
    /// World units to one of the scene's.
    scale: f32,
}

impl Ours {
    pub fn new(scene: &Scene) -> Self {
        Self::scaled(scene, 1.0)
    }

    pub fn scaled(scene: &Scene, scale: f32) -> Self {
        Self::try_new(scene, scale).expect("a sound scene")
    }

    fn try_new(scene: &Scene, scale: f32) -> Result<Self, Error> {
        let mut world = World::new(Settings::default().step_seconds(1.0 / scene.hertz))?;
        scene.walls(scale).into_iter().for_each(|walls| world.set_walls(walls));
        let (kind, mut agents) = (world.add_kind(Kind::default().speed(SPEED * scale))?, Vec::new());
        for walker in &scene.walkers {
            let steering = match walker.goal.map(|goal| goal.map(|at| at * scale)) {
                Some(goal) if scene.is_routed => {
                    let known = world.fields().find(|(_, field)| field.goals() == [goal]).map(|(id, _)| Ok(id));
                    Steering::Field(known.unwrap_or_else(|| world.add_field(&[goal.into()], FieldOptions::default()))?)
                }
                goal => goal.map_or(Steering::Idle, Steering::seek),
            };
            let agent = world.spawn(kind, walker.start.map(|at| at * scale))?;
            world.set(agent, &Overrides::default().radius(walker.radius * scale).mass(walker.mass))?;
            world.steer(agent, steering)?;
            agents.push(agent);
        }
        Ok(Self { world, agents, scale })
    }
}

impl Crowd for Ours {
    fn step(&mut self) {
        self.world.step(&Serial);
    }

    fn position(&self, walker: usize) -> Option<Point> {
        Some(self.world.position(self.agents[walker])?.map(|at| at / self.scale))
    }

    fn take_away(&mut self, walker: usize) {
        self.world.despawn(self.agents[walker]);
    }
}
