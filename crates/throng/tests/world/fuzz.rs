//! Saves that are damaged and then given a true checksum must be refused, or must load and run.

use crate::document::{HEADER_BYTES, body_of, byte_strings, sealed, with_body};
use crate::scenes::{busy_world, play};
use throng::exec::Serial;
use throng::random::Random;
use throng::{KindId, Selection, Shape, World};

fn damage(save: &mut Vec<u8>, at: usize, random: &mut Random) {
    let floats = [f32::NAN, f32::INFINITY, -1.0, 0.0, 1e9, 3e38, 1e-40];
    match random.below(6) {
        0 => save[at] ^= 1 << random.below(8),
        1 => save[at] = random.below(4) as u8,
        2 => save[at] = save[at].wrapping_add(1),
        3 => {
            // Columns are little-endian, and MessagePack is not.
            let float = floats[random.below(7) as usize];
            let bytes = if random.below(2) == 0 { float.to_le_bytes() } else { float.to_be_bytes() };
            save[at..].iter_mut().zip(bytes).for_each(|(old, new)| *old = new);
        }
        // The longest numbers of 24, 32 and 64 bits, as a count or an index.
        4 => drop(save.splice(at..=at, [vec![0xff; 3], vec![7]].concat())),
        _ if random.below(2) == 0 => drop(save.splice(at..=at, [vec![0xff; 4], vec![15]].concat())),
        _ => drop(save.splice(at..=at, [vec![0xff; 9], vec![1]].concat())),
    }
}

/// Damage anywhere in version 2 mostly spoils its framing, so three rounds in four damage what is inside the frames.
fn damaged(good: &[u8], round: u64) -> Vec<u8> {
    let mut random = Random::new(round);
    let times = 1 + random.below(2);
    if good[8] == 1 || round.is_multiple_of(4) {
        let mut save = good.to_vec();
        for _ in 0..times {
            let at = HEADER_BYTES + random.below((save.len() - HEADER_BYTES) as u32) as usize;
            damage(&mut save, at, &mut random);
        }
        return sealed(save);
    }
    let mut body = body_of(good);
    let mut strings = byte_strings(&mut body);
    for _ in 0..times {
        // Each as likely as any other, or a lone count would seldom be hit.
        let chosen = random.below(strings.len() as u32) as usize;
        let at = random.below(strings[chosen].len() as u32) as usize;
        damage(strings[chosen], at, &mut random);
    }
    with_body(good, &body)
}

pub(crate) fn fuzz(good: &[u8]) {
    fuzz_for(good, 4000);
}

/// `THRONG_FUZZ_ROUNDS` asks for a longer run.
pub(crate) fn fuzz_for(good: &[u8], rounds: u64) {
    let rounds = std::env::var("THRONG_FUZZ_ROUNDS").map_or(rounds, |rounds| rounds.parse().unwrap());
    let mut loaded = 0;
    for round in 0..rounds {
        let save = damaged(good, round);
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

#[test]
fn no_damage_to_a_busy_world_of_version_1_panics_or_allocates_much() {
    fuzz(&crate::kept::file(1, "busy.save"));
}
