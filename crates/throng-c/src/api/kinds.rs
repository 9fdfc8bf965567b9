//! Kinds of agent.

use super::*;
use throng::KindId;

/// Adds a kind of agent, and gives its id. Ids count up from 0, and are the same after a load.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_add_kind(
    world: Object<ThrongWorld>,
    kind: In<ThrongKind>,
    out: Out<u32>,
) -> ThrongStatus {
    world.make(out, |world, context| Ok(world.add_kind(required(kind, "kind", context)?)?.0))
}

/// Gives a nameless copy of `parent` with that as its parent, to change and then add.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_derive_kind(
    world: Object<ThrongWorld>,
    parent: u32,
    out: Out<ThrongKind>,
    item_size: usize,
) -> ThrongStatus {
    world.with(|world, context| {
        write_definition(out, item_size, ThrongKind::export(&world.derive_kind(KindId(parent))?, context))
    })
}

/// Changes what later spawns of a kind start with. Its parent and what it does offscreen must stay.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_replace_kind(world: Object<ThrongWorld>, id: u32, kind: In<ThrongKind>) -> ThrongStatus {
    world.with(|world, context| Ok(world.replace_kind(KindId(id), required(kind, "kind", context)?)?))
}

/// Finds the first kind with this name.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_find_kind(
    world: Object<ThrongWorld>,
    name: In<c_char>,
    found: Out<u32>,
) -> ThrongStatus {
    world.with(|world, _| found.put(answer(world.find_kind(name.text("name")?), "no kind has that name")?.0))
}
