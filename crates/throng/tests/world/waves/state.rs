use super::{add, still, watched, wave_of};
use crate::document::{body_of, byte_strings, with_body};
use crate::scenes::{pillars, run};
use throng::combat::Vitals;
use throng::exec::Serial;
use throng::{KindId, Screen, Selection, Shape, Snapshot, Timeline, World};
use throng_alloc::allocated_by;

const TIMELINE: &str = r#"
repeats_from = 1
scalings = [{ per = "wave", count = 0.1, health = 0.2, compounds = true }]

[[waves]]
name = "owed"
groups = [{ kind = 0, count = 3 }]
site = { layout = "ring", radius = 90, sides = 2, spread = 40, follows_screen = true }

[[waves]]
after = "began"
seconds = 0.5
population = 10
final_population = 20
groups = [{ kind = 0, rate = 47 }, { kind = 1, rate = 13, count = 4, delay = 0.1 }]

[[waves]]
after = "spawned"
every = 0.2
times = 2
groups = [{ kind = 1, count = 5 }]
site = { layout = "area", shape = { circle = { center = [200, 200], radius = 150 } } }
"#;

fn besieged() -> World {
    let (mut world, slime) = watched();
    let piece = world.add_kind(still()).unwrap();
    world.set_vitals(slime, Vitals::new(5.0).splits_into(piece)).unwrap();
    world.set_vitals(piece, Vitals::new(5.0)).unwrap();
    world.set_walls(pillars(12));
    let hero = world.add_kind(still()).unwrap();
    let hero = world.spawn(hero, [200.0; 2]).unwrap();
    world.set_screens(&[Screen::round(hero, [160.0, 120.0])]).unwrap();
    world.add_timeline(toml::from_str::<Timeline>(TIMELINE).unwrap()).unwrap();
    world
}

fn play(world: &mut World, steps: usize) {
    for _ in 0..steps {
        world.damage(Selection::inside(Shape::rect([0.0; 2], [400.0, 220.0])), 0.5).unwrap();
        world.step(&Serial);
    }
}

#[test]
fn a_timeline_goes_on_to_the_bit_from_any_save_or_snapshot() {
    let (mut world, mut snapshot) = (besieged(), Snapshot::default());
    for _ in 0..12 {
        world.snapshot(&mut snapshot);
        let mut loaded = World::load(&world.save()).unwrap();
        assert_eq!((loaded.hash(), loaded.events().wave_spawns()), (world.hash(), world.events().wave_spawns()));
        play(&mut loaded, 13);
        play(&mut world, 29);
        world.restore(&snapshot);
        play(&mut world, 13);
        assert_eq!(loaded.hash(), world.hash());
    }
    assert!(world.spawns() > 100 && world.count(KindId(1)) > 0);
}

#[test]
fn the_hash_covers_screens_and_timelines() {
    let (mut world, kind) = watched();
    let mut hashes = vec![world.hash()];
    let timeline = add(&mut world, [wave_of(kind, 1).at(9.0)]);
    hashes.push(world.hash());
    world.skip_timeline(timeline, 1.0).unwrap();
    hashes.push(world.hash());
    world.set_screens(&[]).unwrap();
    hashes.push(world.hash());
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 4);
}

#[test]
fn warm_steps_and_snapshots_allocate_nothing() {
    let (mut world, mut snapshot) = (besieged(), Snapshot::default());
    world.reserve(1000).unwrap();
    play(&mut world, 60);
    let spawns = world.spawns();
    assert_eq!(allocated_by(|| play(&mut world, 120)), 0);
    assert!(world.spawns() > spawns + 50);
    world.snapshot(&mut snapshot);
    run(&mut world, 1);
    let roll_back = || {
        world.restore(&snapshot);
        world.snapshot(&mut snapshot);
    };
    assert_eq!(allocated_by(roll_back), 0);
}

#[test]
fn damage_to_the_waves_of_a_save_never_panics() {
    let mut world = besieged();
    play(&mut world, 20);
    let (save, mut random, mut refused) = (world.save(), throng::random::Random::new(1), 0);
    for _ in 0..300 {
        let mut body = body_of(&save);
        let rmpv::Value::Map(entries) = &mut body else { panic!("a save is a map") };
        let waves = entries.iter_mut().find(|(name, _)| name.as_str() == Some("waves")).unwrap();
        let mut strings = byte_strings(&mut waves.1);
        strings.retain(|bytes| !bytes.is_empty());
        let place = random.below(strings.len() as u32) as usize;
        let byte = random.below(strings[place].len() as u32) as usize;
        strings[place][byte] = [0, 1, 3, 0x7f, 0xff][random.below(5) as usize];
        match World::load(&with_body(&save, &body)) {
            Ok(mut world) => play(&mut world, 2),
            Err(_) => refused += 1,
        }
    }
    assert!((30..290).contains(&refused), "{refused}");
}
