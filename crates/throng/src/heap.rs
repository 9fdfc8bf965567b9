//! How many bytes a value holds on the heap, worked out from its fields.

use std::collections::{BinaryHeap, VecDeque};
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicU64};

/// `state!` and `definition!` implement it, and [`heap_bytes!`] does for any other struct.
///
/// The compiler infers `How`. It is there because Rust allows an implementation for all that is `Copy` beside one for
/// `Vec` only if they are of different traits.
pub(crate) trait HeapBytes<How = Owning<()>> {
    /// Spare capacity counts. A list is walked only if its items can hold memory too.
    fn heap_bytes(&self) -> usize;
}

/// The `How` of what is `Copy`, and so holds nothing.
pub(crate) struct Plain;

/// The `How` of all else, with that of its items.
pub(crate) struct Owning<Items>(PhantomData<Items>);

/// Implements [`HeapBytes`] as the sum of a struct's fields. It does not compile unless all of them are named.
macro_rules! heap_bytes {
    ($name:ident<T> $fields:tt) => {
        impl<T: $crate::heap::HeapBytes<How>, How> $crate::heap::HeapBytes<$crate::heap::Owning<How>> for $name<T> {
            heap_bytes!(@method $fields);
        }
    };
    ($name:ident $fields:tt) => {
        impl $crate::heap::HeapBytes for $name {
            heap_bytes!(@method $fields);
        }
    };
    (@method { $($(#[$condition:meta])? $field:ident),* $(,)? }) => {
        #[inline]
        fn heap_bytes(&self) -> usize {
            let Self { $($(#[$condition])? $field),* } = self;
            [$($(#[$condition])? $crate::heap::HeapBytes::heap_bytes($field)),*].into_iter().sum()
        }
    };
    (@method ($field:ident)) => {
        #[inline]
        fn heap_bytes(&self) -> usize {
            let Self($field) = self;
            $crate::heap::HeapBytes::heap_bytes($field)
        }
    };
}

/// The bytes of a list with room for `capacity` items, and those that its items hold.
#[inline]
fn of_list<'a, T: HeapBytes<How> + 'a, How>(capacity: usize, items: impl IntoIterator<Item = &'a T>) -> usize {
    let held = if std::mem::needs_drop::<T>() { items.into_iter().map(T::heap_bytes).sum() } else { 0 };
    capacity * size_of::<T>() + held
}

impl<T: Copy> HeapBytes<Plain> for T {
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl<T: Copy> HeapBytes for Range<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl HeapBytes for AtomicU32 {
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl HeapBytes for AtomicU64 {
    #[inline]
    fn heap_bytes(&self) -> usize {
        0
    }
}

impl HeapBytes for String {
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.capacity()
    }
}

impl HeapBytes for Box<str> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for Box<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(1, [&**self])
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for Box<[T]> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(self.len(), self.iter())
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for Vec<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(self.capacity(), self)
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for VecDeque<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(self.capacity(), self)
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for BinaryHeap<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(self.capacity(), self)
    }
}

impl<T: HeapBytes<How>, How> HeapBytes<Owning<How>> for OnceLock<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.get().map_or(0, T::heap_bytes)
    }
}

// Options, arrays and pairs of what is `Copy` are `Plain` already, so these ask for an item that is not.

impl<T: HeapBytes<Owning<How>>, How> HeapBytes<Owning<How>> for Option<T> {
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: HeapBytes<Owning<How>>, How, const N: usize> HeapBytes<Owning<How>> for [T; N] {
    #[inline]
    fn heap_bytes(&self) -> usize {
        of_list(0, self)
    }
}

impl<A: HeapBytes<Owning<HowA>>, B: HeapBytes<HowB>, HowA, HowB> HeapBytes<Owning<(HowA, HowB)>> for (A, B) {
    #[inline]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes() + self.1.heap_bytes()
    }
}
