//! How things look. None of it is saved or hashed, or can change a step.

use super::*;
use throng::draw::{Bar, Blend, Clip, Facing, Frame, Look, Pose, TextureId};
use throng::{KindId, Style, World};

/// The place among a look's clips of the one for standing. Poses from 16 up are the game's own.
pub const THRONG_POSE_IDLE: u8 = 0;
/// The pose of one that is getting somewhere.
pub const THRONG_POSE_MOVE: u8 = 1;
/// The pose that plays once when a weapon goes off.
pub const THRONG_POSE_ATTACK: u8 = 2;
/// The pose that plays once after a hit.
pub const THRONG_POSE_HURT: u8 = 3;
/// The pose of the stunned.
pub const THRONG_POSE_STUNNED: u8 = 4;
/// The pose that plays once where an agent fell.
pub const THRONG_POSE_DEATH: u8 = 5;

/// One image on a texture.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongFrame {
    /// The host's own number for the texture that it is on.
    pub texture: u32,
    /// Where it is on the texture.
    pub source: ThrongTexels,
    /// The point that is put at a sprite's position, in texels from the image's top left corner.
    pub pivot: ThrongPoint,
    /// A wholly opaque rectangle, from the image's top left corner. If empty, the image buries nothing.
    pub core: ThrongTexels,
}

record!(ThrongFrame from Frame { texture, source, pivot, core });

impl Import<Frame> for ThrongFrame {
    fn import(self, name: &str, context: Context) -> Outcome<Frame> {
        let frame = Frame::new(TextureId(self.texture), self.source.import(name, context)?);
        Ok(frame.pivot(self.pivot).core(self.core.import(name, context)?))
    }
}

impl ImportList<Frame> for In<ThrongFrame> {
    fn import_list(self, name: &str, count: usize, context: Context) -> Outcome<Vec<Frame>> {
        self.list(name, count)?.iter().map(|frame| frame.import(name, context)).collect()
    }
}

/// A frame with its pivot in the middle and no core.
#[unsafe(no_mangle)]
pub extern "C" fn throng_frame_of(texture: u32, x: u16, y: u16, width: u16, height: u16) -> ThrongFrame {
    Export::export(&Frame::new(TextureId(texture), [x, y, width, height]), Context::default())
}

/// An animation whose frames are equally long.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongClip {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// How fast it plays.
    pub frames_per_second: f32,
    /// The images, in order.
    pub frames: In<ThrongFrame>,
    /// The length of `frames`.
    pub frame_count: usize,
    /// Whether it starts again after the last frame, or stays on it.
    pub looping: Flag,
}

definition!(ThrongClip as Clip { frames_per_second, looping } lists { frames by frame_count });

/// Fills a `ThrongClip` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_clip_init(out: Out<ThrongClip>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// A health bar, cut from the same sheet as the sprites.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongBar {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// A patch of white texels, which is stretched and tinted.
    pub frame: ThrongFrame,
    /// Width and height with the border, in world units.
    pub extent: ThrongPoint,
    /// World units between the top of the look's first frame and the bar.
    pub gap: f32,
    /// World units of `back` that show round the fill.
    pub border: f32,
    /// The colour behind the fill.
    pub back: ThrongColor,
    /// The fill's colour at full health.
    pub full: ThrongColor,
    /// The fill's colour as health runs out.
    pub empty: ThrongColor,
    /// Whether the unhurt show it too.
    pub show_when_full: Flag,
}

definition!(ThrongBar as Bar { frame, gap, border, back, full, empty, show_when_full }
others |bar| { extent: bar.size.into() } finish |given, made, _| {
    made.size = given.extent.into();
    Ok(())
});

/// Fills a `ThrongBar` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_bar_init(out: Out<ThrongBar>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// How a colour `c` with alpha `a` is put over what is `below`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongBlend {
    /// `c * a + below * (1 - a)`.
    Alpha = 0,
    /// `c * a + below`, for light.
    Add = 1,
    /// `below * (c * a + 1 - a)`, for shade.
    Multiply = 2,
}

choices!(ThrongBlend as Blend { Alpha, Add, Multiply });

/// How an image follows a sprite's heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongFacing {
    /// It does not.
    Fixed = 0,
    /// The image faces right, and is mirrored when heading left.
    Right = 1,
    /// The image faces left, and is mirrored when heading right.
    Left = 2,
    /// The image points right, and is turned to the heading, as an arrow is.
    Turn = 3,
}

choices!(ThrongFacing as Facing { Fixed, Right, Left, Turn });

/// What sprites of one sort have in common.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongLook {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// World units to a texel.
    pub scale: f32,
    /// The clip for each pose, by its number. One that is absent or empty plays as the first.
    pub clips: In<ThrongClip>,
    /// The length of `clips`.
    pub clip_count: usize,
    /// Drawn above the sprite while it is hurt; or null.
    pub bar: In<ThrongBar>,
    /// Drawn unturned at the sprite's position, in the list's shadow layer; or null.
    pub shadow: In<ThrongFrame>,
    /// How it is put over what is behind it.
    pub blend: Unchecked<ThrongBlend>,
    /// How it follows a sprite's heading.
    pub facing: Unchecked<ThrongFacing>,
    /// The host's own number for the palette that `palette_row` refers to, or `THRONG_NONE`.
    pub palette: u32,
    /// Multiplies each sprite's own tint.
    pub tint: ThrongColor,
    /// The outline's colour, for sprites that have none of their own. Alpha 0 means no outline.
    pub outline: ThrongColor,
    /// Seconds that the white flash of a hit takes to fade.
    pub flash_seconds: f32,
    /// Higher layers are drawn over lower ones. Within a layer, what is lower on screen is in front.
    pub layer: u8,
    /// The row of the palette, for sprites that name none.
    pub palette_row: u8,
    /// Exempts it, and its bar, from burying: for the player and bosses.
    pub never_buried: Flag,
}

definition!(ThrongLook as Look {
    scale, bar, blend, facing, palette, tint, outline, flash_seconds, layer, palette_row, never_buried
} lists { clips by clip_count } others |_| { shadow: In::NULL } finish |given, made, context| {
    made.shadow = given.shadow.import_list("ThrongLook.shadow", usize::from(!given.shadow.is_null()), context)?.pop();
    Ok(())
});

/// Fills a `ThrongLook` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_look_init(out: Out<ThrongLook>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// How one agent is drawn otherwise than the rest of its kind.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongStyle {
    /// The size of this struct in the caller's header.
    pub size: u32,
    /// In place of its kind's look, unless it is `THRONG_NONE`.
    pub look: u32,
    /// In place of the pose that follows from what it does, unless it is `THRONG_NONE`.
    pub pose: u32,
    /// Multiplies the look's scale.
    pub scale: f32,
    /// Multiplies red, green, blue and alpha.
    pub tint: ThrongColor,
    /// The outline's colour. With alpha 0, the look's is used.
    pub outline: ThrongColor,
    /// The row of the look's palette. With 0, the look's row is used.
    pub palette_row: u8,
    /// Passed on to `ThrongInstance.custom`.
    pub custom: u8,
    /// Exempts it from burying.
    pub never_buried: Flag,
    /// Leaves it out, as when the host draws it itself.
    pub hidden: Flag,
}

definition!(ThrongStyle as Style { look, pose, scale, tint, outline, palette_row, custom, never_buried, hidden });

/// Fills a `ThrongStyle` with its defaults.
#[unsafe(no_mangle)]
pub extern "C" fn throng_style_init(out: Out<ThrongStyle>, item_size: usize) -> ThrongStatus {
    init(out, item_size)
}

/// Makes a look known for as long as the list lives, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_add_look(
    list: Object<ThrongDrawList>,
    look: In<ThrongLook>,
    out: Out<u32>,
) -> ThrongStatus {
    list.call(|it| Ok(it.list.add_look(required(look, "look", Context::default())?).map(|id| out.offer(id.0))?))
}

impl ThrongDrawList {
    /// Refuses an unknown look now, which would otherwise fail every frame.
    fn known_look(&self, look: u32) -> Outcome<Option<throng::draw::LookId>> {
        match look.import("look", Context::default())? {
            Some(id) if self.list.look(id).is_none() => Err(Failure::unknown("look", look)),
            id => Ok(id),
        }
    }
}

/// Gives a look to the agents of a kind, and of the kinds below it that have none. With `THRONG_NONE` it has none.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_kind(list: Object<ThrongDrawList>, kind: u32, look: u32) -> ThrongStatus {
    list.call(|it| Ok(it.looks.set_kind(KindId(kind), it.known_look(look)?)?))
}

/// Gives a look to the projectiles, areas and pickups whose definitions have this `sprite` number.
#[unsafe(no_mangle)]
pub extern "C" fn throng_draw_list_set_sprite(list: Object<ThrongDrawList>, sprite: u32, look: u32) -> ThrongStatus {
    list.call(|it| Ok(it.looks.set_sprite(sprite, it.known_look(look)?)?))
}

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
