//! The staged items and what they are sorted by, a column for each field.

use std::ops::Range;

use super::buffer::{fit, room_for};
use super::item::{Detail, Item};
use super::sort::GAP;
use super::view::View;
use crate::macros::reserve_total;

/// A sprite or a ready-made instance that is in view.
#[derive(Clone, Copy)]
pub(super) struct Staged {
    pub(super) item: Item,
    /// Counts only if the item is `DETAILED`.
    pub(super) detail: Detail,
    pub(super) layer: u8,
    /// The world's y that it is sorted by.
    pub(super) y: f32,
    pub(super) id: u64,
}

macro_rules! columns {
    ($($field:ident: $type:ty,)*) => {
        /// 28 bytes an item, and 24 for a detail. Each column is as long as any frame has needed.
        #[derive(Clone, Debug, Default)]
        pub(super) struct Columns {
            $(pub(super) $field: Vec<$type>,)*
            /// There is room for one an item, but a task fills its share from the front.
            pub(super) details: Vec<Detail>,
        }

        heap_bytes!(Columns { $($field,)* details });

        /// A run of items that one task may write.
        pub(super) struct ColumnsMut<'a> {
            $(pub(super) $field: &'a mut [$type],)*
            details: &'a mut [Detail],
        }

        impl Columns {
            /// The items from `start` to `end`, for which it grows.
            pub(super) fn fit(&mut self, start: usize, end: usize) -> ColumnsMut<'_> {
                self.fit_details(end);
                let details = &mut self.details[start..end];
                ColumnsMut { $($field: &mut fit(&mut self.$field, end)[start..],)* details }
            }

            #[inline(always)]
            pub(super) fn all_mut(&mut self) -> ColumnsMut<'_> {
                ColumnsMut { $($field: &mut self.$field,)* details: &mut self.details }
            }

            pub(super) fn reserve(&mut self, total: usize) {
                $(reserve_total(&mut self.$field, total);)*
                self.fit_details(total);
            }
        }

        impl ColumnsMut<'_> {
            #[inline(always)]
            pub(super) fn part(&mut self, places: Range<usize>) -> ColumnsMut<'_> {
                ColumnsMut { $($field: &mut self.$field[places.clone()],)* details: &mut self.details[places] }
            }

            /// Takes the first `len` items.
            pub(super) fn split_off(&mut self, len: usize) -> Option<Self> {
                Some(Self { $($field: self.$field.split_off_mut(..len)?,)* details: self.details.split_off_mut(..len)? })
            }
        }
    };
}

columns! {
    items: Item,
    coarse: u32,
    ids: u64,
}

impl Columns {
    /// Few are written, so they grow into zeroed pages, which take no memory until then. Only those in use are copied,
    /// since reading the rest would fault every page in.
    fn fit_details(&mut self, len: usize) {
        if self.details.len() < len {
            let old = std::mem::replace(&mut self.details, bytemuck::zeroed_vec(room_for(len)));
            let detailed = self.items.iter().zip(0..).filter(|(item, _)| item.has(Item::DETAILED));
            for place in detailed.map(|(item, place)| item.detail_place(place)).filter(|&place| place < old.len()) {
                self.details[place] = old[place];
            }
        }
    }
}

impl ColumnsMut<'_> {
    /// A `DETAILED` item has its detail put at `detail_place`.
    #[inline(always)]
    pub(super) fn set(&mut self, [place, detail_place]: [usize; 2], staged: &Staged, view: &View) {
        self.items[place] = staged.item;
        if staged.item.has(Item::DETAILED) {
            self.items[place].point_to_detail(place, detail_place);
            self.details[detail_place] = staged.detail;
        }
        self.coarse[place] = view.depth_scale.key(staged.layer, staged.y * view.down);
        self.ids[place] = staged.id;
    }

    /// Makes a place one that holds no item.
    #[inline(always)]
    pub(super) fn leave_gap(&mut self, place: usize) {
        self.coarse[place] = GAP;
    }
}
