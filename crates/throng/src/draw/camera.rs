//! What part of the world is on screen.

use crate::error::Error;

definition! {
    /// A view of the world. Screen points are in pixels from the viewport's top left corner, with y down.
    #[derive(Copy)]
    pub struct Camera {
        /// The world point in the middle of the viewport.
        #[range("the camera's center", -1e9, 1e9)]
        pub center: [f32; 2] = [0.0; 2] => into,
        /// The viewport's width and height, in pixels.
        #[range("the camera's viewport", 0, 1e9)]
        pub viewport: [f32; 2] = [1280.0, 720.0] => into,
        /// Pixels to a world unit.
        #[range("the camera's zoom", 1e-9, 1e9)]
        pub zoom: f32 = 1.0,
        /// Whether the world's y grows towards the top of the screen. Images stay upright either way.
        pub y_up: bool = false,
    }
}

impl Camera {
    /// A camera at one pixel to a world unit, with y down.
    pub fn new(center: impl Into<[f32; 2]>, viewport: impl Into<[f32; 2]>) -> Self {
        Self::default().center(center).viewport(viewport)
    }

    /// The check that draw lists and tile maps make, for a renderer that takes cameras too.
    ///
    /// # Errors
    /// The centre is NaN or beyond ±1e9, a side of the viewport is not between 0 and 1e9, or the zoom is not between
    /// 1e-9 and 1e9.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()
    }

    /// The lowest and the highest corner of what is in view, in world units.
    pub fn bounds(&self) -> [[f32; 2]; 2] {
        [-0.5, 0.5].map(|side| [0, 1].map(|axis| self.center[axis] + side * self.viewport[axis] / self.zoom))
    }

    /// Where a world point is on screen.
    pub fn to_screen(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        let (world, scale) = (world.into(), self.scale());
        [0, 1].map(|axis| (world[axis] - self.center[axis]) * scale[axis] + self.viewport[axis] * 0.5)
    }

    /// What world point is at a point of the screen, such as the mouse.
    pub fn to_world(&self, screen: impl Into<[f32; 2]>) -> [f32; 2] {
        let (screen, scale) = (screen.into(), self.scale());
        [0, 1].map(|axis| (screen[axis] - self.viewport[axis] * 0.5) / scale[axis] + self.center[axis])
    }

    /// Drags the world by `pixels` of the screen.
    pub fn pan(&mut self, pixels: impl Into<[f32; 2]>) {
        let (pixels, scale) = (pixels.into(), self.scale());
        self.center = [0, 1].map(|axis| self.center[axis] - pixels[axis] / scale[axis]);
    }

    /// Sets the zoom, and keeps what is at `screen` in its place.
    pub fn zoom_at(&mut self, screen: impl Into<[f32; 2]>, zoom: f32) {
        let screen = screen.into();
        let anchor = self.to_world(screen);
        self.zoom = zoom;
        let moved = self.to_screen(anchor);
        self.pan([screen[0] - moved[0], screen[1] - moved[1]]);
    }

    /// The world's y of one unit down the screen: 1 or -1.
    #[inline]
    pub(crate) fn down(&self) -> f32 {
        if self.y_up { -1.0 } else { 1.0 }
    }

    fn scale(&self) -> [f32; 2] {
        [self.zoom, self.zoom * self.down()]
    }
}
