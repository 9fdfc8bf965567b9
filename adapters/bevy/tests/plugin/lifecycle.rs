//! Spawning and despawning, from either side.

use crate::game::Game;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::{self, Snapshot};

#[test]
fn an_entity_is_an_agent_as_soon_as_it_is_spawned() {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    let entity = game.spawn(kind, 30.0, -40.0);
    let handle = game.handle(entity);
    assert_eq!(game.position(entity), vec2(30.0, -40.0));
    assert_eq!(game.throng().entity(handle), Some(entity));
    assert_eq!(game.throng().nearest([0.0, 0.0], 100.0, kind).unwrap().id, handle);
}

#[test]
fn an_observer_of_the_insert_can_steer_the_agent() {
    let mut game = Game::new();
    game.add_observer(|insert: On<Insert, Agent>, mut throng: ResMut<Throng>| {
        let agent = throng.handle(insert.entity).unwrap();
        throng.steer(agent, Steering::Velocity([0.0, 128.0])).unwrap();
    });
    let kind = game.kind(Kind::default());
    let entity = game.spawn(kind, 0.0, 0.0);
    game.steps(3);
    assert_eq!(game.position(entity), vec2(0.0, 6.0));
}

#[test]
fn despawning_the_entity_or_removing_the_component_despawns_the_agent() {
    let mut game = Game::new();
    let kind = game.walker();
    let [despawned, stripped, kept] = [0.0, 100.0, 200.0].map(|y| game.spawn(kind, 0.0, y));
    game.entity(despawned).despawn();
    game.entity(stripped).remove::<Agent>();
    assert_eq!((game.throng().len(), game.throng().entity_count()), (1, 1));
    game.steps(3);
    assert_eq!(game.shown(stripped), vec2(0.0, 100.0));
    assert_eq!(game.position(kept), vec2(3.0, 200.0));
}

#[test]
fn replacing_the_component_changes_the_kind() {
    let mut game = Game::new();
    let [egg, bat] = [(); 2].map(|()| game.kind(Kind::default()));
    let entity = game.spawn(egg, 5.0, 6.0);
    game.steps(1);
    game.entity(entity).insert(Agent::new(bat));
    game.steps(1);
    assert_eq!([egg, bat].map(|kind| game.throng().count(kind)), [0, 1]);
    assert_eq!(game.position(entity), vec2(5.0, 6.0));
}

#[test]
fn a_clone_is_an_agent_of_its_own() {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    let original = game.spawn(kind, 5.0, 6.0);
    let clone = game.entity(original).clone_and_spawn();
    game.entity(original).despawn();
    game.steps(1);
    assert_eq!((game.position(clone), game.throng().len()), (vec2(5.0, 6.0), 1));
}

#[test]
fn an_entity_goes_with_its_agent_unless_it_is_kept() {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    let [plain, kept] = [0.0, 100.0].map(|x| game.spawn(kind, x, 0.0));
    game.entity(kept).insert(KeepEntity);
    game.throng().despawn(kind);
    let heir = game.spawn(kind, 500.0, 0.0);
    game.steps(1);
    assert!(!game.exists(plain));
    assert!(!game.entity(kept).contains::<Agent>());
    assert_eq!(game.shown(kept), vec2(100.0, 0.0));
    assert_eq!((game.position(heir), game.throng().entity_count()), (vec2(500.0, 0.0), 1));
}

#[test]
fn an_entity_adopts_one_of_a_horde() {
    let mut game = Game::new();
    let kind = game.walker();
    let handle = game.throng().spawn(kind, [70.0, 80.0]).unwrap();
    let entity = game.world_mut().spawn(Agent::adopt(handle)).id();
    assert_eq!((game.handle(entity), game.shown(entity)), (handle, vec2(70.0, 80.0)));
    game.entity(entity).despawn();
    assert!(game.throng().is_empty());
}

#[test]
fn the_entities_of_a_replaced_world_go_and_take_no_new_agent_with_them() {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    let old = game.spawn(kind, 0.0, 0.0);
    let (handle, save) = (game.handle(old), game.throng().save());
    game.insert_resource(Throng::from(throng::World::load(&save).unwrap()));
    let new = game.world_mut().spawn(Agent::adopt(handle)).id();
    game.steps(2);
    assert!(!game.exists(old));
    assert_eq!((game.handle(new), game.throng().len()), (handle, 1));
}

#[test]
fn entities_follow_a_rollback() {
    let mut game = Game::new();
    let (kind, mut snapshot) = (game.walker(), Snapshot::default());
    let early = game.spawn(kind, 0.0, 0.0);
    game.throng().snapshot(&mut snapshot);
    let late = game.spawn(kind, 0.0, 100.0);
    let reused = game.handle(late);
    game.steps(5);

    game.throng().restore(&snapshot);
    let replayed = game.spawn(kind, 0.0, 200.0);
    game.steps(2);
    assert!(!game.exists(late));
    assert_eq!(game.handle(replayed), reused);
    assert_eq!([early, replayed].map(|entity| game.shown(entity)), [vec2(1.0, 0.0), vec2(1.0, 200.0)]);
}
