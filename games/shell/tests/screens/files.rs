//! Saves and scores, sound and damaged.

use crate::chase::CHASE;
use crate::player::{Disk, Player};
use throng_games::Error;
use throng_games::files::{self, Preferences, SavedGame, ScoreTable, Storage};
use throng_shell::eframe::egui::{Event, Key};

const SAVE: &str = "chase-field.save";

#[test]
fn quitting_saves_and_the_menu_then_continues() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait(10);
    player.choose_from_pause(2);
    assert!(player.shell.title() == "Throng" && player.shell.session().is_none());
    let save: SavedGame = files::fetch(&disk, SAVE).unwrap().unwrap();

    let mut player = Player::in_game(disk.clone());
    assert!(save.steps > 0 && player.session().steps() == save.steps && *player.session().setup() == save.setup);
    player.restart();
    player.wait(2);
    player.shell.close();
    let [latest, previous] = [SAVE, "chase-field.save.previous"].map(|name| files::fetch::<SavedGame>(&disk, name));
    assert!(latest.unwrap().unwrap().steps < save.steps && previous.unwrap().unwrap().steps >= save.steps);
}

#[test]
fn a_finished_run_enters_the_table_under_the_whole_name_typed() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.play_to_the_end();
    let name = ["群れの王"; 30].join(" ");
    player.frame(vec![Event::Text(name.clone())]);
    player.press(Key::Enter);
    player.wait(2);
    assert!(player.shell.title().ends_with("Victory"), "Enter ends the name, not the screen");

    let table: ScoreTable = files::fetch(&disk, ScoreTable::FILE).unwrap().unwrap();
    assert_eq!(table.best("chase", "field").map(|score| &score.name).collect::<Vec<_>>(), [&name]);
    assert_eq!(files::fetch::<Preferences>(&disk, Preferences::FILE).unwrap().unwrap().player_name, name);
    player.press(Key::Escape);
    player.press(Key::B);
    player.wait_for("Throng - Best runs");
    player.wait(2);
}

#[test]
fn damaged_files_are_reported_and_kept_through_a_whole_run() {
    let mut disk = Disk::default();
    let names = [ScoreTable::FILE, Preferences::FILE, SAVE];
    names.iter().for_each(|name| disk.write(name, name.as_bytes()).unwrap());
    let mut player = Player::in_game(disk.clone());
    assert!(names.iter().all(|name| player.is_told(&format!("{name}: this is not a Throng"))));
    player.play_to_the_end();
    player.frame(vec![Event::Text("!".into())]);
    player.shell.close();
    for name in names {
        assert_eq!(disk.read(&format!("{name}.kept-1")).unwrap().unwrap(), name.as_bytes());
    }
}

#[test]
fn a_save_that_its_game_refuses_is_set_aside() {
    let mut disk = Disk::default();
    let save = SavedGame { setup: CHASE.setup(None, 0).unwrap(), rules_version: 1, steps: 5, state: vec![9; 3] };
    files::store(&mut disk, SAVE, &save).unwrap();
    let mut player = Player::at_menu(disk.clone());
    player.press(Key::Enter);
    player.wait_for("Throng");
    assert!(player.is_told("chase-field.save: the saved game is damaged"));
    assert_eq!(files::fetch(&disk, "chase-field.save.kept-1"), Ok(Some(save)));
}

#[test]
fn a_full_disk_stops_no_game() {
    struct Full;
    impl Storage for Full {
        fn read(&self, _: &str) -> Result<Option<Vec<u8>>, Error> {
            Ok(None)
        }
        fn write(&mut self, name: &str, _: &[u8]) -> Result<(), Error> {
            Err(Error::in_file(name, "no space left"))
        }
        fn remove(&mut self, _: &str) -> Result<(), Error> {
            Ok(())
        }
    }
    let mut player = Player::in_game(Full);
    player.play_to_the_end();
    assert!(player.is_told("scores: no space left") && !player.is_told("Saved"));
}
