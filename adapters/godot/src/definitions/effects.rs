//! What a fight shows. None of it touches the simulation.

use super::{Mirror, look::color};
use crate::convert::{Result, point, refuse, rgba, size, whole};
use crate::view::{Art, Lightning, Numbers, Paint, Picture};
use godot::classes::Texture2D;
use godot::prelude::*;
use throng::clock::EffectsBudget;
use throng::combat::Statuses;
use throng::draw::{Blend, Burst, Clip, DamageNumbers, Look, NumberStyle, Particles};

/// In pixels, of a particle with no sheet.
const SQUARE_SIDE: f32 = 2.0;

class! {
    /// A puff of particles, for a `ThrongLook`'s `hit_burst` or `death_burst`.
    ThrongBurst {
        /// Each particle's image, or a row of frames that play once. With none, a square of 2 pixels.
        #[export]
        sheet: Option<Gd<Texture2D>>,
        /// The sheet's columns.
        #[export]
        #[init(val = 1)]
        hframes: i64,
        /// How many particles. A crowded fight shows fewer.
        #[export]
        #[init(val = Burst::default().count.into())]
        count: i64,
        /// The least and the most seconds that one lasts.
        #[export]
        #[init(val = Burst::default().lifetime.show())]
        lifetime: Vector2,
        /// The least and the most speed at birth.
        #[export_group(name = "Motion")]
        #[export]
        #[init(val = Burst::default().speed.show())]
        speed: Vector2,
        /// The middle of the fan that they fly out in. With zero, the way that the blow went.
        #[export]
        direction: Vector2,
        /// Radians to either side of `direction`.
        #[export(range = (0.0, 180.0, radians_as_degrees))]
        #[init(val = Burst::default().spread)]
        spread: f32,
        /// Gravity or wind, in pixels a second squared.
        #[export]
        acceleration: Vector2,
        /// How fast speed is lost, as a share a second.
        #[export]
        drag: f32,
        /// The scale at birth and at the end.
        #[export_group(name = "Drawing")]
        #[export]
        #[init(val = Vector2::ONE)]
        scale: Vector2,
        /// The tint at birth.
        #[export]
        #[init(val = color(Burst::default().tint[0]))]
        start_tint: Color,
        /// The tint at the end.
        #[export]
        #[init(val = color(Burst::default().tint[1]))]
        end_tint: Color,
        /// One of `ThrongLook`'s `BLEND_` constants.
        #[export]
        #[var(hint = ENUM, hint_string = <Blend as super::Choice>::menu())]
        blend: i64,
        /// As a look's `layer`.
        #[export(range = (0.0, 255.0))]
        #[init(val = 150)]
        layer: i64,
    }
}

impl ThrongBurst {
    pub fn translate(&self, art: &mut Art) -> Result<Burst> {
        let (blend, columns) = (Blend::read(&self.blend, "blend")?, whole::<u16>(self.hframes, "hframes")?);
        let burst = Burst::default()
            .count(whole(self.count, "count")?)
            .lifetime(self.lifetime.to_array())
            .speed(self.speed.to_array())
            .direction(self.direction.to_array())
            .spread(self.spread)
            .acceleration(self.acceleration.to_array())
            .drag(self.drag)
            .scale(self.scale.to_array())
            .tint([rgba(self.start_tint, "start_tint")?, rgba(self.end_tint, "end_tint")?]);
        // The library checks a burst as it emits it.
        Particles::new(0)?.emit(&burst, [0.0; 2], &mut EffectsBudget::default())?;
        let look = match &self.sheet {
            Some(_) if columns == 0 => return refuse("a burst's hframes is 0"),
            Some(sheet) => {
                let (sheet, paint) = (Picture::of(sheet.clone())?, Paint { blend, ..Paint::default() });
                let frames = (0..self.hframes).map(|place| art.frame(&sheet.cell(columns, 1, place), paint));
                let rate = f32::from(columns) / self.lifetime.x.max(self.lifetime.y).max(1e-3);
                Look::new(Clip::new(frames.collect::<Result<Vec<_>>>()?, rate).looping(false))
            }
            None => Look::new(art.white(blend)?).scale(SQUARE_SIDE),
        };
        Ok(burst.look(art.put(self.to_gd().upcast(), look.blend(blend).layer(whole(self.layer, "layer")?))?))
    }
}

class! {
    /// Numbers that rise from each hit, for `ThrongWorld2D.damage_numbers`.
    ThrongNumbers {
        /// The digits from 0 to 9 in a row, equally wide. With none, the add-on's own, which are 14 pixels high.
        #[export]
        digits: Option<Gd<Texture2D>>,
        /// Multiplies their size.
        #[export]
        #[init(val = 1.0)]
        scale: f32,
        /// Multiplies the digits' colours.
        #[export]
        #[init(val = Color::WHITE)]
        tint: Color,
        /// In place of `tint`, for a critical hit.
        #[export]
        #[init(val = Color::GOLD)]
        critical_tint: Color,
        /// Multiplies `scale`, for a critical hit.
        #[export]
        #[init(val = 1.5)]
        critical_scale: f32,
        /// In place of the other tints, for a hit on the world's goal. Those are shown however crowded the fight is.
        #[export]
        #[init(val = Color::from_rgb(1.0, 0.3, 0.3))]
        goal_tint: Color,
        /// From the hit to where a number starts.
        #[export]
        #[init(val = Vector2::new(0.0, -16.0))]
        offset: Vector2,
        /// Seconds that one lasts.
        #[export]
        #[init(val = NumberStyle::default().lifetime)]
        lifetime: f32,
        /// Pixels that one rises in that time.
        #[export]
        #[init(val = NumberStyle::default().rise)]
        rise: f32,
        /// A hit of less shows no number.
        #[export]
        #[init(val = 0.5)]
        least_damage: f32,
        /// The most that show at once. As they near it, a spread of the hits is shown.
        #[export(range = (0.0, 1000.0, or_greater))]
        #[init(val = 100)]
        max_count: i64,
        /// As a look's `layer`.
        #[export(range = (0.0, 255.0))]
        #[init(val = NumberStyle::default().layer.into())]
        layer: i64,
    }
}

impl ThrongNumbers {
    pub fn translate(&self, art: &mut Art) -> Result<Numbers> {
        let style = Numbers::style(art, self.digits.as_ref())?;
        let style = style.scale(style.scale * self.scale).lifetime(self.lifetime).rise(self.rise);
        let cap = whole::<u16>(self.max_count, "max_count")?.into();
        Ok(Numbers {
            pool: DamageNumbers::new(style.layer(whole(self.layer, "layer")?), cap)?,
            cap,
            tint: rgba(self.tint, "tint")?,
            critical_tint: rgba(self.critical_tint, "critical_tint")?,
            critical_scale: size(self.critical_scale, "critical_scale")?,
            goal_tint: rgba(self.goal_tint, "goal_tint")?,
            offset: reach(self.offset, "offset")?,
            least_damage: size(self.least_damage, "least_damage")?,
        })
    }
}

class! {
    /// A line that flashes and fades: a `ThrongWeapon`'s to its target, or a projectile's look's from victim to victim.
    ThrongLightning {
        /// The colour of its whole width.
        #[export]
        #[init(val = Color::from_rgba(0.4, 0.65, 1.0, 0.7))]
        color: Color,
        /// The colour of its middle third.
        #[export]
        #[init(val = Color::WHITE)]
        core_color: Color,
        /// In pixels.
        #[export]
        #[init(val = 3.0)]
        width: f32,
        /// How far it strays to either side, in pixels. With 0 it is a straight beam.
        #[export]
        #[init(val = 6.0)]
        jitter: f32,
        /// Seconds that it lasts.
        #[export]
        #[init(val = 0.2)]
        lifetime: f32,
        /// Moves both ends, as from the feet to the chest.
        #[export]
        offset: Vector2,
        /// If not 0, it strikes from this many pixels above its target.
        #[export]
        sky_height: f32,
        /// As a look's `layer`.
        #[export(range = (0.0, 255.0))]
        #[init(val = 160)]
        layer: i64,
    }
}

impl ThrongLightning {
    pub fn translate(&self, art: &mut Art) -> Result<Lightning> {
        Ok(Lightning {
            white: art.white(Blend::Alpha)?,
            colors: [rgba(self.color, "color")?, rgba(self.core_color, "core_color")?],
            width: size(self.width, "width")?,
            jitter: size(self.jitter, "jitter")?,
            lifetime: size(self.lifetime, "lifetime")?,
            offset: reach(self.offset, "offset")?,
            sky_height: size(self.sky_height, "sky_height")?,
            layer: whole(self.layer, "layer")?,
        })
    }
}

class! {
    /// A tint for the agents that are under an effect, for `ThrongWorld2D.status_tints`.
    ThrongStatusTint {
        /// It is for those with any of these, which are `ThrongEffect`'s `STATUSES_` constants and its tags.
        #[export]
        #[var(hint = FLAGS, hint_string = super::mirror::status_menu())]
        #[init(val = Statuses::SLOW.show())]
        statuses: i64,
        /// Multiplies their colours.
        #[export]
        #[init(val = Color::SKY_BLUE)]
        tint: Color,
    }
}

#[godot_api(secondary)]
impl ThrongStatusTint {
    /// A tint for those with any of `statuses`.
    #[func]
    fn of(statuses: i64, tint: Color) -> Gd<Self> {
        super::made(|it: &mut Self| (it.statuses, it.tint) = (statuses, tint))
    }
}

impl ThrongStatusTint {
    pub fn translate(&self) -> Result<(Statuses, [u8; 4])> {
        Ok((Statuses::read(&self.statuses, "statuses")?, rgba(self.tint, "tint")?))
    }
}

fn reach(offset: Vector2, name: &str) -> Result<Vector2> {
    point(offset, name)?.into_iter().try_for_each(|side| size(side.abs(), name).map(drop)).map(|()| offset)
}
