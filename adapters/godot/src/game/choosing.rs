//! What GDScript may pass for an agent, a target, a filter or a selection.

use super::Game;
use crate::agent::ThrongAgent2D;
use crate::convert::{Options, Result, point, refuse, required};
use crate::definitions::{Mirror, NODE_LAYER, ThrongKind, shape_of};
use crate::selection::ThrongSelection;
use crate::structure::ThrongStructure2D;
use godot::prelude::*;
use throng::combat::{Shot, Statuses};
use throng::{Filter, Handle, Layers, Presence, Progress, Selection, Shape, Target};

enum Scope {
    All,
    List(Vec<Handle>),
    Inside(Shape),
    Outside(Shape),
}

/// Owns what a `Selection` borrows.
pub struct Chosen {
    scope: Scope,
    filter: Filter,
    progress: Option<Progress>,
    with: Statuses,
    without: Statuses,
}

impl Chosen {
    pub fn selection(&self) -> Selection<'_> {
        let scope = match &self.scope {
            Scope::All => Selection::all(),
            Scope::List(handles) => handles.into(),
            Scope::Inside(shape) => Selection::inside(*shape),
            Scope::Outside(shape) => Selection::outside(*shape),
        };
        let narrowed =
            scope.layers(self.filter.layers).presence(self.filter.presence).with(self.with).without(self.without);
        let narrowed = self.progress.map_or(narrowed, |progress| narrowed.progress(progress));
        self.filter.kind.map_or(narrowed, |kind| narrowed.kind(kind))
    }
}

/// A `Node2D`, or the one that a `ThrongAgent2D` or a `ThrongStructure2D` makes an agent.
fn body_of(node: &Variant) -> Option<Gd<Node2D>> {
    let node = node.try_to::<Gd<Node>>().ok()?;
    let body = if stands_for_parent(&node) { node.get_parent()? } else { node };
    body.try_cast().ok()
}

pub(super) fn stands_for_parent(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<ThrongAgent2D>().is_ok() || node.clone().try_cast::<ThrongStructure2D>().is_ok()
}

impl Game {
    /// A handle or a node. A handle may be stale.
    pub fn handle(&self, agent: &Variant) -> Result<Handle> {
        if let Ok(number) = agent.try_to() {
            return Ok(self.stamp.read(number));
        }
        match body_of(agent) {
            Some(node) => self.agent_of(&node).map_or_else(|| refuse(format!("{} is no agent", node.get_name())), Ok),
            None => refuse(format!("{agent} names no agent")),
        }
    }

    /// An agent that may be gone, as the owner of a shot may, but is not another world's.
    pub fn given_out(&self, agent: &Variant) -> Result<Handle> {
        let is_foreign = |number: i64| self.stamp.mark().is_foreign(number.cast_unsigned(), self.world.spawns());
        if agent.try_to().is_ok_and(is_foreign) {
            return refuse(format!("there never was an agent {agent}: the handle is another world's"));
        }
        self.handle(agent)
    }

    pub fn living(&self, agent: &Variant) -> Result<Handle> {
        let handle = self.handle(agent)?;
        if self.world.contains(handle) {
            return Ok(handle);
        }
        refuse(format!("there is no agent {agent}: the handle is stale, or another world's"))
    }

    /// A point, a handle or any node.
    pub fn target(&mut self, target: &Variant) -> Result<Target> {
        if let Ok(at) = target.try_to() {
            return point(at, "the target").map(Target::Point);
        }
        match body_of(target) {
            Some(node) => self.follow(&node).map(Target::Agent),
            None => self.living(target).map(Target::Agent),
        }
    }

    /// A field's goals: one target, or any array of them.
    pub fn targets(&mut self, targets: &Variant) -> Result<Vec<Target>> {
        let listed = targets.try_to_relaxed::<AnyArray>().map(|list| list.iter_shared().collect());
        let listed = listed.unwrap_or_else(|_| vec![targets.clone()]);
        // All but the nodes first, so that a bad one is refused before any stand-in is spawned.
        for target in listed.iter().filter(|target| body_of(target).is_none()) {
            if let Target::Point(at) = self.target(target)? {
                self.world.teleport(Handle::NONE, at)?;
                if self.ground().is_ok_and(|ground| ground.is_solid(at)) {
                    return refuse(format!("the goal {target} is in a wall"));
                }
            }
        }
        listed.iter().map(|target| self.target(target)).collect()
    }

    /// `null`, layers, a kind, or a selection that has no shape, no list, no progress and no statuses.
    pub fn filter(&self, filter: &Variant) -> Result<Filter> {
        if let Ok(layers) = filter.try_to() {
            return Ok(Layers::read(&layers, "the layers")?.into());
        }
        let parts = if filter.is_nil() { ThrongSelection::default() } else { ThrongSelection::read(filter) };
        if !parts.scope.is_nil() {
            return refuse(format!("the filter is {filter}, but must be layers, a kind or ThrongSelection.all()"));
        }
        if parts.progress.is_some() || (parts.with, parts.without) != (0, 0) {
            return refuse("a filter cannot ask for progress or statuses: `select` and `count` can");
        }
        self.narrowing(&parts, Presence::Awake)
    }

    /// For a filter that outlasts the call, and so must name its kind even before any is spawned.
    pub fn define_kind_in(&mut self, filter: &Variant) -> Result<()> {
        ThrongSelection::read(filter).kind.map_or(Ok(()), |kind| self.given(kind).map(drop))
    }

    pub fn choose(&self, agents: &Variant) -> Result<Chosen> {
        let parts = ThrongSelection::read(agents);
        let mut filter = self.narrowing(&parts, Presence::Any)?;
        let scope = &parts.scope;
        let scope = match scope.get_type() {
            _ if parts.is_outside => Scope::Outside(shape_of(scope)?),
            VariantType::NIL if agents.is_nil() => return refuse("the selection is null"),
            VariantType::NIL => Scope::All,
            VariantType::PACKED_INT64_ARRAY => Scope::List(self.stamp.read_all(&scope.to())),
            VariantType::ARRAY => {
                let list: AnyArray = scope.to();
                Scope::List(list.iter_shared().map(|agent| self.handle(&agent)).collect::<Result<_>>()?)
            }
            VariantType::RECT2 => Scope::Inside(shape_of(scope)?),
            _ if scope.try_to::<Gd<Resource>>().is_ok() => Scope::Inside(shape_of(scope)?),
            _ => Scope::List(vec![self.living(scope)?]),
        };
        // One who names an obstacle means it.
        if matches!(scope, Scope::List(_)) && parts.layers.is_none() && parts.kind.is_none() {
            filter.layers = Layers::ALL;
        }
        let progress = parts.progress.map(|progress| Progress::read(&progress, "the progress")).transpose()?;
        let (with, without) = (Statuses::read(&parts.with, "with")?, Statuses::read(&parts.without, "without")?);
        Ok(Chosen { scope, filter, progress, with, without })
    }

    fn narrowing(&self, parts: &ThrongSelection, usual: Presence) -> Result<Filter> {
        let presence = parts.presence.map_or(Ok(usual), |presence| Presence::read(&presence, "the presence"))?;
        let layers = parts.layers.map(|layers| Layers::read(&layers, "the layers")).transpose()?;
        let filter = Filter::default().presence(presence);
        Ok(match &parts.kind {
            None => filter.layers(layers.unwrap_or(Layers(!NODE_LAYER.0))),
            // A question must not add a kind to the world, and one that it lacks has no agents.
            Some(kind) => match self.known::<ThrongKind>(&required(kind.clone(), "the selection's kind")?) {
                Some(kind) => filter.kind(kind).layers(layers.unwrap_or(Layers::ALL)),
                None => filter.layers(Layers::NONE),
            },
        })
    }

    /// A shot with the `owner`, `target`, `power` and `data` of a `Dictionary`, and its `from` if it has one.
    pub fn shot(&self, options: &Variant) -> Result<Shot> {
        let options = Options::new(options, &["owner", "target", "power", "data", "from"])?;
        let agent = |name| options.variant(name).map_or(Ok(Handle::NONE), |agent| self.given_out(agent));
        let shot = Shot::default().owner(agent("owner")?).target(agent("target")?);
        let from = options.get::<Vector2>("from")?.map(|from| from.to_array()).or(self.world.position(shot.owner));
        let data = options.get::<i64>("data")?.map_or(shot.data, i64::cast_unsigned);
        Ok(shot.from(from.unwrap_or(shot.from)).power(options.get("power")?.unwrap_or(shot.power)).data(data))
    }
}
