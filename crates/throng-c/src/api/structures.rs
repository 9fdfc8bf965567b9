//! Agents that stand for wall tiles or an obstacle.

use super::*;
use throng::KindId;
use throng::tiles::ObstacleId;

/// Builds a structure on a box of free tiles, `columns` by `rows` from the tile at `column` and `row`, and gives its
/// handle. It is an agent that never moves and is hit at its outline. The tiles are solid until it dies or is despawned.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_build(
    world: Object<ThrongWorld>,
    kind: u32,
    column: u32,
    row: u32,
    columns: u32,
    rows: u32,
    out: Out<ThrongHandle>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(context.export(world.build(KindId(kind), [column, row], [columns, rows])?)))
}

/// Makes an obstacle a structure, and gives its handle. The obstacle goes when the structure dies or is despawned.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_build_on(
    world: Object<ThrongWorld>,
    kind: u32,
    obstacle: u32,
    out: Out<ThrongHandle>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(context.export(world.build_on(KindId(kind), ObstacleId(obstacle))?)))
}

/// Finds the structure that was built on an obstacle.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_structure_on(
    world: Object<ThrongWorld>,
    obstacle: u32,
    found: Out<ThrongHandle>,
) -> ThrongStatus {
    world.with(|world, context| {
        found.put(context.export(answer(world.structure_on(ObstacleId(obstacle)), "no structure is on it")?))
    })
}

/// A box of tiles.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongFootprint {
    /// Its lowest column.
    pub column: u32,
    /// Its lowest row.
    pub row: u32,
    /// Its width in tiles.
    pub columns: u32,
    /// Its height in tiles.
    pub rows: u32,
}

/// Finds the tiles of a structure.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_footprint(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    found: Out<ThrongFootprint>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| {
        let [[column, row], [columns, rows]] = answer(world.footprint(agent), "it is no structure on tiles")?;
        found.put(ThrongFootprint { column, row, columns, rows })
    })
}

/// Opens structures, as gates, or shuts them. An open one still fights and is hit, but anyone may walk through it.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_set_open(
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    open: Flag,
    count: Out<usize>,
) -> ThrongStatus {
    world.edit(agents, count, |world, agents, _| Ok(world.set_open(agents, open.into())))
}

/// Tells whether an agent is a structure that has been opened.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_is_open(
    world: Object<ThrongWorld>,
    agent: ThrongHandle,
    out: Out<Flag>,
) -> ThrongStatus {
    world.ask(agent, |world, agent, _| out.put(world.is_open(agent).into()))
}
