//! Interpolation, and moving by hand.

use crate::game::{Game, Seen, UNIT_SPEED};
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::tiles::Walls;

fn nudge(mut transform: Single<&mut Transform>) {
    transform.translation.y += 2.0;
}

fn hosted(game: &mut Game) -> Entity {
    let kind = game.kind(Kind::default().steering(Steering::Host));
    let entity = game.spawn(kind, 0.0, 0.0);
    game.steps(1);
    entity
}

#[test]
fn a_transform_glides_between_steps_and_keeps_the_rest_of_itself() {
    let mut game = Game::new();
    let start =
        Transform::from_xyz(0.0, 0.0, 7.0).with_scale(Vec3::splat(2.0)).with_rotation(Quat::from_rotation_z(1.0));
    let kind = game.walker();
    let entity = game.world_mut().spawn((Agent::new(kind), start)).id();
    game.steps(1);
    for quarter in 1..=12_u8 {
        game.frame(0.25);
        let expected = start.with_translation(vec3(f32::from(quarter) / 4.0, 0.0, 7.0));
        assert_eq!(game.world().get::<Transform>(entity), Some(&expected));
    }
}

#[test]
fn fixed_systems_see_where_agents_really_are() {
    let mut game = Game::new();
    let note = |at: Single<&Transform>, mut seen: ResMut<Seen<f32>>| seen.0.push(at.translation.x);
    game.insert_resource(Seen::<f32>(Vec::new())).add_systems(FixedUpdate, note);
    let kind = game.walker();
    game.spawn(kind, 0.0, 0.0);
    [1.5, 0.25, 2.5, 0.75].into_iter().for_each(|steps| game.frame(steps));
    assert_eq!(game.seen::<f32>(), [0.0, 1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn without_interpolation_a_transform_moves_only_in_steps() {
    let mut game =
        Game::with(|app| _ = app.add_plugins((MinimalPlugins, ThrongPlugin::default().interpolation(false))));
    let kind = game.walker();
    let entity = game.spawn(kind, 0.0, 0.0);
    game.frame(2.5);
    assert_eq!(game.shown(entity), vec2(2.0, 0.0));
}

#[test]
fn a_move_by_hand_teleports_whether_or_not_the_frame_has_a_step() {
    for (steps, walked) in [(0.25, 0.0), (1.0, 1.0), (3.0, 3.0)] {
        let mut game = Game::new();
        let kind = game.walker();
        let entity = game.spawn(kind, 0.0, 0.0);
        game.frame(2.5);
        game.put(entity, 500.0, 600.0);
        game.frame(steps);
        assert_eq!(game.position(entity), vec2(500.0 + walked, 600.0));
        assert_eq!(game.shown(entity), vec2(500.0 + (walked - 0.5_f32).max(0.0), 600.0));
    }
}

#[test]
fn a_nudge_anywhere_in_the_fixed_schedules_adds_to_the_walk() {
    let placings: [fn(&mut App) -> &mut App; 3] = [
        |app| app.add_systems(FixedUpdate, nudge),
        |app| app.add_systems(FixedPostUpdate, nudge.after(ThrongSystems::Write)),
        |app| app.add_systems(FixedLast, nudge),
    ];
    for add_nudge in placings {
        let mut game = Game::new();
        add_nudge(&mut game);
        let kind = game.walker();
        let entity = game.spawn(kind, 0.0, 0.0);
        [1.5, 0.25, 2.5].into_iter().for_each(|steps| game.frame(steps));
        assert_eq!(game.position(entity), vec2(4.0, 8.0));
    }
}

#[test]
fn a_hosted_agent_moved_in_fixed_update_has_velocity_and_is_interpolated() {
    let mut game = Game::new();
    let entity = hosted(&mut game);
    game.add_systems(FixedUpdate, nudge);
    game.frame(3.5);
    let handle = game.handle(entity);
    assert_eq!(game.throng().agent(handle).unwrap().velocity, [0.0, 2.0 * UNIT_SPEED]);
    assert_eq!((game.position(entity).y, game.shown(entity).y), (6.0, 5.0));
}

#[test]
fn a_hosted_agent_moved_in_update_loses_none_of_its_way() {
    let mut game = Game::new();
    let entity = hosted(&mut game);
    game.add_systems(Update, nudge);
    for (steps, frames) in [0.25, 0.5, 0.5, 1.0, 2.5, 0.125].into_iter().zip(1_u8..) {
        game.frame(steps);
        assert_eq!(game.shown(entity).y, 2.0 * f32::from(frames));
        assert_eq!(game.position(entity).y, 2.0 * f32::from(frames - 1));
    }
}

#[test]
fn a_transform_inserted_after_the_agent_places_it_with_no_motion() {
    let mut game = Game::new();
    let kind = game.kind(Kind::default().steering(Steering::Host));
    let entity = game.world_mut().spawn(Agent::new(kind)).insert(Transform::from_xyz(900.0, 0.0, 0.0)).id();
    game.frame(1.25);
    assert_eq!(game.shown(entity), vec2(900.0, 0.0));
}

#[test]
fn a_move_into_a_wall_lands_on_free_ground() {
    let mut game = Game::new();
    game.throng().set_walls(Walls::from_fn(4, 1, 100.0, |column, _| column >= 2).unwrap());
    let kind = game.kind(Kind::default());
    let entity = game.spawn(kind, 50.0, 50.0);
    game.put(entity, 250.0, 50.0);
    game.frame(0.0);
    assert!((100.0..=192.0).contains(&game.shown(entity).x), "{}", game.shown(entity));
    assert_eq!(game.shown(entity), game.position(entity));
}

#[test]
fn a_teleport_in_the_simulation_shows_without_a_step() {
    let mut game = Game::new();
    let entity = hosted(&mut game);
    let handle = game.handle(entity);
    game.throng().teleport(handle, [40.0, 50.0]).unwrap();
    game.frame(0.25);
    assert_eq!(game.shown(entity), vec2(40.0, 50.0));
}

#[test]
fn one_that_stands_still_is_not_marked_as_changed() {
    let mut game = Game::new();
    let [stander, walker] = [game.kind(Kind::default()), game.walker()];
    let [_, walking] = [game.spawn(stander, 0.0, 0.0), game.spawn(walker, 0.0, 100.0)];
    let changed = game.register_system(|changed: Query<Entity, Changed<Transform>>| changed.iter().collect::<Vec<_>>());
    assert_eq!(game.world_mut().run_system(changed).unwrap().len(), 2);
    game.frame(2.5);
    assert_eq!(game.world_mut().run_system(changed).unwrap(), [walking]);
}
