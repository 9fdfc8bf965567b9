//! Sound out.

#[cfg(any(target_os = "linux", windows, target_os = "macos"))]
mod desktop;
mod mixer;
#[cfg(target_os = "linux")]
#[path = "alsa.rs"]
mod output;
#[cfg(any(windows, target_os = "macos"))]
#[path = "cpal.rs"]
mod output;

pub use mixer::Mixer;

/// Samples a second of every [`Note`].
pub const SAMPLE_RATE: u32 = 44_100;

/// One sound, to be played once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// One channel, from -1 to 1.
    pub samples: &'static [f32],
    /// 2 is twice as fast, and an octave higher.
    pub pitch: f32,
    /// What the samples are multiplied by, on the left and on the right.
    pub gains: [f32; 2],
}

/// Where notes go.
pub trait Speaker {
    /// Starts a note now. It does not wait for the device.
    fn play(&mut self, note: Note);
}

/// The desktop's default output, on a thread of its own, or `None` on a system that is not supported.
///
/// The device is open only while there is something to hear. One that is missing is looked for again later.
pub fn open_speaker() -> Option<Box<dyn Speaker>> {
    #[cfg(any(target_os = "linux", windows, target_os = "macos"))]
    return Some(Box::new(desktop::Desktop::start()?));
    #[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
    None
}
