//! Scores, and the rule that no file is lost.

use crate::chase::CHASE;
use serde::{Deserialize, Serialize};
use throng_games::files::{self, Document, Folder, Preferences, Score, ScoreTable, Storage, shorten};
use throng_games::{Outcome, Setup};

fn score(stage: &str, name: &str, points: u64) -> Score {
    let setup = Setup { stage: stage.into(), ..CHASE.setup(None, 0).unwrap() };
    Score { setup, name: name.into(), points, steps: 60, outcome: Outcome::Lost }
}

#[test]
fn each_stage_keeps_its_best_ten_and_the_earlier_of_equals() {
    let mut table = ScoreTable::default();
    assert_eq!(table.add(score("cave", "alone", 1)), Some(0));
    (10..20).for_each(|points| assert_eq!(table.add(score("field", "early", points)), Some(0)));
    assert_eq!(table.add(score("field", "late", 10)), None);
    assert_eq!(table.add(score("field", "late", 18)), Some(2));
    table.rename(&score("field", "late", 18), "renamed");

    let best: Vec<_> = table.best("chase", "field").map(|score| (score.name.as_str(), score.points)).collect();
    assert_eq!((best.len(), &best[1..3], best[9]), (10, &[("early", 18), ("renamed", 18)][..], ("early", 11)));
    assert_eq!(table.best("chase", "cave").count(), 1);
}

#[test]
fn a_long_name_in_any_script_is_kept_whole_and_shortened_only_for_display() {
    let name = "群れの王 e\u{301}👨‍👩‍👧 ".repeat(40);
    let mut table = ScoreTable::default();
    table.add(score("field", &name, 5));
    let table = ScoreTable::from_bytes("scores", &table.to_bytes().unwrap()).unwrap();
    assert_eq!(table.best("chase", "field").next().unwrap().name, name);
    assert_eq!(shorten(&name, 8), "群れの王 e\u{301}👨‍👩‍👧…");
    assert_eq!(shorten("群れの王", 4), "群れの王");
}

#[test]
fn a_damaged_file_is_reported_and_outlives_the_next_write() {
    let home = tempfile::tempdir().unwrap();
    let mut folder = Folder::new(home.path().join("throng"));
    assert_eq!(files::fetch::<ScoreTable>(&folder, ScoreTable::FILE), Ok(None));

    for (number, junk) in [(1, b"first junk"), (2, b"other junk")] {
        folder.write(ScoreTable::FILE, junk).unwrap();
        let message = files::fetch::<ScoreTable>(&folder, ScoreTable::FILE).unwrap_err().to_string();
        assert_eq!(message, format!("{}: this is not a Throng score table", folder.locate(ScoreTable::FILE)));
        let kept = files::store(&mut folder, ScoreTable::FILE, &ScoreTable::default()).unwrap().unwrap();
        assert!(kept.ends_with(&format!("scores.kept-{number}")));
        assert_eq!(std::fs::read(kept).unwrap(), junk);
    }
    assert_eq!(files::store(&mut folder, ScoreTable::FILE, &ScoreTable::default()), Ok(None));
    assert_eq!(folder.read("scores.kept-1").unwrap().unwrap(), b"first junk");
}

#[test]
fn a_file_of_a_later_format_is_named_as_such() {
    #[derive(Serialize, Deserialize)]
    struct Later;
    impl Document for Later {
        const TAG: [u8; 8] = Preferences::TAG;
        const VERSION: u32 = 7;
        const NOUN: &'static str = "";
    }
    let message = Preferences::from_bytes("p", &Later.to_bytes().unwrap()).unwrap_err().to_string();
    assert_eq!(message, "p: the preferences file is in format 7, and this program reads format 2");
}

/// What a reader sees at any moment is what a kill at that moment would leave.
#[test]
fn a_file_is_whole_at_every_moment_of_a_write() {
    let home = tempfile::tempdir().unwrap();
    let reader = Folder::new(home.path());
    let mut writer = Folder::new(home.path());
    writer.write("save", &vec![0; 1 << 20]).unwrap();
    let writing =
        std::thread::spawn(move || (1..10).for_each(|fill| writer.write("save", &vec![fill; 1 << 20]).unwrap()));
    while !writing.is_finished() {
        let bytes = reader.read("save").unwrap().unwrap();
        assert!(bytes == vec![bytes[0]; 1 << 20]);
    }
    writing.join().unwrap();
}
