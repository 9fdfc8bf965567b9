//! Keeps the world true to its Resources, and holds what there is to say about them.

use super::defining::blame;
use super::{Game, Reach, Role};
use crate::definitions::{Scene, idle_settings};
use godot::prelude::*;
use throng::Error;

/// A game has this many steps to set its first active region, before a rule of sleep is said to do nothing.
const STEPS_FOR_REGIONS: u64 = 10;

/// An edit that the world has not taken.
struct Refusal {
    resource: Gd<Resource>,
    reason: String,
    /// Whether the fault is in the scene, as a missing goal is, and so may pass with no edit.
    may_pass: bool,
}

#[derive(Default)]
pub struct Following {
    /// Errors to print.
    pub errors: Vec<Error>,
    /// Whether a Resource is being put into the world, during which no other edit is looked for.
    pub(super) is_busy: bool,
    /// Whether that Resource is one that the world has already.
    pub(super) is_updating: bool,
    /// Whether the last Resource to be put in was sound in itself.
    pub(super) was_sound: bool,
    /// Whether the game has ever set an active region.
    pub(super) has_regions: bool,
    refusals: Vec<Refusal>,
    /// Those put in since the last look for settings that do nothing.
    unchecked: Vec<InstanceId>,
    warned: Vec<(InstanceId, &'static str)>,
    scene: Scene,
    /// The ground's, which the clearances of fields were chosen for.
    tile_size: Option<f32>,
}

impl Following {
    pub(super) fn note_taken(&mut self, resource: InstanceId) {
        self.refusals.retain(|refusal| refusal.resource.instance_id() != resource);
        if !self.unchecked.contains(&resource) {
            self.unchecked.push(resource);
        }
    }

    /// Tells whether the reason is news. A bad part that many Resources share is one fault.
    pub(super) fn note_refused(&mut self, resource: &Gd<Resource>, error: &Error) -> bool {
        let reason = error.to_string();
        let is_news = !self.refusals.iter().any(|old| old.resource == *resource && old.reason == reason);
        self.refusals.retain(|old| old.resource != *resource);
        self.refusals.push(Refusal { resource: resource.clone(), reason, may_pass: self.was_sound });
        is_news
    }
}

impl Game {
    /// Takes in the edits within reach. The world keeps what it had of a Resource that is refused.
    pub fn follow_edits(&mut self, reach: Reach) {
        if !self.following.is_busy && self.rehearsal.is_none() {
            let edited = self.watch.edited(reach);
            self.update(edited);
        }
    }

    /// Puts in again those of these Resources that the world has.
    pub(super) fn update(&mut self, mut resources: Vec<Gd<Resource>>) {
        // The first try of one may fail for want of another, as when two kinds swap places as parent and child.
        resources.retain(|resource| self.registry.has(resource) && self.put_any(resource).is_err());
        let mut told = Vec::new();
        for resource in resources {
            if let Err(error) = self.put_any(&resource)
                && self.following.note_refused(&resource, &error)
                && !told.contains(&error.to_string())
            {
                told.push(error.to_string());
                self.following.errors.push(blame(&resource, error));
            }
        }
    }

    /// Takes in every edit, and tries again those that waited for the scene.
    pub fn follow_all_edits(&mut self) {
        self.follow_edits(Reach::All);
        self.following.refusals.retain(|refusal| self.registry.has(&refusal.resource));
        let waiting = self.following.refusals.iter().filter(|refusal| refusal.may_pass);
        let mut due: Vec<_> = waiting.map(|refusal| refusal.resource.clone()).collect();
        if self.note_tile_size() {
            due.extend(self.registry.all(Role::Kind).map(|entry| entry.resource.clone()));
        }
        self.update(due);
    }

    /// Tells whether it has changed.
    pub(super) fn note_tile_size(&mut self) -> bool {
        let tile_size = self.ground().ok().map(|ground| ground.tile_size());
        std::mem::replace(&mut self.following.tile_size, tile_size) != tile_size
    }

    /// Of the settings that can do nothing, those that have not been told of.
    pub fn new_warnings(&mut self) -> Vec<String> {
        let Following { has_regions, unchecked, warned, scene, .. } = &mut self.following;
        let lacks_regions = !*has_regions && self.world.steps() >= STEPS_FOR_REGIONS;
        if std::mem::replace(&mut scene.lacks_regions, lacks_regions) != lacks_regions {
            unchecked.extend(self.registry.entries.iter().map(|entry| entry.resource.instance_id()));
        }
        let mut warnings = Vec::new();
        for whole in unchecked.drain(..) {
            for (part, fault, warning) in idle_settings(self.watch.parts_of(whole), *scene) {
                if !warned.contains(&(part, fault)) {
                    warned.push((part, fault));
                    warnings.push(warning);
                }
            }
        }
        warnings
    }
}
