//! The aims of a batch. Nearly every cell's follows from those of the two cells ahead of it with no look at the walls,
//! by a rule that has no branch and so runs in vectors. The rest are left to `Sight`.

use std::hint::select_unpredictable;

use super::batch::{BATCH, Batch};
use super::chart::{Aim, Chart};
use super::sight::{Sight, TRUSTED_SIGHT, aims_ahead, sides_towards};
use crate::index::cells::{LANES, set_bits};

/// Offsets are worked in 16 bits, which hold products of a trusted one and one of up to this many cells.
const MAX_COMPARED: i16 = i16::MAX / (2 * TRUSTED_SIGHT as i16);
/// The set of the last and the first of `MOVES`, which are neighbours too.
const WRAPPING_PAIR: i16 = 0b1000_0001;

/// Working columns, by place in a batch.
pub(super) struct Heirs {
    /// The aims at the ends of the first and of the last move onward.
    ahead: [[Aim; BATCH]; 2],
    /// The cells that the first of those lie in.
    anchors: [Aim; BATCH],
    aims: [Aim; BATCH],
    is_unclear: [u8; BATCH],
}

impl Heirs {
    pub(super) fn new() -> Self {
        Self { ahead: [[Aim::NONE; _]; 2], anchors: [Aim::NONE; _], aims: [Aim::NONE; _], is_unclear: [0; _] }
    }

    #[inline(always)]
    pub(super) fn choose_aims(
        &mut self,
        chart: &mut Chart,
        costs: &[u8],
        batch: &Batch,
        offsets: &[isize; 8],
        work: &mut i64,
    ) {
        let (len, [firsts, lasts], known) = (batch.len.min(BATCH), &mut self.ahead, &chart.aims[..]);
        for place in 0..len {
            [firsts[place], lasts[place]] =
                aims_ahead(known, offsets, batch.indexes[place] as usize, batch.onward[place]);
        }
        self.anchors = *firsts;
        if firsts.iter().fold(false, |any_goal, aim| any_goal | (!aim.is_cell() & aim.is_some())) {
            self.anchors[..len].iter_mut().for_each(|aim| *aim = Aim::at_cell(chart.cell_of(*aim)));
        }
        // Whole vectors, with the spare lanes ignored afterwards.
        for place in 0..len.next_multiple_of(16).min(BATCH) {
            let (cell, ahead) = (Aim(batch.cells[place]), [firsts[place], lasts[place]]);
            let (aim, is_clear) = inherited(cell, batch.onward[place], ahead, self.anchors[place]);
            (self.aims[place], self.is_unclear[place]) = (aim, u8::from(!is_clear));
        }
        for (word, &flags) in self.is_unclear.as_chunks::<LANES>().0.iter().enumerate().take(len.div_ceil(LANES)) {
            let places = set_bits(u64::from_le_bytes(flags)).map(|bit| LANES * word + bit / 8);
            for place in places.filter(|&place| place < len) {
                let (cell, index) = (Aim(batch.cells[place]).cell(), batch.indexes[place] as usize);
                let sight = Sight { chart, costs, offsets, cell, index, onward: batch.onward[place] };
                self.aims[place] = sight.look_round([firsts[place], lasts[place]], work);
            }
        }
        let known = &mut chart.aims[..];
        batch.indexes.iter().zip(&self.aims[..len]).for_each(|(&index, &aim)| known[index as usize] = aim);
    }
}

/// A cell's aim, and whether the aims ahead were enough to tell it. `anchor` is the cell that `first` lies in.
#[inline(always)]
pub(super) fn inherited(cell: Aim, onward: u8, [first, last]: [Aim; 2], anchor: Aim) -> (Aim, bool) {
    let offset_to = |aim: Aim| {
        let (from, to) = (cell.cell(), aim.cell());
        [(to[0] as i16).wrapping_sub(from[0] as i16), (to[1] as i16).wrapping_sub(from[1] as i16)]
    };
    let moves_in = |[x, y]: [i16; 2]| x.wrapping_abs().max(y.wrapping_abs());
    let (to_first, to_last, onward) = (offset_to(anchor), offset_to(last), i16::from(onward));
    let (first_moves, last_moves) = (moves_in(to_first), moves_in(to_last));
    let are_alike = (first == last) & first.is_some();
    let last_is_nearer = !are_alike & (last_moves < first_moves);
    let nearer = |of_first: i16, of_last: i16| select_unpredictable(last_is_nearer, of_last, of_first);
    let sides = sides_towards(nearer(to_first[0], to_last[0]), nearer(to_first[1], to_last[1]));
    let (begins_well, lowest) = (sides & !onward == 0, onward & -onward);

    // The line to an aim passes between two cells that share it, or straight through one that has it.
    let is_shared = are_alike & (sides == onward);
    // The only way on is round a corner, which the cell ahead stands at.
    let is_at_corner = are_alike & !begins_well & (onward == lowest) & (onward != 0);
    // One cell ahead is in the shadow of a corner close by, and the other sees past it. If the lines from here to
    // their aims have changed sides, this cell is in the shadow too.
    let turn = to_first[0].wrapping_mul(to_last[1]).wrapping_sub(to_first[1].wrapping_mul(to_last[0]));
    let is_shaded = ((onward == 3 * lowest) & (turn < 0) | (onward == WRAPPING_PAIR) & (turn > 0))
        & (first.is_cell() & last.is_cell() & begins_well)
        & (first_moves.min(last_moves) <= TRUSTED_SIGHT as i16)
        & (first_moves.max(last_moves) <= MAX_COMPARED);

    let along = |forward: i16, back: i16| i32::from(onward & forward != 0) - i32::from(onward & back != 0);
    let corner = cell.moved([along(0b1000_0011, 0b0011_1000), along(0b0000_1110, 0b1110_0000)]);
    let aim = select_unpredictable(is_at_corner, corner, select_unpredictable(last_is_nearer, last, first));
    (aim, is_shared | is_at_corner | is_shaded)
}
