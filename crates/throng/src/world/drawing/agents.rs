//! Finding the agents in view, and what each is doing.

use glam::Vec2;

use super::Looks;
use super::poses::{Condition, Moment};
use super::wearers::Wearers;
use crate::draw::{DrawList, Sprite};
use crate::index::SpatialIndex;
use crate::store::{Handle, KindId, Place, Row};
use crate::world::World;
use crate::{Error, Layers, Shape};

/// Agents whose [`Record`]s are fetched at a time.
const BURST: usize = 128;
/// An agent is drawn up to a step behind where it is. One that was thrown farther in that step than this share of the
/// view, and than twice any kind walks, may leave the picture a step early.
const LONGEST_THROW: f32 = 1.0 / 32.0;

/// An agent that may be in view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    slot: u32,
    position: Vec2,
    motion: Vec2,
    /// World units a second below which it is not walking.
    least_speed: f32,
}

impl Sighting {
    #[inline]
    fn of(row: &Row) -> Self {
        let (position, by_size, speed) = (Vec2::from(row.position()), row.radius * 0.5, row.movers.speed);
        let least_speed = if speed > 0.0 { by_size.min(speed * 0.25) } else { by_size };
        Self { slot: row.movers.slot, position, motion: position - Vec2::from(row.previous), least_speed }
    }
}

/// What is kept by slot, and so lies all over memory in a large world.
#[derive(Clone, Copy)]
struct Record {
    agent: Handle,
    kind: KindId,
    condition: Condition,
    /// From `Wearers::guess`.
    bearing: u32,
}

impl World {
    pub(super) fn draw_agents(&self, looks: &mut Looks, now: &Moment, list: &mut DrawList) -> Result<(), Error> {
        let near_view = self.near_view(list, looks.prepare(self, list)?);
        let Looks { sightings, wearers, inherited, .. } = looks;
        self.sight(near_view, sightings);
        let mut records =
            [Record { agent: Handle::NONE, kind: KindId(0), condition: Condition::default(), bearing: 0 }; BURST];
        for (place, sighting) in sightings.iter().enumerate() {
            if place % BURST == 0 {
                self.fetch(&sightings[place..], wearers, &mut records);
            }
            let Record { agent, kind, condition, bearing } = records[place % BURST];
            let (bearing, style) = wearers.meet_at(agent, bearing, now.steps);
            let Some(look) = style.look.or(inherited[kind.index()]).filter(|_| !style.hidden) else { continue };
            bearing.follow(sighting.motion, sighting.least_speed * self.state.settings.step_seconds, now.steps);
            let (pose, time) = self.pose_of(bearing, list.known_look(look)?, style.pose, condition, now);
            let sprite = Sprite::new(look, sighting.position)
                .id(agent.to_bits())
                .motion(sighting.motion)
                .heading(self.fixed_facing(agent).unwrap_or(bearing.facing().into()))
                .pose(pose)
                .time(time)
                .health(condition.health.unwrap_or(1.0))
                .since_hit(condition.hurt_at.map_or(f32::INFINITY, |steps| now.since(steps)));
            list.add_all([style.dress(sprite)])?;
        }
        Ok(())
    }

    /// Short loops that only load keep many cache and page-table misses in flight at once, which prefetching does not.
    fn fetch(&self, sightings: &[Sighting], wearers: &Wearers, records: &mut [Record]) {
        let (agents, count) = (&self.state.agents, records.len().min(sightings.len()));
        let records = &mut records[..count];
        // The health must be read anyway, and has the handle beside it.
        for (record, &Sighting { slot, .. }) in records.iter_mut().zip(sightings) {
            record.agent = self.mortal_in(slot).unwrap_or_else(|| agents.handle_of(slot));
        }
        for (record, sighting) in records.iter_mut().zip(sightings) {
            (record.kind, record.bearing) = (agents.kind_of(sighting.slot), wearers.guess(record.agent));
        }
        records.iter_mut().for_each(|record| record.condition = self.condition(record.agent));
    }

    /// Where an agent must be for a sprite of this reach to show.
    fn near_view(&self, list: &DrawList, reach: f32) -> Shape {
        let [low, high] = list.camera().bounds().map(Vec2::from);
        let fastest = self.kinds().iter().map(|kind| kind.speed).fold(0.0, f32::max);
        let motion = ((high - low).max_element() * LONGEST_THROW).max(2.0 * fastest * self.state.settings.step_seconds);
        Shape::rect(low - (reach + motion), high + (reach + motion))
    }

    fn sight(&self, near_view: Shape, sightings: &mut Vec<Sighting>) {
        let agents = &self.state.agents;
        sightings.clear();
        let mut note = |place: Place| sightings.push(Sighting::of(&agents.get(place)));
        self.indexes.awake.overlapping(near_view, Layers::ALL, |row| note(Place::Awake(row as usize)));
        self.indexes.asleep.overlapping(near_view, Layers::ALL, |slot| note(agents.place_of(slot)));
    }
}
