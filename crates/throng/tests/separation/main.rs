//! `Separator`, on a host's own arrays.

mod bad_input;
mod exact;
mod heaps;

use throng::crowd::Separator;
use throng::random::Random;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

#[derive(Clone, Debug, Default)]
struct Discs {
    positions: Vec<[f32; 2]>,
    radii: Vec<f32>,
}

impl Discs {
    /// Adds `count` discs at random within `spread` of `center`.
    fn with(mut self, count: usize, radius: f32, center: [f32; 2], spread: f32) -> Self {
        let mut random = Random::new(self.radii.len() as u64);
        self.positions.extend((0..count).map(|_| random.in_circle(center, spread)));
        self.radii.resize(self.positions.len(), radius);
        self
    }

    fn pushes(&self, separator: &mut Separator) -> Vec<[f32; 2]> {
        let mut out = vec![[f32::NAN; 2]; self.radii.len()];
        separator.pushes(&self.positions, &self.radii, &mut out).unwrap();
        out
    }

    /// Holds the pushes of `checked` to a sum over all discs in `f64`. `share(own, other)` is the part taken.
    fn assert_exact(&self, pushes: &[[f32; 2]], checked: std::ops::Range<usize>, share: impl Fn(usize, usize) -> f64) {
        for own in checked {
            let (mut expected, mut tolerance) = ([0.0; 2], 0.0);
            for other in (0..self.radii.len()).filter(|&other| other != own) {
                let away =
                    [0, 1].map(|axis| f64::from(self.positions[own][axis]) - f64::from(self.positions[other][axis]));
                let reach = f64::from(self.radii[own]) + f64::from(self.radii[other]);
                let distance = (away[0] * away[0] + away[1] * away[1]).sqrt();
                if distance == 0.0 {
                    // Any direction will do.
                    tolerance += 1.001 * reach * share(own, other);
                } else if distance < reach * 1.001 {
                    let push = (reach - distance).max(0.0) * share(own, other) / distance;
                    expected = [expected[0] + away[0] * push, expected[1] + away[1] * push];
                    tolerance += 1e-5 * reach;
                }
            }
            let is_right = (0..2).all(|axis| (f64::from(pushes[own][axis]) - expected[axis]).abs() <= tolerance);
            assert!(is_right, "disc {own} is pushed {:?}, not {expected:?}", pushes[own]);
        }
    }
}

fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}
