//! What every benchmark shares. A benchmark is a function in its group's `BENCHMARKS` list:
//!
//! ```ignore
//! pub fn sorting(report: &mut Report) {
//!     let [ours, plain] = medians(9, [&mut || cpu_seconds(|| radix_sort()), &mut || cpu_seconds(|| std_sort())]);
//!     report.table(["sort", "time"], [["radix".into(), time(ours)], ["std".into(), time(plain)]]);
//!     report.at_least("The radix sort over std's", plain / ours, 3.0);
//! }
//! ```

mod chart;
mod measure;
mod memory;
pub mod page;
mod report;

pub use measure::*;
pub use memory::*;
pub use report::*;

use std::path::{Path, PathBuf};

/// A name for the command line, and the function that measures it.
pub type Benchmark = (&'static str, fn(&mut Report));

/// The root of the project.
pub fn project_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("bench/ lies inside the project")
}

/// A file of the corpus of outside maps and fonts, such as `grid-maps/8room_000.map`, if it is there.
pub fn corpus_file(name: &str) -> Option<PathBuf> {
    let beside_project = || project_folder().join("../shared/corpus");
    let folder = std::env::var_os("THRONG_CORPUS").map_or_else(beside_project, PathBuf::from);
    Some(folder.join(name)).filter(|file| file.exists())
}
