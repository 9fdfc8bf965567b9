//! `throng play` and `throng replay`, and the menu of a bare `throng`.

pub(crate) mod play;
pub(crate) mod replay;
mod report;
#[cfg(feature = "games")]
pub(crate) mod window;

use crate::failure::Failure;
use throng_games::{Instruments, Options};

/// The size in pixels of a frame drawn with no window.
const HEADLESS_VIEWPORT: [f32; 2] = [1280.0, 720.0];

impl From<throng_games::Error> for Failure {
    fn from(error: throng_games::Error) -> Self {
        Self::new(error)
    }
}

/// A thread for each core, and this program's count of allocations.
fn usual_options() -> Options {
    let instruments =
        Instruments { timer: None, allocated: Some(throng_alloc::allocated), in_use: Some(throng_alloc::in_use) };
    Options { threads: 0, instruments, ..Options::default() }
}
