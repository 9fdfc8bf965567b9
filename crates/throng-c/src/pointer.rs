//! The caller's memory: every read and write of it is in this file.

use crate::failure::{Failure, Outcome, at_most};
use crate::released::{Growing, check_size};
use crate::{ThrongPoint, ThrongStatus};
use std::ffi::{CStr, c_char};
use std::{ptr, slice};

/// No list may take more bytes, so that sizes never overflow and a negative count that was cast is refused.
const MAX_BYTES: usize = i32::MAX as usize;

/// A struct that goes in, and may grow.
///
/// # Safety
/// It is `repr(C)`, it begins with its size as a `u32`, and any bytes are a valid value of it.
pub(crate) unsafe trait Definition: Copy + Growing {
    const NAME: &str;

    fn defaults() -> Self;
}

/// A type that the library knows as `R`, so that lists of it need no copy.
///
/// # Safety
/// The two have one layout, and any bytes are a valid `R`.
pub(crate) unsafe trait Twin<R> {}

/// A definition that holds the library's `R` after its size.
///
/// # Safety
/// The bytes from `OFFSET` on are aligned for an `R`, and are a valid one where the flags are plain.
pub(crate) unsafe trait InPlace<R>: Definition {
    const OFFSET: usize;

    fn has_plain_flags(&self) -> bool;
}

// SAFETY: it is two `f32`s in `repr(C)`.
unsafe impl Twin<[f32; 2]> for ThrongPoint {}
// SAFETY: `Layers` is a transparent `u32`.
unsafe impl Twin<throng::Layers> for u32 {}

/// A `const T *` from the caller.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct In<T>(*const T);

/// A `T *` from the caller, to write to.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Out<T>(*mut T);

fn check_list<T>(name: &str, first: *const T, count: usize, item_size: usize) -> Outcome {
    at_most(name, count, MAX_BYTES / item_size)?;
    if first.is_null() && count > 0 {
        return Err(Failure::null(name));
    }
    if count > 0 && !first.is_aligned() {
        return Err(Failure::invalid(format!("{name} is not aligned to {} bytes", align_of::<T>())));
    }
    Ok(())
}

impl<T> In<T> {
    /// The null pointer.
    pub const NULL: Self = Self(ptr::null());

    /// Wraps a pointer.
    ///
    /// # Safety
    /// Unless null, it must be readable, through each call that gets it, for all that the call's counts and sizes say.
    pub unsafe fn new(pointer: *const T) -> Self {
        Self(pointer)
    }

    pub(crate) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn address(&self) -> usize {
        self.0.addr()
    }

    /// For types of which any bytes are valid, as those of the ABI are.
    pub(crate) fn list(&self, name: &str, count: usize) -> Outcome<&[T]> {
        check_list(name, self.0, count, size_of::<T>())?;
        // SAFETY: it is aligned and not null, and the caller vouches for the count.
        Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(self.0, count) } })
    }

    pub(crate) fn optional(&self, name: &str) -> Outcome<Option<T>>
    where
        T: Copy,
    {
        Ok(self.list(name, usize::from(!self.is_null()))?.first().copied())
    }

    pub(crate) fn twins<R>(&self, name: &str, count: usize) -> Outcome<&[R]>
    where
        T: Twin<R>,
    {
        let list = self.list(name, count)?;
        // SAFETY: `Twin` promises the same layout.
        Ok(unsafe { slice::from_raw_parts(list.as_ptr().cast(), count) })
    }
}

impl In<c_char> {
    pub(crate) fn text(&self, name: &str) -> Outcome<&str> {
        if self.is_null() {
            return Err(Failure::null(name));
        }
        // SAFETY: the caller vouches that the string ends.
        unsafe { CStr::from_ptr(self.0) }.to_str().map_err(|_| Failure::invalid(format!("{name} is not UTF-8")))
    }
}

/// Reads an array of definitions, each as long as the first says. What an older header lacks keeps its default.
#[inline]
pub(crate) fn definitions<D: Definition>(
    first: In<D>,
    name: &str,
    count: usize,
) -> Outcome<impl ExactSizeIterator<Item = D>> {
    check_list(name, first.0, count, size_of::<D>())?;
    // SAFETY: only called for the start of one of the `count` items, each of which begins with its size.
    let size_at = |offset: usize| unsafe { first.0.byte_add(offset).cast::<u32>().read() } as usize;
    let size = if count == 0 { 0 } else { check_size::<D>(D::NAME, size_at(0))? };
    if let Some(place) = (1..count).find(|place| size_at(place * size) != size) {
        let text = format!("item {place} of {name} has a size of {}, but the first has {size}", size_at(place * size));
        return Err(Failure::new(ThrongStatus::WrongSize, text));
    }
    // SAFETY: each item is aligned and has `size` bytes, which is no more than a `D`, and any bytes are a valid `D`.
    Ok((0..count).map(move |place| unsafe {
        let item = first.0.byte_add(place * size);
        if size == size_of::<D>() { item.read() } else { read_older(item, size) }
    }))
}

/// An array of definitions as it lies, if the first is of this version. The rest must then be too: see `is_current`.
pub(crate) fn current_definitions<'a, D: Definition>(
    first: &'a In<D>,
    name: &str,
    count: usize,
) -> Outcome<Option<&'a [D]>> {
    check_list(name, first.0, count, size_of::<D>())?;
    // SAFETY: the first item is aligned, and begins with its size.
    let is_whole = count > 0 && unsafe { first.0.cast::<u32>().read() } as usize == size_of::<D>();
    is_whole.then(|| first.list(name, count)).transpose()
}

#[inline]
pub(crate) fn is_current<D: Definition>(item: &D) -> bool {
    // SAFETY: a definition begins with its size.
    unsafe { ptr::from_ref(item).cast::<u32>().read() as usize == size_of::<D>() }
}

/// The library's value within a definition, unless that is from another header or has a flag above 1.
#[inline(always)]
pub(crate) fn in_place<D: InPlace<R>, R>(item: &D) -> Option<&R> {
    // SAFETY: `InPlace` promises it.
    (is_current(item) && item.has_plain_flags()).then(|| unsafe { &*ptr::from_ref(item).byte_add(D::OFFSET).cast() })
}

/// # Safety
/// `item` has `size` bytes, which is no more than a `D`.
#[cold]
unsafe fn read_older<D: Definition>(item: *const D, size: usize) -> D {
    let mut whole = D::defaults();
    // SAFETY: any bytes are a valid `D`.
    unsafe { ptr::copy_nonoverlapping(item.cast::<u8>(), ptr::from_mut(&mut whole).cast(), size) };
    whole
}

/// Reads one definition, which must be there.
pub(crate) fn definition<D: Definition>(pointer: In<D>, name: &str) -> Outcome<D> {
    Ok(definitions(pointer, name, 1)?.next().expect("a list of one has an item"))
}

/// Writes as much of a definition as the caller's header knows.
pub(crate) fn write_definition<D: Definition>(out: Out<D>, size: usize, mut value: D) -> Outcome {
    // SAFETY: a definition begins with its size.
    unsafe { ptr::from_mut(&mut value).cast::<u32>().write(size as u32) };
    out.record(size, value)
}

/// The body of each `_init` function.
pub(crate) fn init<D: Definition>(out: Out<D>, size: usize) -> ThrongStatus {
    write_definition(out, size, D::defaults()).map_or_else(|failure| failure.status, |()| ThrongStatus::Ok)
}

impl<T> Out<T> {
    /// The null pointer.
    pub const NULL: Self = Self(ptr::null_mut());

    /// Wraps a pointer.
    ///
    /// # Safety
    /// Unless null, it must be writable, through each call that gets it, for all that the call's counts and sizes say.
    pub unsafe fn new(pointer: *mut T) -> Self {
        Self(pointer)
    }

    pub(crate) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    /// Gives the result of an edit, which the caller may not want. It cannot fail, as the edit has been made.
    pub(crate) fn offer(&self, value: T) {
        if !self.is_null() {
            // SAFETY: the caller vouches for it.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    /// Gives the answer to a question, of a type that never grows.
    pub(crate) fn put(&self, value: T) -> Outcome {
        Buffer::plain(Self(self.0), 1, Out::NULL)?.fill([value].into_iter())
    }

    /// Gives as much of an answer as the caller's header knows.
    pub(crate) fn record(&self, item_size: usize, value: T) -> Outcome
    where
        T: Growing,
    {
        Buffer::new(Self(self.0), item_size, 1, Out::NULL)?.fill([value].into_iter())
    }

    /// The memory of `count` twins, to be filled in place. It must lie apart from each of `inputs`.
    pub(crate) fn twins<R>(&mut self, count: usize, inputs: &[std::ops::Range<usize>]) -> Outcome<&mut [R]>
    where
        T: Twin<R>,
    {
        check_list("out", self.0, count, size_of::<T>())?;
        let (start, end) = (self.0.addr(), self.0.addr() + count * size_of::<T>());
        if inputs.iter().any(|input| input.start.max(start) < input.end.min(end)) {
            return Err(Failure::invalid("out overlaps an input".into()));
        }
        // SAFETY: it is aligned, not null and not otherwise borrowed, and the caller vouches for the count.
        Ok(if count == 0 { &mut [] } else { unsafe { slice::from_raw_parts_mut(self.0.cast(), count) } })
    }
}

impl<T> Out<In<T>> {
    /// Points the caller at the library's own memory, which must stay as it is until a call changes its object.
    pub(crate) fn lend<R>(&self, items: &[R], count: Out<usize>) -> Outcome
    where
        T: Twin<R>,
    {
        check_list("lent", self.0, 1, size_of::<In<T>>())?;
        self.offer(if items.is_empty() { In::NULL } else { In(items.as_ptr().cast()) });
        count.offer(items.len());
        Ok(())
    }
}

/// The caller's array for a list of results, and where to tell their number.
pub(crate) struct Buffer<T> {
    out: Out<T>,
    item_size: usize,
    capacity: usize,
    count: Out<usize>,
}

impl<T> Buffer<T> {
    pub(crate) fn new(out: Out<T>, item_size: usize, capacity: usize, count: Out<usize>) -> Outcome<Self>
    where
        T: Growing,
    {
        check_list("out", out.0, capacity, check_size::<T>("an item of out", item_size)?)?;
        Ok(Self { out, item_size, capacity, count })
    }

    /// For a type that never grows.
    pub(crate) fn plain(out: Out<T>, capacity: usize, count: Out<usize>) -> Outcome<Self> {
        check_list("out", out.0, capacity, size_of::<T>())?;
        Ok(Self { out, item_size: size_of::<T>(), capacity, count })
    }

    /// Refuses an array that is too short for `len` items, and tells the caller how many it needs.
    pub(crate) fn check_room(&self, len: usize) -> Outcome {
        if len > self.capacity && !self.out.is_null() {
            self.count.offer(len);
            let text = format!("out has room for {} items, but there are {len}", self.capacity);
            return Err(Failure::new(ThrongStatus::ShortBuffer, text));
        }
        Ok(())
    }

    /// Writes all of `items` or none. With a null array it only tells their number.
    #[inline]
    pub(crate) fn fill(&self, items: impl ExactSizeIterator<Item = T>) -> Outcome {
        self.fill_counted(items.len(), items)
    }

    /// As [`fill`](Self::fill), for items that do not know their number.
    #[inline]
    pub(crate) fn fill_counted(&self, len: usize, items: impl Iterator<Item = T>) -> Outcome {
        self.check_room(len)?;
        let (first, size) = (self.out.0, self.item_size);
        let items = items.take(len.min(self.capacity)).enumerate();
        // Two loops, so that whole items are built in place and not copied from the stack.
        if size == size_of::<T>() {
            // SAFETY: the array is aligned, and has `capacity` items.
            items.for_each(|(place, item)| unsafe { first.add(place).write(item) });
        } else {
            for (place, item) in items {
                // SAFETY: the array has `capacity` items of `size` bytes, which is less than a `T`.
                unsafe {
                    ptr::copy_nonoverlapping(ptr::from_ref(&item).cast(), first.cast::<u8>().add(place * size), size)
                }
            }
        }
        self.count.offer(len);
        Ok(())
    }

    /// Has `write` fill `len` items where they lie. The buffer must be [`plain`](Self::plain), and apart from `input`.
    pub(crate) fn fill_in_place<R, I>(
        mut self,
        len: usize,
        input: &[I],
        write: impl FnOnce(&mut [R]) -> Outcome,
    ) -> Outcome
    where
        T: Twin<R>,
    {
        assert_eq!(self.item_size, size_of::<R>());
        self.check_room(len)?;
        if !self.out.is_null() {
            let input = input.as_ptr_range();
            write(self.out.twins(len, slice::from_ref(&(input.start.addr()..input.end.addr())))?)?;
        }
        self.count.offer(len);
        Ok(())
    }

    /// As [`fill`](Self::fill), in one copy. The buffer must be [`plain`](Self::plain).
    pub(crate) fn copy<R: Copy>(&self, items: &[R]) -> Outcome
    where
        T: Twin<R>,
    {
        assert_eq!(self.item_size, size_of::<R>());
        self.check_room(items.len())?;
        if self.capacity > 0 {
            // SAFETY: the array is aligned and has room, and the library's memory is not the caller's.
            unsafe { ptr::copy_nonoverlapping(items.as_ptr(), self.out.0.cast(), items.len()) }
        }
        self.count.offer(items.len());
        Ok(())
    }
}

// SAFETY: they are one type.
unsafe impl Twin<u8> for u8 {}
// SAFETY: as above.
unsafe impl Twin<u64> for u64 {}
// SAFETY: as above.
unsafe impl Twin<f32> for f32 {}
