//! What a frame sounds like, as plain data that the shell plays. The rules never read it.

use throng::draw::Camera;

/// Of a step's events of one sort, this many are looked at, spread over the list.
const SAMPLED: usize = 8;
/// Nothing is heard from beyond this many times the way from the middle of the screen to its edge.
const EARSHOT: f32 = 2.0;

/// The sounds that a game can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    /// A weapon launches something.
    Shot,
    /// Any other weapon goes off.
    Swing,
    /// A shell bursts, or a building falls.
    Blast,
    /// An enemy is hit.
    Hit,
    /// The player or their keep is hit.
    Hurt,
    /// Something dies.
    Death,
    /// A gem or a resource is picked up.
    Pickup,
    /// A tool strikes wood or stone.
    Chop,
    /// Something is built or recruited.
    Build,
    /// Something is sold.
    Sell,
    /// A level, an upgrade, a quest or a wave is won.
    LevelUp,
    /// A squad is sent.
    Order,
    /// The player cannot do that.
    Refusal,
    /// A wave sets out.
    Warning,
    /// The run is won.
    Win,
    /// The run is lost.
    Loss,
    /// A button is pressed.
    Button,
}

/// All of one sound in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// Which.
    pub sound: Sound,
    /// About how many were within earshot.
    pub count: usize,
    /// Of the nearest: 1 on the screen, and down to 0 beyond it.
    pub nearness: f32,
    /// Of the nearest: from -1 at the screen's left edge to 1 at its right.
    pub pan: f32,
}

impl From<Sound> for Cue {
    /// Once, and from no place.
    fn from(sound: Sound) -> Self {
        Self { sound, count: 1, nearness: 1.0, pan: 0.0 }
    }
}

/// The cues of a frame: at most one for each sound, however many steps and events it had.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<Cue>);

impl Cues {
    /// Adds a cue, or a sound that is from no place.
    pub fn add(&mut self, cue: impl Into<Cue>) {
        let cue = cue.into();
        match self.0.iter_mut().find(|known| known.sound == cue.sound) {
            Some(known) => {
                let count = known.count.saturating_add(cue.count);
                *known = Cue { count, ..if cue.nearness >= known.nearness { cue } else { *known } };
            }
            None => self.0.push(cue),
        }
    }

    /// Adds a sound from no place, if `happened`.
    pub fn add_if(&mut self, happened: bool, sound: Sound) {
        happened.then(|| self.add(sound));
    }

    /// Adds the sounds of `events` as heard from `camera`, at a cost that does not grow with their number. `source`
    /// gives an event's sound and its place in the world.
    pub fn add_events<T>(&mut self, camera: &Camera, events: &[T], source: impl Fn(&T) -> Option<(Sound, [f32; 2])>) {
        let ([low, high], stride) = (camera.bounds(), events.len().div_ceil(SAMPLED).max(1));
        for (sound, place) in events.iter().step_by(stride).filter_map(source) {
            let [x, y] = [0, 1].map(|axis| (2.0 * place[axis] - low[axis] - high[axis]) / (high[axis] - low[axis]));
            let nearness = (EARSHOT - x.abs().max(y.abs())) / (EARSHOT - 1.0);
            if nearness > 0.0 {
                self.add(Cue { sound, count: stride, nearness: nearness.min(1.0), pan: x.clamp(-1.0, 1.0) });
            }
        }
    }

    /// In the order in which each was first added.
    pub fn iter(&self) -> impl Iterator<Item = Cue> {
        self.0.iter().copied()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}
