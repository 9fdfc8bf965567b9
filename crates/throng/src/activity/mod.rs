//! The activity module.
