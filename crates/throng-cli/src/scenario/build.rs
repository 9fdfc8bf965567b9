//! Turns a scenario into a world. Everything that can be wrong is found before the first agent is spawned.

use super::area::Area;
use super::crowd::{Crowd, Start};
use super::document::OnLine;
use super::ground::Ground;
use super::{Respawner, Scenario, Scene};
use crate::failure::Failure;
use crate::limits::MAX_AGENTS;
use crate::positions::{self, Spot};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use throng::nav::FieldOptions;
use throng::random::Random;
use throng::tiles::Walls;
use throng::{FieldId, Handle, KindId, Overrides, Steering, World};

/// Where a crowd's agents will come from.
enum Origin {
    Ground(Ground, usize),
    Spots(Vec<Spot>),
}

impl Scenario {
    pub(crate) fn start(mut self) -> Result<Scene, Failure> {
        if self.crowds.is_empty() && self.map.is_none() && self.waves.is_empty() {
            return Err(Failure::in_file(&self.path, "there is nothing to run; it needs a [[crowd]]"));
        }
        let (walls, map_files) = self.map.as_ref().map(|map| map.load(&self.path)).transpose()?.unzip();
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

        let mut world = std::mem::take(&mut self.world);
        // Where kinds may fight, room would be made for all to hit and die in one step, which takes kilobytes each.
        if world.kinds().is_empty() {
            world.reserve(total)?;
        }
        let mut spawner = Spawner { world, random: Random::new(self.seed), fields: BTreeMap::new() };
        walls.into_iter().for_each(|walls| spawner.world.set_walls(walls));
        let add_kind = |crowd| spawner.add_kind(crowd).map_err(|error| self.fault(crowd.line, error));
        let kinds = self.crowds.iter().map(add_kind).collect::<Result<Vec<_>, _>>()?;
        let respawner = self.respawner(&spawner.world, |place| Some(kinds[place]))?;
        for ((crowd, kind), origin) in self.crowds.iter().zip(kinds).zip(origins) {
            spawner.spawn(crowd, kind, origin).map_err(|error| self.fault(crowd.line, error))?;
        }
        self.waves.start(&self.path, &mut spawner.world)?;
        Ok(self.scene(&self.path, spawner.world, respawner, map_files))
    }

    /// Goes on with a world that was loaded from `save`.
    pub(crate) fn resume(self, save: &Path, world: World) -> Result<Scene, Failure> {
        let respawner = self.respawner(&world, |place| world.find_kind(&self.crowds[place].kind.name))?;
        Ok(self.scene(save, world, respawner, self.map.as_ref().map(|map| map.files(&self.path))))
    }

    fn scene(&self, name: &Path, world: World, respawner: Respawner, map_files: Option<Vec<PathBuf>>) -> Scene {
        let mut files = vec![(self.path.clone(), "the scenario")];
        files.extend(map_files.into_iter().flatten().map(|file| (file, "a file of the map")));
        files.extend(self.crowds.iter().filter_map(|crowd| Some((crowd.positions_file()?.clone(), "a crowd's start"))));
        let camera = self.view.as_ref().map(|view| view.camera(&world));
        Scene { name: name.to_owned(), world, steps: self.steps, respawner, camera, files }
    }

    /// `kind_of` finds the kind of the crowd in a place of the scenario's list.
    fn respawner(&self, world: &World, kind_of: impl Fn(usize) -> Option<KindId>) -> Result<Respawner, Failure> {
        let mut respawner = Respawner::new(self.seed);
        for (place, crowd) in self.crowds.iter().enumerate() {
            if let Start::Spread { count, respawn: Some(area), .. } = &crowd.start {
                let absent = || self.fault(area.line, "the save does not have this crowd, so it cannot respawn");
                respawner.keep(kind_of(place).ok_or_else(absent)?, count.value, self.ground(area, world.walls())?);
            }
        }
        Ok(respawner)
    }

    fn fault(&self, line: usize, cause: impl Display) -> Failure {
        Failure::at_line(&self.path, line, cause)
    }

    fn ground(&self, area: &OnLine<Area>, walls: Option<&Walls>) -> Result<Ground, Failure> {
        Ground::new(area.value, walls).map_err(|cause| self.fault(area.line, cause))
    }

    /// A crowd's origin, its number of agents and the line which that number comes from.
    fn origin(&self, crowd: &Crowd, walls: Option<&Walls>) -> Result<(Origin, usize, usize), Failure> {
        let in_wall = |what: &str, point: [f32; 2]| {
            let walls = walls.filter(|walls| crowd.kind.stops_at_walls && walls.is_solid(point))?;
            let place = if walls.tile_at(point).is_some() { "inside a wall" } else { "off the map" };
            Some(format!("{what} ({}, {}) is {place}", point[0], point[1]))
        };
        if let Some(goal) = &crowd.goal
            && let Some(cause) = in_wall("the goal", goal.value)
        {
            return Err(self.fault(goal.line, cause));
        }
        match &crowd.start {
            Start::Spread { count, area, .. } => {
                Ok((Origin::Ground(self.ground(area, walls)?, count.value), count.value, count.line))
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
    fn add_kind(&mut self, crowd: &Crowd) -> Result<KindId, throng::Error> {
        let kind = crowd.kind.clone().steering(self.steering(crowd, crowd.kind.radius)?);
        self.world.add_kind(kind)
    }

    /// Spawns the crowd in one call, since each call that spawns many sorts the whole world.
    fn spawn(&mut self, crowd: &Crowd, kind: KindId, origin: Origin) -> Result<(), throng::Error> {
        match origin {
            Origin::Ground(ground, count) => {
                let draw = |_| ground.draw(self.world.walls(), crowd.kind.radius, &mut self.random);
                let points = Vec::from_iter((0..count).map(draw));
                self.world.spawn_many(kind, &points).map(drop)
            }
            Origin::Spots(spots) => {
                let agents = self.world.spawn_many(kind, &Vec::from_iter(spots.iter().map(|spot| spot.point)))?;
                let odd_size = |(spot, &agent): (&Spot, &Handle)| {
                    spot.radius.filter(|&radius| radius != crowd.kind.radius).map(|radius| (radius, agent))
                };
                let sizes = spots.iter().zip(agents).filter_map(odd_size).collect();
                self.resize(crowd, sizes)
            }
        }
    }

    /// Gives agents radii of their own, with one edit for all who share one.
    fn resize(&mut self, crowd: &Crowd, mut sizes: Vec<(f32, Handle)>) -> Result<(), throng::Error> {
        sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
        for alike in sizes.chunk_by(|a, b| a.0 == b.0) {
            let (radius, agents) = (alike[0].0, Vec::from_iter(alike.iter().map(|size| size.1)));
            let steering = self.steering(crowd, radius)?;
            self.world.set(&agents, &Overrides::default().radius(radius))?;
            self.world.steer(&agents, steering)?;
        }
        Ok(())
    }

    /// On a map, an agent that walls stop follows a field that takes only the ways which are wide enough for it.
    fn steering(&mut self, crowd: &Crowd, radius: f32) -> Result<Steering, throng::Error> {
        let Some(goal) = crowd.goal.as_ref().map(|goal| goal.value) else { return Ok(crowd.kind.steering) };
        let Some(walls) = self.world.walls().filter(|_| crowd.kind.stops_at_walls) else {
            return Ok(Steering::seek(goal));
        };
        let key = (goal.map(f32::to_bits), ((2.0 * radius / walls.tile_size()).ceil() as u32).max(1));
        if !self.fields.contains_key(&key) {
            let field = self.world.add_field(&[goal.into()], FieldOptions::default().clearance(radius))?;
            self.fields.insert(key, field);
        }
        Ok(Steering::Field(self.fields[&key]))
    }
}
