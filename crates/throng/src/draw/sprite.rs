//! One thing to draw, for one frame.

use glam::Vec4;

use super::{Flips, LookId, Pose};
use crate::error::{Error, MAX_COORDINATE, check, check_point, check_signed, check_size};

/// The id of a sprite that was given none. `Sprite::id` spells it out, since its documentation shows its default.
pub(super) const NO_ID: u64 = u64::MAX;

definition! {
    /// One thing to draw. Make it afresh each frame from the game's own data; fields left alone cost nothing.
    #[derive(Copy)]
    #[repr(C)]
    pub struct Sprite {
        /// Any number that stays with it and that no other sprite has. At equal y the higher id is in front, and
        /// burying remembers sprites by it. With the default, the order of adding stands in.
        pub id: u64 = u64::MAX,
        /// Where its frame's pivot is after the latest step. It is sorted by this point's y.
        pub position: [f32; 2] = [0.0; 2] => into,
        /// How far the latest step moved it, to interpolate. Leave it 0 after a teleport.
        pub motion: [f32; 2] = [0.0; 2] => into,
        /// Which way it faces, at any length. If 0, `motion` is used.
        pub heading: [f32; 2] = [0.0; 2] => into,
        /// How it is drawn.
        pub look: LookId = LookId(0),
        /// Seconds into the clip.
        pub time: f32 = 0.0,
        /// Multiplies the look's scale.
        pub scale: f32 = 1.0,
        /// Radians about the pivot, from the world's +x towards its +y, on top of the look's facing.
        pub rotation: f32 = 0.0,
        /// Seconds since it was last hit, for the flash.
        pub since_hit: f32 = f32::INFINITY,
        /// From 0 to 1, for the look's bar.
        pub health: f32 = 1.0,
        /// Multiplies red, green, blue and alpha.
        pub tint: [u8; 4] = [255; 4],
        /// The outline's colour. With alpha 0, the look's is used.
        pub outline: [u8; 4] = [0; 4],
        /// Which clip plays.
        pub pose: Pose = Pose::IDLE,
        /// Mirrors it about the pivot, on top of the look's facing.
        pub flips: Flips = Flips::NONE,
        /// The row of the look's palette. With 0, the look's row is used.
        pub palette_row: u8 = 0,
        /// Passed on to [`Instance::custom`](super::Instance::custom).
        pub custom: u8 = 0,
        /// Exempts it from burying, whatever its look says.
        pub never_buried: bool = false,
    }
}

// The C library reads its callers' sprites in place, and theirs end in padding. So a new field goes last, and must begin
// at byte 72 or later. This pattern stops the build until it has been read.
const _: fn(Sprite) = |Sprite {
                           id: _,
                           position: _,
                           motion: _,
                           heading: _,
                           look: _,
                           time: _,
                           scale: _,
                           rotation: _,
                           since_hit: _,
                           health: _,
                           tint: _,
                           outline: _,
                           pose: _,
                           flips: _,
                           palette_row: _,
                           custom: _,
                           never_buried: _,
                       }| ();

impl Sprite {
    /// A sprite that stands still.
    #[inline]
    pub fn new(look: LookId, position: impl Into<[f32; 2]>) -> Self {
        Self::default().look(look).position(position)
    }

    /// Sets `motion` from where it was before the latest step.
    #[inline]
    #[must_use]
    pub fn moved_from(self, previous: impl Into<[f32; 2]>) -> Self {
        let previous = previous.into();
        self.motion([self.position[0] - previous[0], self.position[1] - previous[1]])
    }

    /// Passes nearly every good sprite, and no bad one. [`check`](Self::check) judges the rest.
    #[inline(always)]
    pub(super) fn is_ordinary(&self) -> bool {
        let ([x, y], [motion_x, motion_y]) = (self.position, self.motion);
        // Fields that the caller leaves alone fold into one constant.
        let seldom_set = self.heading[0].abs() + self.heading[1].abs() + self.scale + self.rotation.abs();
        Vec4::new(x, y, motion_x, motion_y).abs().cmple(Vec4::splat(MAX_COORDINATE)).all()
            && seldom_set + self.health.abs() + self.time.abs() < MAX_COORDINATE
            && self.scale >= 0.0
            && !self.since_hit.is_nan()
    }

    /// Only the numbers go to the cold part, so that a caller's loop need not build the whole sprite in memory.
    #[inline(always)]
    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { position, motion, heading, time, scale, rotation, health, since_hit, .. } = *self;
        check_numbers([position, motion, heading], [time, scale, rotation, health, since_hit])
    }
}

#[cold]
fn check_numbers(
    [position, motion, heading]: [[f32; 2]; 3],
    [time, scale, rotation, health, since_hit]: [f32; 5],
) -> Result<(), Error> {
    check_point("a sprite's position", position)?;
    check_point("a sprite's motion", motion)?;
    check_point("a sprite's heading", heading)?;
    check_signed("a sprite's time", time)?;
    check_size("a sprite's scale", scale)?;
    check_signed("a sprite's rotation", rotation)?;
    check_signed("a sprite's health", health)?;
    check(!since_hit.is_nan(), "a sprite's since_hit", since_hit, "a number")
}
