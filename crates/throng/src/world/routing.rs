//! The routes' chores in a step: mending them, searching for those who ask, and surveying their followers.

use super::World;
use super::ground::Ground;
use super::state::State;
use crate::Error;
use crate::error::check_point;
use crate::nav::routes::{Destination, HELD_UP, RouteKey};
use crate::store::{Agents, Flags, Handle, Mover, Steering};
use glam::Vec2;

/// Seconds between two surveys of who follows which route, and who is held up.
const SURVEY_SECONDS: f32 = 0.5;
/// A route is kept for so many surveys after its last follower.
const KEPT_SURVEYS: u64 = 3;

/// A follower that is held up, or a run of those that are not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Followers {
    key: RouteKey,
    count: u32,
    /// Its row, the share of its speed that it makes, and the tiles that it has left.
    held_up: Option<(u32, f32, f32)>,
}

fn locate(agents: &Agents, ground: &Ground, destination: Destination, out: &mut Vec<[f32; 2]>) {
    match destination {
        Destination::Point(bits) => out.push(bits.map(f32::from_bits)),
        Destination::Agent(agent) => out.extend(agents.disc(agent).map(|(center, _)| center)),
        Destination::Field(field) => out.extend_from_slice(ground.goals(field)),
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
