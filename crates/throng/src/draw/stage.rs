//! What has been added to a frame and is in view, in the order of adding.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::block::SpriteWriter;
use super::catalog::{Catalog, Entry};
use super::columns::{Columns, Staged};
use super::item::{Detail, Item, Quad, Template};
use super::posing::Lens;
use super::sort::{Keys, LayerSet, MAX_ITEMS};
use super::sprite::NO_ID;
use super::{Instance, Sprite};
use crate::error::{Error, check_at_most};
use crate::exec::Workers;
use crate::index::cells::LANES;

/// Stands for no place in a list.
pub(super) const NONE: u32 = u32::MAX;
const COUNT: &str = "the number of sprites in view";

/// How much has been staged. An earlier one undoes a refused call.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// Items and gaps.
    places: usize,
    gaps: usize,
    templates: usize,
    /// Sprites and instances added with no id, in view or not.
    unnamed: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Staging {
    pub(super) lens: Lens,
    pub(super) columns: Columns,
    /// Of ready-made instances.
    templates: Vec<Template>,
    mark: Mark,
    /// Every layer that has an item, and perhaps others.
    pub(super) layers: LayerSet,
    /// Whether any item may have a shadow or a bar.
    pub(super) has_extras: bool,
    /// Whether any were added in bulk. Those come in another order each frame, and leave gaps.
    pub(super) is_bulk: bool,
}

heap_bytes!(Staging { lens, columns, templates, mark, layers, has_extras, is_bulk });

impl Staging {
    pub(super) fn clear(&mut self) {
        self.undo(Mark::default());
        (self.layers, self.has_extras, self.is_bulk) = Default::default();
    }

    pub(super) fn mark(&self) -> Mark {
        self.mark
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        self.templates.truncate(mark.templates);
        self.mark = mark;
    }

    /// Items and gaps.
    pub(super) fn places(&self) -> usize {
        self.mark.places
    }

    /// The number of items.
    pub(super) fn visible(&self) -> usize {
        self.mark.places - self.mark.gaps
    }

    pub(super) fn keys(&self) -> Keys<'_> {
        let (Columns { coarse, items, ids, .. }, len) = (&self.columns, self.mark.places);
        let (templates, down) = (&self.templates[..], self.lens.view.down);
        Keys { coarse: &coarse[..len], items: &items[..len], ids: &ids[..len], templates, down }
    }

    pub(super) fn items<'a>(&'a self, catalog: &'a Catalog) -> Items<'a> {
        let Columns { items, details, .. } = &self.columns;
        Items { items, details, templates: &catalog.templates, ready_made: &self.templates }
    }

    #[inline(always)]
    pub(super) fn add_sprite(&mut self, catalog: &Catalog, sprite: &Sprite) -> Result<(), Error> {
        if !sprite.is_ordinary() {
            sprite.check()?;
        }
        let entry = catalog.entry(sprite.look)?;
        let id = self.name(sprite.id);
        self.lens.stage(catalog, entry, sprite, id).map_or(Ok(()), |staged| self.push(&staged))
    }

    /// Adds a ready-made instance, sorted as if it stood at `y`.
    pub(super) fn add_instance(
        &mut self,
        instance: Instance,
        material: u32,
        layer: u8,
        y: f32,
        id: u64,
    ) -> Result<(), Error> {
        let id = self.name(id);
        if !self.lens.view.shows(&instance) {
            return Ok(());
        }
        let (item, template) = Item::ready_made(&instance, material, y, self.templates.len());
        self.templates.push(template);
        self.mark.templates += 1;
        self.push(&Staged { item, detail: template.detail, layer, y, id })
    }

    /// Gets ready for sprites of this look to be added in bulk.
    pub(super) fn expect(&mut self, Entry { look, .. }: &Entry) {
        self.layers.insert(look.layer);
        self.has_extras |= look.shadow.is_some() || look.bar.is_some();
    }

    /// Shares out `count` things among tasks, each of which writes at most a sprite for each thing.
    pub(super) fn add_in_bulk(
        &mut self,
        catalog: &Catalog,
        count: usize,
        workers: Workers<'_>,
        write: impl Fn(Range<usize>, &mut SpriteWriter<'_>) + Sync,
    ) -> Result<(), Error> {
        let task_rows = workers.task_rows(count);
        let end = self.mark.places + count + count.div_ceil(task_rows) * LANES;
        check_at_most(COUNT, end, MAX_ITEMS)?;
        let (mut columns, gaps) = (self.columns.fit(self.mark.places, end), AtomicUsize::new(self.mark.gaps));
        let jobs = (0..count).step_by(task_rows).map(|first| first..count.min(first + task_rows));
        workers.for_each(jobs.map_while(|things| Some((columns.split_off(things.len() + LANES)?, things))), |job| {
            let mut writer = SpriteWriter::new(catalog, &self.lens, workers.simd.level(), job.0);
            write(job.1, &mut writer);
            gaps.fetch_add(writer.finish(), Relaxed);
        });
        (self.mark.places, self.mark.gaps, self.is_bulk) = (end, gaps.into_inner(), true);
        Ok(())
    }

    /// Gives what has no id one that follows the order of adding.
    #[inline(always)]
    fn name(&mut self, id: u64) -> u64 {
        if id != NO_ID {
            return id;
        }
        self.mark.unnamed = self.mark.unnamed.wrapping_add(1);
        NO_ID << 32 | u64::from(self.mark.unnamed)
    }

    #[inline(always)]
    fn push(&mut self, staged: &Staged) -> Result<(), Error> {
        let place = self.mark.places;
        if place >= self.columns.items.len() {
            self.grow()?;
        }
        self.columns.all_mut().set([place; 2], staged, &self.lens.view);
        self.mark.places = place + 1;
        self.layers.insert(staged.layer);
        self.has_extras |= staged.item.has(Item::HAS_SHADOW | Item::HAS_BAR);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        check_at_most(COUNT, self.mark.places + 1, MAX_ITEMS)?;
        self.columns.fit(0, self.mark.places + 1);
        Ok(())
    }
}

/// The staged items and what they refer to.
#[derive(Clone, Copy)]
pub(super) struct Items<'a> {
    pub(super) items: &'a [Item],
    pub(super) details: &'a [Detail],
    pub(super) templates: &'a [Template],
    ready_made: &'a [Template],
}

impl<'a> Items<'a> {
    #[inline(always)]
    pub(super) fn quad(&self, place: u32) -> Quad<'a> {
        let item = &self.items[place as usize];
        let templates = if item.has(Item::READY_MADE) { self.ready_made } else { self.templates };
        let template = &templates[item.template_place()];
        let detail = if item.has(Item::DETAILED) { &self.details[item.detail_place(place)] } else { &template.detail };
        Quad { item, detail, template }
    }
}
