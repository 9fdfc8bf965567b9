//! The stages that a wave goes through.

use serde::{Deserialize, Serialize};

/// How far a [`Wave`](crate::Wave) has got. One that comes again goes back to `Spawning`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum WaveStage {
    /// It has yet to begin.
    #[default]
    Waiting,
    /// It has begun, and has time left or agents owed.
    Spawning,
    /// It has spawned its last agent.
    Spawned,
    /// It has spawned its last agent, and none is alive.
    Cleared,
}
