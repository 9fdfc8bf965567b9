//! `throng run` on scenarios that fight.

use crate::Folder;
use crate::run::positions;
use serde_json::Value;
use throng::combat::{Aim, Behavior, Movement, Projectile, State, Vitals, Weapon, WeaponId};
use throng::{Layers, World};
use throng_assets::Image;

const SKIRMISH: &str = r#"steps = 120
layers = ["towers", "rats"]

[view]
viewport = [400, 200]

[weapon.bow]
cooldown = 0.25
aim = { shape.circle.radius = 300, layers = "rats" }
projectile = { speed = 500, damage.amount = 12 }

[behavior.hunter]
aim.layers = ["towers"]

[[behavior.hunter.states]]
name = "chase"
movement = "chase"
transitions = [{ to = "rest", within = 3 }]

[[behavior.hunter.states]]
name = "rest"
movement = "stand"

[kind.tower]
mass = inf
layers = 1
weapons = ["bow"]

[kind.rat]
speed = 30
layers = "rats"
behavior = "hunter"
vitals = { health = 10, splits_into = "pup", pieces = 1 }

[kind.pup]
parent = "rat"
radius = 3
vitals.health = 1e3

[[crowd]]
kind = "tower"
count = 1
area.circle = [0, 0, 0]

[[crowd]]
kind = "rat"
count = 20
area.ring = [0, 0, 150, 200]
respawn.ring = [0, 0, 900, 901]
"#;

fn skirmish() -> Folder {
    Folder::with(&[("s.toml", SKIRMISH)])
}

/// The project's siege with a twentieth of its attackers, which is still enough for several threads.
fn small_siege() -> Folder {
    let shrink = |line: &str| match line.strip_prefix("count = ").map(|count| count.replace('_', "").parse::<u32>()) {
        Some(Ok(count)) if count > 500 => format!("count = {}\n", count / 20),
        _ => format!("{line}\n"),
    };
    let scenario: String = include_str!("../../../../scenarios/siege.toml").lines().map(shrink).collect();
    Folder::with(&[("s.toml", &scenario), ("siege.map", include_str!("../../../../scenarios/siege.map"))])
}

fn count(report: &Value, key: &str) -> u64 {
    report[key].as_u64().unwrap()
}

#[test]
fn definitions_are_those_that_the_same_calls_make() {
    let folder = skirmish();
    folder.text(&["run", "s.toml", "--steps", "0", "--save", "w.save"]);
    let world = World::load(&std::fs::read(folder.path("w.save")).unwrap()).unwrap();
    let [rat, pup] = ["rat", "pup"].map(|name| world.find_kind(name).unwrap());
    let bow = Weapon::launching(0.25, Aim::within(300.0, Layers(2)), Projectile::new(500.0, 12.0));
    assert_eq!(world.weapon(WeaponId(0)), Some(&bow));
    let states = [State::new("chase", Movement::Chase).within(3.0, "rest"), State::new("rest", Movement::Stand)];
    assert_eq!(world.behavior(rat), Some(&Behavior::new(Aim::default().layers(Layers(1)), states)));
    assert_eq!(world.vitals(rat), Some(&Vitals::new(10.0).splits_into(pup).pieces(1)));
    assert_eq!(world.kinds()[pup.0 as usize], world.derive_kind(rat).unwrap().name("pup").radius(3.0));
}

#[test]
fn the_dead_are_replaced_where_the_crowd_respawns() {
    let folder = skirmish();
    let report = folder.json(&["run", "s.toml"]);
    let deaths = count(&report, "deaths");
    assert!(deaths > 0 && count(&report, "hits") >= deaths && count(&report, "respawns") == deaths, "{report}");
    let agents = positions(&folder, &["s.toml"]);
    let far = agents.iter().filter(|&&[x, y, _]| x.hypot(y) > 800.0).count();
    let pups = agents.iter().filter(|agent| agent[2] == 3.0).count();
    assert_eq!([far, pups, agents.len() - 21], [deaths as usize; 3]);

    folder.write("s.toml", SKIRMISH.replace("respawn.ring = [0, 0, 900, 901]", "respawn = true"));
    assert!(positions(&folder, &["s.toml"]).iter().all(|&[x, y, _]| x.hypot(y) < 220.0));
    folder.write("s.toml", SKIRMISH.replace("respawn.ring = [0, 0, 900, 901]", "respawn = false"));
    assert_eq!(count(&folder.json(&["run", "s.toml"]), "respawns"), 0);
}

#[test]
fn a_contact_hurts_by_touch() {
    let unarmed = SKIRMISH.replace("weapons = [\"bow\"]", "vitals.health = 5").replace("within = 3", "after = 99");
    let contact = "[[contact]]\nkind = 'rat'\nvictims = 'towers'\ndamage.amount = 5";
    let folder = Folder::with(&[("s.toml", &format!("{unarmed}{contact}"))]);
    assert_eq!(count(&folder.json(&["run", "s.toml", "--steps", "400"]), "deaths"), 1);
}

#[test]
fn the_report_has_the_frame_the_step_and_the_draw_list() {
    let folder = skirmish();
    let report = folder.json(&["run", "s.toml", "--steps", "5"]);
    let [frame, step, draw] = ["frame_ms", "step_ms", "draw_ms"].map(|key| report[key]["mean"].as_f64().unwrap());
    assert!(step > 0.0 && draw > 0.0 && frame >= step + draw, "{report}");
    assert_eq!(count(&report, "sprites"), 21 + 1, "every agent and an arrow");
    let text = folder.text(&["run", "s.toml"]);
    assert!(["\nframe ", "\ndraw list ", "\nstep ", " deaths, "].iter().all(|word| text.contains(word)), "{text}");

    folder.write("s.toml", SKIRMISH.replace("[400, 200]", "[40, 20]\ncenter = [0, 0]\nzoom = 1"));
    assert_eq!(count(&folder.json(&["run", "s.toml", "--steps", "12"]), "sprites"), 1);
    folder.write("s.toml", SKIRMISH.replace("[view]\nviewport = [400, 200]", ""));
    assert_eq!(folder.json(&["run", "s.toml"])["draw_ms"], Value::Null);
}

#[test]
fn the_picture_is_of_the_view_and_shows_a_shot_in_flight() {
    let folder = Folder::with(&[("s.toml", &SKIRMISH.replace("[400, 200]", "[200, 160]\ncenter = [0, 0]\nzoom = 1"))]);
    let lit_off_the_tower = |steps| {
        folder.text(&["run", "s.toml", "--steps", steps, "--png", "out.png"]);
        let image = Image::load(folder.path("out.png")).unwrap();
        assert_eq!(image.size(), [200, 160]);
        let pixels = (0..200).flat_map(|x| (0..160).map(move |y| (x, y)));
        let in_range = pixels.filter(|&(x, y)| (15.0..79.0).contains(&(x as f32 - 100.0).hypot(y as f32 - 80.0)));
        in_range.filter(|&(x, y)| image.pixel(x, y).unwrap()[0] > 128).count()
    };
    assert!(lit_off_the_tower("0") == 0 && lit_off_the_tower("8") > 10);
}

#[test]
fn a_battle_goes_on_from_a_save_as_if_it_had_never_stopped() {
    let folder = skirmish();
    folder.text(&["run", "s.toml", "--steps", "40", "--save", "w.save"]);
    let rest = folder.json(&["run", "s.toml", "--steps", "160", "--load", "w.save"]);
    assert!(count(&rest, "respawns") > 0 && count(&rest, "sprites") > 0, "{rest}");
    assert_eq!(rest["hash"], folder.json(&["run", "s.toml", "--steps", "200"])["hash"]);

    folder.write("other.save", World::default().save());
    folder.assert_refused(&["run", "s.toml", "--load", "other.save"], &["s.toml: line 49: ", "cannot respawn"]);
}

#[test]
fn the_siege_has_one_hash_and_one_picture_on_any_threads_and_without_simd() {
    let folder = small_siege();
    let outcome = |flags: [&str; 2]| {
        let report = folder.json(&[&["run", "s.toml", "--steps", "90", "--png", "out.png"][..], &flags].concat());
        assert!(count(&report, "respawns") > 20 && count(&report, "sprites") > 5500, "{report}");
        (["hash", "hits", "sprites"].map(|key| report[key].clone()), std::fs::read(folder.path("out.png")).unwrap())
    };
    let (figures, picture) = outcome(["--threads", "1"]);
    for flags in [["--threads", "2"], ["--threads", "8"], ["--simd", "off"]] {
        let other = outcome(flags);
        assert!(other.0 == figures && other.1 == picture, "{flags:?}: {:?} and {figures:?}", other.0);
    }
}

#[test]
fn a_fault_in_a_definition_is_named_with_its_line() {
    let folder = skirmish();
    for (good, bad, line, cause) in [
        ("kind = \"rat\"", "kind = \"rats\"", 46, "unknown kind `rats`; did you mean `rat`?"),
        ("into = \"pup\"", "into = \"ghost\"", 33, "unknown kind `ghost`; the choices are tower, rat, pup"),
        ("parent = \"rat\"", "parent = \"pup\"", 36, "earlier in the file"),
        ("[\"bow\"]", "[\"sling\"]", 27, "unknown weapon `sling`"),
        ("[\"bow\"]", "\"bow\"", 27, "must be a list"),
        ("movement = \"stand\"", "attack = \"teeth\"", 22, "unknown weapon `teeth`"),
        ("= \"hunter\"", "= \"huntr\"", 32, "did you mean `hunter`?"),
        ("to = \"rest\"", "to = \"sleep\"", 18, "unknown state `sleep`; the choices are chase, rest"),
        ("to = \"rest\", ", "", 18, "no `to`"),
        ("[\"towers\"]", "[\"tower\"]", 13, "unknown layer `tower`"),
        ("\"towers\", \"rats\"", "\"rats\", \"rats\"", 2, "a name of its own"),
        ("cooldown", "cooldwon", 8, "unknown key `cooldwon`; did you mean `cooldown`?"),
        ("damage.amount", "damage.amont", 10, "did you mean `amount`?"),
        ("circle.radius", "circle.raduis", 9, "did you mean `radius`?"),
        ("vitals.health", "vitls.health", 38, "did you mean `vitals`?"),
        ("viewport", "veiwport", 5, "did you mean `viewport`?"),
        ("[400, 200]", "[400]", 5, "a list of 2"),
        ("[400, 200]", "[400, 200]\nzoom = 0", 6, "zoom is 0"),
        ("\"stand\"", "\"stnad\"", 22, "unknown movement `stnad`; did you mean `stand`?"),
        ("\"stand\"", "\"keep_distance\"", 22, "{ keep_distance = ... }"),
        ("damage.amount = 12", "damage = 12", 10, "damage is 12, but must be a table, with keys such as `amount`"),
        ("speed = 30", "speed = \"30\"", 30, "speed is \"30\", but must be a number"),
        ("speed = 30", "speed = -30", 30, "speed is -30"),
        ("speed = 500", "speed = nan", 10, "speed is NaN"),
        ("radius = 300", "radius = -300", 9, "-300"),
        ("pieces = 1", "pieces = 1.5", 33, "whole number"),
        ("[weapon.bow]", "[weapon.spare]\nshots = 5000\n[weapon.bow]", 8, "at most 4096"),
        ("[kind.tower]", "[[kind.tower]]", 24, "must be a table"),
        ("count = 20\narea.ring = [0, 0, 150, 200]", "positions = 'p.csv'\n", 49, "`respawn` needs"),
    ] {
        assert!(SKIRMISH.contains(good), "{good}");
        folder.write("s.toml", SKIRMISH.replace(good, bad));
        folder.assert_refused(&["run", "s.toml"], &[&format!("s.toml: line {line}: "), cause]);
    }
}
