use crate::{press, stand_still, start, stat};
use throng_games::{Event, Outcome};

#[test]
fn standing_still_loses() {
    for seed in 1..=3 {
        assert_eq!(stand_still(&mut start("survivors", None, seed), 18_000), Outcome::Lost, "seed {seed}");
    }
}

#[test]
fn space_adds_a_thousand() {
    let mut session = start("survivors", None, 1);
    press(&mut session, &[]);
    let before: u32 = stat(&session, "Swarm").parse().unwrap();
    press(&mut session, &[Event::Button(0)]);
    assert_eq!(stat(&session, "Swarm"), (before + 1000).to_string());
}

#[test]
fn a_level_up_waits_for_a_choice_of_three() {
    let mut session = start("survivors", None, 1);
    while session.game().choices().is_empty() && session.steps() < 3000 {
        session.step_autopilot().unwrap();
    }
    let steps = session.steps();
    session.advance(0.1).unwrap();
    assert_eq!((session.game().choices().len(), session.steps()), (3, steps));
    session.choose(2);
    press(&mut session, &[]);
    assert!(session.steps() > steps && session.game().choices().is_empty());
}
