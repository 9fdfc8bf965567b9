/// What an index holds, for a debug panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Bodies in the index.
    pub bodies: usize,
    /// Cells or nodes that hold at least one body.
    pub cells: usize,
    /// All cells and nodes, with those that only lead to others.
    pub nodes: usize,
    /// Bodies in the fullest cell or node.
    pub fullest: usize,
    /// The highest [`Cell::level`], plus one.
    pub levels: u32,
    /// Bytes held on the heap.
    pub heap_bytes: usize,
}

/// A grid's cell or a tree's node, for a debug overlay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// Its lowest corner.
    pub min: [f32; 2],
    /// Its highest corner.
    pub max: [f32; 2],
    /// Bodies that it holds itself, not counting those of the nodes below it.
    pub bodies: usize,
    /// A node's depth below the root, or a cell's size class from the finest up.
    pub level: u32,
}
