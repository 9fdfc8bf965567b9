//! The panel that a preview is drawn on.

use crate::convert::Result;
use godot::classes::{Control, EditorInterface, IControl};
use godot::prelude::*;

/// Before the editor's scale.
const MARGIN: f32 = 6.0;
const GROUND: Color = Color::from_rgb(0.2, 0.22, 0.25);
const FAINT: Color = Color::from_rgba(1.0, 1.0, 1.0, 0.25);
const FAULT: Color = Color::from_rgb(1.0, 0.55, 0.5);

/// What a panel shows.
pub trait Subject {
    /// Before the editor's scale.
    fn height(&self) -> f32 {
        150.0
    }

    /// A number that changes with what it shows. While it stays the same, the panel is not drawn again, and so the
    /// editor can rest.
    fn revision(&mut self, seconds: f32) -> u64;

    /// `seconds` count from when the panel opened. An error is shown in place of the picture.
    fn draw(&mut self, panel: &mut Panel, seconds: f32) -> Result<()>;

    /// Takes away whatever it has put on the screen but for the panel's own drawing.
    fn clear(&mut self) {}
}

pub struct Panel {
    pub control: Gd<Control>,
    /// Where the picture may go.
    pub room: Rect2,
    /// Of the editor.
    pub scale: f32,
}

impl Panel {
    /// Marks the origin of a picture that lies in `room`.
    pub fn axes(&mut self, origin: Vector2, room: Rect2) {
        let (start, end) = (room.position, room.end());
        self.control.draw_line(Vector2::new(start.x, origin.y), Vector2::new(end.x, origin.y), FAINT);
        self.control.draw_line(Vector2::new(origin.x, start.y), Vector2::new(origin.x, end.y), FAINT);
    }

    /// Writes along the bottom of `room`, and returns what is left of it.
    pub fn caption(&mut self, text: &str, room: Rect2) -> Rect2 {
        let size = self.control.get_theme_default_font_size();
        if let Some(font) = self.control.get_theme_default_font() {
            let start = Vector2::new(room.position.x, room.end().y);
            self.control.draw_string_ex(&font, start, text).width(room.size.x).font_size(size).done();
        }
        room.grow_individual(0.0, 0.0, 0.0, -size as f32 - MARGIN)
    }

    /// Two ends and one colour for each line.
    pub fn lines(&mut self, ends: Vec<Vector2>, colors: Vec<Color>, width: f32) {
        if !ends.is_empty() {
            self.control.draw_multiline_colors_ex(&ends.into(), &colors.into()).width(width).done();
        }
    }

    fn complain(&mut self, text: &str) {
        let (size, room) = (self.control.get_theme_default_font_size(), self.room);
        if let Some(font) = self.control.get_theme_default_font() {
            let lines = self.control.draw_multiline_string_ex(&font, room.position + Vector2::DOWN * size as f32, text);
            lines.width(room.size.x).font_size(size).modulate(FAULT).done();
        }
    }
}

/// The zoom and the origin with which `bounds` fill `room`.
pub fn fit(bounds: Rect2, room: Rect2, round: impl Fn(f32) -> f32) -> (f32, Vector2) {
    let zooms = room.size / bounds.size.coord_max(Vector2::splat(1e-3));
    let zoom = round(zooms.x.min(zooms.y).max(1e-6));
    (zoom, room.center() - bounds.center() * zoom)
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = Control)]
pub struct ThrongPreview {
    base: Base<Control>,
    subject: Option<Box<dyn Subject>>,
    seconds: f32,
    revision: u64,
}

impl ThrongPreview {
    pub fn of(subject: Box<dyn Subject>) -> Gd<Self> {
        let (mut preview, height) = (Self::new_alloc(), subject.height());
        preview.bind_mut().subject = Some(subject);
        preview.set_custom_minimum_size(Vector2::new(0.0, height * EditorInterface::singleton().get_editor_scale()));
        preview.set_clip_contents(true);
        preview
    }
}

#[godot_api]
impl IControl for ThrongPreview {
    fn process(&mut self, delta: f64) {
        self.seconds += delta as f32;
        let (seconds, is_visible) = (self.seconds, self.base().is_visible_in_tree());
        let revision = self.subject.as_mut().filter(|_| is_visible).map_or(0, |subject| subject.revision(seconds));
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        let Some(mut subject) = self.subject.take() else { return };
        let (seconds, scale) = (self.seconds, EditorInterface::singleton().get_editor_scale());
        self.revision = subject.revision(seconds);
        // While this is held, the engine may call back.
        let mut control = self.base_mut();
        let whole = Rect2::new(Vector2::ZERO, control.get_size());
        control.draw_rect(whole, GROUND);
        let mut panel = Panel { control: control.clone(), room: whole.grow(-MARGIN * scale), scale };
        if let Err(error) = subject.draw(&mut panel, seconds) {
            subject.clear();
            panel.complain(&error.to_string());
        }
        drop(control);
        self.subject = Some(subject);
    }
}
