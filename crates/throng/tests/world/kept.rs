//! The files in `tests/saves`, which every later release must open whole. They are never made again.
//!
//! The first release wrote those of version 1, and in each `.txt` what it read in a world. Those of version 2 hold the
//! same worlds and parts, as that version first wrote them, less the solver's sections.

use crate::kept_contents::{of_areas, of_field, of_pickups, of_projectiles, of_walls, of_world};
use serde::de::DeserializeOwned;
use throng::clock::Slicer;
use throng::combat::{Arena, BehaviorId, Behaviors, Contacts, Healths, Vitals, VitalsId, handle_of};
use throng::exec::Serial;
use throng::index::{Body, List, SpatialIndex};
use throng::nav::{FlowField, Path};
use throng::tiles::Walls;
use throng::{Layers, Steering, World};

pub(crate) fn file(version: u32, name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/saves/version-{version}.{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn contents(world: &str) -> String {
    String::from_utf8(file(1, &format!("{world}.txt"))).unwrap().replace('\r', "")
}

fn part<Part: DeserializeOwned>(version: u32, name: &str) -> Part {
    postcard::from_bytes(&file(version, name)).unwrap()
}

/// The fight has sleepers, effects and every kind of combat's events. The busy world has vacant and loose rows,
/// slices, and a half-built field.
#[test]
fn worlds_read_as_the_first_release_read_them_and_play_on() {
    for (version, name) in [(1, "fight"), (1, "busy"), (2, "fight"), (2, "busy")] {
        let mut world = World::load(&file(version, &format!("{name}.save"))).unwrap();
        let (read, expected) = (of_world(&world), contents(name));
        read.lines().zip(expected.lines()).for_each(|(read, expected)| assert_eq!(read, expected, "{name} {version}"));
        assert_eq!(read.len(), expected.len());

        let mut twin = World::load(&world.save()).unwrap();
        (0..60).for_each(|_| [&mut world, &mut twin].into_iter().for_each(|world| world.step(&Serial)));
        assert_eq!(world.hash(), twin.hash());
    }
}

/// This covers what no public call shows.
#[test]
fn both_versions_of_a_world_load_the_same_state() {
    for name in ["save", "fight.save", "busy.save"] {
        let [first, second] = [1, 2].map(|version| World::load(&file(version, name)).unwrap());
        assert_eq!(first.hash(), second.hash(), "{name}");
    }
}

#[test]
fn parts_taken_from_those_worlds_read_as_they_did_in_them() {
    for version in 1..=2 {
        let (walls, mut field): (Walls, FlowField) = (part(version, "walls"), part(version, "field"));
        let path: Path = part(version, "path");
        let of_path = format!("{:?}, {:?})", path.points(), path.length());
        for (world, text) in [
            ("busy", of_walls(&walls)),
            ("busy", of_field(&field, &walls)),
            ("busy", of_path),
            ("fight", of_projectiles(&part(version, "projectiles"))),
            ("fight", of_areas(&part(version, "areas"))),
            ("fight", of_pickups(&part(version, "pickups"))),
        ] {
            assert!(!text.is_empty() && contents(world).contains(&text), "{text}");
        }
        (0..100).for_each(|_| field.advance(&walls));
        assert_eq!(of_field(&field, &walls), of_field(&FlowField::new(&walls, field.goals()).unwrap(), &walls));
    }
}

#[test]
fn parts_made_alone_go_on_from_where_they_were() {
    let agent = handle_of(2);
    for version in 1..=2 {
        let (mut slicer, mut turns): (Slicer, _) = (part(version, "slicer"), Vec::new());
        (0..3).for_each(|_| slicer.step(|turn| turns.push((turn.id, turn.elapsed_steps))));
        assert_eq!(turns, [(9, 2), (2, 3), (4, 3), (5, 3)]);

        // It was slowed for two seconds, half a second ago.
        let mut healths: Healths = part(version, "healths");
        assert_eq!(healths.definition(VitalsId(0)), Some(&Vitals::new(50.0).armor(1.0)));
        assert_eq!(healths.health(agent).map(|health| (health.current, health.maximum)), Some((40.0, 50.0)));
        let paces = [1.4, 0.2].map(|seconds| healths.step(seconds, &mut Vec::new()).map(|()| healths.pace(agent)));
        assert_eq!(paces, [Ok(0.5), Ok(1.0)]);

        let mut behaviors: Behaviors = part(version, "behaviors");
        assert_eq!(behaviors.definition(BehaviorId(0)).unwrap().states[1].name, "run");
        assert_eq!(behaviors.state(agent), Some((BehaviorId(0), 1)));
        assert_eq!(behaviors.forget(agent), Some(Steering::Wander(5.0)));

        // One of these has just bitten the other, and must wait half a second.
        let (mut contacts, mut hits, mut index): (Contacts, _, _) =
            (part(version, "contacts"), vec![], List::default());
        index
            .rebuild(&[Body::circle([0.0; 2], 8.0).on(Layers(1)), Body::circle([10.0, 0.0], 8.0).on(Layers(2))])
            .unwrap();
        let bites =
            [0.3, 0.3].map(|seconds| contacts.step(&Arena::new(&index), seconds, &mut hits).map(|_| hits.len()));
        assert_eq!(bites, [Ok(0), Ok(1)]);
    }
}
