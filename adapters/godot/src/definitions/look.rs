use super::Mirror;
use crate::convert::{Result, refuse, required, rgba, whole};
use crate::game::Registry;
use crate::view::Art;
use godot::classes::{AtlasTexture, ShaderMaterial, SpriteFrames, Texture2D};
use godot::prelude::*;
use throng::draw::{Bar, Blend, Clip, Look, Pose};

/// The most times that a long frame of a `SpriteFrames` is repeated to make up its duration.
const LONGEST_HOLD: f32 = 64.0;
/// The animations that serve for a pose which a look lacks, best first.
const UNDERSTUDIES: [(Pose, &str); 3] = [(Pose::IDLE, "default"), (Pose::MOVE, "walk"), (Pose::MOVE, "run")];

resource! {
    /// How a kind, a projectile, an area or a pickup is drawn: from `SpriteFrames`, or from a sheet.
    ThrongLook {
        /// Its animations. Those named `idle` (or else `default`), `move` (or else `walk`, or else `run`), `attack`,
        /// `hurt`, `stunned` and `death` play by themselves. Others play in a state that names them, or on
        /// `ThrongWorld2D.play`.
        #[export]
        sprite_frames: Option<Gd<SpriteFrames>>,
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
        /// The size of a health bar over the hurt. With zero there is none.
        #[export]
        bar_size: Vector2,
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
    }
    mirrors Look except [clips, bar, palette, palette_row, outline] {
        #[export_group(name = "Drawing")]
        scale,
    }
}

/// A part of a texture that is no `AtlasTexture`.
#[derive(Clone)]
pub struct Picture {
    pub texture: Gd<Texture2D>,
    pub region: Rect2,
    /// From the region's top left corner.
    pub pivot: Vector2,
}

impl Picture {
    /// All that `texture` shows, with the pivot in its middle.
    pub fn of(texture: Gd<Texture2D>) -> Result<Self> {
        let size = texture.get_size();
        let mut picture = Self { texture, region: Rect2::new(Vector2::ZERO, size), pivot: size / 2.0 };
        while let Ok(part) = picture.texture.clone().try_cast::<AtlasTexture>() {
            let (region, margin) = (part.get_region(), part.get_margin());
            picture.texture = required(part.get_atlas(), "the atlas of an AtlasTexture")?;
            picture.region.position += region.position;
            picture.region.size -= margin.size;
            picture.pivot -= margin.position;
        }
        Ok(picture)
    }
}

impl ThrongLook {
    pub fn translate(&self, art: &mut Art, registry: &mut Registry) -> Result<Look> {
        let mut look = self.mirrored()?.tint(rgba(self.tint, "tint")?);
        let blend = look.blend;
        let mut clip = |pictures: Vec<Picture>, rate: f32| -> Result<Clip> {
            let frame = |picture: Picture| {
                art.frame(&Picture { pivot: picture.pivot - self.offset, ..picture }, self.material.as_ref(), blend)
            };
            Ok(Clip::new(pictures.into_iter().map(frame).collect::<Result<Vec<_>>>()?, rate))
        };
        if let Some(frames) = &self.sprite_frames {
            let names = frames.get_animation_names();
            for name in names.as_slice() {
                let animation = StringName::from(name);
                let (pictures, rate) = pictures_of(frames, &animation)?;
                if !pictures.is_empty() {
                    let pose = registry.pose(&name.to_string())?;
                    // A look with one clip is the quickest to draw.
                    let pose = if names.len() == 1 && animation == "default" { Pose::IDLE } else { pose };
                    let looping = frames.get_animation_loop(&animation) && pose != Pose::DEATH;
                    look = look.pose(pose, clip(pictures, rate)?.looping(looping));
                }
            }
            for (pose, name) in UNDERSTUDIES {
                let understudy = registry.find_pose(name).and_then(|own| clip_of(&look, own));
                if let (None, Some(clip)) = (clip_of(&look, pose), understudy) {
                    look = look.pose(pose, clip);
                }
            }
        } else if let Some(sheet) = &self.sheet {
            look = look.pose(Pose::IDLE, clip(self.cut(Picture::of(sheet.clone())?)?, self.frames_per_second)?);
        }
        let Some(first) = look.clips.iter().find(|clip| !clip.frames.is_empty()).cloned() else {
            return refuse("a look needs a sheet, or sprite_frames with a frame in it");
        };
        if let Some(shadow) = &self.shadow {
            look.shadow = Some(art.frame(&Picture::of(shadow.clone())?, None, Blend::Alpha)?);
        }
        if self.bar_size != Vector2::ZERO {
            look.bar = Some(Bar::new(art.white()?).size(self.bar_size.to_array()));
        }
        Ok(look.pose(Pose::IDLE, first))
    }

    fn cut(&self, sheet: Picture) -> Result<Vec<Picture>> {
        let (columns, rows): (u16, u16) = (whole(self.hframes, "hframes")?, whole(self.vframes, "vframes")?);
        let (first, all) = (self.first_frame, self.hframes * self.vframes);
        let end = if self.frame_count == 0 { all } else { first.saturating_add(self.frame_count) };
        let size = sheet.region.size / Vector2::new(columns.into(), rows.into());
        if first < 0 || first >= end || end > all || size.x < 1.0 || size.y < 1.0 {
            return refuse(format!("a sheet of {columns} by {rows} frames has no frames from {first} up to {end}"));
        }
        let frame = |place: i64| {
            let cell = Vector2::new((place % self.hframes) as f32, (place / self.hframes) as f32);
            Picture {
                region: Rect2::new(sheet.region.position + cell * size, size),
                pivot: size / 2.0,
                ..sheet.clone()
            }
        };
        Ok((first..end).map(frame).collect())
    }
}

fn clip_of(look: &Look, pose: Pose) -> Option<Clip> {
    look.clips.get(usize::from(pose.0)).filter(|clip| !clip.frames.is_empty()).cloned()
}

/// An animation as equally long frames, and their rate.
fn pictures_of(frames: &SpriteFrames, animation: &StringName) -> Result<(Vec<Picture>, f32)> {
    let places = 0..frames.get_frame_count(animation);
    let durations: Vec<_> = places.clone().map(|place| frames.get_frame_duration(animation, place)).collect();
    let shortest = durations.iter().copied().fold(1.0, f32::min);
    let mut pictures = Vec::new();
    for (place, duration) in places.zip(durations) {
        let name = format!("frame {place} of the animation {animation}");
        let picture = Picture::of(required(frames.get_frame_texture(animation, place), &name)?)?;
        pictures.extend(std::iter::repeat_n(picture, (duration / shortest).round().min(LONGEST_HOLD) as usize));
    }
    Ok((pictures, frames.get_animation_speed(animation) as f32 / shortest))
}
