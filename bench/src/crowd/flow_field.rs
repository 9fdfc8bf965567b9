//! A whole flow field, aims and all, against the bare distances from `pathfinding`.

use pathfinding::prelude::dijkstra_all;
use throng::nav::FlowField;
use throng_assets::GridMap;

use crate::grid::{Grid, STRAIGHT};
use crate::kit::{Report, corpus_file, cpu_seconds, grouped, medians, time};

const MAP: &str = "8room_000.map";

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
