//! Hits landing, effects running, knockback and deaths.

use super::view::way_back;
use super::{Combat, Draw, World};
use crate::combat::time::Tick;
use crate::combat::{Damage, Death, Hit, Source, Vitals};
use crate::geometry::turn;
use crate::geometry::within_limits;
use crate::macros::reserve_total;
use crate::store::{Handle, KindId, Steering};
use crate::world::desired::Surroundings;
use crate::world::waves::Member;
use glam::Vec2;

/// The memory of a victim is asked for this many hits before its turn.
const LOOK_AHEAD: usize = 4;
/// The most hits whose victims' health is asked for before the first lands.
const HITS_AHEAD: usize = 1024;

/// What a piece takes from the agent that split: its steering, its waypoint and its wave.
type Heritage = (Steering, u16, Option<Member>);

impl World {
    /// Lists this step's part of each knockback, which moving then slides along the walls.
    pub(in crate::world) fn knock_back(&mut self) {
        let (tick, agents, ground) = (self.tick(), &mut self.state.agents, &self.state.ground);
        let knocked = &mut self.work.knocked;
        knocked.clear();
        self.state.combat.healths.shove_for(tick, |agent, shove, is_backward| {
            let Some(row) = agents.row_of(agent).filter(|&row| agents.rows.mass[row] < f32::INFINITY) else { return };
            let (shove, rows) = (within_limits(shove / agents.rows.mass[row]), &mut agents.rows);
            let along_path = is_backward.then(|| {
                let position = rows.position(row).into();
                ground.throw_back(&mut rows.movers[row], position, rows.radius[row], shove.length())
            });
            // Here, since a world with no knockback needs no room for any.
            reserve_total(knocked, rows.len());
            knocked.push((agent, along_path.flatten().unwrap_or(shove)));
        });
    }

    pub(super) fn run_effects(&mut self, tick: Tick) {
        let (agents, cap) = (&self.state.agents, self.state.settings.max_events);
        let Combat { healths, work, reports, .. } = &mut self.state.combat;
        healths.advance(tick, &mut work.0.hits);
        for dose in work.0.hits.drain(..) {
            let dose = Hit { position: agents.disc(dose.victim).map_or(dose.position, |disc| disc.0), ..dose };
            reports.add(dose, cap);
            work.0.fatal_hits.extend(dose.fatal.then_some(dose));
        }
    }

    /// Lands the hits that have been offered, each by the definition that its source names.
    pub(super) fn land_hits(&mut self) {
        self.land_hits_with(&Damage::default());
    }

    /// `own` is for those of the host.
    pub(super) fn land_hits_with(&mut self, own: &Damage) {
        let (agents, ground, cap) = (&self.state.agents, &self.state.ground, self.state.settings.max_events);
        let (routes, duties) = (&self.state.routes, &self.state.orders.duties);
        let Combat { healths, projectiles, areas, contacts, armory, structures, reports, work, .. } =
            &mut self.state.combat;
        let victims = work.0.hits.iter().take(HITS_AHEAD).map(|hit| hit.victim);
        victims.clone().for_each(|victim| healths.prefetch_victim(victim.slot()));
        victims.for_each(|victim| healths.prefetch(victim));
        for mut hit in work.0.hits.drain(..) {
            let damage = match hit.source {
                Source::Projectile(kind) | Source::Splash(kind) => {
                    projectiles.definition(kind).map(|kind| &kind.damage)
                }
                Source::Area(kind) => areas.definition(kind).map(|kind| &kind.damage),
                Source::Contact(rule) => contacts.definition(rule).map(|rule| &rule.damage),
                Source::Strike(weapon) => armory.rigs[weapon.index()].weapon.strike.as_ref(),
                Source::Host | Source::Effect => None,
            };
            let (victim, damage) = (hit.victim, damage.unwrap_or(own));
            healths.admit(victim);
            if healths.land(&mut hit, damage, || {
                way_back(&mut Surroundings::new(agents, ground, routes, duties, structures), victim)
            }) {
                reports.add(hit, cap);
                work.0.fatal_hits.extend(hit.fatal.then_some(hit));
            }
        }
    }

    /// Reports each death, leaves what it leaves and takes the agent away; then brings the paces up to date.
    pub(super) fn bury_the_dead(&mut self) {
        self.bury_listed();
        self.refresh_index();
        self.update_paces();
    }

    /// `bury_the_dead` must follow.
    pub(super) fn bury_listed(&mut self) {
        let mut fatal_hits = std::mem::take(&mut self.state.combat.work.0.fatal_hits);
        for (turn, hit) in fatal_hits.iter().enumerate() {
            fatal_hits.get(turn + LOOK_AHEAD).into_iter().for_each(|later| self.prefetch_row_of(later.victim));
            self.bury(hit);
        }
        fatal_hits.clear();
        self.state.combat.work.0.fatal_hits = fatal_hits;
    }

    fn bury(&mut self, hit: &Hit) {
        let (agent, settings) = (hit.victim, &self.state.settings);
        let (agents, combat) = (&self.state.agents, &mut self.state.combat);
        let Some(place) = agents.place(agent) else { return };
        let Some(&Vitals { despawns, loot, loot_value, loot_chance, splits_into, pieces, .. }) =
            combat.healths.vitals(agent)
        else {
            return;
        };
        let (kind, user_data) = (agents.kind_of(agent.slot()), agents.user_data_of(agent.slot()));
        let position = agents.get(place).position();
        let death =
            Death { agent, kind, position, killer: hit.attacker, source: hit.source, hit_data: hit.data, user_data };
        combat.reports.add(death, settings.max_events);

        let is_lucky = || Draw::Loot.random(settings.seed, [self.state.steps, agent.to_bits(), 0]).unit() < loot_chance;
        if let Some(loot) = loot.filter(|_| is_lucky()) {
            // The pool counts what it refuses.
            _ = combat.pickups.drop_at(loot, position, loot_value);
        }
        let parent = splits_into.map(|kind| (kind, self.state.agents.get(place), self.orders_of(agent)));
        let wave = self.state.waves.leave(agent);
        if despawns {
            self.remove(agent);
        } else {
            self.topple(agent);
            self.update_pace(agent);
        }
        if let Some((kind, row, Some(orders))) = parent {
            self.split(kind, pieces, position.into(), row.radius * 0.5, (orders, row.movers.waypoint, wave));
        }
    }

    /// The world counts the spawns that its cap refuses.
    fn split(&mut self, kind: KindId, pieces: u32, center: Vec2, distance: f32, heritage: Heritage) {
        let (orders, waypoint, wave) = heritage;
        for piece in 0..pieces {
            let offset = turn(std::f32::consts::TAU * piece as f32 / pieces as f32) * distance;
            let walls = self.state.ground.walls.as_ref();
            let position = Some(within_limits(center + offset))
                .filter(|&to| walls.is_none_or(|walls| walls.is_walkable(center, to)));
            let Ok(piece) = self.spawn(kind, position.unwrap_or(center)) else { continue };
            wave.into_iter().for_each(|wave| self.state.waves.join(piece, wave));
            if let Some(place) = self.state.agents.place(piece) {
                let mover = self.state.agents.mover_mut(place);
                mover.steer(orders);
                mover.keep_place(waypoint);
            }
        }
    }

    pub(super) fn update_paces(&mut self) {
        while let Some(agent) = self.state.combat.healths.next_repaced() {
            self.update_pace(agent);
        }
    }

    #[inline]
    pub(super) fn update_pace(&mut self, agent: Handle) {
        if let Some(place) = self.state.agents.place(agent) {
            let combat = &self.state.combat;
            self.state.agents.mover_mut(place).pace = combat.healths.pace(agent) * combat.behaviors.pace(agent);
        }
    }
}
