use crate::Throng;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use throng::combat::{Aim, Choice, Seeker};
use throng::{Error, Handle};

/// Chooses targets for the game's own towers and spells, among entities and hordes alike.
///
/// It borrows the simulation's working memory, so a system that has it can have no other access to [`Throng`] but
/// through [`throng`](Self::throng).
#[derive(SystemParam)]
pub struct Targeting<'w, 's> {
    throng: ResMut<'w, Throng>,
    choices: Local<'s, Vec<Choice>>,
}

/// One target of one seeker.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chosen {
    /// The seeker's place in the list that was given.
    pub seeker: usize,
    /// The target.
    pub handle: Handle,
    /// Its entity, if it has one.
    pub entity: Option<Entity>,
    /// Its centre.
    pub position: Vec2,
}

impl<'w, 's> Targeting<'w, 's> {
    /// The targets of many seekers, by seeker and each one's best first. Seekers whose ranges overlap share the work.
    ///
    /// # Errors
    /// A seeker has a value out of range.
    pub fn choose_targets<'a>(
        &'a mut self,
        seekers: &[Seeker<'_>],
    ) -> Result<impl Iterator<Item = Chosen> + use<'a, 'w, 's>, Error> {
        self.throng.bypass_change_detection().world.choose_targets(seekers, &mut self.choices)?;
        let throng = &*self.throng;
        Ok(self.choices.iter().filter_map(move |choice| {
            let (seeker, handle) = (choice.seeker as usize, choice.target);
            Some(Chosen { seeker, handle, entity: throng.entity(handle), position: throng.position(handle)?.into() })
        }))
    }

    /// The best target of one aim from one place.
    ///
    /// # Errors
    /// A value is out of range.
    pub fn choose_target(&mut self, aim: Aim, position: Vec2) -> Result<Option<Chosen>, Error> {
        Ok(self.choose_targets(&[Seeker::new(aim, position)])?.next())
    }

    /// The simulation, to act on what was chosen.
    pub fn throng(&mut self) -> &mut Throng {
        &mut self.throng
    }
}
