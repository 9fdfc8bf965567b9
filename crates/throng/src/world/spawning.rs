use super::World;
use super::ground::Ground;
use super::scatter::Scatter;
use crate::error::{check_count, check_point};
use crate::store::{Handle, KindId, Place, Row, Selection};
use crate::{Error, Shape};
use bytemuck::cast;

impl World {
    /// Spawns one agent. One that walls stop, placed inside a wall, is put on the nearest free ground.
    ///
    /// # Errors
    /// There is no such kind; the position is NaN or beyond ±1e9; there is no free ground at all; or the world is
    /// at its cap, which [`refused_spawns`](Self::refused_spawns) counts.
    pub fn spawn(&mut self, kind: KindId, position: impl Into<[f32; 2]>) -> Result<Handle, Error> {
        let mut row = self.state.agents.kinds.get(kind)?.row();
        row.teleport(self.state.ground.landing(&row, position.into())?);
        self.claim_room(1)?;
        let agent = self.admit(kind, row);
        self.refresh_index();
        Ok(agent)
    }

    /// Spawns an agent at each position, or none at all, and returns their handles in that order.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn).
    pub fn spawn_many(&mut self, kind: KindId, positions: &[[f32; 2]]) -> Result<&[Handle], Error> {
        self.spawn_each(kind, positions.len(), |ground, row, item| {
            ground.landing(row, positions[item]).map_err(|error| error.at(item))
        })?;
        Ok(&self.work.selected)
    }

    /// Spawns `count` agents, or none at all, at random over the free ground of `area`, and returns their handles.
    /// The area may be a line or a ring of no width.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn), or the area is endless, has a NaN in it, or has no free ground.
    pub fn spawn_in(&mut self, kind: KindId, count: usize, area: Shape) -> Result<&[Handle], Error> {
        area.check()?;
        let [min, max] = area.bounds().ok_or_else(|| Error::Invalid("the area to spawn in is empty".into()))?;
        check_point("the area's extent", min).and(check_point("the area's extent", max))?;
        let row = self.state.agents.kinds.get(kind)?.row();
        let mut scatter = Scatter::new(area, [min, max], self.state.ground.walls_for(&row), row.radius);
        let mut random = self.state.random.clone();
        self.spawn_each(kind, count, |ground, row, _| scatter.draw(ground.walls_for(row), &mut random))?;
        self.state.random = random;
        Ok(&self.work.selected)
    }

    /// Finds every place before the first spawn, so that a fault changes nothing.
    fn spawn_each(
        &mut self,
        kind: KindId,
        count: usize,
        mut place: impl FnMut(&Ground, &Row, usize) -> Result<[f32; 2], Error>,
    ) -> Result<(), Error> {
        let mut row = self.state.agents.kinds.get(kind)?.row();
        check_count("the number of agents", count)?;
        self.claim_room(count)?;
        self.work.selected.clear();
        // Each place waits in the entry that its handle will take, which spares a list as long as the batch.
        for item in 0..count {
            self.work.selected.push(Handle::from_bits(cast(place(&self.state.ground, &row, item)?)));
        }
        for item in 0..count {
            row.teleport(cast(self.work.selected[item].to_bits()));
            self.work.selected[item] = self.admit(kind, row);
        }
        self.refresh_index();
        Ok(())
    }

    pub(super) fn claim_room(&mut self, count: usize) -> Result<(), Error> {
        let (agents, cap) = (&self.state.agents, self.state.settings.max_agents);
        if agents.len() + count <= cap && count as u64 <= agents.handles_left() {
            return Ok(());
        }
        self.state.refused_spawns = self.state.refused_spawns.saturating_add(count as u64);
        Err(Error::Full { name: "agents", cap })
    }

    pub(super) fn admit(&mut self, kind: KindId, mut row: Row) -> Handle {
        let agent = self.state.agents.admit(kind);
        row.movers.slot = agent.slot();
        self.state.slices.start(agent.slot(), self.state.steps);
        self.add_awake_or_asleep(row);
        self.enlist(agent);
        self.state.fogs.enlist(agent, &self.state.agents);
        agent
    }

    /// How many agents have ever been spawned, those that are gone included.
    #[inline]
    pub fn spawns(&self) -> u64 {
        Handle::SERIAL_LIMIT - 1 - self.state.agents.handles_left()
    }

    /// How many spawns the cap on agents has refused.
    pub fn refused_spawns(&self) -> u64 {
        self.state.refused_spawns
    }

    /// Removes agents, without a death, and returns how many there were.
    pub fn despawn<'a>(&mut self, agents: impl Into<Selection<'a>>) -> usize {
        self.edit_each(agents.into(), |world, agent, _| world.remove(agent))
    }

    /// Removes an agent if it is alive. Rows keep their numbers until `refresh_index`, which must follow.
    pub(super) fn remove(&mut self, agent: Handle) {
        let Some(place) = self.state.agents.place(agent) else { return };
        self.prefetch_row_of(agent);
        self.discharge(agent);
        self.state.slices.forget(agent.slot());
        self.state.sleep.forget(agent.slot());
        self.state.waves.leave(agent);
        match place {
            Place::Awake(row) => _ = self.take_row(row),
            Place::Asleep(bed) => _ = self.take_sleeper(bed),
        }
        self.state.agents.release(agent.slot());
    }
}
