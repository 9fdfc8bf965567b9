//! Instances as plain vertices, for a host that can draw a mesh but has no instancing or no shader of its own.

use bytemuck::{Pod, Zeroable};

use super::instance::{WHITE, multiply};
use super::{DrawList, Flips, Instance, TextureId};
use crate::error::{Error, check, check_length};

/// One corner of a quad: 20 bytes with no padding, which is LÖVE's default format for a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In world units.
    pub position: [f32; 2],
    /// From (0, 0) at the texture's top left corner to (1, 1).
    pub uv: [f32; 2],
    /// Multiplies red, green, blue and alpha.
    pub color: [u8; 4],
}

impl DrawList {
    /// Writes four vertices for each of the [`instances`](Self::instances), in their order: the top left, top right,
    /// bottom right and bottom left on screen, before rotation. Draw them as the triangles 0, 1, 2 and 0, 2, 3.
    ///
    /// `texture_size` gives a texture's width and height in texels. A vertex's colour can only darken, so a full flash
    /// shows as a second tint, `flash_tint`; white hides flashes. Outlines and palette swaps are left out.
    ///
    /// # Errors
    /// `out` is not four times as long as the instances, or a batch's texture has no size or a side of 0.
    pub fn write_vertices(
        &self,
        texture_size: impl Fn(TextureId) -> Option<[u32; 2]>,
        flash_tint: [u8; 4],
        out: &mut [Vertex],
    ) -> Result<(), Error> {
        check_length("the list of vertices", out.len(), 4 * self.instances().len())?;
        let size_of = |texture: TextureId| {
            let size =
                texture_size(texture).ok_or(Error::Unknown { name: "size for texture", id: texture.0.into() })?;
            check(!size.contains(&0), "a side of a texture", 0.0, "at least 1").map(|()| size.map(|side| side as f32))
        };
        self.batches().iter().try_for_each(|batch| size_of(batch.texture).map(drop))?;
        let quads = out.as_chunks_mut().0;
        for batch in self.batches() {
            let (range, size) = (batch.range.start as usize..batch.range.end as usize, size_of(batch.texture)?);
            expand(&self.instances()[range.clone()], size, self.camera().down(), flash_tint, &mut quads[range]);
        }
        Ok(())
    }
}

/// `down` is the world's y of one unit down the screen.
fn expand(instances: &[Instance], texture_size: [f32; 2], down: f32, flash_tint: [u8; 4], quads: &mut [[Vertex; 4]]) {
    for (instance, quad) in instances.iter().zip(quads) {
        let (positions, uvs) = (corners(instance, down), uvs(instance, texture_size));
        let color = color(instance, flash_tint);
        *quad = std::array::from_fn(|corner| Vertex { position: positions[corner], uv: uvs[corner], color });
    }
}

#[inline]
fn corners(instance: &Instance, down: f32) -> [[f32; 2]; 4] {
    let (sin, cos) = if instance.rotation == 0.0 { (0.0, 1.0) } else { libm::sincosf(instance.rotation) };
    let ([x, y], right, below) = (instance.position, 0.5 * instance.size[0], 0.5 * down * instance.size[1]);
    // From the centre to the bottom right, and to the top right.
    let falling = [right * cos - below * sin, right * sin + below * cos];
    let rising = [right * cos + below * sin, right * sin - below * cos];
    [
        [x - falling[0], y - falling[1]],
        [x + rising[0], y + rising[1]],
        [x + falling[0], y + falling[1]],
        [x - rising[0], y - rising[1]],
    ]
}

/// Flips move the image and not the corners, so that every quad winds the same way.
#[inline]
fn uvs(instance: &Instance, [across, down]: [f32; 2]) -> [[f32; 2]; 4] {
    let [x, y, width, height] = instance.source.map(f32::from);
    let (us, vs) = ([x / across, (x + width) / across], [y / down, (y + height) / down]);
    let flipped = |[near, far]: [f32; 2], flip| if instance.flips.contains(flip) { [far, near] } else { [near, far] };
    if instance.flips.contains(Flips::DIAGONAL) {
        let ([left, right], [top, bottom]) = (flipped(vs, Flips::HORIZONTAL), flipped(us, Flips::VERTICAL));
        [[top, left], [top, right], [bottom, right], [bottom, left]]
    } else {
        let ([left, right], [top, bottom]) = (flipped(us, Flips::HORIZONTAL), flipped(vs, Flips::VERTICAL));
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }
}

#[inline]
fn color(instance: &Instance, flash_tint: [u8; 4]) -> [u8; 4] {
    if instance.flash == 0 {
        return instance.tint;
    }
    let taken = multiply(flash_tint.map(|kept| u8::MAX - kept), [instance.flash; 4]);
    multiply(instance.tint, std::array::from_fn(|channel| WHITE[channel] - taken[channel]))
}
