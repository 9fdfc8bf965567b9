//! Things that are added and removed, under ids that are never used again.

use crate::Error;
use crate::error::check_saved;
use crate::heap::HeapBytes;
use crate::loading::{AsRaw, Raw};
use serde::{Serialize, Serializer};

#[derive(Debug, Serialize)]
pub(super) struct Registry<T> {
    /// Ascending.
    ids: Vec<u32>,
    /// Beside `ids`. The removed are `None`, until they are half of all.
    items: Vec<Option<T>>,
    removed: usize,
    next_id: u32,
}

impl<T> Registry<T> {
    pub(super) fn from_parts(ids: Vec<u32>, items: Vec<Option<T>>, next_id: u32) -> Result<Self, Error> {
        let is_ordered = ids.iter().chain([&next_id]).is_sorted_by(|a, b| a < b);
        check_saved(is_ordered && ids.len() == items.len(), "ids of fields or paths")?;
        let mut registry = Self { removed: items.iter().filter(|item| item.is_none()).count(), ids, items, next_id };
        registry.tidy();
        Ok(registry)
    }

    pub(super) fn parts(&self) -> (&[u32], &Vec<Option<T>>, u32) {
        (&self.ids, &self.items, self.next_id)
    }

    /// `name` is for the error, once every id has been used.
    pub(super) fn add(&mut self, name: &'static str, item: T) -> Result<u32, Error> {
        let id = self.next_id;
        self.next_id = id.checked_add(1).ok_or(Error::Full { name, cap: id as usize })?;
        self.ids.push(id);
        self.items.push(Some(item));
        Ok(id)
    }

    #[inline]
    fn place_of(&self, id: u32) -> Option<usize> {
        if self.ids.get(id as usize) == Some(&id) { Some(id as usize) } else { self.ids.binary_search(&id).ok() }
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> Option<&T> {
        self.items[self.place_of(id)?].as_ref()
    }

    pub(super) fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.place_of(id).and_then(|place| self.items[place].as_mut())
    }

    /// Tells whether it was there.
    pub(super) fn remove(&mut self, id: u32) -> bool {
        let was_there = self.place_of(id).and_then(|place| self.items[place].take()).is_some();
        self.removed += usize::from(was_there);
        self.tidy();
        was_there
    }

    pub(super) fn clear(&mut self) {
        *self = Self { next_id: self.next_id, ..Self::default() };
    }

    fn tidy(&mut self) {
        if 2 * self.removed > self.items.len() {
            let mut items = self.items.iter();
            self.ids.retain(|_| items.next().is_some_and(Option::is_some));
            self.items.retain(Option::is_some);
            self.ids.shrink_to(4 * self.items.len() + 4);
            self.items.shrink_to(4 * self.items.len() + 4);
            self.removed = 0;
        }
    }

    /// In the order of adding.
    pub(super) fn with_ids(&self) -> impl Iterator<Item = (u32, &T)> {
        self.ids.iter().zip(&self.items).filter_map(|(&id, item)| Some((id, item.as_ref()?)))
    }

    pub(super) fn with_ids_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        self.ids.iter().zip(&mut self.items).filter_map(|(&id, item)| Some((id, item.as_mut()?)))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        self.items.iter().flatten()
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.iter_mut().flatten()
    }
}

impl<T: HeapBytes> HeapBytes for Registry<T> {
    heap_bytes!(@method { ids, items, removed, next_id });
}

impl<T> Default for Registry<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), items: Vec::new(), removed: 0, next_id: 0 }
    }
}

impl<T: Clone> Clone for Registry<T> {
    fn clone(&self) -> Self {
        Self { ids: self.ids.clone(), items: self.items.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.ids.clone_from(&source.ids);
        self.items.clone_from(&source.items);
        (self.removed, self.next_id) = (source.removed, source.next_id);
    }
}

impl<T: Raw> Raw for Registry<T> {
    fn raw<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.ids, AsRaw(&self.items), self.next_id).serialize(serializer)
    }
}
