//! Bullet patterns. What a pattern sends is a function of its age, so playing one needs no program counter.

mod definition;
mod limits;
mod playback;
mod timing;
mod volley;

pub use definition::{Pattern, Toward};
pub(crate) use playback::{Budget, Launch, Playback};
pub(crate) use volley::Emitter;
