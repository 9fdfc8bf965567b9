use proptest::prelude::*;
use std::collections::BTreeMap;
use throng::clock::{Slicer, Turn};
use throng::random::Random;

fn slicer(period: u32, ids: u32) -> Slicer {
    let mut slicer = Slicer::new(period).unwrap();
    (0..ids).for_each(|id| assert_eq!(slicer.insert(id), Ok(true)));
    slicer
}

fn step(slicer: &mut Slicer) -> Vec<Turn> {
    let mut turns = Vec::new();
    slicer.step(|turn| turns.push(turn));
    turns
}

fn assert_even(slicer: &mut Slicer) {
    let share = slicer.len() / slicer.period() as usize;
    let most = (0..slicer.period()).map(|_| step(slicer).len()).max().unwrap();
    assert!(most <= share * 9 / 8 + 1, "a step has {most} turns, and its share is {share}");
}

proptest! {
    #[test]
    fn every_id_has_one_turn_a_period_and_the_true_time_through_any_churn(period in 1..12_u32, seed: u64) {
        let (mut slicer, mut random) = (Slicer::new(period).unwrap(), Random::new(seed));
        // The plain twin. By id: the step of its last turn or its insertion, and whether it has had a turn.
        let mut last = BTreeMap::new();
        for now in 1..=20 * period {
            for _ in 0..random.below(60) {
                let id = random.below(300);
                if random.below(3) == 0 {
                    prop_assert_eq!(slicer.remove(id), last.remove(&id).is_some());
                } else {
                    prop_assert_eq!(slicer.insert(id).unwrap(), !last.contains_key(&id));
                    last.entry(id).or_insert((now - 1, false));
                }
            }
            let (period_start, is_massacre) = ((now - 1) / period * period, random.below(4) == 0);
            for turn in step(&mut slicer) {
                let (then, had_turn) = last.insert(turn.id, (now, true)).unwrap();
                prop_assert_eq!(turn.elapsed_steps, now - then);
                prop_assert!(!had_turn || then <= period_start, "{turn:?} is a second turn");
                if is_massacre {
                    prop_assert!(slicer.remove(turn.id) && last.remove(&turn.id).is_some());
                }
            }
            let is_overdue = |&(then, had_turn): &(u32, bool)| then + u32::from(!had_turn) <= period_start;
            prop_assert!(now % period != 0 || !last.values().any(is_overdue));
            prop_assert_eq!(slicer.len(), last.len());
        }
    }

    #[test]
    fn a_damaged_save_is_refused_or_harmless(place in 0..400_usize, byte: u8) {
        let mut bytes = postcard::to_allocvec(&slicer(7, 60)).unwrap();
        let place = place % bytes.len();
        bytes[place] = byte;
        if let Ok(mut loaded) = postcard::from_bytes::<Slicer>(&bytes) {
            assert_even(&mut loaded);
            prop_assert_eq!((0..60).filter(|&id| loaded.remove(id)).count(), 60);
            prop_assert!(loaded.is_empty());
        }
    }
}

#[test]
fn steps_are_even_and_turns_a_period_apart_at_any_size() {
    for ids in [0, 1, 19, 20, 21, 777, 100_000] {
        let mut slicer = slicer(20, ids);
        assert_even(&mut slicer);
        let turns: Vec<Turn> = (0..20).flat_map(|_| step(&mut slicer)).collect();
        assert_eq!(turns.len(), ids as usize);
        assert!(turns.iter().all(|turn| turn.elapsed_steps == 20));
    }
}

#[test]
fn steps_even_out_within_a_period_when_whole_slices_die() {
    for survivor in [0, 9, 19] {
        let mut slicer = slicer(20, 20_000);
        for slice in 0..20 {
            let turns = step(&mut slicer);
            turns.iter().filter(|_| slice != survivor).for_each(|turn| assert!(slicer.remove(turn.id)));
        }
        assert_eq!((0..20).map(|_| step(&mut slicer).len()).sum::<usize>(), slicer.len());
        assert_even(&mut slicer);
    }
}

#[test]
fn a_loaded_slicer_goes_on_as_the_saved_one_does() {
    let mut live = slicer(5, 100);
    step(&mut live);
    (0..100).step_by(3).for_each(|id| assert!(live.remove(id)));
    let mut loaded: Slicer = postcard::from_bytes(&postcard::to_allocvec(&live).unwrap()).unwrap();
    for id in 100..130 {
        assert_eq!((live.insert(id), step(&mut live)), (loaded.insert(id), step(&mut loaded)));
    }
}

#[test]
fn after_reserve_nothing_allocates_and_neither_does_a_second_snapshot() {
    let mut slicer = Slicer::new(20).unwrap();
    slicer.reserve(5000).unwrap();
    let filling = throng_alloc::allocated_by(|| (0..5000).for_each(|id| assert_eq!(slicer.insert(id), Ok(true))));
    let mut snapshot = slicer.clone();
    let running = throng_alloc::allocated_by(|| {
        snapshot.clone_from(&slicer);
        (0..4000).for_each(|id| assert!(slicer.remove(id)));
        (0..40).for_each(|_| slicer.step(drop));
    });
    assert_eq!((filling, running), (0, 0));
}

#[test]
fn bad_periods_and_ids_are_refused() {
    assert!(Slicer::new(0).is_err() && Slicer::new(65_536).is_err());
    let mut slicer = slicer(65_535, 3);
    assert!(slicer.insert(1 << 24).is_err() && slicer.reserve(1 << 24).is_err() && !slicer.remove(u32::MAX));
    assert_eq!((0..65_536).map(|_| step(&mut slicer).len()).sum::<usize>(), 4);
    assert_eq!(slicer.ids().collect::<Vec<_>>(), [0, 1, 2]);
}
