//! Sorting, against a plain stable sort.

use proptest::prelude::*;
use throng::draw::{DrawList, DrawSettings, Look, Sorting, Sprite};
use throng::exec::Executor;
use throng::random::Random;

use crate::scene::*;

const SORTS: [Sorting; 3] = [Sorting::Auto, Sorting::Insertion, Sorting::Radix];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn every_sort_gives_the_plain_order(
        seed: u64,
        count in prop_oneof![0..20usize, 150..1500usize],
        layers in prop_oneof![1..4u32, Just(70)],
        speed in prop_oneof![Just(0.0f32), Just(0.05), Just(30.0)],
        snap in prop_oneof![Just(1e-4f32), Just(25.0)],
        y_up: bool,
    ) {
        for sorting in SORTS {
            let mut random = Random::new(seed);
            let mut list = DrawList::new(DrawSettings::default().sorting(sorting)).unwrap();
            // The tall ones reach into view from far outside it.
            let looks: Vec<_> = (0..layers).map(|layer| {
                let side = if layer == 1 { 900 } else { 8 };
                (list.add_look(Look::new(square(0, side)).layer(255 - 3 * layer as u8)).unwrap(), f32::from(side))
            }).collect();
            let mut things: Vec<_> = (0..count)
                .map(|_| (random.below(layers) as usize, random.in_circle([0.0, 0.0], 300.0), random.below(200)))
                .collect();
            for frame in 0..6 {
                let camera = camera().center([frame as f32 * 3.0, frame as f32]).y_up(y_up);
                things.iter_mut().for_each(|thing| thing.1 = random.in_circle(thing.1, speed));
                if frame == 4 && count > 0 {
                    things.swap_remove(0);
                }
                let position = |number: usize| things[number].1.map(|value| (value / snap).round() * snap);
                draw_from(&mut list, &camera, things.iter().enumerate().map(|(number, &(look, _, id))| {
                    numbered(Sprite::new(looks[look].0, position(number)).id(id.into()), number)
                }));

                let mut expected: Vec<usize> = (0..things.len()).filter(|&number| (0..2).all(|axis| {
                    let reach = (camera.viewport[axis] + looks[things[number].0].1) / 2.0;
                    (position(number)[axis] - camera.center[axis]).abs() <= reach
                })).collect();
                let key = |number: usize| {
                    let y = position(number)[1];
                    (layers as usize - things[number].0, if y_up { -y } else { y }, things[number].2)
                };
                expected.sort_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap());
                prop_assert_eq!(numbers(&list), expected, "{:?}, frame {}", sorting, frame);
            }
        }
    }
}

/// Runs the last task first, and has the work cut for this many threads.
struct Backward(usize);

impl Executor for Backward {
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).rev().for_each(task);
    }

    fn threads(&self) -> usize {
        self.0
    }
}

#[test]
fn a_large_frame_has_the_plain_order_however_it_is_spread_and_shared_out() {
    for (spread, snap, threads) in [(140.0, 1e-4, 1), (140.0, 1e-4, 3), (0.5, 1e-6, 2), (140.0, 20.0, 40)] {
        let (mut list, mut random) = (DrawList::default(), Random::new(threads as u64));
        let looks = [0, 7, 255].map(|layer| list.add_look(Look::new(square(0, 8)).layer(layer)).unwrap());
        let mut thing = || {
            let (look, y) = ([0, 1, 1, 1, 1, 2][random.below(6) as usize], random.between(-spread, spread));
            (look, (y / snap).round() * snap, random.below(9000))
        };
        let things: Vec<(usize, f32, u32)> = (0..30_000).map(|_| thing()).collect();
        let sprite = |number: usize, (look, y, id): (usize, f32, u32)| {
            numbered(Sprite::new(looks[look], [0.0, y]).id(id.into()), number)
        };
        list.begin(&camera(), 1.0).unwrap();
        list.add_all(things.iter().enumerate().map(|(number, &thing)| sprite(number, thing))).unwrap();
        list.finish_on(&Backward(threads));

        let mut expected: Vec<usize> = (0..things.len()).collect();
        expected.sort_by(|&a, &b| things[a].partial_cmp(&things[b]).unwrap());
        assert!(numbers(&list) == expected, "spread {spread}, snap {snap}");
    }
}

#[test]
fn equal_y_does_not_flicker() {
    for (sorting, others) in SORTS.into_iter().flat_map(|sorting| [(sorting, 10), (sorting, 1000)]) {
        let (mut list, look) = list_with(Look::new(square(0, 8)));
        list.set_settings(DrawSettings::default().sorting(sorting)).unwrap();
        let mut random = Random::new(1);
        let mut storage = vec![(0, [0.0, 10.0]), (1, [1.0, 10.0]), (2, [-1.0, 10.0])];
        storage.extend((3..others + 3).map(|id| (id, random.in_circle([0.0, 0.0], 100.0))));
        for _ in 0..10 {
            draw(&mut list, storage.iter().map(|&(id, point)| numbered(Sprite::new(look, point).id(id as u64), id)));
            assert_eq!(numbers(&list).into_iter().filter(|&id| id < 3).collect::<Vec<_>>(), [0, 1, 2]);
            storage.swap_remove(storage.iter().position(|&(id, _)| id >= 3).unwrap());
            storage.sort_by_cached_key(|_| random.bits());
        }
    }
}

#[test]
fn insertion_takes_a_calm_scene_and_radix_a_busy_or_a_large_one() {
    // About a quarter are in view.
    let scenes = [(5000, 0.0, Sorting::Insertion), (5000, 20.0, Sorting::Radix), (160_000, 0.0, Sorting::Radix)];
    for (count, speed, winner) in scenes {
        let (mut list, look) = list_with(Look::new(square(0, 8)));
        let mut random = Random::new(2);
        let mut points: Vec<_> = (0..count).map(|_| random.in_circle([0.0, 0.0], 400.0)).collect();
        for frame in 0..4 {
            points.iter_mut().for_each(|point| *point = random.in_circle(*point, speed));
            let panned = camera().center([frame as f32, 0.0]);
            let stats = draw_from(&mut list, &panned, points.iter().map(|&point| Sprite::new(look, point)));
            assert_eq!(stats.sorted_by, if frame == 0 { Sorting::Radix } else { winner });
        }
    }
}
