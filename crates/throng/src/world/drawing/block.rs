//! Agents' sprites, a block of rows at a time.
//!
//! Each pass is a short loop over the block, so that its cache misses overlap. Those who are hurt or styled are
//! then made again, one by one.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x8, u32x8};
use glam::Vec2;

use super::agents::{AgentSprites, least_speed, sprite_id};
use super::candidates::Candidates;
use super::state::{SpriteState, StateLanes, seed_of};
use crate::draw::{BLOCK, ReelId, SpriteBlock, SpriteWriter};
use crate::exec::{self, prefetch_at, prefetch_stream, warm};
use crate::index::cells::{Fetch, GROUP, LANES, Span, set_bits};
use crate::store::{Handle, Mover, Row, Rows};
use crate::world::Fog;
use crate::world::combat::Condition;

/// Rows are asked for this many before they are read.
const AHEAD: usize = BLOCK;

/// Writes the sprites of a share of the candidates.
pub(super) fn write_agents(
    sources: &AgentSprites<'_>,
    candidates: &Candidates,
    share: Range<usize>,
    simd: exec::Simd,
    writer: &mut SpriteWriter<'_>,
) {
    let (agents, mut blocks, mut filling) = (sources.agents, [AgentBlock::new(), AgentBlock::new()], 0);
    // A block waits for the next to fill, whose memory is then asked for while this one is worked on.
    let mut pass_on = |[even, odd]: &mut [AgentBlock; 2], filling: &mut usize| {
        let (full, waiting) = if *filling == 0 { (even, odd) } else { (odd, even) };
        waiting.flush(sources, &full.slots, simd, writer);
        *filling ^= 1;
    };
    warm(agents.stamps(), share.len(), |stamp| stamp.kind.into());
    warm(&sources.states.by_slot, share.len(), |state| state.get().is_moving().into());
    let mut runs = candidates.runs_in(share.clone()).peekable();
    while let Some(mut rows) = runs.next() {
        let next = runs.peek().cloned().unwrap_or_default();
        next.take(AHEAD).step_by(LANES).for_each(|first| prefetch_rows(&agents.rows, first));
        while !rows.is_empty() {
            dispatch!(simd.level(), simd => blocks[filling].take_rows(simd, &agents.rows, &mut rows, candidates, sources.fog));
            if blocks[filling].is_full() {
                pass_on(&mut blocks, &mut filling);
            }
        }
    }
    for &slot in candidates.sleepers_in(share) {
        blocks[filling].take_row(&agents.get(agents.place_of(slot)), candidates, sources.fog);
        if blocks[filling].is_full() {
            pass_on(&mut blocks, &mut filling);
        }
    }
    pass_on(&mut blocks, &mut filling);
    pass_on(&mut blocks, &mut filling);
}

#[inline(always)]
fn prefetch_rows(rows: &Rows, first: usize) {
    prefetch_stream(&rows.x, first, LANES);
    prefetch_stream(&rows.y, first, LANES);
    prefetch_stream(&rows.radius, first, LANES);
    prefetch_stream(&rows.previous, first, LANES);
    prefetch_stream(&rows.movers, first, LANES);
}

/// A bit for each of the eight rows from `first` that the fog hides.
#[inline(never)]
fn hidden_lanes(fog: &Fog, rows: &Rows, first: usize) -> u64 {
    let hides = |row: usize| fog.hides(rows.position(row), rows.layers[row], rows.mass[row]);
    (0..LANES).fold(0, |bits, lane| bits | u64::from(hides(first + lane)) << lane)
}

/// A bit for each agent of a block that may not just stand or walk.
struct Special {
    /// Those that are marked or styled.
    remade: u128,
    /// The others that play a pose once.
    playing: u128,
}

#[inline(always)]
fn set_places(mut bits: u128) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let place = bits.trailing_zeros() as usize % BLOCK;
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Places past `sprites.len` hold whatever they last did.
struct AgentBlock {
    sprites: SpriteBlock,
    slots: [u32; BLOCK],
    /// See [`least_speed`].
    least_speeds: [f32; BLOCK],
    /// Of each one's kind.
    reels: [[ReelId; 2]; BLOCK],
    states: [SpriteState; BLOCK],
    seeds: [u32; BLOCK],
}

impl AgentBlock {
    fn new() -> Self {
        let (reels, states) = ([[ReelId::NONE; 2]; _], [SpriteState::default(); _]);
        Self { sprites: SpriteBlock::new(true), slots: [0; _], least_speeds: [0.0; _], reels, states, seeds: [0; _] }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.sprites.len.min(BLOCK)
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.sprites.len > BLOCK - LANES
    }

    /// Takes from the front of `run` those that are in bounds, until it is full.
    #[inline(always)]
    fn take_rows<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows,
        run: &mut Range<usize>,
        candidates: &Candidates,
        fog: Option<&Fog>,
    ) {
        let [low, high] = candidates.bounds;
        while !self.is_full() && run.start < run.end {
            let (first, lanes) = (run.start, Span(run.start));
            run.start = run.end.min(first + LANES);
            if first + LANES > rows.len() {
                (first..run.start).for_each(|row| self.take_row(&rows.get(row), candidates, fog));
                continue;
            }
            if first + AHEAD < run.end {
                prefetch_rows(rows, first + AHEAD);
            }
            let (x, y) = (lanes.floats(simd, &rows.x), lanes.floats(simd, &rows.y));
            let movers = &rows.movers[first..first + LANES];
            let slots = u32x8::from_fn(simd, |lane| movers[lane].slot);
            let holds = x.simd_ge(low[0]) & x.simd_le(high[0]) & y.simd_ge(low[1]) & y.simd_le(high[1]);
            let mut wanted = (holds & !slots.simd_eq(Mover::VACANT)).to_bitmask() & ((1 << (run.start - first)) - 1);
            if let Some(fog) = fog {
                wanted &= !hidden_lanes(fog, rows, first);
                if wanted == 0 {
                    continue;
                }
            }

            let previous: &[[f32; LANES]] = bytemuck::cast_slice(&rows.previous[first..first + LANES]);
            let (from_x, from_y) = f32x8::simd_from(simd, previous[0]).deinterleave(previous[1]);
            let (by_size, speed) =
                (lanes.floats(simd, &rows.radius) * 0.5, f32x8::from_fn(simd, |lane| movers[lane].speed));
            let (start, SpriteBlock { position, motion, .. }) = (self.sprites.len, &mut self.sprites);
            let places = start..start + LANES;
            x.store_slice(&mut position[0][places.clone()]);
            y.store_slice(&mut position[1][places.clone()]);
            (x - from_x).store_slice(&mut motion[0][places.clone()]);
            (y - from_y).store_slice(&mut motion[1][places.clone()]);
            speed
                .simd_gt(0.0)
                .select(by_size.min(speed * 0.25), by_size)
                .store_slice(&mut self.least_speeds[places.clone()]);
            slots.store_slice(&mut self.slots[places]);
            self.keep(wanted);
        }
    }

    /// Keeps some of the eight that were written past the end.
    #[inline(always)]
    fn keep(&mut self, wanted: u64) {
        let start = self.sprites.len;
        if wanted & (wanted + 1) == 0 {
            self.sprites.len += wanted.trailing_ones() as usize;
            return;
        }
        for from in set_bits(wanted).map(|lane| (start + lane) % BLOCK) {
            let (to, SpriteBlock { position: [x, y], motion: [across, down], .. }) =
                (self.sprites.len % BLOCK, &mut self.sprites);
            [x, y, across, down, &mut self.least_speeds].into_iter().for_each(|column| column[to] = column[from]);
            self.slots[to] = self.slots[from];
            self.sprites.len += 1;
        }
    }

    fn take_row(&mut self, row: &Row, candidates: &Candidates, fog: Option<&Fog>) {
        let is_hidden = fog.is_some_and(|fog| fog.hides(row.position(), row.layers, row.mass));
        if row.movers.is_vacant() || is_hidden || !candidates.holds(row.position()) {
            return;
        }
        let (place, SpriteBlock { position, motion, len, .. }) = (self.sprites.len, &mut self.sprites);
        for (axis, at) in row.position().into_iter().enumerate() {
            (position[axis][place], motion[axis][place]) = (at, at - row.previous[axis]);
        }
        (self.slots[place], self.least_speeds[place]) = (row.movers.slot, least_speed(row.radius, row.movers.speed));
        *len += 1;
    }

    /// `next` are the slots of the block that follows.
    fn flush(
        &mut self,
        sources: &AgentSprites<'_>,
        next: &[u32; BLOCK],
        simd: exec::Simd,
        writer: &mut SpriteWriter<'_>,
    ) {
        self.fetch(sources);
        let special = dispatch!(simd.level(), simd => self.follow(simd, sources, next));
        let (mut places, mut count) = ([0; BLOCK], 0);
        for place in set_places(special.remade) {
            sources.agents.prefetch_handle(self.slots[place]);
            sources.appearances.prefetch_entry(self.slots[place]);
            sources.states.prefetch_special(self.slots[place]);
            (places[count % BLOCK], count) = (place as u8, count + 1);
        }
        set_places(special.playing).for_each(|place| sources.states.prefetch_special(self.slots[place]));
        let remade = places[..count].iter().map(|&place| usize::from(place));
        self.put_back(sources, next);
        remade.clone().for_each(|place| sources.appearances.prefetch_condition(self.agent(place, sources)));
        self.fix_facings(sources);
        if sources.kinds.iter().any(|kind| kind.follows_states) {
            self.follow_states(sources, writer);
        }
        set_places(special.playing).for_each(|place| self.play(place, sources, writer));
        writer.add(&self.sprites);
        remade.for_each(|place| self.remake(place, sources, writer));
        self.sprites.len = 0;
    }

    #[inline(always)]
    fn agent(&self, place: usize, sources: &AgentSprites<'_>) -> Handle {
        sources.agents.handle_of(self.slots[place % BLOCK])
    }

    /// Reads what is kept by slot, and so lies all over memory.
    #[inline(never)]
    fn fetch(&mut self, AgentSprites { agents, states, kinds, .. }: &AgentSprites<'_>) {
        let (stamps, kinds) = (agents.stamps(), *kinds);
        let states = &states.by_slot[..stamps.len()];
        for place in 0..self.len() {
            let slot = self.slots[place];
            let (stamp, state) = (stamps[slot as usize], states[slot as usize].get());
            (self.sprites.id[place], self.seeds[place]) =
                (sprite_id(slot, stamp.generation), seed_of(stamp.generation));
            (self.states[place], self.reels[place]) = (state, kinds[usize::from(stamp.kind)].reels);
        }
    }

    /// Has each agent stand or walk.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, sources: &AgentSprites<'_>, next: &[u32; BLOCK]) -> Special {
        let (len, now, shared) = (self.len(), sources.now, &sources.states.by_slot[..]);
        let SpriteBlock { motion, heading, time, reel, .. } = &mut self.sprites;
        let mut playing = [0; BLOCK / LANES];
        let reels: &[[[u32; LANES]; 2]; BLOCK / LANES] = bytemuck::cast_ref(&self.reels);
        let reel: &mut [[u32; LANES]; BLOCK / LANES] = bytemuck::cast_mut(reel);
        for group in 0..len.div_ceil(LANES).min(BLOCK / LANES) {
            let (lanes, places) = (Span(group * LANES), group * LANES..(group + 1) * LANES);
            next[places.clone()].iter().for_each(|&slot| prefetch_at(shared, slot as usize));
            let (seeds, least) = (lanes.bits(simd, &self.seeds), lanes.floats(simd, &self.least_speeds));
            let motion = [lanes.floats(simd, &motion[0]), lanes.floats(simd, &motion[1])];
            let states = &mut self.states.as_chunks_mut().0[group];
            let state = StateLanes::load(simd, states).of(seeds, now.steps);
            let state = state.follow(motion, least * now.step_seconds, now.steps);
            state.store(states);
            let [x, y] = state.heading();
            x.store_slice(&mut heading[0][places.clone()]);
            y.store_slice(&mut heading[1][places.clone()]);
            now.looping_lanes(seeds).store_slice(&mut time[places]);
            let (standing, walking) = u32x8::simd_from(simd, reels[group][0]).deinterleave(reels[group][1]);
            state.is_moving().select(walking, standing).store_array(&mut reel[group]);
            playing[group] = state.is_playing().to_bitmask() as u8;
        }
        let (in_use, mut remade) = (u128::MAX.unbounded_shr((BLOCK - len) as u32), 0);
        for (group, slots) in self.slots.as_chunks().0.iter().enumerate().take(len.div_ceil(GROUP)) {
            remade |=
                u128::from(sources.marked.members(slots) | sources.states.styled().members(slots)) << (group * GROUP);
        }
        Special { remade: remade & in_use, playing: u128::from_le_bytes(playing) & !remade & in_use }
    }

    #[inline(never)]
    fn put_back(&self, sources: &AgentSprites<'_>, next: &[u32; BLOCK]) {
        let (shared, stamps) = (&sources.states.by_slot[..], sources.agents.stamps());
        for ((&slot, &state), &upcoming) in self.slots.iter().zip(&self.states).zip(&next[..self.len()]) {
            prefetch_at(stamps, upcoming as usize);
            shared[slot as usize].set(state);
        }
    }

    fn fix_facings(&mut self, sources: &AgentSprites<'_>) {
        let end = sources.appearances.slots_with_facings() as u32;
        if !self.slots.iter().fold(false, |any, &slot| any | (slot < end)) {
            return;
        }
        for place in 0..self.len() {
            if let Some([x, y]) = sources.appearances.fixed_facing(self.slots[place]) {
                (self.sprites.heading[0][place], self.sprites.heading[1][place]) = (x, y);
            }
        }
    }

    fn follow_states(&mut self, sources: &AgentSprites<'_>, writer: &SpriteWriter<'_>) {
        let (mut animated, mut count) = ([0; BLOCK], 0);
        for place in 0..self.len() {
            animated[count % BLOCK] = place as u8;
            count += usize::from(sources.appearances.is_animated(self.slots[place]));
        }
        for place in animated[..count].iter().map(|&place| usize::from(place)) {
            let kind = sources.kind_in(self.slots[place]);
            if let Some(look) = kind.look.filter(|_| kind.follows_states)
                && let Some((pose, time)) = sources.state_pose(self.agent(place, sources), writer.look(look))
            {
                (self.sprites.reel[place], self.sprites.time[place]) = (writer.reel(look, pose), time);
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, place: usize, sources: &AgentSprites<'_>, writer: &SpriteWriter<'_>) {
        let slot = self.slots[place];
        if let Some(look) = sources.kind_in(slot).look
            && let Some((pose, time)) = sources.played(slot, writer.look(look))
        {
            (self.sprites.reel[place], self.sprites.time[place]) = (writer.reel(look, pose), time);
        }
    }

    #[inline(always)]
    fn remake(&self, place: usize, sources: &AgentSprites<'_>, writer: &mut SpriteWriter<'_>) {
        let (agent, SpriteBlock { position, motion, .. }) = (self.agent(place, sources), &self.sprites);
        let is_touched = sources.appearances.touched().contains(agent.slot());
        let condition = if is_touched { sources.appearances.condition(agent) } else { Condition::UNTOUCHED };
        let shows = sources.kind_in(agent.slot()).shows(&condition, &sources.now);
        let shows = shows || sources.status_tint(&condition).is_some();
        if !(shows | self.states[place % BLOCK].is_playing() | sources.states.style(agent).is_some()) {
            return;
        }
        let path = [position, motion].map(|[x, y]| Vec2::new(x[place % BLOCK], y[place % BLOCK]));
        let sprite = sources.sprite(agent, path, condition, |look| writer.look(look));
        writer.replace(place, sprite.as_ref());
    }
}
