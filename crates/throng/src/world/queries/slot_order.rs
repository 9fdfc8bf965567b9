//! Puts what a search finds in order, without allocating.

/// As many slots as are sorted after one search.
const FEW: usize = 64;
/// The words of a bit set on the stack: 16 KiB, for 131,072 slots.
const WINDOW_WORDS: usize = 2048;

/// Visits in rising order the slots that `search` notes, each of which it must note once. If they are many it searches
/// again for each window of slots that has any.
pub(super) fn in_slot_order(search: impl Fn(&mut dyn FnMut(u32)), mut visit: impl FnMut(u32)) {
    let (mut few, mut count, mut lowest) = ([0; FEW], 0, u32::MAX);
    search(&mut |slot| {
        few[count % FEW] = slot;
        (count, lowest) = (count + 1, lowest.min(slot));
    });
    match few.get_mut(..count) {
        Some(all) => {
            all.sort_unstable();
            all.iter().copied().for_each(visit);
        }
        None => by_windows(lowest, &search, &mut visit),
    }
}

/// Not inlined, so that a search that finds few does not pay for the window's stack.
#[inline(never)]
fn by_windows(lowest: u32, search: &impl Fn(&mut dyn FnMut(u32)), visit: &mut impl FnMut(u32)) {
    let (mut window, mut next) = ([0_u64; WINDOW_WORDS], Some(lowest));
    while let Some(start) = next.take() {
        let mut used = 0;
        search(&mut |slot| {
            let Some(bit) = slot.checked_sub(start) else { return };
            let word = (bit / u64::BITS) as usize;
            if word < WINDOW_WORDS {
                window[word] |= 1 << (bit % u64::BITS);
                used = used.max(word + 1);
            } else if next.is_none_or(|next| slot < next) {
                next = Some(slot);
            }
        });
        for (word, bits) in (0..).zip(&mut window[..used]) {
            while *bits != 0 {
                visit(start + word * u64::BITS + bits.trailing_zeros());
                *bits &= *bits - 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_gives_what_a_sort_gives() {
        let mut random = Random::new(1);
        for (count, range) in [(0, 1), (64, 1 << 24), (65, 1 << 24), (900, 1000), (3000, 300_000)] {
            let sorted: std::collections::BTreeSet<_> = (0..count).map(|_| random.below(range)).collect();
            let mut found = Vec::from_iter(sorted.iter().copied());
            found.sort_by_cached_key(|_| random.bits());
            let mut visited = Vec::new();
            in_slot_order(|note| found.iter().copied().for_each(note), |slot| visited.push(slot));
            assert_eq!(visited, Vec::from_iter(sorted));
        }
    }
}
