//! Crowds drawn at random, in which everyone has a way to his goal.

use throng::exec::Serial;
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{Handle, Kind, KindId, Overrides, Settings, Shape, Steering, World};

const MAP: [u32; 2] = [24, 12];
/// The crowd has jammed if nobody has arrived for so many seconds.
const PATIENCE: f32 = 120.0;

struct Walker {
    agent: Handle,
    goal: [f32; 2],
    /// It is taken away this near its goal.
    reach: f32,
}

pub(crate) struct Crowd {
    pub(crate) world: World,
    kind: KindId,
    random: Random,
    walkers: Vec<Walker>,
    /// The edge of a tile, of which all lengths are shares.
    tile: f32,
    widest: f32,
    is_mixed: bool,
    last_arrival: u64,
}

impl Crowd {
    pub(crate) fn new(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let hertz = [10.0, 20.0, 30.0, 60.0, 120.0][random.below(5) as usize];
        let tile = [1.0, 32.0][random.below(2) as usize];
        let (widest, is_mixed) = (tile * random.between(0.19, 0.47), random.below(3) > 0);
        let mut world = World::new(Settings::default().step_seconds(1.0 / hertz)).unwrap();
        let kind = world.add_kind(Kind::default().radius(widest).speed(2.0 * tile)).unwrap();
        let mut crowd = Self { world, kind, random, walkers: Vec::new(), tile, widest, is_mixed, last_arrival: 0 };
        match seed % 4 {
            0 => crowd.cross_open_ground(),
            1 => crowd.cross_rubble(),
            _ => crowd.cross_walls(),
        }
        crowd
    }

    /// Each has a goal of his own, across a ring with posts and idlers in it.
    fn cross_open_ground(&mut self) {
        let size = self.tile * self.random.between(3.0, 8.0);
        let (middle, apart) = (Shape::circle([0.0; 2], 0.6 * size), self.tile * 2.5);
        for _ in 0..2 + self.random.below(60) {
            let way = self.random.direction();
            let goal = self.random.in_circle(way.map(|along| -1.3 * size * along), 0.2 * size);
            self.send(way.map(|along| size * along), Steering::seek(goal), goal, self.widest);
        }
        self.world.spawn_in(self.kind, self.random.below(20) as usize, middle).unwrap();
        for place in 0..self.random.below(4) {
            let post = self.world.spawn(self.kind, [(place % 2) as f32 * apart, (place / 2) as f32 * apart]).unwrap();
            self.world.set(post, &Overrides::default().mass(f32::INFINITY)).unwrap();
        }
    }

    /// Up to three walls across the map, with one gap each.
    fn cross_walls(&mut self) {
        let walls = [8, 12, 16].map(|left| {
            let (thickness, gap) = (self.random.below(3), 1 + self.random.below(3));
            let top = self.random.below(MAP[1] + 1 - gap);
            (left..left + thickness, top..top + gap)
        });
        self.cross(|column, row| walls.iter().any(|(columns, gap)| columns.contains(&column) && !gap.contains(&row)));
    }

    fn cross_rubble(&mut self) {
        let share = self.random.between(0.05, 0.3);
        let solid: Vec<_> = (0..MAP[0] * MAP[1]).map(|_| self.random.unit() < share).collect();
        self.cross(|column, row| (6..18).contains(&column) && solid[(row * MAP[0] + column) as usize]);
    }

    /// One to four groups change ends, past some who stand about.
    fn cross(&mut self, is_solid: impl Fn(u32, u32) -> bool) {
        let tile = self.tile;
        self.world.set_walls(Walls::from_fn(MAP[0], MAP[1], tile, is_solid).unwrap());
        let groups = 1 + self.random.below(4);
        for (start, end) in [(1.0, 23.0), (19.0, 1.0)].into_iter().cycle().take(groups as usize) {
            let goal = [end * tile, self.random.between(1.0, 11.0) * tile];
            let field = self.world.add_field(&[goal.into()], FieldOptions::default().clearance(self.widest)).unwrap();
            for _ in 0..1 + self.random.below(60 / groups) {
                let at = [self.random.between(start, start + 4.0), self.random.between(1.0, 11.0)].map(|at| at * tile);
                if self.world.field(field).unwrap().distance(at).is_some() {
                    self.send(at, Steering::Field(field), goal, 2.0 * tile);
                }
            }
        }
        let ground = Shape::rect([4.0 * tile, tile], [20.0 * tile, 11.0 * tile]);
        self.world.spawn_in(self.kind, self.random.below(11) as usize, ground).unwrap();
    }

    fn send(&mut self, from: [f32; 2], steering: Steering, goal: [f32; 2], reach: f32) {
        let agent = self.world.spawn(self.kind, from).unwrap();
        if self.is_mixed {
            let ranges = [(0.15 * self.tile, self.widest), (0.25, 6.0), (1.25 * self.tile, 4.0 * self.tile)];
            let [radius, mass, speed] = ranges.map(|(low, high)| self.random.between(low, high));
            self.world.set(agent, &Overrides::default().radius(radius).mass(mass).speed(speed)).unwrap();
        }
        self.world.steer(agent, steering).unwrap();
        self.walkers.push(Walker { agent, goal, reach });
    }

    pub(crate) fn step(&mut self) {
        let (world, before) = (&mut self.world, self.walkers.len());
        world.step(&Serial);
        self.walkers.retain(|&Walker { agent, goal: [x, y], reach }| {
            let at = world.position(agent).unwrap();
            libm::hypotf(at[0] - x, at[1] - y) > reach || world.despawn(agent) == 0
        });
        if self.walkers.len() < before {
            self.last_arrival = world.steps();
        }
    }

    pub(crate) fn left(&self) -> usize {
        self.walkers.len()
    }

    pub(crate) fn is_over(&self) -> bool {
        let waited = (self.world.steps() - self.last_arrival) as f32 * self.world.settings().step_seconds;
        self.walkers.is_empty() || waited > PATIENCE
    }
}

#[test]
fn everyone_who_has_a_way_arrives() {
    let is_jammed = |&seed: &u64| {
        let mut crowd = Crowd::new(seed);
        while !crowd.is_over() {
            crowd.step();
        }
        crowd.left() > 0
    };
    assert_eq!((0..200).filter(is_jammed).collect::<Vec<_>>(), [0; 0]);
}
