//! No way out, slip of the hand or second window costs a run.

use crate::chase::CHASE;
use crate::player::{Disk, Player};
use throng_games::files::{self, Preferences, SavedRun, ScoreTable};
use throng_games::{GameInfo, Setup};
use throng_shell::eframe::egui::{Event, Key};
use throng_shell::{Launch, Platform};

fn saved_run(disk: &Disk) -> Option<SavedRun> {
    SavedRun::find(disk, "chase", "field", |problem| panic!("{problem}"))
}

fn state_of(player: &Player) -> (u64, u64) {
    (player.session().steps(), player.session().game().hash())
}

/// Storage with a run in it, and that run.
fn played() -> (Disk, Option<SavedRun>) {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait(10);
    player.shell.close();
    (disk.clone(), saved_run(&disk))
}

#[test]
fn a_kill_in_any_frame_loses_at_most_a_second_and_in_a_pause_nothing() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait_for("Throng - Chase - Level up");
    assert_eq!(state_of(&Player::in_game(disk.clone())), state_of(&player));

    let mut player = Player::in_game(disk.clone());
    player.wait_for("Throng - Chase - Level up");
    player.press(Key::Num2);
    for _ in 0..100 {
        player.wait(1);
        assert!(player.session().steps() - saved_run(&disk).unwrap().steps() <= 60);
    }
    player.frame(vec![Event::WindowFocused(false)]);
    assert_eq!(state_of(&Player::in_game(disk)), state_of(&player));
}

#[test]
fn restart_asks_first_and_enter_or_escape_keeps_the_run() {
    let disk = Disk::default();
    let mut player = Player::in_game(disk.clone());
    player.wait(10);
    player.choose_from_pause(1);
    let before = (state_of(&player), saved_run(&disk));
    for key in [Key::Enter, Key::Escape] {
        assert_eq!(player.shell.title(), "Throng - Chase - Paused - Start anew?");
        player.press(key);
        assert_eq!(player.shell.title(), "Throng - Chase - Paused");
        player.press(Key::Enter);
    }
    assert_eq!((state_of(&player), saved_run(&disk)), before);
}

#[test]
fn new_asks_first_and_so_does_a_menu_that_has_not_seen_the_run() {
    let disk = Disk::default();
    let unaware = Player::at_menu(disk.clone());
    let mut player = Player::in_game(disk.clone());
    player.wait(10);
    player.choose_from_pause(2);
    player.press(Key::ArrowDown);
    let before = saved_run(&disk);
    for mut player in [unaware, player] {
        player.press(Key::Enter);
        player.wait(5);
        assert_eq!((player.shell.title(), &saved_run(&disk)), ("Throng - Start anew?", &before));
    }
}

#[test]
fn a_launch_with_a_seed_asks_or_with_a_step_limit_leaves_the_saved_run_alone() {
    let (disk, before) = played();
    let launch = Some(Launch { info: &CHASE, setup: CHASE.setup(None, 7).unwrap(), resume: false });
    let mut script = Player::launch(Platform { step_limit: Some(80), ..Platform::new(disk.clone()) }, launch.clone());
    script.wait_for("Throng - Chase");
    script.wait_for("Throng");
    let mut player = Player::launch(Platform::new(disk.clone()), launch);
    assert_eq!((player.shell.title(), saved_run(&disk)), ("Throng - Start anew?", before));
    player.press(Key::ArrowDown);
    player.press(Key::Enter);
    player.wait_for("Throng - Chase");
    assert_eq!(saved_run(&disk).unwrap().setup().seed, 7);
}

#[test]
fn the_newer_progress_stays_whether_the_older_window_quits_or_plays_on() {
    for pause_entry in [0, 2] {
        let (disk, _) = played();
        let mut older = Player::in_game(disk.clone());
        older.wait(2);
        older.frame(vec![Event::WindowFocused(false)]);
        let mut newer = Player::in_game(disk.clone());
        newer.wait(10);
        newer.frame(vec![Event::WindowFocused(false)]);

        (0..pause_entry).for_each(|_| older.press(Key::ArrowDown));
        older.press(Key::Enter);
        older.wait(1);
        assert_eq!((older.shell.title(), older.is_told("Another window")), ("Throng", pause_entry == 0));
        older.press(Key::Enter);
        older.wait_for("Throng - Chase");
        assert_eq!(state_of(&older), state_of(&newer));
    }
}

#[test]
fn a_finished_run_is_not_offered_and_two_windows_keep_each_others_scores_and_preferences() {
    let (mut disk, name_of) = (Disk::default(), |player: &mut Player, name: &str| {
        player.press(Key::End);
        player.frame(vec![Event::Text(name.into())]);
    });
    let mut first = Player::in_game(disk.clone());
    first.play_to_the_end();
    assert_eq!(saved_run(&disk), None);
    // More chasers score more, so the first run moves down the table while its name is still to be typed.
    let mut second = Player::in_game(disk.clone());
    second.press(Key::Space);
    second.play_to_the_end();
    name_of(&mut second, " two");
    let taught = vec!["island".to_owned()];
    files::store(&mut disk, Preferences::FILE, &Preferences { taught: taught.clone(), ..Default::default() }).unwrap();
    name_of(&mut first, " one");

    let table: ScoreTable = files::fetch(&disk, ScoreTable::FILE).unwrap().unwrap();
    assert_eq!(table.best("chase", "field").map(|score| &score.name).collect::<Vec<_>>(), ["Player two", "Player one"]);
    assert_eq!(
        files::fetch(&disk, Preferences::FILE),
        Ok(Some(Preferences { player_name: "Player one".into(), taught, ..Default::default() }))
    );
}

#[test]
fn the_player_is_told_if_a_journal_from_another_version_plays_otherwise() {
    static LATER: GameInfo = GameInfo {
        start: |setup, scene| (CHASE.start)(&Setup { seed: setup.seed + 1, ..setup.clone() }, scene),
        ..CHASE
    };
    for (info, is_told) in [(&CHASE, false), (&LATER, true)] {
        let disk = Disk::default();
        Player::in_game(disk.clone()).wait_for("Throng - Chase - Level up");
        let launch = Launch { info, setup: CHASE.setup(None, 0).unwrap(), resume: true };
        let mut player = Player::launch(Platform::new(disk), Some(launch));
        player.wait_for("Throng - Chase - Level up");
        assert_eq!(player.is_told("Another version of Throng saved this run. Its last 0:02 was played again"), is_told);
    }
}
