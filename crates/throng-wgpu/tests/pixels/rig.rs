//! A renderer with a few images, and frames to compare.

use std::sync::OnceLock;
use throng::draw::{Batch, Camera, Instance, PaletteId, TextureId};
use throng_wgpu::{Filter, Image, Offscreen, Renderer, Target, View, wgpu};

pub(crate) type Color = [u8; 4];

pub(crate) const BLACK: Color = [0, 0, 0, 255];
pub(crate) const WHITE: Color = [255; 4];
pub(crate) const A: Color = [200, 40, 40, 255];
pub(crate) const B: Color = [40, 200, 40, 255];
pub(crate) const C: Color = [40, 40, 200, 255];
pub(crate) const D: Color = [200, 200, 40, 255];

/// `AB` over `CD` at (1, 1), in a white border that must never show.
pub(crate) const LETTERS: TextureId = TextureId(7);
pub(crate) const LETTERS_SOURCE: [u16; 4] = [1, 1, 2, 2];
/// Row 1 turns `A` to `B` and `D` to `C`, and row 2 turns both white.
pub(crate) const SWAPS: PaletteId = PaletteId(3);

pub(crate) fn device() -> &'static (wgpu::Device, wgpu::Queue) {
    static DEVICE: OnceLock<(wgpu::Device, wgpu::Queue)> = OnceLock::new();
    DEVICE.get_or_init(|| pollster::block_on(throng_wgpu::headless_device()).unwrap())
}

pub(crate) struct Rig {
    pub(crate) renderer: Renderer,
    pub(crate) view: View,
}

impl Rig {
    pub(crate) fn new() -> Self {
        Self::for_target(wgpu::TextureFormat::Rgba8Unorm)
    }

    pub(crate) fn for_target(target: impl Into<Target>) -> Self {
        let (device, queue) = device();
        let mut renderer = Renderer::new(device, queue, target).unwrap();
        let swaps = [[D, WHITE, A, D, BLACK], [C, WHITE, B, A, BLACK], [WHITE; 5]];
        renderer.set_palette(SWAPS, Image::new("swaps", [5, 3], swaps.as_flattened().as_flattened())).unwrap();
        let mut rig = Self { view: View::new(&renderer), renderer };
        rig.set_letters(Filter::Nearest);
        rig
    }

    pub(crate) fn set_letters(&mut self, filter: Filter) {
        let letters = [[WHITE; 4], [WHITE, A, B, WHITE], [WHITE, C, D, WHITE], [WHITE; 4]];
        self.set_texture(LETTERS, [4, 4], filter, |x, y| letters[y as usize][x as usize]);
    }

    pub(crate) fn set_texture(
        &mut self,
        id: TextureId,
        size: [u32; 2],
        filter: Filter,
        at: impl Fn(u32, u32) -> Color,
    ) {
        let rgba: Vec<u8> = (0..size[0] * size[1]).flat_map(|place| at(place % size[0], place / size[0])).collect();
        self.renderer.set_texture(id, Image::new("test", size, &rgba), filter).unwrap();
    }

    /// What the view holds, on black, and the draw calls that it took.
    pub(crate) fn frame(&mut self, camera: &Camera) -> (Pixels, u32) {
        self.view.set_camera(&self.renderer, camera).unwrap();
        self.render(camera, |pass| self.view.draw(&self.renderer, pass))
    }

    pub(crate) fn render<T>(&self, camera: &Camera, draw: impl FnOnce(&mut wgpu::RenderPass<'_>) -> T) -> (Pixels, T) {
        let size = camera.viewport.map(|side| side as u32);
        let frame = Offscreen::new(&self.renderer, size).unwrap();
        let result = frame.render(Some(wgpu::Color::BLACK), draw);
        (Pixels { size, colors: frame.read().unwrap().as_chunks().0.to_vec() }, result)
    }

    /// Draws each quad with a call of its own.
    pub(crate) fn one_at_a_time(&mut self, camera: &Camera, quads: &[(Batch, Instance)]) -> Pixels {
        let (mut batches, instances): (Vec<_>, Vec<_>) = quads.iter().cloned().unzip();
        (0..).zip(&mut batches).for_each(|(place, batch)| batch.range = place..place + 1);
        self.view.set_sprites(&self.renderer, &instances, &batches).unwrap();
        self.frame(camera).0
    }
}

/// A square of `side` pixels about the origin.
pub(crate) fn square(side: f32) -> Camera {
    Camera::new([0.0; 2], [side; 2])
}

/// The letters at the origin, a world unit to a texel.
pub(crate) fn letters() -> (Batch, Instance) {
    (Batch::new(LETTERS, 0..1), Instance::new([0.0; 2], [2.0; 2], LETTERS_SOURCE))
}

pub(crate) struct Pixels {
    pub(crate) size: [u32; 2],
    pub(crate) colors: Vec<Color>,
}

impl Pixels {
    /// One letter to a pixel and `/` between rows. `.` is black, `#` white and `?` anything else.
    pub(crate) fn text(&self) -> String {
        let names = [(A, 'a'), (B, 'b'), (C, 'c'), (D, 'd'), (BLACK, '.'), (WHITE, '#')];
        let name = |color: &Color| names.iter().find(|(known, _)| is_near(*known, *color)).map_or('?', |found| found.1);
        let rows = self.colors.chunks(self.size[0] as usize).map(|row| row.iter().map(name).collect::<String>());
        rows.collect::<Vec<_>>().join("/")
    }

    pub(crate) fn differences(&self, other: &Self) -> usize {
        assert_eq!(self.size, other.size);
        self.colors.iter().zip(&other.colors).filter(|(mine, theirs)| mine != theirs).count()
    }

    pub(crate) fn count(&self, color: Color) -> usize {
        self.colors.iter().filter(|&&pixel| pixel == color).count()
    }

    pub(crate) fn keep(&self, name: &str) {
        let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("frames");
        std::fs::create_dir_all(&folder).unwrap();
        let file = std::fs::File::create(folder.join(format!("{name}.png"))).unwrap();
        let mut encoder = png::Encoder::new(file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(self.colors.as_flattened()).unwrap();
    }
}

/// Equal but for a GPU's rounding.
pub(crate) fn is_near(one: Color, other: Color) -> bool {
    one.iter().zip(other).all(|(one, other)| one.abs_diff(other) <= 1)
}
