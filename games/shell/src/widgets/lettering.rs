//! Text in the games' own bitmap font.

use super::bidi::{BidiText, has_right_to_left};
use super::pictures::sheet;
use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Ui, Vec2, pos2, vec2};
use eframe::emath::GuiRounding;
use throng::draw::{Align, Text, TextStyle};
use throng_games::art::Art;

const SHADOW: Color32 = Color32::from_rgba_premultiplied(6, 4, 14, 220);
/// Points of an outline font's size to a point of a texel, so that the two fonts look equally large.
const OUTLINE_FONT_SIZE: f32 = 8.5;

/// A text that has been laid out, with its top left corner at the origin.
pub(crate) struct Lettering {
    pub(crate) size: Vec2,
    shapes: Vec<Shape>,
}

/// How to set a text.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    /// Points to a texel.
    scale: f32,
    color: Color32,
    width: f32,
    centered: bool,
}

impl Pen {
    pub(crate) fn new(scale: f32, color: Color32) -> Self {
        Self { scale, color, width: f32::INFINITY, centered: false }
    }

    pub(crate) fn wrapped(self, width: f32) -> Self {
        Self { width: width.max(1.0), ..self }
    }

    pub(crate) fn centered(self) -> Self {
        Self { centered: true, ..self }
    }

    /// A text with a letter that the bitmap font lacks, such as a name in another script, is set in the system's fonts.
    pub(crate) fn set(self, painter: &Painter, text: &str) -> Lettering {
        self.set_in_bitmap_font(painter, text).unwrap_or_else(|| {
            let font = FontId::proportional(self.scale * OUTLINE_FONT_SIZE);
            if has_right_to_left(text) {
                let text = BidiText::new(painter, text, &font, self.color, self.width);
                return Lettering { size: text.size, shapes: text.shapes().collect() };
            }
            let galley = painter.layout(text.to_owned(), font, self.color, self.width);
            Lettering { size: galley.size(), shapes: vec![Shape::galley(Pos2::ZERO, galley, self.color)] }
        })
    }

    fn set_in_bitmap_font(self, painter: &Painter, text: &str) -> Option<Lettering> {
        let font = Art::get().font();
        text.chars().all(|letter| letter == '\n' || font.glyph(letter).is_some()).then_some(())?;
        let align = if self.centered { Align::Center } else { Align::Start };
        let mut text =
            Text::new(text, TextStyle::default().scale(self.scale).max_width(self.width).align(align)).ok()?;
        let layout = text.layout(font, false);
        let size = Vec2::from(layout.size());
        let origin = vec2(if self.centered { size.x / 2.0 } else { 0.0 }, 0.0);

        let mut shapes = Vec::new();
        for batch in layout.batches() {
            let texture = sheet(painter.ctx(), batch.texture)?;
            let mut mesh = Mesh::with_texture(texture.id());
            for (offset, color) in [(vec2(0.0, self.scale), SHADOW), (Vec2::ZERO, self.color)] {
                for glyph in &layout.instances()[batch.range.start as usize..batch.range.end as usize] {
                    let [left, top, width, height] = glyph.source.map(f32::from);
                    let per_texel = Vec2::splat(1.0) / texture.resolution_vec2();
                    let corner = pos2(left * per_texel.x, top * per_texel.y);
                    let source = Rect::from_min_size(corner, vec2(width, height) * per_texel);
                    let place = Rect::from_center_size(Pos2::from(glyph.position) + origin + offset, glyph.size.into());
                    mesh.add_rect_with_uv(place.round_to_pixels(painter.pixels_per_point()), source, color);
                }
            }
            shapes.push(Shape::mesh(mesh));
        }
        Some(Lettering { size, shapes })
    }

    /// Paints `text` with its `anchor` at `point`, and returns where it went.
    pub(crate) fn paint(self, painter: &Painter, text: &str, anchor: Align2, point: Pos2) -> Rect {
        self.set(painter, text).paint(painter, anchor, point)
    }
}

impl Lettering {
    pub(crate) fn paint(self, painter: &Painter, anchor: Align2, point: Pos2) -> Rect {
        let place = anchor.anchor_size(point, self.size);
        let corner = place.min.round_to_pixels(painter.pixels_per_point());
        for mut shape in self.shapes {
            shape.translate(corner.to_vec2());
            painter.add(shape);
        }
        place
    }

    pub(crate) fn add_to(self, ui: &mut Ui) -> Response {
        let (place, response) = ui.allocate_exact_size(self.size, Sense::hover());
        self.paint(ui.painter(), Align2::LEFT_TOP, place.min);
        response
    }
}

/// Adds a text to a layout. In a column it wraps, and in a row it does not.
pub(crate) fn text(ui: &mut Ui, text: &str, scale: f32, color: Color32) -> Response {
    let width = if ui.layout().is_vertical() { ui.available_width() } else { f32::INFINITY };
    let centered = ui.layout().is_vertical() && ui.layout().cross_align == eframe::egui::Align::Center;
    Pen { centered, ..Pen::new(scale, color).wrapped(width) }.set(ui.painter(), text).add_to(ui)
}
