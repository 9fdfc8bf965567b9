//! Events as messages.

use crate::game::{Game, Seen};
use bevy::prelude::*;
use bevy_throng::prelude::*;
use bevy_throng::throng::combat::{Aim, Behavior, Magnet, Movement, Pickup, Projectile, State, Vitals, Weapon};
use bevy_throng::throng::{Offscreen, SpawnGroup, SpawnSite, Timeline, Wave, WaveStage};

const ENEMIES: Layers = Layers(2);

fn mortal(game: &mut Game) -> KindId {
    let kind = game.kind(Kind::default().layers(ENEMIES));
    game.throng().set_vitals(kind, Vitals::new(10.0)).unwrap();
    kind
}

#[test]
fn a_kill_and_its_loot_are_told_with_their_entities() {
    let mut game = Game::new();
    game.record::<AttackMessage>().record::<HitMessage>().record::<DeathMessage>();
    game.record::<EndingMessage>().record::<CollectionMessage>();
    let [hero, bat] = [game.kind(Kind::default()), mortal(&mut game)];
    let (hero, victim) = (game.spawn(hero, 0.0, 0.0), game.spawn(bat, 60.0, 0.0));
    let handle = game.handle(hero);
    let mut throng = game.throng();
    let gem = throng.pickups_mut().define(Pickup::default()).unwrap();
    throng.set_vitals(bat, Vitals::new(10.0).loot(gem)).unwrap();
    throng.set_magnet(handle, Magnet::new(100.0)).unwrap();
    let wand = Weapon::launching(100.0, Aim::within(100.0, ENEMIES), Projectile::new(600.0, 10.0));
    let wand = throng.add_weapon(wand).unwrap();
    throng.arm(handle, wand).unwrap();
    (0..8).for_each(|_| game.frame(10.0));

    let (hero, victim) = (Some(hero), Some(victim));
    assert!(matches!(game.seen::<AttackMessage>()[..], [it] if (it.attacker, it.target) == (hero, victim)));
    assert!(
        matches!(game.seen::<HitMessage>()[..], [it] if (it.attacker, it.victim) == (hero, victim) && it.event.fatal)
    );
    assert!(matches!(game.seen::<DeathMessage>()[..], [it] if (it.killer, it.agent) == (hero, victim)));
    assert!(matches!(game.seen::<EndingMessage>()[..], [it] if it.owner == hero));
    assert!(matches!(game.seen::<CollectionMessage>()[..], [it] if it.collector == hero));
}

#[test]
fn a_reader_in_update_can_still_look_at_the_dead() {
    let mut game = Game::new();
    let name_the_dead =
        |mut deaths: MessageReader<DeathMessage>, names: Query<&Name>, mut seen: ResMut<Seen<Option<Name>>>| {
            seen.0.extend(deaths.read().map(|death| death.agent.map(|entity| names.get(entity).unwrap().clone())));
        };
    game.insert_resource(Seen::<Option<Name>>(Vec::new())).add_systems(Update, name_the_dead);
    let kind = mortal(&mut game);
    let victim = game.spawn(kind, 0.0, 0.0);
    game.entity(victim).insert(Name::new("bat"));
    game.throng().spawn(kind, [100.0, 0.0]).unwrap();
    game.throng().damage(kind, 10.0).unwrap();
    // It takes the slot of one of the dead before their deaths are told.
    let heir = game.spawn(kind, 0.0, 0.0);
    game.frame(0.5);
    game.frame(3.0);

    let mut names = game.seen::<Option<Name>>();
    names.sort();
    assert_eq!(names, [None, Some(Name::new("bat"))]);
    assert!(!game.exists(victim) && game.exists(heir));
}

#[test]
fn a_change_of_behaviour_state_is_told() {
    let mut game = Game::new();
    game.record::<StateChangeMessage>();
    let kind = game.kind(Kind::default());
    let states = [State::new("wait", Movement::Stand).after(0.1, "go"), State::new("go", Movement::Ordered)];
    game.throng().set_behavior(kind, Behavior::new(Aim::within(10.0, ENEMIES), states)).unwrap();
    let entity = game.spawn(kind, 0.0, 0.0);
    game.frame(12.0);
    let changes = game.seen::<StateChangeMessage>().into_iter().map(|it| (it.agent, it.event.from, it.event.to));
    assert_eq!(changes.collect::<Vec<_>>(), [(Some(entity), 0, 1)]);
}

#[test]
fn arriving_waking_and_vanishing_are_told() {
    let mut game = Game::new();
    game.record::<ArrivalMessage>().record::<WakingMessage>().record::<VanishedMessage>();
    let runner = game.kind(Kind::default().steering(Steering::seek([0.0, 0.0])).despawns_on_arrival(true));
    let [sleeper, ghost] =
        [Offscreen::Sleep, Offscreen::Despawn].map(|rule| game.kind(Kind::default().offscreen(rule)));
    let [runner, sleeper, ghost] =
        [(runner, 20.0), (sleeper, 5000.0), (ghost, -5000.0)].map(|(kind, x)| game.spawn(kind, x, 0.0));
    for right in [100.0, 6000.0] {
        game.throng().set_active_regions(&[[[-100.0, -100.0], [right, 100.0]]], 0.0).unwrap();
        (0..4).for_each(|_| game.frame(10.0));
    }
    assert!(matches!(game.seen::<ArrivalMessage>()[..], [it] if it.agent == Some(runner)));
    assert!(matches!(game.seen::<WakingMessage>()[..], [it] if it.agent == Some(sleeper)));
    assert!(matches!(game.seen::<VanishedMessage>()[..], [it] if it.agent == Some(ghost)));
    assert_eq!([runner, sleeper, ghost].map(|entity| game.exists(entity)), [false, true, false]);
}

#[test]
fn a_graze_is_told_with_its_entities() {
    let mut game = Game::new();
    game.record::<GrazeMessage>();
    let [hero, bat] = [game.kind(Kind::default()), mortal(&mut game)];
    let (hero, bat) = (game.spawn(hero, 0.0, 0.0), game.spawn(bat, 200.0, 0.0));
    let handle = game.handle(hero);
    // It ends just short of the bat.
    let bolt = Projectile::new(170.0, 1.0).lifetime(1.0).graze(50.0);
    let wand = game.throng().add_weapon(Weapon::launching(100.0, Aim::within(300.0, ENEMIES), bolt)).unwrap();
    game.throng().arm(handle, wand).unwrap();
    (0..8).for_each(|_| game.frame(10.0));
    assert!(matches!(game.seen::<GrazeMessage>()[..], [it] if (it.owner, it.agent) == (Some(hero), Some(bat))));
}

#[test]
fn a_timeline_is_told_from_its_first_spawn_to_its_end() {
    let mut game = Game::new();
    game.record::<WaveChangeMessage>().record::<WaveSpawnMessage>().record::<FinishedTimelineMessage>();
    let bat = mortal(&mut game);
    let wave = Wave::default().site(SpawnSite::ring([0.0, 0.0], 100.0)).group(SpawnGroup::of(bat, 3));
    let timeline = game.throng().add_timeline(Timeline::default().wave(wave)).unwrap();
    game.frame(3.0);
    game.throng().damage(bat, 10.0).unwrap();
    game.frame(3.0);
    let stages = Vec::from_iter(game.seen::<WaveChangeMessage>().into_iter().map(|it| it.event.stage));
    assert_eq!(stages, [WaveStage::Spawning, WaveStage::Spawned, WaveStage::Cleared]);
    assert_eq!(game.seen::<WaveSpawnMessage>().len(), 3);
    assert!(matches!(game.seen::<FinishedTimelineMessage>()[..], [it] if it.event.timeline == timeline));
}
