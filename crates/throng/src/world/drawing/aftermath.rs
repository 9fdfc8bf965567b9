//! What a step's events leave to be seen: the fallen, and the swing of a weapon.

use std::collections::VecDeque;

use glam::Vec2;

use super::Looks;
use super::poses::Moment;
use crate::Error;
use crate::combat::Death;
use crate::draw::{DrawList, Pose, Sprite};
use crate::store::Handle;
use crate::world::World;

/// Past this many death clips at once, the oldest end early.
const MAX_FALLEN: usize = 1 << 14;

/// An agent that is gone but for its death clip.
#[derive(Clone, Copy, Debug)]
struct Fallen {
    sprite: Sprite,
    /// The step count just after it died.
    died_at: u64,
    /// Seconds that its clip lasts.
    duration: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Aftermath {
    /// Oldest first.
    fallen: VecDeque<Fallen>,
    /// The step count whose events were last taken in.
    observed: Option<u64>,
}

impl Aftermath {
    pub(super) fn draw(&mut self, now: &Moment, list: &mut DrawList) -> Result<(), Error> {
        self.fallen.retain(|fallen| now.since(fallen.died_at) < fallen.duration);
        list.add_all(self.fallen.iter().map(|fallen| {
            let seconds = now.since(fallen.died_at);
            fallen.sprite.time(seconds).since_hit(seconds)
        }))
    }
}

impl Looks {
    /// Takes in the last step's deaths and attacks, to play their clips. Call it after every step: [`World::draw`]
    /// does so too, but by then only the frame's last step has events. Calling it twice does no harm.
    pub fn observe(&mut self, world: &World, list: &DrawList) {
        let steps = world.steps();
        if self.aftermath.observed.replace(steps) == Some(steps) {
            return;
        }
        // After a rollback, those who died in the steps undone are alive again.
        let fallen = &mut self.aftermath.fallen;
        fallen.truncate(fallen.partition_point(|fallen| fallen.died_at < steps));
        for attack in world.events().attacks().iter().filter(|attack| world.contains(attack.attacker)) {
            let (bearing, _) = self.wearers.meet(attack.attacker, steps);
            // One that fires on the move would be turned back and forth.
            if !bearing.is_moving && attack.target != Handle::NONE {
                bearing.heading = attack.direction.into();
            }
            bearing.play(Pose::ATTACK, steps);
        }
        // One whose vitals keep it is still an agent, and is drawn as one.
        for death in world.events().deaths().iter().filter(|death| !world.contains(death.agent)) {
            if let Some(fallen) = self.fallen(death, world, list) {
                if self.aftermath.fallen.len() == MAX_FALLEN {
                    self.aftermath.fallen.pop_front();
                }
                self.aftermath.fallen.push_back(fallen);
            }
        }
    }

    fn fallen(&self, death: &Death, world: &World, list: &DrawList) -> Option<Fallen> {
        let style = self.style(death.agent);
        let look = style.look.or_else(|| self.of_kind(death.kind, world)).filter(|_| !style.hidden)?;
        let duration = list.look(look)?.clip(Pose::DEATH)?.duration();
        let heading = self.wearers.known_bearing(death.agent).map_or(Vec2::X, |bearing| bearing.facing());
        let sprite = Sprite::new(look, death.position).heading(heading).id(death.agent.to_bits());
        Some(Fallen { sprite: style.dress(sprite).pose(Pose::DEATH).health(0.0), died_at: world.steps(), duration })
    }
}
