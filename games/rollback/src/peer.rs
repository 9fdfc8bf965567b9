//! One player's side of a game: the GGRS session, the game, and how the two sides part.

use crate::{Error, Rollback, serve};
use ggrs::{
    DesyncDetection, GgrsEvent, GgrsRequest, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState,
};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use throng_games::{Coop, CoopInput, Outcome, STEP};

/// Steps by which a player's own input is held back, so that short lags need no rollback.
const INPUT_DELAY: usize = 2;
/// The most steps that are guessed. A game that is further ahead waits.
const MAX_GUESSES: usize = 8;
/// The two sides compare hashes once in this many steps.
const HASH_PERIOD: u32 = 30;
/// Frames that go on after the last step. They carry its hash across, and since neither side gets more than
/// `MAX_GUESSES` ahead, their arrival proves that the other side has all the inputs that it needs.
const CLOSING_FRAMES: u64 = 2 * HASH_PERIOD as u64;
/// Ticks for which a side that knows the ending still answers, so that the other learns it too.
const FAREWELL_TICKS: u32 = 45;

/// How a game is to be played.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Which hero this side plays: 0 or 1.
    pub player: usize,
    /// The other side's address.
    pub peer: SocketAddr,
    /// Both sides need the same.
    pub seed: u64,
    /// Ends the game after this many steps. Both sides need the same.
    pub steps: Option<u64>,
    /// How long to wait for the other side to come.
    pub wait: Duration,
    /// How long a silence makes the other side count as dropped.
    pub timeout: Duration,
}

/// One side of a game. Call [`tick`](Self::tick) 60 times a second until there is an [`ending`](Self::ending).
pub struct Peer {
    terms: Terms,
    session: P2PSession<Rollback>,
    game: Coop,
    opened: Instant,
    /// The frame that was last given an input. GGRS keeps the first that it is given for a frame.
    input_frame: Option<i32>,
    /// Ticks to sit out, because this side is ahead.
    ticks_to_skip: u32,
    is_interrupted: bool,
    rollbacks: u64,
    /// Whether the game has ended on confirmed inputs, so that no rollback can undo it.
    is_settled: bool,
    ending: Option<Result<(), Error>>,
    farewell_ticks: u32,
}

impl Peer {
    /// Starts to call the other side through `socket`.
    ///
    /// # Errors
    /// If there is no such player, or the game cannot start.
    pub fn new(terms: Terms, socket: impl NonBlockingSocket<SocketAddr> + 'static) -> Result<Self, Error> {
        let game = Coop::new(terms.seed, terms.player)?;
        let session = SessionBuilder::new()
            .with_input_delay(INPUT_DELAY)
            .with_max_prediction_window(MAX_GUESSES)
            .with_desync_detection_mode(DesyncDetection::On { interval: HASH_PERIOD })
            .with_disconnect_timeout(terms.timeout)
            .with_disconnect_notify_delay(terms.timeout.min(Duration::from_millis(500)))
            .add_player(PlayerType::Local, terms.player)?
            .add_player(PlayerType::Remote(terms.peer), 1 - terms.player)?
            .start_p2p_session(socket)?;
        Ok(Self {
            terms,
            session,
            game,
            opened: Instant::now(),
            input_frame: None,
            ticks_to_skip: 0,
            is_interrupted: false,
            rollbacks: 0,
            is_settled: false,
            ending: None,
            farewell_ticks: FAREWELL_TICKS,
        })
    }

    /// Talks to the other side, and plays a step unless this side must wait. The presses in `input` are cleared once
    /// a step has taken them.
    pub fn tick(&mut self, input: &mut CoopInput) {
        if self.ending().is_some() {
            return;
        }
        self.session.poll_remote_clients();
        if self.ticks_to_skip > 0 {
            self.ticks_to_skip -= 1;
            return;
        }
        self.farewell_ticks -= u32::from(self.ending.is_some());
        if let Err(error) = self.advance(input) {
            self.ending.get_or_insert(Err(error));
        }
        self.hear_events();
        // After a drop, GGRS makes up the other side's inputs and calls them confirmed.
        if self.ending.is_none() && !self.is_calling() {
            self.settle();
        }
    }

    /// Plays to the end in real time, with no player.
    ///
    /// # Errors
    /// If the game stops before its end.
    pub fn run(&mut self, mut pilot: impl FnMut(&Coop) -> CoopInput) -> Result<(), Error> {
        loop {
            let start = Instant::now();
            self.tick(&mut pilot(&self.game));
            if let Some(ending) = self.ending() {
                return ending.clone();
            }
            std::thread::sleep(Duration::from_secs_f32(STEP).saturating_sub(start.elapsed()));
        }
    }

    fn hear_events(&mut self) {
        let peer = self.terms.peer;
        for event in self.session.events() {
            match event {
                GgrsEvent::NetworkInterrupted { .. } => self.is_interrupted = true,
                GgrsEvent::NetworkResumed { .. } => self.is_interrupted = false,
                GgrsEvent::WaitRecommendation { skip_frames } => self.ticks_to_skip = skip_frames,
                GgrsEvent::Disconnected { .. } => {
                    let dropped = Error::Dropped { peer, step: self.game.world().steps() };
                    self.ending.get_or_insert(if self.is_settled { Ok(()) } else { Err(dropped) });
                    self.farewell_ticks = 0;
                }
                GgrsEvent::DesyncDetected { frame: step, local_checksum: ours, remote_checksum: theirs, .. } => {
                    self.ending.take_if(|ending| ending.is_ok());
                    self.ending.get_or_insert(Err(Error::OutOfSync { peer, step, ours, theirs }));
                }
                GgrsEvent::Synchronizing { .. } | GgrsEvent::Synchronized { .. } => {}
            }
        }
    }

    fn advance(&mut self, input: &mut CoopInput) -> Result<(), Error> {
        if self.is_calling() {
            return if self.opened.elapsed() > self.terms.wait {
                Err(Error::NoAnswer(self.terms.peer))
            } else {
                Ok(())
            };
        }
        self.session.add_local_input(self.terms.player, *input)?;
        if self.input_frame.replace(self.session.current_frame()) != self.input_frame {
            *input = input.held();
        }
        let requests = self.session.advance_frame()?;
        self.rollbacks +=
            u64::from(requests.iter().any(|request| matches!(request, GgrsRequest::LoadGameState { .. })));
        Ok(serve(&mut self.game, requests, self.terms.steps.unwrap_or(u64::MAX))?)
    }

    /// Right after `advance`, the game has been put right for every input that has arrived.
    fn settle(&mut self) {
        let (steps, confirmed) = (self.game.world().steps(), (self.session.confirmed_frame() + 1) as u64);
        let has_ended = self.terms.steps == Some(steps) || self.game.outcome() != Outcome::Running;
        self.is_settled = has_ended && confirmed >= steps;
        if self.is_settled && confirmed >= steps + CLOSING_FRAMES {
            self.ending = Some(Ok(()));
        }
    }

    /// How the game ended, once there is nothing more to say to the other side.
    pub fn ending(&self) -> Option<&Result<(), Error>> {
        self.ending.as_ref().filter(|_| self.farewell_ticks == 0)
    }

    /// Whether the other side has yet to answer.
    pub fn is_calling(&self) -> bool {
        self.session.current_state() == SessionState::Synchronizing
    }

    /// Whether the other side has been silent for a while, though not yet for the timeout.
    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    /// Whether the game has ended on inputs that are all confirmed, so that no rollback can undo it.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// How often a guess was wrong, and the game went back.
    pub fn rollbacks(&self) -> u64 {
        self.rollbacks
    }

    /// What it was started with.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The game, with the other side's latest inputs guessed.
    pub fn game(&self) -> &Coop {
        &self.game
    }

    /// The game, to draw it. Any change to its state puts it out of sync.
    pub fn game_mut(&mut self) -> &mut Coop {
        &mut self.game
    }
}
