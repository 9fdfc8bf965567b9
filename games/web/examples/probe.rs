//! A module apart from the page, with no imports, that plays in a browser what the checks also play natively.

#![cfg(target_arch = "wasm32")]

#[path = "../../../crates/throng/tests/battle/scene.rs"]
mod scene;
#[path = "../../../crates/throng/tests/battle/tour.rs"]
mod tour;

use throng_games::{GAMES, Options, Session};

/// The hash of the battle that uses every system.
#[unsafe(no_mangle)]
pub extern "C" fn battle(enemies: usize, steps: u32) -> u64 {
    let world = tour::tour(enemies, steps.into()).expect("the battle plays");
    assert_eq!(world.simd().name(), "simd128");
    world.hash()
}

/// The hash of the game at this place in the menu, played by its autopilot from seed 0.
#[unsafe(no_mangle)]
pub extern "C" fn game(place: usize, steps: u32) -> u64 {
    let setup = GAMES[place].setup(None, 0).expect("a game has a stage");
    let mut session = Session::start(GAMES[place], &setup, Options::default()).expect("the game starts");
    (0..steps).for_each(|_| session.step_autopilot().expect("the game plays"));
    session.game().hash()
}
