//! Short stretches only. A whole run takes minutes, so the benchmark `routes holdout` checks that the autopilot wins.

use crate::{VIEWPORT, bare, press, stand_still, start, stat};
use throng::exec::Serial;
use throng::{Agent, FogId, Shape, Visibility, World};
use throng_games::{Controls, Event, Input, Key, Outcome, STEP, Session};

const WALL: Event = Event::Button(0);
const GATE: Event = Event::Button(1);
const MARSH: Event = Event::Button(4);
const ARCHER: Event = Event::Button(7);
const SELL: Event = Event::Button(100);
const RUN: Event = Event::Button(102);
const PUT_DOWN: Event = Event::RightClick([0.0; 2]);

/// The middle of a tile, counted from that of the keep.
fn at(tile: [i32; 2]) -> [f32; 2] {
    tile.map(|offset| (128 + offset) as f32 * 16.0 + 8.0)
}

fn drag(session: &mut Session, from: [i32; 2], to: [i32; 2]) {
    let events = vec![Event::Click(at(from))];
    session.control(&Controls { pointer: Some(at(from)), pointer_down: true, events, ..Controls::default() });
    session.control(&Controls { pointer: Some(at(to)), pointer_down: true, ..Controls::default() });
    session.draw(VIEWPORT).unwrap();
    session.control(&Controls { pointer: Some(at(to)), ..Controls::default() });
    session.advance(STEP * 1.001).unwrap();
}

fn all_of(world: &World, name: &str) -> Vec<Agent> {
    world.agents().filter(|agent| Some(agent.kind) == world.find_kind(name)).collect()
}

#[test]
fn standing_still_loses() {
    assert_eq!(stand_still(&mut start("holdout", None, 1), 15_000), Outcome::Lost);
}

#[test]
fn walls_and_marsh_are_drawn_by_dragging_where_the_town_can_see() {
    let mut session = start("holdout", None, 1);
    press(&mut session, &[WALL]);
    drag(&mut session, [60, 60], [64, 60]);
    assert_eq!(session.game().hud().banner, "You cannot see that ground");
    drag(&mut session, [5, 6], [-5, -4]);
    assert_eq!((all_of(session.game().world(), "wall").len(), stat(&session, "Gold")), (40, "420".into()));

    press(&mut session, &[MARSH]);
    drag(&mut session, [5, 0], [7, 1]);
    press(&mut session, &[SELL]);
    drag(&mut session, [-5, -4], [5, 0]);
    let world = session.game().world();
    assert_eq!(
        (all_of(world, "wall").len(), all_of(world, "keep").len(), stat(&session, "Gold")),
        (21, 1, "435".into())
    );
    assert_eq!([133, 134, 135, 136].map(|column| world.walls().unwrap().pace(column, 128)), [1.0, 0.35, 0.35, 1.0]);
}

#[test]
fn a_boxed_squad_goes_out_by_the_gate_and_lifts_the_fog() {
    let mut session = start("holdout", None, 1);
    press(&mut session, &[ARCHER, WALL]);
    drag(&mut session, [-6, -6], [6, 6]);
    press(&mut session, &[GATE]);
    drag(&mut session, [0, 6], [1, 6]);
    press(&mut session, &[PUT_DOWN]);
    drag(&mut session, [-4, -4], [4, 5]);
    assert_eq!(session.game().hud().panel.unwrap().title, "Squad of 7");

    let (goal, beyond) = (at([0, -20]), at([0, -27]));
    let seen = |session: &Session| session.game().world().fog(FogId(0)).unwrap().at(beyond);
    assert_eq!(seen(&session), Visibility::Unseen);
    press(&mut session, &[RUN, Event::RightClick(goal)]);
    stand_still(&mut session, 1100);
    let world = session.game().world();
    let there = world.count_overlapping(Shape::circle(goal, 30.0), world.find_kind("archer").unwrap());
    assert_eq!((there, seen(&session)), (7, Visibility::Visible));

    drag(&mut session, [9, 9], [9, 9]);
    assert_eq!(session.game().hud().panel, None);
    press(&mut session, &[Event::Key(Key::Character('E'))]);
    assert_eq!(session.game().hud().panel.unwrap().title, "Squad of 7");
}

#[test]
fn a_gate_shuts_on_the_horde_which_then_breaks_in() {
    let mut game = bare("holdout", 1);
    let mut input = Input::default();
    for (tool, from, to) in [(WALL, [-6, -6], [6, 6]), (GATE, [0, -6], [0, -6])] {
        let events = vec![tool, Event::Click(at(from))];
        game.control(&Controls { pointer: Some(at(to)), events, ..Controls::default() }, &mut input);
    }
    game.step(&input, &Serial).unwrap();
    let world = game.world_mut();
    let [zombie, archer, wall] = ["zombie", "archer", "wall"].map(|name| world.find_kind(name).unwrap());
    world.despawn(archer);
    world.spawn_in(zombie, 200, Shape::circle(at([0, -18]), 70.0)).unwrap();

    let gate = all_of(world, "gate")[0].handle;
    let mut stages = Vec::new();
    for _ in 0..6000 {
        game.step(&Input::default(), &Serial).unwrap();
        let world = game.world();
        let is_whole = world.count(wall) == 47 && world.contains(gate);
        let is_entered = world.count_overlapping(Shape::rect(at([-5, -5]), at([5, 5])), zombie) > 0;
        stages.push(if is_entered {
            "entered"
        } else if !is_whole {
            "broken"
        } else if world.is_open(gate) {
            "open"
        } else {
            "shut"
        });
        if is_entered {
            break;
        }
    }
    stages.dedup();
    assert_eq!(stages, ["open", "shut", "broken", "entered"]);
}

#[test]
fn the_finale_begins_with_a_town_and_half_a_minute_to_spare() {
    let session = start("holdout", Some("finale"), 1);
    let (world, hud) = (session.game().world(), session.game().hud());
    assert!(all_of(world, "wall").len() > 190 && all_of(world, "mortar").len() > 20);
    assert_eq!((hud.headline, hud.challenge.unwrap().label), ("2:30".into(), "100000 come in 0:30".into()));
}
