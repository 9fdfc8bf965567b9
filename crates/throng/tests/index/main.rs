//! Shapes, bodies and the four indexes.

/// Makes a test of each generic function for each index.
macro_rules! for_each_index {
    ($($test:ident),* $(,)?) => {
        for_each_index!(@one list: List, $($test),*);
        for_each_index!(@one flat_grid: FlatGrid, $($test),*);
        for_each_index!(@one hash_grid: HashGrid, $($test),*);
        for_each_index!(@one quadtree: Quadtree, $($test),*);
    };
    (@one $module:ident: $index:ident, $($test:ident),*) => {
        mod $module {
            $(#[test]
            fn $test() {
                super::$test::<throng::index::$index>();
            })*
        }
    };
}

mod against_list;
mod against_oracle;
mod bad_input;
mod cases;
mod costs;
mod large_flat_grid;
mod questions;
mod scene;
mod shapes;
mod world;

use throng::index::{Body, SpatialIndex};
use throng::{Layers, Shape};

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

const ALL: Layers = Layers::ALL;
const ENDLESS: f32 = f32::INFINITY;

trait Index: SpatialIndex + Default + Clone {}

impl<I: SpatialIndex + Default + Clone> Index for I {}

fn holding<I: Index>(bodies: &[Body]) -> I {
    let mut index = I::default();
    index.rebuild(bodies).unwrap();
    index
}

fn points(points: &[[f32; 2]]) -> Vec<Body> {
    points.iter().map(|&point| Body::circle(point, 0.0)).collect()
}

fn found(index: &impl SpatialIndex, shape: Shape, layers: Layers) -> Vec<u32> {
    let mut ids = vec![u32::MAX];
    index.overlapping_into(shape, layers, &mut ids);
    ids.sort_unstable();
    ids
}

fn sorted_pairs(run: impl FnOnce(&mut dyn FnMut(u32, u32))) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    run(&mut |a, b| pairs.push((a, b)));
    pairs.sort_unstable();
    pairs
}
