//! A frame: begin, add, finish, and read the quads.

use super::*;
use crate::convert::apart;
use crate::pointer::{current_definitions, in_place};
use throng::Looks;
use throng::draw::{Burying, Camera, DrawList, DrawSettings, Sorting, Sprite, TextureId};

/// Turns a world and the game's own sprites into one buffer of quads and a few batches. It also holds the looks.
pub struct ThrongDrawList {
    pub(crate) list: DrawList,
    pub(crate) looks: Looks,
}

impl Opaque for ThrongDrawList {
    const NAME: &str = "draw list";
    const TAG: [u8; 8] = *b"thrdraws";
}

/// Mirrors an image left to right.
pub const THRONG_FLIP_HORIZONTAL: u8 = 1;
/// Mirrors an image top to bottom.
pub const THRONG_FLIP_VERTICAL: u8 = 2;
/// Swaps an image's x and y, before the other two.
pub const THRONG_FLIP_DIAGONAL: u8 = 4;

/// When a sprite counts as hidden by the opaque cores of those in front.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongBurying {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The edge of a cell, in world units. About an eighth of a common sprite's width suits.
    pub cell_size: f32,
    /// Layers over the middle of a sprite that hide its bar, from 1 to 15.
    pub bar_layers: u8,
    /// Layers over the whole of a sprite's core that hide it, with its shadow and bar, from 1 to 15.
    pub sprite_layers: u8,
}

definition!(ThrongBurying as Burying { cell_size, bar_layers, sprite_layers });

/// Fills a `ThrongBurying` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_burying_init(out: Out<ThrongBurying>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// How a list is sorted. It changes the speed and never the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongSorting {
    /// Insertion while few sprites change places, else radix.
    Auto = 0,
    /// Mends the last frame's order, unless that is hopelessly far off.
    Insertion = 1,
    /// Sorts from nothing, in two passes.
    Radix = 2,
}

choices!(ThrongSorting as Sorting { Auto, Insertion, Radix });

/// How a draw list works.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongDrawSettings {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// A step's motion longer than this along either axis, in world units, is a jump and is not interpolated.
    pub teleport_distance: f32,
    /// Drops sprites that are all but hidden. It is off by default, because it changes the picture a little.
    pub burying: In<ThrongBurying>,
    /// Which sort is used.
    pub sorting: Unchecked<ThrongSorting>,
    /// Shadows are drawn first in this layer.
    pub shadow_layer: u8,
    /// Bars are drawn last in this layer.
    pub bar_layer: u8,
    /// Lets a batch run on through several layers, so that only cuts and changes of state end it.
    pub join_layers: Flag,
}

definition!(ThrongDrawSettings as DrawSettings {
    teleport_distance, burying, sorting, shadow_layer, bar_layer, join_layers
});

/// Fills a `ThrongDrawSettings` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_settings_init(out: Out<ThrongDrawSettings>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A view of the world. Screen points are in pixels from the viewport's top left corner, with y down.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongCamera {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// The world point in the middle of the viewport.
    pub center: ThrongPoint,
    /// The viewport's width and height, in pixels.
    pub viewport: ThrongPoint,
    /// Pixels to a world unit.
    pub zoom: f32,
    /// Whether the world's y grows towards the top of the screen. Images stay upright either way.
    pub y_up: Flag,
}

definition!(ThrongCamera as Camera { center, viewport, zoom, y_up });

/// Fills a `ThrongCamera` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_camera_init(out: Out<ThrongCamera>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// One thing of the game's own to draw. Keep its id below 2^24, where the world's begin.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongSprite {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// Any number that stays with it and that no other sprite has. At equal y the higher id is in front, and burying
    /// remembers sprites by it. With the default, the order of adding stands in.
    pub id: u64,
    /// Where its frame's pivot is after the latest step. It is sorted by this point's y.
    pub position: ThrongPoint,
    /// How far the latest step moved it, to interpolate. Leave it 0 after a teleport.
    pub motion: ThrongPoint,
    /// Which way it faces, at any length. If 0, `motion` is used.
    pub heading: ThrongPoint,
    /// How it is drawn.
    pub look: u32,
    /// Seconds into the clip.
    pub time: f32,
    /// Multiplies the look's scale.
    pub scale: f32,
    /// Radians about the pivot, from the world's +x towards its +y, on top of the look's facing.
    pub rotation: f32,
    /// Seconds since it was last hit, for the flash.
    pub since_hit: f32,
    /// From 0 to 1, for the look's bar.
    pub health: f32,
    /// Multiplies red, green, blue and alpha.
    pub tint: ThrongColor,
    /// The outline's colour. With alpha 0, the look's is used.
    pub outline: ThrongColor,
    /// Which clip plays.
    pub pose: u8,
    /// The `THRONG_FLIP_` bits that mirror it about the pivot, on top of the look's facing.
    pub flips: u8,
    /// The row of the look's palette. With 0, the look's row is used.
    pub palette_row: u8,
    /// Passed on to `ThrongInstance.custom`.
    pub custom: u8,
    /// Exempts it from burying, whatever its look says.
    pub never_buried: Flag,
}

definition!(ThrongSprite as Sprite {
    id, position, motion, heading, look, time, scale, rotation, since_hit, health, tint, outline, pose, flips,
    palette_row, custom, never_buried
});

in_place!(ThrongSprite as Sprite {
    id, position, motion, heading, look, time, scale, rotation, since_hit, health, tint, outline, pose, flips,
    palette_row, custom
} flags { never_buried });

/// Fills a `ThrongSprite` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_sprite_init(out: Out<ThrongSprite>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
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
        Ok(ThrongDrawList { list, looks: Looks::default() })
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
    list.call(|it| Ok(world.get()?.world.draw(&mut it.looks, &mut it.list)?))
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
                list.add_all(sprites.iter().map(|sprite| in_place(sprite).unwrap_or(&refused))).is_ok()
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
        it.list.finish();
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
