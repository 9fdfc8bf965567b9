//! Bounds the reading of definitions that can hold their own sort, since the caller's pointers may form a cycle.

use crate::failure::{Failure, Outcome};
use crate::{THRONG_MAX_DEPTH, THRONG_MAX_NESTED, ThrongStatus};
use std::cell::Cell;

thread_local! {
    /// How many such definitions are being read, each within the last.
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// How many have been met since the outermost. A few that share their lists can stand for billions.
    static MET: Cell<u32> = const { Cell::new(0) };
}

/// Held while one such definition is read.
pub(crate) struct Level(());

impl Level {
    pub(crate) fn enter(name: &str) -> Outcome<Self> {
        let depth = DEPTH.get();
        let met = if depth == 0 { 0 } else { MET.get() };
        let fault = if depth == THRONG_MAX_DEPTH {
            format!("{name} holds itself, or nests more than {THRONG_MAX_DEPTH} deep")
        } else if met == THRONG_MAX_NESTED {
            format!("{name} makes more than {THRONG_MAX_NESTED} nested definitions in all")
        } else {
            DEPTH.set(depth + 1);
            MET.set(met + 1);
            return Ok(Self(()));
        };
        Err(Failure::new(ThrongStatus::TooLarge, fault))
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        DEPTH.set(DEPTH.get() - 1);
    }
}
