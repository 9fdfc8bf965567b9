use super::World;
use crate::Layers;
use crate::combat::Statuses;
use crate::exec::prefetch_record;
use crate::index::SpatialIndex;
use crate::store::{Handle, Place, Scope, Selection};

/// Rows lie in another order than handles, so each is asked for this many edits before its turn.
const LOOK_AHEAD: usize = 8;

impl Selection<'_> {
    /// Keeps those with one of these statuses. With none, it keeps all.
    pub fn with(self, statuses: Statuses) -> Self {
        Self { statuses: [statuses.0, self.statuses[1]], ..self }
    }

    /// Keeps those with none of these statuses.
    pub fn without(self, statuses: Statuses) -> Self {
        Self { statuses: [self.statuses[0], statuses.0], ..self }
    }

    fn takes(&self, statuses: Statuses) -> bool {
        let [with, without] = self.statuses;
        (with == 0 || with & statuses.0 != 0) && without & statuses.0 == 0
    }
}

impl World {
    /// How many agents there are, sleepers included.
    pub fn len(&self) -> usize {
        self.state.agents.len()
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many agents a selection holds. Counting a kind, awake, asleep or both, takes constant time.
    pub fn count<'a>(&self, agents: impl Into<Selection<'a>>) -> usize {
        self.count_selected(&agents.into())
    }

    fn count_selected(&self, selection: &Selection<'_>) -> usize {
        if matches!(selection.scope, Scope::All) && selection.filter.layers == Layers::ALL && selection.is_plain() {
            return self.state.agents.count(selection.filter.kind, selection.filter.presence);
        }
        let mut count = 0;
        self.visit_selected(selection, |_| count += 1);
        count
    }

    /// Replaces `out` with a selection's handles: in the order given for a list, and otherwise in spawn order.
    pub fn select<'a>(&self, agents: impl Into<Selection<'a>>, out: &mut Vec<Handle>) {
        self.select_into(&agents.into(), out);
    }

    /// Not generic, so that the search and the sort are compiled once, here, and not in each host.
    fn select_into(&self, selection: &Selection<'_>, out: &mut Vec<Handle>) {
        out.clear();
        self.visit_selected(selection, |agent| out.push(agent));
        if !selection.has_own_order() {
            out.sort_unstable();
        }
    }

    /// In no fixed order.
    pub(super) fn visit_selected(&self, selection: &Selection<'_>, mut visit: impl FnMut(Handle)) {
        let (agents, filter) = (&self.state.agents, &selection.filter);
        let mut offer = |agent: Handle| {
            if agents.contains(agent)
                && agents.passes(agent.slot(), filter)
                && selection.progress.is_none_or(|wanted| self.progress(agent) == Some(wanted))
                && (selection.statuses == [0; 2] || selection.takes(self.statuses(agent)))
            {
                visit(agent);
            }
        };
        match selection.scope {
            Scope::One(agent) => offer(agent),
            Scope::List(list) => list.iter().copied().for_each(offer),
            Scope::Inside(shape) => {
                if filter.presence.takes_awake() {
                    self.indexes.awake.overlapping(shape, filter.layers, |row| {
                        if self.footprint_in(row as usize).is_none_or(|footprint| footprint.overlaps(&shape)) {
                            offer(agents.handle_in(row as usize));
                        }
                    });
                }
                if filter.presence.takes_asleep() {
                    self.indexes.asleep.overlapping(shape, filter.layers, |slot| offer(agents.handle_of(slot)));
                }
            }
            Scope::Outside(shape) if !shape.has_meaning() => {}
            Scope::Outside(shape) => self.visit_candidates(selection, |agent| {
                let is_missed = || self.footprint_of(agent).is_some_and(|footprint| !footprint.overlaps(&shape));
                if !shape.overlaps(agents.get(agents.place_of(agent.slot())).body()) || is_missed() {
                    offer(agent);
                }
            }),
            Scope::All if filter.takes_all() && selection.is_plain() => agents.handles().for_each(visit),
            Scope::All => self.visit_candidates(selection, offer),
        }
    }

    /// Every agent, or only the awake if those are all that the selection wants.
    fn visit_candidates(&self, selection: &Selection<'_>, visit: impl FnMut(Handle)) {
        let agents = &self.state.agents;
        if selection.filter.presence.takes_asleep() {
            agents.handles().for_each(visit);
        } else {
            let awake = agents.rows.movers.iter().filter(|mover| !mover.is_vacant());
            awake.map(|mover| agents.handle_of(mover.slot)).for_each(visit);
        }
    }

    /// Calls `edit` on each selected agent that is still alive, in the order of [`select`](Self::select), and
    /// returns how many there were. `edit` may add, move and remove rows, but must not query.
    pub(super) fn edit_each(
        &mut self,
        selection: Selection<'_>,
        mut edit: impl FnMut(&mut Self, Handle, Place),
    ) -> usize {
        let mut selected = std::mem::take(&mut self.work.selected);
        self.select(selection, &mut selected);
        let mut count = 0;
        for (turn, &agent) in selected.iter().enumerate() {
            if let Some(row) = selected.get(turn + LOOK_AHEAD).and_then(|&later| self.state.agents.row_of(later)) {
                prefetch_record(&self.state.agents.rows.movers, row);
            }
            if let Some(place) = self.state.agents.place(agent) {
                edit(self, agent, place);
                count += 1;
            }
        }
        self.work.selected = selected;
        self.refresh_index();
        count
    }
}
