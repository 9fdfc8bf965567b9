//! Finds how hard each agent is pushed. The grid's kernel does the indexed rows, and the few loose ones are added
//! a pair at a time, so that a spawn or a move by the host does not cost a second sort.

use super::World;
use super::discs::discs;
use super::work::{Work, max_loose_work};
use crate::crowd::{Contacts, Walkers, contact_between, gather_contacts};
use crate::exec::Workers;
use crate::index::Search;
use crate::store::Handle;
use crate::{Layers, Shape};
use std::ops::ControlFlow;

impl World {
    /// Lists what the loose rows touch, or indexes all rows anew where that is cheaper.
    pub(super) fn settle_loose_rows(&mut self, workers: Workers<'_>) {
        let (loose, rows, pairs) = (self.loose_rows(), &self.state.agents.rows, &mut self.work.loose_pairs);
        let max_pairs = max_loose_work(rows.len() - self.state.rest.rows).saturating_sub(loose.len());
        pairs.clear();
        let listed = loose.filter(|&row| !rows.movers[row].is_vacant()).try_for_each(|row| {
            let (disc, row) = (Shape::circle(rows.position(row), rows.radius[row]), row as u32);
            self.indexes.awake.find_overlapping(&disc, Layers::ALL, |other| {
                pairs.extend((other < row).then_some((row, other)));
                if pairs.len() < max_pairs { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        if listed.is_break() {
            pairs.clear();
            self.reindex(workers);
        }
        self.work.loose_pairs.sort_unstable();
    }

    pub(super) fn separate(&mut self, workers: Workers<'_>) {
        let Work { heading_x, heading_y, push_x, push_y, blocked, loose_pairs, .. } = &mut self.work;
        let (rows, indexed) = (&self.state.agents.rows, self.state.indexed_rows);
        let walkers = |len: usize| Walkers {
            mass: &rows.mass[..len],
            collides: &rows.collides[..len],
            heading_x: &heading_x[..len],
            heading_y: &heading_y[..len],
            uniform: rows.uniform,
        };
        let out = Contacts {
            push_x: &mut push_x[..indexed],
            push_y: &mut push_y[..indexed],
            blocked: &mut blocked[..indexed],
        };
        // The index's own copy is the likelier to be in the cache, but only in the rows' are structures hidden.
        let has_structures = !self.state.combat.structures.is_empty();
        let layers = if has_structures { &rows.layers[..indexed] } else { self.indexes.awake.rows().layers };
        let tests = gather_contacts((&self.indexes.awake, layers), walkers(indexed), self.state.steps, workers, out);
        self.profiler.add_pair_tests(tests + loose_pairs.len() as u64);

        let mut sums = [push_x, push_y, blocked];
        sums.iter_mut().for_each(|column| column[indexed..].fill(0.0));
        let pairs = loose_pairs.iter().flat_map(|&(a, b)| [(a as usize, b as usize), (b as usize, a as usize)]);
        for (own, other) in pairs.filter(|&(own, other)| rows.collides[own] & rows.layers[other] != 0) {
            let contact = contact_between(discs(rows, rows.len()), walkers(rows.len()), own, other);
            sums.iter_mut().zip(contact).for_each(|(column, term)| column[own] += term);
        }
    }

    /// How hard the crowd pushes an agent where it stands now: its share of each overlap, summed, in world units.
    /// A host that moves the agent itself adds some of this to its motion. An immovable agent is told half of each
    /// overlap, and a sleeper nothing. It is `None` for a stale handle.
    pub fn push_on(&self, agent: Handle) -> Option<[f32; 2]> {
        /// Terms are summed as integers, in 1/2^20 of a unit, so that the order of the visits cannot matter.
        const SCALE: f64 = (1 << 20) as f64;
        let (rows, mut sum) = (&self.state.agents.rows, [0_i128; 2]);
        self.state.agents.place(agent)?;
        if let Some(own) = self.state.agents.row_of(agent) {
            // Headings bear only on the third term, which is not used.
            let walkers = Walkers {
                mass: &rows.mass,
                collides: &rows.collides,
                heading_x: &rows.x,
                heading_y: &rows.y,
                uniform: rows.uniform,
            };
            let disc = Shape::circle(rows.position(own), rows.radius[own]);
            _ = self.indexes.awake.find_overlapping(&disc, Layers(rows.collides[own]), |other| {
                if other as usize != own && self.footprint_in(other as usize).is_none() {
                    let contact = contact_between(discs(rows, rows.len()), walkers, own, other as usize);
                    sum.iter_mut().zip(contact).for_each(|(sum, term)| *sum += (f64::from(term) * SCALE) as i128);
                }
                ControlFlow::Continue(())
            });
        }
        Some(sum.map(|sum| (sum as f64 / SCALE) as f32))
    }
}
