use super::{add, changes, spawns, still, watched, wave_of};
use crate::scenes::run;
use throng::WaveStage::{Cleared, Spawned, Spawning, Waiting};
use throng::combat::Vitals;
use throng::{Cue, Scaling, ScalingUnit, SpawnGroup, Timeline, Wave};

#[test]
fn counts_come_evenly_and_on_time() {
    let (mut world, bat) = watched();
    let ogre = world.add_kind(still()).unwrap();
    let late = SpawnGroup::of(ogre, 6).delay(1.0).seconds(0.1);
    let timeline = add(&mut world, [wave_of(bat, 40).at(0.5).seconds(2.0).group(late)]);
    let status = world.wave_status(timeline, 0).unwrap();
    assert_eq!((status.stage, status.begins_in, status.total), (Waiting, 0.5, 46));
    for step in 1..=160_usize {
        run(&mut world, 1);
        let expected = (step.saturating_sub(30).min(120).div_ceil(3), step.saturating_sub(90).min(6));
        assert_eq!((world.count(bat), world.count(ogre)), expected, "step {step}");
        let to_come = if step > 30 { 46 - world.len() as u32 } else { 0 };
        assert_eq!(world.wave_status(timeline, 0).unwrap().to_come, to_come);
    }
}

#[test]
fn each_cue_is_waited_for() {
    let (mut world, bat) = watched();
    let after = |cue, at| wave_of(bat, 2).after(cue).at(at);
    let waves =
        [wave_of(bat, 5).seconds(1.0), after(Cue::Began, 0.0), after(Cue::Spawned, 0.5), after(Cue::Cleared, 1.0)];
    let timeline = add(&mut world, waves);
    let first =
        [(0, 0, Spawning), (0, 1, Spawning), (0, 1, Spawned), (59, 0, Spawned), (90, 2, Spawning), (90, 2, Spawned)];
    assert_eq!(changes(&mut world, 200), first);
    assert_eq!(world.wave_status(timeline, 3).unwrap().begins_in, f32::INFINITY);

    world.despawn(bat);
    let rest = [(200, 0, Cleared), (200, 1, Cleared), (200, 2, Cleared), (261, 3, Spawning), (261, 3, Spawned)];
    assert_eq!(changes(&mut world, 100), rest);
    world.despawn(bat);
    run(&mut world, 1);
    assert_eq!(world.events().finished_timelines()[0].timeline, timeline);
    run(&mut world, 1);
    assert!(world.events().finished_timelines().is_empty());
}

#[test]
fn a_wave_is_cleared_once_its_pieces_are_dead_too() {
    let (mut world, slime) = watched();
    let piece = world.add_kind(still()).unwrap();
    world.set_vitals(slime, Vitals::new(1.0).splits_into(piece).pieces(3)).unwrap();
    world.set_vitals(piece, Vitals::new(1.0).despawns(false)).unwrap();
    let timeline = add(&mut world, [wave_of(slime, 2)]);
    run(&mut world, 1);
    world.damage(slime, 5.0).unwrap();
    // A stranger does not count, though it may take a member's slot.
    world.spawn(slime, [0.0; 2]).unwrap();
    assert_eq!((changes(&mut world, 2), world.wave_status(timeline, 0).unwrap().alive), (vec![], 6));
    world.damage(piece, 5.0).unwrap();
    assert_eq!((changes(&mut world, 1), world.count(piece)), (vec![(3, 0, Cleared)], 6));
}

#[test]
fn a_population_is_kept_up_at_its_rate_and_in_its_mix() {
    let (mut world, enemy) = watched();
    let [bat, rat] = [0, 1].map(|_| world.add_kind(still().parent(enemy)).unwrap());
    let groups = [SpawnGroup::stream(bat, 90.0), SpawnGroup::stream(rat, 30.0)];
    add(&mut world, [Wave::default().seconds(f32::INFINITY).groups(groups).population(100).counts(enemy)]);
    run(&mut world, 30);
    assert_eq!(world.len(), 60);
    world.spawn_many(enemy, &[[0.0; 2]; 10]).unwrap();
    run(&mut world, 60);
    assert_eq!((world.len(), world.count(bat) + world.count(rat)), (100, 90));

    // With room for one at a time, the mix holds.
    let mut rats = 0;
    for _ in 0..600 {
        let agent = world.agents().last().unwrap().handle;
        world.despawn(agent);
        let [spawn] = spawns(&mut world, 1)[..] else { panic!("one is missing") };
        rats += usize::from(spawn.kind == rat);
    }
    assert!((120..180).contains(&rats), "{rats}");
}

#[test]
fn a_population_changes_evenly() {
    let (mut world, bat) = watched();
    let wave = Wave::default().seconds(1.0).group(SpawnGroup::stream(bat, 1e4)).population(40).final_population(160);
    add(&mut world, [wave]);
    for step in 1..=70 {
        run(&mut world, 1);
        assert_eq!(world.len(), 40 + 2 * step.min(60));
    }
}

#[test]
fn waves_come_again_and_rounds_scale_them() {
    let (mut world, bat) = watched();
    add(&mut world, [wave_of(bat, 1).at(0.5).every(1.0).times(3)]);
    let began = changes(&mut world, 300).into_iter().filter(|change| change.2 == Spawning).map(|change| change.0);
    assert_eq!(Vec::from_iter(began), [30, 90, 150]);

    let (mut world, bat) = watched();
    world.set_vitals(bat, Vitals::new(10.0)).unwrap();
    let timeline = Timeline::default()
        .waves([1, 2, 3].map(|count| wave_of(bat, count).after(Cue::Cleared).at(0.1)))
        .scaling(Scaling::default().per(ScalingUnit::Round).count(1.0).speed(0.5))
        .scaling(Scaling::default().per(ScalingUnit::Wave).health(1.0).compounds(true))
        .scaling(Scaling::default().per(ScalingUnit::Game).radius(-0.5))
        .repeats_from(1)
        .rounds(3);
    let id = world.add_timeline(timeline.clone()).unwrap();
    let expected = [(1, 60.0), (2, 60.0), (3, 60.0), (4, 90.0), (6, 90.0), (6, 120.0), (9, 120.0)];
    for (number, (count, speed)) in expected.into_iter().enumerate() {
        let new = spawns(&mut world, 30);
        let agent = world.agent(new[0].agent).unwrap();
        assert_eq!((new.len(), agent.speed, agent.radius), (count, speed, 2.0));
        assert_eq!(world.health(agent.handle).unwrap().maximum, (10 << number) as f32);
        assert_eq!(world.wave_status(id, new[0].wave).unwrap().number, number as u32);
        world.despawn(bat);
    }
    assert!(spawns(&mut world, 30).is_empty());

    world.add_timeline(timeline.first_wave(4)).unwrap();
    assert_eq!((changes(&mut world, 30)[0].1, world.len()), (4, 6));
}

#[test]
fn scaling_by_the_minute_is_smooth() {
    let (mut world, bat) = watched();
    let timeline = Timeline::default().wave(wave_of(bat, 10).at(90.0)).scaling(Scaling::default().count(1.0));
    let timeline = world.add_timeline(timeline).unwrap();
    world.skip_timeline(timeline, 90.0).unwrap();
    assert_eq!(spawns(&mut world, 1).len(), 25);
}

#[test]
fn a_wave_can_be_called_skipped_replaced_and_stopped() {
    let (mut world, bat) = watched();
    let waves = [wave_of(bat, 1).at(f32::INFINITY), wave_of(bat, 120).at(10.0).seconds(2.0), wave_of(bat, 7).at(99.0)];
    let id = add(&mut world, waves);
    assert_eq!(world.call_wave(id), Ok(true));
    assert_eq!(spawns(&mut world, 60).len(), 1);

    world.skip_timeline(id, 10.0).unwrap();
    assert_eq!(spawns(&mut world, 120).len(), 60);

    let mut timeline = world.timeline(id).unwrap().clone();
    timeline.waves[2].at = 14.0;
    world.replace_timeline(id, timeline.clone()).unwrap();
    assert_eq!([60, 1].map(|steps| spawns(&mut world, steps).len()), [0, 7]);
    assert_eq!(world.call_wave(id), Ok(false));

    // The agents of a wave that is taken away belong to no later one in its place.
    world.replace_timeline(id, timeline.clone().waves(&timeline.waves[..2])).unwrap();
    world.replace_timeline(id, timeline).unwrap();
    assert_eq!(world.wave_status(id, 2).unwrap().alive, 0);
    assert_eq!([world.remove_timeline(id), world.remove_timeline(id)], [true, false]);
    assert_eq!((world.despawn(bat), spawns(&mut world, 1000).len()), (68, 0));
}
