//! The nodes that walls come from: static bodies and layers of tiles.

use super::shapes::{have_one_outline, mended, shapes_of};
use super::watch::{Inbox, NewWatches, Turns, Watch};
use super::{Depth, Rules, Space, Tiles, is_near, is_source};
use crate::agent::ThrongAgent2D;
use crate::convert::{Result, alive};
use crate::game::{Cell, Fill, Game, Lag, Plan, bounds_of};
use crate::structure::ThrongStructure2D;
use godot::classes::{PhysicsServer2D, StaticBody2D, TileMapLayer};
use godot::prelude::*;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use throng::tiles::Obstacle;

/// How many nodes a step glances at, and how many bodies it reads in full: all if there are no more, or else of
/// those that cannot tell of an edit.
const GLANCES: usize = 64;
const READINGS: usize = 16;
/// Being redrawn is all that a collision shape tells of an edit.
const SHAPE_SIGNALS: &[&str] = &["draw", "visibility_changed"];

/// What is quick to ask of a node.
#[derive(Clone, Copy)]
struct Glance {
    placement: Transform2D,
    /// A body's collision layers, or whether a layer of tiles collides.
    layers: u32,
    is_in_tree: bool,
    painted: Rect2i,
}

#[derive(Default)]
struct Source {
    /// When it was met. Obstacles are added in that order, so that their ids are the same in each run.
    rank: usize,
    glance: Option<Glance>,
    obstacles: Vec<Obstacle>,
    plan: Option<Arc<Plan>>,
    structure: Option<InstanceId>,
    /// Whether an edit may go untold, since what is hidden is not redrawn.
    is_silent: bool,
    watches: Vec<Arc<Watch>>,
    /// What was last refused of it, so as to say that once.
    refusal: Option<String>,
}

#[derive(Default)]
pub struct Sources {
    /// Those to read again.
    pub inbox: Inbox,
    /// Layers to glance at, as reading one is dear.
    moved: Inbox,
    /// Layers that were the map, and that the world was told to let go of.
    dismissed: HashSet<InstanceId>,
    /// How many times a node has been looked at.
    pub looks: u64,
    rules: Option<Rules>,
    space: Option<Space>,
    all: HashMap<InstanceId, Source>,
    met: usize,
    /// By rank: all of them, the silent and the layers.
    lists: [Vec<InstanceId>; 3],
    /// The bodies of structures, each with whether it was shut.
    structures: Vec<(InstanceId, bool)>,
    /// The layer that the map is laid by.
    main: Option<InstanceId>,
    turns: [Turns; 2],
}

/// One look at the scene.
struct Look<'a> {
    world: &'a Gd<Node2D>,
    rules: Rules,
    space: Space,
    new_watches: &'a mut NewWatches,
}

fn glance(node: &Gd<Node2D>, space: Space) -> Glance {
    let (layers, painted) = match_class! { node.clone(),
        body @ StaticBody2D => (body.get_collision_layer(), Rect2i::default()),
        layer @ TileMapLayer => ((layer.is_enabled() && layer.is_collision_enabled()).into(), layer.get_used_rect()),
        _ => Default::default(),
    };
    Glance { placement: space.placement(node), layers, is_in_tree: node.is_inside_tree(), painted }
}

fn find_all(node: Gd<Node>, found: &mut Vec<InstanceId>) {
    found.extend(is_source(&node).then(|| node.instance_id()));
    node.get_children_ex().include_internal(true).done().iter_shared().for_each(|child| find_all(child, found));
}

impl Sources {
    /// Has the next look search the whole tree.
    pub(super) fn forget_rules(&mut self) {
        self.rules = None;
    }

    pub fn main(&self) -> Option<InstanceId> {
        self.main
    }

    /// If a cell that the game has set was painted to match, notes that, so that painting it back will be seen.
    pub fn note_painting(&mut self, game: &mut Game, rules: Rules, cell: Vector2i, fill: Fill) {
        let Some((layer, source)) =
            alive::<TileMapLayer>(self.main).zip(self.main.and_then(|it| self.all.get_mut(&it)))
        else {
            return;
        };
        let tiles = source.glance.and_then(|it| Tiles::new(layer, it.placement, rules).ok()?);
        if tiles.is_some_and(|tiles| tiles.fill_at(cell) == Ok(fill)) {
            let is_current = source.plan.as_ref().map(Arc::as_ptr) == game.level.plan.as_ref().map(Arc::as_ptr);
            // With one holder, it is changed where it lies.
            source.plan.take_if(|_| is_current);
            game.level.plan.iter_mut().for_each(|plan| Arc::make_mut(plan).change(cell, |it| Cell { fill, ..it }));
            source.plan = source.plan.take().or_else(|| game.level.plan.clone());
        }
    }

    /// Lets go of the layer that the map is laid by, unless that is `new`. Tells whether the map is to be another.
    pub fn change_main(&mut self, new: Option<InstanceId>) -> bool {
        let old = [self.main, self.rules.and_then(|rules| rules.walls)].into_iter().flatten();
        for old in
            old.filter(|&old| Some(old) != new && (new.is_none() || self.rules.is_some_and(|it| it.walls.is_some())))
        {
            self.dismissed.insert(old);
        }
        self.dismissed.retain(|&layer| Some(layer) != new);
        new.is_none() || new != self.main
    }

    /// Brings the game's walls in line with the scene. Returns each node that was refused, with the reason.
    pub fn follow(
        &mut self,
        (world, game): (&Gd<Node2D>, &mut Game),
        (rules, depth): (Rules, Depth),
        new_watches: &mut NewWatches,
    ) -> Vec<String> {
        let is_rewound = game.level.lag == Lag::Unread || game.level.lag == Lag::Rewound && depth > Depth::Told;
        let (mut due, moved) = (self.inbox.take(), self.moved.take());
        if due.is_empty() && moved.is_empty() && depth == Depth::Told && !is_rewound && self.rules == Some(rules) {
            return Vec::new();
        }
        let mut look = Look { world, rules, space: Space::of(world), new_watches };
        self.glance_at(moved, &look, &mut due);
        self.add_due(&mut due, &look, if game.level.lag == Lag::Unread { Depth::All } else { depth });
        let (mut seen, mut refusals) = (HashSet::new(), Vec::new());
        due.retain(|&id| seen.insert(id));
        let mut is_listed = true;
        for &id in &due {
            let before = self.all.get(&id).map(Source::listing);
            let read = self.read(id, &mut look);
            if let Some(source) = self.all.get_mut(&id).filter(|it| it.structure.is_none()) {
                source.refusal.take_if(|_| depth == Depth::All);
                refusals.extend(source.note(id, read.err()));
            }
            match (before, self.all.get(&id).map(Source::listing)) {
                // A plain body that is new, as each of thousands may be, only goes last.
                (None, Some([false, false, false])) => self.lists[0].push(id),
                (before, after) => is_listed &= before == after,
            }
        }
        if !is_listed {
            self.list(game);
        }
        due.extend(self.structures.iter().filter(|&&(body, was)| was != game.is_shut(body)).map(|it| it.0));
        if is_rewound {
            due.extend(self.lists[0].iter().copied().chain(game.level.owners()));
            game.level.lag = Lag::None;
        }
        if let Err(error) = self.apply(due, game, rules, is_rewound, &mut refusals) {
            refusals.push(error.to_string());
        }
        self.structures.iter_mut().for_each(|(body, is_shut)| *is_shut = game.is_shut(*body));
        refusals
    }

    fn add_due(&mut self, due: &mut Vec<InstanceId>, look: &Look, depth: Depth) {
        if self.rules.replace(look.rules) != Some(look.rules) {
            let root = look.world.is_inside_tree().then(|| look.world.get_tree().get_root()).flatten();
            due.extend(&self.lists[0]);
            root.into_iter().for_each(|root| find_all(root.upcast(), due));
            due.extend(look.rules.walls);
        }
        if self.space.replace(look.space) != Some(look.space) && depth < Depth::All {
            self.glance_at(self.lists[0].clone(), look, due);
        }
        let [all, silent, layers] = &self.lists;
        if depth == Depth::All {
            due.extend(all);
        } else if depth == Depth::Step {
            let bodies = if all.len() <= READINGS { all } else { silent };
            due.extend(self.turns[0].take(bodies, READINGS).filter(|id| !layers.contains(id)));
            let glanced = self.turns[1].take(all, GLANCES).copied().collect();
            self.glance_at(glanced, look, due);
        }
    }

    fn glance_at(&mut self, nodes: Vec<InstanceId>, look: &Look, due: &mut Vec<InstanceId>) {
        self.looks += nodes.len() as u64;
        due.extend(nodes.into_iter().filter(|&id| {
            let now = alive(Some(id)).map(|node| glance(&node, look.space));
            let is_same = |(a, b): (Glance, Glance)| {
                is_near(a.placement, b.placement)
                    && (a.layers, a.is_in_tree, a.painted) == (b.layers, b.is_in_tree, b.painted)
            };
            !self.all.get(&id).and_then(|source| source.glance).zip(now).is_some_and(is_same)
        }));
    }

    fn list(&mut self, game: &Game) {
        let mut all: Vec<_> = self.all.iter().collect();
        all.sort_unstable_by_key(|(_, source)| source.rank);
        let with = |has: fn(&Source) -> bool| all.iter().filter(move |it| has(it.1)).map(|it| *it.0);
        self.lists = [|_: &Source| true, |it: &Source| it.is_silent, |it: &Source| it.plan.is_some()]
            .map(|has| with(has).collect());
        self.structures = with(|it| it.structure.is_some()).map(|body| (body, game.is_shut(body))).collect();
    }

    fn read(&mut self, id: InstanceId, look: &mut Look) -> Result<()> {
        self.looks += 1;
        let is_named = look.rules.walls == Some(id);
        // A game may save as it leaves the tree.
        if !is_named && !look.world.is_inside_tree() {
            return Ok(());
        }
        let is_here = |node: &Gd<Node2D>| node.is_inside_tree() && node.get_world_2d() == look.world.get_world_2d();
        let node = alive::<Node>(Some(id))
            .filter(is_source)
            .map(Gd::cast::<Node2D>)
            .filter(|node| is_named || is_here(node) && !self.dismissed.contains(&id));
        let children = || node.iter().flat_map(|node| Vec::from_iter(node.get_children().iter_shared()));
        let structure = children()
            .filter_map(|it| it.try_cast::<ThrongStructure2D>().ok())
            .find(|it| it.bind().is_of(look.world.instance_id()));
        let is_agent = children().any(|it| it.try_cast::<ThrongAgent2D>().is_ok());
        let Some(node) = node.filter(|_| is_named || look.rules.finds_walls || structure.is_some()) else {
            self.all.remove(&id);
            return Ok(());
        };

        self.met += 1;
        let source = self.all.entry(id).or_insert_with(|| Source { rank: self.met, ..Source::default() });
        let mut now = glance(&node, look.space);
        now.placement =
            source.glance.map(|it| it.placement).filter(|&it| is_near(it, now.placement)).unwrap_or(now.placement);
        source.glance = Some(now);
        let mut body = match node.clone().try_cast::<StaticBody2D>() {
            Ok(body) => body,
            Err(layer) => {
                source.watch(&[node], |target| {
                    look.new_watches.add(id, target, &self.moved, (&["changed"], &self.inbox))
                });
                return source.read_layer(layer.cast(), now.placement, look.rules);
            }
        };
        let (shapes, holders) = shapes_of(&mut body, now.placement);
        source.structure = structure.map(|structure| structure.instance_id());
        source.is_silent = holders.is_empty() || holders.iter().any(|it| !it.is_visible_in_tree());
        let watch = |target| look.new_watches.add(id, target, &self.inbox, (SHAPE_SIGNALS, &self.inbox));
        source.watch(if holders.is_empty() { std::slice::from_ref(&node) } else { &holders }, watch);
        // A body whose process mode is Disabled leaves Godot's physics.
        let is_solid = !is_agent && PhysicsServer2D::singleton().body_get_space(body.get_rid()).is_valid();
        let fill = if source.structure.is_some() {
            Some(Fill::Wall)
        } else {
            look.rules.fill_for(now.layers).filter(|_| is_solid)
        };
        source.take_shapes(shapes.into_iter().filter_map(|it| Some(it.stops_shots(fill? == Fill::Wall))).collect());
        Ok(())
    }

    /// The world's `walls`, or else the largest layer that has any.
    fn choose_main(&self, rules: Rules) -> Option<InstanceId> {
        let area = |id: &InstanceId| {
            let Source { plan, obstacles, .. } = &self.all[id];
            plan.as_ref().filter(|plan| !obstacles.is_empty() || plan.has_walls()).map(|plan| plan.area())
        };
        let layers = self.lists[2].iter().rev().filter_map(|id| Some((*id, area(id)?)));
        let named = rules.walls.filter(|id| self.all.contains_key(id));
        named.or_else(|| layers.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0))
    }

    fn apply(
        &mut self,
        mut due: Vec<InstanceId>,
        game: &mut Game,
        rules: Rules,
        is_rewound: bool,
        refusals: &mut Vec<String>,
    ) -> Result<()> {
        let is_layer = |id: &InstanceId| self.lists[2].contains(id) || self.main == Some(*id);
        let mut laid = Ok(());
        if is_rewound || due.iter().any(is_layer) {
            let is_given =
                game.level.is_given || game.level.is_unplanned && rules.walls.is_none() && game.world.walls().is_some();
            let main = self.choose_main(rules).filter(|_| !is_given);
            due.extend([self.main, main].into_iter().flatten().filter(|_| main != self.main));
            self.main = main;
            laid = if is_given { Ok(()) } else { game.follow_plan(main.and_then(|id| self.all[&id].plan.as_ref())) };
        }
        due.sort_unstable_by_key(|id| (self.all.get(id).map(|source| source.rank), *id));
        due.dedup();
        if due.is_empty() {
            return laid;
        }

        let mut sorted = due.clone();
        sorted.sort_unstable();
        let links = game.links.iter().filter(|link| link.is_added && sorted.binary_search(&link.node).is_ok());
        let agents: HashSet<_> = links.map(|link| link.node).collect();
        let wanted = |id: &InstanceId| match self.all.get(id) {
            Some(source) if source.structure.is_some() => source.obstacles.clone(),
            Some(source) if !agents.contains(id) && (self.main == Some(*id) || rules.walls != Some(*id)) => {
                let cells = source.plan.iter().filter(|_| self.main != Some(*id)).flat_map(|plan| plan.obstacles());
                source.obstacles.iter().cloned().chain(cells).collect()
            }
            _ => Vec::new(),
        };
        let wants: Vec<_> = due.iter().map(|id| (*id, wanted(id))).collect();
        game.claim_obstacles(wants.iter().map(|(id, wanted)| (*id, wanted.as_slice())));
        game.hold(&Vec::from_iter(wants.iter().flat_map(|it| &it.1).map(bounds_of)))?;
        for (id, wanted) in wants {
            match self.all.get_mut(&id).and_then(|it| Some((alive::<ThrongStructure2D>(it.structure)?, it))) {
                Some((structure, source)) => {
                    refusals.extend(source.note(id, structure.bind().build(game, &wanted).err()));
                }
                None => game.set_obstacles_of(id, &wanted)?,
            }
        }
        laid
    }
}

impl Source {
    /// What decides the lists that it is on.
    fn listing(&self) -> [bool; 3] {
        [self.is_silent, self.plan.is_some(), self.structure.is_some()]
    }

    /// Gives a refusal that is news.
    fn note(&mut self, id: InstanceId, error: Option<throng::Error>) -> Option<String> {
        let refusal = error.zip(alive::<Node>(Some(id))).map(|(error, node)| format!("{}: {error}", node.get_name()));
        let old = std::mem::replace(&mut self.refusal, refusal.clone());
        refusal.filter(|new| Some(new) != old.as_ref())
    }

    fn watch(&mut self, targets: &[Gd<Node2D>], mut new: impl FnMut(InstanceId) -> Arc<Watch>) {
        self.watches.retain(|watch| targets.iter().any(|target| target.instance_id() == watch.target));
        for target in targets.iter().map(Gd::instance_id) {
            if !self.watches.iter().any(|watch| watch.target == target) {
                self.watches.push(new(target));
            }
        }
    }

    fn take_shapes(&mut self, shapes: Vec<Obstacle>) {
        let have_only_moved = shapes.len() == self.obstacles.len()
            && shapes.iter().zip(&self.obstacles).all(|(new, old)| have_one_outline(new, old));
        self.obstacles = if have_only_moved { shapes } else { shapes.iter().flat_map(mended).collect() };
    }

    /// One that is refused stays as it was.
    fn read_layer(&mut self, layer: Gd<TileMapLayer>, placement: Transform2D, rules: Rules) -> Result<()> {
        let painting = Tiles::new(layer, placement, rules)?.map(|tiles| tiles.read()).transpose()?;
        let (plan, obstacles) = painting.map(|painting| (Arc::new(painting.plan), painting.obstacles)).unzip();
        (self.plan, self.obstacles) = (plan, obstacles.unwrap_or_default());
        Ok(())
    }
}
