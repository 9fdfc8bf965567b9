//! Turns sprites into instance buffers that any engine can upload: cull, interpolate, sort, bury, batch.
//!
//! ```
//! use throng::draw::{Camera, DrawList, Frame, Instance, Look, Sprite, TextureId};
//!
//! let mut list = DrawList::default();
//! let bat = list.add_look(Look::new(Frame::new(TextureId(0), [0, 0, 16, 16])))?;
//! let positions = [[0.0, 40.0], [10.0, -20.0], [5000.0, 0.0]];
//!
//! list.begin(&Camera::new([0.0, 0.0], [640.0, 360.0]), 1.0)?;
//! list.add_all(positions.iter().map(|&position| Sprite::new(bat, position)))?;
//! list.finish();
//!
//! assert_eq!(list.batches().len(), 1);
//! assert_eq!(list.instances()[0].position, [10.0, -20.0]);
//! assert_eq!(Instance::as_bytes(list.instances()).len(), 2 * 40);
//! # Ok::<(), throng::Error>(())
//! ```

mod angle;
mod assemble;
mod bar;
mod batch;
mod batcher;
mod block;
mod buffer;
mod bury;
mod camera;
mod catalog;
mod chunks;
mod clip;
mod columns;
mod effects;
mod frame;
mod instance;
mod item;
mod list;
mod look;
mod overlap;
mod piece;
mod posing;
mod revision;
mod settings;
mod sort;
mod sprite;
mod stage;
mod stretch;
mod text;
mod vertices;
mod view;

pub use bar::Bar;
pub use batch::{Batch, Blend, Break, PaletteId, TextureId};
pub(crate) use block::{BLOCK, SpriteBlock, SpriteWriter};
pub(crate) use buffer::fit;
pub use bury::Burying;
pub use camera::Camera;
pub(crate) use catalog::ReelId;
pub use chunks::{Chunk, ChunkStats, Tile, TileLayer, TileLook, TileMap, TileSet};
pub use clip::Clip;
pub use effects::{Burst, DamageNumbers, NumberStyle, Particles, Popup};
pub use frame::Frame;
pub(crate) use instance::multiply;
pub use instance::{Flips, Instance};
pub(crate) use item::UNNAMED_ID;
pub use list::DrawList;
pub use look::{Facing, Look, LookId, Pose};
pub use settings::{DrawSettings, DrawStats};
pub use sort::Sorting;
pub use sprite::Sprite;
pub(crate) use stretch::Stretch;
pub use text::{Align, Font, Glyph, Text, TextLayout, TextStyle};
pub use vertices::Vertex;
