//! A list of definitions, named by their places.

use crate::Error;
use crate::error::check_count;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Definitions<T>(pub(super) Vec<T>);

heap_bytes!(Definitions<T>(all));

impl<T> Definitions<T> {
    /// Gives its number.
    pub(crate) fn add(&mut self, definition: T) -> Result<u32, Error> {
        check_count("the number of definitions", self.0.len() + 1)?;
        self.0.push(definition);
        Ok(self.0.len() as u32 - 1)
    }

    /// `name` says in the error what is missing.
    pub(crate) fn find(&self, name: &'static str, id: u32) -> Result<&T, Error> {
        self.0.get(id as usize).ok_or(Error::Unknown { name, id: id.into() })
    }

    pub(crate) fn replace(&mut self, name: &'static str, id: u32, definition: T) -> Result<(), Error> {
        self.find(name, id)?;
        self.0[id as usize] = definition;
        Ok(())
    }

    /// The place for `id`, with defaults in any gap before it.
    pub(crate) fn entry(&mut self, id: u32) -> &mut T
    where
        T: Clone + Default,
    {
        super::slot_in(&mut self.0, id)
    }
}

impl<T> Default for Definitions<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> std::ops::Deref for Definitions<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// Definitions hold lists and names and seldom change, so a snapshot copies them only when they have.
impl<T: Clone + PartialEq> Clone for Definitions<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        if self.0 != source.0 {
            self.0.clone_from(&source.0);
        }
    }
}
