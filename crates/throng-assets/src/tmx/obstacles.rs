//! From an object's outline to obstacles.

use throng::Shape;
use throng::tiles::Obstacle;

use super::cover::Outline;

/// Lengths that differ by less than this many cells are the same, but for rounding.
const ROUNDING: f32 = 1e-3;

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}

impl Outline {
    /// Whether it is the very square of the cell at (0, 0), for corners that are measured in cells.
    pub(super) fn is_whole_cell(&self) -> bool {
        let has = |wanted| self.corners.iter().any(|&corner| distance(corner, wanted) < ROUNDING);
        self.is_closed
            && self.corners.len() == 4
            && [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].into_iter().all(has)
    }

    /// A capsule or a polygon, or a thin line for each piece of a path. The corners are measured in cells.
    pub(super) fn obstacles(&self, tile_size: f32) -> Vec<Obstacle> {
        let in_world = |point: [f32; 2]| point.map(|cells| cells * tile_size);
        let capsule = |a, b, radius: f32| Obstacle::new(Shape::capsule(in_world(a), in_world(b), radius * tile_size));
        if let Some([a, b, across, down]) = self.round {
            let radius = distance(a, across);
            let is_about = |length: f32, radii: f32| (length - radii * radius).abs() < ROUNDING;
            if radius > 0.0
                && is_about(distance(a, down), 1.0)
                && is_about(distance(across, down), std::f32::consts::SQRT_2)
            {
                return vec![capsule(a, b, radius)];
            }
        }
        let mut corners = self.corners.clone();
        corners.dedup_by(|a, b| distance(*a, *b) < ROUNDING);
        if corners.len() > 2 && self.is_closed {
            corners.pop_if(|last| distance(*last, self.corners[0]) < ROUNDING);
        }
        if self.is_closed && corners.len() > 2 {
            vec![Obstacle::polygon(corners.into_iter().map(in_world))]
        } else {
            corners.windows(2).map(|ends| capsule(ends[0], ends[1], 0.0)).collect()
        }
    }
}
