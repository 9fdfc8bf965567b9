//! ORCA, as the dodgy crate has it, with the settings of RVO2's examples: ten neighbours within five diameters, a
//! horizon of two seconds and a little noise to break ties. It borrows Throng's index, flow fields and wall sliding.

use super::play::Crowd;
use super::scenes::{Point, SPEED, Scene, TILE};
use dodgy_2d::{Agent, AvoidanceOptions, Obstacle, Vec2};
use std::borrow::Cow;
use throng::index::{Body, FlatGrid, SpatialIndex};
use throng::nav::FlowField;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Layers, Shape};

const NEIGHBOURS: usize = 10;
const SIGHT: f32 = 80.0;

pub struct Orca<'a> {
    scene: &'a Scene,
    agents: Vec<Option<Agent>>,
    obstacles: Vec<Cow<'a, Obstacle>>,
    walls: Option<Walls>,
    fields: Vec<FlowField>,
    index: FlatGrid,
    random: Random,
}

impl<'a> Orca<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let agents = scene.walkers.iter().map(|walker| {
            let (position, avoidance_responsibility) = (walker.start.into(), 1.0 / walker.mass.min(1e6));
            Some(Agent { position, velocity: Vec2::ZERO, radius: walker.radius, avoidance_responsibility })
        });
        let obstacles = scene.blocks().iter().map(|block| {
            let corner = |[x, y]: [usize; 2]| Vec2::new(block[x] as f32, block[y] as f32) * TILE;
            Cow::Owned(Obstacle::Closed { vertices: [[0, 1], [2, 1], [2, 3], [0, 3]].map(corner).into() })
        });
        let (walls, mut goals) = (scene.walls(1.0), scene.walkers.iter().filter_map(|it| it.goal).collect::<Vec<_>>());
        goals.dedup();
        let routed = walls.as_ref().filter(|_| scene.is_routed);
        let fields = goals.iter().filter_map(|&goal| FlowField::new(routed?, &[goal]).ok()).collect();
        let (agents, obstacles) = (agents.collect(), obstacles.collect());
        Self { scene, agents, obstacles, walls, fields, index: FlatGrid::default(), random: Random::new(1) }
    }
}

impl Crowd for Orca<'_> {
    fn step(&mut self) {
        let (before, seconds): (Vec<Agent>, _) =
            (self.agents.iter().flatten().cloned().collect(), 1.0 / self.scene.hertz);
        let centers: Vec<_> = before.iter().map(|agent| Body::circle(agent.position.to_array(), 0.0)).collect();
        self.index.rebuild(&centers).expect("finite positions");
        let (mut near, mut neighbours) = (Vec::new(), Vec::new());
        let present =
            self.agents.iter_mut().zip(&self.scene.walkers).filter_map(|(agent, it)| Some((agent.as_mut()?, it)));
        for (agent, walker) in present.filter(|(_, walker)| walker.mass.is_finite()) {
            let from = agent.position;
            near.clear();
            self.index.overlapping(Shape::circle(from.to_array(), SIGHT), Layers::ALL, |other| {
                let other = &before[other as usize];
                near.extend((other.position != from).then(|| (other.position.distance_squared(from), other)));
            });
            if near.len() > NEIGHBOURS {
                near.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0));
            }
            neighbours.clear();
            neighbours.extend(near.iter().take(NEIGHBOURS).map(|&(_, other)| Cow::Borrowed(other)));

            let way =
                walker.goal.map_or(Vec2::ZERO, |goal| match self.fields.iter().find(|field| field.goals() == [goal]) {
                    Some(field) => field.direction(from.to_array()).unwrap_or_default().into(),
                    None => (Vec2::from(goal) - from).normalize_or_zero(),
                });
            let wanted = way * SPEED + Vec2::from(self.random.in_circle([0.0; 2], 0.01));
            let options =
                AvoidanceOptions { obstacle_margin: agent.radius, time_horizon: 2.0, obstacle_time_horizon: 0.2 };
            agent.velocity =
                agent.compute_avoiding_velocity(&neighbours, &self.obstacles, wanted, SPEED, seconds, &options);
            let to = (from + agent.velocity * seconds).to_array();
            agent.position =
                self.walls.as_ref().map_or(to, |walls| walls.slide(from.to_array(), to, agent.radius)).into();
        }
    }

    fn position(&self, walker: usize) -> Option<Point> {
        Some(self.agents[walker].as_ref()?.position.into())
    }

    fn take_away(&mut self, walker: usize) {
        self.agents[walker] = None;
    }
}
