//! Buffers that keep their greatest length, so that tasks can write any part of one and no frame clears it.

/// Up to this length a buffer doubles. Past it, spare room is a share of the memory that each sprite takes.
const DOUBLES_TO: usize = 4096;

/// The first `len` values of a buffer, which grows if it is shorter. What they hold is left from earlier frames.
#[inline]
pub(crate) fn fit<T: Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}

#[cold]
fn grow<T: Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.capacity() < len {
        buffer.reserve_exact(room_for(len) - buffer.len());
    }
    buffer.resize_with(len, T::default);
}

/// What a buffer that must hold `len` grows to.
pub(super) fn room_for(len: usize) -> usize {
    len + (len / 16).max(len.min(DOUBLES_TO))
}
