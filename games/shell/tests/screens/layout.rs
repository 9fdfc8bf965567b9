//! Every screen fits a phone, either way up.

use crate::fingers::UPRIGHT;
use crate::player::Player;
use throng_games::files::{self, Memory, Score, ScoreTable};
use throng_games::{Outcome, Setup};
use throng_shell::Shell;
use throng_shell::eframe::egui::{Id, Key, Vec2, pos2, vec2};

/// Two small phones, a large one and a tablet, in CSS pixels.
const SIZES: [Vec2; 4] = [vec2(640.0, 320.0), vec2(932.0, 430.0), vec2(1024.0, 768.0), UPRIGHT];

/// At each size, no box leaves the window, and the buttons are inside it, apart, and as large as a finger.
#[track_caller]
fn assert_fits(player: &mut Player) {
    for size in SIZES {
        player.hold(size);
        let (window, at) = (player.context.content_rect().expand(0.5), format!("`{}` at {size}", player.shell.title()));
        assert_eq!(player.context.zoom_factor(), 1.0, "{at}");
        let layers = player.context.memory(|memory| memory.areas().visible_layer_ids());
        for place in layers.iter().filter_map(|layer| player.context.memory(|memory| memory.area_rect(layer.id))) {
            assert!(window.contains_rect(place), "{at}: a box is at {place}");
        }
        let buttons = Shell::buttons(&player.context);
        assert!(!buttons.is_empty(), "{at}");
        for (count, (label, place)) in buttons.iter().enumerate() {
            assert!(
                window.shrink(4.0).contains_rect(*place) && place.size().min_elem() > 43.9,
                "{at}: `{label}` is at {place}"
            );
            // On a tablet, a dialog lies over the HUD.
            let under = buttons[..count].iter().find(|(_, other)| other.intersects(place.shrink(0.5)));
            assert!(under.is_none() || size.x > 1000.0, "{at}: `{label}` covers {under:?}");
        }
    }
}

#[test]
fn the_menu_the_huds_the_pause_and_the_question_fit() {
    let mut player = Player::with_phone(UPRIGHT);
    for (game, entry) in [("Survivors", "Play"), ("Defense", "Campaign"), ("Holdout", "Siege")] {
        player.start(game, entry);
        // The panels with the most buttons.
        if game == "Defense" {
            player.tap_button("Pyromancer");
            (0..2).for_each(|_| player.tap(player.place_of([10.5 * 16.0, 7.5 * 16.0])));
            assert!(player.button("Turn").is_some());
        } else if game == "Holdout" {
            player.tap_button("Army");
        }
        assert_fits(&mut player);
        player.tap_button("II");
        assert_fits(&mut player);
        player.tap_button("Restart");
        assert_fits(&mut player);
        player.tap_button("Keep my run");
        player.tap_button("Save and quit to menu");
        assert_fits(&mut player);
    }
}

#[test]
fn the_level_up_the_result_and_a_full_table_of_scores_fit() {
    let (mut disk, mut scores) = (Memory::default(), ScoreTable::default());
    for seed in 0..10 {
        let setup = Setup { game: "chase".into(), stage: "field".into(), seed };
        scores.add(Score {
            setup,
            name: "A name that is far too long".into(),
            points: 0,
            steps: 60,
            outcome: Outcome::Lost,
        });
    }
    files::store(&mut disk, ScoreTable::FILE, &scores).unwrap();
    let mut player = Player::in_game(disk);
    player.wait_for("Throng - Chase - Level up");
    assert_fits(&mut player);
    player.tap_button(&player.session().game().choices()[1].title);
    player.wait_for("Throng - Chase - Victory");
    assert_fits(&mut player);
    player.tap_button("Menu");
    player.tap_button("Best runs");
    assert_fits(&mut player);
    player.tap_button("Back");
    assert_eq!(player.shell.title(), "Throng");
}

#[test]
fn defenses_hints_leave_the_start_of_its_path_clear() {
    let mut player = Player::with_phone(UPRIGHT);
    player.start("Defense", "Campaign");
    let assert_clear = |player: &Player| {
        let hints = player.context.memory(|memory| memory.area_rect(Id::unique("hints"))).unwrap();
        // The portal, and the road as far as its first bend.
        for tile in [pos2(1.0, 8.0), pos2(1.0, 10.0), pos2(7.0, 10.0), pos2(6.0, 12.0)] {
            let place = player.place_of(tile * 16.0);
            assert!(player.context.content_rect().contains(place) && !hints.contains(place), "{}", player.window);
        }
        assert!(player.button("×").is_some());
    };
    for size in SIZES {
        player.hold(size);
        assert_clear(&player);
    }
    (player.window, player.density) = (vec2(1280.0, 720.0), 1.0);
    player.press(Key::R);
    player.wait(5);
    assert_clear(&player);
}
