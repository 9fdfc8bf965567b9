//! Plays a replay and checks it against its hashes.

use super::{Options, Session};
use crate::files::{HASH_PERIOD, Replay, inputs};
use crate::{Error, GameInfo};
use std::fmt;

/// Where a replay first left its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drift {
    /// The first step, of those that have a hash, after which the hash differs. 0 is the start.
    pub step: u64,
    /// The last step before it whose hash agreed.
    pub last_agreed: Option<u64>,
}

impl fmt::Display for Drift {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the replay first differs at step {}", self.step)?;
        self.last_agreed.map_or(Ok(()), |step| write!(formatter, "; the hash before, at step {step}, agrees"))
    }
}

/// A replay played to its end.
pub struct Playback {
    /// The run, after its last step.
    pub session: Session,
    /// Where it first differed, if it did. It was played on all the same.
    pub drift: Option<Drift>,
    /// Whether it was recorded on another version of the simulation or the rules, so that drifting is no fault.
    pub may_drift: bool,
}

impl Playback {
    /// Plays all of `replay`, telling `progress` of each step played.
    ///
    /// # Errors
    /// If the replay is of another game or of a stage that it lacks, or the game fails.
    pub fn run(
        info: &'static GameInfo,
        replay: &Replay,
        options: Options,
        mut progress: impl FnMut(u64),
    ) -> Result<Self, Error> {
        let mut session = Session::open(info, &replay.setup, replay.resumed_from.as_ref(), options)?;
        session.finish_loading()?;
        let (mut drift, mut last_agreed) = (None, None);
        let mut compare = |session: &Session, played: u64, hash: u64, recorded: Option<&u64>| {
            let step = replay.first_step() + played;
            if drift.is_none() && session.steps == step && recorded == Some(&hash) {
                last_agreed = Some(step);
            } else {
                drift.get_or_insert(Drift { step, last_agreed });
            }
        };

        let mut hashes = replay.hashes.iter();
        compare(&session, 0, session.game.quick_hash(), hashes.next());
        for (played, input) in (1..).zip(inputs::each(&replay.inputs)) {
            session.step(input)?;
            if played % HASH_PERIOD == 0 {
                compare(&session, played, session.game.quick_hash(), hashes.next());
            }
            progress(played);
        }
        compare(&session, replay.steps(), session.game.hash(), Some(&replay.final_hash));
        Ok(Self { session, drift, may_drift: replay.versions != Replay::versions_of(info) })
    }
}
