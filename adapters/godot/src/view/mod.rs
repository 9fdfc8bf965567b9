//! Draws a world: the library's draw list, as one `MultiMesh` for each batch.

mod art;
mod canvas;
mod debug;

pub use art::Art;
pub use canvas::Canvas;
pub use debug::{Overlay, draw_overlays};
