//! The `throng` program. Each command is a module with its `Arguments` and a `main` that returns what to print.

#![forbid(unsafe_code)]

mod failure;
mod limits;
mod output;
mod positions;
mod run;
mod scenario;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::io::{self, Write};
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;

/// Runs the crowd in a 2D game. With no command, it runs a built-in horde and prints its profile.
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
}

fn main() -> ExitCode {
    let report = match Arguments::parse().command {
        None => run::main(&run::Arguments::default()),
        Some(Command::Run(arguments)) => run::main(&arguments),
    };
    match report.and_then(|report| print(&report)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            _ = writeln!(io::stderr(), "error: {failure}");
            ExitCode::from(2)
        }
    }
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
