//! Holds the grid and the contact pass, as `World` uses them, to plain twins.

use super::{Contacts, Walkers, contact_between, gather_contacts};
use crate::exec::{Executor, Simd, Workers};
use crate::index::{Discs, FlatGrid, SpatialIndex};
use crate::random::Random;
use proptest::prelude::*;

/// Claims some threads, and runs its tasks last first.
struct Backwards(usize);

impl Executor for Backwards {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }

    fn threads(&self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Agents {
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
    layers: Vec<u32>,
    mass: Vec<f32>,
    collides: Vec<u32>,
    heading: [Vec<f32>; 2],
}

impl Agents {
    /// A few clusters, near or far, of a few sizes, that cover their ground up to once over. Some rows are vacant.
    fn scattered(seed: u64, count: usize) -> Self {
        let (mut random, mut agents) = (Random::new(seed), Self::default());
        let clusters = 1 + random.below(4) as usize;
        for _ in 0..clusters {
            let mut pick = |choices: &[f32]| choices[random.below(choices.len() as u32) as usize];
            let (usual, rare) = (pick(&[0.5, 6.0, 8.0, 8.0, 11.0]), pick(&[0.0, 3.0, 8.0, 20.0, 300.0]));
            let (rarity, distance) = (pick(&[0.002, 0.02, 0.5]), pick(&[1e3, 1e4, 1e6]));
            let mean_square = usual * usual * (1.0 - rarity) + rare * rare * rarity;
            let width = (mean_square * (count / clusters) as f32 / pick(&[0.001, 0.3, 1.0])).sqrt();
            let center = random.in_circle([0.0; 2], distance + 3.0 * width);
            for _ in 0..count / clusters {
                let radius = if random.unit() < rarity { rare } else { usual };
                agents.push(random.in_circle(center, width), radius, &mut random);
            }
        }
        agents.x.iter_mut().filter(|_| random.below(20) == 0).for_each(|x| *x = f32::NAN);
        agents
    }

    fn push(&mut self, [x, y]: [f32; 2], radius: f32, random: &mut Random) {
        self.x.push(x);
        self.y.push(y);
        self.radius.push(radius);
        self.layers.push([1, 1, 2, 3][random.below(4) as usize]);
        self.mass.push([1.0, 1.0, 0.01, 40.0, f32::INFINITY][random.below(5) as usize]);
        self.collides.push([1, 3, 3, 0][random.below(4) as usize]);
        self.heading.iter_mut().zip(random.direction()).for_each(|(column, value)| column.push(value));
    }

    fn discs(&self) -> Discs<'_> {
        Discs { x: &self.x, y: &self.y, radius: &self.radius, layers: &self.layers }
    }

    fn walkers(&self) -> Walkers<'_> {
        Walkers {
            mass: &self.mass,
            collides: &self.collides,
            heading_x: &self.heading[0],
            heading_y: &self.heading[1],
            uniform: Default::default(),
        }
    }

    fn sorted_by(&self, grid: &mut FlatGrid, workers: Workers<'_>) -> Self {
        fn moved<T: Copy>(column: &[T], order: &[u32]) -> Vec<T> {
            order.iter().map(|&place| column[place as usize]).collect()
        }
        grid.rebuild_rows(self.discs(), &mut Default::default(), workers);
        let (rows, order) = (grid.rows(), grid.order());
        let (x, y, radius, layers) = (rows.x.to_vec(), rows.y.to_vec(), rows.radius.to_vec(), rows.layers.to_vec());
        assert!(x == moved(&self.x, order) && y == moved(&self.y, order));
        assert!(radius == moved(&self.radius, order) && layers == moved(&self.layers, order));
        let heading = self.heading.each_ref().map(|column| moved(column, order));
        Self { x, y, radius, layers, mass: moved(&self.mass, order), collides: moved(&self.collides, order), heading }
    }

    fn contacts(&self, grid: &FlatGrid, step: u64, workers: Workers<'_>) -> ([Vec<f32>; 3], u64) {
        let mut sums = [(); 3].map(|()| vec![f32::NAN; self.x.len()]);
        let [push_x, push_y, blocked] = sums.each_mut().map(Vec::as_mut_slice);
        let tests = gather_contacts(
            (grid, grid.rows().layers),
            self.walkers(),
            step,
            workers,
            Contacts { push_x, push_y, blocked },
        );
        (sums, tests)
    }
}

fn serial() -> Workers<'static> {
    Workers::serial(Simd::auto())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_contact_pass_sums_the_pair_rule(seed: u64, count in 0..1500_usize, is_one_kind: bool) {
        let (mut grid, mut agents) = (FlatGrid::default(), Agents::scattered(seed, count));
        if is_one_kind {
            agents.mass.iter_mut().skip(1).for_each(|mass| *mass = 2.0);
            [&mut agents.layers, &mut agents.collides].into_iter().for_each(|column| column.fill(1));
        }
        let agents = agents.sorted_by(&mut grid, serial());
        let is_kept = |row: &usize| row % if is_one_kind { 700 } else { 7 } != 3;
        (0..agents.x.len()).filter(|row| !is_kept(row)).for_each(|row| assert!(grid.remove(row as u32)));
        let (sums, _) = agents.contacts(&grid, seed, serial());
        for row in 0..agents.x.len() {
            let is_close = |other: &usize| (agents.x[row] - agents.x[*other]).abs() <= agents.radius[row] + agents.radius[*other];
            let others = (0..agents.x.len()).filter(is_kept).filter(|&other| other != row && is_kept(&row)).filter(is_close);
            let terms: Vec<_> = others.map(|other| contact_between(agents.discs(), agents.walkers(), row, other)).collect();
            for (field, sums) in sums.iter().enumerate() {
                let (sum, size) = terms.iter().fold((0.0, 0.0), |(sum, size), term| (sum + term[field], size + term[field].abs()));
                prop_assert!((sums[row] - sum).abs() <= 1e-4 * size, "row {row}: {} is not {sum}", sums[row]);
            }
        }
    }

    #[test]
    fn sorting_again_changes_nothing(seed: u64, count in 0..6000_usize) {
        let (mut grid, mut other) = (FlatGrid::default(), FlatGrid::default());
        let agents = Agents::scattered(seed, count);
        let sorted = agents.sorted_by(&mut grid, serial());
        let mut kept = grid.order().to_vec();
        kept.sort_unstable();
        prop_assert!(kept.into_iter().eq((0..).zip(&agents.x).filter(|(_, x)| !x.is_nan()).map(|(place, _)| place)));

        Agents::scattered(!seed, 500).sorted_by(&mut other, serial());
        sorted.sorted_by(&mut other, serial());
        prop_assert!(other.order().iter().zip(0..).all(|(&place, row)| place == row));
        prop_assert_eq!(grid.sorted().classes(), other.sorted().classes());
    }
}

#[test]
fn threads_and_vector_levels_change_no_bit() {
    for seed in 0..8 {
        let (mut agents, mut random) = (Agents::scattered(seed, 9000), Random::new(seed));
        for place in 0..1500 * (seed % 2) {
            let radius = if place % 3 == 0 && seed > 4 { 30.0 } else { 8.0 };
            agents.push(random.in_circle([5.0, 5.0], 20.0 * (place % 2) as f32), radius, &mut random);
        }
        if seed < 4 {
            // Long stretches of one kind, which tasks cut in different places.
            let is_odd = |row: usize| row.is_multiple_of(1500);
            agents.mass.iter_mut().enumerate().for_each(|(row, mass)| *mass = if is_odd(row) { 9.0 } else { 3.0 });
            [&mut agents.layers, &mut agents.collides].into_iter().for_each(|column| column.fill(1));
        }
        let outcome = |workers: Workers<'_>| {
            let mut grid = FlatGrid::default();
            let (sums, tests) = agents.sorted_by(&mut grid, workers).contacts(&grid, seed, workers);
            assert!(sums.iter().flatten().all(|sum| sum.is_finite()));
            (grid.order().to_vec(), sums.concat().into_iter().map(f32::to_bits).collect::<Vec<_>>(), tests)
        };
        let expected = outcome(serial());
        for (simd, threads) in Simd::all().into_iter().zip([2, 3, 8, 1, 64]) {
            assert!(outcome(Workers { executor: &Backwards(threads), simd }) == expected, "seed {seed}, {simd:?}");
        }
    }
}

#[test]
fn overlaps_are_shared_by_mass_and_block_only_ahead() {
    let pair = |masses: [f32; 2], heading_x: f32| {
        let discs = Discs { x: &[0.0, 12.0], y: &[0.0; 2], radius: &[8.0; 2], layers: &[1; 2] };
        let walkers = Walkers {
            mass: &masses,
            collides: &[1; 2],
            heading_x: &[heading_x; 2],
            heading_y: &[0.0; 2],
            uniform: Default::default(),
        };
        contact_between(discs, walkers, 0, 1).map(|term| (term * 1e4).round() / 1e4)
    };
    assert_eq!(pair([1.0, 3.0], 1.0), [-3.0, 0.0, 4.0]);
    assert_eq!(pair([1.0, f32::INFINITY], -1.0), [-4.0, 0.0, 0.0]);
    assert_eq!(pair([f32::INFINITY, 0.001], 0.0), [-2.0, 0.0, 0.0]);
    assert_eq!(pair([f32::INFINITY; 2], 0.0), [-2.0, 0.0, 0.0]);
}

#[test]
fn a_heap_that_collides_with_nothing_is_not_searched() {
    let (mut agents, mut random, mut grid) = (Agents::default(), Random::new(1), FlatGrid::default());
    (0..5000).for_each(|_| agents.push(random.in_circle([0.0; 2], 30.0), 8.0, &mut random));
    agents.collides.fill(0);
    let (sums, tests) = agents.sorted_by(&mut grid, serial()).contacts(&grid, 0, serial());
    assert!(tests == 0 && sums.concat().iter().all(|&sum| sum == 0.0));
}

#[test]
fn tasks_agree_on_heaps_where_coordinates_are_coarse() {
    for (seed, far) in (0..24).zip([5e5, 3e7, 2e8, 9e8].into_iter().cycle()) {
        let (mut agents, mut random) = (Agents::default(), Random::new(seed));
        for _ in 0..60 {
            let (center, width) = (random.in_circle([far, -far], 150.0), random.between(0.0, 60.0));
            (0..random.below(300)).for_each(|_| agents.push(random.in_circle(center, width), 8.0, &mut random));
        }
        // Makes the table wrap.
        agents.push([0.0; 2], 8.0, &mut random);
        let mut grid = FlatGrid::default();
        let agents = agents.sorted_by(&mut grid, serial());
        let in_tasks = agents.contacts(&grid, seed, Workers { executor: &Backwards(16), simd: Simd::auto() });
        assert!(in_tasks == agents.contacts(&grid, seed, serial()), "seed {seed}");
    }
}
