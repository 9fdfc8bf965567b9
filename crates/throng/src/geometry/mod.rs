//! Bodies, shapes and the exact tests between them.

mod layers;

pub use layers::Layers;
