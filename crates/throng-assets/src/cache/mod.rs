//! Loads each file once, and ahead of time if asked.

mod kind;

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::source::tidy;
use crate::{BitmapFont, GridMap, Image, Source, TiledMap};
use kind::FileKind;

/// A loaded file of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Asset {
    /// A PNG.
    Image(Arc<Image>),
    /// A BMFont description.
    Font(Arc<BitmapFont>),
    /// A Tiled map.
    TiledMap(Arc<TiledMap>),
    /// A Moving AI map.
    GridMap(Arc<GridMap>),
}

impl Asset {
    /// The image files that it needs in order to be drawn.
    pub fn images(&self) -> Vec<&Path> {
        match self {
            Self::Font(font) => font.pages.iter().map(PathBuf::as_path).collect(),
            Self::TiledMap(map) => map.images(),
            Self::Image(_) | Self::GridMap(_) => Vec::new(),
        }
    }

    fn is_held_elsewhere(&self) -> bool {
        1 < match self {
            Self::Image(image) => Arc::strong_count(image),
            Self::Font(font) => Arc::strong_count(font),
            Self::TiledMap(map) => Arc::strong_count(map),
            Self::GridMap(map) => Arc::strong_count(map),
        }
    }
}

/// How far preloading has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Files dealt with, whether or not they loaded.
    pub done: usize,
    /// Files still queued. It grows when a map or a font turns out to need images.
    pub left: usize,
    /// From 0 to 1, for a bar. It never goes back, unless more is queued.
    pub fraction: f32,
}

/// A cache of loaded files, by path. Paths that differ only by `.` and `..` name one entry.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    source: Source,
    loaded: BTreeMap<PathBuf, Asset>,
    queue: VecDeque<Queued>,
    done: usize,
    /// The sum of the weights of the files done, and of all files.
    done_weight: f64,
    total_weight: f64,
}

#[derive(Clone, Debug)]
struct Queued {
    path: PathBuf,
    /// 1 for a file asked for, which shares that out if it needs images.
    weight: f64,
    /// The map or font that needs this image.
    owner: Option<PathBuf>,
}

macro_rules! typed_loaders {
    ($($(#[$doc:meta])* $name:ident: $kind:ident($type:ty),)*) => {$(
        $(#[$doc])*
        ///
        /// # Errors
        #[doc = concat!("As [`", stringify!($type), "::load_from`].")]
        pub fn $name(&mut self, path: impl AsRef<Path>) -> Result<Arc<$type>, Error> {
            let key = tidy(path.as_ref());
            if let Some(Asset::$kind(loaded)) = self.loaded.get(&key) {
                return Ok(Arc::clone(loaded));
            }
            let loaded = Arc::new(<$type>::load_from(&self.source, path)?);
            self.loaded.insert(key, Asset::$kind(Arc::clone(&loaded)));
            Ok(loaded)
        }
    )*};
}

impl Assets {
    /// An empty cache over `source`.
    pub fn new(source: Source) -> Self {
        Self { source, ..Self::default() }
    }

    /// Where its files come from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    typed_loaders! {
        /// A PNG, read if it is not in the cache.
        image: Image(Image),
        /// A BMFont description, read if it is not in the cache.
        font: Font(BitmapFont),
        /// A Tiled map, read if it is not in the cache.
        tiled_map: TiledMap(TiledMap),
        /// A Moving AI map, read if it is not in the cache.
        grid_map: GridMap(GridMap),
    }

    /// A file of any kind, which is told from its contents. It is read if it is not in the cache.
    ///
    /// # Errors
    /// The file is of no kind that is known, or that kind's reader refuses it.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Asset, Error> {
        let path = path.as_ref();
        if let Some(loaded) = self.loaded.get(&tidy(path)) {
            return Ok(loaded.clone());
        }
        match FileKind::of(&self.source, path)? {
            FileKind::Image => self.image(path).map(Asset::Image),
            FileKind::Font => self.font(path).map(Asset::Font),
            FileKind::TiledMap => self.tiled_map(path).map(Asset::TiledMap),
            FileKind::GridMap => self.grid_map(path).map(Asset::GridMap),
        }
    }

    /// Whether a file is in the cache.
    pub fn is_loaded(&self, path: impl AsRef<Path>) -> bool {
        self.loaded.contains_key(&tidy(path.as_ref()))
    }

    /// Drops a file from the cache, and says whether it was there. Its memory goes with the last `Arc` to it.
    pub fn unload(&mut self, path: impl AsRef<Path>) -> bool {
        self.loaded.remove(&tidy(path.as_ref())).is_some()
    }

    /// Drops every file that only the cache holds, such as images that are in an atlas by now, and counts them.
    pub fn unload_unused(&mut self) -> usize {
        self.loaded.extract_if(.., |_, asset| !asset.is_held_elsewhere()).count()
    }

    /// Queues files for [`load_next`](Self::load_next). The images that they need follow by themselves.
    pub fn preload<P: AsRef<Path>>(&mut self, paths: impl IntoIterator<Item = P>) {
        if self.queue.is_empty() {
            (self.done, self.done_weight, self.total_weight) = (0, 0.0, 0.0);
        }
        for path in paths {
            self.queue.push_back(Queued { path: path.as_ref().to_owned(), weight: 1.0, owner: None });
            self.total_weight += 1.0;
        }
    }

    /// Loads one queued file, so that a loading screen can draw between calls. A file that fails leaves the queue too.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_next(&mut self) -> Result<Progress, Error> {
        let Some(Queued { path, weight, owner }) = self.queue.pop_front() else { return Ok(self.progress()) };
        let loaded = match owner {
            Some(owner) => self.image_for(&owner, &path).map(Asset::Image),
            None => self.load(&path),
        };
        let images = loaded.as_ref().map(Asset::images).unwrap_or_default();
        let weight = weight / (1 + images.len()) as f64;
        for image in images.into_iter().rev() {
            self.queue.push_front(Queued { path: image.to_owned(), weight, owner: Some(path.clone()) });
        }
        self.done += 1;
        self.done_weight += weight;
        loaded.map(|_| self.progress())
    }

    /// How far preloading has got.
    pub fn progress(&self) -> Progress {
        let fraction = if self.queue.is_empty() { 1.0 } else { self.done_weight / self.total_weight };
        Progress { done: self.done, left: self.queue.len(), fraction: fraction as f32 }
    }

    /// An image whose error says which map or font wanted it.
    pub(crate) fn image_for(&mut self, owner: &Path, path: &Path) -> Result<Arc<Image>, Error> {
        self.image(path).map_err(|error| error.needed_by(owner))
    }
}
