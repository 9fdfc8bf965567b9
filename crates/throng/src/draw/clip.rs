//! Frames in time.

use super::Frame;
use crate::error::{Error, check};

definition! {
    /// An animation whose frames are equally long. To hold a frame, list it again.
    pub struct Clip {
        /// The images, in order.
        pub frames: Vec<Frame> = Vec::new(),
        /// How fast it plays.
        pub frames_per_second: f32 = 10.0,
        /// Whether it starts again after the last frame, or stays on it.
        pub looping: bool = true,
    }
}

impl Clip {
    /// A clip that loops.
    pub fn new(frames: impl IntoIterator<Item = Frame>, frames_per_second: f32) -> Self {
        Self { frames: frames.into_iter().collect(), frames_per_second, looping: true }
    }

    /// Seconds that it takes to play once.
    pub fn duration(&self) -> f32 {
        self.frames.len() as f32 / self.frames_per_second
    }

    /// What it shows `seconds` after its start; `None` if it has no frames.
    pub fn frame_at(&self, seconds: f32) -> Option<&Frame> {
        let count = u32::try_from(self.frames.len()).ok().filter(|&count| count > 0)?;
        self.frames.get(frame_number(seconds * self.frames_per_second, count, self.looping) as usize)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let rate = self.frames_per_second;
        check(rate > 0.0 && rate <= 1e9, "a clip's frames_per_second", rate, "above 0 and at most 1e9")?;
        self.frames.iter().try_for_each(Frame::check)
    }
}

impl From<Frame> for Clip {
    fn from(frame: Frame) -> Self {
        Self::default().frames(vec![frame])
    }
}

/// Which of `count` frames, at least one, shows once `played` frames have gone by.
#[inline]
pub(super) fn frame_number(played: f32, count: u32, looping: bool) -> u32 {
    if looping { played as u32 % count } else { (played as u32).min(count - 1) }
}
