//! Routes in a world: who follows which, and their chores in a step.

use super::World;
use super::desired::{CROWDED_REACH, Desired, Surroundings, approach};
use super::follow_path::next_waypoint;
use super::ground::Ground;
use super::state::State;
use crate::combat::Command;
use crate::error::check_point;
use crate::nav::routes::{Destination, HELD_UP, Lead, OFF_CENTER, Reading, RouteKey};
use crate::store::{Agents, Flags, Handle, Mover, Steering, Target};
use crate::tiles::Walls;
use crate::{Error, Layers};
use glam::Vec2;

/// Within so many tiles, one that has a clear way to its goal takes that and needs no route.
const NEAR_TILES: f32 = 4.0;
/// Seconds between two surveys of who follows which route, and who is held up.
const SURVEY_SECONDS: f32 = 0.5;
/// A route is kept for so many surveys after its last follower.
const KEPT_SURVEYS: u64 = 3;
/// The share of an agent's radius that must be clear of walls for it to go straight. It slides past the rest.
const CLEAR_RADIUS: f32 = 0.9;

/// A follower that is held up, or a run of those that are not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Followers {
    key: RouteKey,
    count: u32,
    /// Its row, the share of its speed that it makes, and the tiles that it has left.
    held_up: Option<(u32, f32, f32)>,
}

impl Ground {
    /// Whether an agent can walk straight on until it touches a goal with the radius `rim`.
    #[inline]
    pub(super) fn is_way_clear(&self, (from, radius): (Vec2, f32), (to, rim): (Vec2, f32)) -> bool {
        let (way, length) = (to - from, to.distance(from));
        let touch = if length > radius + rim { from + way * (1.0 - (radius + rim) / length) } else { from };
        self.walls.as_ref().is_none_or(|walls| {
            let last = if length > rim { from + way * (1.0 - rim / length) } else { from };
            walls.cast(from, touch, CLEAR_RADIUS * radius).is_none() && walls.cast(touch, last, 0.0).is_none()
        })
    }
}

fn locate(agents: &Agents, ground: &Ground, destination: Destination, out: &mut Vec<[f32; 2]>) {
    match destination {
        Destination::Point(bits) => out.push(bits.map(f32::from_bits)),
        Destination::Agent(agent) => out.extend(agents.disc(agent).map(|(center, _)| center)),
        Destination::Field(field) => out.extend_from_slice(ground.goals(field)),
    }
}

impl<'a> Surroundings<'a> {
    /// The route that an agent follows, if it needs one.
    #[inline]
    pub(super) fn route_of(&self, mover: &Mover, radius: f32) -> Option<(&'a Walls, RouteKey)> {
        // A vacant row is steered with the rest, but has no kind to ask.
        let walls = self.ground.walls.as_ref().filter(|_| !mover.is_vacant())?;
        let stops = mover.flags.has(Flags::STOPS_AT_WALLS);
        let key = match mover.steering {
            Steering::Route(target) if stops => {
                let breaks = if walls.has_claims() { self.breaks_of(mover.slot) } else { Layers::NONE };
                RouteKey::new(walls, target.into(), radius, breaks, matches!(target, Target::Point(_)))
            }
            Steering::Field(id) if self.ground.chart_for(id, mover, radius).is_none() => {
                let options = self.ground.fields.get(id.0)?.flow.options();
                let radius = if stops { radius.max(options.clearance) } else { options.clearance };
                RouteKey::new(walls, Destination::Field(id), radius, options.breaks, options.avoids_jams)
            }
            _ => return None,
        };
        Some((walls, key))
    }

    /// One that has been told to pass its foes by would stand at the wall.
    fn breaks_of(&self, slot: u32) -> Layers {
        let breaks = self.agents.kinds.all()[self.agents.kind_of(slot).index()].breaks;
        let may_fight = || self.duties.command(self.agents.handle_of(slot)) != Command::Ignore;
        if breaks != Layers::NONE && may_fight() { breaks } else { Layers::NONE }
    }

    /// The centre and the rim of the goal of an agent that is steered by a route or a field: the nearest, of several.
    /// That of a structure which is `near` is the nearest point of its outline.
    #[inline]
    fn routed_goal(&mut self, steering: Steering, position: Vec2, near: f32) -> Option<(Vec2, f32)> {
        match steering {
            Steering::Route(target) => self.locate_from(target, position, near),
            Steering::Field(field) => {
                let goals = self.ground.goals(field).iter().map(|&goal| Vec2::from(goal));
                let nearest =
                    goals.min_by(|a, b| a.distance_squared(position).total_cmp(&b.distance_squared(position)));
                nearest.map(|goal| (goal, 0.0))
            }
            _ => None,
        }
    }

    /// What its route tells such an agent. If that is to make for its goal, also the goal's centre and rim.
    #[inline]
    pub(super) fn guide(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<(Reading, (Vec2, f32))> {
        let straight = |goal: (Vec2, f32)| {
            (Reading { lead: Lead::ToGoal, left: Some(position.distance(goal.0)), wants_search: false }, goal)
        };
        let Some((walls, key)) = self.route_of(mover, radius) else {
            return self.routed_goal(mover.steering, position, f32::INFINITY).map(straight);
        };
        let (reading, near) =
            (self.reader.read(walls, key, position.into()), NEAR_TILES * walls.tile_size() + CROWDED_REACH * radius);
        let is_far = reading.left.is_some_and(|left| left > 4.0 * near) && matches!(reading.lead, Lead::Along(_));
        if is_far && !matches!(key.destination, Destination::Agent(_)) {
            return Some((reading, (position, 0.0)));
        }
        let goal = self.routed_goal(mover.steering, position, near)?;
        let is_direct = position.distance(goal.0) < near + goal.1 && self.ground.is_way_clear((position, radius), goal);
        Some(if is_direct { straight(goal) } else { (reading, goal) })
    }

    /// As `World::distance_left`, for the agent in a row.
    #[inline]
    pub(super) fn distance_left(&mut self, row: usize) -> Option<f32> {
        let rows = &self.agents.rows;
        let (mover, position, radius) = (&rows.movers[row], Vec2::from(rows.position(row)), rows.radius[row]);
        match mover.steering {
            Steering::Field(_) | Steering::Route(_) => self.way_left(mover, position, radius),
            Steering::Path(path) => {
                let path = self.ground.path(path)?;
                path.remaining(position, next_waypoint(path, mover, position, radius))
            }
            Steering::Seek(target) => Some(position.distance(self.locate(target)?.0)),
            _ => None,
        }
    }

    /// For one that is steered by a route or a field: the world units that it has left, if it has a way.
    pub(super) fn way_left(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<f32> {
        match self.ground.chart_of(mover, radius) {
            Some(chart) => chart.remaining(position),
            None => self.guide(mover, position, radius)?.0.left,
        }
    }

    /// For such an agent: the offset to what it makes for, and whether that is its goal.
    #[inline]
    pub(super) fn way_on(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<(Vec2, bool)> {
        if let Some(chart) = self.ground.chart_of(mover, radius) {
            return self
                .ground
                .heading(chart, position, radius)
                .map(|heading| (heading.offset.into(), heading.is_goal));
        }
        let (reading, (goal, _)) = self.guide(mover, position, radius)?;
        match reading.lead {
            Lead::Along(way) => Some((way, false)),
            Lead::ToGoal => Some((goal - position, !reading.wants_search)),
            Lead::DeadEnd(_) => None,
        }
    }

    #[inline]
    pub(super) fn goal_in_sight(&mut self, mover: &Mover, position: Vec2, radius: f32) -> Option<Vec2> {
        self.way_on(mover, position, radius).filter(|&(_, is_goal)| is_goal).map(|(way, _)| position + way)
    }

    pub(super) fn follow_route(
        &mut self,
        mover: &mut Mover,
        position: Vec2,
        radius: f32,
        stride: f32,
    ) -> Option<Desired> {
        let (reading, (goal, rim)) = self.guide(mover, position, radius)?;
        self.wants_search |= reading.wants_search && stride > 0.0;
        let (way, stride) = match reading.lead {
            // With no way known, a wall may lie between it and a goal that it touches.
            Lead::ToGoal if !reading.wants_search => {
                return Some(approach(mover, goal - position, radius, rim, stride));
            }
            Lead::ToGoal => (goal - position, stride),
            Lead::Along(way) => (way, stride),
            Lead::DeadEnd(middle) => {
                let leeway = OFF_CENTER * self.ground.walls.as_ref()?.tile_size();
                let way = goal.clamp(middle - leeway, middle + leeway) - position;
                (way, stride.min(way.length()))
            }
        };
        mover.flags.set(Flags::ARRIVED, false);
        Some(Desired { way, stride })
    }
}

impl State {
    fn survey_steps(&self) -> u64 {
        self.settings.period(SURVEY_SECONDS)
    }

    /// For a sleeper, which surveys do not see and which next reads its route in so many `steps`.
    pub(super) fn keep_route(
        &mut self,
        (mover, radius): (&Mover, f32),
        position: [f32; 2],
        steps: u32,
        wants_search: bool,
    ) {
        let Some((_, key)) = self.surroundings(0.0).route_of(mover, radius) else { return };
        let until = self.steps + u64::from(steps) + KEPT_SURVEYS * self.survey_steps();
        self.routes.keep(key, until);
        if let Some(walls) = self.ground.walls.as_ref().filter(|_| wants_search) {
            self.routes.request(walls, key, position, until);
        }
    }
}

impl World {
    /// The way that [`Steering::Route`] would take an agent to a point, as the corners of straight stretches, from where
    /// it stands. Where it cannot get there, the way ends as near as it can come. Jams do not count.
    ///
    /// # Errors
    /// The agent is gone, or the point is NaN or beyond ±1e9.
    pub fn find_path(&mut self, agent: Handle, to: impl Into<[f32; 2]>) -> Result<Vec<[f32; 2]>, Error> {
        let (to, state) = (to.into(), &mut self.state);
        check_point("a target's position", to)?;
        let mut row =
            state.agents.get(state.agents.place(agent).ok_or(Error::Unknown { name: "agent", id: agent.to_bits() })?);
        row.movers.steering = Steering::route(to);
        let (mut points, key) =
            (vec![row.position()], state.surroundings(0.0).route_of(&row.movers, row.radius).map(|it| it.1));
        match key.zip(state.ground.walls.as_ref()) {
            Some((key, walls)) => state.routes.find_path(walls, key, [row.position(), to], row.radius, &mut points),
            None => points.push(to),
        }
        Ok(points)
    }

    /// How far an agent has left to its goal by its steering, in world units, with dear ground counted in. `None` for a
    /// stale handle, a sleeper, a steering that has no goal, and while it has no way.
    pub fn distance_left(&self, agent: Handle) -> Option<f32> {
        self.state.surroundings(0.0).distance_left(self.state.agents.row_of(agent)?)
    }

    pub(super) fn mend_routes(&mut self) {
        let State { routes, agents, ground, steps, .. } = &mut self.state;
        routes.follow(ground.walls.as_ref(), *steps, |destination, out| locate(agents, ground, destination, out));
    }

    /// For when all have just been steered: searches for those who asked, as far as the budget goes.
    pub(super) fn serve_routes(&mut self) {
        if !self.work.substep.is_first {
            return;
        }
        if !self.state.routes.is_idle() && self.state.steps.is_multiple_of(self.state.survey_steps()) {
            self.survey_routes();
        }
        let (budget, active) = (self.state.settings.route_work.into(), self.active_rows());
        let until = self.state.steps + KEPT_SURVEYS * self.state.survey_steps();
        if self.work.any_wants_search && !self.state.routes.is_in_debt(budget) {
            let mut routes = std::mem::take(&mut self.state.routes);
            let (rows, surroundings) = (&self.state.agents.rows, self.state.surroundings(0.0));
            for row in active.filter(|&row| self.work.move_flags[row].wants_search()) {
                if let Some((walls, key)) = surroundings.route_of(&rows.movers[row], rows.radius[row]) {
                    routes.request(walls, key, rows.position(row), until);
                }
            }
            self.state.routes = routes;
        }
        let State { routes, agents, ground, steps, .. } = &mut self.state;
        if let Some(walls) = &ground.walls {
            routes.serve(walls, (budget, *steps), |destination, out| locate(agents, ground, destination, out));
        }
    }

    fn survey_routes(&mut self) {
        let (active, mut found) = (self.active_rows(), std::mem::take(&mut self.work.followers));
        let (rows, work, mut surroundings) = (&self.state.agents.rows, &self.work, self.state.surroundings(0.0));
        let substeps = self.state.settings.step_seconds / work.substep.seconds;
        found.clear();
        for row in active {
            let (mover, position) = (&rows.movers[row], rows.position(row));
            let Some((walls, key)) = surroundings.route_of(mover, rows.radius[row]) else { continue };
            let is_there = mover.flags.has(Flags::ARRIVED) || mover.flags.has(Flags::SETTLED);
            let may_jam = key.avoids_jams && mover.flags.has(Flags::JOSTLED) && !is_there && work.stride[row] > 0.0;
            let held_up = may_jam.then(|| {
                let moved = Vec2::from(position) - Vec2::from(rows.previous[row]);
                let pace =
                    moved.dot(Vec2::new(work.heading_x[row], work.heading_y[row])) / (work.stride[row] * substeps);
                let left = (pace < HELD_UP).then(|| surroundings.reader.read(walls, key, position).left)??;
                Some((row as u32, pace, left / walls.tile_size()))
            });
            match (found.last_mut(), held_up.flatten()) {
                (Some(last), None) if last.key == key => last.count += 1,
                (_, held_up) => found.push(Followers { key, count: 1, held_up }),
            }
        }
        let until = self.state.steps + KEPT_SURVEYS * self.state.survey_steps();
        let State { routes, agents, ground, steps, .. } = &mut self.state;
        for &Followers { key, count, held_up } in &found {
            routes.keep(key, until);
            if let Destination::Field(field) = key.destination {
                ground.count_followers(field, count);
            }
            if let Some(((row, pace, left), walls)) = held_up.zip(ground.walls.as_ref()) {
                routes.jams.note(
                    walls.frame(),
                    agents.rows.position(row as usize),
                    agents.rows.radius[row as usize],
                    pace,
                );
                routes.note_held_up(key, left);
            }
        }
        routes.end_survey(*steps);
        ground.chart_popular_fields();
        self.work.followers = found;
    }
}
