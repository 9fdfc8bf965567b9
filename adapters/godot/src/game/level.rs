//! Which of the world's obstacles are the scene's, and bringing those in line with it.

use super::walls::bounds_of;
use super::{Game, Plan};
use crate::convert::{Result, refuse, whole};
use crate::scene::have_one_outline;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;
use throng::tiles::{Obstacle, ObstacleId};

/// What the world has taken from the scene. It is cheap to copy, for snapshots.
#[derive(Clone, Default)]
pub struct Level {
    /// What the map was last laid by.
    pub plan: Option<Arc<Plan>>,
    /// Whether the map is from `set_wall_grid`.
    pub is_given: bool,
    /// Whether the map is from a save that does not say where it came from.
    pub is_unplanned: bool,
    /// The obstacles of each body and layer.
    pub(super) owned: Arc<HashMap<InstanceId, Vec<ObstacleId>>>,
    /// Those of a save, until the nodes that have such shapes claim them.
    unclaimed: Vec<ObstacleId>,
    pub lag: Lag,
}

/// How far a level may be from the scene, beyond the changes that the scene has told of.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Lag {
    None,
    /// It was restored. The game may put its nodes back too, so it has until the next step.
    Rewound,
    /// It is new or was loaded.
    #[default]
    Unread,
}

/// Nodes are not named, as those made in code have other names in each run. They know their obstacles by shape.
#[derive(Serialize, Deserialize)]
pub struct SavedLevel {
    plan: Option<Plan>,
    is_given: bool,
    obstacles: Vec<u32>,
}

impl Level {
    pub fn saved(&self) -> SavedLevel {
        let mut obstacles: Vec<_> = self.owned.values().flatten().chain(&self.unclaimed).map(|id| id.0).collect();
        obstacles.sort_unstable();
        SavedLevel { plan: self.plan.as_deref().cloned(), is_given: self.is_given, obstacles }
    }

    pub fn loaded(saved: SavedLevel) -> Self {
        let unclaimed = saved.obstacles.into_iter().map(ObstacleId).collect();
        Self { plan: saved.plan.map(Arc::new), is_given: saved.is_given, unclaimed, ..Self::default() }
    }

    pub fn rewound(&self) -> Self {
        Self { lag: if self.lag == Lag::Unread { Lag::Unread } else { Lag::Rewound }, ..self.clone() }
    }

    pub fn owners(&self) -> impl Iterator<Item = InstanceId> {
        self.owned.keys().copied()
    }

    pub(super) fn of(&self, node: InstanceId) -> &[ObstacleId] {
        self.owned.get(&node).map_or(&[], Vec::as_slice)
    }

    pub(super) fn set(&mut self, node: InstanceId, ids: Vec<ObstacleId>) {
        if ids.is_empty() && self.owned.contains_key(&node) {
            Arc::make_mut(&mut self.owned).remove(&node);
        } else if ids != self.of(node) {
            Arc::make_mut(&mut self.owned).insert(node, ids);
        }
    }
}

/// Obstacles of the world, to be found by what they are.
struct Pool(HashMap<[u32; 2], Vec<ObstacleId>>);

impl Pool {
    fn new(game: &Game, ids: &[ObstacleId]) -> Self {
        let mut pool = HashMap::<_, Vec<_>>::new();
        for (id, obstacle) in ids.iter().filter_map(|&id| Some((id, game.world.obstacles().get(id)?))) {
            pool.entry(obstacle.position.map(f32::to_bits)).or_default().push(id);
        }
        Self(pool)
    }

    fn take(&mut self, game: &Game, wanted: &Obstacle) -> Option<ObstacleId> {
        let near = self.0.get_mut(&wanted.position.map(f32::to_bits))?;
        Some(near.remove(near.iter().position(|&id| game.world.obstacles().get(id) == Some(wanted))?))
    }

    fn rest(self) -> Vec<ObstacleId> {
        let mut rest: Vec<_> = self.0.into_values().flatten().collect();
        rest.sort_unstable();
        rest
    }
}

impl Game {
    /// After a load, gives each node the obstacles that are just as it wants them, and removes the rest.
    pub fn claim_obstacles<'a>(&mut self, wants: impl Iterator<Item = (InstanceId, &'a [Obstacle])>) {
        let unclaimed = std::mem::take(&mut self.level.unclaimed);
        if unclaimed.is_empty() {
            return;
        }
        // A structure is its node's wherever that now stands, or its health would be lost.
        let built_on = |&id: &ObstacleId| Some((self.world.structure_on(id)?, id));
        let built: HashMap<_, _> = unclaimed.iter().filter_map(built_on).collect();
        let built: HashMap<_, _> = self.links.iter().filter_map(|it| Some((it.node, *built.get(&it.agent)?))).collect();
        let plain: Vec<_> = unclaimed.into_iter().filter(|&id| self.world.structure_on(id).is_none()).collect();
        let mut pool = Pool::new(self, &plain);
        built.iter().for_each(|(&node, &id)| self.level.set(node, vec![id]));
        for (node, wanted) in wants {
            let own = built.get(&node).copied();
            let found = wanted.iter().skip(own.iter().len()).filter_map(|it| pool.take(self, it));
            let ids = own.into_iter().chain(found).collect();
            self.level.set(node, ids);
        }
        pool.rest().into_iter().for_each(|id| _ = self.world.obstacles_mut().remove(id));
    }

    /// Makes a node's obstacles the `wanted` ones, in their order. Those that are so already are left alone, and those
    /// that have only moved are moved. It does not grow the map.
    pub fn set_obstacles_of(&mut self, node: InstanceId, wanted: &[Obstacle]) -> Result<()> {
        let old = self.level.of(node);
        if old.iter().map(|&id| self.world.obstacles().get(id)).eq(wanted.iter().map(Some)) {
            return Ok(());
        }
        let mut pool = Pool::new(self, old);
        let mut ids: Vec<_> = wanted.iter().map(|it| pool.take(self, it)).collect();
        let mut spare = pool.rest().into_iter();
        for ((id, wanted), old) in ids.iter_mut().zip(wanted).filter(|it| it.0.is_none()).zip(&mut spare) {
            let is_same = self.world.obstacles().get(old).is_some_and(|old| have_one_outline(old, wanted));
            if is_same && self.world.obstacles_mut().move_to(old, wanted.position, wanted.angle).is_ok() {
                *id = Some(old);
            } else {
                self.world.obstacles_mut().remove(old);
            }
        }
        spare.for_each(|old| _ = self.world.obstacles_mut().remove(old));
        let mut missing = ids.iter_mut().zip(wanted).filter(|it| it.0.is_none());
        let added =
            missing.try_for_each(|(id, it)| self.world.obstacles_mut().add(it.clone()).map(|new| *id = Some(new)));
        self.level.set(node, ids.into_iter().flatten().collect());
        added
    }

    /// An obstacle shape that the game may move, remove or build on.
    pub fn own_obstacle(&self, id: i64) -> Result<ObstacleId> {
        let id = ObstacleId(whole(id, "the obstacle")?);
        match self.level.owned.iter().find(|(_, ids)| ids.contains(&id)) {
            None => Ok(id),
            Some((&node, _)) => {
                let name = crate::convert::alive::<Node>(Some(node)).map(|node| node.get_name()).unwrap_or_default();
                refuse(format!("obstacle {} is the shape of {name}: change that node instead", id.0))
            }
        }
    }

    pub fn hold_obstacle(&mut self, id: ObstacleId) -> Result<()> {
        self.hold(self.world.obstacles().get(id).map(bounds_of).as_slice())
    }
}
