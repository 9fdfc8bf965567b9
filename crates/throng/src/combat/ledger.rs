//! Names for the rows of a pool. Rows stay in the order of their making, so a name is found by bisection.

use crate::Error;
use crate::error::{ID_LIMIT, check_count, check_saved};
use crate::macros::reserve_total;
use crate::store::Handle;
use serde::Serialize;
use std::ops::Range;

/// Ended rows are squeezed out once they are this share of all, which spreads the copying over many steps.
const ROWS_PER_ENDED_ROW: usize = 4;
/// That is done over about this many steps, so that none of them is slow.
const TIDYING_STEPS: usize = 12;
const MIN_TIDIED_ROWS: usize = 4096;

/// Something endless that the game took out of a pool.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Removal {
    pub(crate) owner: Handle,
    pub(crate) kind: u32,
}

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Ledger {
        /// Ascending, from 1, and never used twice. An ended row may repeat the one before it.
        pub(super) serials: Vec<u64>,
        pub(super) live: Vec<bool>,
        pub(super) ended: u32,
        pub(super) last_serial: u64,
        /// While ended rows are being squeezed out, how many rows are done. Otherwise 0.
        pub(super) tidied: u32,
        pub(super) cap: u32,
        pub(super) refused: u64,
        /// Since the last step.
        pub(super) removals: Vec<Removal>,
    }
}

impl Ledger {
    pub(super) fn with_cap(cap: u32) -> Self {
        Self {
            serials: Vec::new(),
            live: Vec::new(),
            ended: 0,
            last_serial: 0,
            tidied: 0,
            cap,
            refused: 0,
            removals: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.live.len() - self.ended as usize
    }

    /// Whether each row is still in use.
    pub(super) fn live(&self) -> &[bool] {
        &self.live
    }

    pub(super) fn serial(&self, row: usize) -> u64 {
        self.serials[row]
    }

    pub(super) fn serials(&self) -> &[u64] {
        &self.serials
    }

    pub(super) fn row_of(&self, serial: u64) -> Option<usize> {
        let row = self.serials.partition_point(|&other| other < serial);
        (self.serials.get(row) == Some(&serial) && self.live[row]).then_some(row)
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = usize> + '_ {
        self.live.iter().enumerate().filter_map(|(row, &live)| live.then_some(row))
    }

    pub(super) fn set_cap(&mut self, cap: usize) -> Result<(), Error> {
        check_count("the cap", cap)?;
        self.cap = cap as u32;
        Ok(())
    }

    pub(super) fn refused(&self) -> u64 {
        self.refused
    }

    /// Refuses, and counts, `count` more rows that would pass the cap.
    pub(super) fn make_room(&mut self, name: &'static str, count: usize) -> Result<(), Error> {
        if self.len().saturating_add(count) <= self.cap as usize {
            return Ok(());
        }
        self.refused = self.refused.saturating_add(count as u64);
        Err(Error::Full { name, cap: self.cap as usize })
    }

    /// Drops the rows opened since there were `rows`, and gives their serials out again.
    pub(super) fn take_back(&mut self, rows: usize) {
        self.last_serial -= (self.live.len() - rows) as u64;
        self.serials.truncate(rows);
        self.live.truncate(rows);
    }

    /// Adds a row, for which the caller has made room, and gives its serial.
    pub(super) fn open(&mut self) -> u64 {
        self.last_serial += 1;
        self.serials.push(self.last_serial);
        self.live.push(true);
        self.last_serial
    }

    pub(super) fn open_many(&mut self, count: usize) {
        let first = self.last_serial + 1;
        self.last_serial += count as u64;
        self.serials.extend((0..count).map(|place| first + place as u64));
        self.live.extend(std::iter::repeat_n(true, count));
    }

    pub(super) fn end(&mut self, row: usize) {
        self.ended += u32::from(std::mem::take(&mut self.live[row]));
    }

    /// Ends the rows from `first` on whose flag is 1. Those must be live.
    pub(super) fn end_flagged(&mut self, first: usize, flags: &[u8]) {
        self.live[first..].iter_mut().zip(flags).for_each(|(is_live, &flag)| *is_live &= flag == 0);
        self.ended += flags.iter().map(|&flag| u32::from(flag)).sum::<u32>();
    }

    /// Does a step's share of dropping the ended rows, if they are many. `columns` must pass its arguments to
    /// [`move_down`] for each column. Once that is finished, this gives the length to cut them to.
    pub(super) fn tidy(&mut self, columns: impl FnOnce(Range<usize>, &[bool], usize)) -> Option<usize> {
        self.removals.clear();
        let (rows, ended, done) = (self.live.len(), self.ended as usize, self.tidied as usize);
        if done == 0 && ended * ROWS_PER_ENDED_ROW <= rows {
            return None;
        }
        // `reserve` leaves room for no more than a third of the rows to have ended.
        let share = if 3 * ended > rows { rows } else { (rows / TIDYING_STEPS).max(MIN_TIDIED_ROWS) };
        let first = done + self.live[done..].iter().position(|&is_live| is_live).unwrap_or(rows - done);
        let from = first..rows.min(first + share);
        columns(from.clone(), &self.live, done);
        let kept = move_down(&mut self.serials, from.clone(), &self.live, done);
        self.live[done..kept].fill(true);
        if from.end < rows {
            let last = self.serials[kept - 1];
            self.live[kept..from.end].fill(false);
            self.serials[kept..from.end].fill(last);
            self.tidied = kept as u32;
            return None;
        }
        self.live.truncate(kept);
        self.serials.truncate(kept);
        (self.ended, self.tidied) = (self.ended - (rows - kept) as u32, 0);
        Some(kept)
    }

    /// Makes room for `count` rows in use, and gives the number of rows that this takes.
    pub(super) fn reserve(&mut self, count: usize) -> usize {
        let rows = count.min(self.cap as usize) * 3 / 2 + 1;
        reserve_total(&mut self.serials, rows);
        reserve_total(&mut self.live, rows);
        rows
    }

    pub(super) fn check_loaded(&self, column_lengths: &[usize], what: &'static str) -> Result<(), Error> {
        let rows = self.live.len();
        let even = self.serials.len() == rows && column_lengths.iter().all(|&length| length == rows);
        let follows = |(pair, &is_live): (&[u64], &bool)| pair[0] < pair[1] || pair[0] == pair[1] && !is_live;
        let ordered = self.serials.windows(2).zip(self.live.iter().skip(1)).all(follows)
            && self.serials.last() <= Some(&self.last_serial)
            && self.tidied as usize <= rows;
        let counted = self.live.iter().filter(|&&live| !live).count() == self.ended as usize;
        check_saved(even && ordered && counted && self.last_serial < 1 << 63 && (self.cap as usize) < ID_LIMIT, what)
    }
}

/// Copies the rows of `from` that are `live` to `to` and onward, and gives the row after the last. It copies every
/// row and has no branch, since which rows have ended cannot be predicted.
pub(super) fn move_down<T: Copy>(column: &mut [T], from: Range<usize>, live: &[bool], mut to: usize) -> usize {
    for (&is_live, row) in live[from.clone()].iter().zip(from) {
        column[to] = column[row];
        to += usize::from(is_live);
    }
    to
}

/// The place for `slot` in a column by slot, which grows to hold it.
pub(crate) fn slot_in<T: Default + Clone>(column: &mut Vec<T>, slot: u32) -> &mut T {
    if column.len() <= slot as usize {
        column.resize(slot as usize + 1, T::default());
    }
    &mut column[slot as usize]
}

/// The public methods that every pool with a `ledger` has. It needs `$read(row)` to give an `$item`.
macro_rules! pool_methods {
    ($handle:ty, $item:ty, $read:ident, cap: $cap:literal) => {
        /// One of them, unless it has ended.
        pub fn get(&self, handle: $handle) -> Option<$item> {
            self.ledger.row_of(handle.0).map(|row| self.$read(row))
        }

        /// All of them, oldest first.
        pub fn iter(&self) -> impl Iterator<Item = $item> + '_ {
            self.ledger.rows().map(|row| self.$read(row))
        }

        /// Takes one away, with no hit and no event, and tells whether it was there. In a `World`, a weapon's aura or
        /// endless orbit comes back in the next step; `disarm` ends it.
        pub fn remove(&mut self, handle: $handle) -> bool {
            self.ledger.row_of(handle.0).map(|row| self.remove_row(row)).is_some()
        }

        /// Takes away those that `unwanted` names, as a bomb clears the screen, and counts them.
        pub fn remove_where(&mut self, mut unwanted: impl FnMut(&$item) -> bool) -> usize {
            let before = self.len();
            for row in 0..self.ledger.live().len() {
                if self.ledger.live()[row] && unwanted(&self.$read(row)) {
                    self.remove_row(row);
                }
            }
            before - self.len()
        }

        fn remove_row(&mut self, row: usize) {
            let item = self.$read(row);
            if item.seconds_left == f32::INFINITY {
                self.ledger.removals.push($crate::combat::Removal { owner: item.owner, kind: item.kind.0 });
            }
            self.ledger.end(row);
        }

        pub(crate) fn take_removal(&mut self) -> Option<$crate::combat::Removal> {
            self.ledger.removals.pop()
        }

        /// Ends those that are meant, of a range of serials.
        pub(crate) fn withdraw(&mut self, serials: std::ops::Range<u64>, is_meant: impl Fn(&$item) -> bool) {
            let [first, end] = [serials.start, serials.end].map(|at| self.ledger.serials.partition_point(|&it| it < at));
            for row in first..end {
                if self.ledger.live()[row] && is_meant(&self.$read(row)) {
                    self.ledger.end(row);
                }
            }
        }

        pub(crate) fn next_serial(&self) -> u64 {
            self.ledger.last_serial + 1
        }

        /// How many more fit under the cap.
        pub(crate) fn room(&self) -> usize {
            (self.ledger.cap as usize).saturating_sub(self.len())
        }

        /// How many are in play.
        pub fn len(&self) -> usize {
            self.ledger.len()
        }

        /// Whether none is.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        #[doc = concat!(" Sets the most that may be in play, which is ", $cap, " at first. Any more are refused and counted.")]
        ///
        /// # Errors
        /// `cap` is 2^24 or more.
        pub fn set_cap(&mut self, cap: usize) -> Result<(), Error> {
            self.ledger.set_cap(cap)
        }

        /// How many the cap has refused, those of weapons among them.
        pub fn refused(&self) -> u64 {
            self.ledger.refused()
        }
    };
}

pub(super) use pool_methods;
