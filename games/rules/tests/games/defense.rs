use crate::{VIEWPORT, autopilot, bare, press, stand_still, start, stat};
use std::collections::BTreeSet;
use throng::Steering;
use throng::combat::Statuses;
use throng::exec::Serial;
use throng_games::{Event, Input, Options, Outcome, Session};

const ARCHER: Event = Event::Button(0);
const UPGRADE: Event = Event::Button(100);
const SELL: Event = Event::Button(103);
/// If a change to the simulation loses it, `throng play defense --headless --seed N` tells which seeds win.
const WINNING_SEED: u64 = 1;

fn click(column: u32, row: u32) -> Event {
    Event::Click([column, row].map(|tile| tile as f32 * 16.0 + 8.0))
}

#[test]
fn the_autopilot_wins_the_campaign_and_standing_still_loses_it() {
    let mut session = start("defense", None, WINNING_SEED);
    autopilot(&mut session, 60_000);
    assert_eq!(session.game().outcome(), Outcome::Won);
    assert_eq!(stand_still(&mut start("defense", None, 1), 10_000), Outcome::Lost);
}

#[test]
fn a_wave_whose_last_enemy_takes_the_last_life_is_not_held() {
    let mut game = bare("defense", 1);
    let number = |label: &str| label.split(' ').find_map(|word| word.parse::<usize>().ok()).unwrap();
    let mut before = game.hud();
    while game.outcome() == Outcome::Running {
        let hud = game.hud();
        let marching = game.world().agents().filter(|agent| agent.steering != Steering::Host);
        let marching: Vec<_> = marching.map(|agent| agent.handle).collect();
        // No more are let through than there are lives, and one life is left for the wave's last.
        let more_to_come = number(&hud.challenge.as_ref().unwrap().label) > marching.len();
        let let_through = marching.len().min(number(&hud.meters[0].label) - usize::from(more_to_come));
        game.world_mut().despawn(&marching[let_through..]);
        before = hud;
        game.step(&Input::default(), &Serial).unwrap();
    }
    let (hud, waves_held) = (game.hud(), number(&before.headline) as u64 - 1);
    assert_eq!((game.outcome(), hud.challenge.unwrap().label), (Outcome::Lost, "0 to go".into()));
    assert_eq!((hud.headline, hud.stats, game.score()), (before.headline, before.stats, 100 * waves_held));
}

#[test]
fn a_defender_is_built_upgraded_and_sold() {
    let mut session = start("defense", None, 1);
    let mut after = |events: &[Event]| {
        press(&mut session, events);
        [stat(&session, "Gold"), stat(&session, "Defenders")]
    };
    assert_eq!(after(&[ARCHER, click(5, 5)]), ["130", "1/36"]);
    assert_eq!(after(&[click(8, 5)]), ["130", "1/36"], "that tile is a wall");
    assert_eq!(after(&[click(5, 5), UPGRADE]), ["90", "1/36"]);
    assert_eq!(after(&[SELL]), ["146", "0/36"]);
}

#[test]
fn the_last_gap_cannot_be_closed() {
    let mut session = start("defense", None, 1);
    press(&mut session, &[ARCHER]);
    (1..=3).for_each(|row| press(&mut session, &[click(16, row)]));
    assert_eq!(
        (stat(&session, "Defenders"), session.game().hud().banner),
        ("2/36".into(), "That would block the way".into())
    );
}

#[test]
fn endless_resumes_from_its_checkpoint_as_if_never_stopped() {
    let mut live = start("defense", Some("endless"), 2);
    while live.game().hud().headline == "Wave 1" {
        live.step_autopilot().unwrap();
    }
    let mut resumed = Session::resume(live.info(), &live.save().unwrap().unwrap(), Options::default()).unwrap();
    [&mut live, &mut resumed].into_iter().for_each(|session| autopilot(session, 1500));
    assert_eq!(resumed.game().hash(), live.game().hash());
}

#[test]
fn the_pileup_is_held_under_fire_from_every_defender_and_mostly_buried() {
    let (mut session, mut attackers, mut seen) = (start("defense", Some("pileup"), 1), BTreeSet::new(), Statuses::NONE);
    for _ in 0..960 {
        session.step_autopilot().unwrap();
        let world = session.game().world();
        attackers.extend(world.events().attacks().iter().map(|attack| attack.attacker));
        seen.0 |= world.events().hits().iter().fold(0, |bits, hit| bits | world.statuses(hit.victim).0);
    }
    let wanted = [Statuses::STUN, Statuses::SLOW, Statuses::KNOCKBACK];
    assert!(
        attackers.len() == 36 && wanted.into_iter().all(|kind| seen.0 & kind.0 != 0),
        "{} {seen:?}",
        attackers.len()
    );
    assert_eq!(
        session
            .game()
            .world()
            .count(throng::Selection::inside(throng::Shape::circle([296.0, 136.0], 55.0)).kind(throng::KindId(0))),
        5000
    );
    let drawn = session.draw(VIEWPORT).unwrap();
    assert!(drawn.visible >= 5000 && drawn.drawn * 5 <= drawn.visible && drawn.batches <= 8, "{drawn:?}");
}
