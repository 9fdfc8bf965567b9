//! Finding the way: flow fields that lead a whole crowd round walls, and fixed paths.
//!
//! ```
//! use throng::{nav::FlowField, tiles::Walls};
//!
//! // A wall down column 2, with a gap in the last row.
//! let walls = Walls::from_fn(5, 4, 10.0, |column, row| column == 2 && row < 3)?;
//! let field = FlowField::new(&walls, &[[35.0, 5.0]])?;
//! assert_eq!(field.distance([15.0, 5.0]), Some(80.0));
//! assert_eq!(field.direction([15.0, 5.0]), Some([0.0, 1.0]));
//! # Ok::<(), throng::Error>(())
//! ```

mod approach;
mod batch;
mod build;
mod chart;
mod field;
mod front;
mod goal;
mod inherit;
mod lattice;
mod lead_back;
mod patch;
mod path;
mod queue;
pub(crate) mod routes;
mod saved;
mod shared;
mod sight;
mod spread;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod twins;

pub(crate) use chart::Heading;
pub use field::{FieldOptions, FlowField};
pub(crate) use patch::Patch;
pub use path::Path;
