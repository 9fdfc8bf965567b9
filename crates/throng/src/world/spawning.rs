use super::World;
use super::scatter::{Scatter, Way};
use crate::error::{check_count, check_point};
use crate::store::{Handle, KindId, Place, Row, Selection};
use crate::{Error, Shape};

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
        self.spawn_each(kind, positions.len(), &mut 0, |world, row, next: &mut usize| {
            *next += 1;
            world.state.ground.landing(row, positions[*next - 1]).map_err(|error| error.at(*next - 1))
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
        let scatter = Scatter::new(area, [min, max], self.state.ground.walls_for(&row), row.radius);
        let mut cursor = (self.state.random.clone(), Way::default());
        self.spawn_each(kind, count, &mut cursor, |world, row, (random, way)| {
            scatter.draw(world.state.ground.walls_for(row), random, way)
        })?;
        self.state.random = cursor.0;
        Ok(&self.work.selected)
    }

    /// Runs `place` for the whole batch twice: on a copy of `cursor` to find any fault, and then to spawn.
    fn spawn_each<Cursor: Clone>(
        &mut self,
        kind: KindId,
        count: usize,
        cursor: &mut Cursor,
        place: impl Fn(&Self, &Row, &mut Cursor) -> Result<[f32; 2], Error>,
    ) -> Result<(), Error> {
        let mut row = self.state.agents.kinds.get(kind)?.row();
        check_count("the number of agents", count)?;
        self.claim_room(count)?;
        let mut trial = cursor.clone();
        (0..count).try_for_each(|_| place(self, &row, &mut trial).map(drop))?;
        self.work.selected.clear();
        for _ in 0..count {
            row.teleport(place(self, &row, cursor)?);
            let agent = self.admit(kind, row);
            self.work.selected.push(agent);
        }
        self.refresh_index();
        Ok(())
    }

    fn claim_room(&mut self, count: usize) -> Result<(), Error> {
        let (agents, cap) = (&self.state.agents, self.state.settings.max_agents);
        if agents.len() + count <= cap && count as u64 <= agents.handles_left() {
            return Ok(());
        }
        self.state.refused_spawns = self.state.refused_spawns.saturating_add(count as u64);
        Err(Error::Full { name: "agents", cap })
    }

    fn admit(&mut self, kind: KindId, mut row: Row) -> Handle {
        let agent = self.state.agents.admit(kind);
        row.movers.slot = agent.slot();
        self.state.slices.start(agent.slot(), self.state.steps);
        self.add_awake_or_asleep(row);
        self.enlist(agent);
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
        self.discharge(agent);
        self.state.slices.forget(agent.slot());
        self.state.sleep.forget(agent.slot());
        match place {
            Place::Awake(row) => _ = self.take_row(row),
            Place::Asleep(bed) => _ = self.take_sleeper(bed),
        }
        self.state.agents.release(agent.slot());
    }
}
