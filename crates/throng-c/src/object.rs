//! What the caller holds by an opaque pointer, and the guard that every call on it goes through.

use crate::failure::{Failure, Outcome};
use crate::{Out, ThrongMessage, ThrongStatus};
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

/// Something that the caller holds by an opaque pointer.
pub(crate) trait Opaque {
    /// Tells it from the other sorts, since hosts in other languages pass them all as one type of pointer.
    const NAME: &str;
}

/// How every object begins.
const MARK: [u8; 8] = *b"\x89throng\n";

/// The same for every sort of object.
#[repr(C)]
struct Header {
    mark: [u8; 8],
    sort: &'static str,
    /// A panic may have left the contents half changed.
    is_broken: bool,
    message: ThrongMessage,
}

#[repr(C)]
struct Shell<T> {
    header: Header,
    contents: T,
}

/// A `T *` that this library made.
#[repr(transparent)]
pub struct Object<T>(*mut Shell<T>);

impl<T> Object<T> {
    /// The null pointer.
    pub const NULL: Self = Self(ptr::null_mut());

    /// Another pointer to the same object, for the next call.
    ///
    /// # Safety
    /// It must not be used once the object is freed, nor by two calls at once.
    pub unsafe fn share(&self) -> Self {
        Self(self.0)
    }

    /// The header, if it points at an object of any sort.
    #[inline]
    fn header(&self) -> Option<*mut Header> {
        let header = self.0.cast::<Header>();
        // SAFETY: only the mark is read, until it shows that the rest is there.
        (!header.is_null() && header.is_aligned() && unsafe { (*header).mark } == MARK).then_some(header)
    }

    /// The message of the last failure, which lives as long as the object.
    pub(crate) fn message(&self) -> *const c_char {
        match self.header() {
            // SAFETY: it is one of ours.
            Some(header) => unsafe { &raw const (*header).message.text }.cast(),
            None if self.0.is_null() => c"the object is null".as_ptr(),
            None => c"the pointer is to no object of Throng's".as_ptr(),
        }
    }

    /// Leaves a failure's message with the object, whatever its sort. A broken one keeps that of its panic.
    #[cold]
    fn report(&self, failure: &Failure) -> ThrongStatus {
        // SAFETY: it is one of ours, and no other call has it.
        if let Some(header) = self.header().map(|header| unsafe { &mut *header }).filter(|it| !it.is_broken) {
            header.message = failure.message();
        }
        failure.status
    }
}

/// Fails if the work panics.
fn caught<R>(work: impl FnOnce() -> R) -> Outcome<R> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| Failure::panic(&*payload))
}

/// Makes an object. As there is none yet to hold the message of a failure, the caller gives a place for it.
pub(crate) fn create<T: Opaque>(
    out: Out<Object<T>>,
    message: Out<ThrongMessage>,
    make: impl FnOnce() -> Outcome<T>,
) -> ThrongStatus {
    match if out.is_null() { Err(Failure::null("out")) } else { caught(make).flatten() } {
        Ok(contents) => {
            let header = Header { mark: MARK, sort: T::NAME, is_broken: false, message: ThrongMessage::EMPTY };
            out.offer(Object(Box::into_raw(Box::new(Shell { header, contents }))));
            message.offer(ThrongMessage::EMPTY);
            ThrongStatus::Ok
        }
        Err(failure) => {
            out.offer(Object::NULL);
            message.offer(failure.message());
            failure.status
        }
    }
}

#[expect(private_bounds, reason = "these methods are private too")]
impl<T: Opaque> Object<T> {
    fn check_sort(&self) -> Outcome {
        if self.0.is_null() {
            return Err(Failure::null(T::NAME));
        }
        // SAFETY: it is one of ours.
        let sort = self.header().map_or("stray pointer", |header| unsafe { (*header).sort });
        if sort != T::NAME {
            return Err(Failure::new(ThrongStatus::WrongObject, format!("a {sort} was given for a {}", T::NAME)));
        }
        Ok(())
    }

    fn check(&self) -> Outcome {
        self.check_sort()?;
        // SAFETY: it is one of ours.
        if unsafe { (*self.0).header.is_broken } {
            return Err(Failure::new(ThrongStatus::Panic, format!("an earlier panic broke the {}", T::NAME)));
        }
        Ok(())
    }

    /// The contents of a call's second object, which is of another sort than its first.
    pub(crate) fn get(&self) -> Outcome<&T> {
        // SAFETY: it is one of ours, of this sort, and no other call has it.
        self.check().map(|()| unsafe { &(*self.0).contents })
    }

    /// As [`get`](Self::get), to change it.
    pub(crate) fn get_mut(&mut self) -> Outcome<&mut T> {
        // SAFETY: as in `get`.
        self.check().map(|()| unsafe { &mut (*self.0).contents })
    }

    /// Runs a call. No panic gets past it, and a failure's message stays with the object.
    #[inline]
    pub(crate) fn call(self, work: impl FnOnce(&mut T) -> Outcome) -> ThrongStatus {
        if let Err(failure) = self.check() {
            return self.report(&failure);
        }
        // SAFETY: as in `get`. The header is left out, since a mistaken second object may be this one.
        let contents = unsafe { &mut (*self.0).contents };
        match caught(|| work(contents)) {
            Ok(Ok(())) => ThrongStatus::Ok,
            Ok(Err(refusal)) => self.report(&refusal),
            Err(panic) => {
                let status = self.report(&panic);
                // SAFETY: as in `get`.
                unsafe { (*self.0).header.is_broken = true };
                status
            }
        }
    }

    /// Null is nothing to free.
    pub(crate) fn free(self) -> ThrongStatus {
        if self.0.is_null() {
            return ThrongStatus::Ok;
        }
        if let Err(failure) = self.check_sort() {
            return self.report(&failure);
        }
        // SAFETY: `create` boxed it, and the caller gives it up.
        let shell = unsafe { Box::from_raw(self.0) };
        caught(|| drop(shell)).map_or_else(|panic| panic.status, |()| ThrongStatus::Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{In, ThrongClock, ThrongDrawList, ThrongWorld};
    use std::ffi::CStr;

    fn text(message: *const c_char) -> String {
        // SAFETY: a message ends in a NUL.
        unsafe { CStr::from_ptr(message) }.to_str().expect("messages are UTF-8").into()
    }

    #[test]
    fn a_panic_becomes_a_status_and_breaks_only_its_object() {
        let [mut broken, mut sound] = [Object::<ThrongClock>::NULL, Object::NULL];
        for clock in [&mut broken, &mut sound] {
            // SAFETY: it outlives the call.
            let status = crate::throng_clock_new(In::NULL, unsafe { Out::new(clock) }, Out::NULL);
            assert_eq!(status, ThrongStatus::Ok);
        }
        assert_eq!(Object(broken.0).call(|_| panic!("row {} is lost", 7)), ThrongStatus::Panic);
        assert_eq!(Object(broken.0).call(|_| Ok(())), ThrongStatus::Panic);
        assert_eq!(text(broken.message()), "a bug in Throng: row 7 is lost");
        assert_eq!(Object(sound.0).call(|_| Ok(())), ThrongStatus::Ok);
        assert_eq!([broken.free(), sound.free()], [ThrongStatus::Ok; 2]);
    }

    #[test]
    fn a_broken_world_does_not_break_the_list_that_draws_it() {
        let (mut world, mut list) = (Object::<ThrongWorld>::NULL, Object::<ThrongDrawList>::NULL);
        // SAFETY: both outlive the calls.
        let (new_world, new_list) = unsafe { (Out::new(&mut world), Out::new(&mut list)) };
        assert_eq!(crate::throng_world_new(In::NULL, new_world, Out::NULL), ThrongStatus::Ok);
        assert_eq!(crate::throng_draw_list_new(In::NULL, new_list, Out::NULL), ThrongStatus::Ok);
        assert_eq!(Object(world.0).call(|_| panic!("a row is lost")), ThrongStatus::Panic);

        assert_eq!(crate::throng_draw_list_observe(Object(list.0), Object(world.0)), ThrongStatus::Panic);
        assert_eq!(text(list.message()), "an earlier panic broke the world");
        assert_eq!(crate::throng_draw_list_reserve(Object(list.0), 1), ThrongStatus::Ok);
        assert_eq!([world.free(), list.free()], [ThrongStatus::Ok; 2]);
    }

    #[test]
    fn a_panic_in_making_gives_null_and_a_message_cut_at_a_character() {
        let (mut clock, mut message) = (Object::<ThrongClock>::NULL, ThrongMessage::EMPTY);
        // SAFETY: both outlive the call.
        let (out, why) = unsafe { (Out::new(&mut clock), Out::new(&mut message)) };
        assert_eq!(create(out, why, || panic!("!{}", "é".repeat(300))), ThrongStatus::Panic);
        assert!(clock.0.is_null());
        assert_eq!(text(message.text.as_ptr()), format!("a bug in Throng: !{}", "é".repeat(118)));
    }
}
