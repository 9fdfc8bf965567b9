//! How single agents are drawn.

use super::*;
use throng::World;
use throng::draw::Pose;

impl Object<ThrongDrawList> {
    fn restyle(
        self,
        (world, agents): (Object<ThrongWorld>, In<ThrongSelection>),
        count: Out<usize>,
        restyle: impl FnOnce(&mut ThrongDrawList, &World, throng::Selection<'_>) -> Outcome<usize>,
    ) -> ThrongStatus {
        self.call(|it| {
            let mut world = world;
            let ThrongWorld { world, scratch, .. } = world.get_mut()?;
            restyle(it, world, selection(agents, world, &mut scratch.given)?).map(|styled| count.offer(styled))
        })
    }
}

/// Replaces the style of agents, for as long as they live.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_style(
    list: Object<ThrongDrawList>,
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    style: In<ThrongStyle>,
    count: Out<usize>,
) -> ThrongStatus {
    list.restyle((world, agents), count, |it, world, agents| {
        let style = definition(style, "style")?;
        it.known_look(style.look)?;
        Ok(it.looks.set_style(world, agents, style.import("style", Context::default())?)?)
    })
}

/// Sets only the tint of their style.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_tint(
    list: Object<ThrongDrawList>,
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    tint: ThrongColor,
    count: Out<usize>,
) -> ThrongStatus {
    list.restyle((world, agents), count, |it, world, agents| {
        Ok(it.looks.set_tint(world, agents, tint.import("tint", Context::default())?))
    })
}

/// Sets only the outline of their style.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_outline(
    list: Object<ThrongDrawList>,
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    outline: ThrongColor,
    count: Out<usize>,
) -> ThrongStatus {
    list.restyle((world, agents), count, |it, world, agents| {
        Ok(it.looks.set_outline(world, agents, outline.import("outline", Context::default())?))
    })
}

/// Sets only the palette row of their style.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_palette_row(
    list: Object<ThrongDrawList>,
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    row: u8,
    count: Out<usize>,
) -> ThrongStatus {
    list.restyle((world, agents), count, |it, world, agents| Ok(it.looks.set_palette_row(world, agents, row)))
}

/// Plays a pose's clip once, from now, on those agents whose look has one.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_play(
    list: Object<ThrongDrawList>,
    world: Object<ThrongWorld>,
    agents: In<ThrongSelection>,
    pose: u8,
    count: Out<usize>,
) -> ThrongStatus {
    list.restyle((world, agents), count, |it, world, agents| Ok(it.looks.play(world, agents, Pose(pose))))
}

/// Forgets all that it knows of single agents, and keeps the looks of kinds. Call it before drawing another world.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_forget_agents(list: Object<ThrongDrawList>) -> ThrongStatus {
    list.call(|it| {
        it.looks.forget_agents();
        Ok(())
    })
}
