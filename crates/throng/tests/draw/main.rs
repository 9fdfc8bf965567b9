//! The draw list.

mod batching;
mod burying;
mod culling;
mod order;
mod scene;
mod sprites;
