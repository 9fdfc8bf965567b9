//! Dropping sprites that are all but hidden.

mod coverage;
mod memory;
mod verdict;

use glam::Vec2;
pub(super) use verdict::Verdict;

use super::Instance;
use super::catalog::Catalog;
use super::item::{Item, Template};
use super::stage::Staging;
use super::view::{View, half_bounds, transposed};
use crate::geometry::turn;
use crate::macros::reserve_total;
use coverage::{Cells, Coverage};
use memory::{Memory, Record};

/// A sprite or a bar that comes back stays for at least this many frames.
const HOLD_FRAMES: u8 = 30;
/// A sprite that is showing, and only just covered, is hidden once it has been so for this many frames on end.
const GRACE_FRAMES: u8 = 30;

definition! {
    /// When a sprite counts as hidden. Cover is the number of drawn, opaque cores in front of a cell.
    ///
    /// So that nothing blinks, a sprite that is showing is hidden only under one more layer, or after 30 frames of
    /// cover. A hidden one comes back only when a gap reaches past the outermost cells of its core, and then stays for
    /// at least 30 frames.
    #[derive(Copy)]
    pub struct Burying {
        /// The edge of a cell, in world units. About an eighth of a common sprite's width suits.
        #[range("burying's cell_size", 1e-9, 1e9)]
        pub cell_size: f32 = 4.0,
        /// Layers over the middle of a sprite that hide its bar.
        #[range("bar_layers", 1, 15)]
        pub bar_layers: u8 = 1,
        /// Layers over the whole of a sprite's core that hide it, with its shadow and bar.
        #[range("sprite_layers", 1, 15)]
        pub sprite_layers: u8 = 1,
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Burier {
    /// By item.
    pub(super) verdicts: Vec<Verdict>,
    /// The sorted items, less the hidden.
    pub(super) shown: Vec<u32>,
    coverage: Coverage,
    memory: Memory,
}

heap_bytes!(Burier { verdicts, shown, coverage, memory });

impl Burier {
    pub(super) fn bury(&mut self, rules: &Burying, catalog: &Catalog, stage: &Staging, order: &[u32]) {
        let most_layers = rules.bar_layers.max(rules.sprite_layers + 1);
        let (view, items) = (&stage.lens.view, stage.items(catalog));
        self.coverage.clear(view, rules.cell_size, most_layers);
        self.memory.next_frame(order.len());
        self.verdicts.clear();
        self.verdicts.resize(stage.places(), Verdict::Whole);
        for &item in order.iter().rev() {
            let (quad, place) = (items.quad(item), item as usize);
            let footprint = Footprint::new(&quad.instance(view), quad.template, view);
            if !quad.item.has(Item::EXEMPT) {
                let name = stage.columns.ids[place];
                let tested = self.coverage.nearest_cells(footprint.tested);
                let record = self.judge(rules, tested, self.memory.recall(name));
                self.memory.note(name, record);
                self.verdicts[place] = record.verdict;
            }
            if let Some(core) = footprint.core.filter(|_| self.verdicts[place] != Verdict::Hidden) {
                self.coverage.add(core);
            }
        }
        self.shown.clear();
        reserve_total(&mut self.shown, order.len());
        self.shown.extend(order.iter().filter(|&&item| self.verdicts[item as usize] != Verdict::Hidden));
    }

    /// Whatever is decided for a new sprite is decided again if nothing moves.
    #[inline]
    fn judge(&self, rules: &Burying, core: Cells, last: Option<Record>) -> Record {
        let (inner, before) = (core.shrunk(), last.map(|last| last.verdict));
        let countdown = last.map_or(0, |last| last.countdown.saturating_sub(1));
        let held = countdown > GRACE_FRAMES;
        let covered =
            self.coverage.covers(if before == Some(Verdict::Hidden) { inner } else { core }, rules.sprite_layers);
        if covered && (countdown == 0 || !held && self.coverage.covers(core, rules.sprite_layers + 1)) {
            return Record { verdict: Verdict::Hidden, countdown: 0 };
        }
        let bar_hidden = match before {
            Some(Verdict::Hidden | Verdict::WithoutBar) => self.coverage.covers(inner.shrunk(), rules.bar_layers),
            Some(Verdict::Whole) | None => !held && self.coverage.covers(inner, rules.bar_layers),
        };
        let verdict = if bar_hidden { Verdict::WithoutBar } else { Verdict::Whole };
        let came_back = before.is_some_and(|before| before < verdict);
        let renewed = if covered { 0 } else { GRACE_FRAMES };
        Record { verdict, countdown: if came_back { HOLD_FRAMES + GRACE_FRAMES } else { countdown.max(renewed) } }
    }

    /// For a frame without burying, after which what was remembered is stale.
    pub(super) fn forget(&mut self) {
        self.memory.next_frame(0);
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.verdicts, total);
        reserve_total(&mut self.shown, total);
        self.memory.reserve(total);
    }
}

/// Two upright boxes in the world, each as its lowest and highest corner.
struct Footprint {
    /// What must be covered for the sprite to be hidden.
    tested: [Vec2; 2],
    /// What it covers in turn.
    core: Option<[Vec2; 2]>,
}

impl Footprint {
    #[inline]
    fn new(instance: &Instance, template: &Template, view: &View) -> Self {
        let around = |center: Vec2, half: Vec2| [center - half, center + half];
        let (center, size, bounds) = (Vec2::from(instance.position), Vec2::from(instance.size), half_bounds(instance));
        if template.core_size == Vec2::ZERO {
            return Self { tested: around(center, bounds), core: None };
        }
        let mut offset = view.orient(template.core_offset, instance.flips) * size;
        let mut half = transposed(template.core_size, instance.flips) * size * 0.5;
        if instance.rotation != 0.0 {
            offset = turn(instance.rotation).rotate(offset);
            // The square inside the circle inside the core is opaque at any angle.
            half = Vec2::splat(half.min_element() * std::f32::consts::FRAC_1_SQRT_2);
        }
        let core = around(center + offset, half);
        // A small core, such as a tree's trunk, does not speak for the whole image. A large one must, even if it is
        // off centre, or a sprite could not be hidden by its own twin on the same spot.
        let middle = around(center, bounds * 0.5);
        let is_small = half.element_product() < bounds.element_product() * 0.25;
        let tested = if is_small { [core[0].min(middle[0]), core[1].max(middle[1])] } else { core };
        Self { tested, core: (instance.tint[3] == u8::MAX).then_some(core) }
    }
}
