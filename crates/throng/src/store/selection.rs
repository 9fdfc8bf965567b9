use super::{Handle, KindId};
use crate::{Layers, Shape};
use serde::{Deserialize, Serialize};

/// Which of the awake and the sleeping are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Presence {
    /// Only those that are awake.
    #[default]
    Awake,
    /// Only those that sleep.
    Asleep,
    /// Both.
    Any,
}

impl Presence {
    #[inline]
    pub(crate) fn takes_awake(self) -> bool {
        self != Self::Asleep
    }

    #[inline]
    pub(crate) fn takes_asleep(self) -> bool {
        self != Self::Awake
    }
}

/// How an agent is getting on with its steering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Progress {
    /// Its steering is `Idle` or `Host`.
    #[default]
    Idle,
    /// It has any other steering, and is neither settled nor stuck.
    Going,
    /// It has arrived at its goal, or has come to rest in the group round it.
    Settled,
    /// It has wanted to move for three seconds, and has got less than its radius on.
    Stuck,
}

definition! {
    /// Which agents a query may find. By default, all that are awake.
    ///
    /// [`Layers`] and a [`KindId`] convert into one.
    #[derive(Copy)]
    pub struct Filter {
        /// Only agents on one of these layers.
        pub layers: Layers = Layers::ALL,
        /// Only agents of this kind or of a kind below it.
        pub kind: Option<KindId> = None => into,
        /// The awake, the sleeping or both.
        pub presence: Presence = Presence::Awake,
    }
}

impl Filter {
    /// Every agent is on some layer, so such a filter need not look at any.
    #[inline]
    pub(crate) fn takes_all(&self) -> bool {
        self.layers == Layers::ALL && self.kind.is_none() && self.presence == Presence::Any
    }
}

impl From<Layers> for Filter {
    fn from(layers: Layers) -> Self {
        Self::default().layers(layers)
    }
}

impl From<KindId> for Filter {
    fn from(kind: KindId) -> Self {
        Self::default().kind(kind)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    All,
    One(Handle),
    List(&'a [Handle]),
    Inside(Shape),
    Outside(Shape),
}

/// Any number of agents, for one call to act on. Stale handles in it are passed over, and sleepers are included
/// unless [`presence`](Self::presence) says otherwise. A handle that is listed twice counts, and is acted on, twice.
///
/// A [`Handle`], a list of handles, a [`KindId`], [`Layers`], a [`Shape`] and a [`Filter`] each convert into one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Selection<'a> {
    pub(crate) scope: Scope<'a>,
    pub(crate) filter: Filter,
    pub(crate) progress: Option<Progress>,
    /// The bits of the statuses that an agent must have one of, if any, and of those that it must have none of.
    pub(crate) statuses: [u32; 2],
}

impl<'a> Selection<'a> {
    fn of(scope: Scope<'a>) -> Self {
        Self { scope, filter: Filter::default().presence(Presence::Any), progress: None, statuses: [0; 2] }
    }

    /// Whether its scope and its filter say all.
    pub(crate) fn is_plain(&self) -> bool {
        self.progress.is_none() && self.statuses == [0; 2]
    }

    pub(crate) fn has_own_order(&self) -> bool {
        matches!(self.scope, Scope::List(_))
    }

    /// Every agent.
    pub fn all() -> Self {
        Self::of(Scope::All)
    }

    /// The agents that touch `shape`.
    pub fn inside(shape: Shape) -> Self {
        Self::of(Scope::Inside(shape))
    }

    /// The agents that do not touch `shape`. A shape with a NaN in it selects none.
    pub fn outside(shape: Shape) -> Self {
        Self::of(Scope::Outside(shape))
    }

    /// Keeps those of this kind or of a kind below it.
    pub fn kind(self, kind: KindId) -> Self {
        Self { filter: self.filter.kind(kind), ..self }
    }

    /// Keeps those on one of these layers.
    pub fn layers(self, layers: Layers) -> Self {
        Self { filter: self.filter.layers(layers), ..self }
    }

    /// Keeps the awake, the sleeping or both.
    pub fn presence(self, presence: Presence) -> Self {
        Self { filter: self.filter.presence(presence), ..self }
    }

    /// Keeps those that are idle, going, settled or stuck.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

impl From<Handle> for Selection<'_> {
    fn from(agent: Handle) -> Self {
        Self::of(Scope::One(agent))
    }
}

impl<'a> From<&'a [Handle]> for Selection<'a> {
    fn from(agents: &'a [Handle]) -> Self {
        Self::of(Scope::List(agents))
    }
}

impl<'a, const N: usize> From<&'a [Handle; N]> for Selection<'a> {
    fn from(agents: &'a [Handle; N]) -> Self {
        Self::of(Scope::List(agents))
    }
}

impl<'a> From<&'a Vec<Handle>> for Selection<'a> {
    fn from(agents: &'a Vec<Handle>) -> Self {
        Self::of(Scope::List(agents))
    }
}

impl From<KindId> for Selection<'_> {
    fn from(kind: KindId) -> Self {
        Self::all().kind(kind)
    }
}

impl From<Layers> for Selection<'_> {
    fn from(layers: Layers) -> Self {
        Self::all().layers(layers)
    }
}

impl From<Shape> for Selection<'_> {
    fn from(shape: Shape) -> Self {
        Self::inside(shape)
    }
}

impl From<Filter> for Selection<'_> {
    fn from(filter: Filter) -> Self {
        Self { filter, ..Self::all() }
    }
}
