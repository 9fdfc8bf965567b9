//! The ring that holds the last few edits of a map.

use super::Tile;

pub(super) const KEPT: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Edit {
    /// The revision before it.
    pub(super) before: u64,
    pub(super) tiles: [Tile; 2],
}

state! {
    /// A ring. It is not hashed, and only a world saves it.
    #[derive(Debug)]
    pub(super) struct EditLog {
        pub(super) edits: Box<[Edit; KEPT]>,
        pub(super) added: usize,
    }
}

impl Default for EditLog {
    fn default() -> Self {
        Self { edits: Box::new([Edit::default(); KEPT]), added: 0 }
    }
}
