//! Single ways on the corpus's maps: how long they are, and how soon they are found.

use crate::frames::{Point, distance};
use crate::grid::{DIAGONAL, Grid, STRAIGHT};
use crate::kit::{Report, corpus_file, cpu_seconds, grouped, time};
use pathfinding::prelude::astar;
use throng::exec::Serial;
use throng::tiles::Walls;
use throng::{Handle, Kind, Layers, Settings, Steering, World};
use throng_assets::GridMap;

const MAPS: [&str; 5] = ["8room_000", "Berlin_0_256", "maze-128-128-2", "room-32-32-4", "warehouse-10-20-10-2-1"];
/// About how many of a map's ways are walked and raced.
const RACED: usize = 200;
const RADIUS: f32 = 0.25;
/// Tiles a second.
const SPEED: f32 = 6.0;

/// A start, a goal and the published length, in tiles.
pub(super) type Trip = (Point, Point, f32);

fn load(map: &str) -> Option<(Walls, Vec<Trip>)> {
    let walls = GridMap::load(corpus_file(&format!("grid-maps/{map}.map"))?).and_then(|map| map.walls(1.0)).ok()?;
    let text = std::fs::read_to_string(corpus_file(&format!("grid-maps/{map}.map.scen"))?).ok()?;
    let trips = text.lines().skip(1).filter_map(|row| {
        let numbers: Vec<f32> = row.split_whitespace().skip(4).filter_map(|number| number.parse().ok()).collect();
        let [from_x, from_y, to_x, to_y, length] = numbers.try_into().ok()?;
        (length > 0.0).then_some(([from_x + 0.5, from_y + 0.5], [to_x + 0.5, to_y + 0.5], length))
    });
    Some((walls, trips.collect()))
}

fn lone_walker(walls: &Walls, start: Point) -> (World, Handle) {
    // With no budget to wait for, a walker of many sets off as one alone does.
    let mut world = World::new(Settings::default().route_work(1_000_000_000)).expect("valid settings");
    world.set_walls(walls.clone());
    let kind =
        world.add_kind(Kind::default().radius(RADIUS).speed(SPEED).collides(Layers::NONE)).expect("a valid kind");
    let agent = world.spawn(kind, start).expect("free ground");
    (world, agent)
}

/// The length of its path as points, over the published one.
fn path_ratio(world: &mut World, agent: Handle, (from, to, shortest): Trip) -> f64 {
    world.teleport(agent, from).expect("free ground");
    let path = world.find_path(agent, to).expect("a valid point");
    let length: f32 = path.windows(2).map(|pair| distance(pair[0], pair[1])).sum();
    if path.last() == Some(&to) { f64::from(length / shortest) } else { f64::INFINITY }
}

/// How far each really walks by `Steering::route`, over the published length. They pass through each other.
fn walked_ratios(walls: &Walls, trips: &[Trip]) -> Vec<f64> {
    let (mut world, first) = lone_walker(walls, trips[0].0);
    let kind = world.agent(first).expect("it was just spawned").kind;
    let mut set_off = |&(from, to, _): &Trip| {
        let agent = world.spawn(kind, from).expect("free ground");
        world.steer(agent, Steering::route(to)).expect("a valid point");
        (agent, from, 0.0)
    };
    let (mut walkers, mut ratios): (Vec<_>, _) =
        (trips.iter().map(&mut set_off).collect(), vec![f64::INFINITY; trips.len()]);
    let longest = trips.iter().fold(0.0, |most: f32, trip| most.max(trip.2));
    for _ in 0..(2.0 * longest / SPEED * 60.0) as u32 {
        world.step(&Serial);
        for (((agent, at, walked), &(_, to, shortest)), ratio) in walkers.iter_mut().zip(trips).zip(&mut ratios) {
            let Some(now) = world.position(*agent) else { continue };
            (*walked, *at) = (*walked + distance(*at, now), now);
            if distance(now, to) <= RADIUS && world.despawn(*agent) == 1 {
                *ratio = f64::from((*walked + distance(now, to)) / shortest);
            }
        }
    }
    ratios
}

fn a_star(grid: &Grid, &(from, to, shortest): &Trip) {
    let goal = grid.node_at(to);
    let estimate = |&node: &i32| {
        let [x, y] = [0, 1].map(|axis| (grid.center(node)[axis] - to[axis]).abs() as u32);
        x.max(y) * STRAIGHT + x.min(y) * (DIAGONAL - STRAIGHT)
    };
    let found = astar(&grid.node_at(from), |&node| grid.moves(node), estimate, |&node| node == goal);
    assert!(found.is_some_and(|(_, length)| (length as f32 / STRAIGHT as f32 - shortest).abs() < 0.01));
}

/// The mean time of a path in a world that has found none yet, and in one that has; and that of A*.
fn race(walls: &Walls, trips: &[Trip]) -> [f64; 3] {
    let ((mut warm, agent), grid, mut seconds) = (lone_walker(walls, trips[0].0), Grid::new(walls), [0.0; 3]);
    for trip @ &(from, to, _) in trips {
        let (mut cold, walker) = lone_walker(walls, from);
        warm.teleport(agent, from).expect("free ground");
        seconds[0] += cpu_seconds(|| cold.find_path(walker, to));
        seconds[1] += cpu_seconds(|| warm.find_path(agent, to));
        seconds[2] += cpu_seconds(|| a_star(&grid, trip));
    }
    seconds.map(|total| total / trips.len() as f64)
}

pub fn run(report: &mut Report) {
    let (mut length_rows, mut time_rows, mut checks) = (Vec::new(), Vec::new(), Vec::new());
    for map in MAPS {
        let Some((walls, trips)) = load(map) else {
            return report.require(&format!("{map} needs THRONG_CORPUS"), false);
        };
        let (mut world, agent) = lone_walker(&walls, trips[0].0);
        let raced: Vec<_> = trips.iter().copied().step_by(trips.len().div_ceil(RACED)).collect();
        let paths = trips.iter().map(|&trip| path_ratio(&mut world, agent, trip)).collect();
        let [path, walk] = [paths, walked_ratios(&walls, &raced)].map(|ratios: Vec<f64>| {
            [ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().copied().fold(0.0, f64::max)]
        });
        let [a, b, c, d] = [path[0], path[1], walk[0], walk[1]].map(|ratio| format!("{:+.1}%", 100.0 * (ratio - 1.0)));
        length_rows.push([map.into(), grouped(trips.len()), a, b, c, d]);
        checks.push([path[0].max(walk[0]), path[1].max(walk[1])]);

        let [cold, warm, theirs] = race(&walls, &raced).map(time);
        #[cfg(feature = "polyanya")]
        let [mesh, on_mesh] = super::navmesh::race(&walls, &raced).map(time);
        #[cfg(not(feature = "polyanya"))]
        let [mesh, on_mesh] = ["not built"; 2].map(String::from);
        time_rows.push([map.into(), cold, warm, theirs, mesh, on_mesh]);
    }
    report.table(
        ["against the published shortest", "ways", "`find_path`, mean", "worst", "walked, mean", "worst"],
        length_rows,
    );
    report.table(
        ["mean time", "`find_path`, first", "later", "`pathfinding::astar`", "polyanya, its mesh", "a path"],
        time_rows,
    );
    let [mean, worst] = [0, 1].map(|sort| checks.iter().fold(0.0, |most: f64, check| most.max(check[sort])));
    report.at_most("The longest mean over the published", mean, 1.03);
    report.at_most("The worst way over the published", worst, 1.1);
}
