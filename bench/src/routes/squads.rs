//! Fifty squads are sent far across a large town, all in one step.

use super::{SIDE, TILE, walls_of};
use crate::frames::{Dice, Point, Town, distance};
use crate::kit::{Report, cpu_seconds, medians, percentile, time};
use throng::exec::Serial;
use throng::nav::FlowField;
use throng::tiles::Walls;
use throng::{Handle, Kind, Order, Shape, World};

const SQUADS: usize = 50;
const MEMBERS: usize = 200;
/// The least distance to a squad's goal, in tiles.
const FAR: f32 = 500.0;
const STEPS: usize = 240;
/// From this step on they only march.
const MARCHING: usize = 120;
const ROUNDS: usize = 5;

struct Army {
    world: World,
    squads: Vec<(Vec<Handle>, Point)>,
}

impl Army {
    fn new(town: &Town, walls: &Walls) -> Self {
        let (mut world, mut dice) = (World::default(), Dice::new(7));
        world.set_walls(walls.clone());
        let mut anywhere = || town.free_point(&mut dice, 0.0, 0.7 * town.width());
        let squads = (0..SQUADS).map(|_| {
            let (kind, start, mut members) = (world.add_kind(Kind::default()).expect("a kind"), anywhere(), Vec::new());
            world.spawn_in(kind, MEMBERS, Shape::circle(start, 7.0 * TILE)).expect("free ground");
            world.select(kind, &mut members);
            let goal = std::iter::repeat_with(&mut anywhere).find(|&goal| distance(start, goal) >= FAR * TILE);
            (members, goal.expect("the search has no end"))
        });
        let squads = squads.collect();
        (0..60).for_each(|_| world.step(&Serial));
        Self { world, squads }
    }

    fn order_all(&mut self) {
        for (members, goal) in &self.squads {
            self.world.order(&members[..], &Order::move_to(*goal)).expect("a valid order");
        }
    }

    fn step(&mut self) -> f64 {
        cpu_seconds(|| self.world.step(&Serial))
    }
}

pub fn run(report: &mut Report) {
    let town = Town::new(SIDE);
    let walls = walls_of(&town);
    // Every round does the same work, so each step's median over the rounds leaves out what other programs cost.
    let rounds = [(); ROUNDS].map(|()| {
        let mut army = Army::new(&town, &walls);
        let ordering = cpu_seconds(|| army.order_all());
        (0..STEPS).map(|step| army.step() + if step == 0 { ordering } else { 0.0 }).collect::<Vec<_>>()
    });
    let steps: Vec<_> = (0..STEPS).map(|step| percentile(&rounds.each_ref().map(|round| round[step]), 50)).collect();
    let (marching, dearest) = (percentile(&steps[MARCHING..], 50), percentile(&steps, 100));

    let mut army = Army::new(&town, &walls);
    let before = army.world.profiler().summary().memory;
    let starts: Vec<_> = army.world.agents().collect();
    army.order_all();
    (0..3).for_each(|_| _ = army.step());
    let standing = starts.iter().filter(|start| army.world.position(start.handle) == Some(start.position)).count();
    let searching = steps_of_searching(&mut army);
    let megabytes = (army.world.profiler().summary().memory - before) as f64 / 1e6;
    (0..MARCHING).for_each(|_| _ = army.step());
    let [unedited, edited] = edits(&mut army, &town);
    let [short, whole] = short_order(&walls, &town);

    let rows = [
        ("A step in which they march", marching),
        ("The step of the orders, with the 50 calls", steps[0]),
        ("The dearest step", dearest),
        ("A marching step, beside the next", unedited),
        ("A marching step that changes a tile on nobody's way", edited),
        ("An order to go three tiles, round a corner", short),
        ("A search of the whole map", whole),
    ];
    report
        .table(["50 squads of 200, in a town of 1024 by 1024", "time"], rows.map(|(name, it)| [name.into(), time(it)]));
    report.require(&format!("{standing} have not moved after three steps, and none may"), standing == 0);
    report.require(&format!("All have their way after {searching} steps, of at most 30"), searching <= 30);
    report.at_most("The dearest step over a marching one", dearest / marching, 4.0);
    report.require(&format!("Routes and orders hold {megabytes:.1} MB, of at most 30"), megabytes < 30.0);
    report.at_least("The whole search over the short order", whole / short, 100.0);
    report.at_most("The step with a changed tile over the one without", edited / unedited, 1.1);
}

/// The steps from the orders until every agent has a way, of which three have been taken.
fn steps_of_searching(army: &mut Army) -> usize {
    let is_lost = |world: &World| world.agents().any(|agent| world.distance_left(agent.handle).is_none());
    (3..STEPS).find(|_| !is_lost(&army.world) || army.step().is_nan()).unwrap_or(STEPS)
}

/// The mean step without and with an edit, which by turns builds and removes a tile in the town's corner.
fn edits(army: &mut Army, town: &Town) -> [f64; 2] {
    let army = std::cell::RefCell::new(army);
    let steps = |edits: bool| {
        let world = &mut army.borrow_mut().world;
        let step = |step: usize| {
            edits.then(|| world.set_solid(town.side as u32 - 1, 0, step.is_multiple_of(2)).expect("a tile of the map"));
            world.step(&Serial);
        };
        cpu_seconds(|| (0..30).for_each(step)) / 30.0
    };
    medians(15, [&mut || steps(false), &mut || steps(true)])
}

/// The order and the step that searches for it, in a world that has searched nothing there; and a whole field.
fn short_order(walls: &Walls, town: &Town) -> [f64; 2] {
    let mut world = World::default();
    world.set_walls(walls.clone());
    let kind = world.add_kind(Kind::default()).expect("a kind");
    let tiles = (0..town.solid.len() as u32).step_by(13).map(|tile| [tile % SIDE as u32, tile / SIDE as u32]);
    let ends = tiles.map(|[column, row]| [walls.tile_center(column, row), walls.tile_center(column + 2, row + 2)]);
    let is_round_corner =
        |&[from, to]: &[Point; 2]| !walls.is_solid(from) && !walls.is_solid(to) && !walls.line_of_sight(from, to);
    let mut ends = ends.filter(is_round_corner).step_by(40);
    let mut order = || {
        let [from, to] = ends.next().expect("the town has corners");
        world.despawn(kind);
        let agent = world.spawn(kind, from).expect("free ground");
        let seconds = cpu_seconds(|| {
            world.order(agent, &Order::move_to(to)).expect("a valid order");
            world.step(&Serial);
        });
        assert!(world.distance_left(agent).is_some());
        seconds
    };
    medians(9, [&mut order, &mut || cpu_seconds(|| FlowField::new(walls, &[town.middle()]))])
}
