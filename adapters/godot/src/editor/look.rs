//! The preview of a `ThrongLook`: its animations side by side, drawn as a world draws them.

use super::preview::{Panel, Subject, fit};
use crate::convert::{Result, vector};
use crate::definitions::{ThrongLook, mix};
use crate::game::Registry;
use crate::view::{Art, Canvas, Sight};
use godot::classes::ProjectSettings;
use godot::classes::canvas_item::TextureFilter;
use godot::prelude::*;
use throng::draw::{Camera, LookId, Pose, Sprite};

/// The look is read this often in a second, since nothing tells of an edit deep inside it.
const READINGS: f32 = 4.0;
/// An animation that does not loop stays this many seconds on its last frame.
const PAUSE: f32 = 0.6;
/// Before the editor's scale. Animations that find no room take turns, of so many seconds.
const NARROWEST_CELL: f32 = 64.0;
const TURN: f32 = 4.0;
/// So that its bar shows.
const HEALTH: f32 = 0.7;

/// The name and the pose of each animation.
type Poses = Vec<(String, Pose)>;

pub struct Animations {
    resource: Gd<ThrongLook>,
    art: Art,
    canvas: Option<Canvas>,
    look: Option<Result<(LookId, Poses)>>,
    reading: u32,
    /// Counts the readings that found a change.
    changes: u64,
}

impl From<Gd<ThrongLook>> for Animations {
    fn from(resource: Gd<ThrongLook>) -> Self {
        Self { resource, art: Art::default(), canvas: None, look: None, reading: u32::MAX, changes: 0 }
    }
}

impl Animations {
    fn read(&mut self) -> Result<(LookId, Poses)> {
        let (resource, mut registry) = (self.resource.bind(), Registry::default());
        let look = resource.translate(&mut self.art, &mut registry)?;
        let has_clip = |pose: Pose| look.clips.get(usize::from(pose.0)).is_some_and(|clip| !clip.frames.is_empty());
        let names = resource.sprite_frames.iter().flat_map(|frames| frames.get_animation_names().to_vec());
        let named = |name: GString| Some((name.to_string(), registry.find_pose(&name.to_string())?));
        let mut poses: Vec<_> = names.filter_map(named).filter(|&(_, pose)| has_clip(pose)).collect();
        if poses.is_empty() {
            poses.push((String::new(), Pose::IDLE));
        }
        let old = self.look.as_ref().and_then(|old| self.art.list.look(old.as_ref().ok()?.0)).cloned();
        let id = self.art.put(self.resource.clone().upcast(), look)?;
        self.changes += u64::from(old.as_ref() != self.art.list.look(id));
        Ok((id, poses))
    }

    /// The sprite of a pose at the origin, and the number of its frame.
    fn sprite(&self, look: LookId, pose: Pose, seconds: f32) -> (Sprite, u64) {
        let clip = self.art.list.look(look).and_then(|look| look.clips.get(usize::from(pose.0)));
        let time = clip.filter(|clip| !clip.looping).map_or(seconds, |clip| seconds % (clip.duration() + PAUSE));
        let frame = clip.and_then(|clip| clip.frame_at(time)).map_or(0, |frame| mix(frame.source.map(u64::from)));
        (Sprite::new(look, [0.0; 2]).pose(pose).time(time).health(HEALTH), frame)
    }

    /// Round every frame, the shadow, the bar and the origin.
    fn bounds(&mut self, id: LookId) -> Result<Rect2> {
        self.art.list.begin(&Camera::new([0.0; 2], [1e9; 2]), 1.0)?;
        self.art.list.add(Sprite::new(id, [0.0; 2]).health(HEALTH))?;
        self.art.list.finish();
        let quads = self.art.list.instances().iter().map(|it| (vector(it.position) - vector(it.size) / 2.0, it.size));
        let frames = self.art.list.look(id).into_iter().flat_map(|look| {
            look.clips.iter().flat_map(|clip| &clip.frames).map(|frame| {
                (-vector(frame.pivot) * look.scale, [2, 3].map(|side| f32::from(frame.source[side]) * look.scale))
            })
        });
        let boxes = quads.chain(frames).map(|(corner, size)| Rect2::new(corner, vector(size)));
        Ok(boxes.fold(Rect2::default(), Rect2::merge).grow(1.0))
    }
}

impl Subject for Animations {
    fn revision(&mut self, seconds: f32) -> u64 {
        let reading = (seconds * READINGS) as u32;
        if std::mem::replace(&mut self.reading, reading) != reading {
            let read = Some(self.read());
            self.changes += u64::from(read != self.look);
            self.look = read;
        }
        let poses = self.look.iter().flatten().flat_map(|(look, poses)| poses.iter().map(|&(_, pose)| (*look, pose)));
        let frames = poses.map(|(look, pose)| self.sprite(look, pose, seconds).1);
        mix(frames.chain([self.changes, (seconds / TURN) as u64]))
    }

    fn draw(&mut self, panel: &mut Panel, seconds: f32) -> Result<()> {
        let Some((look, poses)) = self.look.clone().transpose()? else { return Ok(()) };
        let (bounds, room) = (self.bounds(look)?, panel.room);
        let columns = ((room.size.x / (NARROWEST_CELL * panel.scale)) as usize).clamp(1, poses.len());
        let shown = poses.chunks(columns).cycle().nth((seconds / TURN) as usize).unwrap_or_default();
        let cell = Vector2::new(room.size.x / columns as f32, room.size.y);
        let (mut sprites, mut zoom) = (Vec::new(), 1.0);
        for ((name, pose), column) in shown.iter().zip(0u16..) {
            let room = Rect2::new(room.position + Vector2::RIGHT * cell.x * f32::from(column), cell);
            let room = panel.caption(name, room.grow_individual(0.0, 0.0, -4.0 * panel.scale, 0.0));
            // Pixel art stays even at a whole zoom.
            let origin;
            (zoom, origin) = fit(bounds, room, |zoom| if zoom > 1.0 { zoom.floor() } else { zoom });
            panel.axes(origin.round(), room);
            sprites.push(self.sprite(look, *pose, seconds).0.position((origin.round() / zoom).to_array()));
        }
        let view = Rect2::new(Vector2::ZERO, panel.control.get_size() / zoom);
        self.art.list.begin(&Camera::new(view.center().to_array(), view.size.to_array()), 1.0)?;
        self.art.list.add_all(sprites)?;
        self.art.list.finish();

        let filter =
            ProjectSettings::singleton().get_setting("rendering/textures/canvas_textures/default_texture_filter");
        let filter = if filter.booleanize() { TextureFilter::LINEAR } else { TextureFilter::NEAREST };
        if panel.control.get_texture_filter() != filter {
            panel.control.call_deferred("set_texture_filter", &[filter.to_variant()]);
        }
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(&panel.control));
        canvas.set_zoom(zoom);
        canvas.show(&panel.control.clone().upcast(), &self.art, &[], &Sight { bounds: view, ..Sight::default() })
    }

    fn clear(&mut self) {
        self.canvas = None;
    }
}
