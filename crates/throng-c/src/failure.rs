//! A status with its message, on the way to the caller.

use crate::{ThrongMessage, ThrongStatus};
use std::any::Any;
use std::borrow::Cow;
use std::ffi::c_char;
use throng::Error;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: ThrongStatus,
    text: Cow<'static, str>,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: ThrongStatus, text: impl Into<Cow<'static, str>>) -> Self {
        Self { status, text: text.into() }
    }

    pub(crate) fn invalid(text: String) -> Self {
        Self::new(ThrongStatus::Invalid, text)
    }

    pub(crate) fn null(name: &str) -> Self {
        Self::new(ThrongStatus::NullPointer, format!("{name} is null"))
    }

    pub(crate) fn unknown(what: &str, id: impl std::fmt::Debug) -> Self {
        Self::new(ThrongStatus::Unknown, format!("there is no {what} {id:?}"))
    }

    pub(crate) fn panic(payload: &(dyn Any + Send)) -> Self {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        Self::new(ThrongStatus::Panic, format!("a bug in Throng: {}", cause.unwrap_or("no cause was given")))
    }

    /// The text, cut at a character so as to leave room for its NUL.
    pub(crate) fn message(&self) -> ThrongMessage {
        let mut message = ThrongMessage::EMPTY;
        let text = &self.text[..self.text.floor_char_boundary(message.text.len() - 1)];
        message.text.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte as c_char);
        message
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::BadNumber { .. } => ThrongStatus::BadNumber,
            Error::TooLarge { .. } => ThrongStatus::TooLarge,
            Error::WrongLength { .. } => ThrongStatus::WrongLength,
            Error::Unknown { .. } => ThrongStatus::Unknown,
            Error::Full { .. } => ThrongStatus::Full,
            Error::InWall { .. } => ThrongStatus::InWall,
            Error::BadSave(_) => ThrongStatus::BadSave,
            _ => ThrongStatus::Invalid,
        };
        Self::new(status, error.to_string())
    }
}

/// The answer to a question that may have none. It allocates nothing, since that is ordinary.
pub(crate) fn answer<T>(answer: Option<T>, otherwise: &'static str) -> Outcome<T> {
    answer.ok_or_else(|| Failure::new(ThrongStatus::NotFound, otherwise))
}

/// Refuses a NaN in a question, which the library would answer with nothing.
pub(crate) fn number(name: &str, value: f32) -> Outcome<f32> {
    if value.is_nan() {
        return Err(Failure::new(ThrongStatus::BadNumber, format!("{name} is NaN, but must be a number")));
    }
    Ok(value)
}

/// Refuses a count that would overflow or exhaust memory, such as a negative one that was cast.
pub(crate) fn at_most(name: &str, value: usize, limit: usize) -> Outcome<usize> {
    if value > limit {
        return Err(Failure::new(ThrongStatus::TooLarge, format!("{name} is {value}, but must be at most {limit}")));
    }
    Ok(value)
}
