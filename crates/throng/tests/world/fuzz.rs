//! Saves that are damaged and then given a true checksum must be refused, or must load and run.

use crate::scenes::{busy_world, play};
use throng::exec::Serial;
use throng::random::Random;
use throng::{KindId, Selection, Shape, World};

const HEADER_BYTES: usize = 28;

fn sealed(mut save: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = ((save.len() - HEADER_BYTES) as u64, xxhash_rust::xxh3::xxh3_64(&save[HEADER_BYTES..]));
    save[12..20].copy_from_slice(&length.to_le_bytes());
    save[20..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    save
}

fn damage(save: &mut Vec<u8>, random: &mut Random) {
    let at = HEADER_BYTES + random.below((save.len() - HEADER_BYTES - 4) as u32) as usize;
    let floats = [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e9, 3e38, 1e-40];
    match random.below(6) {
        0 => save[at] ^= 1 << random.below(8),
        1 => save[at] = random.below(4) as u8,
        2 => save[at] = save[at].wrapping_add(1),
        3 => save[at..at + 4].copy_from_slice(&floats[random.below(7) as usize].to_le_bytes()),
        // The longest numbers of 24, 32 and 64 bits, as a count or an index.
        4 => drop(save.splice(at..=at, [vec![0xff; 3], vec![7]].concat())),
        _ if random.below(2) == 0 => drop(save.splice(at..=at, [vec![0xff; 4], vec![15]].concat())),
        _ => drop(save.splice(at..=at, [vec![0xff; 9], vec![1]].concat())),
    }
}

/// `THRONG_FUZZ_ROUNDS` asks for a longer run.
pub(crate) fn fuzz(good: &[u8]) {
    let rounds = std::env::var("THRONG_FUZZ_ROUNDS").map_or(4000, |rounds| rounds.parse().unwrap());
    let mut loaded = 0;
    for round in 0..rounds {
        let (mut save, mut random) = (good.to_vec(), Random::new(round));
        (0..=random.below(2)).for_each(|_| damage(&mut save, &mut random));
        let save = sealed(save);
        let try_it = || {
            let Ok(mut world) = World::load(&save) else { return };
            loaded += 1;
            world.step(&Serial);
            _ = world.spawn(KindId(2), [40.0, 40.0]);
            world.despawn(Shape::circle([100.0, 100.0], 60.0));
            (0..7).for_each(|_| world.step(&Serial));
            _ = world.keep_awake(Selection::all(), 1.0);
            world.step(&Serial);
            assert_eq!(world.agents().count(), world.len(), "round {round}");
            assert_eq!(World::load(&world.save()).err(), None, "round {round}");
        };
        let allocated = throng_alloc::allocated_by(try_it);
        assert!(allocated < 16 << 20, "round {round} allocated {allocated} bytes");
    }
    assert!(loaded > rounds / 10 && loaded < rounds, "{loaded} of {rounds} loaded");
}

#[test]
fn no_damage_to_a_busy_world_panics_or_allocates_much() {
    let mut world = busy_world(4);
    (0..12).for_each(|_| play(&mut world, &Serial));
    world.spawn(KindId(3), [50.0, 50.0]).unwrap();
    fuzz(&world.save());
}
