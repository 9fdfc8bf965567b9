//! Brings a saved run up to date: its checkpoint is loaded, and the rest of its journal is played.

use super::{Options, Session};
use crate::files::SavedRun;
use crate::{Error, GameInfo, Input, clock_text};
use std::fmt;

/// How the steps after a run's checkpoint came out, when that is not as they were played. Another version of the
/// simulation or of the rules wrote the journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Divergence {
    /// This many steps led to another state, from which the run goes on.
    Differs(u64),
    /// This many would have ended the run, so it goes on from before them.
    Undone(u64),
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (steps, result) = match *self {
            Self::Differs(steps) => (steps, "was played again, and may have come out differently"),
            Self::Undone(steps) => (steps, "cannot be played again, and is undone"),
        };
        let time = clock_text(steps.next_multiple_of(60));
        write!(formatter, "Another version of Throng saved this run. Its last {time} {result}.")
    }
}

/// A run that is being taken up, a little at a time.
pub struct Recovery {
    run: SavedRun,
    options: Options,
    session: Session,
    /// The inputs yet to be played, last first.
    backlog: Vec<(Input, u32)>,
    divergence: Option<Divergence>,
}

impl Recovery {
    /// Opens the run at its checkpoint, or at its start if it has none.
    ///
    /// # Errors
    /// As for [`Session::resume`].
    pub fn new(info: &'static GameInfo, run: SavedRun, options: Options) -> Result<Self, Error> {
        let session = Session::open(info, run.setup(), run.checkpoint.as_ref(), options)?;
        let mut backlog = run.journal.clone().split_off(run.checkpoint_step());
        backlog.retain(|&(_, repeats)| repeats > 0);
        backlog.reverse();
        Ok(Self { run, options, session, backlog, divergence: None })
    }

    /// Loads a little more or plays one step, and returns how much is done, up to 1.
    ///
    /// # Errors
    /// If the game fails.
    pub fn load(&mut self) -> Result<f32, Error> {
        let loaded = self.session.load()?;
        let Some((input, repeats)) = self.backlog.last_mut() else { return Ok(loaded) };
        if loaded < 1.0 {
            return Ok(loaded / 2.0);
        }
        self.session.step(input)?;
        *repeats -= 1;
        self.backlog.pop_if(|(_, repeats)| *repeats == 0);
        let run = &self.run;
        let [played, due] = [self.session.steps, run.steps()].map(|step| step - run.checkpoint_step());
        if !self.session.is_running() {
            self.session = Session::open(self.session.info, run.setup(), run.checkpoint.as_ref(), self.options)?;
            (self.backlog, self.divergence) = (Vec::new(), Some(Divergence::Undone(due)));
            return Ok(0.0);
        }
        if played < due {
            return Ok(0.5 + 0.49 * played as f32 / due as f32);
        }
        self.divergence = (self.session.game.quick_hash() != run.journal.hash).then_some(Divergence::Differs(due));
        Ok(1.0)
    }

    /// Does what is left of the loading, and gives any divergence, of which the player must be told. The session
    /// keeps its inputs from here on, for an [`Autosave`](crate::Autosave).
    ///
    /// # Errors
    /// If the game fails.
    pub fn finish(mut self) -> Result<(Session, Option<Divergence>), Error> {
        while self.load()? < 1.0 {}
        self.session.unsaved = Some(Vec::new());
        Ok((self.session, self.divergence))
    }
}
