//! bevy_spatial's design, on the crate that it uses: a k-d tree of all `Transform`s, built anew in every step, and a
//! query for each entity.
//!
//! It is quicker than bevy_spatial itself. Its buffers are reused, a result is not copied into a second list, and the
//! queries are shared among the threads and made in the tree's own order, which keeps them in cache.

use crate::{RADIUS, headless_app, place};
use bevy::prelude::*;
use kd_tree::{KdPoint, KdSlice};
use rayon::prelude::*;

/// Every disc is of one size, so a query needs no margin and a point no radius.
const DIAMETER: f32 = 2.0 * RADIUS;
/// The share of an overlap that each of two discs gives way by in a step.
const GIVE: f32 = 0.25;
/// A branch of this many points is quicker to read through than to descend.
const LEAF: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Point {
    position: [f32; 2],
    /// The entity's place in the query.
    row: u32,
}

impl KdPoint for Point {
    type Scalar = f32;
    type Dim = typenum::U2;

    fn at(&self, axis: usize) -> f32 {
        self.position[axis]
    }
}

/// The sum of a point's overlaps with all others, each pointing away from the other.
pub(crate) trait Search: Fn(&KdSlice<Point>, &Point) -> Vec2 + Copy + Send + Sync + 'static {}

impl<F: Fn(&KdSlice<Point>, &Point) -> Vec2 + Copy + Send + Sync + 'static> Search for F {}

#[derive(Default)]
struct Buffers {
    points: Vec<Point>,
    in_tree_order: Vec<Vec2>,
    by_row: Vec<Vec2>,
}

pub(crate) fn app(start: &[[f32; 2]], search: impl Search) -> App {
    let mut app = headless_app();
    app.world_mut().spawn_batch(start.iter().copied().map(place));
    app.add_systems(FixedUpdate, move |transforms: Query<&mut Transform>, mut buffers: Local<Buffers>| {
        separate(transforms, &mut buffers, search);
    });
    app
}

fn separate(mut transforms: Query<&mut Transform>, buffers: &mut Buffers, search: impl Search) {
    let Buffers { points, in_tree_order, by_row } = buffers;
    points.clear();
    points
        .extend(transforms.iter().zip(0..).map(|(at, row)| Point { position: at.translation.truncate().into(), row }));
    let compare = |a: &Point, b: &Point, axis: usize| a.at(axis).total_cmp(&b.at(axis));
    let tree = if rayon::current_num_threads() > 1 {
        let tree = KdSlice::par_sort_by(points, compare);
        tree.par_iter().map(|point| search(tree, point)).collect_into_vec(in_tree_order);
        tree
    } else {
        let tree = KdSlice::sort_by(points, compare);
        in_tree_order.clear();
        in_tree_order.extend(tree.iter().map(|point| search(tree, point)));
        tree
    };
    by_row.resize(tree.len(), Vec2::ZERO);
    tree.iter().zip(&*in_tree_order).for_each(|(point, &overlap)| by_row[point.row as usize] = overlap);
    for (mut transform, &overlap) in transforms.iter_mut().zip(&*by_row) {
        transform.translation += (overlap * GIVE).extend(0.0);
    }
}

#[inline]
fn overlap(point: &Point, other: &Point) -> Vec2 {
    let away = Vec2::from(point.position) - Vec2::from(other.position);
    let squared = away.length_squared();
    if squared > 0.0 && squared < DIAMETER * DIAMETER { away * (DIAMETER / squared.sqrt() - 1.0) } else { Vec2::ZERO }
}

/// The crate's box query, which is its radius query less a second pass over the result.
pub(crate) fn ask_crate(tree: &KdSlice<Point>, point: &Point) -> Vec2 {
    let corners = [-DIAMETER, DIAMETER].map(|reach| point.position.map(|coordinate| coordinate + reach));
    tree.within(&corners).into_iter().map(|other| overlap(point, other)).sum()
}

/// What the crate does not offer: a search that makes no list, and reads small branches straight through.
pub(crate) fn walk(tree: &KdSlice<Point>, point: &Point) -> Vec2 {
    walk_branch(tree, 0, point)
}

fn walk_branch(mut branch: &[Point], mut axis: usize, point: &Point) -> Vec2 {
    let mut sum = Vec2::ZERO;
    while branch.len() > LEAF {
        let middle = branch.len() / 2;
        let (lower, split, upper) = (&branch[..middle], &branch[middle], &branch[middle + 1..]);
        let past = point.at(axis) - split.at(axis);
        axis ^= 1;
        if past.abs() < DIAMETER {
            sum += overlap(point, split) + walk_branch(if past < 0.0 { upper } else { lower }, axis, point);
        }
        branch = if past < 0.0 { lower } else { upper };
    }
    sum + branch.iter().map(|other| overlap(point, other)).sum::<Vec2>()
}
