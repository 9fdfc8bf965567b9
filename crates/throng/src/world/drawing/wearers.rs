//! What drawing knows of single agents.

use super::Style;
use super::bearing::Bearing;
use crate::store::Handle;

const EMPTY: u32 = u32::MAX;
/// A bearing is kept for at least this many frames after its agent was last in view.
const KEPT_FRAMES: u32 = 8;
const LEAST_PLACES: usize = 256;

/// Styles last as long as their agents. Bearings are kept only for agents lately in view, side by side, so that a
/// frame's cost does not grow with the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Wearers {
    /// By slot, as far as any has been set. One counts only for the agent that it names.
    styles: Vec<(Handle, Style)>,
    bearings: Vec<Bearing>,
    /// A hash table of places in `bearings`, at most a quarter full.
    places: Vec<u32>,
    /// Frames drawn; it wraps.
    pub(super) frame: u32,
}

impl Wearers {
    #[inline]
    pub(super) fn style(&self, agent: Handle) -> Option<&Style> {
        self.styles.get(agent.slot() as usize).filter(|(wearer, _)| *wearer == agent).map(|(_, style)| style)
    }

    pub(super) fn style_mut(&mut self, agent: Handle) -> &mut Style {
        if let Some(place) = self.place_of(agent) {
            self.bearings[place].has_style = true;
        }
        let slot = agent.slot() as usize;
        self.styles.resize(self.styles.len().max(slot + 1), Default::default());
        if self.styles[slot].0 != agent {
            self.styles[slot] = (agent, Style::default());
        }
        &mut self.styles[slot].1
    }

    pub(super) fn known_bearing(&self, agent: Handle) -> Option<&Bearing> {
        self.place_of(agent).map(|place| &self.bearings[place])
    }

    /// A living agent's bearing, made if it has none, and its style.
    #[inline(always)]
    pub(super) fn meet(&mut self, agent: Handle, steps: u64) -> (&mut Bearing, Style) {
        self.meet_at(agent, self.guess(agent), steps)
    }

    /// As `meet`, with a guess that was made earlier, and may be wrong.
    #[inline(always)]
    pub(super) fn meet_at(&mut self, agent: Handle, guess: u32, steps: u64) -> (&mut Bearing, Style) {
        let is_right = self.bearings.get(guess as usize).is_some_and(|bearing| bearing.agent == agent);
        let place = if is_right { Some(guess as usize) } else { self.place_of(agent) };
        let place = place.unwrap_or_else(|| self.admit(agent, steps));
        let style = if self.bearings[place].has_style { self.style(agent).copied() } else { None };
        let bearing = &mut self.bearings[place];
        bearing.met_in = self.frame;
        (bearing, style.unwrap_or_default())
    }

    /// Where an agent's bearing most likely is.
    #[inline]
    pub(super) fn guess(&self, agent: Handle) -> u32 {
        self.places.get(hash(agent) & self.places.len().wrapping_sub(1)).copied().unwrap_or(EMPTY)
    }

    #[inline]
    fn place_of(&self, agent: Handle) -> Option<usize> {
        let place = self.places[self.probe(agent)?];
        (place != EMPTY).then_some(place as usize)
    }

    /// The entry of `places` that is the agent's, or else the empty one where it belongs.
    #[inline]
    fn probe(&self, agent: Handle) -> Option<usize> {
        let mask = self.places.len().checked_sub(1)?;
        let mut entry = hash(agent) & mask;
        while self.bearings.get(self.places[entry] as usize).is_some_and(|bearing| bearing.agent != agent) {
            entry = (entry + 1) & mask;
        }
        Some(entry)
    }

    #[cold]
    fn admit(&mut self, agent: Handle, steps: u64) -> usize {
        if self.bearings.len() >= self.places.len() / 4 {
            self.sweep();
        }
        self.bearings.push(Bearing::new(agent, self.style(agent).is_some(), steps));
        self.file(self.bearings.len() - 1);
        self.bearings.len() - 1
    }

    /// Drops those that have not been met lately, and leaves room for at least half as many again.
    fn sweep(&mut self) {
        let frame = self.frame;
        self.bearings.retain(|bearing| frame.wrapping_sub(bearing.met_in) <= KEPT_FRAMES);
        let places = (self.bearings.len() * 6).next_power_of_two().max(self.places.len()).max(LEAST_PLACES);
        self.bearings.reserve(places / 4 - self.bearings.len());
        self.places.clear();
        self.places.resize(places, EMPTY);
        (0..self.bearings.len()).for_each(|place| self.file(place));
    }

    fn file(&mut self, place: usize) {
        if let Some(entry) = self.probe(self.bearings[place].agent) {
            self.places[entry] = place as u32;
        }
    }
}

#[inline]
fn hash(agent: Handle) -> usize {
    (agent.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize
}
