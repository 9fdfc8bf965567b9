//! Survivors for two players over a network. GGRS exchanges the inputs, guesses the late ones, and says when to save,
//! go back and play again; all that the game adds is [`serve`], and a [`Socket`].
//!
//! This crate is an example to read and copy, and no library: its API may change in any release.

#![forbid(unsafe_code)]

mod peer;
mod requests;
mod socket;

pub use peer::{Peer, Terms};
pub use requests::{Rollback, serve};
pub use socket::Socket;

use std::net::SocketAddr;

/// Why a game could not start, or stopped before its end.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// An address cannot be used, for the reason given.
    #[error("{0}: {1}")]
    Address(SocketAddr, String),
    /// The other player never came.
    #[error("nobody answered at {0}")]
    NoAnswer(SocketAddr),
    /// The other player went silent.
    #[error("the player at {peer} dropped out at step {step}")]
    Dropped {
        /// Their address.
        peer: SocketAddr,
        /// The step that this side had reached.
        step: u64,
    },
    /// The two games are no longer the same.
    #[error(
        "the game at {peer} is out of sync: by step {step} its hash is {theirs:016x} and ours is {ours:016x}; \
         both need the same seed, steps and version, and each a different player"
    )]
    OutOfSync {
        /// The other player's address.
        peer: SocketAddr,
        /// The first step at which the hashes were compared and differed.
        step: i32,
        /// This game's hash.
        ours: u128,
        /// The other game's hash.
        theirs: u128,
    },
    /// The game failed.
    #[error(transparent)]
    Game(#[from] throng_games::Error),
    /// GGRS refused a call.
    #[error(transparent)]
    Session(#[from] ggrs::GgrsError),
}
