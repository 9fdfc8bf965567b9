use super::animations::{animate, playing};
use super::{Mirror, ThrongBurst, ThrongLightning, if_set};
use crate::convert::{Result, refuse, rgba, whole};
use crate::game::Registry;
use crate::view::{Art, Extras, Paint, Picture};
use godot::classes::{ShaderMaterial, SpriteFrames, Texture2D};
use godot::prelude::*;
use throng::draw::{Bar, Blend, Frame, Look, Pose};

resource! {
    /// How a kind, a projectile, an area or a pickup is drawn: from `SpriteFrames`, or from a sheet.
    ThrongLook {
        /// Its animations. Those named `idle`, `move` (or `walk`, `run`), `attack`, `hurt` (or `hit`), `stunned` and
        /// `death` (or `die`), in any case, play by themselves; the guide has more names. Others play in a state that
        /// names them, or on `ThrongWorld2D.play`.
        #[export]
        pub sprite_frames: Option<Gd<SpriteFrames>>,
        /// Moves the image, as `Sprite2D.offset` does. Put its feet on the origin, where it is sorted.
        #[export]
        offset: Vector2,
        /// Multiplies its colours.
        #[export]
        #[init(val = Color::WHITE)]
        tint: Color,
        /// A shader of the game's own, which must include `res://addons/throng/throng.gdshaderinc`.
        #[export]
        material: Option<Gd<ShaderMaterial>>,
        /// Drawn under every sprite, centred on its origin.
        #[export]
        shadow: Option<Gd<Texture2D>>,
        /// The colour of a line one texel wide round the image. With an alpha of 0 there is none.
        #[export]
        #[init(val = Color::TRANSPARENT_BLACK)]
        outline: Color,
        /// A small image whose top row lists colours of the art, and whose other rows each say what those become.
        #[export]
        palette: Option<Gd<Texture2D>>,
        /// The row of `palette` for agents whose style names none. Row 0 swaps nothing.
        #[export(range = (0.0, 255.0))]
        palette_row: i64,
        /// In place of `sprite_frames`: one image, or a grid of frames that play in a loop.
        #[export_group(name = "Sheet")]
        #[export]
        sheet: Option<Gd<Texture2D>>,
        /// The sheet's columns.
        #[export]
        #[init(val = 1)]
        hframes: i64,
        /// The sheet's rows.
        #[export]
        #[init(val = 1)]
        vframes: i64,
        /// The first frame that plays, counted along the rows.
        #[export]
        first_frame: i64,
        /// How many frames play. With 0, all the rest.
        #[export]
        frame_count: i64,
        /// How fast the sheet plays.
        #[export]
        #[init(val = 10.0)]
        frames_per_second: f32,
        /// The size of a health bar over the hurt. With zero there is none, and from 3 pixels up it has a border.
        #[export_group(name = "Bar", prefix = "bar_")]
        #[export]
        bar_size: Vector2,
        /// Pixels from the top of the first frame up to the bar.
        #[export]
        #[init(val = Bar::default().gap)]
        bar_gap: f32,
        /// The bar's colour at full health.
        #[export]
        #[init(val = color(Bar::default().full))]
        bar_full: Color,
        /// The bar's colour as health runs out.
        #[export]
        #[init(val = color(Bar::default().empty))]
        bar_empty: Color,
        /// The colour of the bar's border, and of the health that is lost.
        #[export]
        #[init(val = color(Bar::default().back))]
        bar_back: Color,
        /// Whether the unhurt show the bar too.
        #[export]
        bar_show_when_full: bool,
        /// Particles where an agent is hit, or where a projectile or an area hits.
        #[export_group(name = "Effects")]
        #[export]
        hit_burst: Option<Gd<ThrongBurst>>,
        /// Particles where an agent dies, or a projectile ends.
        #[export]
        death_burst: Option<Gd<ThrongBurst>>,
        /// For a projectile: a line from its owner to its first victim, and on from each to the next. A fast
        /// projectile with `chains` is then chain lightning.
        #[export]
        lightning: Option<Gd<ThrongLightning>>,
    }
    mirrors Look except [clips, bar, palette, palette_row, outline] {
        #[export_group(name = "Drawing")]
        scale,
    }
}

impl ThrongLook {
    pub fn translate(&self, art: &mut Art, registry: &mut Registry) -> Result<Look> {
        let mut look = self.mirrored()?.tint(rgba(self.tint, "tint")?).outline(rgba(self.outline, "outline")?);
        let paint = Paint { blend: look.blend, material: self.material.as_ref(), palette: self.palette.as_ref() };
        let frame = |picture: Picture| art.frame(&Picture { pivot: picture.pivot - self.offset, ..picture }, paint);
        if let Some(frames) = &self.sprite_frames {
            look = animate(look, frames, registry, frame)?;
        } else if let Some(sheet) = &self.sheet {
            let frames = self.cut(&Picture::of(sheet.clone())?)?.into_iter().map(frame).collect::<Result<_>>()?;
            look = look.pose(Pose::IDLE, playing(frames, self.frames_per_second));
        }
        let extras = Extras {
            hit_burst: if_set(&self.hit_burst, |burst| burst.translate(art))?,
            death_burst: if_set(&self.death_burst, |burst| burst.translate(art))?,
            lightning: if_set(&self.lightning, |lightning| lightning.translate(art))?,
            offset: self.offset * look.scale,
        };
        if look.clips.is_empty() {
            if extras.is_empty() {
                return refuse("a look needs a sheet, sprite_frames with a frame in it, or an effect");
            }
            look = look.pose(Pose::IDLE, Frame::new(art.white(paint.blend)?.texture, [0; 4]));
        }
        art.effects.set_extras(self.base().instance_id(), extras);
        if let Some(shadow) = &self.shadow {
            look.shadow = Some(art.frame(&Picture::of(shadow.clone())?, Paint::default())?);
        }
        look.bar = (self.bar_size != Vector2::ZERO).then(|| self.bar(art)).transpose()?;
        Ok(look.palette_row(whole(self.palette_row, "palette_row")?))
    }

    fn bar(&self, art: &mut Art) -> Result<Bar> {
        let bar = Bar::new(art.white(Blend::Alpha)?).size(self.bar_size.to_array()).gap(self.bar_gap);
        // A border must leave a pixel for the health.
        let has_room = self.bar_size.x.min(self.bar_size.y) >= 2.0 * bar.border + 1.0;
        Ok(bar
            .border(if has_room { bar.border } else { 0.0 })
            .full(rgba(self.bar_full, "bar_full")?)
            .empty(rgba(self.bar_empty, "bar_empty")?)
            .back(rgba(self.bar_back, "bar_back")?)
            .show_when_full(self.bar_show_when_full))
    }

    fn cut(&self, sheet: &Picture) -> Result<Vec<Picture>> {
        let (columns, rows): (u16, u16) = (whole(self.hframes, "hframes")?, whole(self.vframes, "vframes")?);
        let (first, all) = (self.first_frame, self.hframes * self.vframes);
        let end = if self.frame_count == 0 { all } else { first.saturating_add(self.frame_count) };
        let size = sheet.region.size / Vector2::new(columns.into(), rows.into());
        if first < 0 || first >= end || end > all || size.x < 1.0 || size.y < 1.0 {
            return refuse(format!("a sheet of {columns} by {rows} frames has no frames from {first} up to {end}"));
        }
        Ok((first..end).map(|place| sheet.cell(columns, rows, place)).collect())
    }
}

pub(super) fn color([red, green, blue, alpha]: [u8; 4]) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}
