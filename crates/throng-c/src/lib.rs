//! Throng's [`World`](throng::World) as a C library. `docs/c.md` is its manual.
//!
#![doc = concat!("```c\n", include_str!("../examples/c/first.c"), "```")]
//!
//! Only the C interface is stable. Rust programs use the `throng` crate itself.
//!
//! All that `api` makes public is the ABI, and `throng-generate` turns it into `throng.h` and the bindings. There,
//! [`In`], [`Out`] and [`Object`] are plain pointers and [`Unchecked`] is its enum. They hold all the `unsafe`.

#[macro_use]
mod macros;

mod api;
mod context;
mod convert;
mod failure;
mod nesting;
mod object;
mod pointer;
mod released;
mod seekers;
mod threads;
#[cfg(target_family = "wasm")]
mod wasm;

pub use api::*;
pub use convert::{Flag, Unchecked};
pub use object::Object;
pub use pointer::{In, Out};
