//! Two processes on a bad line.

use crate::{new_socket, restless, terms};
use ggrs::{Message, NonBlockingSocket};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use throng::random::Random;
use throng_games::CoopInput;
use throng_rollback::{Peer, Socket};

const STEPS: u64 = 300;
const LOST_IN_A_HUNDRED: u32 = 15;
/// Each way. The spread also puts datagrams out of order.
const DELAY_MILLISECONDS: std::ops::Range<u32> = 40..90;
/// Tells the second process the address of the first.
const FIRST_ADDRESS: &str = "THRONG_TEST_PEER";

/// Loses some of what it is given to send, and holds the rest back.
struct Lossy {
    socket: Socket,
    random: Random,
    held: Vec<(Instant, SocketAddr, Message)>,
}

impl NonBlockingSocket<SocketAddr> for Lossy {
    fn send_to(&mut self, message: &Message, peer: &SocketAddr) {
        if self.random.below(100) >= LOST_IN_A_HUNDRED {
            let delay = DELAY_MILLISECONDS.start + self.random.below(DELAY_MILLISECONDS.len() as u32);
            self.held.push((Instant::now() + Duration::from_millis(delay.into()), *peer, message.clone()));
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        for (_, peer, message) in self.held.extract_if(.., |(due, ..)| *due <= Instant::now()) {
            self.socket.send_to(&message, &peer);
        }
        self.socket.receive_all_messages()
    }
}

/// Plays one side to the end, and returns its hash.
fn play(player: usize, socket: Socket, other: SocketAddr) -> u64 {
    let socket = Lossy { socket, random: Random::new(player as u64), held: Vec::new() };
    let mut peer = Peer::new(terms(player, other, STEPS), socket).unwrap();
    let mut has_added = false;
    let pilot = |game: &throng_games::Coop| {
        // Held until a step takes it, which the swarm then shows.
        has_added |= game.world().len() > 1400;
        CoopInput { adds_enemies: player == 1 && !has_added && game.world().steps() >= 100, ..restless(game, player) }
    };
    peer.run(pilot).unwrap();
    let (world, rollbacks) = (peer.game().world(), peer.rollbacks());
    assert!(world.steps() == STEPS && world.len() > 1400, "{} agents at step {}", world.len(), world.steps());
    assert!(rollbacks >= 10, "only {rollbacks} rollbacks");
    eprintln!("player {player}: {rollbacks} rollbacks, hash {:016x}", peer.game().hash());
    peer.game().hash()
}

#[test]
fn two_processes_with_delay_and_loss_end_on_one_hash() {
    let socket = new_socket();
    if let Ok(first) = std::env::var(FIRST_ADDRESS) {
        println!("\naddress {}", socket.address());
        return println!("hash {}", play(1, socket, first.parse().unwrap()));
    }
    let mut second = Command::new(std::env::current_exe().unwrap());
    second.args(["two_processes_with_delay", "--nocapture"]).env(FIRST_ADDRESS, socket.address().to_string());
    let mut second = second.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(second.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut told = |what: &str| lines.find_map(|line| Some(line.strip_prefix(what)?.to_owned())).unwrap();

    let hash = play(0, socket, told("address ").parse().unwrap());
    assert_eq!(told("hash "), hash.to_string());
    assert!(second.wait().unwrap().success());
}
