//! How things look. None of it is saved or hashed, or can change a step.

use super::*;
use throng::KindId;
use throng::draw::{Bar, Blend, Facing, Look, LookId};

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
    pub(super) fn known_look(&self, look: u32) -> Outcome<Option<LookId>> {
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
