//! A finished frame as plain vertices.

use super::*;
use std::mem::offset_of;
use throng::draw::{TextureId, Vertex};

/// One corner of a quad: 20 bytes with no padding, which is LÖVE's default format for a mesh.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongVertex {
    /// In world units.
    pub position: ThrongPoint,
    /// From (0, 0) at the texture's top left corner to (1, 1).
    pub uv: ThrongPoint,
    /// Multiplies red, green, blue and alpha.
    pub color: ThrongColor,
}

// SAFETY: both are `repr(C)` and hold only numbers, and their layouts are compared below.
unsafe impl Twin<Vertex> for ThrongVertex {}

const _: () = assert!(
    size_of::<ThrongVertex>() == size_of::<Vertex>()
        && offset_of!(ThrongVertex, uv) == offset_of!(Vertex, uv)
        && offset_of!(ThrongVertex, color) == offset_of!(Vertex, color)
);

/// How large one of the host's textures is.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongTextureSize {
    /// The host's own number for it, as in its frames.
    pub texture: u32,
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
}

/// Gives four vertices for each quad of the last finished frame: its top left, top right, bottom right and bottom left,
/// to be drawn as the triangles 0, 1, 2 and 0, 2, 3. `textures` must hold each one that a batch names. A full flash
/// shows as a second tint, `flash_tint`; outlines and palette swaps are left out. `out` may be a mapped vertex buffer.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_vertices(
    list: Object<ThrongDrawList>,
    textures: In<ThrongTextureSize>,
    texture_count: usize,
    flash_tint: ThrongColor,
    out: Out<ThrongVertex>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    list.call(|it| {
        let sizes = textures.list("textures", texture_count)?;
        let size = |id: TextureId| sizes.iter().find(|size| size.texture == id.0).map(|size| [size.width, size.height]);
        let flash_tint = flash_tint.import("flash_tint", Context::default())?;
        Buffer::plain(out, capacity, count)?.fill_in_place(4 * it.list.instances().len(), sizes, |vertices| {
            Ok(it.list.write_vertices(size, flash_tint, vertices)?)
        })
    })
}
