//! Sorting by mending the last frame's order.

use super::keys::{Key, Keys};
use crate::draw::stage::NONE;
use crate::macros::reserve_total;

/// Moves allowed whatever the count: about what the radix sort spends on its tables.
const FREE_MOVES: u64 = 512;

#[derive(Clone, Debug, Default)]
pub(super) struct Insertion {
    /// The last frame's [`Keys::ids`].
    ids: Vec<u64>,
    /// For each of the last frame's items, its place now, or `NONE` if it left the view.
    places: Vec<u32>,
    /// Items that came into view.
    arrivals: Vec<Key>,
    /// Back to front, once `mend` has succeeded.
    pub(super) mended: Vec<Key>,
}

heap_bytes!(Insertion { ids, places, arrivals, mended });

impl Insertion {
    /// Sorts into `mended`, starting from `last`. Gives up, with `false`, once it has made more than `patience`
    /// sixteenths of a move for each item so far.
    pub(super) fn mend(&mut self, last: &[u32], keys: Keys<'_>, patience: u64) -> bool {
        let allowance = |items: usize| FREE_MOVES + items as u64 * patience / 16;
        self.mended.clear();
        self.arrivals.clear();
        if self.ids == keys.ids {
            self.mended.extend(last.iter().map(|&item| keys.exact(item as usize)));
        } else {
            self.match_up(keys);
            if self.arrivals.len() as u64 * 8 > allowance(keys.ids.len()) {
                return false;
            }
            let stayed = last.iter().map(|&item| self.places[item as usize]).filter(|&place| place != NONE);
            self.mended.extend(stayed.map(|place| keys.exact(place as usize)));
        }
        let (order, mut moves) = (&mut self.mended[..], 0);
        for next in 1..order.len() {
            let key = order[next];
            if key.rank() > order[next - 1].rank() {
                continue;
            }
            let mut place = next;
            while place > 0 && keys.compare(key, order[place - 1]).is_lt() {
                order[place] = order[place - 1];
                place -= 1;
            }
            order[place] = key;
            moves += (next - place) as u64;
            if moves > allowance(next) {
                return false;
            }
        }
        self.merge_arrivals(keys);
        true
    }

    /// Keeps this frame's ids, if they will be `wanted` in the next.
    pub(super) fn remember(&mut self, keys: Keys<'_>, wanted: bool) {
        self.ids.clear();
        if wanted {
            self.ids.extend(keys.ids);
        }
    }

    pub(super) fn remembers(&self) -> bool {
        !self.ids.is_empty()
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.ids, total);
        reserve_total(&mut self.places, total);
        reserve_total(&mut self.arrivals, total);
        reserve_total(&mut self.mended, total);
    }

    /// Fills `places` and `arrivals` by walking the two lists of ids together. Where ids do not rise, more items
    /// count as arrivals than really are, which costs only time.
    fn match_up(&mut self, keys: Keys<'_>) {
        self.places.clear();
        let mut place = 0;
        for &id in &self.ids {
            while keys.ids.get(place).is_some_and(|&now| now < id) {
                self.arrivals.push(keys.exact(place));
                place += 1;
            }
            let stayed = keys.ids.get(place) == Some(&id);
            self.places.push(if stayed { place as u32 } else { NONE });
            place += usize::from(stayed);
        }
        self.arrivals.extend((place..keys.ids.len()).map(|place| keys.exact(place)));
    }

    fn merge_arrivals(&mut self, keys: Keys<'_>) {
        let order = &mut self.mended;
        self.arrivals.sort_unstable_by(|&a, &b| keys.compare(a, b));
        let mut end = order.len();
        order.extend(&self.arrivals);
        for (before, &arrival) in self.arrivals.iter().enumerate().rev() {
            let place = order[..end].partition_point(|&key| keys.compare(key, arrival).is_lt());
            order.copy_within(place..end, place + before + 1);
            order[place + before] = arrival;
            end = place;
        }
    }
}
