//! Packs frames into a few pages, so that a crowd takes few draw calls however its art was cut.
//!
//! All worlds share one atlas. They may share a game's material too, and that has room for one table of frames.

mod page;
mod picture;
mod table;

pub use picture::Picture;

use crate::convert::{Result, alive, refuse, required};
use crate::definitions::Inbox;
use crate::listener::ThrongListener;
use etagere::AllocId;
use godot::classes::{Image, Texture2D};
use godot::prelude::*;
use page::Page;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use table::Table;

/// A frame with a longer side is drawn from its own texture: it would fill a page, and few fit on a screen.
const LONGEST_PACKED: i32 = 1024;

thread_local! {
    static SHARED: RefCell<Weak<RefCell<Atlas>>> = const { RefCell::new(Weak::new()) };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    texture: InstanceId,
    region: [i32; 4],
    /// With its number of rows.
    palette: Option<(InstanceId, i32)>,
}

/// A frame, and after it a copy for each further row of its palette.
#[derive(Clone)]
pub struct Entry {
    /// In the table.
    pub numbers: Range<usize>,
    /// Its page and its room there, unless it is drawn from its own texture.
    room: Option<(usize, AllocId)>,
}

pub struct Atlas {
    pages: Vec<Page>,
    table: Table,
    entries: HashMap<Key, Entry>,
    /// What has been read back since the last upload, so that a sheet is read once for all its frames.
    images: HashMap<InstanceId, Option<(Gd<Image>, bool)>>,
    /// What is connected to the `changed` of each packed texture and palette.
    watchers: HashMap<InstanceId, Gd<ThrongListener>>,
    changed: Arc<Inbox>,
}

impl Atlas {
    /// It lasts as long as anyone holds it.
    pub fn shared() -> Rc<RefCell<Self>> {
        SHARED.with_borrow_mut(|shared| {
            let atlas = shared.upgrade().unwrap_or_else(|| {
                let (pages, entries, images, watchers, changed) = Default::default();
                Rc::new(RefCell::new(Self { pages, table: Table::new(), entries, images, watchers, changed }))
            });
            *shared = Rc::downgrade(&atlas);
            atlas
        })
    }

    /// Refuses a palette that cannot be applied. It reads no pixels.
    pub fn check(picture: &Picture, palette: Option<&Gd<Texture2D>>) -> Result<()> {
        let Some(palette) = palette else { return Ok(()) };
        let (size, rows) = (picture.texels().size, palette.get_height());
        if !picture::is_still(palette) || !(1..=256).contains(&rows) {
            refuse("a palette must be an image of 1 to 256 rows")
        } else if !is_packable(picture) || page::grid(size, rows, true).is_none() {
            refuse(format!(
                "a {} with frames of {size} cannot take a palette of {rows} rows",
                picture.texture.get_class()
            ))
        } else {
            Ok(())
        }
    }

    /// Packs a frame if it is new and can be packed, and gives the texture to draw it from.
    pub fn add(&mut self, picture: &Picture, palette: Option<&Gd<Texture2D>>) -> Result<(Gd<Texture2D>, Entry)> {
        let Rect2i { position, size } = picture.texels();
        let key = Key {
            texture: picture.texture.instance_id(),
            region: [position.x, position.y, size.x, size.y],
            palette: palette.map(|palette| (palette.instance_id(), palette.get_height())),
        };
        let entry = match self.entries.get(&key) {
            Some(entry) => entry.clone(),
            None => self.pack(key, picture)?,
        };
        let page = entry.room.map(|(page, _)| self.pages[page].texture.clone().upcast());
        Ok((page.unwrap_or_else(|| picture.texture.clone()), entry))
    }

    /// A frame's pixels, if they can be read.
    pub fn pixels(&mut self, picture: &Picture) -> Option<Gd<Image>> {
        self.image(picture.texture.instance_id())?.0.get_region(picture.texels())
    }

    pub fn table(&self) -> Rid {
        self.table.texture.get_rid()
    }

    /// Hands what is new or changed to the renderer.
    pub fn upload(&mut self) {
        let changed = self.changed.take();
        if !changed.is_empty() {
            self.images.clear();
            let is_stale = |key: &Key| key.sources().any(|source| changed.contains(&source));
            let stale: Vec<_> = self.entries.keys().copied().filter(is_stale).collect();
            stale.into_iter().for_each(|key| _ = self.paint(key));
        }
        self.images.clear();
        self.pages.iter_mut().for_each(Page::upload);
        self.table.upload();
    }

    fn image(&mut self, texture: InstanceId) -> Option<(Gd<Image>, bool)> {
        self.images.entry(texture).or_insert_with(|| picture::read(&alive(Some(texture))?)).clone()
    }

    fn pack(&mut self, key: Key, picture: &Picture) -> Result<Entry> {
        // Once between two uploads, however many textures come.
        if self.images.is_empty() {
            self.drop_freed();
        }
        let Rect2i { position, size } = picture.texels();
        let image = is_packable(picture).then(|| self.image(key.texture)).flatten();
        let Some((_, has_mipmaps)) = image else {
            required(key.palette.is_none().then_some(()), "the image of a texture that has a palette")?;
            let entry = Entry { numbers: self.table.add(&[position], size)?, room: None };
            self.entries.insert(key, entry.clone());
            return Ok(entry);
        };
        let count = key.palette.map_or(1, |(_, rows)| rows);
        let allocate = |pages: &mut [Page]| {
            let mut suitable = pages.iter_mut().enumerate().filter(|(_, page)| page.has_mipmaps == has_mipmaps);
            suitable.find_map(|(place, page)| Some((place, page.allocate(size, count)?)))
        };
        let found = allocate(&mut self.pages).or_else(|| {
            self.pages.push(Page::new(has_mipmaps));
            allocate(&mut self.pages)
        });
        let (page, (room, corners)) = required(found, "the room for a frame")?;
        let numbers = self.table.add(&corners, size).inspect_err(|_| self.pages[page].free(room))?;
        let entry = Entry { numbers, room: Some((page, room)) };
        self.entries.insert(key, entry.clone());
        self.paint(key);
        key.sources().for_each(|source| self.watch(source));
        Ok(entry)
    }

    fn paint(&mut self, key: Key) -> Option<()> {
        let (Entry { numbers, room }, [x, y, width, height]) = (self.entries.get(&key)?.clone(), key.region);
        let (page, _) = room?;
        let frame = self.image(key.texture)?.0.get_region(Rect2i::from_components(x, y, width, height))?;
        let palette = key.palette.and_then(|(palette, _)| self.image(palette));
        for (number, row) in numbers.zip(0..) {
            let swapped = palette.as_ref().and_then(|(palette, _)| picture::recolored(&frame, palette, row));
            self.pages[page].paint(swapped.as_ref().unwrap_or(&frame), self.table.corner(number));
        }
        Some(())
    }

    fn watch(&mut self, source: InstanceId) {
        let Some(texture) = alive::<Texture2D>(Some(source)) else { return };
        self.watchers.entry(source).or_insert_with(|| ThrongListener::to(texture.upcast(), &self.changed));
    }

    /// Gives back the room of textures that are gone.
    fn drop_freed(&mut self) {
        let is_freed = |source: InstanceId| !source.lookup_validity();
        self.watchers.retain(|&source, _| !is_freed(source));
        self.images.retain(|&source, _| !is_freed(source));
        for (_, Entry { numbers, room }) in self.entries.extract_if(|key, _| key.sources().any(is_freed)) {
            self.table.free(numbers);
            room.into_iter().for_each(|(page, room)| self.pages[page].free(room));
        }
    }
}

impl Key {
    fn sources(self) -> impl Iterator<Item = InstanceId> {
        [self.texture].into_iter().chain(self.palette.map(|(palette, _)| palette))
    }
}

fn is_packable(picture: &Picture) -> bool {
    let size = picture.texels().size;
    picture::is_still(&picture.texture) && size.to_array().iter().all(|side| (1..=LONGEST_PACKED).contains(side))
}
