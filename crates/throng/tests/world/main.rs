//! `World` through its public API: the store, steering, the crowd, sleep and saves.

mod allocation;
mod battle;
mod columns;
mod crowd;
mod determinism;
mod document;
mod fog;
mod formats;
mod fuzz;
mod kept;
mod kept_contents;
mod model;
mod noise;
mod obstacles;
mod parts;
mod passing;
mod progress;
mod quality;
mod random_crowds;
mod rest;
mod routes;
mod saves;
mod scenes;
mod sieges;
mod sleep;
mod slices;
mod slow_ground;
mod spawning;
mod steering;
mod store;
mod threads;
mod updating;
mod waves;

#[global_allocator]
static ALLOCATOR: throng_alloc::Counting = throng_alloc::Counting;
