//! Turns sprites into instance buffers that any engine can upload.

mod batch;
mod camera;
mod clip;
mod frame;
mod instance;

pub use batch::{Batch, Blend, Break, PaletteId, TextureId};
pub use camera::Camera;
pub use clip::Clip;
pub use frame::Frame;
pub use instance::{Flips, Instance};
