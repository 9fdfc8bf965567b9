use crate::Folder;
use serde_json::Value;

fn lattice(bodies: usize, spacing: usize) -> String {
    (0..bodies).map(|body| format!("{},{}\n", body % 100 * spacing, body / 100 * spacing)).collect()
}

fn ranking(report: &Value) -> &[Value] {
    report["ranking"].as_array().unwrap()
}

#[test]
fn every_index_and_several_cell_sizes_are_ranked_fastest_first() {
    let report = Folder::with(&[("game.csv", &lattice(2100, 14))]).json(&["tune", "game.csv", "--queries", "5"]);
    assert_eq!((&report["bodies"], &report["moving"], &report["pairs"]), (&2100.into(), &2100.into(), &true.into()));
    let times = Vec::from_iter(ranking(&report).iter().map(|entry| entry["frame_ms"].as_f64().unwrap()));
    assert!(times[0] > 0.0 && times.is_sorted(), "{times:?}");
    let entries = |index: &'static str| ranking(&report).iter().filter(move |entry| entry["index"] == index);
    assert_eq!(["List", "Quadtree", "HashGrid", "FlatGrid"].map(|index| entries(index).count()), [1, 1, 5, 5]);
    assert!(entries("List").all(|entry| entry["estimated"] == true));
}

#[test]
fn the_text_describes_the_frame_and_gives_advice() {
    let folder = Folder::with(&[("game.csv", &lattice(200, 30))]);
    let text = folder.text(&["tune", "game.csv", "--moving", "5", "--queries", "7", "--range", "90", "--no-pairs"]);
    assert!(
        text.starts_with("200 bodies. A frame moves 10, and asks 7 times") && text.contains("within 90."),
        "{text}"
    );
    assert!(text.lines().last().unwrap().starts_with("Use "), "{text}");
}

#[test]
fn one_body_and_a_pile_on_one_point_are_timed() {
    let folder = Folder::with(&[("one.csv", "x,y,radius\n1e9,-1e9,0\n"), ("pile.csv", &lattice(7000, 0))]);
    assert_eq!(folder.json(&["tune", "one.csv"])["bodies"], 1);
    let pile = folder.json(&["tune", "pile.csv", "--queries", "2"]);
    assert!(pile["pairs"] == false && pile["notes"][0].as_str().unwrap().contains("Pairs are left out"), "{pile}");
}

#[test]
fn bad_files_are_refused() {
    let folder = Folder::with(&[("empty.csv", "x,y\n"), ("bad.csv", "x,y\n1,2\n3,NaN\n")]);
    folder.assert_refused(&["tune", "empty.csv"], &["empty.csv", "no positions"]);
    folder.assert_refused(&["tune", "bad.csv"], &["bad.csv", "line 3", "NaN"]);
    folder.assert_refused(&["tune", "absent.csv"], &["absent.csv"]);
    assert_eq!(folder.output(&["tune", "bad.csv", "--moving", "101"]).status.code(), Some(2));
}
