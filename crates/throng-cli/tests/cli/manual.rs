//! The commands, the usage lines and the scenario that the manual shows.

use crate::Folder;
use std::collections::BTreeSet;

const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PAGES: [&str; 3] = [
    include_str!("../../../../README.md"),
    include_str!("../../../../docs/command-line.md"),
    include_str!("../../../../docs/games.md"),
];

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGES.into_iter().flat_map(|page| page.split("```")).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn each_command_runs_for_a_step() {
    let lines = blocks("sh\n").flat_map(str::lines);
    let commands: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("throng ").or(line.split(" -- ").nth(1))).collect();
    assert!(commands.len() >= 4);
    for command in commands {
        let mut words: Vec<_> = command.split_whitespace().take_while(|&word| word != "#").collect();
        if words[0] == "play" && !words.contains(&"--headless") {
            words.push("--headless");
        }
        let output = Folder::with(&[]).command().current_dir(PROJECT).args(words).args(["--steps", "1"]).output();
        assert!(output.as_ref().is_ok_and(|output| output.status.success()), "{command}: {output:?}");
    }
}

#[test]
fn each_usage_has_just_the_flags_of_its_command() {
    /// All but `--help`, and any that the text quotes from another command.
    fn flags(text: &str) -> BTreeSet<&str> {
        let is_flag = |word: &&str| word.starts_with("--") && !word.ends_with('`') && *word != "--help";
        text.split([' ', '[', ']', '\n', ',']).filter(is_flag).collect()
    }
    let usages: Vec<_> = blocks("text").flat_map(|block| block.split("\nthrong ").skip(1)).collect();
    assert_eq!(usages.len(), 5);
    for usage in usages {
        let command = usage.split(' ').next().unwrap();
        assert_eq!(flags(usage), flags(&Folder::with(&[]).text(&[command, "--help"])), "{command}");
    }
}

#[test]
fn the_battle_is_fought() {
    let folder = Folder::with(&[("shown.toml", blocks("toml").find(|block| block.contains("[kind.")).unwrap())]);
    assert!(folder.json(&["run", "shown.toml"])["respawns"].as_u64() > Some(0));
}

#[test]
fn the_scenario_runs_beside_the_map_of_the_town() {
    let map = include_str!("../../../../scenarios/town.map");
    let folder = Folder::with(&[("town.map", map), ("shown.toml", blocks("toml").next().unwrap())]);
    assert_eq!(folder.json(&["run", "shown.toml", "--steps", "1"])["agents"], 5000);
}
