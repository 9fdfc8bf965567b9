//! The reader of version 1, which was the first release's state as postcard, field by field. It is frozen.
//!
//! These are copies of that release's types, with ids and handles as plain numbers. Each reads itself with postcard
//! and writes the section that version 2 began with, so nothing here follows a change to the library. No solver's
//! section is written, since that simulation is gone.

#[macro_use]
mod declare;

mod combat;
mod definitions;
mod ground;
mod world;

use super::{Save, Section};
use crate::Error;
use serde::Deserialize;

pub(crate) mod parts {
    pub(crate) use super::combat::{Areas, Behaviors, Contacts, Healths, Pickups, Projectiles};
    pub(crate) use super::ground::{FlowField, Path, Walls};
    pub(crate) use super::world::Slicer;
}

type Handle = u64;
type Id = u32;
type Instant = u64;
type Point = [f32; 2];

/// A part began with its version, inside a world too.
#[derive(Deserialize)]
enum Part<T> {
    V1(T),
}

impl<T: Save> Save for Part<T> {
    fn save(&self, saved: &mut Section) {
        let Self::V1(part) = self;
        part.save(saved);
    }
}

pub(super) fn world(body: &[u8]) -> Result<Section, Error> {
    match postcard::take_from_bytes::<world::State>(body) {
        Ok((state, [])) => Ok(Section::of(&state)),
        Ok(_) => Err(Error::BadSave("it is damaged (it goes on past its last value)".into())),
        Err(cause) => Err(Error::BadSave(format!("it is damaged ({cause})"))),
    }
}
