//! What each side sees, and what agents hear.

use super::*;
use throng::{Fog, FogId, Layers};

/// Begins to keep what the agents on `layers` see of the map, by their kinds' `sight`, and gives that fog's id. They
/// look at once, and then at the end of each step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_fog(
    world: Object<ThrongWorld>,
    layers: ThrongLayers,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, _| Ok(world.add_fog(Layers(layers))?.0))
}

/// Makes a side forget all but what it sees now, as for a new level.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_reset_fog(world: Object<ThrongWorld>, fog: u32) -> ThrongStatus {
    world.with(|world, _| Ok(world.reset_fog(FogId(fog))?))
}

impl Object<ThrongWorld> {
    fn ask_fog(self, fog: u32, ask: impl FnOnce(&Fog) -> Outcome) -> ThrongStatus {
        self.with(|world, _| ask(world.fog(FogId(fog)).ok_or_else(|| Failure::unknown("fog", fog))?))
    }
}

/// Whose a fog is, and how large.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongFogInfo {
    /// The layers whose agents see for this side.
    pub layers: ThrongLayers,
    /// The map's width in tiles.
    pub columns: u32,
    /// The map's height in tiles.
    pub rows: u32,
}

/// Gives a fog's layers and size.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_fog_info(
    world: Object<ThrongWorld>,
    fog: u32,
    out: Out<ThrongFogInfo>,
    item_size: usize,
) -> ThrongStatus {
    world.ask_fog(fog, |fog| {
        out.record(item_size, ThrongFogInfo { layers: fog.layers().0, columns: fog.columns(), rows: fog.rows() })
    })
}

/// Gives what a side knows of the tile that holds a point. What is off the map is never seen.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_fog_at(
    world: Object<ThrongWorld>,
    fog: u32,
    point: ThrongPoint,
    out: Out<Unchecked<ThrongVisibility>>,
) -> ThrongStatus {
    world.ask_fog(fog, |fog| out.put(Export::export(&fog.at(point.checked("point")?), Context::default())))
}

/// Gives a byte for each tile of the map, row after row: 0 for unseen, 1 for explored and 2 for visible.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_fog_tiles(
    world: Object<ThrongWorld>,
    fog: u32,
    out: Out<u8>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    world.ask_fog(fog, |fog| Buffer::plain(out, capacity, count)?.fill(fog.tiles().iter().map(|&tile| tile as u8)))
}

/// Wakes those that hear a noise, sends them to it for a while, and tells how many it drew.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_make_noise(
    world: Object<ThrongWorld>,
    noise: In<ThrongNoise>,
    count: Out<usize>,
) -> ThrongStatus {
    world.make(count, |world, context| Ok(world.make_noise(&required(noise, "noise", context)?)?))
}
