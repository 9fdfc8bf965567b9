use crate::{autopilot, press, stand_still, start, start_with};
use throng::{Filter, Presence, Selection, Shape};
use throng_games::{Options, Outcome, Playback, Session, Switches};

/// If a change to the simulation loses it, `throng play island --headless --seed N` tells which seeds win.
const WINNING_SEED: u64 = 1;

#[test]
fn the_autopilot_finishes_every_quest_across_a_save() {
    let mut live = start("island", None, WINNING_SEED);
    let world = live.game().world();
    assert!(world.len() > 200_000 && world.count(Filter::default()) < 4000);
    autopilot(&mut live, 2000);
    let mut resumed = Session::resume(live.info(), &live.save().unwrap().unwrap(), Options::default()).unwrap();
    [&mut live, &mut resumed].into_iter().for_each(|session| autopilot(session, 300));
    assert_eq!(resumed.game().hash(), live.game().hash());
    autopilot(&mut resumed, 36_000);
    assert_eq!(resumed.game().outcome(), Outcome::Won);
}

#[test]
fn plants_that_slept_are_the_right_age_on_waking_and_are_counted_all_along() {
    let mut session = start("island", None, 3);
    let world = session.game().world();
    let (far_off, age) = (Shape::circle([6500.0, 8192.0], 300.0), world.find_column::<f32>("age").unwrap());
    let (saplings, trees) = (world.find_kind("sapling").unwrap(), world.find_kind("trees").unwrap());
    let mut before = Vec::new();
    world.read(Selection::inside(far_off).kind(saplings), &mut before);
    let before: Vec<_> = before.iter().map(|sapling| (*sapling, world.value(age, sapling.handle).unwrap())).collect();
    assert!(before.len() > 5 && before.iter().all(|(sapling, _)| !sapling.is_awake));
    assert!(world.count(Filter::from(trees).presence(Presence::Asleep)) > 50_000);

    stand_still(&mut session, 3600);
    // With sleep switched off, everything wakes where it stands.
    session.set_switches(Switches { sleep: false, ..session.switches() }).unwrap();
    (0..31).for_each(|_| press(&mut session, &[]));
    let (world, seconds) = (session.game().world(), session.steps() as f32 / 60.0);
    for (sapling, was) in before {
        match world.value(age, sapling.handle) {
            Some(now) => assert!((0.0..=0.51).contains(&(was + seconds + 0.005 - now)), "{was} became {now}"),
            None => {
                let tree = Selection::inside(Shape::circle(sapling.position, 0.0)).kind(trees);
                assert!(was + seconds >= 240.0 && world.count(tree) == 1);
            }
        }
    }
}

#[test]
fn a_replay_that_goes_astray_is_caught_within_a_second() {
    let mut session = start_with("island", None, 1, Options { record: true, ..Options::default() });
    stand_still(&mut session, 130);
    let mut replay = session.replay().unwrap();
    replay.inputs[0].0.set_movement([1.0, 0.0]);
    let drift = Playback::run(session.info(), &replay, Options::default(), |_| ()).unwrap().drift.unwrap();
    assert_eq!((drift.last_agreed, drift.step), (Some(0), 60));
}
