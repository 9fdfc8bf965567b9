//! One task's share of the sorted sprites, and their instances.

use std::ops::Range;

use glam::Vec4;

use super::batcher::Batcher;
use super::bury::Verdict;
use super::catalog::{Catalog, Entry};
use super::item::{Item, PlainInstance, Quad};
use super::stage::Items;
use super::view::View;
use super::{Flips, Instance};
use crate::exec::{prefetch_at, prefetch_stream};
use crate::index::cells::{GROUP, pack_flags, set_bits};

/// Sorted items may lie all over memory, so each is asked for this many items before it is needed.
const AHEAD: usize = 96;
/// Sprites at a time.
const BURST: usize = 256;

/// What instances are made from.
#[derive(Clone, Copy)]
pub(super) struct Sources<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) items: Items<'a>,
    pub(super) view: &'a View,
    /// The items to be drawn, back to front.
    pub(super) shown: &'a [u32],
    /// By item; empty without burying.
    pub(super) verdicts: &'a [Verdict],
}

impl Sources<'_> {
    #[inline(always)]
    fn has(&self, item: u32, flag: u32) -> bool {
        self.items.items[item as usize].has(flag)
    }

    #[inline(always)]
    fn shows_bar(&self, item: u32) -> bool {
        self.has(item, Item::HAS_BAR) && self.verdicts.get(item as usize) != Some(&Verdict::WithoutBar)
    }

    /// Not for a ready-made item.
    #[inline(always)]
    fn entry(&self, quad: Quad<'_>) -> &Entry {
        &self.catalog.entries[quad.template.look.0 as usize]
    }
}

/// Where a piece's instances go.
pub(super) struct Output<'a> {
    pub(super) sprites: &'a mut [Instance],
    pub(super) shadows: &'a mut [Instance],
    pub(super) bars: &'a mut [Instance],
}

/// How many instances of one sort a piece has, and what their materials have in common.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub(super) len: usize,
    /// The bits that any of the materials has, and that all have.
    any: u32,
    all: u32,
}

impl Tally {
    fn of(len: usize) -> Self {
        Self { len, any: 0, all: u32::MAX }
    }

    #[inline(always)]
    fn note(&mut self, material: u32) {
        (self.any, self.all) = (self.any | material, self.all & material);
    }

    /// `materials` has one for each `count` instances, and is read only if they differ.
    fn batch(self, layer: u8, count: usize, materials: impl Iterator<Item = u32>, batcher: &mut Batcher) {
        if self.len == 0 || self.any == self.all {
            batcher.take(layer, self.any, self.len);
        } else {
            materials.for_each(|material| batcher.take(layer, material, count));
        }
    }
}

/// Sprites that follow one another in a layer, with no cut among them.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// Of [`Sources::shown`].
    range: Range<usize>,
    pub(super) layer: u8,
    /// How many cuts come before it.
    pub(super) band: u32,
    pub(super) sprites: Tally,
    pub(super) shadows: Tally,
    pub(super) bars: Tally,
}

heap_bytes!(Piece { range, layer, band, sprites, shadows, bars });

impl Piece {
    pub(super) fn new(range: Range<usize>, layer: u8, band: u32) -> Self {
        Self { sprites: Tally::of(range.len()), range, layer, band, shadows: Tally::of(0), bars: Tally::of(0) }
    }

    pub(super) fn count_extras(&mut self, sources: &Sources) {
        let (mut shadows, mut bars) = (0, 0);
        for item in self.items(sources) {
            shadows += usize::from(sources.has(item, Item::HAS_SHADOW));
            bars += usize::from(sources.shows_bar(item));
        }
        (self.shadows.len, self.bars.len) = (shadows, 2 * bars);
    }

    pub(super) fn write(&mut self, sources: &Sources, output: Output<'_>) {
        let (view, shown) = (sources.view, &sources.shown[self.range.clone()]);
        for (instances, first) in output.sprites.chunks_mut(BURST).zip((0..).step_by(BURST)) {
            write_sprites(sources, &shown[first..], instances, &mut self.sprites);
        }
        for (instance, quad) in output.shadows.iter_mut().zip(self.shadowed(sources)) {
            if let Some(shadow) = &sources.entry(quad).shadow {
                *instance = quad.shadow(shadow, view);
                self.shadows.note(shadow.material);
            }
        }
        for (instances, quad) in output.bars.as_chunks_mut().0.iter_mut().zip(self.barred(sources)) {
            let entry = sources.entry(quad);
            if let Some(bar) = &entry.look.bar {
                *instances = quad.bar(bar, entry.height, view);
                self.bars.note(entry.bar_material);
            }
        }
    }

    pub(super) fn batch_sprites(&self, sources: &Sources, batcher: &mut Batcher) {
        let materials = self.items(sources).map(|item| sources.items.quad(item).template.material);
        self.sprites.batch(self.layer, 1, materials, batcher);
    }

    pub(super) fn batch_shadows(&self, sources: &Sources, layer: u8, batcher: &mut Batcher) {
        let materials = self.shadowed(sources).filter_map(|quad| Some(sources.entry(quad).shadow.as_ref()?.material));
        self.shadows.batch(layer, 1, materials, batcher);
    }

    pub(super) fn batch_bars(&self, sources: &Sources, layer: u8, batcher: &mut Batcher) {
        self.bars.batch(layer, 2, self.barred(sources).map(|quad| sources.entry(quad).bar_material), batcher);
    }

    #[inline(always)]
    fn items<'a>(&self, sources: &Sources<'a>) -> impl Iterator<Item = u32> + use<'a> {
        sources.shown[self.range.clone()].iter().copied()
    }

    #[inline(always)]
    fn shadowed<'a>(&self, sources: &'a Sources<'a>) -> impl Iterator<Item = Quad<'a>> + use<'a> {
        self.items(sources).filter(|&item| sources.has(item, Item::HAS_SHADOW)).map(|item| sources.items.quad(item))
    }

    #[inline(always)]
    fn barred<'a>(&self, sources: &'a Sources<'a>) -> impl Iterator<Item = Quad<'a>> + use<'a> {
        self.items(sources).filter(|&item| sources.shows_bar(item)).map(|item| sources.items.quad(item))
    }
}

/// Writes at most `BURST` instances, for the first items of `shown`.
///
/// Which items are plain cannot be predicted, so all are written as if they were, and then the others again.
fn write_sprites(sources: &Sources<'_>, shown: &[u32], instances: &mut [Instance], tally: &mut Tally) {
    let (Sources { items, view, catalog, .. }, mut flags) = (sources, [0; BURST]);
    let ahead = shown.get(AHEAD..).filter(|ahead| ahead.len() >= instances.len()).unwrap_or(shown);
    let signs = view.signs(Flips::NONE);
    write_as_plain((items.items, &catalog.plain, signs), [shown, ahead], instances, &mut flags, tally);
    let is_other = |flags: u8| u32::from(flags) << 24 & (Item::READY_MADE | Item::TURNED | Item::DETAILED) != 0;
    let mut others = [0; BURST / GROUP];
    for (others, flags) in others.iter_mut().zip(flags.as_chunks_mut().0) {
        flags.iter_mut().for_each(|flags| *flags = u8::from(is_other(*flags)));
        *others = pack_flags(flags);
    }
    let places = |group: usize| set_bits(others[group]).map(move |member| group * GROUP + member);
    let detail_place = |place: usize| items.items[shown[place] as usize].detail_place(shown[place]);
    (0..others.len()).flat_map(places).for_each(|place| prefetch_at(items.details, detail_place(place)));
    for group in 0..others.len() {
        for place in places(group) {
            let quad = items.quad(shown[place]);
            instances[place] = quad.instance(view);
            tally.note(quad.template.material);
        }
    }
}

/// Leaves the top byte of each item's template in `flags`. Apart, so that all it needs stays in registers.
#[inline(never)]
fn write_as_plain(
    (items, plain, signs): (&[Item], &[PlainInstance], Vec4),
    [shown, ahead]: [&[u32]; 2],
    instances: &mut [Instance],
    flags: &mut [u8; BURST],
    tally: &mut Tally,
) {
    let (len, mut materials) = (instances.len().min(BURST), *tally);
    let (shown, ahead) = (&shown[..len], &ahead[..len]);
    for place in 0..len {
        prefetch_at(items, ahead[place] as usize);
        prefetch_stream(instances, place + AHEAD, 1);
        let item = &items[shown[place] as usize];
        flags[place] = (item.template >> 24) as u8;
        if let Some(plain) = plain.get(item.plain_place()) {
            plain.write(item, signs, &mut instances[place]);
            materials.note(plain.material);
        }
    }
    *tally = materials;
}
