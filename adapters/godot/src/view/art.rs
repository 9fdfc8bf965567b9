//! Looks, and the textures and materials that their frames are on.

use crate::convert::{Result, refuse, required, whole};
use crate::definitions::Picture;
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;
use std::collections::HashMap;
use throng::draw::{Blend, DrawList, DrawSettings, Frame, Look, LookId, TextureId};
use throng::{Handle, HandleMark, Looks, Style, World};

const INCLUDE: &str = include_str!("../../addons/throng/throng.gdshaderinc");
/// The uniform in [`INCLUDE`] that lists a material's frames, and its length.
const FRAMES: &str = "throng_frames";
const MOST_FRAMES: usize = 768;
/// In texels. Without it, a pixel on the very edge of a sprite may show the next frame on the sheet.
const INSET: f32 = 1.0 / 64.0;

/// What a batch is drawn with. A `TextureId` names one of these, so another material also starts another batch.
pub struct Surface {
    pub texture: Gd<Texture2D>,
    pub material: Gd<ShaderMaterial>,
    /// `None` if the material is the game's.
    blend: Option<Blend>,
    /// Read back only for burying.
    image: Option<Gd<Image>>,
}

#[derive(Default)]
pub struct Art {
    pub list: DrawList,
    pub looks: Looks,
    pub surfaces: Vec<Surface>,
    /// The last spawned of the agents that were given a style.
    youngest_styled: Handle,
    by_sprite: HashMap<u32, LookId>,
    shaders: HashMap<Blend, Gd<Shader>>,
    white: Option<Gd<Texture2D>>,
    /// Checks frames, but touches no material.
    is_unseen: bool,
}

impl Art {
    pub fn new(settings: DrawSettings) -> Result<Self> {
        Ok(Self { list: DrawList::new(settings)?, ..Self::default() })
    }

    pub fn unseen() -> Self {
        Self { is_unseen: true, ..Self::default() }
    }

    pub fn emptied(&self) -> Result<Self> {
        Ok(Self { shaders: self.shaders.clone(), ..Self::new(self.list.settings())? })
    }

    pub fn add_look(&mut self, sprite: u32, look: Look) -> Result<()> {
        let look = self.list.add_look(look)?;
        self.by_sprite.insert(sprite, look);
        self.looks.set_sprite(sprite, look)
    }

    pub fn look(&self, sprite: u32) -> Option<LookId> {
        self.by_sprite.get(&sprite).copied()
    }

    pub fn set_style(&mut self, world: &World, agent: Handle, style: Style) -> Result<usize> {
        self.youngest_styled = self.youngest_styled.max(agent);
        self.looks.set_style(world, agent, style)
    }

    /// After a rollback, drops the styles of the spawns that it undid, whose handles will be given out again.
    pub fn forget_the_unborn(&mut self, world: &World) -> Result<()> {
        if !HandleMark::default().is_foreign(self.youngest_styled.to_bits(), world.spawns()) {
            return Ok(());
        }
        let styles = world.agents().map(|agent| (agent.handle, self.looks.style(agent.handle)));
        let kept: Vec<_> = styles.filter(|(_, style)| *style != Style::default()).collect();
        self.looks.forget_agents();
        self.youngest_styled = Handle::NONE;
        kept.into_iter().try_for_each(|(agent, style)| self.set_style(world, agent, style).map(drop))
    }

    /// A frame whose `source` begins, in place of its left edge, with its number in the material's list.
    ///
    /// The Compatibility renderer keeps an instance's data in four 16-bit floats, which have no room for a rectangle.
    pub fn frame(&mut self, picture: &Picture, material: Option<&Gd<ShaderMaterial>>, blend: Blend) -> Result<Frame> {
        let Rect2 { position, size } = picture.region;
        let (width, height) = (whole(size.x as i64, "a frame's width")?, whole(size.y as i64, "a frame's height")?);
        let mut frame = Frame::new(TextureId(0), [0, 0, width, height]).pivot(picture.pivot.to_array());
        if material.is_some_and(|it| it.get_shader().is_none_or(|shader| !shader.get_code().contains("#include"))) {
            return refuse("the material's shader must include res://addons/throng/throng.gdshaderinc");
        }
        if self.is_unseen {
            return Ok(frame);
        }
        let place = self.surface(&picture.texture, material, blend);
        let (surface, whole_size) = (&mut self.surfaces[place], picture.texture.get_size());
        let inner = picture.region.grow(-INSET);
        let (corner, extent) = (inner.position / whole_size, inner.size / whole_size);
        frame.texture = TextureId(place as u32);
        frame.source[0] = list_frame(&mut surface.material, Vector4::new(corner.x, corner.y, extent.x, extent.y))?;
        let is_readable =
            |image: &&Gd<Image>| Rect2::new(Vector2::ZERO, image.get_size().to_vector2()).encloses(picture.region);
        Ok(surface.image.as_ref().filter(is_readable).map_or(frame, |image| {
            frame.find_core(|x, y| image.get_pixel(position.x as i32 + x as i32, position.y as i32 + y as i32).a8())
        }))
    }

    /// A white texel, for bars.
    pub fn white(&mut self) -> Result<Frame> {
        if self.white.is_none() {
            let image = Image::create_from_data(1, 1, false, Format::L8, &PackedByteArray::from([255]));
            self.white = image.and_then(|image| ImageTexture::create_from_image(&image)).map(Gd::upcast);
        }
        self.frame(&Picture::of(required(self.white.clone(), "a white texture")?)?, None, Blend::Alpha)
    }

    fn surface(&mut self, texture: &Gd<Texture2D>, material: Option<&Gd<ShaderMaterial>>, blend: Blend) -> usize {
        let is_same = |it: &Surface| {
            it.texture == *texture && material.map_or(it.blend == Some(blend), |own| it.material == *own)
        };
        self.surfaces.iter().position(is_same).unwrap_or_else(|| {
            let image = self.list.settings().burying.and_then(|_| texture.get_image()).filter(|it| !it.is_compressed());
            let (material, blend) =
                material.map_or_else(|| (self.material(blend), Some(blend)), |own| (own.clone(), None));
            self.surfaces.push(Surface { texture: texture.clone(), material, blend, image });
            self.surfaces.len() - 1
        })
    }

    fn material(&mut self, blend: Blend) -> Gd<ShaderMaterial> {
        let shader = self.shaders.entry(blend).or_insert_with(|| {
            let (mode, whitening) = match blend {
                Blend::Add => ("blend_add", "throng_flash"),
                Blend::Multiply => ("blend_mul", "max(throng_flash, 1.0 - COLOR.a)"),
                _ => ("blend_mix", "throng_flash"),
            };
            let fragment = format!("void fragment() {{ COLOR.rgb = mix(COLOR.rgb, vec3(1.0), {whitening}); }}");
            let mut shader = Shader::new_gd();
            shader.set_code(&format!("shader_type canvas_item;\nrender_mode {mode};\n{INCLUDE}\n{fragment}"));
            shader
        });
        let mut material = ShaderMaterial::new_gd();
        material.set_shader(&*shader);
        material
    }
}

/// The list is kept in the material itself, so that worlds which share one agree on it.
fn list_frame(material: &mut ShaderMaterial, frame: Vector4) -> Result<u16> {
    let mut frames: PackedVector4Array = material.get_shader_parameter(FRAMES).try_to().unwrap_or_default();
    // The inspector may have saved the whole list, padded with zeros.
    frames.resize(frames.as_slice().iter().take_while(|&&known| known != Vector4::ZERO).count());
    if let Some(place) = frames.find(frame, None) {
        return Ok(place as u16);
    }
    if frames.len() == MOST_FRAMES {
        return refuse(format!("a texture or a material has over {MOST_FRAMES} frames"));
    }
    frames.push(frame);
    material.set_shader_parameter(FRAMES, &frames.to_variant());
    Ok(frames.len() as u16 - 1)
}
