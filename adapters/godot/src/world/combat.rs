//! Health, effects, weapons and states.

use super::ThrongWorld2D;
use super::agents::selected;
use crate::convert::{Optional, required};
use crate::definitions::{Mirror, ThrongDamage, ThrongEffect, ThrongWeapon};
use crate::given::Given;
use godot::prelude::*;
use throng::combat::{Priority, Statuses};

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// Hits agents with a number or a `ThrongDamage`. The hits and deaths are told with the next step's events.
    ///
    /// `shot` is a `Dictionary` as for `launch`. Its `owner` is credited and spared, and knockback goes away from its
    /// `from`, or else from the owner.
    #[func]
    fn damage(
        &mut self,
        agents: Variant,
        damage: Variant,
        #[opt(default = Optional::default())] shot: Optional,
    ) -> i64 {
        self.edit("damage", &agents, |game, agents| {
            let damage = ThrongDamage::read(&damage)?;
            if shot.0.is_nil() {
                game.world.damage(agents, damage)
            } else {
                game.world.damage_from(agents, &damage, game.shot(&shot.0)?)
            }
        })
    }

    /// Gives living agents health, up to their maximum.
    #[func]
    fn heal(&mut self, agents: Variant, amount: f32) -> i64 {
        self.edit("heal", &agents, |game, agents| game.world.heal(agents, amount))
    }

    /// Sets the health and the maximum of agents that have vitals, which also revives those that were kept.
    #[func]
    fn set_health(&mut self, agents: Variant, current: f32, maximum: f32) -> i64 {
        self.edit("set_health", &agents, |game, agents| game.world.set_health(agents, current, maximum))
    }

    /// Puts an effect on agents, with no hit.
    #[func]
    fn apply_effect(&mut self, agents: Variant, effect: Given<ThrongEffect>) -> i64 {
        self.edit("apply_effect", &agents, |game, agents| {
            game.world.apply_effect(agents, required(effect, "the effect")?.bind().mirrored()?)
        })
    }

    /// Ends the effects on agents that show any of `statuses`, which are `ThrongEffect`'s. -1 is all.
    #[func]
    fn cure(&mut self, agents: Variant, #[opt(default = -1)] statuses: i64) -> i64 {
        self.edit("cure", &agents, |game, agents| Ok(game.world.cure(agents, Statuses::read(&statuses, "statuses")?)))
    }

    /// Gives agents a weapon. An agent carries any number, but each only once.
    #[func]
    fn arm(&mut self, agents: Variant, weapon: Given<ThrongWeapon>) -> i64 {
        self.edit("arm", &agents, |game, agents| game.given(weapon).and_then(|id| game.world.arm(agents, id)))
    }

    /// Takes a weapon from agents.
    #[func]
    fn disarm(&mut self, agents: Variant, weapon: Given<ThrongWeapon>) -> i64 {
        self.edit("disarm", &agents, |game, agents| game.given(weapon).and_then(|id| game.world.disarm(agents, id)))
    }

    /// Has the weapons that agents carry choose by one of `ThrongAim`'s priorities; with -1, by their own again.
    #[func]
    fn set_priority(&mut self, agents: Variant, priority: i64) -> i64 {
        self.edit("set_priority", &agents, |game, agents| {
            let priority = (priority != -1).then(|| Priority::read(&priority, "the priority")).transpose()?;
            Ok(game.world.set_priority(agents, priority))
        })
    }

    /// Turns agents to face one way for good, which aims their cones and whips. With zero they face the way they walk.
    #[func]
    fn face(&mut self, agents: Variant, direction: Vector2) -> i64 {
        let direction = (direction != Vector2::ZERO).then_some(direction.to_array());
        self.edit("face", &agents, |game, agents| game.face(agents, direction))
    }

    /// Puts agents in the named state, and returns how many have such a state.
    #[func]
    fn set_state(&mut self, agents: Variant, name: GString) -> i64 {
        self.edit("set_state", &agents, |game, agents| game.world.set_state(agents, &name.to_string()))
    }

    /// The names of the states that agents are in, in the order of `select`. One with no behaviour has `""`.
    #[func]
    fn get_states(&mut self, agents: Variant) -> PackedStringArray {
        self.attempt("get_states", |game| {
            let name = |agent| game.world.state(agent).map_or("", |(state, _)| &state.name).into();
            Ok(selected(game, &agents)?.into_iter().map(name).collect())
        })
    }

    /// Frees agents from their behaviour, for the game to steer.
    #[func]
    fn stop_behavior(&mut self, agents: Variant) -> i64 {
        self.edit("stop_behavior", &agents, |game, agents| Ok(game.world.stop_behavior(agents)))
    }
}
