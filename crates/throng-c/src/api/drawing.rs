//! A frame: begin, add, finish, and read the quads.

use super::*;
use crate::convert::{apart, rarely};
use crate::pointer::{current_definitions, in_place};
use crate::threads::Threads;
use std::sync::{Arc, Weak};
use throng::Looks;
use throng::draw::{DrawList, Sprite, TextureId};

/// Turns a world and the game's own sprites into one buffer of quads and a few batches. It also holds the looks.
pub struct ThrongDrawList {
    pub(crate) list: DrawList,
    pub(crate) looks: Looks,
    /// Of the world that was last added. They end with it.
    threads: Weak<Threads>,
}

impl Opaque for ThrongDrawList {
    const NAME: &str = "draw list";
}

/// Makes an empty list with no looks. `settings` and `message` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_new(
    settings: In<ThrongDrawSettings>,
    out: Out<Object<ThrongDrawList>>,
    message: Out<ThrongMessage>,
) -> ThrongStatus {
    create(out, message, || {
        let list = DrawList::new(settings.import("settings", Context::default())?)?;
        Ok(ThrongDrawList { list, looks: Looks::default(), threads: Weak::new() })
    })
}

/// Frees a draw list. Null is nothing to free.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_free(list: Object<ThrongDrawList>) -> ThrongStatus {
    list.free()
}

/// Changes how the list works. Call it between frames.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_settings(
    list: Object<ThrongDrawList>,
    settings: In<ThrongDrawSettings>,
) -> ThrongStatus {
    list.call(|it| Ok(it.list.set_settings(required(settings, "settings", Context::default())?)?))
}

/// Makes room for so many visible sprites, each with a shadow and a bar.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_reserve(list: Object<ThrongDrawList>, sprites: usize) -> ThrongStatus {
    list.call(|it| Ok(it.list.reserve(sprites)?))
}

/// Takes in the last step's deaths and attacks, to play their clips. Call it after every step.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_observe(list: Object<ThrongDrawList>, world: Object<ThrongWorld>) -> ThrongStatus {
    list.call(|it| world.get().map(|world| it.looks.observe(&world.world, &it.list)))
}

/// Starts a frame. `alpha` is how far through the latest step to show things, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_begin(
    list: Object<ThrongDrawList>,
    camera: In<ThrongCamera>,
    alpha: f32,
) -> ThrongStatus {
    list.call(|it| Ok(it.list.begin(&required(camera, "camera", Context::default())?, alpha)?))
}

/// Adds the agents, death clips, projectiles, areas and pickups that are in view and have a look.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_add_world(list: Object<ThrongDrawList>, world: Object<ThrongWorld>) -> ThrongStatus {
    list.call(|it| {
        let ThrongWorld { world, threads, .. } = world.get()?;
        it.threads = Arc::downgrade(threads);
        Ok(world.draw_on(&mut it.looks, &mut it.list, threads)?)
    })
}

/// Adds sprites of the game's own, which sort in among the world's. If one is refused, none is added.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_add_all(
    list: Object<ThrongDrawList>,
    sprites: In<ThrongSprite>,
    sprite_count: usize,
) -> ThrongStatus {
    list.call(|it| {
        // Any failure is left to the plain way, which takes more and names the cause.
        let refused = Sprite::default().scale(f32::NAN);
        let is_added = current_definitions(&sprites, "sprites", sprite_count)?.is_some_and(|sprites| {
            apart(&mut it.list, sprites, |list, sprites| {
                list.add_all(sprites.iter().map(|sprite| in_place(sprite).unwrap_or_else(|| rarely(&refused)))).is_ok()
            })
        });
        if !is_added {
            it.list.add_all(sprites.import_list("sprites", sprite_count, Context::default())?)?;
        }
        Ok(())
    })
}

/// Adds ready-made quads, such as a line of text, moved by `offset`. They sort together at the offset's y.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_add_instances(
    list: Object<ThrongDrawList>,
    layer: u8,
    texture: u32,
    offset: ThrongPoint,
    instances: In<ThrongInstance>,
    instance_count: usize,
) -> ThrongStatus {
    list.call(|it| {
        Ok(it.list.add_instances(layer, TextureId(texture), offset, instances.twins("instances", instance_count)?)?)
    })
}

/// Ends the batches where a sprite in `layer` at `y` would be drawn, so that the host can draw its thing `id` there.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_cut(list: Object<ThrongDrawList>, layer: u8, y: f32, id: u64) -> ThrongStatus {
    list.call(|it| Ok(it.list.cut(layer, y, id)?))
}

/// Sorts, buries and batches what was added.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_finish(list: Object<ThrongDrawList>) -> ThrongStatus {
    list.call(|it| {
        match it.threads.upgrade() {
            Some(threads) => it.list.finish_on(&threads),
            None => it.list.finish(),
        };
        Ok(())
    })
}

/// Gives the counts of the last finished frame.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_stats(
    list: Object<ThrongDrawList>,
    out: Out<ThrongDrawStats>,
    item_size: usize,
) -> ThrongStatus {
    list.call(|it| out.record(item_size, Export::export(&it.list.stats(), Context::default())))
}

/// Gives the quads of the last finished frame. `out` may be a mapped vertex buffer.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_instances(
    list: Object<ThrongDrawList>,
    out: Out<ThrongInstance>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    list.call(|it| Buffer::plain(out, capacity, count)?.copy(it.list.instances()))
}

/// Gives the draw calls of the last finished frame, in order.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_batches(
    list: Object<ThrongDrawList>,
    out: Out<ThrongBatch>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    list.call(|it| Buffer::new(out, item_size, capacity, count)?.fill(exported(it.list.batches(), Context::default())))
}

/// Gives the ids of the last finished frame's cuts. Cut `n` is drawn after the batches of band `n`.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_cuts(
    list: Object<ThrongDrawList>,
    out: Out<u64>,
    capacity: usize,
    count: Out<usize>,
) -> ThrongStatus {
    list.call(|it| Buffer::plain(out, capacity, count)?.fill(it.list.cuts().iter().copied()))
}

/// Gives where a world point is on screen, by the camera of the latest frame.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_to_screen(
    list: Object<ThrongDrawList>,
    point: ThrongPoint,
    out: Out<ThrongPoint>,
) -> ThrongStatus {
    list.call(|it| out.put(it.list.camera().to_screen(point.checked("point")?).into()))
}

/// Gives what world point is at a point of the screen, such as the mouse, by the same camera.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_to_world(
    list: Object<ThrongDrawList>,
    point: ThrongPoint,
    out: Out<ThrongPoint>,
) -> ThrongStatus {
    list.call(|it| out.put(it.list.camera().to_world(point.checked("point")?).into()))
}
