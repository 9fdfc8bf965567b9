use crate::art::Art;
use crate::{Error, Icon};
use serde::Deserialize;
use throng::draw::{Facing, Look};

/// How a data file says what something looks like.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Picture {
    /// A name in the art.
    pub(crate) sprite: String,
    palette: String,
    scale: Option<f32>,
    tint: Option<[u8; 4]>,
    layer: Option<u8>,
    facing: Option<Facing>,
    /// The width of its health bar, if it has one.
    bar: Option<f32>,
    never_buried: bool,
}

impl Picture {
    pub(crate) fn look(&self) -> Result<Look, Error> {
        let mut look = Art::get().look(&self.sprite, &self.palette)?.never_buried(self.never_buried);
        look.scale = self.scale.unwrap_or(look.scale);
        look.tint = self.tint.unwrap_or(look.tint);
        look.layer = self.layer.unwrap_or(look.layer);
        look.facing = self.facing.unwrap_or(look.facing);
        look.bar = self.bar.map(|width| Art::get().bar(width));
        Ok(look)
    }

    pub(crate) fn icon(&self) -> Icon {
        Icon { name: self.sprite.clone(), palette: self.palette.clone() }
    }
}
