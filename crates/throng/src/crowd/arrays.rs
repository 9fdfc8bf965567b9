//! A host's own arrays, as input to `Separator`.

use crate::error::{check, check_count, check_length, check_point, check_size};
use crate::index::cells::{Fetch, LANES, Source, Span};
use crate::{Error, Layers};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use std::ops::Range;

/// Discs in a host's own arrays, for [`Separator::separate`](super::Separator::separate). All are equally long.
#[derive(Clone, Copy, Debug)]
pub struct Crowd<'a> {
    positions: &'a [[f32; 2]],
    radii: &'a [f32],
    pub(super) masses: Option<&'a [f32]>,
    layers: Option<&'a [Layers]>,
    pub(super) collides: Option<&'a [Layers]>,
    pub(super) step: u64,
}

impl<'a> Crowd<'a> {
    /// Discs of equal mass that all push each other.
    pub fn new(positions: &'a [[f32; 2]], radii: &'a [f32]) -> Self {
        Self { positions, radii, masses: None, layers: None, collides: None, step: 0 }
    }

    /// Shares each overlap by mass: a disc takes the other's part of their total. A mass must be above 0.
    ///
    /// A disc of infinite mass is immovable, and others take the whole of their overlap with it. Its own push is
    /// half of each overlap, which tells a host how hard its player is pressed; the host does not apply it.
    #[must_use]
    pub fn masses(self, masses: &'a [f32]) -> Self {
        Self { masses: Some(masses), ..self }
    }

    /// The layers that each disc is on; the first layer by default.
    #[must_use]
    pub fn layers(self, layers: &'a [Layers]) -> Self {
        Self { layers: Some(layers), ..self }
    }

    /// The layers that each disc is pushed by. By default those are the layers it is on, so walkers and fliers pass
    /// through each other.
    #[must_use]
    pub fn collides(self, collides: &'a [Layers]) -> Self {
        Self { collides: Some(collides), ..self }
    }

    /// The host's count of steps, which varies the neighbours that are sampled in a heap. It changes no exact push.
    #[must_use]
    pub fn step(self, step: u64) -> Self {
        Self { step, ..self }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.masses.is_none() && self.layers.is_none() && self.collides.is_none()
    }

    /// Checks all but the positions and radii, which the grid's survey reads anyway.
    pub(super) fn check_columns(&self, out_len: usize) -> Result<(), Error> {
        let len = self.positions.len();
        check_count("the number of discs", len)?;
        check_length("radii", self.radii.len(), len)?;
        check_length("masses", self.masses.map_or(len, <[_]>::len), len)?;
        check_length("layers", self.layers.map_or(len, <[_]>::len), len)?;
        check_length("collides", self.collides.map_or(len, <[_]>::len), len)?;
        check_length("out", out_len, len)?;
        let check_mass =
            |(item, &mass): (usize, &f32)| check(mass > 0.0, "mass", mass, "above 0").map_err(|error| error.at(item));
        self.masses.unwrap_or_default().iter().enumerate().try_for_each(check_mass)
    }

    pub(super) fn check_discs(&self) -> Result<(), Error> {
        self.positions.iter().zip(self.radii).enumerate().try_for_each(|(item, (&position, &radius))| {
            check_point("position", position)
                .and_then(|()| check_size("radius", radius))
                .map_err(|error| error.at(item))
        })
    }
}

impl Source for Crowd<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.positions.len()
    }

    #[inline(always)]
    fn center(&self, place: usize) -> [f32; 2] {
        self.positions[place]
    }

    #[inline(always)]
    fn radii(&self) -> &[f32] {
        self.radii
    }

    #[inline(always)]
    fn layers(&self, place: usize) -> u32 {
        self.layers.map_or(Layers::default(), |layers| layers[place]).0
    }

    #[inline(always)]
    fn layers_in(&self, places: Range<usize>) -> impl Iterator<Item = u32> {
        self.layers.map_or(&[Layers(1)][..], |layers| &layers[places]).iter().map(|layers| layers.0)
    }

    #[inline(always)]
    fn part(&self, places: Range<usize>) -> Self {
        let (positions, radii) = (&self.positions[places.clone()], &self.radii[places.clone()]);
        Self { layers: self.layers.map(|layers| &layers[places]), ..Self::new(positions, radii) }
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, first: usize) -> [f32x8<S>; 3] {
        let (front, back) = self.positions[first..first + LANES].as_flattened().split_at(LANES);
        let (x, y) = f32x8::from_slice(simd, front).deinterleave(f32x8::from_slice(simd, back));
        [x, y, Span(first).floats(simd, self.radii)]
    }
}
