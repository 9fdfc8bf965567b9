use super::World;
use crate::Layers;
use crate::store::{Handle, KindId, Place, Selection, Steering};

/// One agent's values, as they are now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// Its name.
    pub handle: Handle,
    /// Its kind.
    pub kind: KindId,
    /// Its centre.
    pub position: [f32; 2],
    /// Where it was a step ago, to interpolate from. A teleport sets both.
    pub previous_position: [f32; 2],
    /// How it really moved in the last step, in world units a second.
    pub velocity: [f32; 2],
    /// In world units.
    pub radius: f32,
    /// Infinite if nothing can push it.
    pub mass: f32,
    /// How fast it walks when free, in world units a second.
    pub speed: f32,
    /// The layers that it is on.
    pub layers: Layers,
    /// The layers whose agents push it.
    pub collides: Layers,
    /// Where it wants to go.
    pub steering: Steering,
    /// Whether it is awake.
    pub is_awake: bool,
    /// What [`World::set_user_data`] gave it, or 0.
    pub user_data: u64,
}

#[inline(always)]
pub(super) fn velocity(from: [f32; 2], to: [f32; 2], seconds: f32) -> [f32; 2] {
    [(to[0] - from[0]) / seconds, (to[1] - from[1]) / seconds]
}

impl World {
    /// Whether the agent is alive, awake or asleep.
    #[inline]
    pub fn contains(&self, agent: Handle) -> bool {
        self.state.agents.contains(agent)
    }

    /// An agent's centre, or `None` for a stale handle.
    #[inline]
    pub fn position(&self, agent: Handle) -> Option<[f32; 2]> {
        Some(self.state.agents.disc(agent)?.0)
    }

    /// Where an agent was a step ago and where it is, to interpolate between, or `None` for a stale handle. For a
    /// whole crowd it is several times quicker than [`agent`](Self::agent).
    ///
    /// ```
    /// let mut world = throng::World::default();
    /// let kind = world.add_kind(throng::Kind::default())?;
    /// let bat = world.spawn(kind, [1.0, 2.0])?;
    /// world.move_to(bat, [3.0, 4.0])?;
    /// assert_eq!(world.last_move(bat), Some([[1.0, 2.0], [3.0, 4.0]]));
    /// # Ok::<(), throng::Error>(())
    /// ```
    #[inline(always)]
    pub fn last_move(&self, agent: Handle) -> Option<[[f32; 2]; 2]> {
        let agents = &self.state.agents;
        Some(match agents.place(agent)? {
            Place::Awake(row) => [agents.rows.previous[row], agents.rows.position(row)],
            Place::Asleep(bed) => [agents.sleepers[bed].row.previous, agents.sleepers[bed].row.position()],
        })
    }

    /// An agent's values, or `None` for a stale handle.
    #[inline(always)]
    pub fn agent(&self, agent: Handle) -> Option<Agent> {
        let agents = &self.state.agents;
        let place = agents.place(agent)?;
        let row = agents.get(place);
        Some(Agent {
            handle: agent,
            kind: agents.kind_of(agent.slot()),
            position: row.position(),
            previous_position: row.previous,
            velocity: velocity(row.previous, row.position(), self.state.settings.step_seconds),
            radius: row.radius,
            mass: row.mass,
            speed: row.movers.speed,
            layers: Layers(row.layers),
            collides: Layers(row.collides),
            steering: row.movers.steering,
            is_awake: matches!(place, Place::Awake(_)),
            user_data: agents.user_data_of(agent.slot()),
        })
    }

    /// Every agent, awake or asleep, in the order of its [slot](Handle::slot). That is spawn order until a slot is reused.
    pub fn agents(&self) -> impl Iterator<Item = Agent> {
        self.state.agents.handles().filter_map(|agent| self.agent(agent))
    }

    /// Replaces `out` with the values of a selection's agents: in the order given for a list, and otherwise in
    /// spawn order.
    pub fn read<'a>(&self, agents: impl Into<Selection<'a>>, out: &mut Vec<Agent>) {
        self.read_selected(&agents.into(), out);
    }

    fn read_selected(&self, selection: &Selection<'_>, out: &mut Vec<Agent>) {
        out.clear();
        self.visit_selected(selection, |agent| out.extend(self.agent(agent)));
        if !selection.has_own_order() {
            out.sort_unstable_by_key(|agent| agent.handle);
        }
    }
}
