//! `throng run`: steps a scenario or a save, and reports where the time went.

mod picture;
mod report;

use crate::failure::Failure;
use crate::scenario::{DEFAULT_STEPS, Scenario};
use crate::{output, output_paths, positions};
use report::Report;
use std::path::{Path, PathBuf};
use throng::World;
use throng::exec::{Executor, Rayon, Simd};
use throng_assets::{Source, write_atomically};

#[derive(clap::Args, Default)]
pub(crate) struct Arguments {
    /// What to run [default: 100,000 agents that close in on one point]
    #[arg(value_name = "SCENARIO.toml")]
    scenario: Option<PathBuf>,
    /// Steps to run, 60 to a second [default: the scenario's, or 600]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    steps: Option<u32>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Whether to use the CPU's vector instructions
    #[arg(long, value_enum, default_value_t)]
    simd: SimdChoice,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write each agent's x, y and radius, in spawn order
    #[arg(long, value_name = "OUT.csv")]
    positions: Option<PathBuf>,
    /// Draw the map and the crowd
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// Save the world after the last step
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save; a scenario then gives only the number of steps
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SimdChoice {
    #[default]
    Auto,
    Off,
}

/// What the output files need of an agent. It is packed, since a list of these stands beside the whole world.
#[repr(C, packed)]
struct Agent {
    point: [f32; 2],
    radius: f32,
    /// The low bits of its kind, which choose its colour.
    crowd: u8,
}

pub(crate) fn main(arguments: &Arguments) -> Result<String, Failure> {
    output_paths::check(&[&arguments.save, &arguments.positions, &arguments.png], arguments.scenario.as_ref())?;
    let executor = Rayon::new(arguments.threads.unwrap_or(0))?;
    let (mut world, name, usual_steps) = start(arguments)?;
    world.set_simd(match arguments.simd {
        SimdChoice::Auto => Simd::auto(),
        SimdChoice::Off => Simd::off(),
    });
    world.profiler_mut().set_allocation_counter(throng_alloc::allocated);

    let agents_at_start = world.len();
    step(&mut world, arguments.steps.map_or(usual_steps, u64::from), &executor);
    let mut report = Report::of(&world, agents_at_start, executor.threads());
    write_outputs(world, arguments)?;
    report.peak_heap_bytes = throng_alloc::peak();
    Ok(if arguments.json { output::json(&report) } else { report.to_text(&name) })
}

/// The world before its first step, the file that it came from, and the steps to run unless told otherwise.
fn start(arguments: &Arguments) -> Result<(World, PathBuf, u64), Failure> {
    let scenario = arguments.scenario.as_deref().map(Scenario::read).transpose()?;
    if let Some(save) = &arguments.load {
        return Ok((load(save)?, save.clone(), scenario.map_or(DEFAULT_STEPS, |scenario| scenario.steps)));
    }
    let scenario = scenario.map_or_else(Scenario::built_in, Ok)?;
    Ok((scenario.build()?, scenario.path, scenario.steps))
}

fn load(save: &Path) -> Result<World, Failure> {
    // `Source` stops at 512 MiB, which guards against endless pipes but is too little for millions of agents.
    let bytes = if save.is_file() {
        std::fs::read(save).map_err(|error| Failure::in_file(save, format_args!("cannot be read: {error}")))?
    } else {
        Source::disk().bytes(save)?.into_owned()
    };
    World::load(&bytes).map_err(|error| Failure::in_file(save, error))
}

fn step(world: &mut World, steps: u64, executor: &Rayon) {
    let progress = output::progress(Some(steps));
    for _ in 0..steps {
        world.step(executor);
        progress.inc(1);
    }
    progress.finish_and_clear();
}

fn write_outputs(world: World, arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.save {
        write_atomically(path, world.save())?;
    }
    if arguments.positions.is_none() && arguments.png.is_none() {
        return Ok(());
    }
    let (agents, walls) = (in_spawn_order(&world), world.walls().cloned());
    // The text and the pixels take the world's place in memory, rather than adding to it.
    drop(world);
    if let Some(path) = &arguments.positions {
        write_atomically(path, positions::to_csv(agents.iter().map(|agent| (agent.point, agent.radius))))?;
    }
    if let Some(path) = &arguments.png {
        write_atomically(path, picture::png(walls.as_ref(), &agents)?)?;
    }
    Ok(())
}

fn in_spawn_order(world: &World) -> Vec<Agent> {
    let brief = |agent: throng::Agent| Agent { point: agent.position, radius: agent.radius, crowd: agent.kind.0 as u8 };
    let mut agents = Vec::with_capacity(world.len());
    // Only a game's save has reused slots, and so needs the memory for a sort.
    if world.agents().is_sorted_by_key(|agent| agent.handle.to_bits()) {
        agents.extend(world.agents().map(brief));
    } else {
        let mut whole = Vec::new();
        world.read(throng::Selection::all(), &mut whole);
        agents.extend(whole.into_iter().map(brief));
    }
    agents
}
