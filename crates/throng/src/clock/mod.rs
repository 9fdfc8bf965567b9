//! Real time into fixed steps, and work spread over steps. All of it is usable without a `World`.
//!
//! ```
//! use throng::clock::{Clock, Latch};
//!
//! let (mut clock, mut jump) = (Clock::default(), Latch::default());
//! clock.set_speed(4.0)?;
//! jump.press();
//!
//! let mut jumps = 0;
//! for _ in 0..clock.advance(1.0 / 60.0)? {
//!     jumps += u32::from(jump.take());
//! }
//! assert_eq!((clock.steps(), jumps), (4, 1));
//! # Ok::<(), throng::Error>(())
//! ```

mod effects_budget;
mod fixed_step;
mod governor;
mod latch;
mod saved;
mod settings;
mod slicer;

pub use effects_budget::EffectsBudget;
pub use fixed_step::Clock;
pub use governor::{Limit, SpeedChange};
pub use latch::Latch;
pub use settings::ClockSettings;
pub use slicer::{Slicer, Turn};
