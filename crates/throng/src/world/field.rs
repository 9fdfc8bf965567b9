//! One of a world's flow fields.

use crate::macros::Scratch;
use crate::nav::FlowField;
use crate::store::Target;
use crate::tiles::Walls;
use serde::Serialize;
use std::sync::OnceLock;

state! {
    #[derive(Debug, Serialize)]
    pub(super) struct Field {
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) flow: FlowField,
        /// One for each of the flow's goals.
        pub(super) targets: Vec<Target>,
        /// Leads those that have no way to a goal as near as they can come. It is made when one is first found.
        #[serde(serialize_with = "crate::loading::raw")]
        pub(super) approach: Option<FlowField>,
        /// Whether `flow` only holds the goals, and is never searched.
        pub(super) is_sparse: bool,
        /// Those that a survey has found to be led by its routes so far.
        #[serde(skip)]
        pub(super) followers: Scratch<usize>,
        #[serde(skip)]
        pub(super) exact: Exact,
    }
}

/// The chart of a sparse field as the game asked for it, and the one that it asked for after a later edit. It is no
/// part of the state, so a copy starts without one.
#[derive(Debug, Default)]
pub(super) struct Exact(OnceLock<Box<(FlowField, Exact)>>);

heap_bytes!(Exact(charts));

impl Clone for Exact {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Exact {
    pub(super) fn charts(&self) -> impl Iterator<Item = &FlowField> {
        std::iter::successors(self.0.get(), |link| link.1.0.get()).map(|link| &link.0)
    }
}

impl Field {
    /// Makes its chart current, if it keeps one.
    pub(super) fn finish(&mut self, walls: &Walls) {
        self.forget_exact();
        if !self.is_sparse {
            self.flow.finish(walls);
        }
    }

    pub(super) fn forget_exact(&mut self) {
        self.exact.0.take();
    }

    /// What the game sees of it.
    pub(super) fn shown(&self, walls: &Walls) -> &FlowField {
        if self.flow.is_charted() {
            return &self.flow;
        }
        let mut exact = &self.exact;
        loop {
            let (flow, later) = &**exact.0.get_or_init(|| {
                let mut flow = self.flow.clone();
                flow.finish(walls);
                Box::new((flow, Exact::default()))
            });
            if flow.is_current(walls) {
                return flow;
            }
            exact = later;
        }
    }

    pub(super) fn has_work(&self, walls: &Walls) -> bool {
        !self.is_sparse && (!self.flow.is_current(walls) || self.approach.as_ref().is_some_and(FlowField::is_searching))
    }
}
