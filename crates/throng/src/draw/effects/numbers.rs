//! Numbers that rise from a hit and fade.

use glam::Vec2;

use super::pool::Pool;
use crate::clock::EffectsBudget;
use crate::draw::sprite::NO_ID;
use crate::draw::{DrawList, Font, Frame, Instance};
use crate::error::{Error, check_point, check_size};

/// The last share of a number's life, in which it fades.
const FADE: f32 = 0.3;

definition! {
    /// How damage numbers look.
    #[derive(Copy)]
    pub struct NumberStyle {
        /// The images of 0 to 9. They are set side by side, with their pivots level.
        pub digits: [Frame; 10] = [Frame::default(); 10],
        /// Texels between digits. It may be negative, so that outlines overlap.
        #[range("the numbers' spacing", -1e9, 1e9)]
        pub spacing: f32 = 0.0,
        /// World units to a texel.
        #[range("the numbers' scale", 0, 1e9)]
        pub scale: f32 = 1.0,
        /// The colour of a line round each digit. Alpha 0 means none.
        pub outline: [u8; 4] = [0; 4],
        /// The layer that they are drawn in, the newest in front.
        pub layer: u8 = 220,
        /// Seconds that one lasts.
        #[range("the numbers' lifetime", 0, 1e9)]
        pub lifetime: f32 = 0.7,
        /// World units that one rises up the screen in that time.
        #[range("the numbers' rise", -1e9, 1e9)]
        pub rise: f32 = 20.0,
    }
}

impl NumberStyle {
    /// The default style with these images of 0 to 9.
    pub fn new(digits: [Frame; 10]) -> Self {
        Self::default().digits(digits)
    }

    /// The default style with a font's digits, spaced as its 0 is.
    ///
    /// # Errors
    /// The font lacks a digit.
    pub fn from_font(font: &Font) -> Result<Self, Error> {
        let glyph = |digit| font.glyph(digit).ok_or_else(|| Error::Invalid(format!("the font has no digit {digit}")));
        let zero = glyph('0')?;
        let mut style = Self::default().spacing(zero.advance - f32::from(zero.frame.source[2]));
        for (frame, digit) in style.digits.iter_mut().zip('0'..='9') {
            *frame = glyph(digit)?.frame;
        }
        Ok(style)
    }

    fn check(&self) -> Result<(), Error> {
        self.digits.iter().try_for_each(Frame::check)?;
        self.check_ranges()
    }
}

definition! {
    /// One number to show.
    #[derive(Copy)]
    pub struct Popup {
        /// Where its middle starts.
        pub position: [f32; 2] = [0.0; 2] => into,
        /// Shown to the nearest whole number, but as 0 only if it is 0.
        pub amount: f32 = 0.0,
        /// Multiplies the digits' colours.
        pub tint: [u8; 4] = [255; 4],
        /// Multiplies the style's scale, as for a critical hit.
        pub scale: f32 = 1.0,
    }
}

impl Popup {
    /// A number in the digits' own colours.
    pub fn new(position: impl Into<[f32; 2]>, amount: f32) -> Self {
        Self::default().position(position).amount(amount)
    }

    /// Its digits, left to right.
    fn digits(&self) -> impl Iterator<Item = usize> + Clone {
        let whole = (self.amount.round() as u32).max(u32::from(self.amount > 0.0));
        (0..=whole.checked_ilog10().unwrap_or(0)).rev().map(move |place| (whole / 10u32.pow(place) % 10) as usize)
    }
}

/// A pool of damage numbers. It allocates only when made; once it is full, the oldest make way.
#[derive(Clone, Debug)]
pub struct DamageNumbers {
    style: NumberStyle,
    pool: Pool<Popup>,
}

impl DamageNumbers {
    /// A pool with room for `cap` numbers.
    ///
    /// # Errors
    /// A value of the style is out of range, or `cap` is 2^24 or more.
    pub fn new(style: NumberStyle, cap: usize) -> Result<Self, Error> {
        style.check()?;
        Ok(Self { style, pool: Pool::new(cap)? })
    }

    /// Starts a number if the budget allows it, and says whether it did.
    ///
    /// # Errors
    /// A value of the popup is out of range.
    pub fn show(&mut self, popup: Popup, budget: &mut EffectsBudget) -> Result<bool, Error> {
        check_point("a number's position", popup.position)?;
        check_size("a number's amount", popup.amount)?;
        check_size("a number's scale", popup.scale)?;
        let allowed = budget.allow();
        if allowed {
            self.pool.push(popup, self.style.lifetime);
        }
        Ok(allowed)
    }

    /// Moves them on by a frame's time.
    ///
    /// # Errors
    /// `seconds` is not between 0 and 1e9.
    pub fn advance(&mut self, seconds: f32) -> Result<(), Error> {
        self.pool.advance(seconds, |_| {})
    }

    /// Adds those in view to a frame.
    ///
    /// # Errors
    /// The frame would hold 2^24 sprites or more. Nothing is added.
    pub fn draw(&self, list: &mut DrawList) -> Result<(), Error> {
        list.all_or_nothing(|list| {
            self.pool.living.iter().try_for_each(|living| self.draw_one(&living.effect, 1.0 - living.progress(), list))
        })
    }

    /// How many are showing.
    pub fn len(&self) -> usize {
        self.pool.living.len()
    }

    /// Whether none is showing.
    pub fn is_empty(&self) -> bool {
        self.pool.living.is_empty()
    }

    /// Ends them all.
    pub fn clear(&mut self) {
        self.pool.living.clear();
    }

    fn draw_one(&self, popup: &Popup, life_left: f32, list: &mut DrawList) -> Result<(), Error> {
        let NumberStyle { ref digits, spacing, outline, layer, rise, .. } = self.style;
        let (scale, frames) = (self.style.scale * popup.scale, popup.digits().map(|digit| &digits[digit]));
        let width = frames.clone().map(|frame| f32::from(frame.source[2]) + spacing).sum::<f32>() - spacing;
        let risen = rise * (1.0 - life_left * life_left) * list.camera().down();
        let mut pen = Vec2::from(popup.position) - Vec2::new(width * scale * 0.5, risen);
        let mut tint = popup.tint;
        tint[3] = (f32::from(tint[3]) * (life_left / FADE).min(1.0)) as u8;
        let middle = |frame: &Frame| f32::from(frame.source[3]) * 0.5 - frame.pivot[1];
        for frame in frames {
            let drop = (middle(frame) - middle(&digits[0])) * scale * list.camera().down();
            let size = Vec2::new(frame.source[2].into(), frame.source[3].into()) * scale;
            let quad =
                Instance { tint, outline, ..Instance::new(pen + Vec2::new(size.x * 0.5, drop), size, frame.source) };
            // One depth for all of them, so that they never pass each other as they rise.
            list.add_quad(quad, frame.texture, layer, list.camera().center[1], NO_ID)?;
            pen.x += size.x + spacing * scale;
        }
        Ok(())
    }
}
