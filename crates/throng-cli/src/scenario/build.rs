//! Turns a scenario into a world. Everything that can be wrong is found before the first agent is spawned.

use super::ground::Ground;
use super::{Crowd, Map, Scenario, Start};
use crate::failure::Failure;
use crate::limits::MAX_AGENTS;
use crate::positions::{self, Spot};
use std::collections::BTreeMap;
use std::fmt::Display;
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{FieldId, Kind, KindId, Overrides, Settings, Steering, World};
use throng_assets::{ErrorKind, GridMap, TiledMap, WallRule};

/// For a `.map`, which has none of its own.
const DEFAULT_TILE_SIZE: f32 = 32.0;
/// Agents are spawned this many at a time, so that no list of them all is needed.
const BATCH: usize = 1 << 16;

/// Where a crowd's agents will come from.
enum Origin<'a> {
    Ground(Ground<'a>, usize),
    Spots(Vec<Spot>),
}

impl Scenario {
    pub(crate) fn build(&self) -> Result<World, Failure> {
        let walls = self.map.as_ref().map(|map| self.load_walls(map)).transpose()?;
        let (mut origins, mut total) = (Vec::new(), 0);
        for crowd in &self.crowds {
            let (origin, count, line) = self.origin(crowd, walls.as_ref())?;
            total += count;
            if total > MAX_AGENTS {
                let cause = format_args!("this brings the count of agents to {total}, but the most is {MAX_AGENTS}");
                return Err(self.fault(line, cause));
            }
            origins.push(origin);
        }

        let mut world = World::new(Settings::default().seed(self.seed))?;
        walls.iter().for_each(|walls| world.set_walls(walls.clone()));
        world.reserve(total)?;
        let mut spawner = Spawner { world, random: Random::new(self.seed), fields: BTreeMap::new() };
        for (crowd, origin) in self.crowds.iter().zip(origins) {
            spawner.spawn(crowd, origin).map_err(|error| self.fault(crowd.line, error))?;
        }
        Ok(spawner.world)
    }

    fn fault(&self, line: usize, cause: impl Display) -> Failure {
        Failure::at_line(&self.path, line, cause)
    }

    fn load_walls(&self, map: &Map) -> Result<Walls, Failure> {
        // A fault with no line in the map, such as its absence or a tile size too large for it, is the scenario's.
        let blame = |error: throng_assets::Error, line| match error.line() {
            Some(_) => error.into(),
            None => self.fault(line, error),
        };
        let (path, tile_size) = (&map.file.value, map.tile_size.as_ref().map(|size| size.value));
        let walls = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) {
            let rule = map.wall_rule.as_ref().map_or(&WallRule::Usual, |rule| &rule.value);
            TiledMap::load(path).map_err(|error| blame(error, map.file.line))?.walls(rule, tile_size)
        } else if let Some(rule) = &map.wall_rule {
            return Err(self.fault(rule.line, "only a .tmx map has layers and properties"));
        } else {
            let grid = GridMap::load(path).map_err(|error| blame(error, map.file.line))?;
            grid.walls(tile_size.unwrap_or(DEFAULT_TILE_SIZE))
        };
        walls.map_err(|error| {
            let line = match (error.kind(), &map.wall_rule, &map.tile_size) {
                (ErrorKind::Missing, Some(rule), _) => rule.line,
                (.., Some(size)) => size.line,
                _ => map.file.line,
            };
            blame(error, line)
        })
    }

    /// A crowd's origin, its number of agents and the line which that number comes from.
    fn origin<'a>(&self, crowd: &Crowd, walls: Option<&'a Walls>) -> Result<(Origin<'a>, usize, usize), Failure> {
        let in_wall = |what: &str, point: [f32; 2]| {
            let place = if walls?.tile_at(point).is_some() { "inside a wall" } else { "off the map" };
            walls?.is_solid(point).then(|| format!("{what} ({}, {}) is {place}", point[0], point[1]))
        };
        if let Some(goal) = &crowd.goal
            && let Some(cause) = in_wall("the goal", goal.value)
        {
            return Err(self.fault(goal.line, cause));
        }
        match &crowd.start {
            Start::Spread { count, area } => {
                let ground = Ground::new(area.value, walls).map_err(|cause| self.fault(area.line, cause))?;
                Ok((Origin::Ground(ground, count.value), count.value, count.line))
            }
            Start::Positions(file) => {
                let is_there = file.value.exists();
                let spots = positions::read(&file.value)
                    .map_err(|failure| if is_there { failure } else { self.fault(file.line, failure) })?;
                let stuck = spots.iter().find_map(|spot| Some((spot.line, in_wall("the position", spot.point)?)));
                if let Some((line, cause)) = stuck {
                    return Err(Failure::at_line(&file.value, line as usize, cause));
                }
                let count = spots.len();
                Ok((Origin::Spots(spots), count, file.line))
            }
        }
    }
}

struct Spawner {
    world: World,
    random: Random,
    /// By the bits of a goal and a width in tiles, so that crowds share a field where they can.
    fields: BTreeMap<([u32; 2], u32), FieldId>,
}

impl Spawner {
    fn spawn(&mut self, crowd: &Crowd, origin: Origin) -> Result<(), throng::Error> {
        let kind = Kind::default().radius(crowd.radius).speed(crowd.speed);
        let kind = kind.despawns_on_arrival(crowd.despawn_on_arrival).steering(self.steering(crowd, crowd.radius)?);
        let kind = self.world.add_kind(kind)?;
        match origin {
            Origin::Ground(ground, count) => (0..count).step_by(BATCH).try_for_each(|first| {
                let batch = first..count.min(first + BATCH);
                let points: Vec<_> = batch.map(|_| ground.draw(crowd.radius, &mut self.random)).collect();
                self.world.spawn_many(kind, &points).map(drop)
            }),
            Origin::Spots(spots) => spots.chunks(BATCH).try_for_each(|spots| self.spawn_at(crowd, kind, spots)),
        }
    }

    fn spawn_at(&mut self, crowd: &Crowd, kind: KindId, spots: &[Spot]) -> Result<(), throng::Error> {
        let points: Vec<_> = spots.iter().map(|spot| spot.point).collect();
        let agents = self.world.spawn_many(kind, &points)?.to_vec();
        for (agent, spot) in agents.into_iter().zip(spots) {
            if let Some(radius) = spot.radius.filter(|&radius| radius != crowd.radius) {
                let steering = self.steering(crowd, radius)?;
                self.world.set(agent, &Overrides::default().radius(radius))?;
                self.world.steer(agent, steering)?;
            }
        }
        Ok(())
    }

    /// On a map, an agent follows a field that takes only the ways which are wide enough for it.
    fn steering(&mut self, crowd: &Crowd, radius: f32) -> Result<Steering, throng::Error> {
        let Some(goal) = crowd.goal.as_ref().map(|goal| goal.value) else { return Ok(Steering::Idle) };
        let Some(walls) = self.world.walls() else { return Ok(Steering::seek(goal)) };
        let key = (goal.map(f32::to_bits), ((2.0 * radius / walls.tile_size()).ceil() as u32).max(1));
        if !self.fields.contains_key(&key) {
            let field = self.world.add_field(&[goal.into()], FieldOptions::default().clearance(radius))?;
            self.fields.insert(key, field);
        }
        Ok(Steering::Field(self.fields[&key]))
    }
}
