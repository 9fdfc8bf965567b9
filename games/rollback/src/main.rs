//! Survivors for two: start it once as player 1 and once as player 2.

#![forbid(unsafe_code)]

mod window;

use clap::{Parser, value_parser};
use std::error::Error;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::time::Duration;
use throng_rollback::{Peer, Socket, Terms};

/// The default ports of players 1 and 2.
const PORTS: [u16; 2] = [7001, 7002];

/// Survivors for two players over a network, with rollback. Start it once as each player.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Which hero you are: 1 or 2
    #[arg(value_parser = value_parser!(u8).range(1..=2))]
    player: u8,
    /// The one address to listen on [default: 127.0.0.1:7001 for player 1, and :7002 for player 2]
    #[arg(long, value_name = "IP:PORT")]
    bind: Option<SocketAddr>,
    /// The other player's address [default: theirs on 127.0.0.1]
    #[arg(long, value_name = "IP:PORT")]
    peer: Option<SocketAddr>,
    /// Where all chance comes from; both players need the same
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Let the autopilot play, with no window
    #[arg(long)]
    headless: bool,
    /// Stop, and close the window, after this many steps; both players need the same
    #[arg(long)]
    steps: Option<u64>,
    /// How long to wait for the other player to come
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    wait: u32,
    /// How long a silence makes the other player count as dropped
    #[arg(long, value_name = "SECONDS", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    timeout: u32,
}

impl Arguments {
    /// This player's address and the other's.
    fn addresses(&self) -> [SocketAddr; 2] {
        let default_of = |player: u8| SocketAddr::from((Ipv4Addr::LOCALHOST, PORTS[usize::from(player - 1)]));
        [self.bind.unwrap_or(default_of(self.player)), self.peer.unwrap_or(default_of(3 - self.player))]
    }

    fn open(&self) -> Result<Peer, throng_rollback::Error> {
        let [own, peer] = self.addresses();
        let socket = Socket::bind(own)?;
        socket.check_peer(peer)?;
        _ = writeln!(io::stderr(), "player {} waits for {peer} on {}", self.player, socket.address());
        let [wait, timeout] = [self.wait, self.timeout].map(|seconds| Duration::from_secs(seconds.into()));
        let player = usize::from(self.player - 1);
        Peer::new(Terms { player, peer, seed: self.seed, steps: self.steps, wait, timeout }, socket)
    }
}

fn play(mut peer: Peer, is_headless: bool) -> Result<(), Box<dyn Error>> {
    if is_headless {
        let player = peer.terms().player;
        peer.run(|game| game.autopilot(player))?;
    } else {
        window::play(&mut peer)?;
    }
    // A player who closes the window in mid-game has only a guess to show.
    if peer.is_settled() {
        let (game, rollbacks) = (peer.game(), peer.rollbacks());
        let (outcome, steps) = (format!("{:?}", game.outcome()).to_lowercase(), game.world().steps());
        writeln!(io::stdout(), "outcome {outcome}\nsteps {steps}\nrollbacks {rollbacks}\nhash {:016x}", game.hash())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let fail = |error: &dyn Error, status: u8| {
        _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::from(status)
    };
    match arguments.open().map(|peer| play(peer, arguments.headless)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => fail(&*error, 1),
        Err(error) => fail(&error, 2),
    }
}

#[test]
fn by_default_the_players_find_each_other_on_loopback() {
    let [[first, first_calls], [second, second_calls]] =
        ["1", "2"].map(|player| Arguments::parse_from(["throng-rollback", player]).addresses());
    assert_eq!((first_calls, second_calls), (second, first));
    assert!(first != second && first.ip().is_loopback() && second.ip().is_loopback());
}

#[test]
fn the_commands_of_the_manual_start_both_players() {
    let commands = include_str!("../../../docs/co-op.md").lines().filter(|line| line.starts_with("cargo run"));
    let player = |line: &str| {
        let words = line.split_whitespace().take_while(|&word| word != "#");
        Arguments::parse_from(words.skip_while(|&word| word != env!("CARGO_PKG_NAME")).filter(|&word| word != "--"))
            .player
    };
    assert_eq!(commands.map(player).collect::<Vec<_>>(), [1, 2]);
}
