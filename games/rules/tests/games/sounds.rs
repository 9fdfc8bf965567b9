//! The cues that the games give.

use crate::{VIEWPORT, press, start};
use std::collections::BTreeSet;
use throng::draw::Camera;
use throng_games::Sound::*;
use throng_games::{Cue, Cues, Event, Key, Session, Sound};

fn sounds(session: &Session) -> BTreeSet<Sound> {
    session.scene().cues.iter().map(|cue| cue.sound).collect()
}

/// The autopilot plays until it has made each of `wanted`.
#[track_caller]
fn hear(session: &mut Session, wanted: &[Sound], most_steps: u64) {
    let mut missing = BTreeSet::from_iter(wanted.iter().copied());
    for step in 0..most_steps {
        (step % 60 == 0).then(|| session.draw(VIEWPORT).unwrap());
        session.step_autopilot().unwrap();
        missing = &missing - &sounds(session);
        if missing.is_empty() {
            return;
        }
    }
    panic!("never heard {missing:?}");
}

#[test]
fn survivors_is_heard() {
    let mut session = start("survivors", None, 1);
    hear(&mut session, &[Shot, Hit, Death, Pickup, LevelUp], 1200);

    let (info, mut scene) = (session.info(), throng_games::Scene::new().unwrap());
    let mut game = (info.start)(session.setup(), &mut scene).unwrap();
    let world = game.world();
    let hero = world.agents().find(|agent| Some(agent.kind) == world.find_kind("hero")).unwrap().handle;
    game.world_mut().damage(hero, 5.0).unwrap();
    game.step(&Default::default(), &throng::exec::Serial).unwrap();
    game.observe(&mut scene).unwrap();
    assert!(scene.cues.iter().any(|cue| cue.sound == Hurt));
}

#[test]
fn defense_tells_of_building_refusing_selling_and_waves_once_each() {
    let mut session = start("defense", None, 1);
    let (tile, wall) = (Event::Click([200.0, 40.0]), Event::Click([136.0, 24.0]));
    for (events, heard) in [
        (&[Event::Button(0), tile][..], &[Build][..]),
        (&[wall], &[Refusal]),
        (&[], &[]),
        (&[tile, Event::Button(103)], &[Sell]),
        (&[Event::Key(Key::Enter)], &[]),
    ] {
        press(&mut session, events);
        assert_eq!(Vec::from_iter(sounds(&session)), heard, "{events:?}");
    }
    hear(&mut session, &[Warning, Shot, Death], 1800);
}

#[test]
fn the_island_and_holdout_are_heard() {
    hear(&mut start("island", None, 1), &[Chop, Death, Pickup], 900);
    let mut session = start("holdout", None, 1);
    press(&mut session, &[Event::Key(Key::Character('E')), Event::RightClick([2000.0; 2])]);
    assert!(sounds(&session).contains(&Order));
    hear(&mut session, &[Build], 300);
}

#[test]
fn any_number_of_events_make_one_cue_from_the_nearest_and_the_far_are_not_heard() {
    let camera = Camera::new([0.0; 2], [200.0; 2]);
    let heard = |places: &[[f32; 2]]| {
        let mut cues = Cues::default();
        cues.add_events(&camera, places, |&place| Some((Death, place)));
        Vec::from_iter(cues.iter())
    };
    assert_eq!(heard(&[[50.0, 0.0]; 1000]), [Cue { sound: Death, count: 1000, nearness: 1.0, pan: 0.5 }]);
    assert_eq!(heard(&[[-150.0, 0.0], [0.0, 175.0]]), [Cue { sound: Death, count: 2, nearness: 0.5, pan: -1.0 }]);
    assert_eq!(heard(&[[0.0, 201.0]]), []);
}
