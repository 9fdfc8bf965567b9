use crate::definitions::{ThrongKind, choices};
use crate::given::Given;
use godot::prelude::*;
use throng::{Presence, Progress};

/// Any number of agents, for one call to act on.
///
/// A method that takes `agents` also takes a handle, an array of handles, a node that is an agent, a `ThrongKind`, a
/// `ThrongShape` or a `Rect2`. This class is for the rest: `ThrongSelection.outside(view).kind(bat)`.
#[derive(GodotClass, Clone, Default)]
#[class(no_init)]
pub struct ThrongSelection {
    /// A shape or some agents. `null` is everyone.
    pub scope: Variant,
    pub is_outside: bool,
    /// A world refuses what is no kind.
    pub kind: Option<Given<ThrongKind>>,
    pub layers: Option<i64>,
    pub presence: Option<i64>,
    pub progress: Option<i64>,
    pub with: i64,
    pub without: i64,
}

#[godot_api]
impl ThrongSelection {
    /// Every agent.
    #[func]
    fn all() -> Gd<Self> {
        Gd::from_object(Self::default())
    }

    /// The agents that touch a shape, or those in a list. With `null`, no one.
    #[func]
    fn inside(shape_or_agents: Variant) -> Gd<Self> {
        let scope = if shape_or_agents.is_nil() { PackedInt64Array::new().to_variant() } else { shape_or_agents };
        Gd::from_object(Self::read(&scope))
    }

    /// The agents that do not touch a shape.
    #[func]
    fn outside(shape: Variant) -> Gd<Self> {
        Gd::from_object(Self { scope: shape, is_outside: true, ..Self::default() })
    }

    /// A copy that keeps those of this kind or of a kind below it.
    #[func]
    fn kind(&self, kind: Given<ThrongKind>) -> Gd<Self> {
        Gd::from_object(Self { kind: Some(kind), ..self.clone() })
    }

    /// A copy that keeps those on one of these layers.
    #[func]
    fn layers(&self, layers: i64) -> Gd<Self> {
        Gd::from_object(Self { layers: Some(layers), ..self.clone() })
    }

    /// A copy that keeps the awake, the sleeping or both. Otherwise a selection has both, and a filter the awake.
    #[func]
    fn presence(&self, presence: i64) -> Gd<Self> {
        Gd::from_object(Self { presence: Some(presence), ..self.clone() })
    }

    /// A copy that keeps the idle, the going, the settled or the stuck. A filter cannot have this.
    #[func]
    fn progress(&self, progress: i64) -> Gd<Self> {
        Gd::from_object(Self { progress: Some(progress), ..self.clone() })
    }

    /// A copy that keeps those with one of these statuses, which are `ThrongEffect`'s. A filter cannot have this.
    #[func]
    fn with(&self, statuses: i64) -> Gd<Self> {
        Gd::from_object(Self { with: statuses, ..self.clone() })
    }

    /// A copy that keeps those with none of these statuses. A filter cannot have this.
    #[func]
    fn without(&self, statuses: i64) -> Gd<Self> {
        Gd::from_object(Self { without: statuses, ..self.clone() })
    }
}

choices!(ThrongSelection, Presence {
    /// Only those that are awake.
    PRESENCE_AWAKE = 0 => Presence::Awake,
    /// Only those that sleep.
    PRESENCE_ASLEEP = 1 => Presence::Asleep,
    /// Both.
    PRESENCE_ANY = 2 => Presence::Any,
});

choices!(ThrongSelection, Progress {
    /// It is idle, or a node moves it.
    PROGRESS_IDLE = 0 => Progress::Idle,
    /// It has somewhere to go, and is neither settled nor stuck.
    PROGRESS_GOING = 1 => Progress::Going,
    /// It has arrived at its goal, or has come to rest in the group round it.
    PROGRESS_SETTLED = 2 => Progress::Settled,
    /// It has wanted to move for three seconds, and has got less than its radius on.
    PROGRESS_STUCK = 3 => Progress::Stuck,
});

impl ThrongSelection {
    /// The parts of anything that may be a selection. They are checked when a world uses them.
    pub fn read(agents: &Variant) -> Self {
        if let Ok(selection) = agents.try_to::<Gd<Self>>() {
            selection.bind().clone()
        } else if let Ok(kind) = agents.try_to::<Gd<ThrongKind>>() {
            Self { kind: Some(kind.into()), ..Self::default() }
        } else {
            Self { scope: agents.clone(), ..Self::default() }
        }
    }
}
