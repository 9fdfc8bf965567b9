//! `throng tune`: times each index on positions from a game, and says which to use.

mod trial;
mod workload;

use crate::failure::Failure;
use crate::limits::Rule;
use crate::{output, positions};
use serde::Serialize;
use std::fmt::Write;
use std::path::PathBuf;
use trial::Timing;
use workload::Workload;

/// An index on its defaults is advised over a fixed cell size that beats it by less than this, since the defaults
/// follow the scene as it changes.
const WORTH_FIXING: f64 = 1.15;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// CSV with the columns x, y and, optionally, radius.
    #[arg(value_name = "POSITIONS.csv")]
    positions: PathBuf,
    /// The share of bodies that move in a frame.
    #[arg(long, value_name = "PERCENT", default_value_t = 100.0, value_parser = percent)]
    moving: f32,
    /// Range queries in a frame, and as many for the nearest. [default: one for ten bodies, up to 1000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    queries: Option<u32>,
    /// The radius of a range query. [default: one that takes in about 30 bodies]
    #[arg(long, value_parser = size)]
    range: Option<f32>,
    /// The radius of bodies that the file gives none.
    #[arg(long, default_value_t = 8.0, value_parser = size)]
    radius: f32,
    /// Leaves the search for all overlapping pairs out of the frame.
    #[arg(long)]
    no_pairs: bool,
    /// Prints one JSON object.
    #[arg(long)]
    json: bool,
}

fn percent(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=100.0).contains(value)).ok_or("it must be between 0 and 100")
}

fn size(text: &str) -> Result<f32, String> {
    Rule::Size.check(text.parse().unwrap_or(f32::NAN)).map_err(|rule| format!("it must be {rule}"))
}

#[derive(Serialize)]
struct Report {
    bodies: usize,
    moving: usize,
    pairs: bool,
    queries: usize,
    range: f32,
    notes: Vec<String>,
    /// Rust code that makes the index to use.
    advice: String,
    /// Fastest first.
    ranking: Vec<Timing>,
}

pub(crate) fn main(arguments: &Arguments) -> Result<String, Failure> {
    let spots = positions::read(&arguments.positions)?;
    if spots.is_empty() {
        return Err(Failure::in_file(&arguments.positions, "there are no positions to time"));
    }
    let (workload, mut notes) = Workload::new(&spots, arguments)?;
    if cfg!(debug_assertions) {
        notes.push("This is a debug build, whose times mislead. Build with --release.".into());
    }
    let mut ranking = trial::time_every_index(&workload)?;
    ranking.sort_by(|a, b| a.frame_ms.total_cmp(&b.frame_ms));
    let report = Report {
        bodies: spots.len(),
        moving: workload.movers.len(),
        pairs: workload.finds_pairs,
        queries: workload.query_points.len(),
        range: workload.range,
        notes,
        advice: advised(&ranking).constructor(),
        ranking,
    };
    Ok(if arguments.json { output::json(&report) } else { report.text() })
}

fn advised(ranking: &[Timing]) -> &Timing {
    let mut close_to_fastest =
        ranking.iter().take_while(|timing| timing.frame_ms <= ranking[0].frame_ms * WORTH_FIXING);
    close_to_fastest.find(|timing| timing.cell_size.is_none()).unwrap_or(&ranking[0])
}

impl Report {
    fn text(&self) -> String {
        let Self { bodies, moving, queries, range, .. } = self;
        let pairs = if self.pairs { "finds all pairs, " } else { "" };
        let mut text = format!(
            "{bodies} bodies. A frame moves {moving}, {pairs}and asks {queries} times each for the nearest and for \
             all within {range}.\n"
        );
        self.notes.iter().for_each(|note| _ = writeln!(text, "{note}"));
        text += "\nindex     cell size  moved by    frame ms     update      pairs    queries\n";
        for timing in &self.ranking {
            let Timing { index, moved_by, frame_ms, update_ms, pairs_ms, queries_ms, .. } = timing;
            let cell_size = timing.cell_size.map_or("default".into(), |size| size.to_string());
            let estimated = if timing.estimated { "  (estimated from a sample)" } else { "" };
            _ = writeln!(
                text,
                "{index:8}  {cell_size:>9}  {moved_by:8} {frame_ms:11.3}{update_ms:11.3}{pairs_ms:11.3}{queries_ms:11.3}{estimated}"
            );
        }
        text + &format!("\nUse {}.\n", self.advice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixed_cell_size_is_advised_only_where_it_clearly_wins() {
        let timing = |cell_size, frame_ms| Timing { index: "HashGrid", cell_size, frame_ms, ..Timing::default() };
        let advice = |on_defaults| advised(&[timing(Some(32.0), 1.0), timing(None, on_defaults)]).constructor();
        assert_eq!([1.1, 1.2].map(advice), ["HashGrid::default()", "HashGrid::with_cell_size(32.0)"]);
    }
}
