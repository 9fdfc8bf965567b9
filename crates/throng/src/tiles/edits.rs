//! The last few edits of a map, so that what is built on it can be mended where it changed.

use super::edit_log::{Edit, EditLog, KEPT};
use super::{Tile, Walls};
use crate::random::Random;

crate::saving::saved_columns!(Edit { before, tiles });

impl Walls {
    /// The low and the high tile of each edit since `revision`, oldest first. `None` if that revision is too old, of
    /// another map, or from before a change to the whole map.
    pub(crate) fn edits_since(&self, revision: u64) -> Option<impl Iterator<Item = [Tile; 2]>> {
        let EditLog { edits, added } = &self.log;
        let first = if revision == self.revision {
            *added
        } else {
            (added.saturating_sub(KEPT)..*added).rev().find(|place| edits[place % KEPT].before == revision)?
        };
        Some((first..*added).map(move |place| edits[place % KEPT].tiles))
    }

    /// Oldest first.
    pub(crate) fn logged_edits(&self) -> impl Iterator<Item = Edit> {
        (self.log.added.saturating_sub(KEPT)..self.log.added).map(|place| self.log.edits[place % KEPT])
    }

    pub(crate) fn restore_log(&mut self, edits: &[Edit]) {
        self.log.added = edits.len().min(KEPT);
        self.log.edits[..self.log.added].copy_from_slice(&edits[..self.log.added]);
    }

    /// Gives a new revision for a change to the tiles from `low` to `high`. `key` tells it from others there.
    pub(crate) fn note_edit(&mut self, low: Tile, high: Tile, key: u64) {
        let [first, last] = [low, high].map(|[x, y]| u64::from(x as u32) << 32 | u64::from(y as u32));
        self.log_edit([low, high], &[first, last, key]);
    }

    pub(super) fn log_edit(&mut self, tiles: [Tile; 2], edit: &[u64]) {
        self.log.edits[self.log.added % KEPT] = Edit { before: self.revision, tiles };
        self.log.added += 1;
        self.mix_into_revision(edit);
    }

    /// Gives a new revision for a change to the whole map.
    pub(super) fn revise(&mut self, edit: &[u64]) {
        self.log.added = 0;
        self.mix_into_revision(edit);
    }

    /// A plain count would not tell two maps apart when one replaces the other.
    fn mix_into_revision(&mut self, edit: &[u64]) {
        self.revision = Random::keyed(self.revision, edit).bits();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_holds_the_last_edits_and_no_others() {
        let mut walls = Walls::from_fn(400, 4, 1.0, |_, _| false).unwrap();
        let since = |walls: &Walls, revision| walls.edits_since(revision).map(Vec::from_iter);
        let first = walls.revision();
        assert_eq!((since(&walls, first), since(&walls, 0)), (Some(vec![]), None));
        walls.set_solid(3, 1, true).unwrap();
        let second = walls.revision();
        walls.set_cost(5, 2, 9).unwrap();
        assert_eq!(since(&walls, first), Some(vec![[[3, 1]; 2], [[5, 2]; 2]]));
        (0..KEPT as i32 - 1).for_each(|column| walls.note_edit([column, 0], [column, 3], 0));
        assert_eq!((since(&walls, first), since(&walls, second).map(|edits| edits.len())), (None, Some(KEPT)));
        assert_eq!(since(&walls.with_open_outside(true), second), None);
    }
}
