//! Whole steps of a `World`.

use crate::hordes::{packed, scattered, step_seconds};
use crate::kit::{self, Report, best_of_ten, cpu_seconds, grouped, medians, percentile, ratio, time, wall_seconds};
use rivals::peers::{self, Side};
use rivals::race::{self, Op};
use throng::exec::{Rayon, Serial};
use throng::{Selection, Shape, World};

const HORDE: usize = 100_000;
/// Bytes in an agent's hot columns.
const HOT_BYTES: usize = 72;

pub fn against_the_plain_grid(report: &mut Report) {
    let mut world = packed(HORDE);
    let mut best_grid = || {
        let grids = peers::all().into_iter().filter(|peer| peer.side == Side::Grid);
        let race =
            race::run(grids.chain([super::separator::ours()]).collect(), "horde", HORDE, &[Op::Pairs], kit::cpu_clock);
        race.laps.iter().filter(|lap| lap.side == Side::Grid).map(|lap| lap.seconds).fold(f64::INFINITY, f64::min)
    };
    let (source, mut target) = (vec![1_u8; HORDE * HOT_BYTES], vec![0_u8; HORDE * HOT_BYTES]);
    let mut stream = || cpu_seconds(|| std::hint::black_box(&mut target).copy_from_slice(&source));
    let [step, grid, floor] = medians(3, [&mut || step_seconds(&mut world, 30), &mut best_grid, &mut stream]);

    world.profiler_mut().reset();
    step_seconds(&mut world, 60);
    let sections = world.profiler().sections().filter(|section| f64::from(section.per_step) > step / 100.0);
    let mut rows = vec![["A whole step".into(), time(step)]];
    rows.extend(sections.map(|section| [format!("of which: {}", section.name), time(section.per_step.into())]));
    rows.push(["The best scalar grid, only separating its horde".into(), time(grid)]);
    rows.push([format!("Copying the hot columns once, {HOT_BYTES} bytes an agent"), time(floor)]);
    report.table(["100,000 agents packed round a goal, one thread", "time"], rows);
    report.at_least("A whole step over the scalar grid", grid / step, 2.5);
}

pub fn threads(report: &mut Report) {
    let (mut alone, mut shared, pool) = (packed(HORDE), packed(HORDE), Rayon::new(2).expect("two threads"));
    let mut apart = [HORDE; 2].map(packed);
    let serially = |world: &mut World| (0..20).for_each(|_| world.step(&Serial));
    let [one, two, ceiling] = best_of_ten([
        &mut || wall_seconds(|| serially(&mut alone)) / 20.0,
        &mut || wall_seconds(|| (0..20).for_each(|_| shared.step(&pool))) / 20.0,
        &mut || {
            let [first, second] = &mut apart;
            let side_by_side = || {
                std::thread::scope(|scope| {
                    scope.spawn(|| serially(first));
                    serially(second);
                })
            };
            wall_seconds(side_by_side) / 40.0
        },
    ]);
    report.table(["threads", "a step of 100,000"], [["1".into(), time(one)], ["2".into(), time(two)]]);
    report.note(&format!("Two worlds that share nothing, one on each thread, reach {}.", ratio(one / ceiling)));
    report.at_least("Two threads over one", one / two, 1.5);
    report.require("Both end on one hash", alone.hash() == shared.hash());
}

pub fn scale(report: &mut Report) {
    let [mut small, mut medium, mut large, mut huge] = [10_000, HORDE, 400_000, 1_000_000].map(packed);
    let times = medians(
        5,
        [
            &mut || step_seconds(&mut small, 100),
            &mut || step_seconds(&mut medium, 20),
            &mut || step_seconds(&mut large, 5),
            &mut || step_seconds(&mut huge, 3),
        ],
    );
    let counts = [&small, &medium, &large, &huge].map(World::len);
    let each = [0, 1, 2, 3].map(|size| times[size] / counts[size] as f64);
    let rows = (0..4).map(|size| [grouped(counts[size]), time(times[size]), format!("{:.1} ns", each[size] * 1e9)]);
    report.table(["agents", "step", "an agent"], rows);
    let fit = (1.0 / 60.0 / each[2] / 1e4) as usize * 10_000;
    report.note(&format!("At the cost an agent of 400,000, about {} fill a 60 Hz step on one thread.", grouped(fit)));
    report.at_most("The time an agent at 1,000,000 over that at 100,000", each[3] / each[1], 1.5);
}

pub fn memory(report: &mut Report) {
    const AGENTS: usize = 1_000_000;
    let work = || _ = step_seconds(&mut scattered(AGENTS, 1.0), 10);
    kit::require_peak_memory(report, ["crowd", "memory"], AGENTS, 256, work);
}

pub fn pile(report: &mut Report) {
    // The same 600 steps each time. One step's time is the median of its three, or the percentile would pick out the
    // moments at which the machine was busy.
    let (mut piles, mut crowd) = ([(); 3].map(|()| scattered(HORDE, f32::INFINITY)), packed(HORDE));
    let (mut pile_steps, mut crowd_steps) = ([const { Vec::new() }; 3], Vec::new());
    for _ in 0..20 {
        for (pile, steps) in piles.iter_mut().zip(&mut pile_steps) {
            steps.extend((0..30).map(|_| step_seconds(pile, 1)));
            crowd_steps.push(step_seconds(&mut crowd, 6));
        }
    }
    let median = |step: usize| percentile(&pile_steps.each_ref().map(|steps| steps[step]), 50);
    let (worst, usual) = (percentile(&Vec::from_iter((0..600).map(median)), 99), percentile(&crowd_steps, 50));
    report.table(
        ["100,000 agents", "step"],
        [
            ["packed round a goal".into(), time(usual)],
            ["spawned on one point, 99th percentile of 600".into(), time(worst)],
        ],
    );
    report.at_most("The pile over the packed crowd", worst / usual, 4.0);
    let out = piles[0].count(Selection::outside(Shape::circle([0.0, 0.0], 500.0)));
    report.require(
        &format!("After 600 steps {} are over 500 units out (at least 10,000)", grouped(out)),
        out >= HORDE / 10,
    );
}
