use super::*;
use throng::tiles::{WallHit, Walls};

/// A map of square tiles. Columns and rows grow with x and y.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongWalls {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The map's width in tiles, up to 8,192.
    pub columns: u32,
    /// Its height in tiles, up to 8,192.
    pub rows: u32,
    /// A tile's edge in world units. The default is 32.
    pub tile_size: f32,
    /// A byte for each tile, row after row, which is not 0 for a wall. If empty, none is a wall.
    pub solid: In<u8>,
    /// The length of `solid`.
    pub solid_count: usize,
    /// Likewise each tile's cost to flow fields, from 1 to 255. If empty, all are 1.
    pub costs: In<u8>,
    /// The length of `costs`.
    pub cost_count: usize,
    /// The lowest corner of tile (0, 0).
    pub origin: ThrongPoint,
    /// Whether everything outside the map is free ground, and not solid.
    pub open_outside: Flag,
}

defaults!(
    ThrongWalls,
    ThrongWalls {
        size: size_of::<ThrongWalls>() as u32,
        columns: 0,
        rows: 0,
        tile_size: 32.0,
        solid: In::NULL,
        solid_count: 0,
        costs: In::NULL,
        cost_count: 0,
        origin: ThrongPoint::ORIGIN,
        open_outside: false.into(),
    }
);

/// Fills a `ThrongWalls` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_walls_init(out: Out<ThrongWalls>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

impl Import<Walls> for ThrongWalls {
    fn import(self, _: &str, _: Context) -> Outcome<Walls> {
        let tiles = u64::from(self.columns) * u64::from(self.rows);
        for (name, count) in [("solid_count", self.solid_count), ("cost_count", self.cost_count)] {
            if count != 0 && count as u64 != tiles {
                let text = format!("ThrongWalls.{name} is {count}, but must be 0 or {tiles}");
                return Err(Failure::new(ThrongStatus::WrongLength, text));
            }
        }
        let solid = self.solid.list("ThrongWalls.solid", self.solid_count)?;
        let is_solid = |column, row| solid.get((row * self.columns + column) as usize).is_some_and(|&byte| byte != 0);
        let mut walls = Walls::from_fn(self.columns, self.rows, self.tile_size, is_solid)?;
        for (&cost, tile) in self.costs.list("ThrongWalls.costs", self.cost_count)?.iter().zip(0..) {
            walls.set_cost(tile % self.columns, tile / self.columns, cost)?;
        }
        Ok(walls.with_origin(self.origin)?.with_open_outside(self.open_outside.into()))
    }
}

/// A place on the map.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongTile {
    /// Counted along x.
    pub column: u32,
    /// Counted along y.
    pub row: u32,
}

/// Where a cast met a wall.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongWallHit {
    /// How far the centre went before the touch, in world units. It is 0 for a cast that starts on or in a wall.
    pub distance: f32,
    /// The point of the wall that was touched.
    pub point: ThrongPoint,
    /// The unit vector out of the wall at that point. From inside a wall it points back along the cast.
    pub normal: ThrongPoint,
    /// The tile that was hit. Both numbers are `THRONG_NONE` for an obstacle or a solid outside.
    pub tile: ThrongTile,
    /// The obstacle that was hit, or `THRONG_NONE`.
    pub obstacle: u32,
}

record!(ThrongWallHit from WallHit { distance, point, normal, obstacle } |hit, _| {
    tile: hit.tile.unwrap_or([THRONG_NONE; 2]).into()
});

impl From<[u32; 2]> for ThrongTile {
    fn from([column, row]: [u32; 2]) -> Self {
        Self { column, row }
    }
}

// SAFETY: it is two `u32`s in `repr(C)`.
unsafe impl Twin<[u32; 2]> for ThrongTile {}

fn no_walls() -> Failure {
    Failure::invalid("the world has no walls".into())
}

impl Object<ThrongWorld> {
    /// A question that obstacles can answer with no map.
    fn ask_walls(self, ask: impl FnOnce(&Walls) -> Outcome) -> ThrongStatus {
        self.with(|world, _| ask(world.obstacles().walls().ok_or_else(no_walls)?))
    }

    /// A question about tiles.
    pub(super) fn ask_map(self, ask: impl FnOnce(&Walls) -> Outcome) -> ThrongStatus {
        self.with(|world, _| ask(world.walls().ok_or_else(no_walls)?))
    }
}

/// Sets or replaces the walls. Flow fields are rebuilt at once.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_walls(world: Object<ThrongWorld>, walls: In<ThrongWalls>) -> ThrongStatus {
    world.with(|world, context| required(walls, "walls", context).map(|walls| world.set_walls(walls)))
}

/// Takes the walls away, if there are any, and with them every flow field. Paths stay.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_remove_walls(world: Object<ThrongWorld>) -> ThrongStatus {
    world.change(|world| drop(world.remove_walls()))
}

/// Builds or removes one wall. Flow fields follow over the next steps.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_solid(
    world: Object<ThrongWorld>,
    column: u32,
    row: u32,
    solid: Flag,
) -> ThrongStatus {
    world.with(|world, _| Ok(world.set_solid(column, row, solid.into())?))
}

/// Sets a tile's cost, from 1 to 255. It guides flow fields and slows nobody down.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_cost(world: Object<ThrongWorld>, column: u32, row: u32, cost: u8) -> ThrongStatus {
    world.with(|world, _| Ok(world.set_cost(column, row, cost)?))
}

/// Tells whether a point is in a wall or an obstacle, or in a solid outside.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_is_solid(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask_walls(|walls| out.put(walls.is_solid(point.checked("point")?).into()))
}

/// Finds the tile that holds a point.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_tile_at(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    found: Out<ThrongTile>,
) -> ThrongStatus {
    world.ask_map(|walls| found.put(answer(walls.tile_at(point.checked("point")?), "the point is off the map")?.into()))
}

/// Tells whether the straight line between two points touches no wall.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_line_of_sight(
    world: Object<ThrongWorld>,
    from: ThrongPoint,
    to: ThrongPoint,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask_walls(|walls| out.put(walls.line_of_sight(from.checked("from")?, to.checked("to")?).into()))
}

/// Finds the first wall that a disc touches on its way. A radius of 0 casts a ray.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_cast_walls(
    world: Object<ThrongWorld>,
    from: ThrongPoint,
    to: ThrongPoint,
    radius: f32,
    found: Out<ThrongWallHit>,
    item_size: usize,
) -> ThrongStatus {
    world.ask_walls(|walls| {
        let hit = walls.cast(from.checked("from")?, to.checked("to")?, number("radius", radius)?);
        found.record(item_size, Export::export(&answer(hit, "the cast touches no wall")?, Context::default()))
    })
}

/// Gives where a disc ends that tries to go from `from` to `to`, sliding along the walls.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_slide(
    world: Object<ThrongWorld>,
    from: ThrongPoint,
    to: ThrongPoint,
    radius: f32,
    out: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask_walls(|walls| {
        out.put(walls.slide(from.checked("from")?, to.checked("to")?, number("radius", radius)?).into())
    })
}

/// Tells whether a disc is on free ground.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_fits(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    radius: f32,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask_walls(|walls| out.put(walls.fits(point.checked("point")?, number("radius", radius)?).into()))
}

/// Finds the place nearest to `point` where a disc fits.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_nearest_free(
    world: Object<ThrongWorld>,
    point: ThrongPoint,
    radius: f32,
    found: Out<ThrongPoint>,
) -> ThrongStatus {
    world.ask_walls(|walls| {
        let place = walls.nearest_free(point.checked("point")?, number("radius", radius)?);
        found.put(answer(place, "the disc fits nowhere")?.into())
    })
}

/// Tells whether making `tiles` solid would leave a spawn that can reach a goal now with no way to any.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_would_cut_off(
    world: Object<ThrongWorld>,
    tiles: In<ThrongTile>,
    tile_count: usize,
    spawns: In<ThrongPoint>,
    spawn_count: usize,
    goals: In<ThrongPoint>,
    goal_count: usize,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask_map(|walls| {
        let (spawns, goals) = (spawns.twins("spawns", spawn_count)?, goals.twins("goals", goal_count)?);
        out.put(walls.would_cut_off(tiles.twins("tiles", tile_count)?, spawns, goals)?.into())
    })
}
