//! Godot gives a canvas item only the first few lights that touch it, so a batch under more is split by place.

use super::scenery::Sight;
use crate::convert::{Result, vector};
use godot::prelude::*;
use throng::draw::{Camera, DrawList, Instance, TextureId};

pub const MOST_LIGHTS: usize = 15;
/// A batch is halved at most this many times over.
const DEEPEST: u32 = 8;

#[derive(Default)]
pub struct Splitter {
    /// Each instance's bounds, and its place in the batch.
    boxes: Vec<(Rect2, usize)>,
    /// Each instance's part.
    parts: Vec<u32>,
    /// With a part as a texture, it orders the parts so that what overlaps is drawn as it was.
    list: DrawList,
    gathered: Vec<Instance>,
}

impl Splitter {
    /// Calls `draw` with runs of instances, back to front, and the rectangle that each is to be culled and lit by.
    pub fn split(&mut self, all: &[Instance], sight: &Sight, mut draw: impl FnMut(&[Instance], Rect2)) -> Result<()> {
        if sight.lights.len() <= MOST_LIGHTS {
            draw(all, sight.bounds);
            return Ok(());
        }
        let Self { boxes, parts, list, gathered } = self;
        boxes.clear();
        boxes.extend(all.iter().map(bounds_of).zip(0..));
        parts.resize(all.len(), 0);
        let whole = union(boxes.iter().map(|&(bounds, _)| bounds));
        if !divide(boxes, &sight.lights, 1, parts) {
            draw(all, whole);
            return Ok(());
        }
        list.begin(&Camera::new(whole.center().to_array(), whole.size.to_array()), 1.0)?;
        for ((instance, &part), place) in all.iter().zip(&*parts).zip(0u32..) {
            let named = Instance { source: [place as u16, (place >> 16) as u16, 0, 0], ..*instance };
            list.add_instances(0, TextureId(part), [0.0; 2], &[named])?;
        }
        list.finish();
        for batch in list.batches() {
            let named = &list.instances()[batch.range.start as usize..batch.range.end as usize];
            gathered.clear();
            gathered.extend(named.iter().map(|it| all[usize::from(it.source[0]) | usize::from(it.source[1]) << 16]));
            draw(gathered, union(gathered.iter().map(bounds_of)));
        }
        Ok(())
    }
}

/// Notes the part of each box, and tells whether there are several. `part` is a place in a binary tree, from 1.
fn divide(boxes: &mut [(Rect2, usize)], lights: &[Rect2], part: u32, parts: &mut [u32]) -> bool {
    let whole = union(boxes.iter().map(|&(bounds, _)| bounds));
    let lights: Vec<_> = lights.iter().copied().filter(|light| light.intersects(whole)).collect();
    let middles = union(boxes.iter().map(|(bounds, _)| Rect2::new(bounds.center(), Vector2::ZERO)));
    let everywhere = lights.iter().filter(|light| light.encloses(middles)).count();
    // Strips across keep the order of y as it is, so they cost a draw call each. Cuts down the screen cost more.
    let axis = usize::from(middles.size.y * 4.0 >= middles.size.x);
    let is_first = |(bounds, _): &(Rect2, usize)| bounds.center().to_array()[axis] <= middles.center().to_array()[axis];
    let first = boxes.iter().filter(|it| is_first(it)).count();
    if lights.len() <= MOST_LIGHTS || everywhere >= MOST_LIGHTS || part >> DEEPEST > 0 || first == boxes.len() {
        boxes.iter().for_each(|&(_, place)| parts[place] = part);
        return false;
    }
    boxes.select_nth_unstable_by_key(first, |it| !is_first(it));
    let (low, high) = boxes.split_at_mut(first);
    divide(low, &lights, 2 * part, parts);
    divide(high, &lights, 2 * part + 1, parts);
    true
}

fn bounds_of(instance: &Instance) -> Rect2 {
    let [across, down, center] = instance.transform(false).map(vector);
    let size = across.abs() + down.abs();
    // For its outline, and for snapping.
    Rect2::new(center - size / 2.0, size).grow(1.0)
}

fn union(boxes: impl Iterator<Item = Rect2>) -> Rect2 {
    boxes.reduce(Rect2::merge).unwrap_or_default()
}
