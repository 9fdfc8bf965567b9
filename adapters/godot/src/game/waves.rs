//! Which `ThrongSpawner2D` plays which timeline. Each has a copy in the world, with its own gates.

use super::{Definition, Game, Role};
use crate::convert::{Result, alive, refuse, required};
use crate::definitions::{ThrongTimeline, ThrongWave};
use crate::spawner::ThrongSpawner2D;
use godot::classes::Marker2D;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use throng::{Screen, SpawnLayout, Timeline, TimelineId};

/// The last good version of a `ThrongTimeline`.
struct Draft {
    /// As if its spawner were at the origin, and without the points that nodes give.
    timeline: Timeline,
    /// Each wave's Resource, and the paths of its site's nodes.
    waves: Vec<(Gd<ThrongWave>, Vec<NodePath>)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Run {
    /// The Resource's, in the registry.
    pub number: u32,
    pub timeline: TimelineId,
}

#[derive(Clone)]
struct Spawner {
    node: InstanceId,
    /// `None` once it is stopped.
    run: Option<Run>,
    /// Why its timeline could not follow it, when that was last tried.
    fault: Option<String>,
}

#[derive(Clone, Default)]
pub struct Waves {
    /// Those that have been started or stopped, in the order in which that first happened.
    spawners: Vec<Spawner>,
    /// By the Resource's number.
    drafts: BTreeMap<u32, Rc<Draft>>,
}

/// Each spawner's path from the world's node, and what it played.
pub type SavedWaves = Vec<(String, Option<Run>)>;

impl Definition for ThrongTimeline {
    type Id = u32;
    const ROLE: Role = Role::Timeline;
    const ID: fn(u32) -> u32 = |number| number;

    fn put(this: &Gd<Self>, known: Option<u32>, game: &mut Game) -> Result<u32> {
        let with_nodes = |wave: Gd<ThrongWave>| (wave.clone(), wave.bind().nodes());
        let waves = this.bind().waves.iter_shared().flatten().map(with_nodes).collect();
        let draft = Draft { timeline: this.bind().translate(game)?, waves };
        if game.rehearsal.is_some() {
            game.world.set_screens(&[Screen::default()])?;
            game.world.add_timeline(draft.placed(Vector2::ZERO, &[], |_| Ok(Vector2::ZERO))?)?;
        }
        let number = known.unwrap_or(game.registry.all(Role::Timeline).count() as u32);
        game.waves.drafts.insert(number, Rc::new(draft));
        Ok(number)
    }
}

impl Draft {
    /// For a spawner at `origin`, with children at `markers`.
    fn placed(
        &self,
        origin: Vector2,
        markers: &[Vector2],
        find: impl Fn(&NodePath) -> Result<Vector2>,
    ) -> Result<Timeline> {
        let mut timeline = self.timeline.clone();
        for (site, (_, paths)) in timeline.waves.iter_mut().map(|wave| &mut wave.site).zip(&self.waves) {
            let mut points = Vec::from_iter(site.points.iter().map(|&point| origin + Vector2::from_array(point)));
            paths.iter().try_for_each(|path| find(path).map(|point| points.push(point)))?;
            if points.is_empty() && site.layout == SpawnLayout::Gates {
                points.extend(markers);
            }
            if points.is_empty() && matches!(site.layout, SpawnLayout::Gates | SpawnLayout::Ring) {
                points.push(origin);
            }
            // The spawner then stands for the middle of the screen.
            let zero = if site.follows_screen { origin } else { Vector2::ZERO };
            site.points = points.into_iter().map(|point| (point - zero).to_array()).collect();
            if site.layout == SpawnLayout::Area {
                site.shape = site.shape.moved((origin - zero).to_array());
            }
        }
        Ok(timeline)
    }
}

impl Waves {
    pub fn knows(&self, spawner: InstanceId) -> bool {
        self.spawners.iter().any(|it| it.node == spawner)
    }

    pub fn run_of(&self, spawner: InstanceId) -> Option<Run> {
        self.spawners.iter().find(|it| it.node == spawner)?.run
    }

    pub fn runs(&self) -> impl Iterator<Item = (InstanceId, Run)> {
        self.spawners.iter().filter_map(|it| Some((it.node, it.run?)))
    }

    /// The Resources of its waves, by their places in the world's copy.
    pub fn waves_of(&self, run: Run) -> impl Iterator<Item = &Gd<ThrongWave>> {
        self.drafts.get(&run.number).into_iter().flat_map(|draft| &draft.waves).map(|(wave, _)| wave)
    }

    pub(super) fn saved(&self, path_to: impl Fn(InstanceId) -> String) -> SavedWaves {
        self.spawners.iter().map(|it| (path_to(it.node), it.run)).collect()
    }
}

impl Game {
    fn timeline_for(&self, spawner: &Gd<Node2D>, number: u32) -> Result<Timeline> {
        let place = |node: &Gd<Node2D>| self.placement(node).origin;
        let children = spawner.get_children();
        let markers = children.iter_shared().filter_map(|it| it.try_cast::<Marker2D>().ok());
        let markers = Vec::from_iter(markers.map(|marker| place(&marker.upcast())));
        let find = |path: &NodePath| match spawner.try_get_node_as::<Node2D>(path) {
            Some(node) => Ok(place(&node)),
            None => refuse(format!("a site names the node {path}, but the spawner finds no Node2D there")),
        };
        required(self.waves.drafts.get(&number), "the timeline")?.placed(place(spawner), &markers, find)
    }

    /// Plays a timeline from its beginning, in place of any that the spawner had.
    pub fn start_waves(&mut self, spawner: &Gd<Node2D>, timeline: &Gd<ThrongTimeline>) -> Result<()> {
        let number = self.id(timeline)?;
        let timeline = self.world.add_timeline(self.timeline_for(spawner, number)?)?;
        self.set_run(spawner.instance_id(), Some(Run { number, timeline }));
        Ok(())
    }

    /// Tells whether it had been started.
    pub fn stop_waves(&mut self, spawner: InstanceId) -> bool {
        self.set_run(spawner, None)
    }

    fn set_run(&mut self, node: InstanceId, run: Option<Run>) -> bool {
        let had_one = self.waves.run_of(node).is_some_and(|old| self.world.remove_timeline(old.timeline));
        let spawner = Spawner { node, run, fault: None };
        match self.waves.spawners.iter_mut().find(|it| it.node == node) {
            Some(known) => *known = spawner,
            None => self.waves.spawners.push(spawner),
        }
        had_one
    }

    /// Stops and forgets the spawners that are not among these.
    pub fn keep_spawners(&mut self, present: &[InstanceId]) {
        for gone in self.waves.spawners.extract_if(.., |it| !present.contains(&it.node)) {
            gone.run.map(|run| self.world.remove_timeline(run.timeline));
        }
    }

    /// Brings the world's timelines up to date with their Resources and their gates. Returns the faults that are news.
    pub fn follow_spawners(&mut self) -> Vec<(Gd<Node2D>, String)> {
        let mut news = Vec::new();
        for place in 0..self.waves.spawners.len() {
            let Spawner { node, run, .. } = self.waves.spawners[place];
            // A load leaves no draft of a Resource that was saved with a bad edit.
            let run = run.filter(|run| self.waves.drafts.contains_key(&run.number));
            let Some((node, run)) = alive::<Node2D>(Some(node)).zip(run) else { continue };
            let outcome = self.timeline_for(&node, run.number).and_then(|timeline| {
                let is_same = self.world.timeline(run.timeline) == Some(&timeline);
                if is_same { Ok(()) } else { self.world.replace_timeline(run.timeline, timeline) }
            });
            let fault = outcome.err().map(|error| error.to_string());
            if std::mem::replace(&mut self.waves.spawners[place].fault, fault.clone()) != fault {
                news.extend(fault.map(|fault| (node, fault)));
            }
        }
        news
    }

    /// Returns the paths of the spawners that played but are not there, whose timelines it has stopped.
    pub(super) fn load_waves(&mut self, saved: SavedWaves) -> Vec<String> {
        let (own, mut lost) = (alive::<Node>(self.node), Vec::new());
        for (path, run) in saved {
            if let Some(node) = own.as_ref().and_then(|own| own.try_get_node_as::<ThrongSpawner2D>(&path)) {
                self.waves.spawners.push(Spawner { node: node.instance_id(), run, fault: None });
            } else if run.is_some_and(|run| self.world.remove_timeline(run.timeline)) {
                lost.push(path);
            }
        }
        lost
    }
}
