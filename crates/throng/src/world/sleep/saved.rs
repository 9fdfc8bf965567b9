//! How sleep is saved.
