//! Draw order: by layer, then depth, then id, then the order of adding. Both sorts give exactly that order.

mod coarse;
mod insertion;
mod keys;
mod radix;

use serde::{Deserialize, Serialize};

use super::buffer::fit;
use super::stage::Staging;
use crate::exec::Workers;
use crate::macros::reserve_total;
pub(super) use coarse::{DepthScale, GAP};
use insertion::Insertion;
pub(super) use keys::{Keys, LayerSet, MAX_ITEMS, ordered, rank};
use radix::Radix;

/// Frames for which the insertion sort is left alone after it gave up.
const REST_FRAMES: u32 = 15;
/// More items than this leave a core's own cache, and reading them in the last order then costs more than a radix sort.
const MOST_MENDED: usize = 1 << 15;

/// How a list is sorted. It changes the speed and never the picture. A frame with a world in it is sorted by radix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sorting {
    /// Insertion while few sprites change places, else radix.
    #[default]
    Auto,
    /// Mends the last frame's order, unless that is hopelessly far off.
    Insertion,
    /// Sorts from nothing, on any number of threads.
    Radix,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sorter {
    /// The places of the items, back to front, as far as `len`.
    order: Vec<u32>,
    len: usize,
    insertion: Insertion,
    radix: Radix,
    resting: u32,
}

heap_bytes!(Sorter { order, len, insertion, radix, resting });

impl Sorter {
    /// The places of the items, back to front.
    pub(super) fn order(&self) -> &[u32] {
        &self.order[..self.len]
    }

    /// Sorts, and says which sort did it. `scratch` has at least three values for each item.
    pub(super) fn sort(
        &mut self,
        stage: &Staging,
        sorting: Sorting,
        scratch: &mut [[u32; 2]],
        workers: Workers<'_>,
    ) -> Sorting {
        let (keys, sorting) = (stage.keys(), if stage.is_bulk { Sorting::Radix } else { sorting });
        // Whichever sort runs next finds its memory ready.
        self.radix.reserve();
        let most_mended = match sorting {
            Sorting::Auto => MOST_MENDED,
            Sorting::Insertion => MAX_ITEMS,
            Sorting::Radix => 0,
        };
        self.insertion.reserve(stage.visible().min(most_mended));
        let sorting = if stage.visible() > most_mended { Sorting::Radix } else { sorting };
        self.resting = self.resting.saturating_sub(1);
        // In sixteenths of a move for each item. At about half a move the radix sort catches up.
        let patience = match sorting {
            Sorting::Auto => self.insertion.remembers().then_some(8),
            Sorting::Insertion => Some(4096),
            Sorting::Radix => None,
        };
        let last = &self.order[..if self.insertion.remembers() { self.len } else { 0 }];
        let mended = patience.is_some_and(|patience| self.insertion.mend(last, keys, patience));
        self.len = stage.visible();
        let order = fit(&mut self.order, self.len);
        if mended {
            order.iter_mut().zip(&self.insertion.mended).for_each(|(item, key)| *item = key.item() as u32);
        } else {
            if sorting == Sorting::Auto && patience.is_some() {
                self.resting = REST_FRAMES;
            }
            self.radix.sort(keys, &stage.layers, order, scratch, workers);
        }
        self.insertion.remember(keys, sorting != Sorting::Radix && self.resting <= 1);
        if mended { Sorting::Insertion } else { Sorting::Radix }
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.order, total);
        self.insertion.reserve(total);
        self.radix.reserve();
    }
}
