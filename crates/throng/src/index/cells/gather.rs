//! The end of a sort: it copies the discs into their rows.

use super::columns::Filling;
use super::lanes::GROUP;
use super::source::Source;
use crate::exec::prefetch_stream;
use std::ops::Range;

/// Discs are asked for this many before they are read. The next line of cells is seldom farther.
pub(super) const AHEAD: usize = 1024;

/// Rows, and what is known of their radii and layers.
pub(super) struct Stretch {
    pub(super) rows: Range<usize>,
    pub(super) filling: Filling,
    /// Whether they still hold it from the last sort.
    pub(super) is_filled: bool,
}

/// One task's rows of a stretch.
pub(super) struct Sorted<'a> {
    pub(super) order: &'a [u32],
    pub(super) discs: [&'a mut [f32]; 3],
    pub(super) layers: &'a mut [u32],
}

impl Sorted<'_> {
    /// Clears what is about to be written anew. Other threads' queries have left copies of it in their caches. From a
    /// core on another die, a long fill takes a line back in 2 ns, and a store to a part of it in 10.
    pub(super) fn claim(self, &Stretch { filling, .. }: &Stretch) {
        let [x, y, radius] = self.discs;
        x.fill(0.0);
        y.fill(0.0);
        if filling.radius.is_none() {
            radius.fill(0.0);
        }
        if filling.layers.is_none() {
            self.layers.fill(0);
        }
    }

    pub(super) fn gather(self, source: &impl Source, &Stretch { filling, is_filled, .. }: &Stretch) {
        let ([x, y, radius], places) = (self.discs, self.order.iter().map(|&place| place as usize));
        let source = source.part(0..source.len());
        if filling == (Filling { radius: None, layers: None }) {
            let len = self.order.len();
            let (x, y, radius, layers) = (&mut x[..len], &mut y[..len], &mut radius[..len], &mut self.layers[..len]);
            for (order, first) in self.order.chunks(GROUP).zip((0..).step_by(GROUP)) {
                source.prefetch(order[0] as usize + AHEAD, GROUP);
                [&*x, y, radius].into_iter().for_each(|column| prefetch_stream(column, first + AHEAD, GROUP));
                prefetch_stream(layers, first + AHEAD, GROUP);
                for (row, &place) in (first..len).zip(order) {
                    ([x[row], y[row], radius[row]], layers[row]) =
                        (source.disc(place as usize), source.layers(place as usize));
                }
            }
            return;
        }
        places.clone().zip(x).zip(y).for_each(|((place, x), y)| [*x, *y] = source.center(place));
        match filling.radius {
            Some(_) if is_filled => {}
            Some(sole) => radius.fill(sole),
            None => places.clone().zip(radius).for_each(|(place, radius)| *radius = source.radii()[place]),
        }
        match filling.layers {
            Some(_) if is_filled => {}
            Some(sole) => self.layers.fill(sole),
            None => places.zip(self.layers).for_each(|(place, layers)| *layers = source.layers(place)),
        }
    }
}
