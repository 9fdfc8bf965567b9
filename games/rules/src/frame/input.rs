//! What a player does in one step. It is all that a replay keeps, so nothing else may reach the simulation.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// One step's input: movement, which is held, and presses, which reach exactly one step.
///
/// ```
/// #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
/// enum Command {
///     Build { tile: [u16; 2] },
///     NextWave,
/// }
///
/// let mut input = throng_games::Input::default();
/// input.set_movement([0.0, -1.0]);
/// input.push(&Command::NextWave);
/// assert_eq!(input.movement(), [0.0, -1.0]);
/// assert_eq!(input.commands::<Command>().collect::<Vec<_>>(), [Command::NextWave]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    /// Each axis in 127ths, so that a replay holds it exactly.
    pub(crate) movement: [i8; 2],
    /// Which of [`Game::choices`](crate::Game::choices) was taken.
    pub choice: Option<u8>,
    /// The profiler's sleep switch, when it is thrown. The session applies it.
    pub(crate) sleep: Option<bool>,
    /// The game's own commands, encoded one after another.
    commands: Vec<u8>,
}

impl Input {
    /// Where to walk, no longer than 1.
    pub fn movement(&self) -> [f32; 2] {
        direction(self.movement)
    }

    /// Sets where to walk. A direction longer than 1 is shortened.
    pub fn set_movement(&mut self, direction: impl Into<[f32; 2]>) {
        let direction = glam::Vec2::from(direction.into()).clamp_length_max(1.0);
        self.movement = direction.to_array().map(|axis| (axis * 127.0).round() as i8);
    }

    /// Adds a command. A game uses one type, usually an enum, for all of its commands.
    ///
    /// # Panics
    /// If postcard cannot write that type.
    pub fn push(&mut self, command: &impl Serialize) {
        let commands = postcard::to_extend(command, std::mem::take(&mut self.commands));
        self.commands = commands.expect("a command has a type that postcard can write");
    }

    /// The commands, in the order given. They may come from a replay file, so check their values before use.
    pub fn commands<Command: DeserializeOwned>(&self) -> impl Iterator<Item = Command> {
        let mut unread = self.commands.as_slice();
        std::iter::from_fn(move || {
            let (command, rest) = postcard::take_from_bytes(unread).ok()?;
            (rest.len() < std::mem::replace(&mut unread, rest).len()).then_some(command)
        })
    }

    /// Forgets the presses, once a step has seen them.
    pub(crate) fn clear_presses(&mut self) {
        (self.choice, self.sleep) = (None, None);
        self.commands.clear();
    }
}

/// A movement in 127ths as a direction no longer than 1.
pub(crate) fn direction(movement: [i8; 2]) -> [f32; 2] {
    glam::Vec2::from(movement.map(|axis| f32::from(axis) / 127.0)).clamp_length_max(1.0).into()
}
