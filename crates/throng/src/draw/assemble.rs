//! Putting the frame together: sorted sprites, their shadows and bars, and the host's cuts.

use super::batcher::Batcher;
use super::buffer::fit;
use super::bury::Verdict;
use super::catalog::Catalog;
use super::piece::{Output, Piece, Sources};
use super::sort::rank;
use super::stage::Staging;
use super::{DrawSettings, Instance};
use crate::exec::Workers;
use crate::macros::reserve_total;

/// Pieces that a frame may gain, as its layers and threads change, with no allocation.
const USUAL_PIECES: usize = 96;

/// A place in the draw order where the host draws something of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) rank: u64,
    pub(super) id: u64,
}

/// Everything that a frame is made from.
pub(super) struct Parts<'a> {
    pub(super) settings: &'a DrawSettings,
    pub(super) catalog: &'a Catalog,
    pub(super) stage: &'a Staging,
    /// The items to be drawn, back to front.
    pub(super) shown: &'a [u32],
    /// By item; empty without burying.
    pub(super) verdicts: &'a [Verdict],
    /// Back to front.
    pub(super) cuts: &'a [Cut],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Assembler {
    pub(super) batcher: Batcher,
    /// Back to front.
    pieces: Vec<Piece>,
}

heap_bytes!(Assembler { batcher, pieces });

impl Assembler {
    /// The memory of so many instances, as scratch for the sort. It spoils the last frame's.
    pub(super) fn lend(&mut self, instances: usize) -> &mut [[u32; 2]] {
        bytemuck::cast_slice_mut(fit(&mut self.batcher.instances, instances))
    }

    pub(super) fn assemble(&mut self, parts: &Parts, workers: Workers<'_>) {
        let Parts { catalog, stage, shown, verdicts, .. } = *parts;
        let sources = Sources { catalog, items: stage.items(catalog), view: &stage.lens.view, shown, verdicts };
        self.cut_into_pieces(parts, workers.task_rows(shown.len()));
        if stage.has_extras {
            workers.for_each(&mut self.pieces, |piece| piece.count_extras(&sources));
        }
        self.write_instances(parts.settings, &sources, workers);
        self.batch(parts, &sources);
    }

    pub(super) fn reserve(&mut self, sprites: usize) {
        reserve_total(&mut self.pieces, USUAL_PIECES);
        // A shadow, the sprite, and two for its bar.
        self.batcher.reserve(sprites * 4);
    }

    /// Ends a piece with each layer, at each cut, and after `most` sprites.
    fn cut_into_pieces(&mut self, Parts { stage, shown, cuts, .. }: &Parts, most: usize) {
        let (keys, mut start) = (stage.keys(), 0);
        self.pieces.clear();
        reserve_total(&mut self.pieces, USUAL_PIECES + cuts.len());
        while let Some(&first) = shown.get(start) {
            let layer = keys.layer(first as usize);
            let band = cuts.partition_point(|cut| cut.rank < keys.rank(first as usize));
            let limit = cuts.get(band).map_or(u64::MAX, |cut| cut.rank).min(rank(layer, u32::MAX));
            let window = &shown[start..shown.len().min(start + most)];
            let end = start + window.partition_point(|&item| keys.rank(item as usize) <= limit);
            self.pieces.push(Piece::new(start..end, layer, band as u32));
            start = end;
        }
    }

    fn write_instances(&mut self, settings: &DrawSettings, sources: &Sources, workers: Workers<'_>) {
        let sum = |count: &dyn Fn(&Piece) -> usize| self.pieces.iter().map(count).sum::<usize>();
        let (shadows, bars) = (sum(&|piece| piece.shadows.len), sum(&|piece| piece.bars.len));
        let under_shadows = sum(&|piece| if piece.layer < settings.shadow_layer { piece.sprites.len } else { 0 });
        let under_bars = sum(&|piece| if piece.layer <= settings.bar_layer { piece.sprites.len } else { 0 });
        let mut rest = fit(&mut self.batcher.instances, sources.shown.len() + shadows + bars);
        // The shadows and the bars each lie together, and part the sprites into three.
        let shadows_first = settings.shadow_layer <= settings.bar_layer;
        let (first, second) = if shadows_first { (shadows, bars) } else { (bars, shadows) };
        let lens = [under_shadows.min(under_bars), first, under_shadows.abs_diff(under_bars), second];
        let [back, first, middle, second] = lens.map(|len| take(&mut rest, len));
        let (mut shadows, mut bars) = if shadows_first { (first, second) } else { (second, first) };
        let mut sprites = [back, middle, rest];
        let jobs = self.pieces.iter_mut().map_while(|piece| {
            let sprites = take(sprites.iter_mut().find(|part| !part.is_empty())?, piece.sprites.len);
            let (shadows, bars) = (take(&mut shadows, piece.shadows.len), take(&mut bars, piece.bars.len));
            Some((piece, Output { sprites, shadows, bars }))
        });
        workers.for_each(jobs, |(piece, output)| piece.write(sources, output));
    }

    /// Hands the instances to the batcher in the order that they were written.
    fn batch(&mut self, Parts { settings, catalog, cuts, .. }: &Parts, sources: &Sources) {
        let Self { batcher, pieces } = self;
        let (mut waiting, mut band) = (pieces.iter().peekable(), 0);
        batcher.clear();
        for layer in 0..=u8::MAX {
            if layer == settings.shadow_layer {
                pieces.iter().for_each(|piece| piece.batch_shadows(sources, layer, batcher));
            }
            loop {
                while let Some(piece) = waiting.next_if(|piece| piece.layer == layer && piece.band == band) {
                    piece.batch_sprites(sources, batcher);
                }
                if cuts.get(band as usize).is_none_or(|cut| cut.rank > rank(layer, u32::MAX)) {
                    break;
                }
                batcher.close(&catalog.materials, sources.view, band);
                band += 1;
            }
            if layer == settings.bar_layer {
                pieces.iter().for_each(|piece| piece.batch_bars(sources, layer, batcher));
            }
            if !settings.join_layers || layer == u8::MAX {
                batcher.close(&catalog.materials, sources.view, band);
            }
        }
    }
}

fn take<'a>(rest: &mut &'a mut [Instance], len: usize) -> &'a mut [Instance] {
    let (front, after) = std::mem::take(rest).split_at_mut(len);
    *rest = after;
    front
}
