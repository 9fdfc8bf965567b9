//! What a cell of a tile layer holds, and what that looks like.

use crate::draw::{Flips, Frame};
use crate::error::{Error, check_at_most, check_point, check_size};

/// Tiled keeps the top four bits of a cell for flags.
const NUMBER_MASK: u32 = (1 << 28) - 1;
/// A tile set's memory follows its highest number.
const MAX_NUMBER: usize = (1 << 20) - 1;

/// One cell: the number of a tile in a [`TileSet`], and its flips. Number 0 is no tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Tile(u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);

    /// The tile of this number, not flipped. A number too high for any tile set stays too high.
    pub fn new(number: u32) -> Self {
        Self(number.min(NUMBER_MASK))
    }

    /// A cell as Tiled stores it: the number, with the horizontal, vertical and diagonal flips in bits 31, 30 and 29.
    ///
    /// ```
    /// use throng::draw::{Flips, Tile};
    ///
    /// let tile = Tile::from_bits(0x8000_0007);
    /// assert_eq!((tile.number(), tile.flips(), tile.to_bits()), (7, Flips::HORIZONTAL, 0x8000_0007));
    /// ```
    pub fn from_bits(bits: u32) -> Self {
        Self::new(bits & NUMBER_MASK).flipped(Flips(bits.reverse_bits() as u8))
    }

    /// The cell as [`from_bits`](Self::from_bits) takes it, to save an edited map.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The same tile with these flips in place of its own.
    #[must_use]
    pub fn flipped(self, flips: Flips) -> Self {
        if self.is_empty() { self } else { Self(self.number() | u32::from(flips.0 & 0b111).reverse_bits()) }
    }

    /// Its number in the tile set.
    pub fn number(self) -> u32 {
        self.0 & NUMBER_MASK
    }

    /// How it is mirrored.
    pub fn flips(self) -> Flips {
        Flips((self.0 & !NUMBER_MASK).reverse_bits() as u8)
    }

    /// Whether this is no tile.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

definition! {
    /// How one tile is drawn. It stands on the bottom left corner of its cell, as in Tiled.
    pub struct TileLook {
        /// Its image. The pivot and the core are not used.
        pub frame: Frame = Frame::default(),
        /// Its width and height, in cells.
        pub size: [f32; 2] = [1.0; 2] => into,
        /// How far it is shifted right and down, in cells.
        pub offset: [f32; 2] = [0.0; 2] => into,
        /// The tiles that it shows in turn, each as a number and a time in seconds. Empty for a still tile.
        pub animation: Vec<(u32, f32)> = Vec::new(),
    }
}

impl From<Frame> for TileLook {
    fn from(frame: Frame) -> Self {
        Self::default().frame(frame)
    }
}

/// The looks of a map's tiles, by number.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileSet {
    looks: Vec<Option<TileLook>>,
}

impl TileSet {
    /// Adds a tile under the next number. The first is 1.
    ///
    /// # Errors
    /// As [`insert`](Self::insert).
    pub fn add(&mut self, look: impl Into<TileLook>) -> Result<Tile, Error> {
        self.insert(self.looks.len().max(1) as u32, look)
    }

    /// Adds or replaces the tile of a number from 1 to 1,048,575.
    ///
    /// # Errors
    /// The number, or a value of the look, is out of range.
    pub fn insert(&mut self, number: u32, look: impl Into<TileLook>) -> Result<Tile, Error> {
        let (look, index) = (look.into(), number as usize);
        if number == 0 {
            return Err(Error::Invalid("tile number 0 stands for no tile, and cannot have a look".into()));
        }
        check_at_most("a tile's number", index, MAX_NUMBER)?;
        look.size.into_iter().try_for_each(|side| check_size("a tile's size", side))?;
        check_point("a tile's offset", look.offset)?;
        look.animation.iter().try_for_each(|frame| check_size("the time of a tile's frame", frame.1))?;
        self.looks.resize(self.looks.len().max(index + 1), None);
        self.looks[index] = Some(look);
        Ok(Tile::new(number))
    }

    /// The look of a tile, whatever its flips.
    pub fn look(&self, tile: Tile) -> Option<&TileLook> {
        self.looks.get(tile.number() as usize)?.as_ref()
    }

    /// What shows for `tile` at `seconds`: the frame of its animation, or else itself.
    pub fn shown_at(&self, tile: Tile, seconds: f32) -> Tile {
        let frames = self.look(tile).map_or(&[][..], |look| &look.animation);
        let Some(first) = frames.first() else { return tile };
        let mut rest = seconds.rem_euclid(frames.iter().map(|frame| frame.1).sum());
        let current = frames.iter().find(|frame| {
            rest -= frame.1;
            rest < 0.0
        });
        Tile::new(current.unwrap_or(first).0).flipped(tile.flips())
    }

    pub(super) fn known(&self, tile: Tile) -> Result<&TileLook, Error> {
        self.look(tile).ok_or(Error::Unknown { name: "tile", id: tile.number().into() })
    }

    /// Refuses an animation that shows a tile with no look.
    pub(super) fn check(&self) -> Result<(), Error> {
        let mut frames = self.looks.iter().flatten().flat_map(|look| &look.animation);
        frames.try_for_each(|frame| self.known(Tile::new(frame.0)).map(drop))
    }
}
