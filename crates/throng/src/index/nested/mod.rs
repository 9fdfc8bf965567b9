//! The two indexes that are kept up to date a body at a time. Both file bodies in cells that nest inside larger
//! cells, so they share their storage and their searches.

mod batch;
mod block;
mod buckets;
mod hash_grid;
mod quadtree;
mod walk;

pub use hash_grid::HashGrid;
pub use quadtree::Quadtree;
