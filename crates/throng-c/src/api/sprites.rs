//! Things of the game's own to draw.

use super::*;
use throng::draw::Sprite;

/// Mirrors an image left to right.
pub const THRONG_FLIPS_HORIZONTAL: u8 = 1;
/// Mirrors an image top to bottom.
pub const THRONG_FLIPS_VERTICAL: u8 = 2;
/// Swaps an image's x and y, before the other two.
pub const THRONG_FLIPS_DIAGONAL: u8 = 4;

in_place!(ThrongSprite as Sprite {
    id, position, motion, heading, look, time, scale, rotation, since_hit, health, tint, outline, pose, flips,
    palette_row, custom
} flags { never_buried });
