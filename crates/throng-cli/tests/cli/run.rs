//! `throng run` on good input.

use crate::Folder;
use throng_assets::Image;

/// Two rooms of 32-unit tiles, with a door at the bottom.
pub(crate) const ROOMS: &str = "type octile\nheight 4\nwidth 7\nmap\n...@...\n...@...\n...@...\n.......\n";
const ACROSS_ROOMS: &str = r#"seed = 5
steps = 40

[map]
file = "maps/rooms.map"
tile_size = 32

[[crowd]]
count = 30
radius = 4
speed = 60
area = { rect = [0, 0, 128, 96] }
goal = [208, 16]
"#;

fn rooms() -> Folder {
    Folder::with(&[("in/s.toml", ACROSS_ROOMS), ("in/maps/rooms.map", ROOMS)])
}

/// The rows that `--positions` writes after a run with these arguments.
pub(crate) fn positions(folder: &Folder, arguments: &[&str]) -> Vec<[f32; 3]> {
    folder.text(&[&["run", "--positions", "out.csv"], arguments].concat());
    let text = std::fs::read_to_string(folder.path("out.csv")).unwrap();
    let numbers = |line: &str| line.split(',').map(|number| number.parse().unwrap()).collect::<Vec<_>>();
    text.strip_prefix("x,y,radius\n").unwrap().lines().map(|line| numbers(line).try_into().unwrap()).collect()
}

#[test]
fn the_json_has_the_fixed_keys_and_the_text_the_same_figures() {
    let folder = rooms();
    let report = folder.json(&["run", "in/s.toml", "--threads", "1", "--simd", "off"]);
    assert_eq!(["steps", "agents", "threads", "allocated_bytes"].map(|key| &report[key]), [40, 30, 1, 0]);
    assert_eq!(report["simd"], "off");
    let [mean, p50, p99, max] = ["mean", "p50", "p99", "max"].map(|key| report["step_ms"][key].as_f64().unwrap());
    assert!(0.0 < p50 && p50 <= p99 && p99 <= max && mean <= max, "{report}");
    assert!(report["sections_ms"]["separate"].as_f64().is_some_and(|time| 0.0 < time && time < mean), "{report}");

    let text = folder.text(&["run", "in/s.toml"]);
    assert!(text.contains("30 agents, 40 steps") && text.contains(report["hash"].as_str().unwrap()), "{text}");
}

#[test]
fn the_hash_follows_the_seed_and_not_threads_simd_or_how_the_files_were_saved() {
    let folder = rooms();
    let hash = |flags: &[&str]| folder.json(&[&["run", "in/s.toml"], flags].concat())["hash"].clone();
    let plain = hash(&["--threads", "1", "--simd", "off"]);
    assert_eq!(hash(&["--threads", "3"]), plain);

    let from_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let respelt = ACROSS_ROOMS.replace("= 30", "= 3e1").replace("= 60", "= 60.0").replace("maps/", "maps\\\\");
    folder.write("in/s.toml", from_windows(&respelt.replace("area = { rect", "area.rect").replace(" }", "")));
    folder.write("in/maps/rooms.map", from_windows(ROOMS));
    assert_eq!(hash(&[]), plain);

    folder.write("in/s.toml", ACROSS_ROOMS.replace("seed = 5", "seed = 6"));
    assert_ne!(hash(&[]), plain);
}

#[test]
fn a_box_may_have_its_corners_in_any_order() {
    let folder = rooms();
    let start = positions(&folder, &["in/s.toml", "--steps", "0"]);
    folder.write("in/s.toml", ACROSS_ROOMS.replace("[0, 0, 128, 96]", "[128, 0, 0, 96]"));
    assert_eq!(positions(&folder, &["in/s.toml", "--steps", "0"]), start);
}

#[test]
fn a_crowd_starts_in_its_area_and_finds_the_door() {
    let folder = rooms();
    let start = positions(&folder, &["in/s.toml", "--steps", "0"]);
    assert!(start.len() == 30 && start.iter().all(|&[x, y, radius]| x < 96.0 && y <= 96.0 && radius == 4.0));
    let end = positions(&folder, &["in/s.toml", "--steps", "900"]);
    assert!(end.len() == 30 && end.iter().all(|&[x, ..]| x > 128.0), "{end:?}");

    folder.write("in/s.toml", format!("{ACROSS_ROOMS}despawn_on_arrival = true\n"));
    let report = folder.json(&["run", "in/s.toml", "--steps", "1500"]);
    assert_eq!([&report["agents_at_start"], &report["agents"]], [30, 0]);
}

#[test]
fn positions_come_out_in_spawn_order_with_their_own_radii() {
    let scenario =
        "[[crowd]]\npositions = 'start.csv'\nradius = 3\n[[crowd]]\ncount = 1\narea = { circle = [7, -9, 0] }";
    let start = "Wave 1\r\n\r\nRadius;Y;X\r\n2,5;900;500,25\r\n;;\r\n;-300;100\r\n40;0,1;-700\r\n";
    let folder = Folder::with(&[("s.toml", scenario), ("start.csv", start)]);
    let expected = [[500.25, 900.0, 2.5], [100.0, -300.0, 3.0], [-700.0, 0.1, 40.0], [7.0, -9.0, 8.0]];
    assert_eq!(positions(&folder, &["s.toml", "--steps", "5"]), expected);
}

#[test]
fn a_saved_run_goes_on_in_a_new_process_as_if_it_had_never_stopped() {
    let folder = rooms();
    let whole = folder.json(&["run", "in/s.toml", "--steps", "65"]);
    folder.text(&["run", "in/s.toml", "--steps", "25", "--save", "half.save"]);
    assert_eq!(folder.json(&["run", "in/s.toml", "--load", "half.save"])["hash"], whole["hash"]);

    std::fs::remove_dir_all(folder.path("in")).unwrap();
    let rest = folder.json(&["run", "--load", "half.save", "--steps", "40", "--save", "half.save"]);
    assert_eq!((&rest["hash"], &rest["steps"], &rest["total_steps"]), (&whole["hash"], &40.into(), &65.into()));
}

#[test]
fn a_tiled_map_brings_its_walls_and_its_tile_size() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="20" tileheight="20">
        <tileset firstgid="1" name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
        <image source="t.png" width="20" height="20"/></tileset>
        <layer id="1" name="Walls" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"#;
    let scenario = "steps = 0\nmap.file = 'm.TMX'\n[[crowd]]\ncount = 50\nradius = 1\narea = 'map'";
    let folder = Folder::with(&[("s.toml", scenario), ("m.TMX", map)]);
    let points = positions(&folder, &["s.toml"]);
    assert!(points.len() == 50 && points.iter().all(|&[x, y, _]| (21.0..=39.0).contains(&x) && y <= 19.0));

    folder.write("m.TMX", map.replace("Walls", "Rocks"));
    folder.write("s.toml", format!("map.wall_layer = 'rocks'\n{scenario}"));
    assert_eq!(positions(&folder, &["s.toml"]), points);
    folder.write("s.toml", format!("map.wall_layer = 'trees'\n{scenario}"));
    folder.assert_refused(&["run", "s.toml"], &["s.toml: line 1: ", "trees"]);
}

#[test]
fn the_picture_shows_ground_walls_and_each_crowd_where_they_are() {
    let crowd = |x| format!("[[crowd]]\ncount = 1\nradius = 1\narea = {{ circle = [{x}, 16, 0] }}\n");
    let scenario = format!("steps = 0\nmap.file = 'rooms.map'\n{}{}", crowd(16), crowd(208));
    let folder = Folder::with(&[("s.toml", &scenario), ("rooms.map", ROOMS)]);
    folder.text(&["run", "s.toml", "--png", "out.png"]);
    let image = Image::load(folder.path("out.png")).unwrap();
    let tile = |[column, row]: [u32; 2]| image.pixel((2 * column + 1) * 1600 / 14, (2 * row + 1) * 1600 / 14).unwrap();
    let colors = std::collections::BTreeSet::from([[0, 0], [6, 0], [3, 0], [1, 0]].map(tile));
    assert_eq!((colors.len(), tile([3, 3]), tile([3, 2])), (4, tile([1, 0]), tile([3, 0])));
}

#[test]
fn a_crowd_of_none_runs_and_draws() {
    let folder = Folder::with(&[("s.toml", "[[crowd]]\ncount = 0\narea.circle = [0, 0, 1]")]);
    assert!(positions(&folder, &["s.toml", "--png", "out.png"]).is_empty());
    assert!(Image::load(folder.path("out.png")).is_ok());
}

#[test]
fn the_built_in_horde_runs_from_any_folder() {
    assert_eq!(Folder::with(&[]).json(&["run", "--steps", "1"])["agents"], 100_000);
}

#[test]
fn the_scenarios_of_the_project_load() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios")).unwrap();
    let paths = files.map(|file| file.unwrap().path().to_str().unwrap().to_owned());
    let scenarios: Vec<_> = paths.filter(|path| path.ends_with(".toml")).collect();
    assert!(scenarios.len() >= 5);
    for scenario in scenarios {
        assert!(Folder::with(&[]).json(&["run", &scenario, "--steps", "0"])["agents"].as_u64() > Some(1000));
    }
}

#[test]
fn a_million_agents_take_under_256_bytes_each() {
    let scenario = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios/million.toml");
    let report = Folder::with(&[]).json(&["run", scenario, "--steps", "2", "--positions", "out.csv"]);
    let peak = report["peak_heap_bytes"].as_u64().unwrap();
    assert!(report["agents"] == 1_000_000 && (50_000_000..256_000_000).contains(&peak), "{report}");
}

#[test]
fn a_save_with_reused_slots_is_written_in_spawn_order_too() {
    let mut world = throng::World::default();
    let kind = world.add_kind(throng::Kind::default()).unwrap();
    let first = world.spawn_many(kind, &[[100.0, 0.0], [200.0, 0.0]]).unwrap()[0];
    world.despawn(first);
    assert_eq!(world.spawn(kind, [300.0, 0.0]).unwrap().slot(), first.slot());
    let folder = Folder::with(&[]);
    folder.write("game.save", world.save());
    assert_eq!(positions(&folder, &["--load", "game.save", "--steps", "0"]), [[200.0, 0.0, 8.0], [300.0, 0.0, 8.0]]);
}

#[test]
fn a_tiled_maps_objects_are_obstacles_unless_whole_cells_are_asked_for() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="20" tileheight="20">
        <objectgroup name="collision"><object x="27" y="0" width="6" height="20"/></objectgroup></map>"#;
    let scenario = "steps = 0\nmap.file = 'm.tmx'\n[[crowd]]\ncount = 50\nradius = 1\narea = 'map'";
    let folder = Folder::with(&[("s.toml", scenario), ("m.tmx", map)]);
    let nearest = || positions(&folder, &["s.toml"]).iter().map(|at| (at[0] - 30.0).abs()).reduce(|a, b| a.min(b));
    assert!(nearest().is_some_and(|gap| gap > 3.9));
    folder.write("s.toml", scenario.replace("'map'", "{ rect = [0, 0, 26, 20] }"));
    assert!(nearest().is_some_and(|gap| gap < 10.0));
    folder.write("s.toml", format!("map.whole_cells = true\n{scenario}"));
    assert!(nearest().is_some_and(|gap| gap > 10.9));
}
