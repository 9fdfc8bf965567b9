//! Bevy's states: pausing, and leaving a level.

use crate::game::Game;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy_throng::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Playing,
    Paused,
    Menu,
}

fn game() -> Game {
    Game::with(|app| {
        app.add_plugins((MinimalPlugins, StatesPlugin, ThrongPlugin::default()))
            .init_state::<Screen>()
            .configure_sets(FixedPostUpdate, ThrongSystems::Step.run_if(in_state(Screen::Playing)));
    })
}

fn enter(game: &mut Game, screen: Screen) {
    game.world_mut().resource_mut::<NextState<Screen>>().set(screen);
}

#[test]
fn a_paused_crowd_stands_quite_still_and_then_goes_on() {
    let mut game = game();
    let kind = game.walker();
    let entity = game.spawn(kind, 0.0, 0.0);
    game.frame(3.75);
    enter(&mut game, Screen::Paused);
    for _ in 0..10 {
        game.frame(0.25);
        assert_eq!(game.shown(entity), vec2(3.0, 0.0));
    }
    enter(&mut game, Screen::Playing);
    game.frame(1.0);
    assert_eq!((game.throng().steps(), game.shown(entity)), (4, vec2(3.25, 0.0)));
}

#[test]
fn a_pause_does_not_repeat_the_messages_of_the_last_step() {
    let mut game = game();
    game.record::<ArrivalMessage>();
    let kind = game.kind(Kind::default().steering(Steering::seek([0.0, 0.0])));
    game.spawn(kind, 1.0, 0.0);
    game.steps(1);
    enter(&mut game, Screen::Paused);
    game.steps(5);
    assert_eq!(game.seen::<ArrivalMessage>().len(), 1);
}

#[test]
fn leaving_a_state_takes_its_agents_and_a_new_run_starts_clean() {
    let mut game = game();
    let kind = game.walker();
    for _ in 0..2 {
        let level = game.world_mut().spawn((Transform::default(), DespawnOnExit(Screen::Playing))).id();
        for y in 0..100_u8 {
            let entity = game.spawn(kind, 0.0, f32::from(y) * 20.0);
            game.entity(entity).insert(ChildOf(level));
        }
        game.steps(2);
        assert_eq!(game.throng().len(), 100);
        enter(&mut game, Screen::Menu);
        game.steps(1);
        assert_eq!((game.throng().len(), game.throng().entity_count()), (0, 0));
        enter(&mut game, Screen::Playing);
        game.steps(1);
    }
}

#[test]
fn the_resource_may_be_absent_between_levels() {
    let mut game = game();
    let kind = game.walker();
    let throng = game.world_mut().remove_resource::<Throng>().unwrap();
    let entity = game.spawn(kind, 10.0, 0.0);
    game.steps(2);
    game.insert_resource(throng);
    game.steps(2);
    assert_eq!(game.position(entity), vec2(12.0, 0.0));
}
