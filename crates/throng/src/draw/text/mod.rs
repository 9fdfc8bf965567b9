//! Text in bitmap fonts, laid out only when it is first shown or has changed.

mod font;
mod layout;
mod style;

use font::TAB_SPACES;

pub use font::{Font, Glyph};
pub use layout::TextLayout;
pub use style::{Align, TextStyle};

use super::DrawList;
use crate::error::{Error, check_point};

/// A string that keeps its layout from frame to frame. Characters run left to right, one glyph each.
///
/// ```
/// use throng::draw::{Align, Camera, DrawList, Font, Frame, Glyph, Text, TextStyle, TextureId};
///
/// let mut font = Font::new(10.0, 8.0)?;
/// font.set_glyph('A', Glyph::new(Frame::new(TextureId(0), [0, 0, 6, 8]), [0.0, 0.0], 7.0))?;
/// let mut label = Text::new("AA", TextStyle::default().align(Align::Center))?;
///
/// let mut list = DrawList::default();
/// list.begin(&Camera::default(), 1.0)?;
/// label.draw(&mut list, &font, 230, [0.0, -40.0])?;
/// list.finish();
/// assert_eq!(list.instances()[0].position, [-4.0, -36.0]);
/// # Ok::<(), throng::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    style: TextStyle,
    layout: TextLayout,
    /// The font's revision and whether y was up, while the layout is current.
    laid_out_for: Option<(u64, bool)>,
}

impl Text {
    /// A text that is not laid out yet.
    ///
    /// # Errors
    /// A value of the style is out of range.
    pub fn new(string: impl Into<String>, style: TextStyle) -> Result<Self, Error> {
        style.check()?;
        Ok(Self { string: string.into(), style, ..Self::default() })
    }

    /// What it says.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Changes what it says. The same string again costs only the comparison.
    pub fn set(&mut self, string: &str) {
        if self.string != string {
            string.clone_into(&mut self.string);
            self.laid_out_for = None;
        }
    }

    /// How it is set.
    pub fn style(&self) -> TextStyle {
        self.style
    }

    /// Changes how it is set.
    ///
    /// # Errors
    /// A value of the style is out of range.
    pub fn set_style(&mut self, style: TextStyle) -> Result<(), Error> {
        style.check()?;
        if std::mem::replace(&mut self.style, style) != style {
            self.laid_out_for = None;
        }
        Ok(())
    }

    /// Its quads and its size, for a camera with y up or down.
    pub fn layout(&mut self, font: &Font, y_up: bool) -> &TextLayout {
        if self.laid_out_for.replace((font.revision, y_up)) != self.laid_out_for {
            self.layout.fill(&self.string, font, &self.style, if y_up { -1.0 } else { 1.0 });
        }
        &self.layout
    }

    /// Adds it to this frame of `list`. A text that is far from the view is not even laid out.
    ///
    /// # Errors
    /// The position, or a glyph's, is NaN or beyond ±1e9. Nothing is added.
    pub fn draw(
        &mut self,
        list: &mut DrawList,
        font: &Font,
        layer: u8,
        position: impl Into<[f32; 2]>,
    ) -> Result<(), Error> {
        let (position, camera) = (position.into(), list.camera());
        check_point("a text's position", position)?;
        let ([low, high], reach) = (camera.bounds(), self.reach(font));
        if (0..2).any(|axis| position[axis] + reach < low[axis] || position[axis] - reach > high[axis]) {
            return Ok(());
        }
        let layout = self.layout(font, camera.y_up);
        list.all_or_nothing(|list| {
            layout.batches().iter().try_for_each(|batch| {
                let instances = &layout.instances()[batch.range.start as usize..batch.range.end as usize];
                list.add_instances(layer, batch.texture, position, instances)
            })
        })
    }

    /// No glyph can be farther from the position than this, in world units: each byte is at most a tab or a line.
    fn reach(&self, font: &Font) -> f32 {
        let step = (font.reach * TAB_SPACES + font.reach).max(font.line_height() * self.style.line_spacing.max(1.0));
        (self.string.len() + 2) as f32 * step * self.style.scale
    }
}

#[cfg(test)]
mod tests {
    use super::{Font, Glyph, Text, TextLayout, TextStyle};
    use crate::draw::{Camera, DrawList, Frame, TextureId};

    /// Wipes the kept layout, so that only laying it out again can fill it.
    fn is_laid_out_at(x: f32, text: &mut Text, font: &Font) -> bool {
        let mut list = DrawList::default();
        list.begin(&Camera::default(), 1.0).unwrap();
        text.layout = TextLayout::default();
        text.draw(&mut list, font, 0, [x, 0.0]).unwrap();
        text.layout != TextLayout::default()
    }

    #[test]
    fn a_text_is_laid_out_only_when_first_shown_or_changed() {
        let mut font = Font::new(10.0, 8.0).unwrap();
        font.set_glyph('A', Glyph::new(Frame::new(TextureId(0), [0, 0, 6, 8]), [0.0; 2], 7.0)).unwrap();
        let mut text = Text::new("AA", TextStyle::default()).unwrap();
        assert!(!is_laid_out_at(9000.0, &mut text, &font));
        assert!(is_laid_out_at(-650.0, &mut text, &font));
        text.set("AA");
        text.set_style(TextStyle::default()).unwrap();
        assert!(!is_laid_out_at(0.0, &mut text, &font));
        text.set("AAA");
        assert!(is_laid_out_at(0.0, &mut text, &font));
        text.set_style(TextStyle::default().tint([9; 4])).unwrap();
        assert!(is_laid_out_at(0.0, &mut text, &font));
        font.set_kerning('A', 'A', 1.0).unwrap();
        assert!(is_laid_out_at(0.0, &mut text, &font));
        assert!(!is_laid_out_at(0.0, &mut text, &font));
    }
}
