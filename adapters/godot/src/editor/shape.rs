//! The preview of a `ThrongShape`.

use super::preview::{Panel, Subject, fit};
use crate::convert::{Result, vector};
use crate::definitions::{ThrongShape, Watched};
use godot::prelude::*;

const SIDES: u32 = 48;
const INK: Color = Color::from_rgb(0.55, 0.8, 1.0);

pub struct Outline(Gd<ThrongShape>);

impl From<Gd<ThrongShape>> for Outline {
    fn from(shape: Gd<ThrongShape>) -> Self {
        Self(shape)
    }
}

impl Subject for Outline {
    fn revision(&mut self, _: f32) -> u64 {
        self.0.bind().fingerprint()
    }

    fn draw(&mut self, panel: &mut Panel, _: f32) -> Result<()> {
        let mut ends = Vec::new();
        self.0.bind().translate()?.outline(SIDES, |from, to| ends.extend([from, to].map(vector)));
        ends.retain(|end| end.is_finite());
        let boxes = ends.iter().map(|&end| Rect2::new(end, Vector2::ZERO));
        let Some(bounds) = boxes.reduce(Rect2::merge) else { return Ok(()) };
        let room = panel.caption(&format!("{:.0} × {:.0} px", bounds.size.x, bounds.size.y), panel.room);
        // The origin is where its owner stands.
        let (zoom, origin) = fit(bounds.expand(Vector2::ZERO), room, |zoom| zoom);
        panel.axes(origin, room);
        let ends: PackedVector2Array = ends.into_iter().map(|end| origin + end * zoom).collect();
        panel.control.draw_multiline_ex(&ends, INK).width(1.5 * panel.scale).antialiased(true).done();
        Ok(())
    }
}
