//! Takes in a step's events: who died, and who attacked.

use super::Looks;
use super::aftermath::{Corpse, MAX_CORPSES};
use super::agents::sprite_id;
use crate::combat::Death;
use crate::draw::{DrawList, Pose, Sprite};
use crate::store::Handle;
use crate::world::World;

impl Looks {
    /// Takes in the last step's deaths and attacks, to play their clips. Call it after every step: [`World::draw`]
    /// does so too, but by then only the frame's last step has events. Calling it twice does no harm.
    pub fn observe(&mut self, world: &World, list: &DrawList) {
        let steps = world.steps();
        self.states.fit(world.state.agents.slots());
        if self.aftermath.observed.replace(steps) == Some(steps) {
            return;
        }
        // After a rollback, those who died in the steps undone are alive again.
        let corpses = &mut self.aftermath.corpses;
        corpses.truncate(corpses.partition_point(|corpse| corpse.died_at < steps));
        for attack in world.events().attacks().iter().filter(|attack| world.contains(attack.attacker)) {
            let aim = (attack.target != Handle::NONE).then_some(attack.direction);
            self.states.play(attack.attacker, Pose::ATTACK, aim, steps);
        }
        // One whose vitals keep it is still an agent, and is drawn as one.
        for death in world.events().deaths().iter().filter(|death| !world.contains(death.agent)) {
            if let Some(corpse) = self.corpse(death, world, list) {
                if self.aftermath.corpses.len() == MAX_CORPSES {
                    self.aftermath.corpses.pop_front();
                }
                self.aftermath.corpses.push_back(corpse);
            }
        }
    }

    fn corpse(&self, death: &Death, world: &World, list: &DrawList) -> Option<Corpse> {
        let style = self.style(death.agent);
        let look = style.look.or_else(|| self.of_kind(death.kind, world)).filter(|_| !style.hidden)?;
        let duration = list.look(look)?.clip(Pose::DEATH)?.duration();
        let heading = self.states.get(death.agent, world.steps()).heading();
        let id = sprite_id(death.agent.slot(), death.agent.generation());
        let sprite = Sprite::new(look, death.position).heading(heading).id(id);
        Some(Corpse { sprite: style.dress(sprite).pose(Pose::DEATH).health(0.0), died_at: world.steps(), duration })
    }
}
