//! Polyanya, on a mesh of the same map.

use super::ways::Trip;
use crate::kit::cpu_seconds;
use polyanya::{Mesh, Triangulation};
use throng::tiles::Walls;

/// Walls are grown by this many tiles, so that no way slips between two that meet at a corner.
const SEAL: f32 = 1.0 / 64.0;

/// The walls as few boxes: each run of a row, with the like runs below it. Each is its left, top, right and bottom.
fn boxes(walls: &Walls) -> Vec<[u32; 4]> {
    let mut boxes: Vec<[u32; 4]> = Vec::new();
    for row in 0..walls.rows() {
        let columns: Vec<_> = (0..walls.columns()).filter(|&column| walls.is_solid_tile(column, row)).collect();
        for run in columns.chunk_by(|a, b| a + 1 == *b) {
            let (left, right) = (run[0], run[run.len() - 1] + 1);
            match boxes.iter_mut().rev().find(|above| [above[0], above[2], above[3]] == [left, right, row]) {
                Some(above) => above[3] += 1,
                None => boxes.push([left, row, right, row + 1]),
            }
        }
    }
    boxes
}

fn corners<Point: From<[f32; 2]>>(sides: [u32; 4], margin: f32) -> [Point; 4] {
    let [left, top, right, bottom] = sides.map(|side| side as f32);
    let [left, top, right, bottom] = [left - margin, top - margin, right + margin, bottom + margin];
    [[left, top], [right, top], [right, bottom], [left, bottom]].map(Point::from)
}

fn mesh(walls: &Walls, boxes: &[[u32; 4]], merges: bool) -> Mesh {
    let mut triangulation = Triangulation::from_outer_edges(&corners([0, 0, walls.columns(), walls.rows()], 0.0));
    triangulation.add_obstacles(boxes.iter().map(|&sides| corners(sides, SEAL).to_vec()));
    let mut mesh = triangulation.as_navmesh();
    if merges {
        mesh.unbake();
        while mesh.merge_polygons() {}
        mesh.bake();
    }
    mesh
}

/// The time to make the mesh from the boxes, and the mean time of a path. Of a mesh of triangles and one of merged
/// polygons, the one with the faster paths counts, if it finds them all.
pub(super) fn race(walls: &Walls, trips: &[Trip]) -> [f64; 2] {
    let boxes = boxes(walls);
    let times = [false, true].into_iter().filter_map(|merges| {
        let (mut made, mut finds_all) = (None, false);
        let making = cpu_seconds(|| made = Some(mesh(walls, &boxes, merges)));
        let mesh = made?;
        let finds = |&(from, to, shortest): &Trip| {
            let [from, to] = [from, to].map(|point| polyanya::Coords::on_mesh(point.into()));
            mesh.path(from, to).is_some_and(|path| path.length <= 1.01 * shortest)
        };
        let finding = cpu_seconds(|| finds_all = trips.iter().all(finds));
        finds_all.then_some([making, finding / trips.len() as f64])
    });
    times.min_by(|a, b| a[1].total_cmp(&b[1])).expect("polyanya finds the ways")
}
