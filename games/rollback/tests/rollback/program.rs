//! The program as player 2, against a player 1 in the test.

use crate::{new_socket, terms};
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use throng_rollback::{Error, Peer};

fn start(bind: &str, peer: SocketAddr, flags: &str) -> Child {
    let mut program = Command::new(env!("CARGO_BIN_EXE_throng-rollback"));
    program.args(["2", "--bind", bind, "--peer", &peer.to_string()]).args(flags.split(' '));
    program.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The program, and the side that it plays against.
fn meet(steps: u64, flags: &str) -> (Child, Peer) {
    let socket = new_socket();
    let mut program = start("127.0.0.1:0", socket.address(), &format!("--steps {steps} {flags}"));
    let mut greeting = String::new();
    BufReader::with_capacity(1, program.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.split_whitespace().last().unwrap().parse().expect(&greeting);
    (program, Peer::new(terms(0, address, steps), socket).unwrap())
}

/// Waits for the program to end, and checks its status and that it said `words`.
fn ends_with(program: Child, status: i32, words: &str) {
    let output = program.wait_with_output().unwrap();
    let said = String::from_utf8_lossy(if status == 0 { &output.stdout } else { &output.stderr });
    assert!(output.status.code() == Some(status) && said.contains(words), "expected `{words}` in {output:?}");
}

fn play_out(peer: &mut Peer) -> Result<(), Error> {
    peer.run(|game| game.autopilot(0))
}

#[test]
fn the_autopilot_plays_to_the_same_hash_through_stray_datagrams() {
    let (program, mut peer) = meet(60, "--headless --timeout 120");
    let stray = UdpSocket::bind("127.0.0.1:0").unwrap();
    for bytes in [&[][..], b"hello", &[0xff; 5000]] {
        stray.send_to(bytes, peer.terms().peer).unwrap();
    }
    play_out(&mut peer).unwrap();
    ends_with(program, 0, &format!("hash {:016x}", peer.game().hash()));
}

#[test]
fn a_game_out_of_sync_is_reported_on_both_sides() {
    let (program, mut peer) = meet(10_000, "--headless --timeout 120 --seed 1");
    assert!(matches!(play_out(&mut peer), Err(Error::OutOfSync { step: 30, ours, theirs, .. }) if ours != theirs));
    ends_with(program, 1, "is out of sync: by step 30");
}

#[test]
fn a_player_who_drops_is_reported() {
    let (program, mut peer) = meet(10_000, "--headless --timeout 3");
    // This side can pass its eighth step only on the program's inputs.
    while peer.game().world().steps() < 20 && peer.ending().is_none() {
        peer.tick(&mut Default::default());
        std::thread::sleep(Duration::from_millis(5));
    }
    ends_with(program, 1, "dropped out at step");
}

#[test]
fn a_player_who_never_comes_is_reported() {
    let silent = new_socket();
    let program = start("127.0.0.1:0", silent.address(), "--headless --wait 1");
    ends_with(program, 1, &format!("nobody answered at {}", silent.address()));
}

#[test]
fn a_bad_address_is_refused_by_name() {
    let taken = new_socket();
    let address = taken.address();
    ends_with(start(&address.to_string(), address, "--headless"), 2, &format!("{address}: cannot listen there"));
    ends_with(start("nowhere", address, "--headless"), 2, "'nowhere'");
    // The check alone, which sends nothing.
    for peer in [address, ([127, 0, 0, 1], 0).into(), (std::net::Ipv6Addr::LOCALHOST, address.port()).into()] {
        assert!(matches!(taken.check_peer(peer), Err(Error::Address(named, _)) if named == peer), "{peer}");
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_key_in_the_window_walks_its_hero_in_the_other_game() {
    let (program, mut peer) = meet(90, "--timeout 120");
    let [_, before] = peer.game().positions();
    let xdotool = |words: &[&str]| {
        assert!(Command::new("timeout").args(["120", "xdotool"]).args(words).status().unwrap().success())
    };
    xdotool(&["search", "--sync", "--onlyvisible", "--name", "Co-op - Player 2", "windowfocus", "--sync"]);
    xdotool(&["keydown", "d"]);
    let ending = play_out(&mut peer);
    xdotool(&["keyup", "d"]);
    ending.unwrap();
    let [_, after] = peer.game().positions();
    assert!(after[0] > before[0] + 30.0, "it went from {before:?} to {after:?}");
    ends_with(program, 0, &format!("hash {:016x}", peer.game().hash()));
}
