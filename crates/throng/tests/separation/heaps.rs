//! Discs on one spot, and cells fuller than a crowd can be.

use crate::{Discs, length};
use throng::Layers;
use throng::crowd::{Crowd, Separator};
use throng::exec::Serial;

/// Moves each disc by its push, but no more than its radius, `steps` times.
fn settle(mut discs: Discs, steps: u64) -> Discs {
    let (mut separator, mut pushes) = (Separator::default(), discs.positions.clone());
    for step in 0..steps {
        separator.separate(Crowd::new(&discs.positions, &discs.radii).step(step), &Serial, &mut pushes).unwrap();
        for ((position, &push), radius) in discs.positions.iter_mut().zip(&pushes).zip(&discs.radii) {
            let scale = (radius / length(push)).min(0.5);
            *position = [position[0] + push[0] * scale, position[1] + push[1] * scale];
        }
    }
    discs
}

#[test]
fn two_discs_on_one_centre_part_the_same_way_on_every_run() {
    let run = || settle(Discs::default().with(2, 1.0, [10.0; 2], 0.0), 60).positions;
    let [a, b] = run()[..] else { unreachable!() };
    assert!(length([a[0] - b[0], a[1] - b[1]]) >= 1.9);
    assert_eq!(run(), [a, b]);
}

#[test]
fn pairs_on_one_spot_part_in_all_directions() {
    let discs = (0..1600).fold(Discs::default(), |discs, pair| discs.with(2, 8.0, [pair as f32 * 40.0, 0.0], 0.0));
    let mut sectors = [0; 16];
    for pair in discs.pushes(&mut Separator::default()).chunks(2) {
        assert!(pair[0] == pair[1].map(|part| -part) && (length(pair[0]) - 8.0).abs() < 1e-3, "{pair:?}");
        sectors[(libm::atan2f(pair[0][1], pair[0][0]) / std::f32::consts::TAU * 16.0 + 16.0) as usize % 16] += 1;
    }
    assert!(sectors.iter().all(|count| (60..140).contains(count)), "{sectors:?}");
}

#[test]
fn work_is_bounded_in_a_heap_of_any_sizes() {
    for spread in [0.0, 5.0, 40.0, 150.0] {
        for other_radius in [0.0, 1.0, 8.0, 40.0] {
            let discs =
                Discs::default().with(10_000, 8.0, [0.0; 2], spread).with(10_000, other_radius, [0.0; 2], spread);
            let mut separator = Separator::default();
            assert!(discs.pushes(&mut separator).as_flattened().iter().all(|part| part.is_finite()));
            let tests = separator.pair_tests() / 20_000;
            assert!(tests < 400, "{tests} tests for each disc at spread {spread}, radius {other_radius}");
        }
    }
}

#[test]
fn a_heap_spreads_out_into_a_crowd() {
    let discs = settle(Discs::default().with(2000, 8.0, [0.0; 2], 0.0), 1200);
    let mut distances = Vec::from_iter(discs.positions.iter().copied().map(length));
    distances.sort_by(f32::total_cmp);
    // Packed without overlap they would fill a circle of radius 375, half of them within 265.
    assert!(distances[1000] > 200.0 && distances[1999] < 600.0, "{} {}", distances[1000], distances[1999]);
}

#[test]
fn a_big_disc_and_a_distant_crowd_are_exact_beside_a_heap() {
    let discs = Discs::default()
        .with(2, 100.0, [0.0; 2], 30.0)
        .with(3000, 8.0, [1e5, 0.0], 420.0)
        .with(5000, 8.0, [0.0; 2], 60.0);
    discs.assert_exact(&discs.pushes(&mut Separator::default()), 0..3002, |_, _| 0.5);
}

#[test]
fn walkers_under_a_heap_of_fliers_are_exact() {
    let discs = Discs::default().with(100, 8.0, [0.0; 2], 80.0).with(5000, 8.0, [0.0; 2], 40.0);
    let layers = Vec::from_iter((0..5100).map(|place| Layers(if place < 100 { 1 } else { 2 })));
    let mut pushes = discs.positions.clone();
    Separator::default()
        .separate(Crowd::new(&discs.positions, &discs.radii).layers(&layers), &Serial, &mut pushes)
        .unwrap();
    discs.assert_exact(&pushes, 0..100, |_, other| if other < 100 { 0.5 } else { 0.0 });
}
