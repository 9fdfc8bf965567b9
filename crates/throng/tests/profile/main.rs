//! The profiler, on a timer that the tests move by hand.

use proptest::prelude::*;
use std::cell::Cell;
use std::hint::black_box;
use throng::profile::{Profiler, Summary};

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

thread_local! {
    static NANOSECONDS: Cell<u64> = const { Cell::new(0) };
}

const MILLISECOND: u64 = 1_000_000;

fn profiler() -> Profiler {
    let mut profiler = Profiler::default();
    profiler.set_timer(|| NANOSECONDS.get());
    profiler
}

fn section(profiler: &mut Profiler, name: &str, nanoseconds: u64) {
    let start = profiler.now();
    NANOSECONDS.set(NANOSECONDS.get() + nanoseconds);
    profiler.record(name, start);
}

fn step(profiler: &mut Profiler, nanoseconds: u64) {
    profiler.begin_step();
    section(profiler, "work", nanoseconds);
    profiler.end_step();
}

proptest! {
    #[test]
    fn percentiles_match_a_sorted_list(times in prop::collection::vec((0..u32::MAX, 0..32), 1..400)) {
        let mut times: Vec<u64> = times.into_iter().map(|(time, shift)| u64::from(time >> shift)).collect();
        let mut profiler = profiler();
        times.iter().for_each(|&time| step(&mut profiler, time));
        times.sort_unstable();
        let summary = profiler.summary();
        for (reported, percent) in [(summary.p50, 50), (summary.p99, 99), (summary.worst, 100)] {
            let exact = times[(times.len() * percent).div_ceil(100) - 1] as f32 / 1e9;
            prop_assert!((reported - exact).abs() <= 0.004 * exact, "p{percent} is {reported}, not {exact}");
        }
    }
}

#[test]
fn sections_count_in_a_step_and_outside_one() {
    let mut profiler = profiler();
    [1, 5, 2, 4].into_iter().for_each(|time| step(&mut profiler, time * MILLISECOND));
    section(&mut profiler, "draw", 8 * MILLISECOND);

    let summary = profiler.summary();
    assert_eq!((summary.steps, summary.mean, summary.worst, summary.last), (4, 0.003, 0.005, 0.004));
    let rows: Vec<_> = profiler.sections().map(|s| (s.name, s.calls, s.per_step, s.mean, s.last, s.worst)).collect();
    assert_eq!(rows, [("work", 4, 0.003, 0.003, 0.004, 0.005), ("draw", 1, 0.002, 0.008, 0.008, 0.008)]);
}

#[test]
fn allocations_are_those_of_the_latest_step() {
    let mut profiler = profiler();
    assert_eq!(profiler.summary().allocated, None);
    profiler.set_allocation_counter(throng_alloc::thread_allocated);
    for size in [1000, 300] {
        profiler.begin_step();
        black_box(vec![0_u8; size]);
        profiler.end_step();
    }
    let summary = profiler.summary();
    assert_eq!((summary.allocated, summary.allocated_in_all), (Some(300), Some(1300)));
}

#[test]
fn the_graph_holds_the_latest_steps_oldest_first() {
    let mut profiler = profiler();
    (1..=1000).for_each(|time| step(&mut profiler, time * MILLISECOND));
    let recent: Vec<f32> = profiler.recent_steps().collect();
    assert_eq!((recent.len(), recent[0], recent[239]), (240, 0.761, 1.0));
}

#[test]
fn a_warm_profiler_allocates_nothing_even_across_a_reset() {
    let mut profiler = profiler();
    step(&mut profiler, 1);
    let allocated = throng_alloc::allocated_by(|| {
        profiler.reset();
        assert_eq!((profiler.summary(), profiler.sections().count()), (Summary::default(), 0));
        (0..10_000).for_each(|time| step(&mut profiler, time * time * 1000));
    });
    assert_eq!(allocated, 0);
}

#[test]
fn endless_names_share_one_section() {
    let mut profiler = profiler();
    let long_name = "→".repeat(1000);
    section(&mut profiler, &long_name, 1);
    (1..1000).for_each(|number| section(&mut profiler, &format!("wave {number}"), 1));
    assert_eq!(profiler.sections().count(), 65);
    assert_eq!(profiler.section("other").map(|other| other.calls), Some(1000 - 64));
    assert_eq!(profiler.section(&long_name).map(|section| section.name.len()), Some(63));
}

#[test]
fn a_timer_that_runs_backwards_and_an_end_without_a_beginning_are_harmless() {
    let mut profiler = profiler();
    profiler.end_step();
    NANOSECONDS.set(MILLISECOND);
    profiler.begin_step();
    NANOSECONDS.set(0);
    profiler.end_step();
    assert_eq!((profiler.summary().steps, profiler.last_step()), (1, 0.0));
}

#[test]
fn the_default_timer_moves_and_the_profiler_crosses_threads() {
    let mut profiler = Profiler::default();
    profiler.begin_step();
    std::thread::sleep(std::time::Duration::from_millis(2));
    profiler.end_step();
    assert!(std::thread::scope(|scope| scope.spawn(|| profiler.last_step()).join().unwrap()) >= 0.002);
}
