//! Cutting sorted instances into as few batches as keep the picture the same.

use std::ops::Range;

use super::catalog::Material;
use super::overlap::Overlaps;
use super::view::View;
use super::{Batch, Break, Instance};
use crate::macros::reserve_total;

/// Instances that lie side by side and share a material.
#[derive(Clone, Copy, Debug)]
struct Run {
    /// It ends where the next one starts.
    start: u32,
    material: u32,
    layer: u8,
}

/// Takes instances back to front, a section at a time. No instance moves out of its section.
#[derive(Clone, Debug, Default)]
pub(super) struct Batcher {
    /// As long as any frame has needed. They are all written before the first is taken.
    pub(super) instances: Vec<Instance>,
    /// How many have been taken.
    len: usize,
    pub(super) batches: Vec<Batch>,
    /// Of the open section.
    runs: Vec<Run>,
    /// The batches that the open section is regrouped into.
    groups: Vec<Run>,
    /// For each material, the groups that have it, in rising order.
    groups_by_material: Vec<Vec<u32>>,
    /// Each instance of the open section with its group.
    unplaced: Vec<(Instance, u32)>,
    /// For each group, its size, and then where its next instance goes.
    cursors: Vec<u32>,
    overlaps: Overlaps,
}

heap_bytes!(Batcher { instances, len, batches, runs, groups, groups_by_material, unplaced, cursors, overlaps });

impl Batcher {
    pub(super) fn clear(&mut self) {
        self.len = 0;
        self.batches.clear();
    }

    /// The instances that have been taken.
    pub(super) fn taken(&self) -> &[Instance] {
        &self.instances[..self.len]
    }

    /// Takes the next `count` instances, which share a layer and a material, into the open section.
    #[inline]
    pub(super) fn take(&mut self, layer: u8, material: u32, count: usize) {
        if count > 0 && self.runs.last().is_none_or(|last| last.material != material) {
            self.runs.push(Run { start: self.len as u32, material, layer });
        }
        self.len += count;
    }

    /// Ends the open section and makes its batches.
    pub(super) fn close(&mut self, materials: &[Material], view: &View, band: u32) {
        self.join_runs(materials);
        if self.runs.len() > 2 {
            self.regroup(materials.len(), view);
        }
        let section = self.batches.len();
        for (Run { material, layer, .. }, range) in with_ranges(&self.runs, self.len) {
            let Material { texture, blend, palette } = materials[material as usize];
            let reason = match self.batches.last() {
                None => Break::First,
                Some(last) if last.band != band => Break::Cut,
                Some(_) if self.batches.len() == section => Break::Layer,
                Some(last) if last.texture != texture => Break::Texture,
                Some(last) if last.blend != blend => Break::Blend,
                Some(_) => Break::Palette,
            };
            self.batches.push(Batch { texture, blend, palette, range, layer, band, reason });
        }
        self.runs.clear();
    }

    pub(super) fn reserve(&mut self, total: usize) {
        reserve_total(&mut self.instances, total);
    }

    /// Joins neighbouring runs that can share a batch. What needs no palette can be drawn with any, so it takes that
    /// of the nearest run before it with the same texture and blend, or else after it.
    fn join_runs(&mut self, materials: &[Material]) {
        if self.runs.iter().any(|run| materials[run.material as usize].palette.is_some()) {
            lend_palettes(self.runs.iter_mut(), materials, &mut self.cursors);
            lend_palettes(self.runs.iter_mut().rev(), materials, &mut self.cursors);
        }
        self.runs.dedup_by_key(|run| run.material);
    }

    /// Moves each instance to the earliest group of its material that is not behind anything it overlaps.
    fn regroup(&mut self, materials: usize, view: &View) {
        let start = self.runs[0].start;
        self.overlaps.clear(view, &self.instances[start as usize..self.len]);
        self.cursors.clear();
        self.groups.clear();
        self.groups_by_material.iter_mut().for_each(Vec::clear);
        self.groups_by_material.resize(materials.max(self.groups_by_material.len()), Vec::new());
        self.unplaced.clear();
        for (run, range) in with_ranges(&self.runs, self.len) {
            let own = &mut self.groups_by_material[run.material as usize];
            for instance in &self.instances[range.start as usize..range.end as usize] {
                let group = self.overlaps.place(instance, |earliest| {
                    own.get(own.partition_point(|&group| group < earliest)).copied().unwrap_or_else(|| {
                        own.push(self.groups.len() as u32);
                        self.groups.push(run);
                        self.cursors.push(0);
                        self.groups.len() as u32 - 1
                    })
                });
                self.cursors[group as usize] += 1;
                self.unplaced.push((*instance, group));
            }
        }
        let mut next = start;
        for (group, cursor) in self.groups.iter_mut().zip(&mut self.cursors) {
            group.start = next;
            next += std::mem::replace(cursor, next);
        }
        for &(instance, group) in &self.unplaced {
            let cursor = &mut self.cursors[group as usize];
            self.instances[*cursor as usize] = instance;
            *cursor += 1;
        }
        self.runs.clone_from(&self.groups);
    }
}

fn with_ranges(runs: &[Run], end: usize) -> impl Iterator<Item = (Run, Range<u32>)> {
    let ends = runs.iter().skip(1).map(|next| next.start).chain([end as u32]);
    runs.iter().zip(ends).map(|(&run, end)| (run, run.start..end))
}

/// Gives each run with no palette the latest material before it that differs only by having one. `latest` is scratch.
fn lend_palettes<'a>(runs: impl Iterator<Item = &'a mut Run>, materials: &[Material], latest: &mut Vec<u32>) {
    latest.clear();
    for run in runs {
        let own = materials[run.material as usize];
        let alike = |other: &&mut u32| Material { palette: own.palette, ..materials[**other as usize] } == own;
        match (latest.iter_mut().find(alike), own.palette) {
            (Some(lender), None) => run.material = *lender,
            (Some(lender), Some(_)) => *lender = run.material,
            (None, Some(_)) => latest.push(run.material),
            (None, None) => {}
        }
    }
}
