//! Compiles and runs the Rust snippets of the library's manual as doc tests. It is a crate of its own, since a package
//! cannot reach the pages. Those of the other crates are their READMEs, which Cargo copies in.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/world.md")]
mod world {}

#[doc = include_str!("../../../docs/crowds.md")]
mod crowds {}

#[doc = include_str!("../../../docs/sleep.md")]
mod sleep {}

#[doc = include_str!("../../../docs/saves.md")]
mod saves {}

#[doc = include_str!("../../../docs/indexes.md")]
mod indexes {}

#[doc = include_str!("../../../docs/combat.md")]
mod combat {}

#[doc = include_str!("../../../docs/patterns.md")]
mod patterns {}

#[doc = include_str!("../../../docs/cookbook.md")]
mod cookbook {}

#[doc = include_str!("../../../docs/navigation.md")]
mod navigation {}

#[doc = include_str!("../../../docs/orders.md")]
mod orders {}

#[doc = include_str!("../../../docs/obstacles.md")]
mod obstacles {}

#[doc = include_str!("../../../docs/fog.md")]
mod fog {}

#[doc = include_str!("../../../docs/sieges.md")]
mod sieges {}

#[doc = include_str!("../../../docs/waves.md")]
mod waves {}

#[doc = include_str!("../../../docs/drawing.md")]
mod drawing {}

#[doc = include_str!("../../../docs/text-and-tiles.md")]
mod text_and_tiles {}

#[doc = include_str!("../../../docs/time.md")]
mod time {}

#[doc = include_str!("../../../docs/separation.md")]
mod separation {}

#[doc = include_str!("../../../docs/determinism.md")]
mod determinism {}
