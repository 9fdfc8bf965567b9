//! A battle that uses all of combat gives one result, survives saves and snapshots, and allocates nothing when warm.

#[path = "../battle/scene.rs"]
mod scene;
#[path = "../battle/tour.rs"]
mod tour;

use crate::determinism::Backwards;
use crate::threads::Threads;
use scene::{battle, play};
use throng::combat::{Area, AreaKind, ContactId, Effect, End, PickupKind, ProjectileKind, Shot, Source, WeaponId};
use throng::exec::{Executor, Serial, Simd};
use throng::{Shape, Snapshot, World};

fn played(mut world: World, steps: usize, executor: &impl Executor) -> World {
    (0..steps).for_each(|_| play(&mut world, executor).unwrap());
    world
}

#[test]
fn the_battle_uses_everything() {
    let (mut world, mut sources, mut ends, mut counts) = (battle(300).unwrap(), Vec::new(), Vec::new(), [0; 7]);
    for _ in 0..300 {
        play(&mut world, &Serial).unwrap();
        let events = world.events();
        sources.extend(events.hits().iter().map(|hit| hit.source));
        ends.extend(events.endings().iter().map(|ending| ending.cause));
        let criticals = events.hits().iter().filter(|hit| hit.critical).count();
        let (deaths, changes, collections) =
            (events.deaths().len(), events.state_changes().len(), events.collections().len());
        let now = [
            criticals,
            deaths,
            changes,
            collections,
            events.attacks().len(),
            events.arrivals().len(),
            events.wakings().len(),
        ];
        counts.iter_mut().zip(now).for_each(|(count, more)| *count += more);
    }
    assert!(!counts.contains(&0), "{counts:?}");
    assert!([End::Hit, End::Wall, End::Expired, End::Returned].iter().all(|end| ends.contains(end)));
    let mut sorts = Vec::new();
    for sort in sources.iter().map(std::mem::discriminant::<Source>) {
        sorts.extend((!sorts.contains(&sort)).then_some(sort));
    }
    assert_eq!(sorts.len(), 7, "every source of hits");
}

#[test]
fn the_tour_adds_sleep_slices_and_saves() {
    let world = tour::tour(400, 120).unwrap();
    let (seen, mut bystanders) = (world.find_column::<f32>(tour::SEEN).unwrap(), Vec::new());
    world.select(throng::Filter::from(tour::BYSTANDERS), &mut bystanders);
    let have_looked = bystanders.iter().filter(|&&agent| world.value(seen, agent).unwrap() > 0.0).count();
    assert!(have_looked > 20, "{have_looked} of {} bystanders had a turn", bystanders.len());
    assert!(world.count(throng::Filter::default()) < world.len(), "nobody sleeps");
    assert!(world.walls().unwrap().is_solid_tile(4, 4) && world.game_data().len() == 8);
}

fn hash_of_a_large_battle(prepare: impl Fn(&mut World), executor: &impl Executor) -> u64 {
    let mut world = battle(5000).unwrap();
    prepare(&mut world);
    let world = played(world, 64, executor);
    assert!(world.projectiles().len() > 2048, "{} projectiles are too few to share out", world.projectiles().len());
    world.hash()
}

#[test]
fn threads_task_order_simd_and_capacity_change_no_battle() {
    let expected = hash_of_a_large_battle(|_| {}, &Serial);
    for threads in [2, 3, 8] {
        assert_eq!(hash_of_a_large_battle(|_| {}, &Threads(threads)), expected, "{threads} threads");
    }
    assert_eq!(hash_of_a_large_battle(|_| {}, &Backwards), expected, "backwards");
    for simd in Simd::all() {
        assert_eq!(hash_of_a_large_battle(|world| world.set_simd(simd), &Serial), expected, "{}", simd.name());
    }
    assert_eq!(hash_of_a_large_battle(|world| reserve(world, 20_000), &Serial), expected, "reserved");
}

fn hash_under_many_areas(executor: &impl Executor) -> u64 {
    let (mut world, mut random) = (battle(2000).unwrap(), throng::random::Random::new(5));
    let pool = Area::new(Shape::circle([0.0; 2], 60.0), 0.1).lifetime(0.4).rehit(0.1);
    let beam = Area::new(Shape::capsule([0.0; 2], [150.0, 0.0], 2.0), 0.1).lifetime(1.0).spin(9.0);
    for area in [pool.clone().max_victims(5), pool.clone().pulse(0.05).line_of_sight(true), pool, beam] {
        let kind = world.areas_mut().define(area).unwrap();
        for _ in 0..15 {
            world.areas_mut().cast(kind, Shot::default().from(random.in_circle([400.0, 400.0], 300.0))).unwrap();
        }
    }
    let mut hits = 0;
    for _ in 0..30 {
        world.step(executor);
        hits += world.events().hits().iter().filter(|hit| matches!(hit.source, Source::Area(_))).count();
    }
    assert!(hits > 1000, "{hits}");
    world.hash()
}

#[test]
fn threads_and_task_order_change_no_hit_of_an_area() {
    let expected = hash_under_many_areas(&Serial);
    assert_eq!([hash_under_many_areas(&Threads(3)), hash_under_many_areas(&Backwards)], [expected; 2]);
}

fn bullet_hell(gunners: u32) -> World {
    let mut world = battle(25).unwrap();
    tour::bullet_hell::add(&mut world, gunners).unwrap();
    world
}

/// Counts the grazes, and the bullets that the hero acted on.
fn defend(world: &mut World, steps: usize, executor: &impl Executor) -> [usize; 2] {
    (0..steps).fold([0; 2], |[grazes, acted_on], _| {
        let more = tour::bullet_hell::defend(world).unwrap();
        play(world, executor).unwrap();
        [grazes + world.events().grazes().len(), acted_on + more]
    })
}

#[test]
fn threads_task_order_simd_and_a_load_change_no_bullet_hell() {
    let mut start = bullet_hell(60);
    defend(&mut start, 30, &Serial);
    let save = start.save();
    let [grazes, acted_on] = defend(&mut start, 50, &Serial);
    assert!(grazes > 20 && acted_on > 100 && start.projectiles().len() > 2048, "{grazes} {acted_on}");
    let loaded = || World::load(&save).unwrap();
    let (mut threaded, mut backwards) = (loaded(), loaded());
    defend(&mut threaded, 50, &Threads(3));
    defend(&mut backwards, 50, &Backwards);
    assert_eq!([threaded.hash(), backwards.hash()], [start.hash(); 2]);
    for simd in Simd::all() {
        let mut world = loaded();
        world.set_simd(simd);
        defend(&mut world, 50, &Serial);
        assert_eq!(world.hash(), start.hash(), "{}", simd.name());
    }
}

#[test]
fn warm_patterns_and_selections_allocate_nothing() {
    let mut world = bullet_hell(4);
    world.despawn(throng::KindId(2));
    let hero = world.agents().next().unwrap().handle;
    world.set_user_data(hero, 0);
    reserve(&mut world, 2000);
    defend(&mut world, 600, &Serial);
    assert_eq!(throng_alloc::allocated_by(|| _ = defend(&mut world, 240, &Serial)), 0);
}

#[test]
fn no_damage_to_a_saved_bullet_hell_panics_or_allocates_much() {
    let mut world = bullet_hell(2);
    defend(&mut world, 40, &Serial);
    crate::fuzz::fuzz_for(&world.save(), 1500);
}

fn reserve(world: &mut World, count: usize) {
    world.reserve(count).unwrap();
    world.projectiles_mut().reserve(count);
    world.areas_mut().reserve(count);
    world.pickups_mut().reserve(count);
}

#[test]
fn a_battle_goes_on_alike_after_a_load_or_a_restore_at_any_step() {
    let (mut live, mut snapshot, mut restored) = (battle(200).unwrap(), Snapshot::default(), World::default());
    for _ in 0..12 {
        // The save also holds the host's hits that no step has yet told.
        live.damage(Shape::circle([400.0, 400.0], 60.0), 11.0).unwrap();
        let loaded = World::load(&live.save()).unwrap();
        live.snapshot(&mut snapshot);
        restored.restore(&snapshot);
        (live, restored) = (played(live, 17, &Serial), played(restored, 17, &Serial));
        assert_eq!([played(loaded, 17, &Serial).hash(), restored.hash()], [live.hash(); 2], "step {}", live.steps());
        restored = played(restored, 5, &Serial);
    }
}

#[test]
fn a_warm_battle_allocates_nothing() {
    let mut world = battle(600).unwrap();
    reserve(&mut world, 2000);
    // Each sort of effect makes its list when it first lands, and the rarest would not have landed by then.
    let [burn, poison] = [0, 1].map(|tag| Effect::damage_over_time(1.0, 0.1).tag(tag));
    for effect in
        [burn, poison, Effect::mark(2, 0.1), Effect::stun(0.1), Effect::slow(0.5, 0.1), Effect::knockback(1.0)]
    {
        world.apply_effect(throng::KindId(2), effect).unwrap();
    }
    let mut world = played(world, 720, &Serial);
    for step in 0..480 {
        assert_eq!(throng_alloc::allocated_by(|| play(&mut world, &Serial).unwrap()), 0, "step {step}");
    }
    let mut snapshot = Snapshot::default();
    world.snapshot(&mut snapshot);
    assert_eq!(throng_alloc::allocated_by(|| world.snapshot(&mut snapshot)), 0, "a snapshot");
}

#[test]
fn no_damage_to_a_saved_battle_panics_or_allocates_much() {
    crate::fuzz::fuzz(&played(battle(25).unwrap(), 75, &Serial).save());
}

#[test]
fn no_damage_to_a_battle_of_version_1_panics_or_allocates_much() {
    crate::fuzz::fuzz(&crate::kept::file(1, "fight.save"));
}

#[test]
fn a_battle_loaded_in_a_new_process_goes_on_as_if_never_stopped() {
    const SAVE_FILE: &str = "THRONG_TEST_RESUME";
    if let Some(file) = std::env::var_os(SAVE_FILE) {
        let world = World::load(&std::fs::read(file).unwrap()).unwrap();
        return println!("hash {}.", played(world, 200, &Serial).hash());
    }
    let (live, file) =
        (played(battle(300).unwrap(), 150, &Serial), concat!(env!("CARGO_TARGET_TMPDIR"), "/battle.save"));
    std::fs::write(file, live.save()).unwrap();
    // Under an emulator, this names it: the new process needs it too.
    let emulator = std::env::var_os("THRONG_TEST_RUNNER");
    let mut words = emulator.into_iter().chain([std::env::current_exe().unwrap().into()]);
    let mut child = std::process::Command::new(words.next().unwrap());
    child.args(words);
    let output = child.args(["loaded_in_a_new_process", "--nocapture"]).env(SAVE_FILE, file).output().unwrap();
    let expected = format!("hash {}.", played(live, 200, &Serial).hash());
    assert!(String::from_utf8_lossy(&output.stdout).contains(&expected), "{output:?}");
}

#[test]
fn a_kept_battle_has_its_definitions_and_the_games_data() {
    let fresh = battle(25).unwrap();
    let hero = fresh.agents().next().unwrap().handle;
    for version in 1..=2 {
        let world = World::load(&crate::kept::file(version, "save")).unwrap();
        assert_eq!((world.steps(), world.game_data(), world.kinds().len()), (75, &b"wave 3"[..], 9));
        assert_eq!(world.value(world.find_column::<u32>("gold").unwrap(), hero), Some(99));
        assert!(world.len() > 20 && !world.projectiles().is_empty() && world.health(hero).is_some());
        assert_eq!(world.kinds(), fresh.kinds());
        for kind in (0..9).map(throng::KindId) {
            assert_eq!((world.vitals(kind), world.behavior(kind)), (fresh.vitals(kind), fresh.behavior(kind)));
        }
        for id in 0..20 {
            assert_eq!(world.weapon(WeaponId(id)), fresh.weapon(WeaponId(id)));
            assert_eq!(world.contact(ContactId(id)), fresh.contact(ContactId(id)));
            let (projectile, area, pickup) = (ProjectileKind(id), AreaKind(id), PickupKind(id));
            assert_eq!(world.projectiles().definition(projectile), fresh.projectiles().definition(projectile));
            assert_eq!(world.areas().definition(area), fresh.areas().definition(area));
            assert_eq!(world.pickups().definition(pickup), fresh.pickups().definition(pickup));
        }
        assert_eq!(played(world, 60, &Serial).steps(), 135);
    }
}
