//! Rollback, alone and between processes. Every socket here is on loopback, on a port that the system chose.

mod lossy;
mod program;
mod sync;

use std::net::SocketAddr;
use std::time::Duration;
use throng_games::{Coop, CoopInput};
use throng_rollback::{Socket, Terms};

/// Longer than any pause of a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

fn new_socket() -> Socket {
    Socket::bind("127.0.0.1:0".parse().unwrap()).unwrap()
}

fn terms(player: usize, peer: SocketAddr, steps: u64) -> Terms {
    Terms { player, peer, seed: 0, steps: Some(steps), wait: PATIENCE, timeout: PATIENCE }
}

/// The autopilot, with a swerve in every step so that no guess at it is right.
fn restless(game: &Coop, player: usize) -> CoopInput {
    let mut input = game.autopilot(player);
    input.movement[1] = input.movement[1].saturating_add((game.world().steps() % 7) as i8 * 10 - 30);
    input
}
