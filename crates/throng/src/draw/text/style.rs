//! How a text is set.

use crate::error::{Error, check};
use serde::{Deserialize, Serialize};

/// Which part of a text is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// The left, or the top.
    #[default]
    Start,
    /// The middle.
    Center,
    /// The right, or the bottom.
    End,
}

definition! {
    /// How a text is set.
    #[derive(Copy)]
    pub struct TextStyle {
        /// World units to a texel of the font.
        pub scale: f32 = 1.0,
        /// Which part of each line is at the text's x.
        pub align: Align = Align::Start,
        /// Which part of all the lines is at the text's y.
        pub vertical_align: Align = Align::Start,
        /// Lines longer than this wrap, in world units.
        #[range("a text's max_width", 0)]
        pub max_width: f32 = f32::INFINITY,
        /// Multiplies the way from one line to the next.
        #[range("a text's line_spacing", 0, 1e9)]
        pub line_spacing: f32 = 1.0,
        /// Multiplies red, green, blue and alpha.
        pub tint: [u8; 4] = [255; 4],
        /// The colour of a line one texel wide round each glyph. Alpha 0 means none.
        pub outline: [u8; 4] = [0; 4],
    }
}

impl TextStyle {
    pub(super) fn check(&self) -> Result<(), Error> {
        check(self.scale > 0.0 && self.scale <= 1e9, "a text's scale", self.scale, "above 0 and at most 1e9")?;
        self.check_ranges()
    }
}
