//! Spatial indexes: who is in this ring, what does this bolt hit first, who is nearest.
//!
//! Every index answers the same questions through [`SpatialIndex`] and gives the same answers, so a game changes its
//! index by changing one word.
//!
//! ```
//! use throng::index::{Body, List, SpatialIndex};
//! use throng::{Layers, Shape};
//!
//! let mut index = List::default();
//! index.rebuild(&[Body::circle([0.0, 0.0], 8.0), Body::rect([40.0, -5.0], [50.0, 5.0])])?;
//!
//! assert_eq!(index.count_overlapping(Shape::ring([0.0, 0.0], 20.0, 90.0), Layers::ALL), 1);
//! let hit = index.cast([20.0, 0.0], [100.0, 0.0], 0.0, Layers::ALL).unwrap();
//! assert_eq!((hit.id, hit.distance, hit.normal), (1, 20.0, [-1.0, 0.0]));
//! # Ok::<(), throng::Error>(())
//! ```

pub(crate) mod cells;
mod flat_grid;
mod hits;
mod insight;
mod list;
mod nested;
mod questions;
mod search;

pub use crate::geometry::Body;
pub(crate) use cells::Discs;
pub use flat_grid::FlatGrid;
pub use hits::Hit;
pub(crate) use hits::{FirstHit, FirstHits};
pub use insight::{Cell, Stats};
pub use list::List;
pub use nested::{HashGrid, Quadtree};
pub use questions::SpatialIndex;
pub(crate) use search::{Search, check_bodies, check_body};
