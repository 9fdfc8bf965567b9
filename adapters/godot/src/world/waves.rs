//! The `ThrongSpawner2D` nodes of a world, and the screens that their waves keep out of.

use super::stepping::Notice;
use super::{ThrongWorld2D, report};
use crate::convert::{Result, alive};
use crate::definitions::ThrongTimeline;
use crate::game::{Game, Role};
use crate::spawner::ThrongSpawner2D;
use godot::prelude::*;
use throng::{Screen, WaveStage};

/// The library's limit. More views than that count as one, round them all.
const MOST_SCREENS: usize = 16;

impl ThrongWorld2D {
    /// It does not start the world, whose properties a `_ready` further up may yet set.
    pub fn enroll_spawner(&mut self, node: InstanceId) {
        if !self.spawners.contains(&node) {
            self.spawners.push(node);
        }
    }

    pub fn dismiss_spawner(&mut self, node: InstanceId) {
        self.spawners.retain(|&spawner| spawner != node);
        self.game.iter_mut().for_each(|game| game.keep_spawners(&self.spawners));
    }

    pub fn start_waves(&mut self, spawner: &Gd<Node2D>, timeline: &Gd<ThrongTimeline>) -> Result<()> {
        // A bad one is refused before the screens change.
        self.game()?.id(timeline)?;
        self.set_screens()?;
        self.game()?.start_waves(spawner, timeline)
    }

    /// Starts the spawners that start by themselves, and has all follow their Resources and their gates.
    pub fn follow_spawners(&mut self) {
        for node in self.spawners.clone().into_iter().filter_map(|node| alive::<ThrongSpawner2D>(Some(node))) {
            let is_new = self.game.as_ref().is_some_and(|game| !game.waves.knows(node.instance_id()));
            if let Some(timeline) = is_new.then(|| node.bind().first_timeline()).flatten()
                && let Err(error) = self.start_waves(&node.clone().upcast(), &timeline)
            {
                report(&node, "starting", error);
                self.game.iter_mut().for_each(|game| _ = game.stop_waves(node.instance_id()));
            }
        }
        for (node, fault) in self.game.iter_mut().flat_map(Game::follow_spawners) {
            report(&node, "following its timeline", fault);
        }
    }

    /// Call it before each step.
    pub(super) fn prepare_waves(&mut self) {
        self.follow_spawners();
        if self.game.as_ref().is_some_and(|game| game.waves.runs().next().is_some())
            && let Err(error) = self.set_screens()
        {
            report(&self.base(), "screen_size", error);
        }
    }

    fn set_screens(&mut self) -> Result<()> {
        let mut views = if self.screen_size == Vector2::ZERO { self.views() } else { Vec::new() };
        let Some(game) = &mut self.game else { return Ok(()) };
        if self.screen_size != Vector2::ZERO {
            let center = alive::<Node2D>(game.goal).map_or(Vector2::ZERO, |goal| game.placement(&goal).origin);
            return game.world.set_screens(&[Screen::at(center.to_array(), self.screen_size.to_array())]);
        } else if views.len() > MOST_SCREENS {
            views = Vec::from_iter(views.into_iter().reduce(Rect2::merge));
        }
        let screens = Vec::from_iter(views.iter().map(|it| Screen::at(it.center().to_array(), it.size.to_array())));
        // While nothing shows the world, as when it is scaled to nothing, the last screens hold.
        if screens.is_empty() { Ok(()) } else { game.world.set_screens(&screens) }
    }

    /// After a load or a restore, gives each spawner the timeline that it played then.
    pub(super) fn rewind_spawners(&mut self) {
        let Some(game) = &mut self.game else { return };
        game.keep_spawners(&self.spawners);
        for (node, run) in game.waves.runs() {
            if let Some(mut node) = alive::<ThrongSpawner2D>(Some(node)) {
                node.bind_mut().timeline = game.registry.resource(Role::Timeline, run.number);
            }
        }
    }
}

/// The signals that a step's events ask of the spawners. A wave begins before it spawns, and ends after.
pub(super) fn notices(game: &Game) -> Vec<Notice> {
    let (events, mut notices) = (game.world.events(), Vec::new());
    for (listener, run) in game.waves.runs() {
        let resource = |place: u32| game.waves.waves_of(run).nth(place as usize).cloned().to_variant();
        let changes = events.wave_changes().iter().filter(|change| change.timeline == run.timeline).map(|change| {
            let signal = match change.stage {
                WaveStage::Spawning => "wave_began",
                WaveStage::Spawned => "wave_spawned",
                _ => "wave_cleared",
            };
            Notice { listener, signal, arguments: vec![resource(change.wave), change.number.to_variant()] }
        });
        let (beginnings, endings) = changes.partition::<Vec<_>, _>(|notice| notice.signal == "wave_began");
        let spawns = events.wave_spawns().chunk_by(|a, b| (a.timeline, a.wave) == (b.timeline, b.wave));
        let spawns = spawns.filter(|spawns| spawns[0].timeline == run.timeline).map(|spawns| {
            let agents = game.stamp.show_all(spawns.iter().map(|spawn| spawn.agent));
            Notice { listener, signal: "spawned", arguments: vec![agents.to_variant(), resource(spawns[0].wave)] }
        });
        notices.extend(beginnings.into_iter().chain(spawns).chain(endings));
        if events.finished_timelines().iter().any(|finished| finished.timeline == run.timeline) {
            notices.push(Notice { listener, signal: "finished", arguments: Vec::new() });
        }
    }
    notices
}
