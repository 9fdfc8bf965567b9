//! The draw list.

mod batching;
mod burying;
mod chunks;
mod culling;
mod effects;
mod horde;
mod order;
mod scene;
mod sprites;
mod text;
mod vertices;
mod world;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;
