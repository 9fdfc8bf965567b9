//! `AgentQuery` and `Targeting`.

use crate::game::Game;
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::combat::{Aim, Priority, Seeker};

const ALL: Layers = Layers::ALL;

#[derive(Component)]
struct Enemy;

/// Discs of radius 8 along x: one of a horde at 20, a friend at 50, and enemies at 80 and 90.
fn row() -> (Game, [Entity; 3]) {
    let mut game = Game::new();
    let kind = game.kind(Kind::default());
    game.throng().spawn(kind, [20.0, 0.0]).unwrap();
    let entities = [50.0, 80.0, 90.0].map(|x| game.spawn(kind, x, 0.0));
    entities[1..].iter().for_each(|&enemy| _ = game.entity(enemy).insert(Enemy));
    (game, entities)
}

#[test]
fn nearest_passes_over_hordes_and_what_the_filter_leaves_out() {
    let (mut game, [friend, near, far]) = row();
    game.run(move |all: AgentQuery, mut enemies: AgentQuery<With<Enemy>>| {
        let hit = all.nearest(Vec2::ZERO, 100.0, ALL).unwrap();
        assert_eq!((hit.entity, hit.distance, hit.point, hit.normal), (friend, 42.0, vec2(42.0, 0.0), Vec2::NEG_X));
        assert_eq!(enemies.nearest(Vec2::ZERO, 100.0, ALL).unwrap().entity, near);
        assert_eq!(enemies.nearest_where(Vec2::ZERO, 100.0, ALL, |entity| entity != near).unwrap().entity, far);
        assert_eq!(enemies.nearest(Vec2::ZERO, 70.0, ALL), None);
        assert_eq!(enemies.nearest(Vec2::ZERO, 100.0, Layers(2)), None);
        assert_eq!(Vec::from_iter(enemies.k_nearest(Vec2::ZERO, 2, 100.0, ALL).map(|hit| hit.entity)), [near, far]);
    });
}

#[test]
fn casts_meet_entities_in_order() {
    let (mut game, [friend, near, far]) = row();
    game.run(move |mut all: AgentQuery, enemies: AgentQuery<With<Enemy>>| {
        let (from, to) = (Vec2::ZERO, vec2(200.0, 0.0));
        assert_eq!(enemies.cast(from, to, 2.0, ALL).map(|hit| (hit.entity, hit.distance)), Some((near, 70.0)));
        assert_eq!(all.cast_where(from, to, 0.0, ALL, |entity| entity != friend).unwrap().entity, near);
        assert_eq!(Vec::from_iter(all.cast_all(to, from, 0.0, ALL).map(|hit| hit.entity)), [far, near, friend]);
    });
}

#[test]
fn overlaps_and_pairs_are_in_entities() {
    let (mut game, [friend, near, far]) = row();
    game.run(move |all: AgentQuery, enemies: AgentQuery<With<Enemy>>| {
        let (shape, mut found, mut pairs) = (Shape::circle(Vec2::ZERO, 75.0), Vec::new(), Vec::new());
        enemies.overlapping(shape, ALL, |entity| found.push(entity));
        assert_eq!((found, all.count_overlapping(shape, ALL)), (vec![near], 2));
        assert_eq!(all.any_overlapping(shape, ALL, |entity| entity != near), Some(friend));
        all.pairs(ALL, |a, b| pairs.push([a, b]));
        all.pairs_between(ALL, ALL, |a, b| pairs.push([a, b]));
        assert_eq!(pairs, [[near, far]; 2]);
    });
}

#[test]
fn targeting_chooses_among_entities_and_hordes() {
    let (mut game, [.., far]) = row();
    game.run(move |mut targeting: Targeting| {
        let aim = Aim::within(100.0, ALL);
        let seekers = [aim, aim.priority(Priority::Farthest)].map(|aim| Seeker::new(aim, Vec2::ZERO));
        let chosen = targeting.choose_targets(&seekers).unwrap().map(|it| (it.seeker, it.entity, it.position.x));
        assert_eq!(Vec::from_iter(chosen), [(0, None, 20.0), (1, Some(far), 90.0)]);

        let first = targeting.choose_target(aim, Vec2::ZERO).unwrap().unwrap();
        targeting.throng().despawn(first.handle);
        assert_eq!(targeting.choose_target(aim, Vec2::ZERO).unwrap().unwrap().position.x, 50.0);
        assert!(targeting.choose_target(aim, Vec2::NAN).unwrap_err().to_string().contains("NaN"));
    });
}
