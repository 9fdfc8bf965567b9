//! Damage numbers.

use super::spread;
use crate::convert::{Result, required, vector};
use crate::view::{Art, Paint, Picture};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use throng::Handle;
use throng::clock::EffectsBudget;
use throng::combat::Hit;
use throng::draw::{DamageNumbers, NumberStyle, Popup};

/// The add-on's own digits: five rows of three dots, an octal figure for each row.
const DIGITS: [u16; 10] = [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
/// A dot's side in texels, which keeps it crisp under any filter, and in pixels.
const DOT_TEXELS: i32 = 4;
const DOT_PIXELS: f32 = 2.0;
/// In a step.
const MOST_ON_THE_GOAL: usize = 2;

pub struct Numbers {
    pub pool: DamageNumbers,
    pub cap: usize,
    pub tint: [u8; 4],
    pub critical_tint: [u8; 4],
    pub critical_scale: f32,
    pub goal_tint: [u8; 4],
    pub offset: Vector2,
    pub least_damage: f32,
}

impl Numbers {
    /// The default style, with the game's digits or the add-on's.
    pub fn style(art: &mut Art, digits: Option<&Gd<Texture2D>>) -> Result<NumberStyle> {
        let mut style = NumberStyle::default();
        let row = match digits {
            Some(row) => row.clone(),
            None => {
                // Neighbours share the black between them.
                style = style.scale(DOT_PIXELS / DOT_TEXELS as f32).spacing(-DOT_TEXELS as f32);
                art.effects.digits = art.effects.digits.take().or_else(own_digits);
                required(art.effects.digits.clone(), "the texture of digits")?
            }
        };
        let row = Picture::of(row)?;
        for (frame, digit) in style.digits.iter_mut().zip(0..) {
            *frame = art.frame(&row.cell(10, 1, digit), Paint::default())?;
        }
        Ok(style)
    }

    pub fn show<'a>(&mut self, hits: impl Iterator<Item = &'a Hit> + Clone, goal: Handle) -> Result<()> {
        let least = self.least_damage;
        let hits = hits.filter(|hit| hit.damage >= least);
        let others = spread(hits.clone().filter(|hit| hit.victim != goal), super::quota(self.pool.len(), self.cap));
        for hit in others.chain(hits.filter(|hit| hit.victim == goal).take(MOST_ON_THE_GOAL)) {
            let (tint, scale) = if hit.critical { (self.critical_tint, self.critical_scale) } else { (self.tint, 1.0) };
            let popup = Popup::new((vector(hit.position) + self.offset).to_array(), hit.damage.min(1e9)).scale(scale);
            let popup = popup.tint(if hit.victim == goal { self.goal_tint } else { tint });
            self.pool.show(popup, &mut EffectsBudget::default())?;
        }
        Ok(())
    }
}

/// White on a black edge.
fn own_digits() -> Option<Gd<Texture2D>> {
    let mut image = Image::create_empty(50 * DOT_TEXELS, 7 * DOT_TEXELS, false, Format::RGBA8)?;
    for (color, edge) in [(Color::BLACK, 1), (Color::WHITE, 0)] {
        for (dots, digit) in DIGITS.into_iter().zip(0..) {
            for dot in (0..15).filter(|dot| dots >> (14 - dot) & 1 == 1) {
                let rect = Rect2i::from_components(5 * digit + 1 + dot % 3, 1 + dot / 3, 1, 1).grow(edge);
                image.fill_rect(Rect2i::new(rect.position * DOT_TEXELS, rect.size * DOT_TEXELS), color);
            }
        }
    }
    ImageTexture::create_from_image(&image).map(Gd::upcast)
}
