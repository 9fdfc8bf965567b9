//! A whole flow field, aims and all, against the bare distances from `pathfinding`.

use pathfinding::prelude::dijkstra_all;
use throng::nav::FlowField;
use throng::tiles::Walls;
use throng_assets::GridMap;

use crate::kit::{Report, corpus_file, cpu_seconds, grouped, medians, time};

const MAP: &str = "8room_000.map";
/// Whole-number lengths of the two kinds of move, which `pathfinding` compares fastest.
const STRAIGHT: u32 = 408;
const DIAGONAL: u32 = 577;

pub fn race(report: &mut Report) {
    let Some(file) = corpus_file(&format!("grid-maps/{MAP}")) else {
        return report.require(&format!("The flow field for {MAP} needs THRONG_CORPUS"), false);
    };
    let walls = GridMap::load(file).and_then(|map| map.walls(1.0)).expect("the corpus's map loads");
    let middle = walls.tile_center(walls.columns() / 2, walls.rows() / 2);
    let goal = walls.nearest_free(middle, 0.5).expect("the map has free ground");
    let grid = Grid::new(&walls);

    let ours = || FlowField::new(&walls, &[goal]).expect("the goal is free");
    let theirs = || dijkstra_all(&grid.node_at(goal), |&node| grid.moves(node));
    let (field, distances) = (ours(), theirs());
    let agrees = distances.iter().all(|(&node, &(_, length))| {
        field.distance(grid.center(node)).is_some_and(|found| (found - length as f32 / STRAIGHT as f32).abs() < 0.01)
    });

    let [ours, theirs] = medians(15, [&mut || cpu_seconds(ours), &mut || cpu_seconds(theirs)]);
    report.table(
        [&format!("field for {MAP}"), "time"],
        [["`FlowField::new`".into(), time(ours)], ["`pathfinding::dijkstra_all`".into(), time(theirs)]],
    );
    report.require(&format!("Both find the same distances for {} tiles", grouped(distances.len())), agrees);
    report.at_least("The flow field over `dijkstra_all`", theirs / ours, 5.0);
}

/// The map at its cheapest for the rival: a node is one number, and a solid border saves bounds checks.
struct Grid {
    width: i32,
    is_free: Vec<bool>,
}

impl Grid {
    fn new(walls: &Walls) -> Self {
        let width = walls.columns() as i32 + 2;
        let mut grid = Self { width, is_free: Vec::new() };
        grid.is_free = (0..width * (walls.rows() as i32 + 2)).map(|node| !walls.is_solid(grid.center(node))).collect();
        grid
    }

    fn node_at(&self, [x, y]: [f32; 2]) -> i32 {
        (y as i32 + 1) * self.width + x as i32 + 1
    }

    fn center(&self, node: i32) -> [f32; 2] {
        [(node % self.width) as f32 - 0.5, (node / self.width) as f32 - 0.5]
    }

    fn moves(&self, node: i32) -> impl Iterator<Item = (i32, u32)> + use<'_> {
        const MOVES: [(i32, i32); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        MOVES.into_iter().filter_map(move |(x, y)| {
            let (beside, below) = (node + x, node + y * self.width);
            let is_open = [below + x, beside, below].iter().all(|&node| self.is_free[node as usize]);
            is_open.then_some((below + x, if x != 0 && y != 0 { DIAGONAL } else { STRAIGHT }))
        })
    }
}
