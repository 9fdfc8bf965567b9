//! The readers, the atlas and the cache, through the public API.

mod atlas;
mod bad_maps;
mod cache;
mod corpus;
mod damage;
mod files;
mod fonts;
mod grid_maps;
mod json_maps;
mod maps;
mod obstacles;
mod picture;
mod samples;
mod walls;

use std::fmt::Debug;

use throng_assets::{Error, ErrorKind};

/// Checks an error's kind, and that its message is one line with each of `words`.
#[track_caller]
fn assert_refused(result: Result<impl Debug, Error>, kind: ErrorKind, words: &[&str]) {
    let error = result.expect_err(&format!("{words:?}"));
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} are not all in: {message}");
    assert_eq!((error.kind(), message.lines().count()), (kind, 1), "{message}");
}
