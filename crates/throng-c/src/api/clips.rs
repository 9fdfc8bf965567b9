//! Poses, frames and animations.

use super::*;
use throng::draw::{Frame, TextureId};

/// The place among a look's clips of the one for standing. Poses from 16 up are the game's own.
pub const THRONG_POSE_IDLE: u8 = 0;
/// The pose of one that is getting somewhere.
pub const THRONG_POSE_MOVE: u8 = 1;
/// The pose that plays once when a weapon goes off.
pub const THRONG_POSE_ATTACK: u8 = 2;
/// The pose that plays once after a hit.
pub const THRONG_POSE_HURT: u8 = 3;
/// The pose of the stunned.
pub const THRONG_POSE_STUNNED: u8 = 4;
/// The pose that plays once where an agent fell.
pub const THRONG_POSE_DEATH: u8 = 5;

/// One image on a texture.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongFrame {
    /// The host's own number for the texture that it is on.
    pub texture: u32,
    /// Where it is on the texture.
    pub source: ThrongTexels,
    /// The point that is put at a sprite's position, in texels from the image's top left corner.
    pub pivot: ThrongPoint,
    /// A wholly opaque rectangle, from the image's top left corner. If empty, the image buries nothing.
    pub core: ThrongTexels,
}

record!(ThrongFrame from Frame { texture, source, pivot, core });

impl Import<Frame> for ThrongFrame {
    fn import(self, name: &str, context: Context) -> Outcome<Frame> {
        let frame = Frame::new(TextureId(self.texture), self.source.import(name, context)?);
        Ok(frame.pivot(self.pivot).core(self.core.import(name, context)?))
    }
}

impl Import<Option<Frame>> for In<ThrongFrame> {
    fn import(self, name: &str, context: Context) -> Outcome<Option<Frame>> {
        self.optional(name)?.map(|frame| frame.import(name, context)).transpose()
    }
}

impl ImportList<Frame> for In<ThrongFrame> {
    fn import_list(self, name: &str, count: usize, context: Context) -> Outcome<Vec<Frame>> {
        self.list(name, count)?.iter().map(|frame| frame.import(name, context)).collect()
    }
}

/// A frame with its pivot in the middle and no core.
#[unsafe(no_mangle)]
pub extern "C" fn throng_frame_of(texture: u32, x: u16, y: u16, width: u16, height: u16) -> ThrongFrame {
    Export::export(&Frame::new(TextureId(texture), [x, y, width, height]), Context::default())
}
