//! The clock, the threads and the diagnostics.

use crate::game::{Game, assert_warned_once};
use bevy::diagnostic::DiagnosticsStore;
use bevy::prelude::*;
use bevy_throng::ComputeExecutor;
use bevy_throng::prelude::*;
use bevy_throng::throng::exec::{Executor, Serial};
use bevy_throng::throng::{self, random::Random};
use std::sync::{Barrier, Mutex};

#[test]
fn entities_on_the_task_pool_at_any_frame_rate_give_the_bits_of_a_plain_world() {
    let mut game = Game::new();
    let mut plain = throng::World::new(game.throng().settings().clone()).unwrap();
    let chaser = Kind::default().steering(Steering::seek([0.0, 0.0]));
    let kind = game.kind(chaser.clone());
    plain.add_kind(chaser).unwrap();
    let mut random = Random::new(3);
    let pairs = Vec::from_iter((0..6000).map(|_| {
        let [x, y] = random.in_circle([0.0, 0.0], 700.0);
        (game.spawn(kind, x, y), plain.spawn(kind, [x, y]).unwrap())
    }));
    [0.25, 3.5, 0.125, 7.0, 1.125].into_iter().for_each(|steps| game.frame(steps));
    (0..12).for_each(|_| plain.step(&Serial));
    assert_eq!(game.throng().hash(), plain.hash());
    for (entity, agent) in pairs {
        assert!(game.shown(entity).abs_diff_eq(plain.agent(agent).unwrap().previous_position.into(), 1e-4));
    }
}

#[test]
fn the_executor_runs_each_task_once_and_on_several_threads() {
    Game::new();
    let (both_running, done) = (Barrier::new(2), Mutex::new(Vec::new()));
    ComputeExecutor.run(50, &|task| {
        if task < 2 {
            both_running.wait();
        }
        done.lock().unwrap().push(task);
    });
    let mut done = done.into_inner().unwrap();
    done.sort_unstable();
    assert_eq!(done, Vec::from_iter(0..50));
}

#[test]
fn the_step_follows_a_timestep_that_is_set_after_the_plugin() {
    let mut game = Game::with(|app| {
        app.add_plugins((MinimalPlugins, ThrongPlugin::default())).insert_resource(Time::<Fixed>::from_hz(16.0));
    });
    let kind = game.walker();
    let entity = game.spawn(kind, 0.0, 0.0);
    game.steps(1);
    assert_eq!(game.position(entity).x, 4.0);
}

#[test]
fn a_world_whose_step_differs_from_the_timestep_is_kept_and_warned_of() {
    let mut game = Game::with(|app| {
        let world = throng::World::new(throng::Settings::default().step_seconds(0.375)).unwrap();
        app.insert_resource(Throng::from(world)).add_plugins((MinimalPlugins, ThrongPlugin::default()));
    });
    game.steps(3);
    assert_warned_once("step_seconds is 0.375", "0.015625");
}

#[test]
fn it_steps_in_a_schedule_of_the_games_choosing() {
    let plugin = ThrongPlugin::default().in_schedule(Update).interpolation(false);
    let mut game = Game::with(|app| _ = app.add_plugins((MinimalPlugins, plugin)));
    let kind = game.walker();
    let entity = game.spawn(kind, 0.0, 0.0);
    [0.0, 5.0].into_iter().for_each(|steps| game.frame(steps));
    assert_eq!(game.shown(entity).x, 2.0);
}

#[test]
fn diagnostics_count_agents_and_entities() {
    type Paths = ThrongDiagnosticsPlugin;
    let mut game = Game::with(|app| _ = app.add_plugins((MinimalPlugins, ThrongPlugin::default(), Paths {})));
    let kind = game.kind(Kind::default());
    game.spawn(kind, 0.0, 0.0);
    game.throng().spawn_in(kind, 99, Shape::circle([0.0, 0.0], 50.0)).unwrap();
    game.steps(2);
    let value = |path| game.world().resource::<DiagnosticsStore>().get(&path).unwrap().value();
    assert_eq!([Paths::AGENTS, Paths::AWAKE, Paths::ENTITIES].map(value), [100.0, 100.0, 1.0].map(Some));
    assert!([Paths::STEP_TIME, Paths::PAIR_TESTS, Paths::MEMORY].map(value).iter().all(|&value| value > Some(0.0)));
    assert_eq!(value(Paths::BATCHES), None);
}
