//! Every figure on the manual's pages about performance, and the floors that they must keep.

#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports, reason = "one group uses only part of the kit"))]

#[cfg(feature = "c")]
mod c;
#[cfg(feature = "cliffs")]
mod cliffs;
#[cfg(feature = "combat")]
mod combat;
#[cfg(feature = "crowd")]
mod crowd;
#[cfg(feature = "crowds")]
mod crowds;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "frames")]
mod frames;
#[cfg(feature = "games")]
mod games;
#[cfg(any(feature = "crowd", feature = "routes"))]
mod grid;
#[cfg(any(feature = "crowd", feature = "crowds", feature = "routes", feature = "time"))]
mod hordes;
#[cfg(feature = "index")]
mod index;
mod kit;
#[cfg(feature = "patterns")]
mod patterns;
#[cfg(any(feature = "crowd", feature = "crowds"))]
#[path = "../../crates/throng/tests/world/quality.rs"]
mod quality;
#[cfg(any(feature = "crowd", feature = "index"))]
mod races;
#[cfg(feature = "routes")]
mod routes;
#[cfg(feature = "time")]
mod time;

use kit::{Benchmark, Report};
use std::process::ExitCode;

const GROUPS: &[(&str, &[Benchmark])] = &[
    #[cfg(feature = "frames")]
    ("frames", frames::BENCHMARKS),
    #[cfg(feature = "crowd")]
    ("crowd", crowd::BENCHMARKS),
    #[cfg(feature = "crowds")]
    ("crowds", crowds::BENCHMARKS),
    #[cfg(feature = "routes")]
    ("routes", routes::BENCHMARKS),
    #[cfg(feature = "index")]
    ("index", index::BENCHMARKS),
    #[cfg(feature = "combat")]
    ("combat", combat::BENCHMARKS),
    #[cfg(feature = "patterns")]
    ("patterns", patterns::BENCHMARKS),
    #[cfg(feature = "cliffs")]
    ("cliffs", cliffs::BENCHMARKS),
    #[cfg(feature = "time")]
    ("time", time::BENCHMARKS),
    #[cfg(feature = "draw")]
    ("draw", draw::BENCHMARKS),
    #[cfg(feature = "games")]
    ("games", games::BENCHMARKS),
    #[cfg(feature = "c")]
    ("c", c::BENCHMARKS),
];

const USAGE: &str = "usage: throng-bench [all | GROUP [BENCHMARK]] [SIZE...] [--write]

Exits 0 only where every ratio measured keeps its floor. Sizes, from 1,000 to 1,000,000 discs, replace
those of the races. --write puts the results into the manual. The groups and their benchmarks:";

/// A benchmark under its label, `GROUP NAME`.
type Labelled = (String, fn(&mut Report));

#[derive(Default)]
struct Request {
    benchmarks: Vec<Labelled>,
    sizes: Vec<usize>,
    write: bool,
}

impl Request {
    fn parse(arguments: impl Iterator<Item = String>) -> Option<Self> {
        let (mut request, mut names) = (Self::default(), Vec::new());
        for argument in arguments {
            match argument.parse() {
                Ok(size @ 1000..=1_000_000) => request.sizes.push(size),
                _ if argument == "--write" => request.write = true,
                _ if argument == "all" => {}
                _ => names.push(argument),
            }
        }
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        for &(group, benchmarks) in GROUPS {
            let chosen = benchmarks.iter().filter(|(name, _)| [group, name].starts_with(&names));
            request.benchmarks.extend(chosen.map(|&(name, run)| (format!("{group} {name}"), run)));
        }
        (!request.benchmarks.is_empty()).then_some(request)
    }
}

fn main() -> ExitCode {
    // Memory is measured with the allocator as a game has it.
    if !kit::is_measured_for_memory() {
        keep_freed_memory();
    }
    let Some(request) = Request::parse(std::env::args().skip(1)) else {
        eprintln!("{USAGE}");
        for (group, benchmarks) in GROUPS {
            eprintln!("  {group:9}{}", benchmarks.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" "));
        }
        return ExitCode::from(2);
    };

    println!("{}", kit::page::machine());
    let mut reports = Vec::new();
    for (label, run) in request.benchmarks {
        println!("\n## {label}");
        let mut report = Report::new(request.sizes.clone());
        let seconds = kit::wall_seconds(|| run(&mut report));
        eprintln!("({label} took {seconds:.1} s)");
        reports.push((label, report));
    }
    if request.write
        && let Err(error) = kit::page::write(&reports)
    {
        eprintln!("cannot write the manual: {error}");
        return ExitCode::from(2);
    }
    verdict(&reports)
}

fn verdict(reports: &[(String, Report)]) -> ExitCode {
    let kept: usize = reports.iter().map(|(_, report)| report.floors_kept).sum();
    let missed: usize = reports.iter().map(|(_, report)| report.shortfalls.len()).sum();
    println!("\n{kept} of {} floors hold", kept + missed);
    for (label, report) in reports {
        report.shortfalls.iter().for_each(|shortfall| println!("short in {label}: {shortfall}"));
    }
    if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Keeps freed memory in the process, so that rivals which allocate each frame pay no page faults.
fn keep_freed_memory() {
    // SAFETY: plain allocator settings, made before any other thread exists.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
    }
}
