//! A batch's instances as a `MultiMesh`.
//!
//! The Compatibility renderer uploads bare transforms as they are, but copies and repacks a buffer with colours or
//! custom data. So the frame, the flash and `custom` ride in the transform, and only tints and outlines widen it.

use super::canvas::Owned;
use godot::classes::RenderingServer;
use godot::classes::rendering_server::MultimeshTransformFormat;
use godot::prelude::*;
use std::ops::Range;
use throng::draw::{Flips, Instance};

/// Floats for an instance: its transform, then its tint, then its outline.
const PLAIN: usize = 8;
const TINTED: usize = 12;
const OUTLINED: usize = 16;
/// Frames for which a buffer stays wider or longer than it need be, since making a new one is slow.
const PATIENCE: u32 = 30;
const SPARE_INSTANCES: usize = 16;

/// A frame's `source`: its first number in the table, how many follow for its palette, and its size.
pub fn numbered(numbers: Range<usize>, [width, height]: [u16; 2]) -> [u16; 4] {
    [numbers.start as u16, (numbers.start >> 16 | (numbers.len() - 1) << 8) as u16, width, height]
}

/// Where instances go.
#[derive(Clone, Copy)]
pub struct Placing {
    /// The y of their canvas item.
    pub y: f32,
    /// Whether upright ones lie on whole pixels, as `snap_2d_transforms_to_pixel` has it for a `Sprite2D`.
    pub snaps: bool,
}

pub struct Quads {
    multimesh: Owned,
    buffer: PackedFloat32Array,
    stride: usize,
    /// How many instances the buffer holds, and how many of them are shown.
    room: usize,
    shown: usize,
    wasteful_frames: u32,
}

impl Quads {
    pub fn new(quad: Rid) -> Self {
        let mut server = RenderingServer::singleton();
        let multimesh = Owned(server.multimesh_create());
        server.multimesh_set_mesh(multimesh.0, quad);
        // Given any bounds, Godot does not work them out from each instance. It culls by the canvas item's.
        server.multimesh_set_custom_aabb(multimesh.0, Aabb::new(Vector3::ZERO, Vector3::ONE));
        Self { multimesh, buffer: PackedFloat32Array::new(), stride: PLAIN, room: 0, shown: 0, wasteful_frames: 0 }
    }

    pub fn rid(&self) -> Rid {
        self.multimesh.0
    }

    /// `may_outline` is asked only if any has an outline.
    pub fn upload(&mut self, instances: &[Instance], placing: Placing, may_outline: impl FnOnce() -> bool) {
        let count = instances.len();
        if count > self.room {
            self.allocate(count, self.stride);
        }
        let needed = self.fill(instances, placing);
        let needed = if needed == OUTLINED && !may_outline() { TINTED } else { needed };
        let is_wasteful = needed < self.stride || count + SPARE_INSTANCES < self.room / 2;
        self.wasteful_frames = if is_wasteful { self.wasteful_frames + 1 } else { 0 };
        let is_barred = self.stride == OUTLINED && needed < OUTLINED && instances.iter().any(|it| it.outline[3] != 0);
        if needed > self.stride || is_barred || self.wasteful_frames > PATIENCE {
            self.allocate(count, needed);
            self.fill(instances, placing);
        }
        let mut server = RenderingServer::singleton();
        // In this order, or the Compatibility renderer sends the newly shown twice.
        if std::mem::replace(&mut self.shown, count) != count {
            server.multimesh_set_visible_instances(self.rid(), count as i32);
        }
        server.multimesh_set_buffer(self.rid(), &self.buffer);
    }

    /// The whole buffer is sent each time, so it has little to spare.
    fn allocate(&mut self, count: usize, stride: usize) {
        (self.room, self.stride) = (count + count / 4 + SPARE_INSTANCES, stride);
        (self.shown, self.wasteful_frames) = (usize::MAX, 0);
        self.buffer.resize(self.room * stride);
        RenderingServer::singleton()
            .multimesh_allocate_data_ex(self.rid(), self.room as i32, MultimeshTransformFormat::TRANSFORM_2D)
            .color_format(stride >= TINTED)
            .custom_data_format(stride >= OUTLINED)
            .done();
    }

    /// Returns the stride that they need.
    fn fill(&mut self, instances: &[Instance], placing: Placing) -> usize {
        let fill = match self.stride {
            PLAIN => fill::<PLAIN>,
            TINTED => fill::<TINTED>,
            _ => fill::<OUTLINED>,
        };
        fill(self.buffer.as_mut_slice(), instances, placing)
    }
}

fn fill<const STRIDE: usize>(floats: &mut [f32], instances: &[Instance], placing: Placing) -> usize {
    let (mut tints, mut outlines) = (u32::MAX, 0);
    let shares = |color: [u8; 4]| color.map(|channel| f32::from(channel) * (1.0 / 255.0));
    for (floats, instance) in floats.as_chunks_mut::<STRIDE>().0.iter_mut().zip(instances) {
        let [first, second] = transform(instance, placing);
        let all = [first, second, shares(instance.tint), shares(instance.outline)];
        floats.copy_from_slice(&all.as_flattened()[..STRIDE]);
        tints &= u32::from_ne_bytes(instance.tint);
        outlines |= instance.outline[3];
    }
    match (tints, outlines) {
        (u32::MAX, 0) => PLAIN,
        (_, 0) => TINTED,
        _ => OUTLINED,
    }
}

/// The two rows of a transform from the frame's texels. `throng_corner` in the shader include reads them.
#[inline(always)]
fn transform(instance: &Instance, Placing { y: origin, snaps }: Placing) -> [[f32; 4]; 2] {
    let Instance { position: [mut x, mut y], size, source, rotation, flips, flash, palette_row, custom, .. } =
        *instance;
    let [high, last_row] = source[1].to_le_bytes();
    let number = i32::from(source[0]) + (i32::from(high) << 16) + i32::from(palette_row.min(last_row));
    let frame = (number << 1 | i32::from(flips.contains(Flips::HORIZONTAL))) as f32;
    let marks = f32::from(u16::from_be_bytes([flash, custom]));
    let (across, down) = (size[0] / f32::from(source[2].max(1)), size[1] / f32::from(source[3].max(1)));
    let down = if flips.contains(Flips::VERTICAL) { -down } else { down };
    if rotation != 0.0 {
        let (sin, cos) = rotation.sin_cos();
        let row = |across: f32, down: f32, at| [across, down, across * frame + down * marks, at];
        return [row(across * cos, -down * sin, x), row(across * sin, down * cos, y - origin)];
    }
    if snaps {
        let snapped = |middle: f32, side: f32| (middle - side / 2.0 + 0.5).floor() + side / 2.0;
        (x, y) = (snapped(x, size[0]), snapped(y, size[1]));
    }
    [[across, 0.0, across * frame, x], [0.0, down, down * marks, y - origin]]
}
