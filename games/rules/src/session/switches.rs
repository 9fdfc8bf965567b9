//! The profiler's switches, which let a player see what each part of the library buys.

use super::Session;
use crate::Error;
use throng::draw::Burying;
use throng::exec::{Executor, Serial, Simd};

/// What is switched on. Only `sleep` changes the result, so it alone is recorded in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Switches {
    /// Draws the cells of the world's index.
    pub index_overlay: bool,
    /// Drops sprites that are all but hidden.
    pub burying: bool,
    /// Lets agents far from the action sleep.
    pub sleep: bool,
    /// Steps with vector instructions.
    pub simd: bool,
    /// Threads that step.
    pub threads: usize,
}

/// What the switches hold that neither the world nor the scene does.
pub(super) struct Machinery {
    executor: Box<dyn Executor>,
    pub(super) shows_index: bool,
    /// The game's own way of burying, kept while it is switched off.
    burying: Burying,
}

impl Machinery {
    pub(super) fn new(threads: usize) -> Result<Self, Error> {
        Ok(Self { executor: executor(threads)?, shows_index: false, burying: Burying::default() })
    }

    pub(super) fn executor(&self) -> &dyn Executor {
        &*self.executor
    }
}

fn executor(threads: usize) -> Result<Box<dyn Executor>, Error> {
    match threads {
        #[cfg(not(target_arch = "wasm32"))]
        0 | 2.. => Ok(Box::new(throng::exec::Rayon::new(threads)?)),
        _ => Ok(Box::new(Serial)),
    }
}

impl Session {
    /// How the switches stand.
    pub fn switches(&self) -> Switches {
        let world = self.game.world();
        Switches {
            index_overlay: self.machinery.shows_index,
            burying: self.scene.list.settings().burying.is_some(),
            sleep: self.pending.sleep.unwrap_or(world.is_sleeping_allowed()),
            simd: world.simd() != Simd::off(),
            threads: self.machinery.executor.threads(),
        }
    }

    /// Throws the switches. Sleep changes with the next step of [`advance`](Self::advance).
    ///
    /// # Errors
    /// If the threads cannot be started. No switch is thrown then.
    pub fn set_switches(&mut self, switches: Switches) -> Result<(), Error> {
        let before = self.switches();
        if switches.threads != before.threads {
            self.machinery.executor = executor(switches.threads)?;
        }
        if switches.sleep != before.sleep {
            self.pending.sleep = Some(switches.sleep);
        }
        self.machinery.shows_index = switches.index_overlay;
        self.game.world_mut().set_simd(if switches.simd { Simd::auto() } else { Simd::off() });

        let settings = self.scene.list.settings();
        self.machinery.burying = settings.burying.unwrap_or(self.machinery.burying);
        Ok(self.scene.list.set_settings(settings.burying(switches.burying.then_some(self.machinery.burying)))?)
    }
}
