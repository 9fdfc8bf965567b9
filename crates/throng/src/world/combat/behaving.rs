//! Behaviours: defined for kinds, and carried out at the start of each step.

use super::view::View;
use super::{Combat, World};
use crate::combat::{
    Behavior, BehaviorId, Command, Disc, News, Stage, State, StateChange, Steered, Thinkers, WeaponId, slot_in,
};
use crate::exec::{Workers, prefetch_at, prefetch_record, prefetch_stream};
use crate::index::Body;
use crate::index::cells::{Discs, GROUP, Source, members_on};
use crate::store::{Flags, Handle, KindId, Mover, Place, Selection, Steering};
use crate::{Error, Layers};

/// A chaser looks for walls so many tiles ahead. Once it has met one, it keeps to its route until it is as near.
const CHASERS_SIGHT: f32 = 12.0;

#[inline]
fn steered(mover: &Mover) -> Steered {
    Steered { steering: mover.steering, is_off_orders: mover.flags.has(Flags::OFF_ORDERS) }
}

impl Thinkers for View<'_> {
    #[inline(always)]
    fn command(&self, agent: Handle) -> Command {
        self.duties.command(agent)
    }

    #[inline]
    fn needs_route(&self, id: u32, target: u32, is_routed: bool) -> bool {
        let (Some(walls), rows) = (self.walls(), &self.agents.rows) else { return false };
        let (from, disc) = (self.position(id), (self.position(target), self.radius(target)));
        let (to, rim) = self.footprint(target).map_or(disc, |footprint| (footprint.nearest(from), 0.0));
        let beyond_sight = from.distance(to) - CHASERS_SIGHT * walls.tile_size();
        let is_blocked = || !self.ground.is_way_clear((from, self.radius(id)), (to, rim.max(beyond_sight)));
        rows.movers[id as usize].flags.has(Flags::STOPS_AT_WALLS) && (is_routed && beyond_sight > 0.0 || is_blocked())
    }

    #[inline]
    fn id_in(&self, slot: u32) -> Option<u32> {
        match self.agents.place_of(slot) {
            Place::Awake(row) => Some(row as u32),
            Place::Asleep(_) => None,
        }
    }

    #[inline]
    fn is_still(&self, _: Handle, _: u32) -> bool {
        true
    }

    #[inline]
    fn steered(&self, id: u32) -> Option<Steered> {
        Some(steered(&self.agents.rows.movers[id as usize]))
    }

    fn list_on(&self, layers: Layers, discs: &mut Vec<Disc>) {
        let (sorted, rows) = (self.index().sorted().rows(), &self.agents.rows);
        for first in (0..sorted.len()).step_by(GROUP) {
            let Discs { x, y, radius, layers: group } = sorted.part(first..sorted.len().min(first + GROUP));
            prefetch_stream(group, 8 * GROUP, GROUP);
            let mut members = members_on(group, layers.0);
            discs.extend((0..members.count_ones()).map(|_| {
                let member = members.trailing_zeros() as usize;
                members &= members - 1;
                Disc { center: [x[member], y[member]], radius: radius[member], id: (first + member) as u32 }
            }));
        }
        let loose =
            (sorted.len()..rows.len()).filter(|&row| rows.layers[row] & layers.0 != 0 && !rows.movers[row].is_vacant());
        discs.extend(loose.map(|row| Disc { center: rows.position(row), radius: rows.radius[row], id: row as u32 }));
    }

    fn locate_all(&self, ids: &[u32], [x, y]: [&mut [f32]; 2]) {
        let (rows_x, rows_y) = (&self.agents.rows.x[..], &self.agents.rows.y[..self.agents.rows.len()]);
        for ((&id, x), y) in ids.iter().zip(x).zip(y) {
            if let Some(&at) = rows_x.get(id as usize) {
                (*x, *y) = (at, rows_y[id as usize]);
            }
        }
    }

    #[inline]
    fn radius(&self, id: u32) -> f32 {
        self.agents.rows.radius[id as usize]
    }

    #[inline]
    fn body_of(&self, disc: &Disc) -> Body {
        Body::circle(disc.center, disc.radius)
    }

    #[inline]
    fn prefetch_thinker(&self, id: u32, with_steering: bool) {
        prefetch_record(&self.agents.rows.movers, if with_steering { id as usize } else { 0 });
        prefetch_at(&self.agents.rows.radius, id as usize);
    }
}

impl World {
    /// Gives a behaviour to a kind, and to the kinds below it that have none of their own. The living begin it too,
    /// in its first state.
    ///
    /// # Errors
    /// A value is out of range; there is no state, or two have one name; a transition names no state; or the kind,
    /// a path or a field does not exist.
    pub fn set_behavior(&mut self, kind: KindId, behavior: Behavior) -> Result<(), Error> {
        self.state.agents.kinds.get(kind)?;
        behavior.steerings().try_for_each(|steering| self.state.ground.check_steering(steering))?;
        let combat = &mut self.state.combat;
        let id = match combat.loadouts.get(kind.index()).and_then(|loadout| loadout.behavior) {
            Some(id) => combat.behaviors.redefine(id, behavior).map(|()| id)?,
            None => combat.behaviors.define(behavior)?,
        };
        combat.loadouts.entry(kind.0).behavior = Some(id);
        combat.add_weapons_of_states(id, false)?;
        for agent in self.heirs(kind, |loadout| loadout.behavior.is_some()) {
            let Some(orders) = self.restore_orders(agent) else { continue };
            self.state.combat.behaviors.enroll(agent, id, orders)?;
        }
        Ok(())
    }

    /// The behaviour that was set for this very kind.
    pub fn behavior(&self, kind: KindId) -> Option<&Behavior> {
        self.state.combat.behaviors.definition(self.state.combat.loadouts.get(kind.index())?.behavior?)
    }

    /// The weapon that was added for the attack of a state, by its place in the behaviour that a kind was given. Events
    /// and filters name the attack by it.
    pub fn state_weapon(&self, kind: KindId, state: u32) -> Option<WeaponId> {
        let (combat, place) = (&self.state.combat, state as usize);
        self.behavior(kind)?.states.get(place)?.attack.as_ref()?;
        *combat.state_weapons.get(combat.loadouts.get(kind.index())?.behavior?.index())?.get(place)?
    }

    /// The state that an agent is in, and what [`steps`](Self::steps) was when it began.
    #[inline]
    pub fn state(&self, agent: Handle) -> Option<(&State, u64)> {
        self.state.combat.behaviors.current(agent).map(|(state, since)| (state, since / self.tick().micros))
    }

    /// The place of that state among its behaviour's `states`, from 0, as a [`StateChange`] gives it.
    pub fn state_index(&self, agent: Handle) -> Option<u32> {
        self.state.combat.behaviors.state(agent).map(|(_, place)| place)
    }

    /// The target that an agent's behaviour minds.
    pub fn target(&self, agent: Handle) -> Option<Handle> {
        self.state.combat.behaviors.target(agent).filter(|&target| self.contains(target))
    }

    /// Puts agents in the named state, and returns how many have such a state.
    ///
    /// # Errors
    /// No behaviour has a state of that name.
    pub fn set_state<'a>(&mut self, agents: impl Into<Selection<'a>>, name: &str) -> Result<usize, Error> {
        if self.state.combat.behaviors.definitions().iter().all(|behavior| behavior.state_named(name).is_none()) {
            return Err(Error::Invalid(format!("no behaviour has a state named {name:?}")));
        }
        let mut count = 0;
        self.edit_each(agents.into(), |world, agent, _| {
            count += usize::from(world.state.combat.behaviors.set_state(agent, name))
        });
        Ok(count)
    }

    /// Frees agents from their behaviour, for the game to steer, and returns how many agents there were.
    pub fn stop_behavior<'a>(&mut self, agents: impl Into<Selection<'a>>) -> usize {
        self.edit_each(agents.into(), |world, agent, _| {
            world.restore_orders(agent);
            world.state.combat.behaviors.forget(agent);
            world.update_pace(agent);
        })
    }

    /// The steering that the game last ordered.
    pub(in crate::world) fn orders_of(&self, agent: Handle) -> Option<Steering> {
        let mover = self.state.agents.get(self.state.agents.place(agent)?).movers;
        Some(self.state.combat.behaviors.orders(agent, steered(&mover)))
    }

    /// Gives an agent back its orders.
    pub(super) fn restore_orders(&mut self, agent: Handle) -> Option<Steering> {
        let orders = self.orders_of(agent)?;
        let mover = self.state.agents.mover_mut(self.state.agents.place(agent)?);
        mover.steer(orders);
        mover.flags.set(Flags::OFF_ORDERS, false);
        Some(orders)
    }

    /// Attacks wait among the decisions until the agents have moved.
    pub(in crate::world) fn behave(&mut self, workers: Workers<'_>) {
        let (tick, cap) = (self.tick(), self.state.settings.max_events);
        let (view, combat) = self.split_for_combat();
        combat.behaviors.think(&view, tick, workers);
        combat.behaviors.prefetch_news(&view);
        loop {
            let (view, combat) = self.split_for_combat();
            let Some(News { decision, steered, attacks }) = combat.behaviors.next_news(&view, tick) else { return };
            let (agents, Combat { healths, reports, work, .. }) = (&mut self.state.agents, &mut self.state.combat);
            let agent = decision.agent;
            let mover = agents.mover_mut(agents.place_of(agent.slot()));
            mover.steer(steered.steering);
            mover.flags.set(Flags::OFF_ORDERS, steered.is_off_orders);
            mover.pace = healths.pace(agent) * decision.pace;
            if let Some(from) = decision.left {
                reports.add(StateChange { agent, kind: agents.kind_of(agent.slot()), from, to: decision.state }, cap);
            }
            work.0.decisions.extend(decision.attacks.then_some((decision, attacks)));
        }
    }
}

impl Combat {
    /// The weapons that the behaviour had before are used again. With `spares_the_same`, those that are as they were
    /// keep what they have in play.
    pub(super) fn add_weapons_of_states(&mut self, id: BehaviorId, spares_the_same: bool) -> Result<(), Error> {
        let Self { behaviors, state_weapons, armory, projectiles, areas, .. } = self;
        let Some(behavior) = behaviors.definition(id) else { return Ok(()) };
        for (state, place) in behavior.states.iter().zip(0..) {
            let Some(weapon) = state.attack.clone() else { continue };
            let aim = weapon.aim.layers(behavior.aim.layers);
            let weapon = if behavior.aim.layers == crate::Layers::NONE { weapon } else { weapon.aim(aim) };
            match slot_in(state_weapons.entry(id.0), place) {
                Some(known) if spares_the_same && armory.rig(*known)?.weapon == weapon => {}
                Some(known) => armory.replace(*known, weapon, projectiles, areas)?,
                unknown => *unknown = Some(armory.add(weapon, projectiles, areas)?),
            }
        }
        Ok(())
    }
}
