//! The thread that opens the device when there is something to hear, and sleeps otherwise.

use super::{Mixer, Note, Speaker, output};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The device is closed after this much silence, so that a paused game does no work.
pub(super) const LINGER_SECONDS: f32 = 3.0;
/// Between tries at a device that is missing or has failed.
const RETRY: Duration = Duration::from_secs(3);

/// The mixer, which the game's thread adds to and the device's reads.
#[derive(Clone, Default)]
pub(super) struct Shared(Arc<Mutex<Mixer>>);

impl Shared {
    pub(super) fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Its thread ends after it is dropped.
pub(super) struct Desktop {
    mixer: Shared,
    wake: SyncSender<()>,
}

impl Desktop {
    pub(super) fn start() -> Option<Self> {
        let (mixer, (wake, woken)) = (Shared::default(), sync_channel(1));
        let played = mixer.clone();
        let play = move || {
            for () in woken {
                let has_notes = played.lock().voices() > 0;
                if has_notes && output::play_until_silent(&played).is_none() {
                    std::thread::sleep(RETRY);
                    // These notes are too late now.
                    *played.lock() = Mixer::default();
                }
            }
        };
        std::thread::Builder::new().name("sound".into()).spawn(play).ok()?;
        Some(Self { mixer, wake })
    }
}

impl Speaker for Desktop {
    fn play(&mut self, note: Note) {
        self.mixer.lock().play(note);
        _ = self.wake.try_send(());
    }
}
