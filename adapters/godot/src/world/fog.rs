//! What each side sees, and what agents hear.

use super::ThrongWorld2D;
use crate::convert::{self, Optional, Options, Result, refuse, whole};
use crate::definitions::{Mirror, NODE_LAYER, choices};
use crate::game::Game;
use godot::prelude::*;
use throng::{Fog, FogId, Layers, Noise, Visibility};

choices!(ThrongWorld2D, Visibility {
    /// The cell has never been seen.
    FOG_UNSEEN = 0 => Visibility::Unseen,
    /// It was seen once, and is not now.
    FOG_EXPLORED = 1 => Visibility::Explored,
    /// It is seen now.
    FOG_VISIBLE = 2 => Visibility::Visible,
});

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Begins to keep what the agents on `layers` see of the map, by their kinds' `sight`, and returns that fog's id.
    #[func]
    fn add_fog(&mut self, layers: i64) -> i64 {
        self.add("add_fog", |game| Ok(game.world.add_fog(Layers::read(&layers, "the layers")?)?.0))
    }

    /// Makes a side forget all but what it sees now, as for a new level.
    #[func]
    fn reset_fog(&mut self, fog: i64) -> bool {
        self.does("reset_fog", |game| game.world.reset_fog(FogId(whole(fog, "the fog")?)))
    }

    /// What a side knows of the cell that holds a point: one of the `FOG_` constants.
    #[func]
    fn fog_at(&mut self, fog: i64, point: Vector2) -> i64 {
        self.attempt("fog_at", |game| Ok(fog_of(game, fog)?.at(convert::point(point, "the point")?).show()))
    }

    /// The cells that a fog covers.
    #[func]
    fn get_fog_cells(&mut self, fog: i64) -> Rect2i {
        self.attempt("get_fog_cells", |game| {
            let size = fog_of(game, fog).map(|fog| [fog.columns(), fog.rows()].map(u32::cast_signed))?;
            Ok(Rect2i::new(game.first_cell, Vector2i::from_array(size)))
        })
    }

    /// One of the `FOG_` constants for each of `get_fog_cells`, row by row, as an `Image` of `FORMAT_R8` takes them.
    #[func]
    fn get_fog_tiles(&mut self, fog: i64) -> PackedByteArray {
        self.attempt("get_fog_tiles", |game| {
            Ok(Vec::from_iter(fog_of(game, fog)?.tiles().iter().map(|&tile| tile as u8)).into())
        })
    }

    /// Draws the crowd as the side of a fog sees it. With -1, as at first and after `load_state`, all are drawn.
    #[func]
    fn set_fog(&mut self, fog: i64) -> bool {
        self.does("set_fog", |game| {
            let shown = (fog != -1).then(|| fog_of(game, fog).and(whole(fog, "the fog").map(FogId))).transpose()?;
            game.art.looks.set_fog(shown);
            game.art.effects.fog = shown;
            Ok(())
        })
    }

    /// Wakes those within `radius`, sends them to `position` for a while, and returns how many it drew.
    ///
    /// The keys of `options` are `layers` (who hears it), `distracts` (whether it also draws those on their way
    /// somewhere), `linger` (seconds that they stay) and `timeout` (seconds after which they give up).
    #[func]
    fn make_noise(
        &mut self,
        position: Vector2,
        radius: f32,
        #[opt(default = Optional::default())] options: Optional,
    ) -> i64 {
        self.attempt("make_noise", |game| {
            let options = Options::new(&options.0, &["layers", "distracts", "linger", "timeout"])?;
            let mut noise = Noise::new(position.to_array(), radius).layers(Layers(!NODE_LAYER.0));
            options.fill("layers", &mut noise.layers)?;
            options.fill("distracts", &mut noise.distracts)?;
            options.fill("linger", &mut noise.linger)?;
            options.fill("timeout", &mut noise.timeout)?;
            Ok(game.world.make_noise(&noise)? as i64)
        })
    }
}

fn fog_of(game: &Game, id: i64) -> Result<&Fog> {
    game.world.fog(FogId(whole(id, "the fog")?)).map_or_else(|| refuse(format!("there is no fog {id}")), Ok)
}
