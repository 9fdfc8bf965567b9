//! Separates 50,000 entities, `Transform` updates included, with `bevy_throng` and with a k-d tree that is rebuilt
//! every step, as bevy_spatial's is. Exits with 1 if a ratio is short.
//!
//! `cargo run --release --package bevy_throng_bench [THREADS]`; with no argument, on one thread and then on two.

mod rival;

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy::time::TimeUpdateStrategy;
use bevy_throng::prelude::*;
use bevy_throng::throng::crowd::Separator;
use bevy_throng::throng::random::Random;
use std::error::Error;
use std::process::{Command, ExitCode};
use std::time::Instant;

const ENTITIES: usize = 50_000;
const RADIUS: f32 = 8.0;
/// Each scene's name, and the share of the ground that its discs would cover if none overlapped.
const SCENES: [(&str, f32); 2] = [("loose", 0.4), ("packed", 0.9)];
const FLOOR: f64 = 5.0;
const ROUNDS: usize = 10;
/// Frames of a round, each with one step.
const WARM_FRAMES: u32 = 3;
const TIMED_FRAMES: u32 = 12;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let outcome = match std::env::args().nth(1) {
        None => race_in_new_processes(),
        Some(threads) => match threads.parse() {
            Ok(threads @ 1..=256) => race(threads),
            _ => Err(format!("the number of threads is '{threads}', but must be from 1 to 256").into()),
        },
    };
    outcome.map(|holds| ExitCode::from(u8::from(!holds))).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

/// Bevy's pool is made once in a process.
fn race_in_new_processes() -> Outcome<bool> {
    let program = std::env::current_exe()?;
    ["1", "2"]
        .into_iter()
        .try_fold(true, |holds, threads| Ok(Command::new(&program).arg(threads).status()?.success() && holds))
}

fn race(threads: usize) -> Outcome<bool> {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let mut holds = true;
    for (name, cover) in SCENES {
        let mut random = Random::new(1);
        let reach = RADIUS * (ENTITIES as f32 / cover).sqrt();
        let start: Vec<[f32; 2]> = (0..ENTITIES).map(|_| random.in_circle([0.0, 0.0], reach)).collect();
        let mut best = [f64::INFINITY; 4];
        for round in 0..ROUNDS {
            let apps = [
                with_throng(&start, false)?,
                with_throng(&start, true)?,
                rival::app(&start, rival::ask_crate),
                rival::app(&start, rival::walk),
            ];
            // The first to run finds the other cores idle and slow to wake, so that turn goes round.
            let mut turns: Vec<_> = apps.into_iter().zip(&mut best).collect();
            let first = round % turns.len();
            turns.rotate_left(first);
            for (app, best) in turns {
                *best = best.min(frame_seconds(app, &start)?);
            }
        }
        let [ours, interpolated, tree, walked] = best.map(|seconds| seconds * 1e3);
        let verdict = if tree / ours >= FLOOR { "ok" } else { "SHORT" };
        println!("{ENTITIES} entities, {name}, {threads} thread(s): bevy_throng {ours:.2} ms a frame");
        println!("  kd-tree                   {tree:6.2} ms  {:4.1}x  floor {FLOOR}x: {verdict}", tree / ours);
        println!("  its tree, walked by hand  {walked:6.2} ms  {:4.1}x", walked / ours);
        println!("  bevy_throng, interpolated {interpolated:6.2} ms  kd-tree takes {:.1}x that", tree / interpolated);
        holds &= tree / ours >= FLOOR;
    }
    Ok(holds)
}

fn headless_app() -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

fn place([x, y]: [f32; 2]) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

/// The plugin runs its whole step. The floor is kept without interpolation, since the rival has none.
fn with_throng(start: &[[f32; 2]], interpolates: bool) -> Outcome<App> {
    let mut app = headless_app();
    app.add_plugins(ThrongPlugin::default().interpolation(interpolates));
    // Interpolation writes every `Transform` in a frame that ends between two steps, as real ones do.
    let mut time = app.world_mut().resource_mut::<Time<Fixed>>();
    let half_step = time.timestep() / 2;
    time.accumulate_overstep(half_step);
    let kind = app.world_mut().resource_mut::<Throng>().add_kind(Kind::default().radius(RADIUS))?;
    app.world_mut().spawn_batch(start.iter().map(|&point| (Agent::new(kind), place(point))));
    Ok(app)
}

/// The mean elapsed time of a whole frame. An app whose `Transform`s have not come apart is an error.
fn frame_seconds(mut app: App, start: &[[f32; 2]]) -> Outcome<f64> {
    (0..WARM_FRAMES).for_each(|_| app.update());
    let began = Instant::now();
    (0..TIMED_FRAMES).for_each(|_| app.update());
    let seconds = began.elapsed().as_secs_f64() / f64::from(TIMED_FRAMES);

    let mut transforms = app.world_mut().query::<&Transform>();
    let end: Vec<[f32; 2]> = transforms.iter(app.world()).map(|at| at.translation.truncate().into()).collect();
    let left = total_push(&end)? / total_push(start)?;
    if left < 0.5 { Ok(seconds) } else { Err(format!("a contender left {left} of the overlap").into()) }
}

fn total_push(positions: &[[f32; 2]]) -> Outcome<f32> {
    let mut pushes = vec![[0.0; 2]; ENTITIES];
    Separator::default().pushes(positions, &vec![RADIUS; ENTITIES], &mut pushes)?;
    Ok(pushes.into_iter().map(|push| Vec2::from(push).length()).sum())
}
