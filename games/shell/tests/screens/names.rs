//! Typing a name, and seeing it.

use crate::player::{Disk, Player, key_event};
use throng_games::files::{self, ScoreTable};
use throng_shell::eframe::egui::{Event, Id, Key, Shape};

fn stored_name(disk: &Disk) -> String {
    let table: ScoreTable = files::fetch(disk, ScoreTable::FILE).unwrap().unwrap();
    table.best("chase", "field").next().unwrap().name.clone()
}

fn letter(key: Key, text: &str) -> Vec<Event> {
    vec![key_event(key, true), Event::Text(text.into())]
}

/// The lines that are set in outline fonts, from the top: each is its pieces from left to right.
fn lines(player: &Player) -> Vec<String> {
    let texts = player.shapes.iter().filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None });
    let mut pieces: Vec<_> = texts.filter(|text| !text.galley.text().trim().is_empty()).collect();
    pieces.sort_by(|a, b| a.pos.y.total_cmp(&b.pos.y).then(a.pos.x.total_cmp(&b.pos.x)));
    let lines = pieces.chunk_by(|a, b| a.pos.y == b.pos.y);
    lines.map(|line| Vec::from_iter(line.iter().map(|piece| piece.galley.text())).join("|")).collect()
}

#[test]
fn typing_replaces_the_offered_name_from_the_first_frame_and_held_keys_type_nothing() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait_for("Throng - Chase - Level up");
    player.press(Key::Num2);
    player.frame([letter(Key::W, "ц"), vec![key_event(Key::Backspace, true)]].concat());
    player.wait_for("Throng - Chase - Victory");
    player.frame([letter(Key::W, "ц"), letter(Key::S, "S"), vec![key_event(Key::S, false)]].concat());
    player.frame(letter(Key::W, "ц"));
    // A page may send a key and its letter in two frames.
    letter(Key::W, "ц").into_iter().for_each(|event| player.frame(vec![event]));
    player.frame(vec![key_event(Key::Backspace, true)]);
    assert_eq!(stored_name(&disk), "S");

    player.frame(vec![key_event(Key::W, false)]);
    (0..2).for_each(|_| player.frame(letter(Key::W, "w")));
    player.press(Key::Enter);
    player.frame(letter(Key::X, "x"));
    assert_eq!(stored_name(&disk), "Sww");
    player.press(Key::Tab);
    player.frame(letter(Key::Z, "Z"));
    assert_eq!(stored_name(&disk), "Z");
    player.press(Key::Enter);
    player.press(Key::Enter);
    player.wait_for("Throng - Chase");
}

#[test]
fn a_right_to_left_name_is_stored_as_typed_and_drawn_in_its_reading_order() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.play_to_the_end();
    for (name, drawn) in
        [("Dan בן לוי", "Dan|לוי|בן"), ("علي ١٢ حسن", "حسن|١|٢|علي"), ("12 דנה (Kim) לוי!", "!|לוי|(|Kim|)|דנה|1|2")]
    {
        player.press(Key::Enter);
        player.press(Key::Tab);
        name.chars().for_each(|letter| player.frame(vec![Event::Text(letter.into())]));
        player.wait(1);
        assert_eq!(stored_name(&disk), name);
        assert_eq!(lines(&player), [drawn; 2], "in the table and in the field");
    }
    player.press(Key::Escape);
    player.wait(1);
    assert!(lines(&player)[0].ends_with("by|!|לוי|(|Kim|)|דנה|1|2"), "{:?}", lines(&player));
}

#[test]
fn on_a_phone_a_tap_selects_the_name() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait_for("Throng - Chase - Level up");
    player.hold(crate::fingers::UPRIGHT);
    player.tap_button(&player.session().game().choices()[0].title);
    player.wait_for("Throng - Chase - Victory");
    player.wait(3);
    assert_eq!(player.context.memory(|memory| memory.focused()), None);
    player.tap(player.context.read_response(Id::unique("name")).unwrap().rect.center());
    player.frame(vec![Event::Text("Mei".into())]);
    assert_eq!(stored_name(&disk), "Mei");
}
