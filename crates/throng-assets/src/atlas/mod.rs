//! Packs many images onto few textures, so that sprites, tiles and text share their draw calls.

mod font;
mod map;
mod page;
mod piece;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use throng::draw::{Frame, TextureId};

use crate::Image;
use crate::error::{Error, Place};
use page::Room;
use piece::Piece;

/// The largest texture that WebGL2 promises.
const DEFAULT_PAGE_SIZE: u32 = 2048;
const MAX_PAGE_SIZE: u32 = 8192;
/// 1 GiB of pages.
const MAX_PIXELS: u64 = 1 << 28;

/// Square pages of packed images. Add everything, then upload each of [`pages`](Self::pages).
///
/// Images with the same pixels are stored once. A call that fails adds nothing.
#[derive(Clone)]
pub struct Atlas {
    first_texture: TextureId,
    page_size: u32,
    padding: u32,
    pages: Vec<Image>,
    rooms: Vec<Room>,
    /// By a hash of their size and pixels, each with how many were added before it.
    frames: BTreeMap<u64, (usize, Frame)>,
}

impl Default for Atlas {
    /// Pages of 2,048 pixels a side from texture 0 on, with 1 pixel of padding.
    fn default() -> Self {
        let (pages, rooms, frames) = Default::default();
        Self { first_texture: TextureId(0), page_size: DEFAULT_PAGE_SIZE, padding: 1, pages, rooms, frames }
    }
}

impl Atlas {
    /// An atlas whose pages are the textures from `first_texture` on. `page_size`, at most 8,192, must be within the
    /// device's limit. Each image's edge is repeated `padding` pixels outwards.
    ///
    /// # Errors
    /// `page_size` is over 8,192, or not above twice the padding.
    pub fn new(first_texture: TextureId, page_size: u32, padding: u32) -> Result<Self, Error> {
        if page_size > MAX_PAGE_SIZE || page_size <= padding.saturating_mul(2) {
            let rule = format_args!("above twice the padding of {padding} and at most {MAX_PAGE_SIZE}");
            return Err(Place::file(Path::new("atlas"))
                .invalid(format_args!("the page size is {page_size}, but must be {rule}")));
        }
        Ok(Self { first_texture, page_size, padding, ..Self::default() })
    }

    /// Adds an image. Its frame has the pivot in the middle, and the opaque core that burying needs.
    ///
    /// # Errors
    /// With its padding it is larger than a page, or the atlas has reached 1 GiB.
    pub fn add(&mut self, image: &Image) -> Result<Frame, Error> {
        Ok(self.pack(&[Piece::whole(image)])?[0])
    }

    /// Adds parts of an image, each given as left, top, width and height.
    ///
    /// # Errors
    /// As [`add`](Self::add), or a part reaches outside the image.
    pub fn add_parts(&mut self, image: &Image, parts: &[[u32; 4]]) -> Result<Vec<Frame>, Error> {
        self.pack(&parts.iter().map(|&rect| Piece::new(image, rect)).collect::<Vec<_>>())
    }

    /// Cuts a sprite sheet into cells of `cell_size`, which must divide it evenly, and adds them row by row.
    ///
    /// # Errors
    /// As [`add`](Self::add), or the cells do not divide the sheet evenly.
    pub fn add_sheet(&mut self, sheet: &Image, cell_size: [u32; 2]) -> Result<Vec<Frame>, Error> {
        let ([width, height], [cell_width, cell_height]) = (sheet.size(), cell_size);
        if !width.is_multiple_of(cell_width) || !height.is_multiple_of(cell_height) {
            let cause =
                format_args!("{width} by {height} pixels do not divide into cells of {cell_width} by {cell_height}");
            return Err(Place::file(sheet.path()).invalid(cause));
        }
        let (columns, rows) = (width / cell_width, height / cell_height);
        let cell = |index| [index % columns * cell_width, index / columns * cell_height, cell_width, cell_height];
        self.add_parts(sheet, &(0..columns * rows).map(cell).collect::<Vec<_>>())
    }

    /// A patch of white, for health bars and particles in the same draw calls as the sprites.
    ///
    /// # Errors
    /// The atlas has reached 1 GiB.
    pub fn white(&mut self) -> Result<Frame, Error> {
        self.add(&Image::from_fn("the white patch", [1, 1], |_, _| [u8::MAX; 4])?)
    }

    /// Each page, with the texture that frames expect it as.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = (TextureId, &Image)> {
        self.pages.iter().enumerate().map(|(index, page)| (self.texture(index), page))
    }

    fn texture(&self, page: usize) -> TextureId {
        TextureId(self.first_texture.0.wrapping_add(page as u32))
    }

    /// A frame for each piece. The tallest go first, which fills shelves best.
    fn pack(&mut self, pieces: &[Piece]) -> Result<Vec<Frame>, Error> {
        let mut order: Vec<_> = (0..pieces.len()).collect();
        order.sort_by_key(|&index| Reverse(pieces[index].size()[1]));
        self.all_or_nothing(|atlas| {
            let mut frames = vec![Frame::default(); pieces.len()];
            for index in order {
                frames[index] = atlas.pack_one(&pieces[index])?;
            }
            Ok(frames)
        })
    }

    /// Gives back the room that `work` took if it fails. What it painted there is painted over when next used.
    fn all_or_nothing<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let (rooms, count) = (self.rooms.clone(), self.frames.len());
        work(self).inspect_err(|_| {
            self.pages.truncate(rooms.len());
            self.rooms = rooms;
            self.frames.retain(|_, &mut (serial, _)| serial < count);
        })
    }

    fn pack_one(&mut self, piece: &Piece) -> Result<Frame, Error> {
        let [width, height] = piece.size();
        if width == 0 || height == 0 {
            return Ok(Frame::new(self.first_texture, [0; 4]));
        }
        let pixels = piece.pixels()?;
        let mut hasher = DefaultHasher::new();
        (width, pixels.as_flattened()).hash(&mut hasher);
        let hash = hasher.finish();
        if let Some(&(_, frame)) = self.frames.get(&hash) {
            return Ok(frame);
        }

        let (page, [left, top]) = self.find_room(piece)?;
        let source = [left + self.padding, top + self.padding, width, height].map(|part| part as u16);
        page::paint(&mut self.pages[page], source, self.padding, &pixels);
        let frame = Frame::new(self.texture(page), source).find_core(|x, y| pixels[(y * width + x) as usize][3]);
        self.frames.insert(hash, (self.frames.len(), frame));
        Ok(frame)
    }

    /// The page and the corner for a piece with its padding.
    fn find_room(&mut self, piece: &Piece) -> Result<(usize, [u32; 2]), Error> {
        let (side, padding) = (self.page_size, self.padding);
        let padded = piece.size().map(|length| length + 2 * padding);
        if let Some(found) = self.rooms.iter_mut().enumerate().find_map(|(page, room)| Some((page, room.take(padded)?)))
        {
            return Ok(found);
        }
        let mut room = Room::new(side);
        let corner = room.take(padded).ok_or_else(|| {
            let [width, height] = piece.size();
            piece.place().too_large(format_args!(
                "{width} by {height} pixels with a padding of {padding} do not fit an atlas page of {side} a side; \
                 split the image, or use larger pages if the device allows them"
            ))
        })?;
        let page = self.pages.len();
        if (page as u64 + 1) * u64::from(side * side) > MAX_PIXELS {
            return Err(piece
                .place()
                .too_large(format_args!("the atlas is full: it has {page} pages of {side} a side")));
        }
        self.pages.push(Image::blank(format!("atlas page {page}").into(), [side; 2]));
        self.rooms.push(room);
        Ok((page, corner))
    }
}

impl fmt::Debug for Atlas {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Atlas").field("pages", &self.pages).finish_non_exhaustive()
    }
}
