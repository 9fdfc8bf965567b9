//! Timelines and screens in scenarios.

use crate::Folder;

const SCENARIO: &str = include_str!("../../../../scenarios/cookbook/waves.toml");

#[test]
fn the_cookbooks_waves_come_and_go_on_from_a_save() {
    let recipe = SCENARIO.split_once("[[screen]]").unwrap().1.split_once("[view]").unwrap().0.trim_end();
    assert!(include_str!("../../../../docs/cookbook.md").contains(recipe));

    let folder = Folder::with(&[("waves.toml", SCENARIO)]);
    let whole = folder.json(&["run", "waves.toml"]);
    assert_eq!(whole["agents"], 1 + 150 + 60 + 30 + 25);
    folder.text(&["run", "waves.toml", "--steps", "100", "--save", "half.save"]);
    assert_eq!(folder.json(&["run", "--load", "half.save", "--steps", "140"])["hash"], whole["hash"]);
}

#[test]
fn a_fault_in_a_wave_is_told_with_its_line() {
    for (text, words) in [
        ("groups = [{ kind = 'bta', count = 1 }]", ["line 7", "unknown kind `bta`"]),
        ("groups = [{ count = 1 }]", ["line 7", "has no `kind`"]),
        ("at = -3", ["line 7", "the time of a wave is -3"]),
        ("population = 3", ["line 6", "needs a group with a `rate`"]),
        ("[[screen]]\nsize = [1, 1]\nfollows = 'bat'", ["line 9", "no [[crowd]] has this kind"]),
    ] {
        let scenario = format!(
            "[kind.bat]\n[[screen]]\nsize = [9, 9]\n[[timeline]]\n[[timeline.waves]]\n[[timeline.waves]]\n{text}"
        );
        Folder::with(&[("bad.toml", &scenario)]).assert_refused(&["run", "bad.toml"], &words);
    }
}
