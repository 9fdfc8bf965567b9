//! Writing agents' values. Each call passes over stale handles, and returns how many agents it changed.

use super::World;
use crate::Error;
use crate::error::{check_length, check_point};
use crate::store::{Flags, Handle, Overrides, Row, Selection, Steering};

impl World {
    /// Tells agents where to go, and returns how many there were. It ends any [orders](Self::order) that they have.
    ///
    /// # Errors
    /// A number is out of range, or the path or field does not exist.
    pub fn steer<'a>(&mut self, agents: impl Into<Selection<'a>>, steering: Steering) -> Result<usize, Error> {
        self.state.ground.check_steering(steering)?;
        Ok(self.edit_each(agents.into(), |world, agent, place| {
            world.state.orders.duties.dismiss(agent);
            world.state.agents.mover_mut(place).steer(steering);
        }))
    }

    /// Gives each agent a [`Steering::Velocity`] of its own, and returns how many were alive.
    ///
    /// # Errors
    /// The lists differ in length, or a velocity is NaN or beyond ±1e9.
    pub fn set_velocities(&mut self, agents: &[Handle], velocities: &[[f32; 2]]) -> Result<usize, Error> {
        let check = |_: &Self, _: Option<Row>, velocity| check_point("a velocity", velocity).map(|()| velocity);
        let count =
            self.write_each(agents, velocities, check, |row, velocity| row.movers.steer(Steering::Velocity(velocity)))?;
        agents.iter().for_each(|&agent| self.state.orders.duties.dismiss(agent));
        Ok(count)
    }

    /// Overrides agents' values, and returns how many there were.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn set<'a>(&mut self, agents: impl Into<Selection<'a>>, overrides: &Overrides) -> Result<usize, Error> {
        overrides.check()?;
        Ok(self.edit_each(agents.into(), |world, agent, place| {
            let mut row = world.state.agents.get(place);
            overrides.apply(&mut row);
            world.rewrite(place, row);
            world.state.slices.refile(&world.state.agents, agent.slot());
        }))
    }

    /// Gives agents a number of the game's own, which their events carry. Returns how many there were.
    pub fn set_user_data<'a>(&mut self, agents: impl Into<Selection<'a>>, data: u64) -> usize {
        self.edit_each(agents.into(), |world, agent, _| world.state.agents.set_user_data(agent.slot(), data))
    }

    /// Puts agents on a point, with no motion to draw or to hit on the way, and returns how many there were.
    /// Those that walls stop are put on the nearest free ground if the point is in a wall.
    ///
    /// # Errors
    /// The point is NaN or beyond ±1e9.
    pub fn teleport<'a>(&mut self, agents: impl Into<Selection<'a>>, to: impl Into<[f32; 2]>) -> Result<usize, Error> {
        let to = to.into();
        check_point("a position", to)?;
        Ok(self.edit_each(agents.into(), |world, _, place| {
            let mut row = world.state.agents.get(place);
            row.teleport(world.state.ground.landing(&row, to).unwrap_or(row.position()));
            world.rewrite(place, row);
        }))
    }

    /// [`teleport`](Self::teleport), to a point for each agent.
    ///
    /// # Errors
    /// The lists differ in length, or a point is NaN or beyond ±1e9.
    pub fn teleport_many(&mut self, agents: &[Handle], to: &[[f32; 2]]) -> Result<usize, Error> {
        self.write_each(agents, to, Self::landing, Row::teleport)
    }

    /// Moves an agent as the host's own physics did, and returns whether it is alive. Unlike a teleport this is
    /// motion: it is drawn smoothly, and can be hit on the way. [`push_on`](Self::push_on) then tells how the crowd
    /// answers.
    ///
    /// # Errors
    /// The point is NaN or beyond ±1e9.
    pub fn move_to(&mut self, agent: Handle, to: impl Into<[f32; 2]>) -> Result<bool, Error> {
        Ok(self.move_many(&[agent], &[to.into()])? == 1)
    }

    /// [`move_to`](Self::move_to), for many agents. Returns how many were alive.
    ///
    /// # Errors
    /// The lists differ in length, or a point is NaN or beyond ±1e9.
    pub fn move_many(&mut self, agents: &[Handle], to: &[[f32; 2]]) -> Result<usize, Error> {
        self.write_each(agents, to, Self::landing, |row, to| {
            if !row.movers.flags.has(Flags::MOVED_BY_HOST) {
                row.previous = row.position();
            }
            row.movers.flags.set(Flags::MOVED_BY_HOST, true);
            [row.x, row.y] = to;
        })
    }

    fn landing(&self, row: Option<Row>, to: [f32; 2]) -> Result<[f32; 2], Error> {
        row.map_or(check_point("a position", to).map(|()| to), |row| self.state.ground.landing(&row, to))
    }

    /// Passes every value through `settle`, which may refuse it, before the first `write`.
    fn write_each(
        &mut self,
        agents: &[Handle],
        values: &[[f32; 2]],
        settle: impl Fn(&Self, Option<Row>, [f32; 2]) -> Result<[f32; 2], Error>,
        write: impl Fn(&mut Row, [f32; 2]),
    ) -> Result<usize, Error> {
        check_length("the list of values", values.len(), agents.len())?;
        for (item, (&agent, &value)) in agents.iter().zip(values).enumerate() {
            let row = self.state.agents.place(agent).map(|place| self.state.agents.get(place));
            settle(self, row, value).map_err(|error| error.at(item))?;
        }
        let mut count = 0;
        for (&agent, &value) in agents.iter().zip(values) {
            let Some(place) = self.state.agents.place(agent) else { continue };
            let mut row = self.state.agents.get(place);
            let value = settle(self, Some(row), value)?;
            write(&mut row, value);
            self.rewrite(place, row);
            count += 1;
        }
        self.refresh_index();
        Ok(count)
    }
}
