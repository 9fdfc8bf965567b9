//! Where a step's time and memory go. A `World` has a [`Profiler`], and a game can add sections of its own to it.
//!
//! ```
//! use throng::profile::Profiler;
//!
//! let mut profiler = Profiler::default();
//! profiler.begin_step();
//! let start = profiler.now();
//! // The game's own work goes here.
//! profiler.record("loot", start);
//! profiler.end_step();
//!
//! let summary = profiler.summary();
//! assert_eq!(summary.steps, 1);
//! assert!(profiler.section("loot").is_some_and(|loot| loot.last <= summary.last));
//! ```

mod histogram;
mod profiler;
mod sections;
mod timer;

pub use profiler::{Profiler, Summary};
pub use sections::Section;
pub use timer::Moment;
