//! The games, played by fingers.

use crate::fingers::{UPRIGHT, finger};
use crate::player::{Disk, Player};
use throng::{Selection, World};
use throng_games::files::Memory;
use throng_shell::eframe::egui::TouchPhase::{Cancel, End, Move, Start};
use throng_shell::eframe::egui::{Key, Pos2, pos2, vec2};

const MIDDLE: Pos2 = pos2(180.0, 280.0);

fn positions(world: &World, kind: &str) -> Vec<Pos2> {
    let mut agents = Vec::new();
    world.read(Selection::all().kind(world.find_kind(kind).unwrap()), &mut agents);
    agents.iter().map(|agent| agent.position.into()).collect()
}

fn title_of_panel(player: &Player) -> Option<String> {
    player.session().game().hud().panel.map(|panel| panel.title)
}

#[test]
fn a_thumb_walks_while_another_finger_presses_buttons_and_lifting_it_in_a_pause_stops() {
    let mut player = Player::in_game(Memory::default());
    player.hold(UPRIGHT);
    player.touch(0, Start, MIDDLE);
    player.touch(0, Move, MIDDLE + vec2(80.0, 0.0));
    let (before, more) = (player.session().game().world().len(), player.button("More").unwrap().center());
    player.frame([finger(1, Start, more), finger(1, End, more)].concat());
    player.wait(5);
    assert_eq!(player.session().game().world().len(), before + 10);
    assert!(player.center().x > 10.0, "{}", player.center());

    let pause = player.button("II").unwrap().center();
    player.touch(1, Start, pause);
    player.touch(1, End, pause);
    player.touch(0, End, MIDDLE);
    player.wait(2);
    player.tap_button("Resume");
    let stopped = player.center();
    player.wait(3);
    assert!(player.shell.title() == "Throng - Chase" && player.center().distance(stopped) < 1.0);
}

#[test]
fn hints_are_dismissed_for_good() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.hold(UPRIGHT);
    player.tap_button("×");
    assert_eq!(player.button("×"), None);
    drop(player);
    let mut player = Player::in_game(disk);
    player.wait(3);
    assert!(player.button("II").is_some() && player.button("×").is_none());
}

#[test]
fn defenders_are_placed_upgraded_and_sold_and_a_pinch_builds_nothing() {
    let mut player = Player::with_phone(UPRIGHT);
    player.start("Defense", "Campaign");
    player.tap_button("Archer");

    let (zoom, held) = (player.session().scene().camera().zoom, player.center());
    let (middle, gap) = (player.place_of(held), vec2(30.0, 0.0));
    player.touch(0, Start, middle - gap);
    player.touch(1, Start, middle + gap);
    player.frame([finger(0, Move, middle - gap * 2.0), finger(1, Move, middle + gap * 2.0)].concat());
    player.touch(1, End, middle + gap * 2.0);
    player.touch(0, End, middle - gap * 2.0);
    player.wait(2);
    assert!((player.session().scene().camera().zoom / zoom - 2.0).abs() < 0.01);
    assert!(player.place_of(held).distance(middle) < 1.0 && player.stat("Defenders") == "0/36");

    let tile = player.place_of([10.5 * 16.0, 7.5 * 16.0]);
    player.drag(tile + vec2(-90.0, 40.0), tile);
    assert_eq!((player.stat("Defenders"), player.stat("Gold")), ("1/36".into(), "130".into()));
    player.tap_button("Archer");
    player.tap(tile + vec2(20.0, 0.0));
    player.tap_button("Upgrade");
    assert_eq!(title_of_panel(&player).unwrap(), "Archer, level 2");
    player.tap_button("Sell");
    assert_eq!(player.stat("Defenders"), "0/36");

    let held = player.center();
    player.drag(MIDDLE, MIDDLE - vec2(100.0, 0.0));
    assert!(player.place_of(held).distance(MIDDLE - vec2(100.0, 0.0)) < 1.0, "the world follows the finger");
    player.tap_button("+");
    assert_eq!(player.session().clock().wanted_speed(), 2.0);
}

#[test]
fn a_wall_is_dragged_unless_a_second_finger_or_the_system_calls_it_off() {
    let mut player = Player::with_phone(UPRIGHT);
    player.start("Holdout", "Siege");
    player.tap_button("Wall");
    let [from, to] = [-64.0, 64.0].map(|x| player.place_of(player.center() + vec2(x, -96.0)));
    let walls = |player: &Player| positions(player.session().game().world(), "wall").len();

    player.frame([finger(0, Start, from), finger(0, Move, to)].concat());
    player.touch(1, Start, from);
    player.frame([finger(1, End, from), finger(0, End, to)].concat());
    player.frame([finger(0, Start, from), finger(0, Move, to)].concat());
    player.touch(0, Cancel, to);
    player.wait(2);
    assert_eq!(walls(&player), 0);

    // All in one slow frame.
    player.frame([finger(0, Start, from), finger(0, Move, to), finger(0, End, to)].concat());
    player.wait(2);
    assert_eq!(walls(&player), 9);
    player.tap_button("Sell");
    player.drag(from, to);
    assert_eq!(walls(&player), 0);
}

#[test]
fn soldiers_are_selected_by_a_tap_a_box_or_a_button_and_sent_by_a_tap() {
    let mut player = Player::with_phone(UPRIGHT);
    player.start("Holdout", "Siege");
    let archers = |player: &Player| positions(player.session().game().world(), "archer");
    let (first, all) = (archers(&player)[0], format!("Squad of {}", player.stat("Soldiers")));
    player.tap(player.place_of(first));
    assert_eq!(title_of_panel(&player).unwrap(), "Squad of 1");
    player.tap_button("Deselect");
    assert_eq!(title_of_panel(&player), None);

    player.tap_button("Select");
    player.drag(MIDDLE - vec2(120.0, 60.0), MIDDLE + vec2(120.0, 110.0));
    assert_eq!(title_of_panel(&player).unwrap(), all);
    player.tap_button("Deselect");
    player.tap_button("Army");
    assert_eq!(title_of_panel(&player).unwrap(), all);

    let goal = player.center() + vec2(130.0, -40.0);
    let distance = |player: &Player| archers(player).iter().map(|archer| archer.distance(goal)).fold(0.0, f32::max);
    let before = distance(&player);
    player.tap(player.place_of(goal));
    player.wait(15);
    assert!(distance(&player) < before - 10.0);

    player.press(Key::D);
    player.wait(2);
    assert_eq!(player.button("Army"), None, "a key brings the desk's controls back");
}

#[test]
fn a_tap_sends_the_settler_to_fell_a_tree() {
    let mut player = Player::with_phone(UPRIGHT);
    player.start("Island", "Play");
    let world = player.session().game().world();
    let tree = world.nearest(player.center(), 120.0, world.find_kind("trees").unwrap()).unwrap().id;
    player.tap(player.place_of(Pos2::from(world.position(tree).unwrap()) - vec2(0.0, 6.0)));
    let has_wood = |_| {
        player.wait(1);
        player.stat("Wood") != "0"
    };
    assert!((0..200).any(has_wood));
}
