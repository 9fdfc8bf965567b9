//! A fixed number of effects, of which the oldest make way.

use std::collections::VecDeque;

use crate::error::{Error, check_count, check_size};

#[derive(Clone, Debug)]
pub(super) struct Living<T> {
    pub(super) effect: T,
    /// Seconds.
    pub(super) age: f32,
    lifetime: f32,
}

impl<T> Living<T> {
    /// From 0, new, to 1, gone.
    pub(super) fn progress(&self) -> f32 {
        self.age / self.lifetime
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pool<T> {
    /// Oldest first.
    pub(super) living: VecDeque<Living<T>>,
    pub(super) cap: usize,
}

impl<T> Pool<T> {
    pub(super) fn new(cap: usize) -> Result<Self, Error> {
        check_count("the cap on effects", cap)?;
        Ok(Self { living: VecDeque::with_capacity(cap), cap })
    }

    pub(super) fn push(&mut self, effect: T, lifetime: f32) {
        if self.cap == 0 || lifetime <= 0.0 {
            return;
        }
        if self.living.len() == self.cap {
            self.living.pop_front();
        }
        self.living.push_back(Living { effect, age: 0.0, lifetime });
    }

    /// Ages and updates every effect, and drops those whose time is up.
    pub(super) fn advance(&mut self, seconds: f32, mut update: impl FnMut(&mut T)) -> Result<(), Error> {
        check_size("seconds", seconds)?;
        self.living.retain_mut(|living| {
            living.age += seconds;
            update(&mut living.effect);
            living.age < living.lifetime
        });
        Ok(())
    }
}
