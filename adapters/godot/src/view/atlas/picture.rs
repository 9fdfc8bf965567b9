//! What a texture shows, and its pixels.

use crate::convert::{Result, required};
use godot::classes::image::Format;
use godot::classes::{AtlasTexture, Image, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use std::collections::HashMap;

/// The classes whose pixels are known here, and change only with their `changed` signal.
const STILL_CLASSES: [&str; 5] =
    ["CompressedTexture2D", "ImageTexture", "PortableCompressedTexture2D", "GradientTexture1D", "GradientTexture2D"];

/// A part of a texture that is no `AtlasTexture`.
#[derive(Clone)]
pub struct Picture {
    pub texture: Gd<Texture2D>,
    pub region: Rect2,
    /// From the region's top left corner.
    pub pivot: Vector2,
}

impl Picture {
    /// All that `texture` shows, with the pivot in its middle.
    pub fn of(texture: Gd<Texture2D>) -> Result<Self> {
        let size = texture.get_size();
        let mut picture = Self { texture, region: Rect2::new(Vector2::ZERO, size), pivot: size / 2.0 };
        while let Ok(part) = picture.texture.clone().try_cast::<AtlasTexture>() {
            let (region, margin) = (part.get_region(), part.get_margin());
            picture.texture = required(part.get_atlas(), "the atlas of an AtlasTexture")?;
            picture.region.position += region.position;
            picture.region.size -= margin.size;
            picture.pivot -= margin.position;
        }
        Ok(picture)
    }

    /// One cell of a grid, counted along the rows, with the pivot in its middle.
    pub fn cell(&self, columns: u16, rows: u16, place: i64) -> Self {
        let size = self.region.size / Vector2::new(columns.into(), rows.into());
        let cell = Vector2::new((place % i64::from(columns)) as f32, (place / i64::from(columns)) as f32);
        Self { region: Rect2::new(self.region.position + cell * size, size), pivot: size / 2.0, ..self.clone() }
    }

    /// The region in whole texels.
    pub fn texels(&self) -> Rect2i {
        Rect2i::new(self.region.position.round().to_vector2i(), self.region.size.to_vector2i())
    }
}

pub fn is_still(texture: &Gd<Texture2D>) -> bool {
    STILL_CLASSES.iter().any(|&class| texture.get_class() == class)
}

/// A still texture's pixels as RGBA8, and whether it has mipmaps. Colours beyond 1 would be lost, so those have none.
pub fn read(texture: &Gd<Texture2D>) -> Option<(Gd<Image>, bool)> {
    // The engine may lend its own copy.
    let mut image = Image::new_gd();
    image.copy_from(&Some(texture).filter(|texture| is_still(texture))?.get_image()?);
    let has_mipmaps = image.has_mipmaps();
    if image.is_empty() || image.is_compressed() && image.decompress() != Error::OK {
        return None;
    }
    if (Format::RF.ord()..=Format::RGBE9995.ord()).contains(&image.get_format().ord()) {
        return None;
    }
    image.clear_mipmaps();
    image.convert(Format::RGBA8);
    if image.get_size() != texture.get_size().to_vector2i() {
        image.resize(texture.get_width(), texture.get_height());
    }
    Some((image, has_mipmaps))
}

/// `image` with each colour of the palette's top row changed to the one below it in `row`. Alpha stays.
pub fn recolored(image: &Image, palette: &Image, row: i32) -> Option<Gd<Image>> {
    let colors = palette.get_data();
    let mut rows = colors.as_slice().as_chunks::<4>().0.chunks(palette.get_width() as usize);
    let pairs = rows.clone().next()?.iter().zip(rows.nth(row as usize)?).filter(|(from, _)| from[3] != 0);
    let swaps: HashMap<_, _> = pairs.map(|(from, to)| ([from[0], from[1], from[2]], &to[..3])).collect();
    let mut bytes = image.get_data();
    for texel in bytes.as_mut_slice().as_chunks_mut::<4>().0 {
        if let Some(&swapped) = swaps.get(&[texel[0], texel[1], texel[2]]) {
            texel[..3].copy_from_slice(swapped);
        }
    }
    Image::create_from_data(image.get_width(), image.get_height(), false, Format::RGBA8, &bytes)
}
