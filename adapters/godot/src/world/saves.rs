//! Saves, snapshots and the hash.

use super::{ThrongWorld2D, name_of, report};
use crate::convert::{Result, required};
use crate::game::{Game, Holders, Reach, ThrongSnapshot};
use crate::given::Given;
use godot::prelude::*;

#[godot_api(secondary)]
impl ThrongWorld2D {
    /// The whole simulation as bytes, to store with `FileAccess`. It has the values of the Resources, and styles.
    #[func(gd_self)]
    fn save_state(mut this: Gd<Self>) -> PackedByteArray {
        let holders = Holders::around(&this.clone().upcast());
        this.bind_mut().attempt("save_state", |game| game.save(&holders).map(PackedByteArray::from))
    }

    /// Becomes the world that was saved, with the same handles. Nodes move to their agents, and Resources take their
    /// saved values.
    ///
    /// It finds nodes and the project's Resources by their paths. One that was made in code is known by its
    /// `resource_name`, by the variables that hold it or by the values that it began with, and is otherwise made anew.
    /// An agent whose node is not there is despawned, with a warning, and a `ThrongAgent2D` that the save does not know
    /// joins anew.
    #[func(gd_self)]
    fn load_state(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let (own, mut lost) = (name_of(&this), Vec::new());
        let holders = Holders::around(&this.clone().upcast());
        let load = |game: &mut Game| game.load(bytes.as_slice(), &holders).map(|paths| lost = paths);
        let is_loaded = Self::rewind(this, "load_state", load);
        if !lost.is_empty() {
            godot_warn!(
                "ThrongWorld2D {own}: load_state: there are no nodes at {lost:?}, so their agents are despawned and their waves stopped"
            );
        }
        is_loaded
    }

    /// Copies the simulation into a snapshot, over whatever that held.
    #[func]
    fn snapshot(&mut self, snapshot: Given<ThrongSnapshot>) -> bool {
        self.does("snapshot", |game| {
            required(snapshot, "the snapshot").map(|mut into| game.snapshot(&mut into.bind_mut()))
        })
    }

    /// Goes back to a snapshot of this world. Nodes, Resources and styles go back too, as in `load_state`.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Given<ThrongSnapshot>) -> bool {
        Self::rewind(this, "restore", |game| game.restore(&required(snapshot, "the snapshot")?.bind()))
    }

    /// A fingerprint of the simulation in 16 hexadecimal digits. The same calls give the same one on every platform.
    #[func]
    fn state_hash(&mut self) -> GString {
        self.attempt("state_hash", |game| {
            game.follow_edits(Reach::All);
            Ok(GString::from(&format!("{:016x}", game.world.hash())))
        })
    }
}

impl ThrongWorld2D {
    fn rewind(mut this: Gd<Self>, name: &str, work: impl FnOnce(&mut Game) -> Result<()>) -> bool {
        let step = this.bind_mut().try_to(name, |game| work(game).map(|()| game.world.settings().step_seconds));
        let Some(step) = step else { return false };
        if step != this.bind().clock.settings().step_seconds {
            let clock = this.bind().clock_for(step);
            match clock {
                Ok(clock) => this.bind_mut().clock = clock,
                Err(error) => report(&this, name, error),
            }
        }
        Self::place_nodes(&this, true);
        this.bind_mut().rewind_members();
        this.bind_mut().admit_members();
        this.bind_mut().rewind_spawners();
        this.bind().rewind_structures();
        true
    }
}
