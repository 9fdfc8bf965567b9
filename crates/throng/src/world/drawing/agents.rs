//! Finding the agents in view, and what each is doing.

use glam::Vec2;

use super::Looks;
use super::bearing::Bearing;
use crate::draw::{DrawList, Look, Pose, Sprite};
use crate::index::SpatialIndex;
use crate::store::{Handle, KindId, Place, Row};
use crate::world::World;
use crate::{Error, Layers, Shape};

/// Agents looked up at a time: few enough that what is fetched for them stays in the nearest cache.
const CHUNK: usize = 128;
/// An agent is drawn up to a step behind where it is. One that was thrown farther in that step than this share of the
/// view, and than twice any kind walks, may leave the picture a step early.
const LONGEST_THROW: f32 = 1.0 / 32.0;
/// Looping clips run on the world's time, which starts again after this many steps to keep an `f32` exact enough.
const CLOCK_STEPS: u64 = 1 << 18;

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
    /// Whose bearing is in its slot.
    remembered: Handle,
}

impl World {
    pub(super) fn draw_agents(&self, looks: &mut Looks, list: &mut DrawList) -> Result<(), Error> {
        let kinds = &self.state.agents.kinds;
        let inherit = |kind| kinds.lineage(KindId(kind)).find_map(|kind| looks.kinds.get(kind.0));
        looks.inherited.clear();
        looks.inherited.extend((0..kinds.all().len() as u32).map(inherit));
        looks.wearers.fit(self);
        self.sight(self.near_view(list, looks.reach(list)?), &mut looks.sightings);

        let mut records = [Record { agent: Handle::NONE, kind: KindId(0), remembered: Handle::NONE }; CHUNK];
        for sightings in looks.sightings.chunks(CHUNK) {
            // A loop that only fetches keeps many cache misses in flight at once.
            for (record, &Sighting { slot, .. }) in records.iter_mut().zip(sightings) {
                let (agent, kind) = (self.state.agents.handle_of(slot), self.state.agents.kind_of(slot));
                *record = Record { agent, kind, remembered: looks.wearers.bearings[slot as usize].agent };
            }
            for (record, sighting) in records.iter().zip(sightings) {
                let slot = sighting.slot as usize;
                if record.remembered != record.agent {
                    looks.wearers.bearings[slot] = Bearing::new(record.agent, self.steps());
                }
                let style = looks.wearers.style(&looks.wearers.bearings[slot]);
                let Some(look) = style.look.or(looks.inherited[record.kind.index()]).filter(|_| !style.hidden) else {
                    continue;
                };
                let bearing = &mut looks.wearers.bearings[slot];
                bearing.follow(sighting.motion, sighting.least_speed * self.state.settings.step_seconds, self.steps());
                let Some(clips) = list.look(look) else { continue };
                let (pose, time) = self.pose_of(bearing, clips, style.pose, list.alpha());
                // With no heading at all, a sprite would face its trembling motion.
                let heading = if bearing.heading == Vec2::ZERO { Vec2::X } else { bearing.heading };
                let sprite = Sprite::new(look, sighting.position).motion(sighting.motion).heading(heading);
                list.add(style.dress(sprite).id(record.agent.to_bits()).pose(pose).time(time))?;
            }
        }
        Ok(())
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

    /// The clip to play, and the seconds into it.
    #[inline]
    fn pose_of(&self, bearing: &mut Bearing, look: &Look, forced: Option<Pose>, alpha: f32) -> (Pose, f32) {
        let seconds = |steps: u32| (steps as f32 + alpha) * self.state.settings.step_seconds;
        let is_over = |pose, steps| look.clip(pose).is_none_or(|clip| seconds(steps) >= clip.duration());
        if let Some((pose, steps)) = bearing.playing(self.steps(), is_over) {
            return (pose, seconds(steps));
        }
        // Each agent is at its own point of a loop, so that a crowd does not march in step.
        let head_start = (bearing.agent.serial() as u32).wrapping_mul(0x9e37_79b9) >> 22;
        let usual = if bearing.is_moving { Pose::MOVE } else { Pose::IDLE };
        (forced.unwrap_or(usual), seconds((self.steps() % CLOCK_STEPS) as u32 + head_start))
    }
}
