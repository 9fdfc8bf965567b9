//! The awake agents' values, lent as arrays.

use super::*;
use throng::{AgentColumns, KindId};

// SAFETY: `KindId` is a transparent `u32`.
unsafe impl Twin<KindId> for u32 {}

impl Object<ThrongWorld> {
    fn lend_column<T: Twin<R>, R>(
        self,
        lent: Out<In<T>>,
        count: Out<usize>,
        column: impl FnOnce(AgentColumns<'_>, Context) -> &[R],
    ) -> ThrongStatus {
        self.with(|world, context| lent.lend(column(world.columns(), context), count))
    }
}

/// Lends the x of each awake agent's centre. All of the `throng_world_column_` arrays are equally long and in one
/// order, which any step or edit may change. This one is the world's own memory, unless a death or an edit has left
/// gaps in that; then it is a copy without them.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_x(
    world: Object<ThrongWorld>,
    lent: Out<In<f32>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, _| columns.x())
}

/// Lends the y of each awake agent's centre, in the same way as the x.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_y(
    world: Object<ThrongWorld>,
    lent: Out<In<f32>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, _| columns.y())
}

/// Gathers and lends how each awake agent really moved in the last step, in world units a second.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_velocities(
    world: Object<ThrongWorld>,
    lent: Out<In<ThrongPoint>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, _| columns.velocities())
}

/// Gathers and lends the health that each awake agent has left. It is infinite for one that has no vitals.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_health(
    world: Object<ThrongWorld>,
    lent: Out<In<f32>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, _| columns.health())
}

/// Gathers and lends each awake agent's kind.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_kinds(
    world: Object<ThrongWorld>,
    lent: Out<In<u32>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, _| columns.kinds())
}

/// Gathers and lends each awake agent's handle.
#[unsafe(no_mangle)]
pub extern "C" fn throng_world_column_handles(
    world: Object<ThrongWorld>,
    lent: Out<In<ThrongHandle>>,
    count: Out<usize>,
) -> ThrongStatus {
    world.lend_column(lent, count, |columns, context| columns.into_marked_handles(context.mark()))
}
