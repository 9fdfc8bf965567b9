use super::World;
use crate::Error;
use crate::store::{Kind, KindId};

impl World {
    /// Adds a kind of agent.
    ///
    /// # Errors
    /// A value is out of range; its parent, path or field does not exist; or there are 65,535 kinds already.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId, Error> {
        self.state.ground.check_steering(kind.steering)?;
        self.state.fogs.note_sight(0.0, kind.sight);
        let id = self.state.agents.kinds.add(kind)?;
        self.state.agents.fit_counts();
        self.state.ground.fit_own_grid(self.state.agents.kinds.all());
        Ok(id)
    }

    /// A nameless copy of `parent` with that as its parent, to change and then [add](Self::add_kind).
    ///
    /// # Errors
    /// There is no such kind.
    pub fn derive_kind(&self, parent: KindId) -> Result<Kind, Error> {
        Ok(self.state.agents.kinds.get(parent)?.clone().name("").parent(parent))
    }

    /// Changes what later spawns of a kind start with. [`set`](Self::set) and [`steer`](Self::steer) change those
    /// that exist. Whom the kind makes way for, and its sight, hold for them too, at once.
    ///
    /// # Errors
    /// As [`add_kind`](Self::add_kind), or the parent or the offscreen rule differs from the old one.
    pub fn replace_kind(&mut self, id: KindId, kind: Kind) -> Result<(), Error> {
        self.state.ground.check_steering(kind.steering)?;
        self.state.fogs.note_sight(self.state.agents.kinds.get(id)?.sight, kind.sight);
        self.state.agents.kinds.replace(id, kind)
    }

    /// Every kind, in the order of its id.
    pub fn kinds(&self) -> &[Kind] {
        self.state.agents.kinds.all()
    }

    /// The first kind with this name.
    pub fn find_kind(&self, name: &str) -> Option<KindId> {
        self.kinds().iter().position(|kind| kind.name == name).map(|place| KindId(place as u32))
    }
}
