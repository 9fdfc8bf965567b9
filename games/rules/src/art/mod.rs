//! The games' pictures, by name.

use crate::Error;
use std::sync::OnceLock;
use throng::draw::{Font, Frame, PaletteId, TextureId};
use throng_assets::Image;

/// Every texture and palette that the games use.
#[derive(Debug)]
pub struct Art {
    textures: Vec<Image>,
    palettes: Vec<Image>,
    font: Font,
}

impl Art {
    /// The built-in art, made on first use.
    pub fn get() -> &'static Self {
        static ART: OnceLock<Art> = OnceLock::new();
        ART.get_or_init(|| Self::make().expect("the built-in art is sound"))
    }

    fn make() -> Result<Self, Error> {
        let white = Image::from_fn("white", [16, 16], |_, _| [255; 4])?;
        Ok(Self { textures: vec![white], palettes: Vec::new(), font: Font::new(10.0, 8.0)? })
    }

    /// The sheets, by [`TextureId`]. None is over 2,048 pixels a side.
    pub fn textures(&self) -> &[Image] {
        &self.textures
    }

    /// The palettes, by [`PaletteId`].
    pub fn palettes(&self) -> &[Image] {
        &self.palettes
    }

    /// The bitmap font, in white. The shell sets its menus and the HUD in it.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// The still picture that stands for `name` in menus and the HUD.
    pub fn icon(&self, name: &str) -> Option<Frame> {
        (name == "white").then(|| Frame::new(TextureId(0), [0, 0, 16, 16]))
    }

    /// The palette and the row of it that are called `name`.
    pub fn palette_row(&self, _name: &str) -> Option<(PaletteId, u8)> {
        None
    }
}
