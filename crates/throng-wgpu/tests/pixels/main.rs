//! Draws on a real device, within WebGL2's limits, and checks the pixels.
//!
//! Run with `cargo test -p throng-wgpu -- --ignored`. The larger frames are left in `target/tmp/frames` to look at.

mod effects;
mod naive;
mod refusals;
mod rig;
mod tiles;
