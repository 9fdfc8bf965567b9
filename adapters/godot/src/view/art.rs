//! Looks, and the textures and materials that their frames are on.

use super::atlas::{Atlas, Picture};
use super::effects::Effects;
use super::quads;
use crate::convert::{Result, refuse, required, whole};
use godot::classes::image::Format;
use godot::classes::{Image, ImageTexture, RenderingServer, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use throng::draw::{Blend, DrawList, DrawSettings, Frame, Look, LookId, PaletteId, TextureId};
use throng::{Handle, HandleMark, Looks, Style, World};

const INCLUDE: &str = include_str!("../../addons/throng/throng.gdshaderinc");

/// What a batch is drawn with. A `TextureId` names one of these, so another material also starts another batch.
pub struct Surface {
    pub texture: Gd<Texture2D>,
    pub material: Gd<ShaderMaterial>,
    /// `None` if the material is the game's.
    blend: Option<Blend>,
}

impl Surface {
    pub fn draws_outlines(&self) -> bool {
        self.blend.is_some() || self.material.get_shader().is_some_and(|it| it.get_code().contains("THRONG_OUTLINE"))
    }
}

/// How a picture is put on the screen.
#[derive(Clone, Copy, Default)]
pub struct Paint<'a> {
    pub blend: Blend,
    /// In place of `blend`.
    pub material: Option<&'a Gd<ShaderMaterial>>,
    pub palette: Option<&'a Gd<Texture2D>>,
}

#[derive(Default)]
pub struct Art {
    pub list: DrawList,
    pub looks: Looks,
    pub effects: Effects,
    pub surfaces: Vec<Surface>,
    /// The last spawned of the agents that were given a style.
    youngest_styled: Handle,
    by_sprite: HashMap<u32, LookId>,
    /// The Resource that each look was made from, by the look's number. It keeps the look's frames in the atlas.
    owners: Vec<Gd<Resource>>,
    materials: HashMap<Blend, Gd<ShaderMaterial>>,
    atlas: Option<Rc<RefCell<Atlas>>>,
    white: Option<Gd<Texture2D>>,
    /// Checks frames, but packs none and touches no material.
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
        let (materials, atlas, white) = (self.materials.clone(), self.atlas.clone(), self.white.clone());
        Ok(Self { materials, atlas, white, ..Self::new(self.list.settings())? })
    }

    /// Adds the look of a Resource, or changes it for all that have it.
    pub fn put(&mut self, owner: Gd<Resource>, look: Look) -> Result<LookId> {
        // The atlas holds the swapped colours, so a palette only lets the row through, and one serves all.
        let look = look.palette(PaletteId(0));
        match self.owners.iter().position(|known| *known == owner).map(|place| LookId(place as u32)) {
            Some(id) => self.list.replace_look(id, look).map(|()| id),
            None => self.list.add_look(look).inspect(|_| self.owners.push(owner)),
        }
    }

    pub fn add_look(&mut self, sprite: u32, owner: Gd<Resource>, look: Look) -> Result<()> {
        let look = self.put(owner, look)?;
        self.by_sprite.insert(sprite, look);
        self.looks.set_sprite(sprite, look)
    }

    pub fn look(&self, sprite: u32) -> Option<LookId> {
        self.by_sprite.get(&sprite).copied()
    }

    /// The Resource that a look was made from.
    pub fn owner(&self, look: LookId) -> Option<InstanceId> {
        self.owners.get(look.0 as usize).map(Gd::instance_id_unchecked)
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

    /// A frame whose `source` has, in place of its corner, its [numbers](quads::numbered) in the atlas's table.
    pub fn frame(&mut self, picture: &Picture, paint: Paint) -> Result<Frame> {
        let size = picture.texels().size;
        let (width, height) = (whole(size.x.into(), "a frame's width")?, whole(size.y.into(), "a frame's height")?);
        let frame = Frame::new(TextureId(0), [0, 0, width, height]).pivot(picture.pivot.to_array());
        let includes = |it: &Gd<ShaderMaterial>| it.get_shader().is_some_and(|it| it.get_code().contains("#include"));
        if !paint.material.is_none_or(includes) {
            return refuse("the material's shader must include res://addons/throng/throng.gdshaderinc");
        }
        // A dedicated server's textures have no pixels to swap.
        let is_stripped = |texture: &Gd<Texture2D>| texture.get_class() == "PlaceholderTexture2D";
        let palette = paint.palette.filter(|palette| !is_stripped(palette) && !is_stripped(&picture.texture));
        Atlas::check(picture, palette)?;
        if self.is_unseen {
            return Ok(frame);
        }
        let shared = self.atlas.get_or_insert_with(Atlas::shared).clone();
        let mut atlas = shared.borrow_mut();
        let (texture, entry) = atlas.add(picture, palette)?;
        let frame = frame.texture(self.surface(texture, paint, atlas.table()));
        let frame = frame.source(quads::numbered(entry.numbers, [width, height]));
        let pixels = self.list.settings().burying.and_then(|_| atlas.pixels(picture)).map(|image| image.get_data());
        Ok(pixels.map_or(frame, |bytes| {
            let bytes = bytes.as_slice();
            frame.find_core(|x, y| bytes.get((y * u32::from(width) + x) as usize * 4 + 3).copied().unwrap_or(0))
        }))
    }

    /// A white texel, for bars and lines.
    pub fn white(&mut self, blend: Blend) -> Result<Frame> {
        if self.white.is_none() {
            let image = Image::create_from_data(1, 1, false, Format::L8, &PackedByteArray::from([255]));
            self.white = image.and_then(|image| ImageTexture::create_from_image(&image)).map(Gd::upcast);
        }
        let white = Picture::of(required(self.white.clone(), "a white texture")?)?;
        self.frame(&white, Paint { blend, ..Paint::default() })
    }

    /// Hands new frames to the renderer.
    pub fn upload(&self) {
        self.atlas.iter().for_each(|atlas| atlas.borrow_mut().upload());
    }

    fn surface(&mut self, texture: Gd<Texture2D>, Paint { blend, material, .. }: Paint, table: Rid) -> TextureId {
        let is_same =
            |it: &Surface| it.texture == texture && material.map_or(it.blend == Some(blend), |own| it.material == *own);
        TextureId(self.surfaces.iter().position(is_same).unwrap_or_else(|| {
            let blend = Some(blend).filter(|_| material.is_none());
            let material = material.cloned().unwrap_or_else(|| self.material(blend.unwrap_or_default()));
            // Through the server, so that the editor never saves the table into the game's material.
            RenderingServer::singleton().material_set_param(material.get_rid(), "throng_table", &table.to_variant());
            self.surfaces.push(Surface { texture, material, blend });
            self.surfaces.len() - 1
        }) as u32)
    }

    fn material(&mut self, blend: Blend) -> Gd<ShaderMaterial> {
        let made = || {
            let (mode, last) = match blend {
                Blend::Add => ("blend_add", ""),
                Blend::Multiply => ("blend_mul", "COLOR.rgb = mix(vec3(1.0), COLOR.rgb, COLOR.a);"),
                _ => ("blend_mix", ""),
            };
            let body = format!("COLOR.rgb = mix(COLOR.rgb, vec3(1.0), throng_flash);\nTHRONG_OUTLINE\n{last}");
            let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
            shader.set_code(&format!(
                "shader_type canvas_item;\nrender_mode {mode};\n{INCLUDE}\nvoid fragment() {{\n{body}\n}}"
            ));
            material.set_shader(&shader);
            material
        };
        self.materials.entry(blend).or_insert_with(made).clone()
    }
}
