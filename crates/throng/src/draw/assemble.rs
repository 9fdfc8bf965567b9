//! Putting the frame together: sorted sprites, their shadows and bars, and the host's cuts.

use super::batcher::Batcher;
use super::bury::Verdict;
use super::catalog::Catalog;
use super::sort::Key;
use super::stage::{Extras, NONE, Stage};
use super::{DrawSettings, Instance};
use crate::exec::prefetch;
use crate::macros::{heap_bytes, reserve_total};

/// Sorted items lie all over memory, so each is asked for this many items before it is needed.
const AHEAD: usize = 32;

/// A place in the draw order where the host draws something of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) key: Key,
    pub(super) id: u64,
}

/// Everything that a frame is made from.
pub(super) struct Parts<'a> {
    pub(super) settings: &'a DrawSettings,
    pub(super) catalog: &'a Catalog,
    pub(super) stage: &'a Stage,
    /// What is to be drawn, back to front.
    pub(super) shown: &'a [Key],
    /// By item; empty without burying.
    pub(super) verdicts: &'a [Verdict],
    /// Back to front.
    pub(super) cuts: &'a [Cut],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Assembler {
    pub(super) batcher: Batcher,
    /// For each item, its place in the stage's extras, or `NONE`.
    extras_places: Vec<u32>,
    /// Of the sprites that are shown, back to front.
    extras: Vec<Extras>,
}

impl Assembler {
    pub(super) fn assemble(&mut self, parts: &Parts) {
        let Parts { settings, catalog, stage, mut shown, mut cuts, .. } = *parts;
        self.gather_extras(parts);
        self.batcher.clear();
        let mut band = 0;
        for layer in 0..=u8::MAX {
            let mut sprites = take_while(&mut shown, |key| key.layer() == layer);
            let own_cuts = take_while(&mut cuts, |cut| cut.key.layer() == layer);
            if layer == settings.shadow_layer {
                self.batcher.extend(layer, self.extras.iter().filter_map(|extras| shadow(parts, extras)));
            }
            for cut in own_cuts {
                let behind = take_while(&mut sprites, |key| stage.keys.exact[key.item()].rank() <= cut.key.rank());
                self.add_sprites(parts, layer, behind);
                self.batcher.close(&catalog.materials, &stage.view, band);
                band += 1;
            }
            self.add_sprites(parts, layer, sprites);
            if layer == settings.bar_layer {
                self.batcher.extend(layer, self.extras.iter().filter_map(|extras| bar(parts, extras)).flatten());
            }
            if !settings.join_layers || layer == u8::MAX {
                self.batcher.close(&catalog.materials, &stage.view, band);
            }
        }
    }

    pub(super) fn reserve(&mut self, sprites: usize) {
        reserve_total(&mut self.extras_places, sprites);
        reserve_total(&mut self.extras, sprites);
        // A shadow, the sprite, and two for its bar.
        self.batcher.reserve(sprites * 4);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.batcher.heap_bytes() + heap_bytes(&self.extras_places) + heap_bytes(&self.extras)
    }

    fn add_sprites(&mut self, Parts { stage, catalog, .. }: &Parts, layer: u8, keys: &[Key]) {
        let (items, view) = (stage.items.as_slice(), &stage.view);
        let instances = keys.iter().enumerate().map(move |(place, key)| {
            prefetch(keys.get(place + AHEAD).and_then(|key| items.get(key.item())));
            let item = &items[key.item()];
            let template = stage.template(catalog, item);
            (item.instance(template, view), template.material)
        });
        self.batcher.extend(layer, instances);
    }

    fn gather_extras(&mut self, Parts { stage, shown, .. }: &Parts) {
        self.extras.clear();
        if stage.extras.is_empty() {
            return;
        }
        self.extras_places.clear();
        self.extras_places.resize(stage.items.len(), NONE);
        for (place, extras) in (0..).zip(&stage.extras) {
            self.extras_places[extras.item as usize] = place;
        }
        self.extras.extend(shown.iter().filter_map(|key| stage.extras.get(self.extras_places[key.item()] as usize)));
    }
}

fn shadow(parts: &Parts, extras: &Extras) -> Option<(Instance, u32)> {
    let shadow = parts.catalog.entries[extras.look as usize].shadow.as_ref()?;
    Some((extras.shadow(shadow, &parts.stage.view), shadow.material))
}

fn bar(parts: &Parts, extras: &Extras) -> Option<[(Instance, u32); 2]> {
    if parts.verdicts.get(extras.item as usize) == Some(&Verdict::WithoutBar) {
        return None;
    }
    let entry = &parts.catalog.entries[extras.look as usize];
    Some(extras.bar(entry, &parts.stage.view)?.map(|quad| (quad, entry.bar_material)))
}

/// Splits off the front of a slice in which all that `belongs` comes first.
fn take_while<'a, T>(rest: &mut &'a [T], belongs: impl Fn(&T) -> bool) -> &'a [T] {
    let len = if rest.first().is_some_and(&belongs) { rest.partition_point(belongs) } else { 0 };
    let (front, after) = rest.split_at(len);
    *rest = after;
    front
}
