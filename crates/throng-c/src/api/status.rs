use super::*;
use std::ffi::{CStr, c_void};

/// How a call went. If it is refused, `throng_message` tells why, and nothing has changed but the count that
/// `THRONG_STATUS_FULL` adds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum ThrongStatus {
    /// It was done.
    Ok = 0,
    /// A question has no answer, such as the nearest of nobody. This is ordinary.
    NotFound = 1,
    /// The one agent, projectile or area that the call is about is gone, or a goal of a field is. This is ordinary.
    StaleHandle = 2,
    /// This world never gave out that handle.
    ForeignHandle = 3,
    /// A pointer that is needed is null.
    NullPointer = 4,
    /// The results do not fit. `count` says how many there are.
    ShortBuffer = 5,
    /// A struct's size is not that of this header or an older one.
    WrongSize = 6,
    /// An object is of another sort, such as a clock for a world.
    WrongObject = 7,
    /// A number is none of its enum's.
    BadEnum = 8,
    /// A number is NaN or outside its range.
    BadNumber = 9,
    /// An id, a count or a size is over a fixed limit.
    TooLarge = 10,
    /// Lists that must be equally long are not.
    WrongLength = 11,
    /// An id or a name names nothing.
    Unknown = 12,
    /// A cap leaves no room, so nothing was added. This is ordinary. `ThrongWorldInfo` counts what was refused, and
    /// those counts are saved and hashed.
    Full = 13,
    /// A point that must be on free ground is not.
    InWall = 14,
    /// A definition or a request makes no sense.
    Invalid = 15,
    /// A save cannot be read.
    BadSave = 16,
    /// A bug in Throng. The object that it struck can now only be asked for its message, and freed.
    Panic = 17,
}

choices!(ThrongStatus {
    Ok,
    NotFound,
    StaleHandle,
    ForeignHandle,
    NullPointer,
    ShortBuffer,
    WrongSize,
    WrongObject,
    BadEnum,
    BadNumber,
    TooLarge,
    WrongLength,
    Unknown,
    Full,
    InWall,
    Invalid,
    BadSave,
    Panic
});

/// Why an object could not be made.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ThrongMessage {
    /// UTF-8, ending in a NUL.
    pub text: [c_char; 256],
}

impl ThrongMessage {
    pub(crate) const EMPTY: Self = Self { text: [0; 256] };
}

/// Why the last call on `object` that failed did so, in UTF-8. The next failure replaces it, and it is freed with the
/// object. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_message(object: Object<c_void>) -> *const c_char {
    object.message()
}

/// What a status means, for the failures that have no object to keep a message. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn throng_status_text(status: Unchecked<ThrongStatus>) -> *const c_char {
    let text: &CStr = match status.import("status", Context::default()) {
        Ok(ThrongStatus::Ok) => c"done",
        Ok(ThrongStatus::NotFound) => c"nothing was found",
        Ok(ThrongStatus::StaleHandle) => c"a handle is stale",
        Ok(ThrongStatus::ForeignHandle) => c"a handle is not this world's",
        Ok(ThrongStatus::NullPointer) => c"a pointer is null",
        Ok(ThrongStatus::ShortBuffer) => c"a buffer is too short",
        Ok(ThrongStatus::WrongSize) => c"a struct has the wrong size",
        Ok(ThrongStatus::WrongObject) => c"an object is of the wrong sort",
        Ok(ThrongStatus::BadEnum) => c"an enum is out of range",
        Ok(ThrongStatus::BadNumber) => c"a number is NaN or out of range",
        Ok(ThrongStatus::TooLarge) => c"a count is too large",
        Ok(ThrongStatus::WrongLength) => c"lists differ in length",
        Ok(ThrongStatus::Unknown) => c"an id or a name is unknown",
        Ok(ThrongStatus::Full) => c"a pool is full",
        Ok(ThrongStatus::InWall) => c"a point is in a wall",
        Ok(ThrongStatus::Invalid) => c"the request makes no sense",
        Ok(ThrongStatus::BadSave) => c"the save cannot be read",
        Ok(ThrongStatus::Panic) => c"a bug in Throng",
        Err(_) => c"an unknown status",
    };
    text.as_ptr()
}

/// Goes up whenever the same calls would give other bits. Store it with a replay, and compare it between peers.
#[unsafe(no_mangle)]
pub extern "C" fn throng_simulation_version() -> u32 {
    throng::SIMULATION_VERSION
}
