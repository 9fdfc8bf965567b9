//! What the simulation refuses is skipped with one warning, and harms no other.

use crate::game::{Game, assert_warned_once};
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::{self, Handle, Settings};

fn spawn_named(game: &mut Game, name: &'static str, agent: Agent, x: f32) -> Entity {
    game.world_mut().spawn((Name::new(name), agent, Transform::from_xyz(x, 0.0, 0.0))).id()
}

/// A huddle that is still pushing itself apart.
fn huddle() -> (Game, KindId, Vec<Entity>) {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    let entities = (0..40_u8).map(|n| game.spawn(kind, f32::from(n % 8) * 5.0, f32::from(n / 8) * 5.0)).collect();
    (game, kind, entities)
}

#[test]
fn an_entity_spawned_out_of_range_is_skipped_until_it_is_mended() {
    for (name, x, cause) in
        [("born NaN", f32::NAN, "NaN"), ("born endless", f32::INFINITY, "inf"), ("born far", 2e9, "2000000000")]
    {
        let ((mut game, kind, _), (mut clean, ..)) = (huddle(), huddle());
        let bad = spawn_named(&mut game, name, Agent::new(kind), x);
        for step in 0..5_u8 {
            game.put(bad, x, step.into());
            game.steps(1);
            clean.steps(1);
        }
        assert_warned_once(name, cause);
        assert_eq!((game.throng().handle(bad), game.throng().hash()), (None, clean.throng().hash()));

        game.put(bad, 900.0, 0.0);
        game.steps(1);
        assert_eq!((game.position(bad), game.throng().len()), (vec2(900.0, 0.0), 41));
    }
}

#[test]
fn a_move_to_nan_is_skipped_and_the_moves_beside_it_are_made() {
    let ((mut game, _, entities), (mut clean, _, twins)) = (huddle(), huddle());
    game.entity(entities[7]).insert(Name::new("turned NaN"));
    for step in 0..5_u8 {
        game.put(entities[7], 1.0, f32::NAN);
        for (game, entities) in [(&mut game, &entities), (&mut clean, &twins)] {
            game.put(entities[20], 300.0, step.into());
            game.steps(1);
        }
    }
    assert_warned_once("turned NaN", "is NaN");
    assert_eq!(game.position(entities[20]), vec2(300.0, 4.0));
    assert_eq!(game.throng().hash(), clean.throng().hash());
    assert!(entities.iter().zip(twins).all(|(&entity, twin)| game.shown(entity) == clean.shown(twin)));
}

#[test]
fn an_unknown_kind_and_a_full_world_are_warned_of() {
    let mut game = Game::new();
    let settings = Settings::default().max_agents(1).step_seconds(1.0 / 64.0);
    game.insert_resource(Throng::from(throng::World::new(settings).unwrap()));
    let kind = game.walker();
    let stranger = spawn_named(&mut game, "of no kind", Agent::new(KindId(77)), 0.0);
    let first = game.spawn(kind, 0.0, 0.0);
    let extra = spawn_named(&mut game, "one too many", Agent::new(kind), 0.0);
    game.steps(3);
    assert_warned_once("of no kind", "there is no kind 77");
    assert_warned_once("one too many", "the cap is 1");
    assert_eq!((game.position(first).x, game.throng().refused_spawns()), (3.0, 1));
    assert!(game.entity(stranger).contains::<Agent>() && game.entity(extra).contains::<Agent>());
}

#[test]
fn an_agent_cannot_be_adopted_twice() {
    let (mut game, _, entities) = huddle();
    let handle = game.handle(entities[0]);
    let thief = spawn_named(&mut game, "second owner", Agent::adopt(handle), 0.0);
    game.steps(2);
    game.entity(thief).despawn();
    assert_warned_once("second owner", &format!("belongs to entity {}", entities[0]));
    assert!(game.throng().contains(handle));
    assert_eq!(game.throng().entity(handle), Some(entities[0]));
}

#[test]
fn an_entity_that_adopts_no_one_goes_and_is_never_named_for_no_one() {
    let mut game = Game::new();
    let orphan = game.world_mut().spawn(Agent::adopt(Handle::NONE)).id();
    assert_eq!(game.throng().entity(Handle::NONE), None);
    game.steps(1);
    assert!(!game.exists(orphan));
}
