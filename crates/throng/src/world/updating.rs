//! Changing a kind in play, as an editor or a reloaded file does: the living follow.

use super::World;
use crate::Error;
use crate::store::{Flags, Handle, Kind, KindId, Place, Selection};

impl World {
    /// Changes a kind, for the living too: each of an agent's values that is still the kind's follows, and so does its
    /// steering. Unlike [`replace_kind`](Self::replace_kind), it may change the parent and the offscreen rule.
    ///
    /// ```
    /// use throng::{Kind, Overrides, World};
    ///
    /// let mut world = World::default();
    /// let bat = world.add_kind(Kind::default())?;
    /// let (plain, giant) = (world.spawn(bat, [0.0, 0.0])?, world.spawn(bat, [99.0, 0.0])?);
    /// world.set(giant, &Overrides::default().radius(30.0))?;
    ///
    /// world.update_kind(bat, Kind::default().radius(4.0))?;
    /// assert_eq!([plain, giant].map(|it| world.agent(it).unwrap().radius), [4.0, 30.0]);
    /// # Ok::<(), throng::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`add_kind`](Self::add_kind), there is no such kind, or it would be its own ancestor.
    pub fn update_kind(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        let old = self.state.agents.kinds.get(id)?.clone();
        if old == kind {
            return Ok(());
        }
        self.state.ground.check_steering(kind.steering)?;
        let loadouts = (old.parent != kind.parent).then(|| self.full_loadouts());
        self.state.agents.update_kind(id, kind.clone())?;
        self.state.fogs.note_sight(old.sight, kind.sight);
        self.state.ground.fit_own_grid(self.state.agents.kinds.all());
        self.edit_each(id.into(), |world, agent, _| {
            if world.state.agents.kind_of(agent.slot()) == id {
                world.refit(agent, &old, &kind);
            }
            world.state.slices.refile(&world.state.agents, agent.slot());
        });
        if let Some(loadouts) = loadouts {
            self.reequip_kind(id, &loadouts);
        }
        Ok(())
    }

    /// Turns agents into another kind, and returns how many there were. They keep their handles, their overrides, the
    /// weapons that they were armed with and their share of health. Structures are passed over.
    ///
    /// # Errors
    /// There is no such kind.
    pub fn change_kind<'a>(&mut self, agents: impl Into<Selection<'a>>, kind: KindId) -> Result<usize, Error> {
        self.state.agents.kinds.get(kind)?;
        let (kinds, loadouts, mut count) = (self.kinds().to_vec(), self.full_loadouts(), 0);
        self.edit_each(agents.into(), |world, agent, _| {
            if world.state.combat.structures.contains(agent) {
                return;
            }
            let (old, new) = (world.state.agents.kind_of(agent.slot()).index(), kind.index());
            world.state.agents.change_kind(agent.slot(), kind);
            world.state.fogs.note_sight(kinds[old].sight, kinds[new].sight);
            world.refit(agent, &kinds[old], &kinds[new]);
            world.state.slices.refile(&world.state.agents, agent.slot());
            world.reequip(agent, &loadouts[old], &loadouts[new]);
            count += 1;
        });
        Ok(count)
    }

    /// Gives an agent the values of `new`, wherever it has those of `old`.
    fn refit(&mut self, agent: Handle, old: &Kind, new: &Kind) {
        fn follow<T: PartialEq>(own: &mut T, old: T, new: T) {
            if *own == old {
                *own = new;
            }
        }
        // The next step applies the new rule.
        if let (Place::Asleep(bed), true) = (self.state.agents.place_of(agent.slot()), old.offscreen != new.offscreen) {
            self.wake(bed);
        }
        let place = self.state.agents.place_of(agent.slot());
        let (mut row, from, to) = (self.state.agents.get(place), old.row(), new.row());
        follow(&mut row.layers, from.layers, to.layers);
        if !self.state.combat.structures.contains(agent) {
            follow(&mut row.radius, from.radius, to.radius);
            follow(&mut row.mass, from.mass, to.mass);
            follow(&mut row.collides, from.collides, to.collides);
            follow(&mut row.movers.speed, from.movers.speed, to.movers.speed);
            for flag in
                [Flags::SLOWS_WHEN_BLOCKED, Flags::STOPS_AT_WALLS, Flags::DESPAWNS_ON_ARRIVAL, Flags::MINDS_REGIONS]
            {
                if row.movers.flags.has(flag) == from.movers.flags.has(flag) {
                    row.movers.flags.set(flag, to.movers.flags.has(flag));
                }
            }
            let goes_by_its_kind = || self.orders_of(agent) == Some(old.steering) && self.order_of(agent).is_none();
            if old.steering != new.steering && goes_by_its_kind() {
                row.movers.steer(new.steering);
            }
        }
        self.rewrite(place, row);
    }
}
