//! `throng run`: steps a scenario or a save, and reports where the time went.

mod canvas;
mod frames;
mod picture;
mod report;

use crate::failure::Failure;
use crate::scenario::{Scenario, Scene};
use crate::{output, output_paths, positions};
use frames::Frames;
use picture::Still;
use report::Report;
use std::path::{Path, PathBuf};
use throng::World;
use throng::draw::Camera;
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
    /// Draw the map, the crowd and the fighting
    #[arg(long, value_name = "OUT.png")]
    png: Option<PathBuf>,
    /// Save the world after the last step
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save; a scenario then gives only the number of steps, the respawning and the view
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum SimdChoice {
    #[default]
    Auto,
    Off,
}

pub(crate) fn main(arguments: &Arguments) -> Result<String, Failure> {
    let executor = Rayon::new(arguments.threads.unwrap_or(0))?;
    let mut scene = start(arguments)?;
    check_outputs(arguments, &scene)?;
    scene.world.set_simd(match arguments.simd {
        SimdChoice::Auto => Simd::auto(),
        SimdChoice::Off => Simd::off(),
    });
    scene.world.profiler_mut().set_allocation_counter(throng_alloc::allocated);

    let (agents_at_start, steps) = (scene.world.len(), arguments.steps.map_or(scene.steps, u64::from));
    let frames = Frames::play(&mut scene, steps, &executor)?;
    let mut report = Report::of(&scene.world, &frames, agents_at_start, executor.threads());
    write_outputs(scene.world, scene.camera, arguments)?;
    report.peak_heap_bytes = throng_alloc::peak();
    Ok(if arguments.json { output::json(&report) } else { report.to_text(&scene.name) })
}

fn start(arguments: &Arguments) -> Result<Scene, Failure> {
    match (arguments.scenario.as_deref().map(Scenario::read).transpose()?, &arguments.load) {
        (Some(scenario), Some(save)) => scenario.resume(save, load(save)?),
        (None, Some(save)) => Ok(Scene::of_save(save.clone(), load(save)?)),
        (Some(scenario), None) => scenario.start(),
        (None, None) => Ok(Scene { files: Vec::new(), ..Scenario::built_in()?.start()? }),
    }
}

fn check_outputs(arguments: &Arguments, scene: &Scene) -> Result<(), Failure> {
    output_paths::check(&[&arguments.save, &arguments.positions, &arguments.png], &scene.files)?;
    // `--save` alone may name the loaded save: that saves the same world, further on.
    let loaded = arguments.load.clone().map(|save| (save, "the save that is loaded"));
    output_paths::check(&[&arguments.positions, &arguments.png], loaded.as_slice())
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

fn write_outputs(world: World, camera: Option<Camera>, arguments: &Arguments) -> Result<(), Failure> {
    if let Some(path) = &arguments.save {
        write_atomically(path, world.save())?;
    }
    if arguments.positions.is_none() && arguments.png.is_none() {
        return Ok(());
    }
    let still = Still::of(&world);
    // The text and the pixels take the world's place in memory, rather than adding to it.
    drop(world);
    if let Some(path) = &arguments.positions {
        write_atomically(path, positions::to_csv(still.discs.iter().map(|disc| (disc.point, disc.radius))))?;
    }
    if let Some(path) = &arguments.png {
        write_atomically(path, still.png(camera)?)?;
    }
    Ok(())
}
