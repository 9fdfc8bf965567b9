//! Routes and orders in a world.

mod chasing;
mod commands;
mod formations;
mod maps;
mod sharing;
mod storm;
#[path = "../world/threads.rs"]
mod threads;
mod ways;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;
