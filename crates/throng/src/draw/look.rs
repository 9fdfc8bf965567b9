//! How one sort of thing is drawn.

use serde::{Deserialize, Serialize};

use super::{Bar, Blend, Clip, Frame, PaletteId};
use crate::error::Error;

/// Names a [`Look`] in the draw list that it was added to. They count up from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct LookId(pub u32);

/// Which of a look's clips plays. Numbers from 16 up are the game's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[repr(transparent)]
pub struct Pose(pub u8);

impl Pose {
    /// Standing, and whatever has no clip of its own.
    pub const IDLE: Self = Self(0);
    /// Under way.
    pub const MOVE: Self = Self(1);
    /// Striking or firing.
    pub const ATTACK: Self = Self(2);
    /// Just hit.
    pub const HURT: Self = Self(3);
    /// Unable to act.
    pub const STUNNED: Self = Self(4);
    /// Played once where an agent died.
    pub const DEATH: Self = Self(5);
}

/// How an image follows a sprite's heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Facing {
    /// It does not.
    #[default]
    Fixed,
    /// The image faces right, and is mirrored when heading left.
    Right,
    /// The image faces left, and is mirrored when heading right.
    Left,
    /// The image points right, and is turned to the heading, as an arrow is.
    Turn,
}

definition! {
    /// What sprites of one sort have in common.
    pub struct Look {
        /// The clip for each [`Pose`], by its number. One that is absent or empty plays as the first.
        pub clips: Vec<Clip> = Vec::new(),
        /// World units to a texel.
        #[range("a look's scale", 0, 1e9)]
        pub scale: f32 = 1.0,
        /// Higher layers are drawn over lower ones. Within a layer, what is lower on screen is in front.
        pub layer: u8 = 100,
        /// How it is put over what is behind it.
        pub blend: Blend = Blend::Alpha,
        /// The palette that `palette_row` refers to.
        pub palette: Option<PaletteId> = None => into,
        /// The row of the palette, for sprites that name none.
        pub palette_row: u8 = 0,
        /// Multiplies each sprite's own tint.
        pub tint: [u8; 4] = [255; 4],
        /// The outline's colour, for sprites that have none of their own. Alpha 0 means no outline.
        pub outline: [u8; 4] = [0; 4],
        /// How it follows a sprite's heading.
        pub facing: Facing = Facing::Fixed,
        /// Seconds that the white flash of a hit takes to fade.
        #[range("a look's flash_seconds", 0)]
        pub flash_seconds: f32 = 0.1,
        /// Drawn unturned at the sprite's position, in the list's shadow layer.
        pub shadow: Option<Frame> = None => into,
        /// Drawn above the sprite, in the list's bar layer.
        pub bar: Option<Bar> = None => into,
        /// Exempts it, and its bar, from burying: for the player and bosses.
        pub never_buried: bool = false,
    }
}

impl Look {
    /// A look with one clip, or one still frame, for every pose.
    pub fn new(clip: impl Into<Clip>) -> Self {
        Self::default().pose(Pose::IDLE, clip)
    }

    /// Gives a pose its own clip.
    #[must_use]
    pub fn pose(mut self, pose: Pose, clip: impl Into<Clip>) -> Self {
        let place = usize::from(pose.0);
        self.clips.resize_with(self.clips.len().max(place + 1), Clip::default);
        self.clips[place] = clip.into();
        self
    }

    /// The pose's own clip, if it has one.
    pub(crate) fn clip(&self, pose: Pose) -> Option<&Clip> {
        self.clips.get(usize::from(pose.0)).filter(|clip| !clip.frames.is_empty())
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.clip(Pose::IDLE).is_none() {
            return Err(Error::Invalid("a look needs at least one frame in its first clip".into()));
        }
        self.check_ranges()?;
        self.clips.iter().try_for_each(Clip::check)?;
        self.shadow.iter().try_for_each(Frame::check)?;
        self.bar.iter().try_for_each(Bar::check_ranges)
    }
}
