//! Health bars.

use glam::Vec2;

use super::instance::mix;
use super::{Frame, Instance};

definition! {
    /// A health bar: two quads cut from the same sheet as the sprites, so that it needs no texture of its own.
    #[derive(Copy)]
    pub struct Bar {
        /// A patch of white texels, which is stretched and tinted.
        pub frame: Frame = Frame::default(),
        /// Width and height with the border, in world units.
        #[range("a bar's size", 0, 1e9)]
        pub size: [f32; 2] = [16.0, 4.0] => into,
        /// World units between the top of the look's first frame and the bar.
        #[range("a bar's gap", -1e9, 1e9)]
        pub gap: f32 = 1.0,
        /// World units of `back` that show round the fill.
        #[range("a bar's border", 0, 1e9)]
        pub border: f32 = 1.0,
        /// The colour behind the fill.
        pub back: [u8; 4] = [24, 20, 28, 255],
        /// The fill's colour at full health.
        pub full: [u8; 4] = [96, 220, 88, 255],
        /// The fill's colour as health runs out.
        pub empty: [u8; 4] = [236, 56, 48, 255],
        /// Whether the unhurt show it too.
        pub show_when_full: bool = false,
    }
}

impl Bar {
    /// A bar from green to red, cut from a patch of white texels.
    pub fn new(white: Frame) -> Self {
        Self::default().frame(white)
    }

    /// The dead have no bar.
    #[inline]
    pub(super) fn shows(&self, health: f32) -> bool {
        health > 0.0 && (health < 1.0 || self.show_when_full)
    }

    /// The back and the fill.
    pub(super) fn quads(&self, center: Vec2, health: f32) -> [Instance; 2] {
        let health = health.min(1.0);
        let inside = (Vec2::from(self.size) - 2.0 * self.border).max(Vec2::ZERO);
        let filled = inside.x * health;
        let back = Instance { tint: self.back, ..Instance::new(center, self.size, self.frame.source) };
        let position = [center.x - (inside.x - filled) * 0.5, center.y];
        [back, Instance { position, size: [filled, inside.y], tint: mix(self.empty, self.full, health), ..back }]
    }
}
