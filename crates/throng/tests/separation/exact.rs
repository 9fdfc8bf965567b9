//! Below the bound, pushes are the plain sum, whatever the machine.

use crate::Discs;
use proptest::prelude::*;
use throng::Layers;
use throng::crowd::{Crowd, Separator};
use throng::exec::{Executor, Serial, Simd};
use throng::random::Random;
use throng_alloc::allocated_by;

/// A few clusters of one size each, on top of each other or far apart, each covering its ground up to 1.5 times.
fn scenes() -> impl Strategy<Value = Discs> {
    let one_of = |choices: &'static [f32]| prop::sample::select(choices);
    let center = prop::array::uniform2(one_of(&[0.0, 0.0, 0.0, -300.0, 16384.0, -1e6]));
    let cluster =
        (0..400_usize, one_of(&[0.0, 0.4, 3.0, 6.0, 8.0, 8.0, 9.0, 16.0, 70.0]), center, one_of(&[0.001, 0.3, 1.5]));
    let giant = (one_of(&[0.0, 500.0, 1e9]), one_of(&[0.0, 1e9]));
    (prop::collection::vec(cluster, 0..4), giant).prop_map(|(clusters, (radius, x))| {
        let add = |discs: Discs, (count, radius, center, cover): (usize, f32, _, f32)| {
            discs.with(count, radius, center, radius.max(0.1) * (count as f32 / cover).sqrt())
        };
        clusters.into_iter().fold(Discs::default().with(1, radius, [x, 7.0], 0.0), add)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_disc_takes_half_of_each_overlap(discs in scenes()) {
        discs.assert_exact(&discs.pushes(&mut Separator::default()), 0..discs.radii.len(), |_, _| 0.5);
    }

    #[test]
    fn masses_and_layers_share_out_the_overlaps(discs in scenes(), seed: u64, is_one_sided: bool) {
        let (mut random, count) = (Random::new(seed), discs.radii.len());
        let masses = Vec::from_iter((0..count).map(|_| [1.0, 2.5, 1e-30, 1e30, f32::INFINITY][random.below(5) as usize]));
        let [layers, collides] = [(); 2].map(|()| Vec::from_iter((0..count).map(|_| Layers(random.below(4)))));
        let crowd = Crowd::new(&discs.positions, &discs.radii).masses(&masses).layers(&layers);
        let (crowd, collides) = if is_one_sided { (crowd.collides(&collides), &collides) } else { (crowd, &layers) };
        let mut pushes = vec![[f32::NAN; 2]; count];
        Separator::default().separate(crowd, &Serial, &mut pushes).unwrap();
        discs.assert_exact(&pushes, 0..count, |own, other| match (f64::from(masses[own]), f64::from(masses[other])) {
            _ if !collides[own].matches(layers[other]) => 0.0,
            (f64::INFINITY, _) => 0.5,
            (_, f64::INFINITY) => 1.0,
            (own, other) => other / (own + other),
        });
    }
}

#[test]
fn crowds_that_share_buckets_stay_exact() {
    // Some of these gaps are near a whole turn of the table, which lays all the crowds on the same buckets.
    for gap in [1024.0, 2048.0, 4096.0].map(|cells: f32| cells * 16.0 * (1.0 + 1.0 / 65536.0)) {
        let discs = (0..40).fold(Discs::default(), |discs, place| discs.with(25, 8.0, [place as f32 * gap, 0.0], 35.0));
        discs.assert_exact(&discs.pushes(&mut Separator::default()), 0..1000, |_, _| 0.5);
    }
}

struct Backwards;

impl Executor for Backwards {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }
}

#[test]
fn history_threads_and_vector_level_change_no_bit() {
    let discs =
        Discs::default().with(9000, 8.0, [0.0; 2], 900.0).with(600, 8.0, [50.0; 2], 0.0).with(90, 60.0, [0.0; 2], 3e3);
    let (expected, mut separator) = (discs.pushes(&mut Separator::default()), Separator::default());
    for simd in Simd::all() {
        separator.set_simd(simd);
        Discs::default().with(3000, 1.0, [9.0; 2], 1e4).pushes(&mut separator);
        let mut pushes = vec![[f32::NAN; 2]; expected.len()];
        separator.separate(Crowd::new(&discs.positions, &discs.radii), &Backwards, &mut pushes).unwrap();
        assert!(bytemuck::cast_slice::<_, u32>(&pushes) == bytemuck::cast_slice::<_, u32>(&expected), "{simd:?}");
    }
}

#[test]
fn a_warm_separator_allocates_nothing_as_the_crowd_spreads() {
    let (mut separator, mut out) = (Separator::default(), vec![[0.0; 2]; 5010]);
    for spread in [0.0, 30.0, 600.0, 1000.0, 5e4, 9e8] {
        let discs = Discs::default().with(5000, 8.0, [0.0; 2], spread).with(10, 8.0 + spread / 100.0, [0.0; 2], spread);
        let allocated = allocated_by(|| separator.pushes(&discs.positions, &discs.radii, &mut out).unwrap());
        assert_eq!(allocated > 0, spread == 0.0, "spread {spread}");
    }
}
