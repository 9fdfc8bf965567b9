use crate::{bare, press, stand_still, start, stat};
use std::collections::BTreeSet;
use throng::combat::{Hit, Source};
use throng::exec::Serial;
use throng::{Kind, Layers};
use throng_games::{Event, Input, Outcome};

#[test]
fn standing_still_loses() {
    for seed in 1..=3 {
        assert_eq!(stand_still(&mut start("survivors", None, seed), 18_000), Outcome::Lost, "seed {seed}");
    }
}

#[test]
fn space_adds_a_thousand() {
    let mut session = start("survivors", None, 1);
    press(&mut session, &[]);
    let before: u32 = stat(&session, "Swarm").parse().unwrap();
    press(&mut session, &[Event::Button(0)]);
    assert_eq!(stat(&session, "Swarm"), (before + 1000).to_string());
}

#[test]
fn the_demon_plays_three_patterns_in_turn_and_only_the_last_when_it_is_hurt() {
    let (bloom, whirl, fury) = (&[8][..], &[7, 8][..], &[4, 7][..]);
    for (health, steps, expected) in [(1.0, 1500, &[bloom, whirl, fury][..]), (0.2, 900, &[fury, fury])] {
        let mut game = bare("survivors", 1);
        let world = game.world_mut();
        let [hero, demon] = ["hero", "demon"].map(|name| world.find_kind(name).unwrap());
        let [x, y] = world.agents().find(|agent| agent.kind == hero).unwrap().position;
        let demon = world.spawn(demon, [x + 330.0, y]).unwrap();
        world.set_health(demon, health * 1e6, 1e6).unwrap();
        world.set_health(hero, 1e6, 1e6).unwrap();

        // The sprites of each pattern's shots. A pause parts two patterns.
        let (mut patterns, mut last_shot, mut was_shot) = (Vec::<BTreeSet<u32>>::new(), 0, false);
        for step in 0..steps {
            game.step(&Input::default(), &Serial).unwrap();
            let is_shot = |hit: &Hit| hit.attacker == demon && matches!(hit.source, Source::Projectile(_));
            was_shot |= game.world().events().hits().iter().any(is_shot);
            let pool = game.world().projectiles();
            for shot in pool.iter().filter(|shot| shot.owner == demon && shot.age < 0.02) {
                patterns.extend((step > last_shot + 100).then(BTreeSet::new));
                patterns.last_mut().unwrap().insert(pool.definition(shot.kind).unwrap().sprite);
                last_shot = step;
            }
        }
        assert_eq!(Vec::from_iter(patterns.into_iter().map(Vec::from_iter)), expected);
        assert!(was_shot, "a hero who stands still must be hit");
    }
}

#[test]
fn a_level_up_waits_for_a_choice_of_three() {
    let mut session = start("survivors", None, 1);
    while session.game().choices().is_empty() && session.steps() < 3000 {
        session.step_autopilot().unwrap();
    }
    let steps = session.steps();
    session.advance(0.1).unwrap();
    assert_eq!((session.game().choices().len(), session.steps()), (3, steps));
    session.choose(2);
    press(&mut session, &[]);
    assert!(session.steps() > steps && session.game().choices().is_empty());
}

#[test]
fn a_hero_who_walks_on_for_ten_minutes_still_collects_what_drops_beside_him() {
    /// Worth more than all other gems together, so that its collection cannot be mistaken.
    const PRIZE: u32 = 1 << 30;
    let mut game = bare("survivors", 1);
    let world = game.world_mut();
    let kind_of = |name| world.find_kind(name).unwrap();
    let hero = world.agents().find(|agent| agent.kind == kind_of("hero")).unwrap();
    let slime = kind_of("slime");
    let (enemy, vitals) = (world.kinds()[slime.0 as usize].parent.unwrap(), world.vitals(slime).unwrap().clone());
    let bearer = world.add_kind(Kind::default().collides(Layers::NONE)).unwrap();
    world.set_vitals(bearer, vitals.loot_value(PRIZE)).unwrap();

    let (mut input, mut prizes, mut on_a_full_moor) = (Input::default(), 0, 0);
    for second in 0..600 {
        // The swarm dies as it comes, far from the hero, and its gems lie where he never goes.
        let world = game.world_mut();
        world.damage(enemy, 1e6).unwrap();
        world.set_health(hero.handle, 1e6, 1e6).unwrap();
        on_a_full_moor += u64::from(world.pickups().len() >= 600);
        let [x, y] = world.position(hero.handle).unwrap();
        let (sine, cosine) = (second as f32 / 10.0).sin_cos();
        let beside = world.spawn(bearer, [x - 8.0 * sine, y + 8.0 * cosine]).unwrap();
        world.damage(beside, 1e6).unwrap();

        input.set_movement([cosine, sine]);
        for _ in 0..60 {
            game.step(&input, &Serial).unwrap();
            prizes += game.world().events().collections().iter().map(|loot| loot.value / u64::from(PRIZE)).sum::<u64>();
        }
        assert_eq!(prizes, second + 1, "the drop of second {second} was not collected");
    }
    assert!(on_a_full_moor > 400, "only {on_a_full_moor} drops met a full pool");
}
