//! From screen to screen.

use crate::chase::LEVEL_UP_STEP;
use crate::player::{Player, key_event};
use std::time::Duration;
use throng_games::files::Memory;
use throng_shell::eframe::egui::{Event, Key, vec2};

#[test]
fn a_pause_plays_no_step_draws_no_list_and_asks_for_no_frame() {
    let mut player = Player::in_game(Memory::default());
    player.wait(3);
    assert_eq!(player.next_frame, Duration::ZERO);
    player.press(Key::Escape);
    let work =
        |player: &Player| (player.session().steps(), player.session().profiler().section("draw list").unwrap().calls);
    let before = work(&player);
    player.wait(20);
    assert_eq!((player.shell.title(), work(&player)), ("Throng - Chase - Paused", before));
    assert!(player.next_frame > Duration::from_secs(60));

    player.press(Key::P);
    player.wait(2);
    assert!((1..=6).contains(&(player.session().steps() - before.0)), "the time paused is not caught up");
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let mut player = Player::in_game(Memory::default());
    let x = |player: &Player| player.session().scene().camera().center[0];
    player.frame(vec![key_event(Key::D, true)]);
    player.wait(3);
    player.frame(vec![Event::WindowFocused(false)]);
    assert!(player.shell.title().ends_with("Paused") && x(&player) > 5.0);
    player.press(Key::Escape);
    player.wait(2);
    let stopped = x(&player);
    player.wait(3);
    assert!((x(&player) - stopped).abs() < 1.0);
}

#[test]
fn a_level_up_waits_for_a_card_even_through_a_pause() {
    let mut player = Player::in_game(Memory::default());
    player.wait_for("Throng - Chase - Level up");
    player.press(Key::Num9);
    player.choose_from_pause(0);
    player.wait(5);
    assert_eq!((player.shell.title(), player.session().steps()), ("Throng - Chase - Level up", LEVEL_UP_STEP));
    player.press(Key::Enter);
    player.wait(2);
    assert!(player.shell.title() == "Throng - Chase" && player.session().steps() > LEVEL_UP_STEP);
}

#[test]
fn keys_press_the_games_buttons_and_change_its_speed() {
    let mut player = Player::in_game(Memory::default());
    let before = player.session().game().world().len();
    player.press(Key::Space);
    player.wait(2);
    assert_eq!(player.session().game().world().len(), before + 10);
    (0..5).for_each(|_| player.press(Key::Minus));
    assert_eq!(player.session().clock().wanted_speed(), 0.25);
}

#[test]
fn the_world_fills_a_window_of_any_size_while_paused_too() {
    let mut player = Player::in_game(Memory::default());
    player.press(Key::F3);
    player.press(Key::Escape);
    for window in [vec2(3840.0, 2160.0), vec2(333.0, 777.0), vec2(1.0, 1.0), vec2(1920.0, 1080.0)] {
        player.window = window;
        player.wait(4);
        assert_eq!(player.session().scene().camera().viewport, [window.x, window.y]);
    }
}
