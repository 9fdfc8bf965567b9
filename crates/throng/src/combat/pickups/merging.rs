//! A drop at the cap. It lies where it fell, and room is made for it where that shows least.

use super::{Loot, Pickups};
use crate::combat::PickupKind;
use glam::Vec2;

/// The most pickups that are weighed for one merge.
const CANDIDATES: usize = 6;
/// A merge that moves a pickup by at most this share of its distance from the drop is taken at once.
const UNNOTICED: f32 = 0.125;

impl Pickups {
    /// The nearest lying pickup of a kind that merges, other than `except`.
    pub(super) fn nearest_alike(&self, kind: PickupKind, to: [f32; 2], range: f32, except: Option<u32>) -> Option<u32> {
        let is_alike = |id: u32| Some(id) != except && self.in_play(id).kind == kind;
        let has_any = self.ground.count(kind) > u32::from(except.is_some());
        has_any.then(|| self.ground.nearest_merging(to, range, is_alike))?
    }

    /// Merges one lying pickup into the nearest of its kind, and tells whether any could be. They take turns, and of
    /// the next few it picks the one whose move looks smallest from `drop`, since that is where the game is.
    pub(super) fn merge_two(&mut self, drop: [f32; 2]) -> bool {
        let has_company = |&id: &u32| self.ground.count(self.in_play(id).kind) > 1;
        let mut best: Option<(f32, u32, u32)> = None;
        let mut turn = self.next_to_merge;
        for id in self.ground.merging_from(turn).filter(has_company).take(CANDIDATES) {
            let Loot { kind, position, .. } = *self.in_play(id);
            let Some(host) = self.nearest_alike(kind, position, f32::INFINITY, Some(id)) else { continue };
            let distance_to = |point: [f32; 2]| Vec2::from(position).distance(point.into());
            let share = distance_to(self.in_play(host).position) / distance_to(drop).max(f32::MIN_POSITIVE);
            (best, turn) = (best.filter(|best| best.0 <= share).or(Some((share, id, host))), id + 1);
            if share <= UNNOTICED {
                break;
            }
        }
        let Some((_, id, host)) = best else { return false };
        let value = self.take_lying(id);
        self.add_value(host, value);
        self.next_to_merge = turn;
        true
    }

    /// Takes a lying pickup out of play, and gives its value.
    pub(super) fn take_lying(&mut self, id: u32) -> u64 {
        let Loot { kind, value, .. } = *self.in_play(id);
        self.ground.lift(id, kind);
        self.loot[id as usize] = None;
        self.free.push(id);
        value
    }

    pub(super) fn add_value(&mut self, id: u32, value: u64) {
        if let Some(loot) = &mut self.loot[id as usize] {
            loot.value = loot.value.saturating_add(value);
        }
    }
}
