//! GGRS's sync test goes back and plays every step again several times, and compares the hashes.

use crate::restless;
use ggrs::{GgrsError, SessionBuilder, SyncTestSession};
use throng::exec::Serial;
use throng_games::{Coop, CoopInput, CoopSnapshot, Outcome};
use throng_rollback::{Rollback, serve};

fn sync_test(distance: usize) -> SyncTestSession<Rollback> {
    SessionBuilder::new().with_check_distance(distance).start_synctest_session().unwrap()
}

fn frame(session: &mut SyncTestSession<Rollback>, game: &mut Coop, adds_enemies: bool) -> Result<(), GgrsError> {
    for player in 0..2 {
        session.add_local_input(player, CoopInput { adds_enemies, ..restless(game, player) })?;
    }
    serve(game, session.advance_frame()?, u64::MAX).unwrap();
    Ok(())
}

#[test]
fn a_sync_test_over_ten_thousand_agents_finds_no_mismatch() {
    let (mut session, mut game) = (sync_test(7), Coop::new(1, 0).unwrap());
    let mut deaths = 0;
    for step in 0..150 {
        frame(&mut session, &mut game, step < 6).unwrap();
        let awake = game.world().count(throng::Filter::default());
        assert!(step < 6 || awake > 10_000, "{awake} agents at step {step}");
        deaths += game.world().events().deaths().len();
    }
    assert_eq!((game.world().steps(), game.outcome()), (150, Outcome::Running));
    assert!(deaths > 0, "there was no fighting");
}

#[test]
fn level_ups_survive_rollback() {
    let (mut session, mut game) = (sync_test(3), Coop::new(1, 0).unwrap());
    let mut before = CoopSnapshot::default();
    // Played plainly up to the first offer, and then again from a little before it.
    while game.hud().panel.is_none() {
        assert!(game.world().steps() < 3000, "no level-up came");
        if game.world().steps().is_multiple_of(50) {
            game.snapshot(&mut before);
        }
        game.step([0, 1].map(|player| restless(&game, player)), &Serial).unwrap();
    }
    game.restore(&before);
    let mut offers = 0;
    for _ in 0..60 {
        frame(&mut session, &mut game, false).unwrap();
        offers += usize::from(game.hud().panel.is_some());
    }
    assert_eq!(offers, 1, "the offer came, and was taken in the next step");
}

#[test]
fn the_sync_test_finds_a_step_that_was_not_rolled_back() {
    let (mut session, mut game) = (sync_test(3), Coop::new(1, 0).unwrap());
    let found = (0..20).find_map(|_| {
        (0..2).for_each(|player| session.add_local_input(player, CoopInput::default()).unwrap());
        let mut requests = match session.advance_frame() {
            Ok(requests) => requests,
            Err(error) => return Some(error),
        };
        requests.retain(|request| !matches!(request, ggrs::GgrsRequest::LoadGameState { .. }));
        serve(&mut game, requests, u64::MAX).unwrap();
        None
    });
    assert!(matches!(found, Some(GgrsError::MismatchedChecksum { .. })), "{found:?}");
}

#[test]
fn both_players_see_one_game_whatever_they_draw_or_send() {
    let mut games = [0, 1].map(|player| Coop::new(3, player).unwrap());
    let wild = CoopInput { movement: [i8::MIN, i8::MAX], choice: u8::MAX, adds_enemies: false };
    for _ in 0..60 {
        games[0].draw([640.0, 360.0], 0.5, &Default::default()).unwrap();
        games.iter_mut().for_each(|game| game.step([CoopInput::default(), wild], &Serial).unwrap());
    }
    assert_eq!(games[0].hash(), games[1].hash());
    let [still, walker] = games[0].positions();
    assert!(walker[1] > still[1] + 30.0, "only the second hero walked");
    assert!(Coop::new(3, 2).is_err());
}
