//! The `throng` program. Each command is a module with its `Arguments` and a `main` that returns what to print.

#![forbid(unsafe_code)]

mod failure;
#[cfg(feature = "headless-games")]
mod games;
mod inspect;
mod limits;
mod output;
mod output_paths;
mod positions;
mod run;
mod scenario;
mod tune;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::io::{self, Write};
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

/// Runs the crowd in a 2D game. With no command, it opens the games' menu, or without a display runs a built-in horde.
#[derive(Parser)]
#[command(name = "throng", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Step a crowd and print its profile
    Run(run::Arguments),
    /// Play one of the games, or let its autopilot
    #[cfg(feature = "headless-games")]
    Play(games::play::Arguments),
    /// Play a recording again and check its hashes
    #[cfg(feature = "headless-games")]
    Replay(games::replay::Arguments),
    /// Time each index on positions from your game, and say which to use
    Tune(tune::Arguments),
    /// Describe a map or a font, and list the images that it lacks
    Inspect(inspect::Arguments),
}

fn main() -> ExitCode {
    let report = match Arguments::parse().command {
        None => menu_or_horde(),
        Some(Command::Run(arguments)) => run::main(&arguments),
        #[cfg(feature = "headless-games")]
        Some(Command::Play(arguments)) => games::play::main(&arguments),
        #[cfg(feature = "headless-games")]
        Some(Command::Replay(arguments)) => games::replay::main(&arguments),
        Some(Command::Tune(arguments)) => tune::main(&arguments),
        Some(Command::Inspect(arguments)) => inspect::main(&arguments),
    };
    match report.and_then(|report| print(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
}

fn menu_or_horde() -> Result<String, Failure> {
    #[cfg(feature = "games")]
    if games::window::open_menu()? {
        return Ok(String::new());
    }
    run::main(&run::Arguments::default())
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(report: &str) -> Result<(), Failure> {
    match io::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format_args!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
