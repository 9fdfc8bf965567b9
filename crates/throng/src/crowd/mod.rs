//! The crowd module.
