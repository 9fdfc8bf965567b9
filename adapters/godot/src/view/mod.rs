//! Draws a world: the library's draw list, as one `MultiMesh` for each batch.

mod art;
mod atlas;
mod canvas;
mod debug;
mod driven;
mod effects;
mod lights;
mod quads;
mod scenery;
mod sorted;

pub use art::{Art, Paint};
pub use atlas::Picture;
pub use canvas::Canvas;
pub use debug::{Overlay, draw_overlays};
pub use driven::Driven;
pub use effects::{Extras, Lightning, Numbers};
pub use scenery::{Scenery, Sight};
pub use sorted::Sorted;
