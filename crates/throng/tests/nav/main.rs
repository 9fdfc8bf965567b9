//! Walls, flow fields and paths.

mod cast;
mod changes;
mod distances;
mod doorway;
mod maps;
mod obstacles;
mod path;
mod slide;
mod walking;
mod walls;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;
