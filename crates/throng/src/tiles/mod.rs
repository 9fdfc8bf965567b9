//! Tile walls, water and obstacles of any shape, that discs slide along and that nothing passes through.
//!
//! ```
//! use throng::tiles::Walls;
//!
//! // Ten tiles square, with a wall down column 5.
//! let walls = Walls::from_fn(10, 10, 32.0, |column, _| column == 5)?;
//! let [x, y] = walls.slide([100.0, 100.0], [300.0, 140.0], 8.0);
//! assert!((x - 152.0).abs() < 0.01 && (y - 140.0).abs() < 0.01);
//! assert!(!walls.line_of_sight([100.0, 100.0], [300.0, 100.0]));
//! # Ok::<(), throng::Error>(())
//! ```

mod cast;
mod claim;
mod claims;
mod clearance;
mod contact;
mod cover;
mod cut_off;
mod edit_log;
mod edits;
mod exposure;
mod footprint;
mod frame;
mod free_ground;
mod leaving;
mod mover;
mod obstacle;
mod obstacle_claims;
mod outline;
mod paces;
mod placing;
mod pyramid;
mod resizing;
mod saved;
mod shadows;
mod slide;
mod vantage;
mod walls;

pub use cast::WallHit;
pub(crate) use contact::MAX_WAY_OUT;
pub(crate) use exposure::{Exposure, Window};
pub(crate) use footprint::Footprint;
pub(crate) use frame::{Frame, Tile, rough_floor, tile_of};
pub(crate) use free_ground::ring_of;
pub(crate) use mover::Vantage;
pub(crate) use obstacle::Placed;
pub use obstacle::{Obstacle, ObstacleId};
pub(crate) use shadows::Shadows;
pub(crate) use walls::MAX_CLEARANCE;
pub use walls::Walls;
