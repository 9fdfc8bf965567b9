//! Things of the game's own to draw.

use super::*;
use throng::draw::Sprite;

/// Mirrors an image left to right.
pub const THRONG_FLIPS_HORIZONTAL: u8 = 1;
/// Mirrors an image top to bottom.
pub const THRONG_FLIPS_VERTICAL: u8 = 2;
/// Swaps an image's x and y, before the other two.
pub const THRONG_FLIPS_DIAGONAL: u8 = 4;

/// One thing of the game's own to draw. Keep its id below 2^24, where the world's begin.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSprite {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Any number that stays with it and that no other sprite has. At equal y the higher id is in front, and burying
    /// remembers sprites by it. With the default, the order of adding stands in.
    pub id: u64,
    /// Where its frame's pivot is after the latest step. It is sorted by this point's y.
    pub position: ThrongPoint,
    /// How far the latest step moved it, to interpolate. Leave it 0 after a teleport.
    pub motion: ThrongPoint,
    /// Which way it faces, at any length. If 0, `motion` is used.
    pub heading: ThrongPoint,
    /// How it is drawn.
    pub look: u32,
    /// Seconds into the clip.
    pub time: f32,
    /// Multiplies the look's scale.
    pub scale: f32,
    /// Radians about the pivot, from the world's +x towards its +y, on top of the look's facing.
    pub rotation: f32,
    /// Seconds since it was last hit, for the flash.
    pub since_hit: f32,
    /// From 0 to 1, for the look's bar.
    pub health: f32,
    /// Multiplies red, green, blue and alpha.
    pub tint: ThrongColor,
    /// The outline's colour. With alpha 0, the look's is used.
    pub outline: ThrongColor,
    /// Which clip plays.
    pub pose: u8,
    /// The `THRONG_FLIPS_` bits that mirror it about the pivot, on top of the look's facing.
    pub flips: u8,
    /// The row of the look's palette. With 0, the look's row is used.
    pub palette_row: u8,
    /// Passed on to `ThrongInstance.custom`.
    pub custom: u8,
    /// Exempts it from burying, whatever its look says.
    pub never_buried: Flag,
}

definition!(ThrongSprite as Sprite {
    id, position, motion, heading, look, time, scale, rotation, since_hit, health, tint, outline, pose, flips,
    palette_row, custom, never_buried
});

in_place!(ThrongSprite as Sprite {
    id, position, motion, heading, look, time, scale, rotation, since_hit, health, tint, outline, pose, flips,
    palette_row, custom
} flags { never_buried });

/// Fills a `ThrongSprite` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_sprite_init(out: Out<ThrongSprite>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}
