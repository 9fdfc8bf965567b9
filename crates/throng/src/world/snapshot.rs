use super::World;
use super::indexing::Indexes;
use super::state::State;

/// A copy of a world in memory, for rollback. Reuse one, and taking it allocates nothing.
///
/// The default is that of an empty world.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    state: State,
    indexes: Indexes,
}

impl World {
    /// Copies the world into `snapshot`, over whatever it held.
    pub fn snapshot(&self, snapshot: &mut Snapshot) {
        snapshot.state.clone_from(&self.state);
        snapshot.indexes.clone_from(&self.indexes);
    }

    /// Becomes the world that `snapshot` was taken of. The profiler and the choice of SIMD stay.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(&snapshot.state);
        self.indexes.clone_from(&snapshot.indexes);
    }
}
