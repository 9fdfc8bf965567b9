//! A horde in a game's own arrays, and the list that a game would build for it by hand.

use throng::draw::{Camera, Clip, DrawList, Facing, Flips, Frame, Instance, Look, LookId, Sprite, TextureId};
use throng::random::Random;

pub const SIDE: u16 = 16;
pub const KINDS: u16 = 4;
pub const FRAMES: u16 = 4;
const FRAMES_PER_SECOND: f32 = 8.0;
/// How far through the step each frame is drawn.
pub const ALPHA: f32 = 0.5;

/// A row of the sheet for each kind.
pub fn looks() -> Vec<Look> {
    let frame = |kind, number| Frame::new(TextureId(0), [number * SIDE, kind * SIDE, SIDE, SIDE]).pivot([8.0, 14.0]);
    let clip = |kind| Clip::new((0..FRAMES).map(|number| frame(kind, number)), FRAMES_PER_SECOND);
    (0..KINDS).map(|kind| Look::new(clip(kind)).facing(Facing::Right)).collect()
}

pub fn with_looks(mut list: DrawList) -> DrawList {
    for look in looks() {
        list.add_look(look).expect("the looks are sound");
    }
    list
}

#[derive(Clone)]
pub struct Horde {
    pub camera: Camera,
    positions: Vec<[f32; 2]>,
    motions: Vec<[f32; 2]>,
    kinds: Vec<u8>,
    ages: Vec<f32>,
}

impl Horde {
    /// Sprites in no order, shoulder to shoulder, all in view, each moving `speed` world units a step.
    pub fn new(count: usize, speed: f32) -> Self {
        let mut random = Random::new(1);
        let half = (count as f32).sqrt() * f32::from(SIDE) / 2.0;
        Self {
            camera: Camera::new([0.0, 0.0], [1024.0, 1024.0]).zoom(512.0 / half),
            positions: (0..count).map(|_| [(); 2].map(|()| random.between(-half, half))).collect(),
            motions: (0..count).map(|_| random.direction().map(|part| part * speed)).collect(),
            kinds: (0..count).map(|_| random.below(KINDS.into()) as u8).collect(),
            ages: (0..count).map(|_| random.unit()).collect(),
        }
    }

    /// Moves everything on, bouncing off the edges of the view.
    pub fn step(&mut self) {
        let half = self.camera.bounds()[1][0];
        for (position, motion) in self.positions.as_flattened_mut().iter_mut().zip(self.motions.as_flattened_mut()) {
            *motion = if (*position + *motion).abs() > half { -*motion } else { *motion };
            *position += *motion;
        }
        self.ages.iter_mut().for_each(|age| *age += 1.0 / 60.0);
    }

    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let columns = self.positions.iter().zip(&self.motions).zip(&self.kinds).zip(&self.ages);
        columns.enumerate().map(|(id, (((&position, &motion), &kind), &age))| {
            Sprite::new(LookId(kind.into()), position).motion(motion).time(age).id(id as u64)
        })
    }

    pub fn draw(&self, list: &mut DrawList) {
        list.begin(&self.camera, ALPHA).expect("the camera is sound");
        list.add_all(self.sprites()).expect("the sprites are sound");
        list.finish();
    }

    fn position(&self, id: usize) -> [f32; 2] {
        [0, 1].map(|axis| self.positions[id][axis] - self.motions[id][axis] * (1.0 - ALPHA))
    }
}

/// Filter, `sort_by` on cached keys, and fill; with its buffers kept from frame to frame.
pub struct PlainList {
    looks: Vec<Look>,
    keys: Vec<(u8, f32, u32)>,
    pub instances: Vec<Instance>,
}

impl PlainList {
    pub fn new() -> Self {
        Self { looks: looks(), keys: Vec::new(), instances: Vec::new() }
    }

    pub fn draw(&mut self, horde: &Horde) {
        let ([low, high], margin) = (horde.camera.bounds(), f32::from(SIDE));
        self.keys.clear();
        self.keys.extend((0..horde.positions.len()).filter_map(|id| {
            let position = horde.position(id);
            let visible =
                (0..2).all(|axis| position[axis] >= low[axis] - margin && position[axis] <= high[axis] + margin);
            visible.then(|| (self.looks[usize::from(horde.kinds[id])].layer, position[1], id as u32))
        }));
        // The sort is stable, so ids break ties without being compared.
        self.keys.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        self.instances.clear();
        self.instances.extend(self.keys.iter().map(|&(.., id)| {
            let id = id as usize;
            let clip = &self.looks[usize::from(horde.kinds[id])].clips[0];
            let frame = &clip.frames[(horde.ages[id] * clip.frames_per_second) as usize % clip.frames.len()];
            let (position, size) = (horde.position(id), [frame.source[2], frame.source[3]].map(f32::from));
            let center = [0, 1].map(|axis| position[axis] + (size[axis] * 0.5 - frame.pivot[axis]));
            Instance { flips: Flips(u8::from(horde.motions[id][0] < 0.0)), ..Instance::new(center, size, frame.source) }
        }));
    }
}
