//! The games' pictures, by name. They are drawn as text in `data/art` or painted by rule, and share one atlas.

mod effects;
mod font;
mod motion;
mod picture;
mod sheet;
mod terrain;

pub use terrain::Terrain;
pub(crate) use terrain::{TILE, landscape};

use crate::Error;
use picture::Picture;
use sheet::{Drawing, Sheet};
use std::collections::BTreeMap;
use std::sync::OnceLock;
use throng::draw::{Bar, Clip, Facing, Font, Frame, Look, NumberStyle, PaletteId, Pose, TextureId, TileSet};
use throng_assets::{Atlas, Image};

const FILES: [(&str, &str); 4] = [
    ("colors.txt", include_str!("../../data/art/colors.txt")),
    ("creatures.txt", include_str!("../../data/art/creatures.txt")),
    ("props.txt", include_str!("../../data/art/props.txt")),
    ("items.txt", include_str!("../../data/art/items.txt")),
];
const ATLAS_SIZE: u32 = 1024;
const PALETTE: PaletteId = PaletteId(0);

/// Every texture and palette that the games use.
#[derive(Debug)]
pub struct Art {
    textures: Vec<Image>,
    palettes: Vec<Image>,
    palette_names: Vec<&'static str>,
    looks: BTreeMap<&'static str, Look>,
    font: Font,
    digits: [Frame; 10],
    white: Frame,
    tile_set: TileSet,
}

impl Art {
    /// The built-in art, made on first use.
    pub fn get() -> &'static Self {
        static ART: OnceLock<Art> = OnceLock::new();
        ART.get_or_init(|| Self::make().expect("the built-in art is sound"))
    }

    fn make() -> Result<Self, Error> {
        let (mut atlas, mut sheet) = (Atlas::new(TextureId(0), ATLAS_SIZE, 1)?, Sheet::default());
        FILES.into_iter().try_for_each(|(file, text)| sheet.read(file, text))?;
        let white = atlas.white()?;
        let mut looks = BTreeMap::from([("white", Look::new(white))]);
        for drawing in &sheet.drawings {
            looks.insert(drawing.name, animate(drawing, &mut atlas)?);
        }
        for (name, pictures) in effects::all() {
            let frames = pictures.iter().map(|picture| picture.add_to(&mut atlas)).collect::<Result<Vec<_>, _>>()?;
            looks.insert(name, Look::new(Clip::new(frames, 14.0)));
        }
        let (font, digits, tile_set) =
            (font::font(&mut atlas)?, font::digits(&mut atlas)?, terrain::tile_set(&mut atlas)?);
        let ramps = &sheet.palettes;
        Ok(Self {
            textures: atlas.pages().map(|(_, page)| page.clone()).collect(),
            palettes: vec![Image::from_fn("palette", [3, ramps.len() as u32], |x, y| ramps[y as usize].1[x as usize])?],
            palette_names: ramps.iter().map(|&(name, _)| name).collect(),
            looks,
            font,
            digits,
            white,
            tile_set,
        })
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

    /// Every picture's name.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.looks.keys().copied()
    }

    /// The picture called `name`, with its clips and shadow, in the palette called `palette`, or in its own colours
    /// if that is empty. A pixel is a world unit.
    ///
    /// # Errors
    /// If there is no such picture or palette.
    pub fn look(&self, name: &str, palette: &str) -> Result<Look, Error> {
        let look =
            self.looks.get(name).ok_or_else(|| Error::Invalid(format!("there is no picture called `{name}`")))?;
        let row = if palette.is_empty() { Some(0) } else { self.palette_row(palette).map(|(_, row)| row) };
        let row = row.ok_or_else(|| Error::Invalid(format!("there is no palette called `{palette}`")))?;
        Ok(look.clone().palette(PALETTE).palette_row(row))
    }

    /// The still picture that stands for `name` in menus and the HUD.
    pub fn icon(&self, name: &str) -> Option<Frame> {
        self.looks.get(name)?.clips.first()?.frames.first().copied()
    }

    /// The palette and the row of it that are called `name`.
    pub(crate) fn palette_row(&self, name: &str) -> Option<(PaletteId, u8)> {
        self.palette_names.iter().position(|&known| known == name).map(|row| (PALETTE, row as u8))
    }

    /// A health bar `width` pixels wide.
    pub fn bar(&self, width: f32) -> Bar {
        Bar::new(self.white).size([width, 3.0])
    }

    /// How damage numbers are set.
    pub fn numbers(&self) -> NumberStyle {
        NumberStyle::new(self.digits).spacing(-1.0)
    }

    /// The tiles of every [`Terrain`].
    pub fn tile_set(&self) -> TileSet {
        self.tile_set.clone()
    }
}

/// A drawing's outlined clips, and its shadow if it stands on the ground.
fn animate(drawing: &Drawing, atlas: &mut Atlas) -> Result<Look, Error> {
    let headroom = if drawing.stands || drawing.motion == motion::Motion::Float { motion::HEADROOM } else { 0 };
    let drawn: Vec<_> = drawing.frames.iter().map(|frame| frame.with_headroom(headroom)).collect();
    let (first, width, height) = (&drawn[0], drawn[0].width as f32 + 2.0, drawn[0].height as f32 + 2.0);
    let pivot = [width / 2.0, if drawing.stands { height - 2.0 } else { height / 2.0 }];
    let mut clip = |pictures: Vec<Picture>, rate: f32| {
        let frames = pictures.iter().map(|picture| Ok(picture.outlined().add_to(atlas)?.pivot(pivot)));
        Ok::<_, Error>(Clip::new(frames.collect::<Result<Vec<_>, Error>>()?, rate))
    };
    let (idle, rate) = drawing.motion.idle(&drawn);
    let mut look = Look::new(clip(idle, rate)?);
    if !drawing.stands {
        return Ok(look);
    }
    if let Some(pictures) = drawing.motion.moving(first) {
        look = look.pose(Pose::MOVE, clip(pictures, 8.0)?);
    }
    look = look.pose(Pose::ATTACK, clip(motion::attack(first), 14.0)?.looping(false));
    look = look.pose(Pose::DEATH, clip(motion::death(first), 14.0)?.looping(false));
    Ok(look.facing(Facing::Right).shadow(effects::shadow(first.width).add_to(atlas)?))
}
