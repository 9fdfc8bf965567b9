//! Short-lived decoration. It runs on the host's frame time and never touches the simulation.

mod numbers;
mod particles;
mod pool;

pub use numbers::{DamageNumbers, NumberStyle, Popup};
pub use particles::{Burst, Particles};
