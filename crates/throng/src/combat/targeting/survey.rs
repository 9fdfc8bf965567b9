//! One list of the candidates that many seekers share, in blocks that each know their bounds and their best.
//!
//! Thirty towers round a heap would each read the whole heap. With a survey it is read once, and each tower opens
//! its most promising blocks until no other could hold a better target.

use super::Priority;
use super::question::{Question, draw, lot, shared_score};
use super::shortlist::{Rank, Shortlist};
use crate::combat::reserve_rows;
use crate::combat::stage::Stage;
use crate::geometry::{Bounds, PointProbe, Probe};
use crate::index::{Body, SpatialIndex};
use crate::macros::heap_bytes;
use crate::store::Handle;
use crate::{Layers, Shape};
use glam::Vec2;
use std::ops::Range;

/// Candidates to a block, and blocks to a region. An index visits neighbours together, so both are compact.
const FANOUT: usize = 32;

/// The ranks of every candidate by one priority, and the best in each block. Worked out when first asked for.
#[derive(Debug, Default)]
struct Ranking {
    ranks: Vec<Rank>,
    best: Vec<Rank>,
}

#[derive(Debug, Default)]
pub(super) struct Survey {
    ids: Vec<u32>,
    blocks: Vec<Bounds>,
    regions: Vec<Bounds>,
    /// By first, last, strongest and weakest.
    rankings: [Ranking; 4],
    /// For random choices; worked out when first asked for.
    lots: Vec<u32>,
    promising: Vec<(Rank, u32)>,
}

fn part(place: usize, len: usize) -> Range<usize> {
    place * FANOUT..len.min((place + 1) * FANOUT)
}

fn joined(all: impl Iterator<Item = Bounds>) -> Bounds {
    all.fold(Bounds::EMPTY, |all, bounds| all.joined(&bounds))
}

impl Survey {
    pub(super) fn take(&mut self, stage: &impl Stage, bounds: Bounds, layers: Layers) {
        stage.index().overlapping_into(Shape::rect(bounds.min, bounds.max), layers, &mut self.ids);
        let enclosure = |&id: &u32| stage.body(id).enclosure();
        self.blocks.clear();
        self.blocks.extend(self.ids.chunks(FANOUT).map(|ids| joined(ids.iter().map(enclosure))));
        self.regions.clear();
        self.regions.extend(self.blocks.chunks(FANOUT).map(|blocks| joined(blocks.iter().copied())));
        self.rankings.iter_mut().for_each(|ranking| ranking.ranks.clear());
        self.lots.clear();
    }

    pub(super) fn reserve(&mut self, agents: usize) {
        let blocks = agents.div_ceil(FANOUT);
        reserve_rows(&mut self.ids, agents);
        reserve_rows(&mut self.lots, agents);
        reserve_rows(&mut self.blocks, blocks);
        reserve_rows(&mut self.regions, blocks.div_ceil(FANOUT));
        reserve_rows(&mut self.promising, blocks);
        for ranking in &mut self.rankings {
            reserve_rows(&mut ranking.ranks, agents);
            reserve_rows(&mut ranking.best, blocks);
        }
    }

    /// Gives what [`Question::search`] gives.
    pub(super) fn search(&mut self, question: &Question<'_, impl Stage>, shortlist: &mut Shortlist) {
        let (stage, priority) = (question.stage, question.aim.priority);
        let shared = [Priority::First, Priority::Last, Priority::Strongest, Priority::Weakest];
        let ranking = shared.iter().position(|&shared| shared == priority).map(|place| {
            let ranking = &mut self.rankings[place];
            if ranking.ranks.len() != self.ids.len() {
                let rank = |&id: &u32| Rank::new(shared_score(stage, priority, id), stage.handle(id));
                ranking.ranks.extend(self.ids.iter().map(rank));
                ranking.best.clear();
                ranking.best.extend(ranking.ranks.chunks(FANOUT).filter_map(|ranks| ranks.iter().min()));
            }
            &*ranking
        });

        if priority == Priority::Random && self.lots.is_empty() {
            self.lots.extend(self.ids.iter().map(|&id| lot(question.seed, stage.handle(id))));
        }

        self.promising.clear();
        for region in (0..self.regions.len()).filter(|&region| self.regions[region].overlaps(&question.bounds)) {
            for block in part(region, self.blocks.len()).filter(|&block| self.blocks[block].overlaps(&question.bounds))
            {
                let hope = || {
                    let lots = self.lots.get(part(block, self.ids.len())).unwrap_or_default();
                    best_hope(question, &self.blocks[block], lots)
                };
                self.promising.push((ranking.map_or_else(hope, |ranking| ranking.best[block]), block as u32));
            }
        }
        self.promising.sort_unstable_by_key(|&(hope, _)| hope);

        for &(hope, block) in &self.promising {
            if hope >= shortlist.bar() {
                break;
            }
            let bounds = self.blocks[block as usize];
            if !question.shape.overlaps(Body::rect(bounds.min, bounds.max)) {
                continue;
            }
            for place in part(block as usize, self.ids.len()) {
                let id = self.ids[place];
                let own_rank = || question.rank(id, stage.handle(id), || stage.body(id));
                let rank = ranking.map_or_else(own_rank, |ranking| ranking.ranks[place]);
                shortlist.offer(rank, || question.shape.overlaps(stage.body(id)) && question.passes(id));
            }
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let rankings = self.rankings.iter().map(|ranking| heap_bytes(&ranking.ranks) + heap_bytes(&ranking.best));
        let bounds = heap_bytes(&self.blocks) + heap_bytes(&self.regions);
        rankings.sum::<usize>() + bounds + heap_bytes(&self.ids) + heap_bytes(&self.lots) + heap_bytes(&self.promising)
    }
}

/// No body in a block ranks better than this.
#[inline]
fn best_hope(question: &Question<'_, impl Stage>, bounds: &Bounds, lots: &[u32]) -> Rank {
    let origin = question.origin;
    let score = match question.aim.priority {
        Priority::Nearest => PointProbe(origin.into()).least_distance(bounds).unwrap_or(0.0),
        Priority::Farthest => {
            let corner = (origin - Vec2::from(bounds.min)).abs().max((origin - Vec2::from(bounds.max)).abs());
            -corner.length() * 1.0001
        }
        _ => lots.iter().map(|&lot| draw(lot, question.ticket)).fold(i32::MAX, i32::min) as f32,
    };
    Rank::new(score, Handle::NONE)
}
