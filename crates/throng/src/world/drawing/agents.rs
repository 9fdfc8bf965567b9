//! One agent's sprite. `block` makes the same for the many of whom nothing is special.

use glam::Vec2;

use super::poses::{Cues, Moment, animated, is_playing};
use super::state::seed_of;
use super::states::SpriteStates;
use crate::combat::Statuses;
use crate::draw::{Clip, DrawList, Look, LookId, Pose, ReelId, Sprite, multiply};
use crate::store::{Agents, Handle, SlotSet};
use crate::world::Fog;
use crate::world::combat::{Appearances, Condition};

/// How a kind is drawn in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct KindLook {
    /// Its own, or its nearest ancestor's.
    pub(super) look: Option<LookId>,
    /// Standing, and moving.
    pub(super) reels: [ReelId; 2],
    /// Whether the look has a clip for the state of any behaviour.
    pub(super) follows_states: bool,
    /// For how long a hit shows, as a flash or a pose.
    hit_seconds: f32,
    has_bar: bool,
}

impl KindLook {
    pub(super) fn new(id: Option<LookId>, appearances: Appearances<'_>, list: &DrawList) -> Self {
        let reels = [Pose::IDLE, Pose::MOVE].map(|pose| id.map_or(ReelId::NONE, |id| list.reel(id, pose)));
        let follows = |look| appearances.animations().any(|animation| animated(look, animation).is_some());
        let hit_seconds = |look: &Look| look.clip(Pose::HURT).map_or(0.0, Clip::duration).max(look.flash_seconds);
        let look = id.and_then(|id| list.look(id));
        Self {
            look: id,
            reels,
            follows_states: look.is_some_and(follows),
            hit_seconds: look.map_or(0.0, hit_seconds),
            has_bar: look.is_some_and(|look| look.bar.is_some()),
        }
    }

    /// If not, an agent in this condition is drawn as one that is untouched.
    #[inline(always)]
    pub(super) fn shows(&self, condition: &Condition, now: &Moment) -> bool {
        let is_just_hit = condition.hurt_at.is_some_and(|steps| now.since(steps) < self.hit_seconds);
        is_just_hit | condition.is_stunned() | (condition.health == 0.0) | (self.has_bar & (condition.health < 1.0))
    }
}

/// Fills `set` with the slots of at least those whose condition their kind [shows](KindLook::shows), or who are tinted by it.
pub(super) fn find_marked(
    kinds: &[KindLook],
    status_tints: &[(Statuses, [u8; 4])],
    appearances: Appearances<'_>,
    now: &Moment,
    in_view: usize,
    set: &mut SlotSet,
) {
    let hit_seconds = kinds.iter().map(|kind| kind.hit_seconds).fold(0.0, f32::max);
    let hit_steps = (hit_seconds / now.step_seconds * 1.001 + 1.0) as u64;
    // A bar shows any wound, however old.
    let is_any_tinted = status_tints.iter().any(|&(statuses, _)| appearances.shows_any(statuses));
    let most = if is_any_tinted || kinds.iter().any(|kind| kind.has_bar) { 0 } else { in_view };
    appearances.find_struck(now.steps.saturating_sub(hit_steps), most, set);
}

/// All that agents' sprites are made from.
#[derive(Clone, Copy)]
pub(super) struct AgentSprites<'a> {
    pub(super) agents: &'a Agents,
    pub(super) appearances: Appearances<'a>,
    pub(super) states: &'a SpriteStates,
    /// See [`find_marked`].
    pub(super) marked: &'a SlotSet,
    /// By kind.
    pub(super) kinds: &'a [KindLook],
    pub(super) status_tints: &'a [(Statuses, [u8; 4])],
    pub(super) now: Moment,
    pub(super) fog: Option<&'a Fog>,
}

impl AgentSprites<'_> {
    #[inline(always)]
    pub(super) fn kind_in(&self, slot: u32) -> &KindLook {
        &self.kinds[self.agents.kind_of(slot).index()]
    }

    #[inline(always)]
    pub(super) fn status_tint(&self, condition: &Condition) -> Option<[u8; 4]> {
        self.status_tints.iter().find(|(statuses, _)| condition.statuses.matches(*statuses)).map(|&(_, tint)| tint)
    }

    /// The sprite of an agent whose state has followed its motion, unless it is hidden or has no look.
    #[inline(always)]
    pub(super) fn sprite<'l>(
        &self,
        agent: Handle,
        [position, motion]: [Vec2; 2],
        condition: Condition,
        looks: impl FnOnce(LookId) -> &'l Look,
    ) -> Option<Sprite> {
        let (slot, now) = (agent.slot(), &self.now);
        let (style, kind) = (self.states.style(agent).copied(), self.kind_in(slot));
        let style = style.unwrap_or_default();
        let style = self.status_tint(&condition).map_or(style, |tint| style.tint(multiply(style.tint, tint)));
        let id = style.look.or(kind.look).filter(|_| !style.hidden)?;
        let look = looks(id);
        let (played, state) = (self.played(slot, look), self.states.by_slot[slot as usize].get());
        let cues = Cues {
            condition,
            played,
            styled: style.pose,
            of_state: if kind.follows_states || style.look.is_some() { self.state_pose(agent, look) } else { None },
            is_moving: state.is_moving(),
            since_hit: condition.hurt_at.map_or(f32::INFINITY, |steps| now.since(steps)),
            looping: now.looping(seed_of(agent.generation())),
        };
        let (pose, time) = cues.pose(look);
        let sprite =
            Sprite::new(id, position).id(sprite_id(slot, agent.generation())).motion(motion).pose(pose).time(time);
        let heading = self.appearances.fixed_facing(slot).unwrap_or(state.heading().into());
        Some(style.dress(sprite.heading(heading).health(condition.health).since_hit(cues.since_hit)))
    }

    /// The pose that an agent plays once, and the seconds into that. One that is over is forgotten.
    #[inline(always)]
    pub(super) fn played(&self, slot: u32, look: &Look) -> Option<(Pose, f32)> {
        let shared = &self.states.by_slot[slot as usize];
        let mut state = Some(shared.get()).filter(|state| state.is_playing())?;
        let (pose, steps) = self.states.playback(slot, self.now.steps);
        let played = Some((pose, self.now.after(steps))).filter(|&(pose, seconds)| is_playing(look, pose, seconds));
        state.set_playing(played.is_some());
        shared.set(state);
        played
    }

    /// The pose that an agent's behaviour gives it, and the seconds into that.
    #[inline(always)]
    pub(super) fn state_pose(&self, agent: Handle, look: &Look) -> Option<(Pose, f32)> {
        let (animation, began) = self.appearances.animation(agent)?;
        Some((animated(look, animation)?, self.now.since(began)))
    }
}

/// At least 2^24.
#[inline(always)]
pub(super) fn sprite_id(slot: u32, generation: u16) -> u64 {
    u64::from(seed_of(generation)) << 24 | u64::from(slot)
}

/// World units a second below which an agent is not walking.
#[inline(always)]
pub(super) fn least_speed(radius: f32, speed: f32) -> f32 {
    if speed > 0.0 { (radius * 0.5).min(speed * 0.25) } else { radius * 0.5 }
}
