//! What drawing knows of single agents, by slot.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Style;
use super::state::SpriteState;
use crate::draw::{Pose, fit};
use crate::exec::prefetch_at;
use crate::store::{Handle, SlotSet};

/// A sprite state. Atomic only so that tasks can each write their own agents'.
#[derive(Debug, Default)]
#[repr(align(16))]
pub(super) struct SharedState([AtomicU64; 2]);

impl SharedState {
    #[inline(always)]
    pub(super) fn get(&self) -> SpriteState {
        bytemuck::cast([self.0[0].load(Relaxed), self.0[1].load(Relaxed)])
    }

    #[inline(always)]
    pub(super) fn set(&self, state: SpriteState) {
        let [first, second] = bytemuck::cast(state);
        self.0[0].store(first, Relaxed);
        self.0[1].store(second, Relaxed);
    }
}

impl Clone for SharedState {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|word| word.load(Relaxed).into()))
    }
}

/// A pose that plays once, in the low byte, and above it the low bits of the step count when it began.
#[derive(Clone, Copy, Debug, Default)]
struct Playback(u32);

/// 20 bytes a slot, and the styles.
#[derive(Clone, Debug, Default)]
pub(super) struct SpriteStates {
    pub(super) by_slot: Vec<SharedState>,
    /// One counts only while its state says so.
    playbacks: Vec<Playback>,
    /// As far as any has been set. One counts only for the agent that it names.
    styles: Vec<(Handle, Style)>,
    /// The slots that have had a style.
    styled: SlotSet,
}

impl SpriteStates {
    pub(super) fn fit(&mut self, slots: usize) {
        fit(&mut self.by_slot, slots);
        fit(&mut self.playbacks, slots);
    }

    /// An agent in any other slot has no style.
    #[inline(always)]
    pub(super) fn styled(&self) -> &SlotSet {
        &self.styled
    }

    #[inline(always)]
    pub(super) fn style(&self, agent: Handle) -> Option<&Style> {
        let entry = self.styles.get(agent.slot() as usize).filter(|_| self.styled.contains(agent.slot()));
        entry.filter(|(owner, _)| *owner == agent).map(|(_, style)| style)
    }

    pub(super) fn style_mut(&mut self, agent: Handle) -> &mut Style {
        let slot = agent.slot() as usize;
        self.styled.set(agent.slot(), true);
        let entry = &mut fit(&mut self.styles, slot + 1)[slot];
        if entry.0 != agent {
            *entry = (agent, Style::default());
        }
        &mut entry.1
    }

    /// An agent's state, or a new one.
    pub(super) fn get(&self, agent: Handle, steps: u64) -> SpriteState {
        self.by_slot.get(agent.slot() as usize).map(SharedState::get).unwrap_or_default().of(agent, steps)
    }

    /// Starts a pose that plays once, and turns an agent that stands to `aim`, if there is one.
    pub(super) fn play(&mut self, agent: Handle, pose: Pose, aim: Option<[f32; 2]>, steps: u64) {
        let (slot, mut state) = (agent.slot() as usize, self.get(agent, steps));
        // One that fires on the move would be turned back and forth.
        if let Some(aim) = aim.filter(|_| !state.is_moving()) {
            state.turn_to(aim.into());
        }
        state.set_playing(pose != Pose::IDLE);
        self.fit(slot + 1);
        self.by_slot[slot].set(state);
        self.playbacks[slot] = Playback((steps as u32) << 8 | u32::from(pose.0));
    }

    /// Asks for an agent's playback and style.
    #[inline(always)]
    pub(super) fn prefetch_special(&self, slot: u32) {
        prefetch_at(&self.playbacks, slot as usize);
        if self.styled.contains(slot) {
            prefetch_at(&self.styles, slot as usize);
        }
    }

    /// For an agent whose state is playing: the pose, and the steps since it began.
    #[inline(always)]
    pub(super) fn playback(&self, slot: u32, steps: u64) -> (Pose, u32) {
        let Playback(bits) = self.playbacks[slot as usize];
        (Pose(bits as u8), ((steps as u32) << 8).wrapping_sub(bits & !0xff) >> 8)
    }
}
