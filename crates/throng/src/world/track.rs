//! What is kept of each agent from one check on its progress to the next.

use crate::store::Progress;
use serde::Serialize;

/// What is known of an agent's progress. It counts only while the agent is `Flags::TRACKED`.
#[derive(Clone, Copy, Debug, Default, Serialize)]
// Every slot has one, and padding would be a fifth of it.
#[repr(C, packed)]
pub(super) struct Track {
    /// Where it was when it last got on, or where its goal was when it was last there, and the step count's low bits then.
    pub(super) anchor: [f32; 2],
    pub(super) since: u32,
    pub(super) progress: Progress,
}
