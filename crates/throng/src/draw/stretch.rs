//! A look stretched between two points.

use super::catalog::Material;
use super::{DrawList, Instance, LookId, Pose};
use crate::Error;
use glam::Vec2;

/// The image points right, and is drawn from `from` to `to`.
pub(crate) struct Stretch {
    pub(crate) look: LookId,
    pub(crate) from: Vec2,
    pub(crate) to: Vec2,
    /// In world units. The look's scale multiplies it, which leaves room for a glow.
    pub(crate) width: f32,
    /// Seconds into the look's first clip.
    pub(crate) time: f32,
    /// Multiplies the look's alpha.
    pub(crate) opacity: f32,
    pub(crate) id: u64,
}

impl DrawList {
    pub(crate) fn add_stretch(&mut self, stretch: &Stretch) -> Result<(), Error> {
        let (look, along) = (self.known_look(stretch.look)?, stretch.to - stretch.from);
        let Some(frame) = look.clip(Pose::IDLE).and_then(|clip| clip.frame_at(stretch.time)) else { return Ok(()) };
        let [red, green, blue, alpha] = look.tint;
        let quad = Instance {
            rotation: libm::atan2f(along.y, along.x),
            tint: [red, green, blue, (f32::from(alpha) * stretch.opacity) as u8],
            palette_row: if look.palette.is_some() { look.palette_row } else { 0 },
            ..Instance::new(stretch.from + along * 0.5, [along.length(), stretch.width * look.scale], frame.source)
        };
        let (material, layer) =
            (Material { texture: frame.texture, blend: look.blend, palette: look.palette }, look.layer);
        self.add_quad_of(quad, material, layer, stretch.from.y, stretch.id)
    }
}
